"""The home page: its first choices, and the catalogue's families and search."""

from playwright.sync_api import expect

from support.pages import PHONE, assert_in_view


def test_a_newcomer_sees_a_first_choice_without_scrolling(visit):
    choices = visit("/", **PHONE).page.get_by_role("region", name="Good first choices").get_by_role("link")
    assert 3 <= choices.count() <= 5
    assert_in_view(choices.first)


def test_the_catalogue_is_narrowed_by_kind_and_by_words(visit):
    here = visit("/").click("Chess endgames", "button")
    titles = here.page.locator(".catalogue").get_by_role("heading", level=3)
    expect(titles).to_have_count(5)
    search = here.page.get_by_role("searchbox", name="Search the catalogue")
    search.press_sequentially("maori")
    expect(titles).to_have_text(["Mu Torere"])
    here.click("Mu Torere").page.go_back()
    expect(search).to_have_value("maori")
    expect(titles).to_have_text(["Mu Torere"])

    status = here.page.get_by_role("search").get_by_role("status")
    search.fill("Connect Four 6 x 3")
    expect(titles).to_have_text(["Connect Four, 6x3"])
    search.fill("connect four 40x40")
    expect(status).to_contain_text("too large")
    search.fill("<b>bridge</b>")
    expect(status).to_contain_text("No game has those words")
    expect(titles).to_have_count(0)

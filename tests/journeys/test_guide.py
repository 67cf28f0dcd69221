"""Learning a game from its guide, on its page."""

from playwright.sync_api import expect

GUIDE = "/games/tic-tac-toe/guide?teach=found.0.5"
SECTIONS = [
    "A guide to tic-tac-toe",
    "Who wins, and how to tell",
    "How to play",
    "A whole game",
    "Traps",
    "Tactics",
    "Concepts, in order of depth",
]


def test_the_guide_teaches_in_order_and_hides_its_scores(visit):
    here = visit(GUIDE)
    guide = here.page.get_by_role("article")
    expect(guide.get_by_role("heading", level=2)).to_have_text(SECTIONS)
    text = guide.inner_text()
    assert "Without this rule." in text
    assert "Nothing simple" not in text
    assert "%" not in text
    guide.locator(".chapter summary").first.click()
    assert "Precision 100%" in " ".join(guide.inner_text().split())

    replay = guide.locator(".replay").first
    here.click("Next move", "button", replay)
    expect(replay.locator(".replay-caption")).to_contain_text("X plays")
    assert here.page.pdf().count(b"/Type /Page\n") > 2


def test_a_strategy_can_be_downloaded_and_opened_from_the_guide(visit):
    here = visit(GUIDE)
    with here.page.expect_download() as started:
        here.page.get_by_role("button", name="Save it as YAML").last.click()
    assert "player: second" in started.value.path().read_text()
    rule = here.page.locator(".steps-to-follow > li > p:first-child").nth(1).inner_text().removeprefix("Rule 1. ")
    expect(here.click("Edit it").page.get_by_role("list", name="Rules")).to_contain_text(rule)


def test_the_rest_is_shown_while_the_strategy_is_sought(visit):
    page = visit("/").page
    page.route(lambda url: "/strategies?" in url, lambda _: None)  # it is never answered
    page.goto(GUIDE)
    expect(page.get_by_role("article").get_by_role("heading", level=2)).to_have_text(SECTIONS)
    expect(page.get_by_text("Both sides play their best.")).to_be_visible()
    expect(page.get_by_role("article").get_by_role("status")).to_be_visible()

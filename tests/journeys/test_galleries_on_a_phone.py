"""What a tap changes in a gallery is in sight. Playwright scrolls to nothing here unless a test says so."""

from playwright.sync_api import expect

from support.pages import PHONE, assert_in_view

GALLERY = "/games/tic-tac-toe/gallery?scope=made&step=9"
FORKS = f"{GALLERY}&pattern=fork"


def first_board(here):
    return here.page.get_by_role("region", name="Boards").locator("li a").first


def link(here, name):
    return here.page.get_by_role("link", name=name).first


def scrolled_to(locator):
    """As a person would, to reach a control that is further down."""
    locator.evaluate("element => element.scrollIntoView({block: 'end'})")
    return locator


def test_a_picked_label_shows_its_boards(visit):
    here = visit(GALLERY, **PHONE)
    here.tap(link(here, "A one-move win for X, with a fixed choice"))
    assert_in_view(first_board(here), here.page.get_by_role("heading", name="Concept"))
    assert first_board(here).get_attribute("title").startswith("A one-move win for X, with a fixed choice")


def test_the_boards_stay_in_sight_of_the_concepts_controls(visit):
    here = visit(FORKS, **PHONE)
    here.tap(scrolled_to(here.page.get_by_role("button", name="Only this").last))
    assert_in_view(first_board(here))
    here.tap(scrolled_to(link(here, "Misses")))
    assert_in_view(first_board(here), here.page.get_by_role("heading", name="that the concept misses"))


def test_painting_shows_the_board_to_paint_on_with_the_gallery(visit):
    here = visit(FORKS, **PHONE)
    here.tap(link(here, "Paint your own"))
    assert_in_view(first_board(here), here.page.locator(".concept-panel .live-board").first)


def test_the_last_row_of_a_table_leads_to_its_boards(visit):
    here = visit(f"{GALLERY}&show=table", **PHONE)
    here.tap(scrolled_to(here.page.locator("tbody a").last))
    assert_in_view(first_board(here), here.page.locator(".row-list [aria-current]"))


def test_a_drill_shows_its_board_and_then_its_verdict(visit):
    here = visit(FORKS, **PHONE)
    here.tap(link(here, "Drill"))
    drill = here.page.get_by_role("region", name="Drill")
    assert_in_view(drill.locator(".live-board"))
    here.tap(drill.locator(".live-board button").first)
    assert_in_view(drill.locator(".inspector h2"), link(here, "Next"))


def test_an_opened_tactic_shows_its_details(visit):
    here = visit(f"{FORKS}&show=tactics", **PHONE)
    here.tap(scrolled_to(link(here, "Tactic 2")))
    here.tap(link(here, "Drill this tactic"))
    assert_in_view(here.page.locator(".drill .live-board"))


def test_a_step_shows_what_it_does_to_the_boards(visit):
    here = visit(FORKS.replace("step=9", "step=5"), **PHONE)
    here.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    here.tap(here.page.get_by_role("button", name="Previous step"))
    expect(here.page.locator(".timeline")).to_contain_text("Step 4")
    assert_in_view(first_board(here))

"""At 390x720, what a tap brings about is in sight. Only `reach` scrolls, and only to the control that is tapped."""

from playwright.sync_api import expect

from support.pages import PHONE, assert_in_view

CORNER = "/games/tic-tac-toe?from=XOXO.....&symmetry=off"


def button(here, name):
    return here.page.get_by_role("button", name=name).first


def reach(control):
    """Scroll as little as a person might: until the control has just come into view."""
    control.evaluate("control => control.scrollIntoView({ block: 'nearest' })")
    return control


def test_the_editor_shows_what_a_tap_did(visit):
    here = visit(f"{CORNER}&edit=pattern&step=1", **PHONE).choose("Open a pattern", "fork")
    page = here.page
    here.tap(button(here, "root"))
    assert_in_view(page.get_by_role("combobox", name="Add a test"))
    here.tap(button(here, "Add a branch"))
    assert_in_view(page.get_by_role("combobox", name="How many"), page.locator(".tally"))
    here.tap(reach(button(here, "Save the pattern")))
    assert_in_view(page.get_by_role("alert"), button(here, "Save mine as"))

    here.tap(page.get_by_role("link", name="Library"))
    assert_in_view(button(here, "Begin a tour"))
    here.tap(reach(button(here, "Open the recipe selective")))
    assert_in_view(page.get_by_role("textbox", name="Name", exact=True))
    reach(page.get_by_role("combobox", name="Compare", exact=True)).select_option("default")
    assert_in_view(page.locator(".comparison tbody tr").first)


def test_the_designer_shows_what_a_tap_did(visit):
    here = visit("/design#game=mnk-4-3-3", **PHONE)
    page = here.page
    here.tap(button(here, "Add a point"))
    assert_in_view(page.get_by_role("button", name="Point a", exact=True))
    assert_in_view(button(here, "Remove"), page.get_by_text("No rule touches a."))
    here.tap(button(here, "Extend the lines"))
    expect(page.get_by_text("No rule touches")).to_have_count(0)

    here.tap(reach(button(here, "Save the game")))
    assert_in_view(page.get_by_text("Saved as"))
    reach(page.get_by_role("combobox", name="Phases")).select_option(label="slide")
    outcome = here.settled().page.locator(".outcome")
    expect(outcome).to_have_text("Pieces need Links to slide along.")
    assert_in_view(outcome)

"""Depths and deep foldings, as the pages show them."""

import pytest
from playwright.sync_api import expect


def test_goal_folded_from_the_editor_after_the_first_round_finds_two_move_wins(visit):
    here = visit("/games/tic-tac-toe?step=3").click("Patterns").click("Library")
    here.click("Open the pattern goal", "button")
    expect(here.page.locator(".tally")).to_contain_text("51")
    here.settled().page.get_by_role("button", name="Fold as step").click()
    here.page.wait_for_url("**step=4**")
    _, recipe = here.settled().page.url.split("#")
    gallery = visit(f"/games/tic-tac-toe/gallery?step=4&scope=made&pattern=goal&depth=2#{recipe}")
    expect(gallery.page.locator(".row-list")).to_contain_text("A two-move win for X")


@pytest.mark.thorough
def test_the_last_of_thousands_of_steps_is_drawn(visit):
    assert visit("/games/hanoi-11?view_as=layers&step=2047").size == (1, 0)

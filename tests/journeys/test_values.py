"""A position's value, in the gallery's menus and the editor's."""

from playwright.sync_api import expect

TTT = "/games/tic-tac-toe"


def test_wins_are_filtered_and_told_from_draws(visit):
    here = visit(f"{TTT}/gallery?symmetry=off&scope=positions&step=0").choose("Value for the mover", "win")
    assert "value=win" in here.page.url
    expect(here.page.get_by_text("Telling 2,836 boards from 2,642 others")).to_be_visible(timeout=30_000)
    here.choose("Contrast", "value=draw").page.reload()
    expect(here.page.get_by_text("Telling 2,836 boards from 1,068 others")).to_be_visible(timeout=30_000)


def test_a_pattern_tests_the_value(visit):
    here = visit(f"{TTT}?symmetry=off&edit=pattern&step=0").click("New", "button")
    here.choose("Add a test", "a draw for its mover")
    expect(here.page.get_by_text("1,068").first).to_be_visible()

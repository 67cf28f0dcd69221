"""Games and puzzles made by painting their moves in the designer."""

import json
import re
from math import comb
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from statefold.documents import as_data
from statefold.rules.registry import catalogue_game, load_game
from support.pages import PHONE, assert_accessible
from support.server import packed


def group(here, name):
    return here.page.get_by_role("group", name=name, exact=True)


def downloaded(here):
    with here.page.expect_download() as started:
        here.click("Download YAML", "button")
    return yaml.safe_load(Path(started.value.path()).read_text())


def test_domineering_is_painted_from_a_blank_board(visit, axe):
    here = visit("/design#blank=grid")
    page = here.page
    summary = page.get_by_role("region", name="The game so far")
    flat = re.compile("^right, left")
    upright = re.compile("^down, up")

    here.click("Paint my own", "button").click("Tile", "button", group(here, "Paints"))
    for cell in (1, 2):
        here.click(f"Cell {cell}: empty", "button", group(here, "After"))
    here.choose("Whose move", "Black").click(flat, "button")
    here.click("Copy for White", "button").click(flat, "button").click(upright, "button")
    expect(summary).to_contain_text("2,443 positions")

    # Black's dominoes stand upright, and White's lie flat.
    here.click("Play at a1", "button").click("Play at b1", "button")
    expect(page.locator(".extras code")).to_have_text("..../..../T.../TTT.:b")
    assert_accessible(here, axe)

    here.click("Jump", "button")
    expect(group(here, "Move 3")).to_contain_text("This move can never be made")
    here.click("Undo", "button")
    page.reload()
    here.settled().click("Compare").choose("Compare with", "now").click("Paint the board")
    here.click("Remove a row", "button", group(here, "The board's shape")).click("Compare")
    expect(page.get_by_role("row", name=re.compile("^Classes"))).to_have_class("differs")
    here.click("Undo", "button").page.get_by_role("textbox", name="Title").fill("Painted dominoes")
    here.press("Enter").click("Save the game", "button")
    expect(summary).to_contain_text("Saved as “painted-dominoes”")

    here.click("Fold it").choose("Symmetry", "off")
    assert here.size == (2443, 6964)
    expect(here.click("Rules").page.get_by_role("group", name="Move 2 (White)")).to_be_visible()


@pytest.mark.thorough
def test_a_board_of_64_free_squares_is_edited_tried_and_folded(visit):
    chomp = as_data(catalogue_game("chomp-8x8").document)
    here = visit(f"/design#game={packed(json.dumps(chomp).encode())}")
    summary = here.page.get_by_role("region", name="The game so far")
    expect(summary).to_contain_text("25,736 positions")
    here.click("Empty", "button", here.page.get_by_role("region", name="Board"))
    here.click("h8: chocolate square", "button")
    # Either player may move on any of the 12,868 shapes, but for the start and the three within its two corners.
    expect(summary).to_contain_text("25,732 positions")
    here.click("Undo", "button").click("Fold it").choose("Symmetry", "off")
    assert visit(here.page.url).heading == f"{2 * (comb(16, 8) - 1) - 2:,} positions"


def test_a_puzzle_is_painted_on_a_phone_with_the_keys(visit, axe):
    here = visit("/design#blank=grid", **PHONE)
    here.choose("Played by", "one, as a puzzle")
    group(here, "The board at the start").get_by_role("button").first.focus()
    here.press("Enter")
    here.click("Tile", "button").page.get_by_role("button", name="a4: stone").focus()
    here.press("ArrowRight", "Enter").click("Goal", "button").click("d4: empty", "button")
    # A goal stays on its cell when the rows are renumbered.
    here.click("Remove a row", "button")
    expect(here.page.get_by_role("button", name="d3: empty, goal")).to_be_visible()
    assert_accessible(here, axe)

    here.click("Push", "button").click("Reach a goal", "button")
    here.click("Tile", "button", group(here, "Endings")).click("Cell 1: my piece", "button", group(here, "Pattern"))
    for _ in range(2):
        group(here, "Legal moves").get_by_role("button").click()
        here.settled()
    expect(here.page.get_by_text("Solved.")).to_be_visible()
    here.click("Cell 1: tile", "button", group(here, "Pattern")).click("More paints", "button", group(here, "Endings"))
    here.click("Anything", "button").click("Cell 1: empty", "button", group(here, "Pattern"))
    expect(here.page.get_by_role("alert")).to_contain_text("Ending 1: the picture needs a piece")


UNUSUAL = {
    "name": "unusual",
    "title": "Unusual",
    "players": ["Ann", "Bo"],
    "pieces": [{"letter": "N", "name": "no", "owner": "first"}, {"letter": "Y", "name": "yes", "owner": "second"}],
    "board": {
        "grid": "drawn",
        "rows": "N . . Y",
        "points": [["3", 0, 0], ["2", 1.5, 0], ["1", 3, 0], ["up", 1.5, -2]],
        "lines": [["3", "2", "1"], ["2", "up"]],
        "areas": {"far end": ["1"]},
    },
    "moves": [{"before": "m.*.", "after": "..*m"}],
    "endings": [{"when": "count", "player": "first", "within": "far end", "at_least": 1, "kind": "arrival"}],
}


def test_a_file_keeps_what_the_designer_has_no_control_for(visit, tmp_path):
    file = tmp_path / "unusual.json"
    file.write_text(json.dumps(UNUSUAL))
    original = as_data(load_game(file).document)
    here = visit(f"/design#game={packed(file.read_bytes())}")
    assert downloaded(here) == original
    here.click("2: empty", "button").click("2: Ann's no", "button")
    assert downloaded(here) == original

import re

import pytest
from playwright.sync_api import expect

import statefold
from statefold.links import packed
from statefold.rules.registry import load_game


@pytest.mark.thorough
def test_a_game_is_drawn_tried_varied_saved_and_folded(visit, axe, tmp_path):
    here = visit("/design")
    page, summary = here.page, here.page.get_by_role("region", name="The game so far")
    board = page.get_by_role("group", name="The board")
    side = board.bounding_box()["width"] / 7

    def dot(x, y):
        return {"x": (x + 1.5) * side, "y": (y + 1.5) * side}

    for x, y in [*((i % 3, i // 3) for i in range(8)), (3, 3)]:
        board.click(position=dot(x, y))
    page.get_by_role("button", name="Point i").drag_to(board, target_position=dot(3, 2))
    page.get_by_role("button", name="Point i").press("ArrowLeft")
    here.click("Lines", "button").click("Add every row of 3", "button")
    expect(summary).to_contain_text("5,478 positions in 765 classes")
    expect(summary).to_contain_text("8 symmetries")

    # A mistake is explained, and survives a reload.
    page.get_by_role("textbox", name="Start").fill("BB.......")
    here.press("Enter")
    expect(summary.get_by_role("alert")).to_contain_text("they take turns")
    here.click("Undo", "button").click("Redo", "button")
    page.reload()
    expect(summary.get_by_role("alert")).to_contain_text("they take turns")
    page.get_by_role("textbox", name="Start").fill("")
    here.press("Enter").click("Try the moves")
    for name in "adbec":
        here.click(f"Play at {name}", "button")
    expect(page.get_by_text("Black wins.")).to_be_visible()

    here.click("Compare").choose("Compare with", "now")
    page.get_by_role("checkbox", name="Misère").check()
    expect(page.get_by_role("row", name="Steps 14 9")).to_be_visible()
    expect(page.get_by_role("row", name="Openings that keep it 1 of 9 9 of 9")).to_be_visible()
    page.evaluate(axe)
    assert page.evaluate("async () => (await axe.run()).violations.map(each => each.id)") == []

    here.click("Save the game", "button")
    expect(summary).to_contain_text("Saved as “my-game”")
    with page.expect_download() as started:
        here.click("Download YAML", "button")
    started.value.save_as(tmp_path / "game.yaml")
    assert statefold.fold(tmp_path / "game.yaml").steps == statefold.fold("lose-tic-tac-toe").steps
    assert here.click("Fold it").size == (765, 2096)


NUMBERED = """
name: numbered
title: Numbered
players: [{name: black, letter: B, shape: dark-disc}, {name: white, letter: W, shape: light-disc}]
board:
  points: {end: [0, 0], "10": [1, 0], "2": [2, 0], "1": [3, 0]}
  links: [[end, "10"], ["10", "2"], ["2", "1"]]
phases: [slide]
pieces: 1
start: B. W.:b
endings: {no_move: {result: loss}}
"""


def test_a_start_stays_on_points_that_are_numbered_out_of_order(visit, tmp_path):
    (file := tmp_path / "numbered.yaml").write_text(NUMBERED)
    here = visit(f"/design#game={packed(load_game(file).definition)}")
    start = here.page.get_by_role("textbox", name="Start")
    expect(start).to_have_value(".W.B:b")  # on 1, 2, 10 and end
    here.choose("Open", "blank")
    expect(start).to_have_value("")
    here.page.locator("input[type=file]").set_input_files(file)
    expect(start).to_have_value(".W.B:b")


def test_it_opens_in_a_browser_that_blocks_storage(visit):
    here = visit("/design#game=tic-tac-toe", wait=False)
    here.page.add_init_script(
        """for (const area of ["localStorage", "sessionStorage"])
            Object.defineProperty(window, area, { get() { throw new DOMException("Denied", "SecurityError"); } });"""
    )
    here.page.reload()
    expect(here.settled().page.get_by_role("textbox", name="The game as YAML")).to_contain_text("tic-tac-toe")


def rules_of(here):
    """The design as YAML, after its name and title."""
    return here.page.get_by_role("textbox", name="The game as YAML").input_value().partition("players:")[2]


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("game", "menu", "choices"),
    [
        ("tic-tac-toe", "Phases", ["place, then slide", "slide", "place"]),
        ("tic-tac-toe", "Pieces", ["4 each", "never run out"]),
        ("tic-tac-toe", "Capture", ["by closing a mill", "never"]),
        ("tic-tac-toe", "Too few pieces", ["loses", "no ending"]),
        ("hexapawn", "Reaching a goal", ["no ending", "wins"]),
    ],
)
def test_a_menu_changed_and_changed_back_leaves_every_rule_as_it_was(visit, game, menu, choices):
    here = visit(f"/design#game={game}")
    before = rules_of(here)
    for choice in choices:
        here.page.get_by_role("combobox", name=re.compile(f"^{menu}")).select_option(label=choice)
        assert (rules_of(here.settled()) == before) == (choice == choices[-1])


def test_a_rule_that_was_set_meanwhile_stays_when_phases_go_back(visit):
    here = (
        visit("/design#game=tic-tac-toe").choose("Phases", "place, then slide").choose(re.compile("^Pieces"), "4 each")
    )
    assert "pieces: 4" in rules_of(here.choose("Phases", "place"))


def test_a_new_row_is_flagged_until_the_lines_are_extended(visit):
    here = visit("/design#game=mnk-4-3-3")
    page, summary = here.page, here.page.get_by_role("region", name="The game so far")
    left, right = (page.get_by_role("button", name=f"Point {name}").bounding_box() for name in ("a1", "b1"))
    step = right["x"] - left["x"]
    for column in range(4):
        page.mouse.click(left["x"] + left["width"] / 2 + column * step, left["y"] + left["height"] / 2 + step)
        here.settled()
    expect(page.get_by_text("No rule touches a, b, c, d. 10 more lines would fit.")).to_be_visible()
    expect(summary).to_contain_text("makes one of the board's 14 lines of three wins")
    expect(summary).to_contain_text("No line passes through a, b, c or d.")
    here.click("Extend the lines", "button")
    expect(page.get_by_text("No rule touches")).to_have_count(0)
    expect(summary.locator(".sentence")).to_have_text(load_game("mnk-4-4-3").rules)


def test_two_games_of_one_title_are_told_apart(visit):
    here = visit("/design#game=tic-tac-toe&show=variants")
    here.page.get_by_role("textbox", name="Title").fill("Mine")
    here.press("Enter").choose("Compare with", "now").page.get_by_role("checkbox", name="Misère").check()
    heads = here.page.get_by_role("table").filter(has_text="Result").get_by_role("columnheader")
    expect(heads).to_have_text(["Result", "Mine (this one)", "Mine (the other)"])
    expect(here.page.get_by_role("img", name="What is left")).to_contain_text("Mine (the other): edges")

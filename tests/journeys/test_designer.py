from playwright.sync_api import expect

import statefold
from statefold.games.loading import load_game
from statefold.links import packed


def test_a_game_is_drawn_tried_varied_saved_and_folded(visit, axe, tmp_path):
    here = visit("/design")
    page, outlook = here.page, here.page.get_by_role("region", name="The game so far")
    board = page.get_by_role("group", name="The board")
    side = board.bounding_box()["width"] / 7

    def dot(x, y):
        return {"x": (x + 1.5) * side, "y": (y + 1.5) * side}

    for x, y in [*((i % 3, i // 3) for i in range(8)), (3, 3)]:
        board.click(position=dot(x, y))
    page.get_by_role("button", name="Point i").drag_to(board, target_position=dot(3, 2))
    page.get_by_role("button", name="Point i").press("ArrowLeft")
    here.click("Lines", "button").click("Add every row of 3", "button")
    expect(outlook).to_contain_text("5,478 positions in 765 classes")
    expect(outlook).to_contain_text("8 symmetries")

    # A mistake is explained, and survives a reload.
    page.get_by_role("textbox", name="Start").fill("BB.......")
    here.press("Enter")
    expect(outlook.get_by_role("alert")).to_contain_text("they take turns")
    here.click("Undo", "button").click("Redo", "button")
    page.reload()
    expect(outlook.get_by_role("alert")).to_contain_text("they take turns")
    page.get_by_role("textbox", name="Start").fill("")
    here.press("Enter").click("Try the moves")
    for name in "adbec":
        here.click(f"Point {name}", "button")
    expect(page.get_by_text("Black wins.")).to_be_visible()

    here.click("Compare").choose("Compare with", "now")
    page.get_by_role("checkbox", name="Misère").check()
    expect(page.get_by_role("row", name="Steps 14 9")).to_be_visible()
    expect(page.get_by_role("row", name="Openings that keep it 1 of 9 9 of 9")).to_be_visible()
    page.evaluate(axe)
    assert page.evaluate("async () => (await axe.run()).violations.map(each => each.id)") == []

    here.click("Save the game", "button")
    expect(outlook).to_contain_text("Saved as “my-game”")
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

import re

import pytest
from playwright.sync_api import expect

TTT = "/games/tic-tac-toe"
CORNER = f"{TTT}?from=XOXO.....&symmetry=off"
SHORTEN_PAUSES = """() => {
    const later = setTimeout;
    window.setTimeout = (action, ms = 0, ...rest) => later(action, ms / 10, ...rest);
}"""


def test_a_newcomer_folds_tic_tac_toe_and_zooms_back_down_to_a_board(visit):
    here = visit("/", reduced_motion="no-preference").click("Tic-tac-toe")
    assert here.size == (765, 2096)
    here.page.evaluate(SHORTEN_PAUSES)
    here.page.get_by_role("button", name="Play the steps").click()
    expect(here.graph).to_have_attribute("data-nodes", "1")
    expect(here.page.get_by_role("button", name="Play the steps")).to_be_visible()
    assert here.settled().heading == "Draw tree, looking three moves ahead"

    assert here.click("Zoom in").size == (25, 24)
    for step in (
        "Forced avoidance",
        "three-move win",
        "Fork to a two-move",
        "two-move win",
        "Fork to a one-move",
        "one-move win",
    ):
        below = here.graph.get_by_role("option", name=re.compile(step)).last
        below.dblclick()
        expect(here.page.locator(".crumbs [aria-current]")).to_contain_text(step)
        here.settled()
    here.graph.get_by_role("option").last.click()
    assert here.settled().heading == "X has won"
    assert here.page.get_by_role("navigation", name="Zoom").get_by_role("listitem").count() == 8
    assert here.click("Whole view").size == (1, 0)


def test_expanding_keeps_the_order_of_the_rest_and_collapsing_restores_it(visit):
    here = visit(f"{CORNER}&step=2")
    before = here.places

    def rows(places):
        return sorted(before, key=lambda position: (before[position][1], places[position][0]))

    assert here.select("XOXOX....").click("Expand").size == (34, 41)
    assert rows(here.places) == rows(before)
    assert here.select("XOXO..X..").click("Expand fully").size[0] > 37
    assert rows(here.places) == rows(before)
    here.click("Collapse").select("XOXOX....").click("Collapse")
    assert here.places == before
    assert "open" not in here.page.url


def test_a_group_collapses_within_a_fully_open_one(visit):
    here = visit(f"{CORNER}&full=XOXO.....@4&at=XOXOX....&step=4")
    whole = here.size
    assert here.press("c").heading == "Fork to a one-move win for X"
    assert here.size < whole
    assert here.press("f").size == whole


def test_expanding_under_a_chosen_camera_leaves_the_group_where_it_is(visit):
    here = visit(f"{CORNER}&at=XOXO..X..&camera=0,150,700&step=2")
    before = here.places["XOXO..X.."]
    assert here.click("Expand fully").places["XOXO..X.."] == pytest.approx(before, abs=1)


def test_the_three_panels_of_figure_3_10(visit):
    here = visit(f"{CORNER}&step=3").select("XOXOX....").click("Side by side", "button")
    assert [int(graph.get_attribute("data-nodes")) for graph in here.page.locator(".graph").all()] == [15, 5, 11]


def test_the_inspector(visit):
    here = visit(f"{TTT}?at=..X......&step=8")
    assert here.heading == "Forced avoidance of a three-move win for X"
    expect(here.inspector).to_contain_text("O to move, and best play draws")
    moves = here.inspector.locator(".moves a")
    expect(moves).to_have_text([re.compile("b2 Draw allowed"), *[re.compile("Loses in 6 folded in at step 8")] * 7])
    assert "..X......" in here.places
    moves.first.click()
    assert here.settled().position == "..X.O...."
    assert {"..X......", "..X.O...."} <= here.places.keys()


def test_the_keyboard_alone(visit):
    here = visit(CORNER).press(
        "]", "]", "g", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowLeft", "ArrowLeft"
    )
    assert (here.size, here.position) == ((30, 37), "XOXOX....")
    assert here.press("Enter").size == (5, 4)
    assert here.press("Escape", "e").size == (34, 41)
    fitted = here.press("c").places
    assert here.press("+", "Shift+ArrowLeft").places != fitted
    assert here.press("0").places == fitted


def test_finding_a_hidden_position_by_typing(visit):
    here = visit(f"{TTT}?step=9").press("/")
    here.page.keyboard.type("xox/ox./..o")
    expect(here.page.get_by_role("dialog").get_by_role("status")).to_contain_text("Step 2 hid it")
    here.press("Enter")
    expect(here.inspector).to_contain_text("Step 2 (Fork, avoidance 1) hid this position")
    assert here.position == "XOXOX...O"
    assert "XOXOX...O" in here.places
    expect(here.page.locator(".crumbs [aria-current]")).to_contain_text("win for X")


def test_finding_a_position_by_clicking_pieces(visit):
    here = visit(TTT).click(re.compile("^Find"), "button")
    dialog = here.page.get_by_role("dialog")
    for point in ("a3", "b2"):
        dialog.get_by_role("button", name=point).click()
    expect(dialog.get_by_role("status")).to_contain_text("cannot arise: X has placed 2 pieces and O 0")
    dialog.get_by_role("button", name="b2").click()
    expect(dialog.get_by_role("status")).to_contain_text("X to move")
    assert here.click("Show it", "button").position == "X...O...."
    assert here.click("Start from here").size[0] < 765


@pytest.mark.thorough
def test_morris_opens_on_pools_and_is_browsed_around_a_focus(visit, server):
    server.compute(game="six-mens-morris")
    here = visit("/games/six-mens-morris?symmetry=off")
    assert here.heading == "42,372,745 positions"
    here.click(re.compile("^Fork, avoidance 21"), "radio").click("Open gallery")
    expect(here.page.get_by_role("region", name="Boards").get_by_role("link").first).to_be_visible()
    here.page.go_back()
    assert here.settled().click("Browse from the start").size == (17, 16)
    for placed in range(1, 5):
        here.graph.get_by_role("option").last.click()
        assert 12 - sum(map(int, here.settled().position.split(":")[2].split("-"))) >= placed
    assert here.click("Whole view").heading == "1,961,705 positions"


def test_two_games_share_the_plot(visit):
    here = visit(TTT).choose("Compare with another game", "lose-tic-tac-toe")
    expect(here.page.get_by_role("list", name="The plot's key")).to_contain_text("Lose tic-tac-toe: edges")
    rows = here.download("The size after each step", "CSV").splitlines()
    assert rows[2:5] == [',"Fork, avoidance 0",,,630,1727', ",Draw tree 0,,,626,1681", "1,Goal 1,591,1075,577,1465"]

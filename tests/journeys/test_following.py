"""The picture, the inspector and the focus follow what a person does."""

import re

import pytest
from playwright.sync_api import expect

from support.pages import assert_in_view

TTT = "/games/tic-tac-toe"


def follow(here, move):
    return here.click(re.compile(f"^{move} "), within=here.inspector.locator(".moves"))


def selected(here):
    return here.graph.get_by_role("option", selected=True)


def find(here, position):
    here.press("/").page.keyboard.insert_text(position)
    expect(here.page.get_by_role("dialog").get_by_role("status")).to_contain_text("hid it")
    return here.press("Enter")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("view", "move", "after"),
    [
        pytest.param("at=X........&step=8", "b3", "XO.......", id="folded into the group"),
        pytest.param("in=X........@8&at=X........&step=8", "b2", "X...O....", id="out of the group zoomed into"),
        pytest.param(
            "from=XOXO.....&symmetry=off&at=XOXO.....&camera=0,0,200&step=0", "c1", "XOXO....X", id="off the screen"
        ),
    ],
)
def test_following_a_move_shows_its_board_in_the_graph_and_the_inspector(visit, view, move, after):
    here = visit(f"{TTT}?{view}", viewport={"width": 1280, "height": 600})
    before = here.position
    assert follow(here, move).position == after
    assert selected(here).get_attribute("data-position") == after
    assert_in_view(selected(here), here.inspector.get_by_role("heading", level=2), here.inspector.locator(".inspected"))
    assert "reveal" not in here.page.url
    here.page.go_back()
    assert here.settled().position == before


@pytest.mark.thorough
def test_a_position_that_was_cut_off_is_found_at_its_cut(visit, server):
    server.compute(game="six-mens-morris")
    position = "BB.....W...B.WW.:b"
    found = server.client.get("/api/games/six-mens-morris/position", params={"at": position, "step": 42}).json()
    cut = found["whereabouts"]["cut_off"]["board"]["notation"]
    here = find(visit("/games/six-mens-morris?step=42"), position)
    assert here.position == position
    assert cut in here.places

    here.page.goto(f"/games/six-mens-morris?focus={position}&step=42")
    expect(here.settled().page.get_by_role("status")).to_contain_text("Step 1 hid the position in focus")
    assert cut in here.click("Show where it went").places

    dropped = here.select(cut).inspector.locator(".moves a", has_text="dropped at step 1").first
    dropped.click()
    assert here.settled().position == selected(here).get_attribute("data-position") != cut


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("view", "inner"), [("at=X........", "..X.....O"), ("from=....X....&at=O...X....", "..O.X.X..")]
)
def test_switching_symmetry_keeps_the_open_group_and_the_selection(visit, view, inner):
    here = visit(f"{TTT}?{view}&step=8").click("Expand")
    # Selecting a turned copy of a board in the group turns the group too.
    here.page.goto(re.sub("at=[^&]*", f"at={inner}", here.page.url))
    here.settled()
    for symmetry in ("off", "on", "off"):
        assert here.choose("Symmetry", symmetry).position == inner
        assert selected(here).get_attribute("data-position") == inner
    assert "open" not in here.choose("Symmetry", "on").click("Collapse").page.url


def test_back_stops_play(visit):
    here = visit(f"{TTT}?step=5")
    here.page.clock.install()
    here.click("Play the steps", "button").page.go_back()
    expect(here.page.get_by_role("button", name="Play the steps")).to_be_visible(timeout=2000)
    here.settled().page.clock.run_for(5000)
    assert here.page.url.endswith("step=5")


def test_focus_passes_on_when_its_control_goes(visit):
    here = visit(f"{TTT}?at=X........&step=8")
    for name in ("Zoom in", "Whole view", "Expand", "Collapse all"):
        here.page.get_by_role("link", name=name, exact=True).press("Enter")
        expect(here.settled().graph.get_by_role("listbox")).to_be_focused(timeout=2000)

    here = visit(f"{TTT}?from=XOXO.....")
    here.page.get_by_role("link", name="Start from the beginning").press("Enter")
    assert here.settled().page.evaluate("!!document.activeElement.closest('header')")

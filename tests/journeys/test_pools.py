"""Large views, as graphs of pools."""

import csv
import re

import pytest
from playwright.sync_api import expect

from statefold.views.pools.graphs import BOARDS_AT_ONCE

FIVE = "/games/five-mens-morris"
_FRAMES = """async () => {
    const canvas = document.querySelector(".graph canvas");
    const small = Object.assign(document.createElement("canvas"), { width: 200, height: 120 });
    const seen = new Set();
    for (let moved = false, busy = false; busy || !moved; moved ||= busy) {
        await new Promise(requestAnimationFrame);
        small.getContext("2d").clearRect(0, 0, 200, 120);
        small.getContext("2d").drawImage(canvas, 0, 0, 200, 120);
        seen.add(small.toDataURL());
        busy = canvas.closest(".graph").ariaBusy === "true";
    }
    return seen.size;
}"""


def pool(here, name):
    return here.graph.get_by_role("option", name=re.compile(f"^{name}:"))


def zoom(here, name):
    pool(here, name).dblclick()
    return here.settled()


def crumbs(here):
    items = here.page.get_by_role("navigation", name="Zoom").get_by_role("listitem")
    return items.evaluate_all("items => items.map((item) => item.title || item.firstChild.title || item.innerText)")


@pytest.mark.thorough
def test_a_pool_zooms_into_finer_pools_then_boards_then_a_group_and_out_again(visit):
    here = zoom(zoom(visit(f"{FIVE}?step=6"), "5v5"), "Fork for black")
    assert crumbs(here) == ["Whole view", "5v5", "Fork for black"]
    assert here.heading == "Fork for black"
    assert visit(here.page.url).places == here.places

    here.click("Show its boards").click("Next page")
    assert here.size[0] == BOARDS_AT_ONCE
    page = here.press("g", "ArrowRight").page.url
    assert "win for black" in here.heading
    assert len(crumbs(here.click(re.compile("^Zoom in")))) == 4
    assert here.press("Escape").page.url == page
    assert crumbs(here.press("Escape")) == ["Whole view", "5v5"]
    expect(pool(here, "Fork for black")).to_have_attribute("aria-selected", "true")
    assert here.click("Whole view").page.url.endswith(f"{FIVE}?stage=5v5&step=6")


def test_the_keyboard_walks_the_pools_and_the_downloads_have_every_position_and_move(visit):
    here = visit(FIVE)
    pools = list(csv.DictReader(here.download("The sizes", "CSV").splitlines()))
    assert sum(int(row["Positions"]) for row in pools) == 1_120_745
    moves = list(csv.DictReader(here.download("The moves between", "CSV").splitlines()))
    assert sum(int(row["Moves"]) for row in moves) == 7_039_410
    assert {"From": "0 placed", "To": "1 placed", "Moves": "2"} in moves

    assert here.press("g", "ArrowRight", "ArrowRight").heading == "1 placed"
    assert here.press("Enter").size == (2, 0)
    assert crumbs(here) == ["Whole view", "1 placed"]


@pytest.mark.parametrize(
    ("query", "heading"),
    [
        ("?stage=5v5&step=12", "5v5"),
        ("?stage=3%20placed&step=0", "3 placed"),
        ("?stage=3v3&step=34", "3v3"),
        ("?stage=5v5&at=B..WWB.WWBWB....:b&step=34", "Forced avoidance of a three-move capture win for white"),
    ],
)
def test_the_bar_charts_links_open(visit, query, heading):
    """As release 0.1.0 wrote them. By step 34, no position of 3v3 is left."""
    here = visit(FIVE + query)
    assert here.heading == heading
    expect(here.graph.get_by_role("option", selected=True)).to_have_count(1)


@pytest.mark.thorough
def test_a_step_changes_the_pools_gradually_and_moves_none(visit):
    here = visit(f"{FIVE}?step=10", reduced_motion="no-preference")
    before = pool(here, "5v5").bounding_box(), pool(here, "5v5").get_attribute("aria-label")
    here.page.keyboard.press("]")
    assert here.page.evaluate(_FRAMES) > 3
    assert pool(here.settled(), "5v5").bounding_box() == before[0]
    assert pool(here, "5v5").get_attribute("aria-label") != before[1]


@pytest.mark.thorough
def test_every_label_of_six_mens_morris_is_two_clicks_from_the_first_picture(visit, server):
    server.compute(game="six-mens-morris")
    table = server.client.get("/api/games/six-mens-morris/gallery/table?scope=made&split=label&step=42").json()
    assert not table["rows_left_out"]
    here = visit("/games/six-mens-morris")
    for kind in here.inspector.locator("summary").all():
        kind.click()
    listed = here.settled().inspector.locator(".pool-rows a").all_inner_texts()
    assert set(listed) >= {row["texts"][0] for row in table["rows"]}

    last = here.inspector.locator(".pool-kind a[href*='by=boards']").last
    label = last.inner_text()
    last.click()
    assert here.settled().press("g", "ArrowRight").position
    assert here.heading == label


@pytest.mark.thorough
def test_a_label_is_split_by_concept_and_by_tactic(visit):
    here = visit("/games/mnk-4-3-3?symmetry=off&pool=label:fork.fork.first.1&step=2")
    for way in ("concept", "tactic"):
        here.choose("Show this pool", way).graph.get_by_role("option").first.dblclick()
        assert f",{way}:" in here.settled().page.url
        here.press("Escape")


def test_the_pools_are_drawn_though_their_moves_cannot_be_counted(visit):
    here = visit(f"{FIVE}?step=1")
    nodes, edges = here.size
    refusal = {"error": {"code": "store-failed", "message": "The disk is full."}}
    whole = re.compile(r"/pools\?(?!.*draft)")
    here.page.route(whole, lambda route: route.fulfill(status=400, json=refusal))
    here.page.reload()
    expect(here.page.get_by_text("The disk is full.")).to_be_visible()
    assert here.settled().size[0] == nodes
    here.page.unroute(whole)
    assert here.click("Try again", "button").size == (nodes, edges)


def test_a_wrong_pool_offers_the_one_before_it(visit):
    here = visit(f"{FIVE}?pool=stage:5v5,label:nothing&step=6")
    assert here.click("Open the nearest view").heading == "5v5"

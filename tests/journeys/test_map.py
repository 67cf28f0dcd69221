import io
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from support.pages import PHONE, assert_accessible, assert_in_view


def selected(here):
    return here.graph.get_by_role("option").get_attribute("data-position")


def test_a_puzzle_opens_on_its_map_and_can_be_drawn_in_layers(visit):
    here = visit("/games/hanoi-5")
    legend = here.page.get_by_role("list", name="Legend")
    expect(here.graph).to_have_attribute("data-points", "243")
    expect(legend).to_contain_text("A shortest solution, 31 moves")
    here.click("Solution", "button").choose("Colour by", "value")
    expect(legend).to_have_text("SolvableUnsolvable")

    here.press("g", "ArrowUp", "ArrowUp")
    assert selected(here) == here.position == "AAAAB"
    expect(here.graph).to_have_attribute("data-boards", "0")
    here.press("+", "+", "+", "+")
    assert int(here.graph.get_attribute("data-boards")) > 3
    assert here.click("Layers").size == (243, 724)
    assert selected(here.click("Map")) == "AAAAB"


@pytest.mark.thorough
def test_a_board_shows_on_hover_and_a_region_is_zoomed_into(visit, server):
    server.compute(game="hanoi-4", recipe="regions")
    steps = server.client.get("/api/games/hanoi-4/folding", params={"recipe": "regions"}).json()["steps"]
    here = visit(f"/games/hanoi-4?recipe=regions&step={[step['positions'] for step in steps].index(3)}")
    expect(here.graph).to_have_attribute("data-discs", "3")
    box = here.page.locator(".graph-surface").bounding_box()
    upper_region = box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.35
    here.page.mouse.move(*upper_region)
    expect(here.page.locator(".map-card")).to_contain_text("27 positions")
    expect(here.page.locator(".map-card .board")).to_be_visible()
    here.page.mouse.dblclick(*upper_region)
    expect(here.graph).to_have_attribute("data-points", "27")
    here.settled().press("Escape")
    expect(here.graph).to_have_attribute("data-points", "81")


@pytest.mark.thorough
def test_the_position_travels_as_a_puzzle_is_played(visit):
    here = visit("/games/hanoi-4/play", reduced_motion="no-preference")
    assert selected(here) == "AAAA"
    here.page.locator(".live-board button").first.click()
    assert selected(here.click("Play at B1", "button")) == "AAAB"
    assert selected(here.click("Undo", "button")) == "AAAA"


@pytest.mark.thorough
def test_the_map_downloads_as_svg_and_png(visit):
    here = visit("/games/hanoi-5")
    svg = ElementTree.parse(io.StringIO(here.download("This map", "SVG")))
    assert {"Start", "Goal", "A shortest solution, 31 moves"} <= {each.text for each in svg.iter()}
    assert sum(each.get("d", "").count("M") for each in svg.iter()) > 363
    png = here.download_file("This map", "PNG").read_bytes()
    assert (png[1:4], int.from_bytes(png[16:20])) == (b"PNG", 2400)


@pytest.mark.thorough
def test_a_view_that_is_too_large_says_so(visit):
    here = visit("/games/five-mens-morris?view_as=map")
    expect(here.page.get_by_role("alert")).to_contain_text("A map has room for 250,000 positions")
    expect(here.click("Show the layers").page.get_by_role("alert")).to_have_count(0)


@pytest.mark.thorough
def test_the_map_is_accessible_and_fits_a_phone(visit, axe):
    assert_accessible(visit("/games/hanoi-4?at=ABCA&step=3"), axe)
    page = visit("/games/hanoi-4", **PHONE).page
    assert_in_view(page.get_by_role("link", name="Layers"), page.get_by_role("combobox", name="Colour by"))

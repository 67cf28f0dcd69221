import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

FIVE = "/games/five-mens-morris"


def boards(here):
    return here.page.get_by_role("region", name="Boards").locator("[data-position]")


def last_view(visit):
    here = visit(f"{FIVE}?symmetry=off&step=34").click("Galleries")
    return here.choose("Boards of", "visible")


@pytest.mark.thorough
def test_table_6_3_by_clicks(visit):
    here = last_view(visit).choose("Variant", "forced").choose("Winner", "second").choose("Kind of win", "capture")
    here.choose("Split by", "depth").click("Table")
    expect(here.page.get_by_role("row").last).to_have_text(re.compile("All.*49,704.*6,228.*3,114"))
    assert here.download("The counts", "CSV").splitlines()[:2] == [
        "Depth,Symmetry off,Turns and flips,Symmetry on",
        "3,1008,128,64",
    ]
    expect(boards(here.click("14"))).to_have_count(16)


def test_table_6_2_by_clicks(visit):
    here = last_view(visit).choose("Boards of", "positions").choose("Phase", "sliding").choose("Split by", "pieces")
    expect(here.click("Table").page.get_by_role("row", name="5v5")).to_contain_text("521,960")


def test_figure_6_3_by_clicks(visit):
    here = last_view(visit).choose("Variant", "forced").choose("Split by", "depth")
    here.choose("then by", "winner").choose("then by", "win_kind").click("Chart")
    texts = set(ElementTree.fromstring(here.download("This chart", "SVG")).itertext())
    assert texts >= {"Kind of win: capture", "Kind of win: block", "Kind of win: both", "Winner: white", "Depth"}


def test_scrolling_reaches_the_last_of_840_000_and_the_address_follows(visit):
    here = visit(f"{FIVE}/gallery?symmetry=off&offset=400000&step=34")
    scroller = here.page.locator(".boards-scroller")

    def first_in_sight():
        return int(here.page.get_by_role("slider").input_value())

    assert first_in_sight() == 400_000
    for _ in range(12):
        before = first_in_sight()
        scroller.evaluate("element => { element.scrollTop = element.scrollHeight }")
        here.settled()
        assert first_in_sight() >= before
    expect(here.page.locator('[aria-posinset="839912"] a')).to_be_in_viewport()
    here.page.wait_for_url(f"**offset={first_in_sight()}**")
    last = boards(here).last.get_attribute("data-position")
    here.page.reload()
    assert boards(here.settled()).last.get_attribute("data-position") == last


@pytest.mark.thorough
@pytest.mark.parametrize(
    "gallery", [f"{FIVE}/gallery?depth=9&step=34", "/games/tic-tac-toe/gallery?scope=made&depth=2&step=9"]
)
def test_a_board_leads_to_its_place_in_the_graph(visit, gallery):
    here = visit(gallery)
    label, position = boards(here).nth(3).get_attribute("title").splitlines()
    boards(here).nth(3).click()
    assert (here.settled().position, here.heading) == (position, label)
    expect(here.graph.get_by_role("option", selected=True)).to_have_attribute("data-position", position)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("address", "title", "text", "least_paths"),
    [
        ("/games/tic-tac-toe?step=7", "This view", "X in 3", 100),
        ("/games/tic-tac-toe", "This view", "O wins", 3000),
        ("/games/tic-tac-toe", "The plot", "Draw tree 3", 20),
        (
            "/games/tic-tac-toe/gallery?scope=made&pattern=fork&step=2",
            "These boards",
            "Fork to a one-move win for O",
            200,
        ),
        (f"{FIVE}?step=34", "This view", "5v5", 50),
    ],
)
def test_downloads_are_plain_svg_in_the_colours_of_paper(visit, address, title, text, least_paths):
    markup = visit(address, color_scheme="dark").download(title, "SVG")
    svg = ElementTree.fromstring(markup)
    assert text in svg.itertext()
    assert len(svg.findall(".//{*}path")) >= least_paths
    assert "#1f2430" in markup
    assert "var(" not in markup

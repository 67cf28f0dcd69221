"""A gallery's files hold all that its screen shows, or say what they leave out."""

import csv
import re
from itertools import product
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

LIT = 'opacity="0.6"'


def rows_of(text):
    return list(csv.reader(text.splitlines()))[1:]


@pytest.fixture(scope="module")
def wide_table(server):
    """The address of a table of 14 x 14 x 14 rows, which is more than one reply holds."""
    names = {f"n{a}-{b}-{c}": (a, b, c) for a, b, c in product(range(14), repeat=3)}
    edges = "source,target\n" + "".join(f"n0-0-0,{name}\n" for name in list(names)[1:])
    nodes = "id,a,b,c\n" + "".join(f"{name},a{a:02},b{b:02},c{c:02}\n" for name, (a, b, c) in names.items())
    query = {"name": "wide.csv", "nodes_bytes": len(nodes)}
    game = server.client.post("/api/graphs", params=query, content=edges + nodes).json()["game"]
    yield f"/games/{game}/gallery?scope=positions&split=node.a,node.b,node.c"
    server.client.delete(f"/api/graphs/{game}")


def test_a_long_table_is_whole_in_its_file_and_its_totals(visit, wide_table):
    here = visit(f"{wide_table}&show=table")
    rows = rows_of(here.download("The counts", "CSV"))
    assert len({tuple(row[:3]) for row in rows}) == len(rows) == 2_744
    expect(here.page.locator("tfoot td").first).to_have_text("2,744")
    here.page.locator("tfoot button", has_text="744 left").click()
    expect(here.page.locator("tbody tr")).to_have_count(2_744)


def test_a_link_to_a_late_row_opens_its_boards(visit, wide_table):
    here = visit(f"{wide_table}&pick=a13,b13,c13")
    expect(here.page.locator(".boards [data-position]")).to_have_attribute("data-position", "n13-13-13")


@pytest.mark.thorough
def test_a_sheet_of_boards_has_their_hands_and_the_outlines_on_screen(visit):
    here = visit("/games/three-mens-morris/gallery?scope=made&pattern=fork&depth=1&step=2")
    here.page.set_viewport_size({"width": 1440, "height": 2400})
    tiles = here.settled().page.locator(".boards-scroller li")
    captions = " ".join(tiles.all_inner_texts())
    hands = re.findall(r"\d and \d in hand", captions)
    outlined = tiles.locator(f"[{LIT}]").count()
    assert hands
    assert outlined

    svg = ElementTree.fromstring(here.download("These boards", "SVG"))
    texts = list(svg.itertext())
    assert sorted(text for text in texts if "in hand" in text) == sorted(hands)
    assert len(svg.findall(f".//*[@{LIT}]")) == outlined
    assert texts.count("Missed") == captions.count("Missed")
    rows = list(csv.DictReader(here.download("These boards as a table", "CSV").splitlines()))
    assert [row["fits_concept"] for row in rows].count("true") == outlined
    assert {(row["pattern"], row["depth"], row["value"]) for row in rows} == {("fork", "1", "loss")}


def test_every_move_between_groups_is_in_the_file_and_the_sheet_says_how_many_it_has(visit):
    here = visit("/games/tic-tac-toe/gallery?symmetry=off&step=3&show=moves")
    total = int(re.sub(r"\D", "", here.page.locator(".move-gallery h2").inner_text()))
    assert here.page.locator(".move-gallery .thumbs li").count() < total
    assert len({tuple(row) for row in rows_of(here.download("These moves", "CSV"))}) == total
    assert re.search(r"\(60 of [\d,]+\)", here.download("These moves", "SVG"))

"""An imported graph as a state diagram."""

import json
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

import statefold
from statefold.cli.main import app
from statefold.views.descriptions import describe_folding
from statefold.views.diagram_layout import lay_out_diagram
from statefold.views.inspection import inspect_position
from statefold.views.pictures import PictureRequest, build_picture

TURNSTILE = """digraph { node [shape=circle, color=grey]
    locked [owner=city]; open [shape=doublecircle, label="<open> & free"]
    locked -> open [label=coin]; locked -> open [label="card<1>"]; open -> locked [label=push]
    open -> open [label=refund]; open -> broken }"""


@pytest.fixture
def turnstile(tmp_path):
    (tmp_path / "turnstile.dot").write_text(TURNSTILE)
    return tmp_path / "turnstile.dot"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_edges_have_their_labels_and_cards_what_nodes_mean(turnstile):
    picture = build_picture(statefold.fold(turnstile)._folded, PictureRequest(0))
    names = [node.id for node in picture.nodes]
    assert {
        (names[a], names[b]): own for (a, b, _), own in zip(picture.edges, picture.diagram.labels, strict=True)
    } == {
        ("locked", "open"): ["coin", "card<1>"],
        ("open", "locked"): ["push"],
        ("open", "open"): ["refund"],
        ("open", "broken"): [],
    }
    cards = {node.board.lines for node in picture.nodes}
    assert cards == {("locked", "owner: city"), ("<open> & free", "accepting"), ("broken",)}


def test_clusters_are_boxes_until_the_graph_is_folded(tmp_path):
    (tmp_path / "a.dot").write_text("digraph { s -> t -> b; subgraph cluster_pay { a -> b } subgraph cluster2 { t } }")
    folded = statefold.fold(tmp_path / "a.dot")._folded
    picture = build_picture(folded, PictureRequest(0))
    boxes = {box.title: {picture.nodes[node].id for node in box.nodes} for box in picture.diagram.boxes}
    assert boxes == {"pay": {"a", "b"}, "cluster 2": {"t"}}
    assert build_picture(folded, PictureRequest(1)).diagram.boxes == []


@pytest.mark.parametrize(("graph", "is_noted"), [("digraph { a -> b", True), ("graph { a -- b", False)])
def test_an_arrowhead_that_is_no_move_is_pointed_out(tmp_path, graph, is_noted):
    (tmp_path / "a.dot").write_text(graph + " [dir=both] }")
    printed = CliRunner().invoke(app, ["steps", str(tmp_path / "a.dot")], catch_exceptions=False).stderr
    assert ("only places arrowheads" in printed) is is_noted


def test_the_command_s_svg_and_python_s_have_the_labels(turnstile):
    svg = run("export", turnstile, "--format", "svg")
    assert svg == statefold.fold(turnstile).view(0).svg
    texts = {each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")}
    assert texts >= {"coin", "card<1>", "push", "refund", "<open> & free"}


@pytest.mark.parametrize("seed", range(5))
def test_no_card_or_label_lies_over_another(seed):
    random = Random(seed)
    edges = [(random.randrange(9), random.randrange(9)) for _ in range(25)]
    extents = [(random.uniform(10, 150), random.uniform(10, 60)) for _ in range(9 + 25)]
    layout = lay_out_diagram([[0], [1, 2, 3], [4], [5, 6, 7, 8]], extents[:9], edges, extents[9:])
    boxes = layout.cards + layout.labels
    assert [(box.width, box.height) for box in boxes] == extents
    for a, b in combinations(boxes, 2):
        assert abs(a.x - b.x) > (a.width + b.width) / 2 or abs(a.y - b.y) > (a.height + b.height) / 2


@pytest.mark.parametrize(("label", "on_map"), [("", True), ("[label=turn]", False)])
def test_a_small_graph_with_labels_opens_where_they_show(tmp_path, label, on_map):
    (tmp_path / "ring.dot").write_text(f"graph {{ {' -- '.join(map(str, range(30)))} -- 0 {label} }}")
    assert describe_folding(statefold.fold(tmp_path / "ring.dot")._folded).opens_on_map is on_map


def test_a_plain_graph_is_never_a_draw(turnstile):
    found = json.loads(run("value", turnstile, "--json"))
    assert [each["value"] for each in (found, *found["moves"])] == [None] * 3
    inspected = inspect_position(statefold.fold(turnstile)._folded, "locked", 0)
    assert {each.value for each in (inspected, *inspected.moves)} == {None}
    commands = [[name, *form] for name in ("value", "steps", "labels", "concepts") for form in ([], ["--json"])]
    for name, *options in [*commands, *(["export", "--format", each] for each in ("graphml", "node-csv", "svg"))]:
        printed = run(name, turnstile, *options)
        assert printed
        assert "draw" not in printed.lower().replace("graphdrawing", "")

import gzip

import pytest
from typer.testing import CliRunner

import statefold
from statefold.cli.main import app
from statefold.errors import BadInputError, StatefoldError, TooLargeError
from statefold.formats.reading import read_graph, read_graph_file
from statefold.formats.writing import write_graph
from statefold.views.exports import group_graph, view_graph
from statefold.views.pictures import PictureRequest, build_picture
from support.files import SAMPLES, attributes, edges, read

FOLDINGS = [
    ("tic-tac-toe", None, "on", "default"),
    ("tic-tac-toe", "XOXO.....", "off", "default"),
    ("pong-hau-ki", None, "simple", "default"),
    ("pong-hau-ki", None, "off", "default"),
    ("pong-hau-ki", None, "off", "motion"),
    ("pong-hau-ki", None, "off", "same-board"),
    ("tic-tac-toe", "XOXO.....", "off", "appendix-a"),
]


def assert_same(graph, drawn, folded):
    names = [node.id for node in drawn.nodes]
    assert sorted(graph.names) == sorted(names)
    assert set(edges(graph)) == {f"{names[a]} > {names[b]}" for a, b, _ in drawn.edges}
    texts = {node.id: folded.folding.labels[node.label].text for node in drawn.nodes}
    labels = attributes(graph.node_attributes).get("label", [None] * len(names))
    assert [label or "Position" for label in labels] == [texts[name] for name in graph.names]


@pytest.mark.parametrize("which", FOLDINGS, ids=str)
def test_every_view_has_its_step_s_size_and_views_and_groups_are_what_is_drawn(folded, which):
    folding, groups = folded(*which), set()
    for step, size in enumerate(folding.steps()):
        graph, drawn = view_graph(folding, step), build_picture(folding, PictureRequest(step))
        assert (len(graph.names), len(graph.sources)) == (size.positions, size.edges)
        assert drawn.nodes[0].id in [graph.names[start] for start in graph.starts]
        assert_same(graph, drawn, folding)
        groups.update([f"{node.id}@{step}" for node in drawn.nodes if node.made == step > 0][:4])
    assert groups
    for name in groups:
        graph = group_graph(folding, name)
        assert_same(graph, build_picture(folding, PictureRequest(folding.last_step, inside=[name])), folding)
        assert read_graph(write_graph(graph, "dot"), "group") == graph


def test_what_nodes_and_edges_say(folded):
    graph = view_graph(folded("tic-tac-toe", "XOXO.....", "off"), 2)
    fork = {name: texts[graph.names.index("XOXOX....")] for name, texts in attributes(graph.node_attributes).items()}
    assert fork.items() >= {"pattern": "fork", "step": "2", "mover": "O", "outcome": "X", "placed": "5"}.items()
    assert (fork["value"], fork["plies"], graph.players) == ("loss", "2", ("X", "O"))
    assert graph.edge_attributes["label"].texts()[edges(graph).index("XOXO..... > XOXOX....")] == "b2"
    openings = view_graph(folded("tic-tac-toe"), 0).edge_attributes["label"].texts()[:3]
    assert sorted(" ".join(sorted(names.split(", "))) for names in openings) == ["a1 a3 c1 c3", "a2 b1 b3 c2", "b2"]


def test_real_positions_are_recovered_from_classes(folded):
    graph = view_graph(folded("tic-tac-toe", None, "off"), 0)
    assert (len(set(graph.names)), len(set(edges(graph)))) == (5478, 16167)


def opened(folder, name, content):
    (folder / name).write_bytes(content)
    return statefold.fold(folder / name)._folded


def test_an_imported_graph_comes_out_as_it_went_in(tmp_path):
    text = """digraph { "a,b@1" [label="<A>", stage=x]; "50%" [value=7]; alone
        "a,b@1" -> "50%" [label=one, weight=1]; "a,b@1" -> "50%" [label=two]; "50%" -> "50%" }"""
    given, graph = read(text, "a.dot"), view_graph(opened(tmp_path, "a.dot", text.encode()), 0)
    assert (sorted(graph.names), edges(graph)) == (sorted(given.names), edges(given))
    assert graph.edge_attributes == given.edge_attributes
    order = [graph.names.index(name) for name in given.names]
    columns = {name: [texts[i] for i in order] for name, texts in attributes(graph.node_attributes).items()}
    assert columns == attributes(given.node_attributes)


def test_a_contracted_node_has_what_its_members_share(tmp_path):
    text = """digraph { node [team=red]; s; a [n=1]; b [n=2]; edge [kind=k]
        s -> a [label=in]; s -> b [label=also]; a -> b -> a; s -> s }"""
    folding = opened(tmp_path, "a.dot", text.encode())
    views = [view_graph(folding, step) for step in range(folding.last_step + 1)]
    assert [(len(v.names), len(v.sources)) for v in views] == [(s.positions, s.edges) for s in folding.steps()]
    graph, name = next((view, name) for view in views for name in view.names if name.startswith("a~"))
    node = {key: texts[graph.names.index(name)] for key, texts in attributes(graph.node_attributes).items()}
    assert (node["members"], node["team"], node.get("n")) == ("2", "red", None)
    (edge,) = [i for i, each in enumerate(edges(graph)) if each.endswith(f"> {name}")]
    assert {key: texts[edge] for key, texts in attributes(graph.edge_attributes).items()} == {
        "kind": "k",
        "label": "in, also",
    }
    assert sorted(edges(group_graph(folding, f"{name}@{node['step']}"))) == ["a > b", "b > a"]


def test_an_exported_game_folds_as_the_game_does(folded, tmp_path):
    for game in (folded("tic-tac-toe", "XOXO.....", "off"), opened(tmp_path, "a.efg", SAMPLES["a.efg"].encode())):
        again = opened(tmp_path, "again.graphml", write_graph(view_graph(game, 0), "graphml"))
        assert [(s.positions, s.edges) for s in again.steps()] == [(s.positions, s.edges) for s in game.steps()]
        assert view_graph(again, 0).node_attributes.keys() == view_graph(game, 0).node_attributes.keys()


def test_the_limit(folded):
    game = folded("tic-tac-toe", "XOXO.....", "off")
    assert view_graph(game, 0, most=85 + 143)
    with pytest.raises(TooLargeError, match="85 nodes and 143 edges"):
        view_graph(game, 0, most=85 + 142)
    assert len(group_graph(game, "XOXOX....@2", most=9).names) == 5
    for most in range(9):
        with pytest.raises(TooLargeError):
            group_graph(game, "XOXOX....@2", most=most)


def test_the_route(server, folded):
    game, space = folded("tic-tac-toe", "XOXO.....", "off"), {"from": "XOXO.....", "symmetry": "off"}

    def get(**query):
        return server.client.get("/api/games/tic-tac-toe/export", params=space | query)

    for format in ("graphml", "dot", "json"):
        assert read_graph(get(step=1, format=format).content, "view") == view_graph(game, 1)
    reply = get(group="xox/ox./...@2", format="dot")
    assert reply.headers["content-disposition"] == 'attachment; filename="tic-tac-toe-group-xox-ox-2.dot"'
    assert len(read_graph(reply.content, "group").names) == 5
    for field, value in (("step", 9), ("group", "XOXOX....@1"), ("format", "png")):
        assert get(**{field: value}).json()["error"]["field"] == field


def test_the_command(folded, tmp_path):
    def export(*more):
        arguments = ["export", "tic-tac-toe", "--from", "XOXO.....", "--symmetry", "off", *map(str, more)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout_bytes

    game = folded("tic-tac-toe", "XOXO.....", "off")
    assert export() == write_graph(view_graph(game, 0), "graphml")
    assert export("--step", -1, "--format", "json") == write_graph(view_graph(game, 4), "json")
    export("--group", "XOXOX....@2", "--output", packed := tmp_path / "fork.gv.gz")
    assert gzip.decompress(packed.read_bytes()) == write_graph(group_graph(game, "XOXOX....@2"), "dot")
    export("--output", tmp_path / "edges.csv")
    export("--output", tmp_path / "nodes.csv", "--format", "node-csv")
    sheets, whole = read_graph_file(tmp_path / "edges.csv", nodes=tmp_path / "nodes.csv"), view_graph(game, 0)
    assert (edges(sheets), sheets.node_attributes) == (edges(whole), whole.node_attributes)
    for output, cause in (("view.png", "names no format"), ("missing/view.dot", "Cannot write")):
        with pytest.raises(BadInputError, match=cause):
            export("--output", tmp_path / output)


def test_aut_keeps_its_numbers_its_first_state_and_what_is_not_reached(tmp_path):
    text = 'des (2,5,5)\n(0,"say \\"hi\\", é",2)\n(2,"i",0)\n(2,"i",0)\n(2,"tau",2)\n(3,"a",0)\n'
    (tmp_path / "in.aut").write_text(text, "utf-8")
    for recipe in ("default", "bisimulation"):
        statefold.fold(tmp_path / "in.aut", recipe=recipe).export(tmp_path / "out.aut")
        assert (tmp_path / "out.aut").read_text("utf-8") == text


def test_aut_gives_several_starts_one_first_state_and_each_label_a_line(tmp_path):
    (tmp_path / "a.dot").write_text(r'digraph { a -> c [label="two\nlines"]; b -> c }')
    assert statefold.fold(tmp_path / "a.dot").export(format="aut").splitlines() == [
        *("des (3,4,4)", '(0,"two lines",1)', '(2,"",1)', '(3,"start",0)', '(3,"start",2)')
    ]


@pytest.mark.parametrize("symmetry", ["on", "off"])
def test_aut_from_the_route_the_command_and_python(server, symmetry):
    space = {"from": "XOXO.....", "symmetry": symmetry}
    folding = statefold.fold("tic-tac-toe", start=space["from"], symmetry=symmetry)
    for step, size in enumerate(folding.steps):
        graph = read(folding.export(format="aut", step=step), "view.aut")
        assert (len(graph.names), len(graph.sources)) == (size.positions, size.edges)
    for part in ({"step": 1}, {"group": "XOXOX....@2"}):
        query = space | part | {"format": "aut"}
        options = [f"--{name}={value}" for name, value in query.items()]
        written = folding.export(format="aut", **part)
        assert CliRunner().invoke(app, ["export", "tic-tac-toe", *options]).stdout == written
        assert server.client.get("/api/games/tic-tac-toe/export", params=query).text == written
    with pytest.raises(StatefoldError, match="format"):
        folding.export(format="auto")

"""Each format gives the graph that it holds, however it was saved."""

import gzip
import json

import networkx as nx
import pytest

from statefold.formats.networkx_graphs import from_networkx
from statefold.formats.reading import read_graph
from support.files import SAMPLES, attributes, edges, read

CLEAN = 'source,target,label\nstart,café au lait,go\ncafé au lait,007,"left, right"\n007,7,\n7,7,stay\n7,7,stay\n'


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n\n" + text.replace("\n", "  \n\n")).encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.encode("utf-32"),
        lambda text: gzip.compress(text.encode("utf-16")),
    ],
)
def test_how_a_file_is_saved_and_named_makes_no_difference(name, save):
    clean = read(SAMPLES[name], name)
    for called in (name, "upload", "wrong.gml" if name == "a.graphml" else name.upper() + ".GZ"):
        assert read_graph(save(SAMPLES[name]), called) == clean


@pytest.mark.parametrize("name", ["a.graphml", "a.gexf", "a.gml", "a.dot", "a.json"])
def test_every_shape_survives(name):
    graph = read(SAMPLES[name], name)
    assert graph.names == ["007", "7", "é b", "alone"]
    assert edges(graph) == ["007 > 7", "007 > 7", "7 > 007", "7 > 7", "7 - é b"]
    assert attributes(graph.node_attributes) == {"label": ['say "A&B"', None, None, None]}
    assert attributes(graph.edge_attributes) == {"label": ["go", None, None, None, None]}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace("left;", "left,").replace('"', ""),
        CLEAN.replace(",", "\t").replace("left\t", "left,"),
        "sep=,\n" + CLEAN,
        "My graph, from source to target\n\n,,\n" + CLEAN,
        "# " + CLEAN,
        CLEAN.replace("é", "e\u0301", 1),
        CLEAN.replace("\n", "\n,,\n \n"),
        CLEAN.replace("source,target,label", "SOURCE, Target ,Label"),
        CLEAN.replace("source,target", "From node,To node"),
        CLEAN.replace("source,target", "state,next_state"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("007,7,\n", "007,7\n"),
        CLEAN.replace(",007,", ' , "007" , ').replace("start", "\xa0start "),
    ],
)
def test_messy_tables(text):
    graph = read(text, "a.csv")
    assert graph.names == ["start", "café au lait", "007", "7"]
    assert edges(graph) == ["start > café au lait", "café au lait > 007", "007 > 7", "7 > 7", "7 > 7"]
    assert attributes(graph.edge_attributes) == {"label": ["go", "left, right", None, "stay", "stay"]}


def test_a_table_keeps_spaces_within_quotes_and_names_that_look_like_other_things():
    assert read('target,source\n"a ",a\nNA,null\n1.0,1\n#1,"x\ny"\n', "a.csv").names == [
        *("a", "a ", "null", "NA", "1", "1.0", "x\ny", "#1")
    ]


@pytest.mark.parametrize("text", ["a,b\nb,c\n", "# A comment, or two\na\tb\nb\tc\n", "a b\nb c\n"])
def test_a_table_needs_no_header_if_its_first_row_is_plainly_an_edge(text):
    graph = read(text, "edges")
    assert edges(graph) == ["a > b", "b > c"]
    assert "no header" in graph.notes[0]


def test_a_type_column_gives_directions_only_if_it_holds_them():
    assert edges(read("source,target,Type\na,b,Undirected\nb,c,\n", "a.csv")) == ["a - b", "b > c"]
    assert attributes(read("source,target,type\na,b,capture\n", "a.csv").edge_attributes) == {"type": ["capture"]}


def test_a_node_table_gives_order_attributes_and_isolated_nodes():
    nodes = "Nodes\nName;Id;Mover\nBee;b;white\n;a;\nSea;c;black\n".encode("utf-16"), "nodes.csv"
    graph = read_graph(b"source,target\na,b\n", "edges.csv", nodes=nodes)
    assert (graph.names, edges(graph)) == (["b", "a", "c"], ["a > b"])
    assert attributes(graph.node_attributes) == {"name": ["Bee", None, "Sea"], "mover": ["white", None, "black"]}
    assert graph.notes == ("Passed over the text at the top of nodes.csv: 'Nodes'.",)


def test_dot_statements():
    graph = read(
        r"""/* a -> z */ DiGraph "The " + "title" { rankdir=LR
        early; node [shape=box]; edge [color=red]
        {a; b} -> "c d" -> {e f} [label="\T to \H"]  // "
        subgraph cluster_x { node [shape=oval] g:port:n -> -1.5; a }
        h, early [label=<<b>x</b> &amp; y<br/>z>, pos="1,2"][kind="C:\new \"q\" \\"]
        e [label="\N\lone \
line"]
        }""",
        "a.gv",
    )
    assert (graph.title, graph.names) == ("The title", ["early", "a", "b", "c d", "e", "f", "g", "-1.5", "h"])
    assert edges(graph) == ["a > c d", "b > c d", "c d > e", "c d > f", "g > -1.5"]
    nodes = attributes(graph.node_attributes)
    assert nodes["shape"] == [None, *["box"] * 5, "oval", "oval", "box"]
    assert nodes["cluster"] == [None, "cluster_x", *[None] * 4, "cluster_x", "cluster_x", None]
    assert (nodes["label"][0], nodes["label"][4], nodes["kind"][8]) == ("x & y\nz", "e\none line", 'C:\\new "q" \\')
    assert attributes(graph.edge_attributes)["label"] == ["a to c d", "b to c d", "c d to e", "c d to f", None]
    assert all(word in " ".join(graph.notes) for word in ("'pos'", "'port'", "'rankdir'", "markup"))


def test_a_strict_graph_says_which_edges_it_merged():
    graph = read("strict graph {\na -- b [x=1]\nb -- a [y=2] }", "a.dot")
    assert (edges(graph), attributes(graph.edge_attributes)) == (["a - b"], {"x": ["1"], "y": ["2"]})
    assert "line 3" in graph.notes[0]


def test_graphml_defaults_groups_and_drawn_labels():
    graph = read(
        """<graphml xmlns:y="y"><key id="k" for="node" attr.name="kind"><default>plain</default></key>
        <key id="g" yfiles.type="nodegraphics"/><graph edgedefault="undirected"><edge source="in" target="out"/>
        <node id="box"><graph><node id="in"><data key="k">odd</data></node></graph></node>
        <node id="out"><data key="g"><y:Shape><y:NodeLabel>Out<y:Model/>
        </y:NodeLabel></y:Shape></data></node></graph></graphml>""",
        "a.xml",
    )
    assert (graph.names, edges(graph)) == (["in", "box", "out"], ["in - out"])
    assert attributes(graph.node_attributes) == {
        "kind": ["odd", "plain", "plain"],
        "parent": ["box", None, None],
        "label": [None, None, "Out"],
    }
    assert "'nodegraphics'" in graph.notes[-1]


def test_graphml_keys_that_are_repeated_shared_or_undeclared():
    graph = read(
        """<graphml><key id="k" for="node" attr.name="tag"/><key id="k" for="node" attr.name="tag"/>
        <key id="w" for="node" attr.name="size"/><key id="w" for="edge" attr.name="weight"/><graph>
        <node id="a"><data key="w">1</data><data key="kind">room</data></node>
        <edge source="a" target="a"><data key="k">loop</data><data key="w">2</data></edge></graph></graphml>""",
        "a.graphml",
    )
    assert attributes(graph.node_attributes) == {"size": ["1"], "kind": ["room"]}
    assert attributes(graph.edge_attributes) == {"tag": ["loop"], "weight": ["2"]}


@pytest.mark.parametrize(("active", "label"), [(0, "Open"), (1, "Closed")])
def test_a_yed_group_has_the_label_that_is_shown(active, label):
    drawings = "".join(f"<y:GroupNode><y:NodeLabel>{text}</y:NodeLabel></y:GroupNode>" for text in ("Open", "Closed"))
    graph = read(
        f"""<graphml xmlns:y="y"><key id="g" yfiles.type="nodegraphics"/><graph><node id="a"><data key="g">
        <y:Proxy><y:Realizers active="{active}">{drawings}</y:Realizers></y:Proxy></data></node></graph></graphml>""",
        "a.graphml",
    )
    assert attributes(graph.node_attributes) == {"label": [label]}


def test_cytoscapes_json_in_each_of_its_forms():
    nodes = [{"data": {"id": "a", "size": 2}, "position": {"x": 1}}, {"data": {"id": "b"}}]
    links = [{"data": {"id": "ab", "source": "a", "target": "b", "label": "go"}}]
    grouped = {"nodes": nodes, "edges": links}
    for content in ({"elements": grouped}, {"elements": links + nodes}, links + nodes, grouped):
        graph = read(json.dumps(content), "a.cyjs")
        assert (edges(graph), attributes(graph.node_attributes)) == (["a > b"], {"size": ["2", None]})
        assert attributes(graph.edge_attributes) == {"label": ["go"]}
    graph = read(json.dumps(nx.cytoscape_data(nx.path_graph(2))), "a.json")
    assert edges(graph) == ["0 - 1"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0}]}', "b > a"),
        ('{"nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": 1, "target": 0}]}', "b > a"),
        ('{"nodes": [{"id": 1}, {"id": 0}], "links": [{"source": 1, "target": 0}]}', "1 > 0"),
        ('{"nodes": [{}, {}], "links": [{"source": 1, "target": 0}]}', "1 > 0"),
        ('{"nodes": ["a", "b"], "links": [{"source": {"id": "a", "x": 1}, "target": "b"}]}', "a > b"),
        (
            '{"options": {"type": "undirected"}, "nodes": [{"key": "a"}], "edges": [{"source": "a", "target": "a"}]}',
            "a - a",
        ),
        ('{"edges": [{"source": [0, "x"], "target": 1.50}]}', '[0, "x"] > 1.50'),
    ],
)
def test_the_dialects_of_json(text, expected):
    assert edges(read(text, "a.json")) == [expected]


def test_aldebaran():
    graph = read(SAMPLES["a.aut"], "a.aut")
    assert (graph.names, graph.starts, edges(graph)) == (["0", "1", "2", "3"], (1,), ["1 > 0", "0 > 0", "0 > 2"])
    assert attributes(graph.edge_attributes) == {"label": ["send(é, 2)", "i", "f(a,b)"]}


def test_gambit_adds_up_payoffs_along_the_way():
    graph = read(SAMPLES["a.efg"], "a.efg")
    assert (graph.title, graph.players, graph.starts) == ('A "small" game', ("Zoé", "Player 2"), (0,))
    assert edges(graph) == ["1 > 2", "2 > 3", "2 > 4", "1 > 5"]
    assert attributes(graph.edge_attributes) == {"label": ["in", "left", "right", "out"]}
    assert attributes(graph.node_attributes) == {
        "label": ["root", None, None, None, None],
        "mover": ["Zoé", "Player 2", None, None, None],
        "outcome": [None, None, "draw", "Player 2", "Zoé"],
        "payoffs": [None, None, "1/2, 1/2", "0, 1/2", "1/2, 0"],
    }


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("generate", [nx.generate_graphml, nx.generate_gexf, nx.generate_gml])
def test_what_networkx_writes(kind, generate):
    network = kind([("a", "é <b>"), ("a", "é <b>"), ("é <b>", "a"), ('"\\', '"\\')])
    network.add_node("alone", rank=7)
    graph, expected = read("\n".join(generate(network)), "file"), from_networkx(network)
    names = graph.node_attributes["label"].texts() if generate is nx.generate_gml else graph.names
    assert (names, len(graph.sources)) == (list(network), network.number_of_edges())
    for column in ("sources", "targets", "directed"):
        assert getattr(graph, column).tolist() == getattr(expected, column).tolist()
    assert graph.node_attributes["rank"].texts() == [None, None, None, "7"]


def test_networkx_nodes_with_one_text_are_told_apart():
    class Same:
        def __str__(self):
            return "x"

    network = nx.MultiDiGraph([(1, "1", {"ok": True}), ("1 (int)", (0, 1)), (Same(), Same())], name="Net")
    graph = from_networkx(network)
    assert graph.names == ["1 (int 2)", "1 (str)", "1 (int)", "(0, 1)", "x (Same)", "x (Same 2)"]
    assert (graph.title, attributes(graph.edge_attributes)) == ("Net", {"ok": ["true", None, None]})

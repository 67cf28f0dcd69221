"""What is written reads back equal, here and in other programs."""

import csv
import io
import json

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from statefold.formats.csv_writing import edge_sheet, node_sheet
from statefold.formats.graph import Column, Graph
from statefold.formats.reading import read_graph
from statefold.formats.writing import write_graph
from support.files import SAMPLES, read

AWKWARD = [
    *"\"'\\\n\r\t <>&,;{}[]=#\0\x1b\x85\u2028\ufeff\uffffé😀07-",
    *("both", "none", "\\N", "\\n", "&amp;", "]]>", "_x0041", "_x0041_", "_", "//", "/*", "->", "node"),
]
TEXTS = st.lists(st.sampled_from(AWKWARD), max_size=4).map("".join)
KEPT_WORDS = ["label", "id", "key", "name", "source", "directed", "attributes", "dir", "pos", "cluster", "parent"]


@st.composite
def graphs(draw):
    names = draw(st.lists(TEXTS, min_size=1, max_size=4, unique=True))
    node = st.integers(0, len(names) - 1)
    links = np.array(draw(st.lists(st.tuples(node, node, st.booleans()), max_size=4)), np.int32).reshape(-1, 3)

    def columns(length):
        values = st.lists(st.none() | TEXTS, min_size=length, max_size=length).map(Column.of)
        return draw(st.dictionaries(st.sampled_from(KEPT_WORDS) | TEXTS, values, max_size=3))

    ends = links[:, 0], links[:, 1], links[:, 2].astype(bool)
    about = draw(TEXTS), tuple(draw(st.lists(node, max_size=2))), tuple(draw(st.lists(TEXTS, max_size=2)))
    return Graph(names, *ends, columns(len(names)), columns(len(links)), *about)


@settings(max_examples=150)
@given(graphs())
def test_any_graph_reads_back_equal(graph):
    for format in ("graphml", "dot", "json"):
        assert read_graph(write_graph(graph, format), "no name") == graph


def test_graphs_that_differ_are_unequal():
    text = SAMPLES["a.dot"]
    for old, new in [
        ("=go", "=stop"),
        ("none", "back"),
        ("alone", "lone"),
        ("7 -> 7\n", "7 -> 007\n"),
        ("h {", "h G {"),
    ]:
        assert read(text.replace(old, new), "a.dot") != read(text, "a.dot")


@pytest.mark.parametrize(
    ("format", "parse"),
    [("graphml", nx.parse_graphml), ("json", lambda data: nx.node_link_graph(json.loads(data), edges="edges"))],
)
def test_networkx_reads_it(format, parse):
    graph = read('digraph { "<a>" [plies=3, code=007]; "<a>" -> b [label="&"]; "<a>" -> b; c }', "a.dot")
    network = parse(write_graph(graph, format))
    assert dict(network.nodes(data=True)) == {"<a>": {"plies": 3, "code": "007"}, "b": {}, "c": {}}
    assert list(network.edges(data="label")) == [("<a>", "b", "&"), ("<a>", "b", None)]


def test_text_in_a_sheet_is_never_a_formula():
    graph = read('digraph { "=1+1" -> " @a" ["+x"="-2+3", n=-2]; "b;=1" [id="\t=1"] }', "a.dot")
    assert list(csv.reader(io.StringIO(edge_sheet(graph).decode()))) == [
        ["source", "target", "type", "'+x", "n"],
        ["'=1+1", "' @a", "directed", "'-2+3", "-2"],
    ]
    assert node_sheet(graph).decode().splitlines()[::3] == ["id,own_id", "b;'=1,'\t'=1"]

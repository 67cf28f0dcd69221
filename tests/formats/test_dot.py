"""DOT is read and written as Graphviz means it. The expected graphs are what `gvpr` prints."""

import pytest

from statefold.formats.writing import write_graph
from support.files import attributes, edges, read


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("subgraph p{subgraph s{a}} subgraph q{subgraph s{b} -> c}", ["b > c"]),
        ("subgraph s{a} subgraph s{b} -> c", ["a > c", "b > c"]),
        ("subgraph s{a} -> subgraph s{b}", ["a > a", "a > b", "b > a", "b > b"]),
        (r'"a\\b" -> "a\b"', [r"a\\b > a\b"]),
        ("<<b>x</b>> -> <<i>x</i>>", ["<b>x</b> > <i>x</i>"]),
        ("a -> b [key=1]; a -> b [key=1]; a -> b [key=2]", ["a > b", "a > b"]),
    ],
)
def test_nodes_and_edges_are_those_that_graphviz_sees(body, expected):
    assert edges(read(f"digraph {{ {body} }}", "a.dot")) == expected


def test_defaults_reach_a_subgraph_that_is_opened_again_but_not_an_edge_that_is():
    graph = read("strict digraph { subgraph s{a} node [x=1] subgraph s{b} a -> b; edge [y=1] a -> b }", "a.dot")
    assert (attributes(graph.node_attributes), graph.edge_attributes) == ({"x": [None, "1"]}, {})


def test_an_export_keeps_dir_and_backslashes_as_graphviz_reads_them():
    written = write_graph(read(r'digraph { "a\b" -> "c\\" [dir=both] }', "a.dot"), "dot").decode()
    assert r'"a\b" -> "c\\" ["dir"="both"];' in written


TLC = """strict digraph DiskGraph { subgraph cluster_graph {
7 [label="n = 2"]; 1 [label="n = 0",style = filled]; 2 [label="n = 1",style = filled]
1 -> 2; 2 -> 7; 7 -> 1; 7 -> 8; 8 [style = filled, fillcolor=lightyellow] }
subgraph cluster_legend { node [style=filled,shape=record] Up; Wrap } }"""


def test_tlcs_filled_states_are_the_starts_and_its_legend_is_no_state():
    graph = read(TLC, "a.dot")
    assert (graph.names, graph.starts, len(graph.sources)) == (["7", "1", "2", "8"], (1, 2), 4)
    assert "shape" not in graph.node_attributes
    assert "Passed over the legend: 'Up', 'Wrap'." in graph.notes


def test_other_files_keep_filled_nodes_ordinary_and_a_legend_that_edges_reach():
    graph = read(TLC.replace("DiskGraph", "G").replace("Up;", "8 -> Up;"), "a.dot")
    assert (graph.names[-2:], graph.starts) == (["Up", "Wrap"], ())

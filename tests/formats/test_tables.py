"""Tables that are not quite edge lists: other formats, swapped files, and what spreadsheets add."""

import networkx as nx
import numpy as np
import pytest

import statefold
from statefold.errors import BadInputError
from statefold.formats.reading import read_graph
from support.files import attributes, edges, read

EDGES = "source,target\na,b\nb,c\n"


def with_nodes(table):
    return read(EDGES, "e.csv", nodes=(table.encode(), "n.csv"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("state,idle,busy,done\nidle,0,1,0\nbusy,1,0,1\ndone,0,0,0\n", "is an adjacency matrix"),
        ("Moves\nfrom/to;start;end\nstart;;x\nend;0,5;\nTotal;1;1\n", "is an adjacency matrix"),
        (",0,1,2\n0,0.0,1.0,0.0\n1,0.0,0.0,1.0\n2,0.0,0.0,0.0\n", "is an adjacency matrix"),
        ('"a" "b"\n"a" 0 1\n"b" 1 0\n', "is an adjacency matrix"),
        ("0 1 0\n1 0 1\n0 0 0\n", "may be an adjacency matrix"),
        ("hall;porch;stairs\nstairs;attic;cellar\nattic;hall;roof\n", "all its neighbours"),
        ("\n".join(nx.generate_adjlist(nx.wheel_graph(5))), "all its neighbours"),
        ("a,go,b\na,stay,a\nb,go,a\n", "second column may hold labels"),
        ("3 2\n1 2\n2 3\n", "may count the nodes and the edges"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n2 3\n", "Matrix Market"),
        ("\n".join(nx.generate_pajek(nx.path_graph("abc"))), "Pajek"),
        ("c A path\np edge 3 2\ne 1 2\ne 2 3\n", "DIMACS"),
        ("graph TD\na --> b\nb --> c\n", "Mermaid"),
        ("id,size\na,1\nb,2\n", "is a node table"),
    ],
)
def test_another_format_is_named_and_not_read_as_edges(text, cause):
    with pytest.raises(BadInputError, match=rf"line \d: .*{cause}"):
        read(text, "a.txt")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a b 1\n# Then\nb c 2\n", ["a > b", "b > c"]),
        ("1 2 0.5\n2 3 1.5\n", ["1 > 2", "2 > 3"]),
        ("1 2 1\n1 3 2\n", ["1 > 2", "1 > 3"]),
        ("a,b,go\na,c,stop\n", ["a > b", "a > c"]),
        ("source,target,weight\n1,2,3\n2,3,1\n3,1,1\n", ["1 > 2", "2 > 3", "3 > 1"]),
        ("source,target,weight\n0,1,0\n1,0,1\n", ["0 > 1", "1 > 0"]),
        ("source,target,weight\na,b,1\nb,c,2\nTotal,,3\n", ["a > b", "b > c"]),
    ],
)
def test_what_is_plainly_an_edge_list_reads(text, expected):
    assert edges(read(text, "a.txt")) == expected


@pytest.mark.parametrize("delimiter", [" ", "\t", ","])
def test_networkxs_edge_list_with_dicts(delimiter):
    network = nx.DiGraph([(0, 1, {"weight": np.float64(2.5), "label": "it's {x}", "ok": True}), (1, (2, 3), {})])
    graph = read("\n".join(nx.generate_edgelist(network, delimiter)), "a.txt")
    assert edges(graph) == ["0 > 1", "1 > (2, 3)"]
    assert attributes(graph.edge_attributes) == {
        "weight": ["2.5", None],
        "label": ["it's {x}", None],
        "ok": ["true", None],
    }


@pytest.mark.parametrize("edge_list", [EDGES, "id,from,to\n1,a,b\n2,b,c\n", "a,b\nb,c\n"])
def test_the_two_tables_are_told_apart_by_their_headers(edge_list):
    links, nodes = (edge_list.encode(), "nodes.csv"), (b"id,size\nc,1\nb,5\na,2\n", "edges.csv")
    for graph in (read_graph(*links, nodes=nodes), read_graph(*nodes, nodes=links)):
        assert (graph.names, edges(graph)) == (["c", "b", "a"], ["a > b", "b > c"])


def test_a_node_table_may_have_columns_called_start_and_end():
    graph = read("id,start,end\na,1,2\nb,1,2\nc,3,4\n", "1.csv", nodes=(EDGES.encode(), "2.csv"))
    assert (edges(graph), graph.title) == (["a > b", "b > c"], "2")


def test_a_row_of_totals_is_no_node():
    clean = "id;size\na;1,5\nb;2\nc;3\n"
    assert with_nodes(clean + "Total;6,5\n") == with_nodes(clean)
    assert with_nodes(clean + "alone;4\n").names[-1] == "alone"
    for row in ("Summe;6,5\n", "Total;3\n", "Counted in May\n"):
        with pytest.raises(BadInputError, match=r"n\.csv, line 5: .*may be a row of totals"):
            with_nodes(clean + row)


@pytest.mark.parametrize(
    ("separator", "cells", "expected"),
    [
        (";", ["0,5", "-1.234,5", "n/a"], ["0.5", "-1234.5", "n/a"]),
        (";", ["1,250", "2", "3,125"], ["1.250", "2", "3.125"]),
        ("\t", ["0,5", "1\xa0234", "0.5x"], ["0,5", "1\xa0234", "0.5x"]),
        ("\t", ["0,5", "1\xa0234", "7"], ["0.5", "1234", "7"]),
        (",", ['"1,234.5"', "2", "3"], ["1234.5", "2", "3"]),
        (",", ['"0,1"', '"1,1"', '"2,0"'], ["0,1", "1,1", "2,0"]),
        ("\t", ["1,250", "2", "3"], ["1,250", "2", "3"]),
        (";", ["1.250", "007", "3"], ["1.250", "007", "3"]),
    ],
)
def test_numbers_written_for_a_locale(separator, cells, expected):
    rows = zip(["id", *"abc"], ["size", *cells], strict=True)
    graph = with_nodes("".join(separator.join(row) + "\n" for row in rows))
    assert attributes(graph.node_attributes) == {"size": expected}


def test_decimal_commas_give_concepts_about_size(tmp_path):
    links = [f"n{i},n{i}" for i in range(20)] + [f"n{i},m{i}" for i in range(20, 40)]
    sizes = [f"n{i};{i // 4 + 5},5" for i in range(40)] + [f"m{i};0,5" for i in range(20, 40)]
    (tmp_path / "e.csv").write_text("\n".join(["source,target", *links]))
    (tmp_path / "n.csv").write_text("\n".join(["id;size", *sizes]))
    folding = statefold.fold(statefold.graph(tmp_path / "e.csv", nodes=tmp_path / "n.csv"))
    (tree,) = folding.concepts(where=["pattern=tree"])
    assert tree.concepts[0].text == "Size is at least 10.5"

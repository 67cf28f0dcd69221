"""What is ambiguous, cut short, unsupported or too large is refused, with the line and the cause."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statefold.errors import BadInputError, TooLargeError
from statefold.formats.graph import Limits
from statefold.formats.reading import read_graph, read_graph_file
from support.files import SAMPLES, read

GRAPHML = '<graphml>\n<graph>\n<node id="a"/>\n{}\n</graph></graphml>'
GEXF = '<gexf><graph>\n<nodes><node id="a"/></nodes>\n<edges>{}</edges></graph></gexf>'
JSON = '{"nodes": [\n{"id": "a"},\n{"id": "b"}], "edges": [{"source": "a", "target": "b"},\n%s]}'
EFG = 'EFG 2 R "" { "A" "B" }\np "" 1 1 "" { "l" "r" } 0\n'

FAULTS = [
    ("csv", 'source,target\na,b\n"c,d\ne,f\n', 3, "never closed"),
    ("csv", 'source,target\n"a,b\nc,"d"\n', 2, "never closed"),
    ("csv", 'source,target\n"x\ny",b\nc,\n', 4, "no target"),
    ("csv", "source,target\na,b,c\n", 2, "'c' is beyond"),
    ("csv", "source,target,label\na,b,x\nb,c", 3, "cut short"),
    ("csv", "source,target,Target\na,b,c\n", 1, "two columns"),
    ("csv", "source,target\na,b\nsource,target\n", 3, "repeated"),
    ("csv", "source,target,type\na,b,directed\na,b,both\n", 3, "neither"),
    ("csv", "\ncat,dog\na,b\n", 2, "a header or an edge"),
    ("csv", "a,b\nb,c\nc,d\nfrom,to\n", 4, "rows of data stand above"),
    ("csv", "source,target\n", 1, "without a single node"),
    ("csv", "state1,state2\nstate2,state3\n", 1, "a header or an edge"),
    ("csv", "start,a\nstart,end\n", 2, "rows of data stand above"),
    ("csv", "source,target\n" + 'a,b\n\n"c\nd",e\n' * 300 + "a,b\n" * 600 + "a,\n", 1802, "has no target"),
    ("csv", "source,target\n" + "a,b\n" * 600 + '"a"b,c\n', 602, "follows a closing quote"),
    ("txt", "hello\n", 1, "no graph format"),
    ("aut", 'des (0,2,2)\n(0,"a",1)\n', 2, "promises 2"),
    ("aut", 'des (0,2,2)\n(0,"a",1)\n\n(0,"a",2)\n', 4, "no state 2"),
    ("aut", 'des (0,1,2)\n(0,"a,1)\n', 2, "never closed"),
    ("aut", 'des (0,1,2)\n(0,"a",0 1/2 1)\n', 2, "Chance"),
    ("aut", "des (0 1/2 1,0,2)\n", 1, "Chance"),
    ("aut", "des (2,0,2)\n", 1, "first state is 2"),
    ("dot", 'digraph {\na -> "b\nc -> "d"\ne -> "f"\n}', 2, "never closed"),
    ("dot", "digraph {\na -> b /* c\n}", 2, "comment"),
    ("dot", "digraph {\na -- b }", 2, "written ->"),
    ("dot", "digraph {\n1a -> b }", 2, "neither a number nor a name"),
    ("dot", "digraph {\na -> node }", 2, "keyword"),
    ("dot", "digraph { a }\ndigraph { b }", 2, "second graph"),
    ("dot", "digraph {\n" + "{" * 2000, 2, "nest"),
    ("gml", "graph [ node [ id 1 ]\nedge [ source 1 target 2 ] ]", 2, "'2', which is not declared"),
    ("gml", "graph [ node [ id 1 ]\nnode [ id 1 ] ]", 2, "twice, first on line 1"),
    ("gml", 'graph [\nnode [ label "a" ] ]', 2, "no 'id'"),
    ("gml", 'graph [\nnode [ id 1 label "a ]\nnode [ id 2 label "b" ] ]', 2, "never closed"),
    ("graphml", GRAPHML.format('<edge source="a" target="b"/>'), 4, "'b', which is not declared"),
    ("graphml", GRAPHML.format("<hyperedge/>"), 4, "hyperedge"),
    ("graphml", '<graphml><key id="k" attr.name="a"/>\n<key id="k" attr.name="b"/></graphml>', 2, "different names"),
    (
        "graphml",
        '<graphml><graph><node id="a"><data key="k"/></node></graph>\n<key id="k" attr.name="a"/></graphml>',
        2,
        "is used above",
    ),
    ("json", '{"elements": {"nodes": [{"data": {"id": "a"}},\n{"id": "b"}]}}', 2, "no 'data'"),
    ("json", '[{"data": {"id": "a"}},\n{"data": {"source": "a", "target": "b"}}]', 2, "'b', which is not among"),
    ("txt", "a b {}\nb c d {'w': 1}\n", 2, "two names and a dict"),
    ("txt", "a b {}\nb c {'w': " + "[" * 5000 + "}\n", 2, "two names and a dict"),
    ("graphml", GRAPHML.format('<node id="b"><node id="c"/></node>'), 4, "cannot stand within"),
    ("graphml", GRAPHML.format('<node id="b">'), 5, "<node> of line 4 is not closed"),
    ("graphml", GRAPHML.format("</graph><graph>"), 4, "second graph"),
    ("graphml", '<!DOCTYPE g [\n<!ENTITY e "x">]>' + GRAPHML.format('<node id="&e;"/>'), 2, "never expanded"),
    ("graphml", '<!DOCTYPE g [<!ENTITY % e SYSTEM "none.dtd">%e;]>' + GRAPHML.format(""), 1, "never expanded"),
    ("graphml", '<!DOCTYPE g SYSTEM "none.dtd">' + GRAPHML.format('<node id="b&e;"/>'), 4, "never expanded"),
    ("xml", '<?xml version="1.0"?>\n<svg/>', 2, "'svg'"),
    ("gexf", '<!DOCTYPE g [<!ENTITY e "x">]>' + GEXF.format(""), 1, "never expanded"),
    ("gexf", GEXF.format('<edge source="z" target="a"/>'), 3, "from 'z'"),
    ("gexf", GEXF.format('<edge source="a" target="a" type="up"/>'), 3, "'up'"),
    ("json", JSON % '{"source": "a", "target": "c"}', 4, "'c', which is not among"),
    ("json", JSON % '{"source": "a"}', 4, "no 'target'"),
    ("json", JSON % '{"source": "a", "target": "a", "target": "b"}', 4, "given twice"),
    ("json", JSON % '{"source": "a\n', 4, "never closed"),
    ("json", JSON % '"\\ud800"', 4, "half of a character"),
    ("json", JSON.replace('"b"}]', '"a"}]') % "{}", 3, "twice, first on line 2"),
    ("json", '{"nodes": [{}],\n"links": [{"source": 0, "target": 1}]}', 2, "from 0 to 0"),
    ("json", '{"nodes": [{"id": "a"}], "adjacency": []}', 1, "'edges' or 'links'"),
    ("json", JSON % "", 4, "comma"),
    ("json", "[" * 100_000, 1, "nest"),
    ("efg", EFG + 'c "" 1 "" { "h" 1/2 "t" 1/2 } 0', 3, "chance"),
    ("efg", EFG + 'p "" 1 1 "" { "l" "r" } 0', 3, "information set with the one on line 2"),
    ("efg", EFG.replace('"B"', '"B" "C"'), 1, "3 players"),
    ("efg", EFG + 't "" 1 "" { 1 }', 3, "1 payoffs for 2"),
    ("efg", EFG + 't "" 1 "" { 1 0 }\nt "" 1 "" { 0 1 }', 4, "other payoffs"),
    ("efg", EFG + 't "" 0\nt "" 0\nt "" 0', 5, "last node"),
]


@pytest.mark.parametrize(("suffix", "text", "line", "cause"), FAULTS, ids=[f"{f[0]}: {f[3]}" for f in FAULTS])
def test_a_fault_is_named_with_its_line(suffix, text, line, cause):
    with pytest.raises(BadInputError) as caught:
        read(text, f"my.{suffix}")
    assert cause in caught.value.message
    assert caught.value.message.startswith(f"my.{suffix}, line {line}: ")
    assert caught.value.line == line


def test_a_fault_names_the_table_that_it_is_in():
    with pytest.raises(BadInputError, match=r"e\.csv, line 3: .*'c', which is not in the node table"):
        read("source,target\na,b\na,c\n", "e.csv", nodes=(b"id\na\nb\n", "n.csv"))
    with pytest.raises(BadInputError, match=r"n\.csv, line 3: .*twice"):
        read("source,target\na,a\n", "e.csv", nodes=(b"id\na\na\n", "n.csv"))


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "a.csv"])
def test_a_file_cut_anywhere_is_refused(name):
    text = SAMPLES[name].rstrip()
    for length in range(1, len(text)):
        with pytest.raises(BadInputError, match=r"line \d"):
            read(text[:length], name)


def test_gzip_cut_short():
    with pytest.raises(BadInputError, match="cut short"):
        read_graph(gzip.compress(SAMPLES["a.csv"].encode())[:-5], "a.csv.gz")


@given(st.sampled_from(list(SAMPLES)), st.randoms(use_true_random=False))
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name, random):
    for _ in range(5):
        data = bytearray(SAMPLES[name].encode())
        at, other = random.randrange(len(data)), random.randrange(len(data))
        data[at : at + random.randrange(8)] = data[other : other + random.randrange(8)]
        try:
            graph = read_graph(bytes(data), name)
        except BadInputError:
            continue
        assert len(set(graph.names)) == len(graph.names) > max([*graph.sources, *graph.targets, 0])


@pytest.mark.parametrize("name", SAMPLES)
def test_each_limit_names_its_variable_and_allows_what_just_fits(name, tmp_path):
    data = SAMPLES[name].encode()
    nodes = len(read_graph(data, name).names)
    (path := tmp_path / name).write_bytes(data)
    assert read_graph_file(path, limits=Limits(file=len(data), positions=nodes))
    assert read_graph(gzip.compress(data), name, limits=Limits(unpacked=len(data)))
    with pytest.raises(TooLargeError, match="STATEFOLD_MAX_FILE"):
        read_graph_file(path, limits=Limits(file=len(data) - 1))
    with pytest.raises(TooLargeError, match="STATEFOLD_MAX_UNPACKED"):
        read_graph(gzip.compress(data), name, limits=Limits(unpacked=len(data) - 1))
    with pytest.raises(TooLargeError, match="STATEFOLD_MAX_POSITIONS"):
        read_graph(data, name, limits=Limits(positions=nodes - 1))


def test_a_small_file_that_stands_for_a_huge_graph():
    many = " ".join(map(str, range(3000)))
    for text in ("des (0,0,999999999999)", f"digraph {{ {{{many}}} -> {{{many}}} }}"):
        with pytest.raises(TooLargeError, match="Raise STATEFOLD_MAX_"):
            read(text, "small")

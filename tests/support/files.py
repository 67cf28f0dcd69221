"""A small file in each graph format, and plain ways to look at what was read."""

from statefold.formats.reading import read_graph

SAMPLES = {
    "a.graphml": """<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="l" for="all" attr.name="label"/>
<graph edgedefault="directed">
<node id="007"><data key="l">say "A&amp;B"</data></node>
<node id="7"/><node id="é b"/><node id="alone"/>
<edge source="007" target="7"><data key="l">go</data></edge>
<edge source="007" target="7"/><edge source="7" target="007"/><edge source="7" target="7"/>
<edge source="7" target="é b" directed="false"/>
</graph>
</graphml>
""",
    "a.gexf": """<gexf xmlns="http://gexf.net/1.3">
<graph defaultedgetype="directed">
<nodes><node id="007" label="say &quot;A&amp;B&quot;"/><node id="7"/><node id="é b"/><node id="alone"/></nodes>
<edges><edge source="007" target="7" label="go"/>
<edge source="007" target="7"/><edge source="7" target="007"/><edge source="7" target="7"/>
<edge source="7" target="é b" type="undirected"/></edges>
</graph>
</gexf>
""",
    "a.gml": r"""Creator "a test"
graph [
node [ id 007 label "say \"A&amp;B\"" ]
node [ id 7 graphics [ x 1.5 ] ] node [ id "é b" ] node [ id "alone" ]
edge [ source 007 target 7 label "go" ]  # a comment
edge [ source 007 target 7 ] edge [ source 7 target 007 ] edge [ source 7 target 7 ]
edge [ source 7 target "é b" directed 0 ]
directed 1
]
""",
    "a.dot": r"""digraph {
007 [label="say \"A&B\""]
007 -> 7 [label=go]
007 -> 7 -> 007; 7 -> 7
7 -> "é b" [dir=none]
alone
}
""",
    "a.json": r"""{"directed": true,
"nodes": [{"id": "007", "label": "say \"A&B\""},
{"id": 7}, {"id": "é b"}, {"id": "alone"}],
"links": [{"source": "007", "target": 7, "label": "go"},
{"source": "007", "target": 7}, {"source": 7, "target": "007"}, {"source": 7, "target": 7},
{"source": 7, "target": "é b", "directed": false}]}
""",
    "a.csv": 'source,target,label\n007,7,go\n7,"é b",back\n',
    "a.aut": 'des (1, 3, 4)\n(1, "send(é, 2)", 0)\n(0,i,0)\n( 0 , f(a,b) , 2 )\n',
    "a.efg": r"""EFG 2 R "A \"small\" game" { "Zoé" "" }
p "root" 1 1 "" { "in" "out" } 0
p "" 2 1 { "left" "right" } 1 "toll" { 0, .5 }
t "" 2 "" { 1/2 0 }
t "" 0
t "" 2
""",
}


def read(text, name, **options):
    return read_graph(text.encode(), name, **options)


def edges(graph):
    triples = zip(graph.sources, graph.targets, graph.directed, strict=True)
    return [f"{graph.names[a]} {'>' if directed else '-'} {graph.names[b]}" for a, b, directed in triples]


def attributes(columns):
    return {name: column.texts() for name, column in columns.items()}

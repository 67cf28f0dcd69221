"""Writing a graph as GraphML, DOT or node-link JSON, so that it reads back equal."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Literal
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from statefold.formats.dot import LAYOUT
from statefold.formats.escaping import ESCAPED, escaped
from statefold.formats.graph import Column, Graph
from statefold.formats.node_link import EDGE_FIELDS, NODE_FIELDS

Format = Literal["graphml", "dot", "json"]
About = dict[str, str | list[str]]

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")


def write_graph(graph: Graph, format: Format) -> bytes:
    write, for_nodes, for_edges = _WRITERS[format]
    is_dot = format == "dot"
    if is_dot:
        for_edges |= _misread_in_dot(graph)
    respelt = escaped(graph, controls=format != "json", for_nodes=for_nodes, for_edges=for_edges, backslashes=is_dot)
    graph = respelt or graph
    about: About = {
        "name": graph.title,
        "starts": [graph.names[start] for start in graph.starts],
        "players": list(graph.players),
        ESCAPED: "true" if respelt else "",
    }
    return "".join(write(graph, {name: value for name, value in about.items() if value})).encode()


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _flat(value: str | list[str]) -> str:
    return value if isinstance(value, str) else _json(value)


def _is_whole(column: Column) -> bool:
    """Whether other programs may take the column as numbers, with no change to its text."""
    return all(map(_WHOLE.fullmatch, column.values))


def _rows(columns: dict[str, Column], length: int, spell: Callable[[str, str], str]) -> Iterable[str]:
    """Each item's attributes, written out. `spell` writes a name and a value, once for each distinct value."""
    written = [
        map([*(spell(name, value) for value in column.values), ""].__getitem__, column.codes.tolist())
        for name, column in columns.items()
    ]
    return map("".join, zip(*written, strict=True)) if written else repeat("", length)


def _edges(graph: Graph, names: list[str], spell: Callable[[str, str], str]) -> Iterator[tuple[str, str, bool, str]]:
    sources, targets = (map(names.__getitem__, ends.tolist()) for ends in (graph.sources, graph.targets))
    rows = _rows(graph.edge_attributes, len(graph.sources), spell)
    return zip(sources, targets, graph.directed.tolist(), rows, strict=True)


def _is_directed(graph: Graph) -> bool:
    return bool(graph.directed.any()) or not len(graph.directed)


def _graphml(graph: Graph, about: About) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    keys: dict[tuple[str, str], str] = {}
    declared: dict[str, Mapping[str, Column | None]] = {
        "graph": dict.fromkeys(about),
        "node": graph.node_attributes,
        "edge": graph.edge_attributes,
    }
    for kind, columns in declared.items():
        for name, column in columns.items():
            key = keys[kind, name] = f"d{len(keys)}"
            holds = "long" if column and _is_whole(column) else "string"
            yield f'  <key id="{key}" for="{kind}" attr.name={quoteattr(name)} attr.type="{holds}"/>\n'

    def data(kind: str) -> Callable[[str, str], str]:
        return lambda name, value: f'<data key="{keys[kind, name]}">{escape(value)}</data>'

    default = _is_directed(graph)
    yield f'  <graph edgedefault="{"directed" if default else "undirected"}">\n'
    for name, value in about.items():
        yield f"    {data('graph')(name, _flat(value))}\n"
    names = list(map(quoteattr, graph.names))
    for name, row in zip(names, _rows(graph.node_attributes, len(names), data("node")), strict=True):
        yield f"    <node id={name}>{row}</node>\n"
    for source, target, directed, row in _edges(graph, names, data("edge")):
        exception = "" if directed == default else ' directed="false"'
        yield f"    <edge source={source} target={target}{exception}>{row}</edge>\n"
    yield "  </graph>\n</graphml>\n"


def _misread_in_dot(graph: Graph) -> set[str]:
    """Attributes whose values here would change the edges: a `dir` that undirects one, or a `key` that merges two."""
    misread = set()
    if column := graph.edge_attributes.get("dir"):
        overridden = _is_directed(graph) and (column.codes[~graph.directed] >= 0).any()
        if overridden or "none" in column.values:
            misread.add("dir")
    if column := graph.edge_attributes.get("key"):
        ends = np.stack([graph.sources, graph.targets])
        keyed = np.vstack([ends if _is_directed(graph) else np.sort(ends, 0), column.codes])[:, column.codes >= 0]
        if np.unique(keyed, axis=1).size < keyed.size:
            misread.add("key")
    return misread


def _dot_name(name: str) -> str:
    return '"' + name.replace('"', '\\"') + '"'


def _dot_string(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _dot_attribute(name: str, value: str) -> str:
    string = _dot_string(value)
    return f", {_dot_string(name)}=" + (string.replace("\n", "\\n") if name == "label" else string)


def _dot(graph: Graph, about: About) -> Iterator[str]:
    default = _is_directed(graph)
    yield f"{'digraph' if default else 'graph'} {_dot_string(graph.title) + ' ' if graph.title else ''}{{\n"
    for name, value in about.items():
        if name != "name":
            yield f"  {name}={_dot_string(_flat(value))};\n"
    names = list(map(_dot_name, graph.names))
    for name, row in zip(names, _rows(graph.node_attributes, len(names), _dot_attribute), strict=True):
        yield f"  {name} [{row[2:]}];\n" if row else f"  {name};\n"
    for source, target, directed, row in _edges(graph, names, _dot_attribute):
        row += "" if directed == default else ", dir=none"
        yield f"  {source} {'->' if default else '--'} {target}{f' [{row[2:]}]' if row else ''};\n"
    yield "}\n"


def _node_link(graph: Graph, about: About) -> Iterator[str]:
    def field(columns: dict[str, Column]) -> Callable[[str, str], str]:
        whole = {name for name, column in columns.items() if _is_whole(column)}
        return lambda name, value: f", {_json(name)}: {value if name in whole else _json(value)}"

    default = _is_directed(graph)
    yield f'{{\n  "directed": {_json(default)},\n  "multigraph": true,\n  "graph": {_json(about)},\n  "nodes": ['
    names = list(map(_json, graph.names))
    rows = _rows(graph.node_attributes, len(names), field(graph.node_attributes))
    for i, (name, row) in enumerate(zip(names, rows, strict=True)):
        yield f'{"," if i else ""}\n    {{"id": {name}{row}}}'
    yield '\n  ],\n  "edges": ['
    for i, (source, target, directed, row) in enumerate(_edges(graph, names, field(graph.edge_attributes))):
        exception = "" if directed == default else ', "directed": false'
        yield f'{"," if i else ""}\n    {{"source": {source}, "target": {target}{exception}{row}}}'
    yield "\n  ]\n}\n"


_WRITERS: dict[Format, tuple[Callable[[Graph, About], Iterator[str]], frozenset[str], frozenset[str]]] = {
    "graphml": (_graphml, frozenset(), frozenset()),
    "dot": (_dot, LAYOUT, LAYOUT),
    "json": (_node_link, NODE_FIELDS, EDGE_FIELDS),
}
"""With the names that each format keeps for itself, on nodes and on edges."""

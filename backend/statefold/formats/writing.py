"""Writing a graph as GraphML, DOT or node-link JSON, so that it reads back equal."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Literal
from xml.sax.saxutils import escape, quoteattr

import numpy as np

from statefold.formats.dot import LAYOUT
from statefold.formats.escaping import ESCAPED_MARKER, escape_graph
from statefold.formats.graph import Column, Graph
from statefold.formats.node_link import EDGE_FIELDS, NODE_FIELDS

Format = Literal["graphml", "dot", "json"]
GraphAttributes = dict[str, str | list[str]]

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")


def write_graph(graph: Graph, format: Format) -> bytes:
    write, node_fields, edge_fields = _WRITERS[format]
    is_dot = format == "dot"
    if is_dot:
        edge_fields |= _misread_in_dot(graph)
    escaped = escape_graph(
        graph, controls=format != "json", node_fields=node_fields, edge_fields=edge_fields, backslashes=is_dot
    )
    graph = escaped or graph
    graph_attributes: GraphAttributes = {
        "name": graph.title,
        "starts": [graph.names[start] for start in graph.starts],
        "players": list(graph.players),
        ESCAPED_MARKER: "true" if escaped else "",
    }
    return "".join(write(graph, {name: value for name, value in graph_attributes.items() if value})).encode()


def _to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _to_text(value: str | list[str]) -> str:
    return value if isinstance(value, str) else _to_json(value)


def _is_integer_column(column: Column) -> bool:
    """Whether other programs may take the column as numbers, with no change to its text."""
    return all(map(_INTEGER.fullmatch, column.values))


def _format_attributes(
    columns: dict[str, Column], length: int, format_pair: Callable[[str, str], str]
) -> Iterable[str]:
    """Each item's attributes as one string. `format_pair(name, value)` is called once for each distinct value."""
    written = [
        map([*(format_pair(name, value) for value in column.values), ""].__getitem__, column.codes.tolist())
        for name, column in columns.items()
    ]
    return map("".join, zip(*written, strict=True)) if written else repeat("", length)


def _format_edges(
    graph: Graph, names: list[str], format_pair: Callable[[str, str], str]
) -> Iterator[tuple[str, str, bool, str]]:
    sources, targets = (map(names.__getitem__, ends.tolist()) for ends in (graph.sources, graph.targets))
    rows = _format_attributes(graph.edge_attributes, len(graph.sources), format_pair)
    return zip(sources, targets, graph.directed.tolist(), rows, strict=True)


def _is_directed(graph: Graph) -> bool:
    return bool(graph.directed.any()) or not len(graph.directed)


def _write_graphml(graph: Graph, graph_attributes: GraphAttributes) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    keys: dict[tuple[str, str], str] = {}
    declared: dict[str, Mapping[str, Column | None]] = {
        "graph": dict.fromkeys(graph_attributes),
        "node": graph.node_attributes,
        "edge": graph.edge_attributes,
    }
    for kind, columns in declared.items():
        for name, column in columns.items():
            key = keys[kind, name] = f"d{len(keys)}"
            value_type = "long" if column and _is_integer_column(column) else "string"
            yield f'  <key id="{key}" for="{kind}" attr.name={quoteattr(name)} attr.type="{value_type}"/>\n'

    def data(kind: str) -> Callable[[str, str], str]:
        return lambda name, value: f'<data key="{keys[kind, name]}">{escape(value)}</data>'

    default = _is_directed(graph)
    yield f'  <graph edgedefault="{"directed" if default else "undirected"}">\n'
    for name, value in graph_attributes.items():
        yield f"    {data('graph')(name, _to_text(value))}\n"
    names = list(map(quoteattr, graph.names))
    for name, attributes in zip(
        names, _format_attributes(graph.node_attributes, len(names), data("node")), strict=True
    ):
        yield f"    <node id={name}>{attributes}</node>\n"
    for source, target, directed, attributes in _format_edges(graph, names, data("edge")):
        override = "" if directed == default else ' directed="false"'
        yield f"    <edge source={source} target={target}{override}>{attributes}</edge>\n"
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


def _dot_statement(subject: str, attributes: str) -> str:
    return f"  {subject} [{attributes.removeprefix(', ')}];\n" if attributes else f"  {subject};\n"


def _write_dot(graph: Graph, graph_attributes: GraphAttributes) -> Iterator[str]:
    default = _is_directed(graph)
    keyword, arrow = ("digraph", "->") if default else ("graph", "--")
    title = f"{_dot_string(graph.title)} " if graph.title else ""
    yield f"{keyword} {title}{{\n"
    for name, value in graph_attributes.items():
        if name != "name":
            yield f"  {name}={_dot_string(_to_text(value))};\n"
    names = list(map(_dot_name, graph.names))
    for name, attributes in zip(
        names, _format_attributes(graph.node_attributes, len(names), _dot_attribute), strict=True
    ):
        yield _dot_statement(name, attributes)
    for source, target, directed, attributes in _format_edges(graph, names, _dot_attribute):
        attributes += "" if directed == default else ", dir=none"
        yield _dot_statement(f"{source} {arrow} {target}", attributes)
    yield "}\n"


def _write_node_link(graph: Graph, graph_attributes: GraphAttributes) -> Iterator[str]:
    def field(columns: dict[str, Column]) -> Callable[[str, str], str]:
        whole = {name for name, column in columns.items() if _is_integer_column(column)}
        return lambda name, value: f", {_to_json(name)}: {value if name in whole else _to_json(value)}"

    default = _is_directed(graph)
    yield f'{{\n  "directed": {_to_json(default)},\n  "multigraph": true,\n'
    yield f'  "graph": {_to_json(graph_attributes)},\n  "nodes": ['
    names = list(map(_to_json, graph.names))
    rows = _format_attributes(graph.node_attributes, len(names), field(graph.node_attributes))
    for i, (name, attributes) in enumerate(zip(names, rows, strict=True)):
        yield f'{"," if i else ""}\n    {{"id": {name}{attributes}}}'
    yield '\n  ],\n  "edges": ['
    for i, (source, target, directed, attributes) in enumerate(
        _format_edges(graph, names, field(graph.edge_attributes))
    ):
        override = "" if directed == default else ', "directed": false'
        yield f'{"," if i else ""}\n    {{"source": {source}, "target": {target}{override}{attributes}}}'
    yield "\n  ]\n}\n"


_WRITERS: dict[Format, tuple[Callable[[Graph, GraphAttributes], Iterator[str]], frozenset[str], frozenset[str]]] = {
    "graphml": (_write_graphml, frozenset(), frozenset()),
    "dot": (_write_dot, LAYOUT, LAYOUT),
    "json": (_write_node_link, NODE_FIELDS, EDGE_FIELDS),
}
"""Each format's writer, and the attribute names that it reserves on nodes and on edges."""

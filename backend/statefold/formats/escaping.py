"""Escaping what a format cannot hold, so that the files that Statefold writes read back equal.

A character becomes `_xHHHH_`, as in Office Open XML.
Only a file with the graph attribute `ESCAPED_MARKER` is unescaped.
"""

import re
from collections.abc import Callable, Set
from dataclasses import replace

from statefold.formats.graph import Column, Graph

ESCAPED_MARKER = "statefold_escaped"
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")
_TO_ESCAPE = re.compile(f"{_UNWRITABLE.pattern}|_(?=x[0-9A-F]{{4}})")
_STRAY_BACKSLASH = re.compile(r'(?<!\\)(?:\\\\)*+\\(?:["\n]|\Z)')
"""A backslash that would escape a quote or a line's end."""
_ESCAPE = re.compile("_x(?!D[89A-F])([0-9A-F]{4})_")


def _all_text(graph: Graph) -> str:
    columns = [*graph.node_attributes.items(), *graph.edge_attributes.items()]
    values = ["".join((name, *column.values)) for name, column in columns]
    return "".join((graph.title, *graph.players, *graph.names, *values))


def escape_graph(
    graph: Graph, *, controls: bool, backslashes: bool, node_fields: Set[str], edge_fields: Set[str]
) -> Graph | None:
    """The graph with its texts escaped, or None if none needs it.

    `controls` and `backslashes` say whether the format cannot hold control characters, or stray backslashes in a
    node's name. `node_fields` and `edge_fields` are the attribute names that it reserves.
    """
    has_reserved = node_fields & graph.node_attributes.keys() or edge_fields & graph.edge_attributes.keys()
    has_stray = backslashes and any(_STRAY_BACKSLASH.search(name) for name in graph.names if "\\" in name)
    if not (has_reserved or has_stray or (controls and _UNWRITABLE.search(_all_text(graph)))):
        return None
    graph = _map_texts(graph, lambda text: _TO_ESCAPE.sub(lambda found: _escape_character(found[0]), text))
    return replace(
        graph,
        names=[name.replace("\\", _escape_character("\\")) for name in graph.names] if has_stray else graph.names,
        node_attributes=_escape_reserved(graph.node_attributes, node_fields),
        edge_attributes=_escape_reserved(graph.edge_attributes, edge_fields),
    )


def _escape_reserved(columns: dict[str, Column], reserved: Set[str]) -> dict[str, Column]:
    return {_escape_character(name[0]) + name[1:] if name in reserved else name: each for name, each in columns.items()}


def unescape_graph(graph: Graph) -> Graph:
    return _map_texts(graph, lambda text: _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))


def _escape_character(character: str) -> str:
    return f"_x{ord(character):04X}_"


def _map_texts(graph: Graph, convert: Callable[[str], str]) -> Graph:
    def columns(attributes: dict[str, Column]) -> dict[str, Column]:
        return {
            convert(name): Column(tuple(map(convert, each.values)), each.codes) for name, each in attributes.items()
        }

    return replace(
        graph,
        names=list(map(convert, graph.names)),
        node_attributes=columns(graph.node_attributes),
        edge_attributes=columns(graph.edge_attributes),
        title=convert(graph.title),
        players=tuple(map(convert, graph.players)),
    )

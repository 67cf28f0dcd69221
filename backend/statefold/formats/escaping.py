"""Spelling what a format cannot hold, so that our own files read back equal.

A character becomes `_xHHHH_`, as in Office Open XML. Only a file that says so is read that way.
"""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from statefold.formats.graph import Column, Graph

ESCAPED = "statefold_escaped"
"""The graph attribute that says so."""
_UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")
_TO_ESCAPE = re.compile(f"{_UNWRITABLE.pattern}|_(?=x[0-9A-F]{{4}})")
_STRAY_BACKSLASH = re.compile(r'(?<!\\)(?:\\\\)*+\\(?:["\n]|\Z)')
"""One that would escape a quote or a line's end."""
_ESCAPE = re.compile("_x(?!D[89A-F])([0-9A-F]{4})_")


def all_text(graph: Graph) -> str:
    columns = [*graph.node_attributes.items(), *graph.edge_attributes.items()]
    values = ["".join((name, *column.values)) for name, column in columns]
    return "".join((graph.title, *graph.players, *graph.names, *values))


def escaped(
    graph: Graph, *, controls: bool, for_nodes: Collection[str], for_edges: Collection[str], backslashes: bool = False
) -> Graph | None:
    """The graph respelt, if it needs to be.

    It does if it holds `controls` characters, attributes whose names the format keeps for itself, or `backslashes`
    where a node's name in DOT cannot have them.
    """
    clash = any(name in for_nodes for name in graph.node_attributes) or any(
        name in for_edges for name in graph.edge_attributes
    )
    stray = backslashes and any(_STRAY_BACKSLASH.search(name) for name in graph.names if "\\" in name)
    if not clash and not stray and not (controls and _UNWRITABLE.search(all_text(graph))):
        return None
    plain = _respelt(graph, lambda text: _TO_ESCAPE.sub(lambda found: _code(found[0]), text))
    names = [name.replace("\\", _code("\\")) for name in plain.names] if stray else plain.names

    def apart(columns: dict[str, Column], kept: Collection[str]) -> dict[str, Column]:
        return {_code(name[0]) + name[1:] if name in kept else name: column for name, column in columns.items()}

    nodes, edges = apart(plain.node_attributes, for_nodes), apart(plain.edge_attributes, for_edges)
    return replace(plain, names=names, node_attributes=nodes, edge_attributes=edges)


def unescaped(graph: Graph) -> Graph:
    return _respelt(graph, lambda text: _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text))


def _code(character: str) -> str:
    return f"_x{ord(character):04X}_"


def _respelt(graph: Graph, spell: Callable[[str], str]) -> Graph:
    def columns(given: dict[str, Column]) -> dict[str, Column]:
        return {spell(name): Column(tuple(map(spell, each.values)), each.codes) for name, each in given.items()}

    return replace(
        graph,
        names=list(map(spell, graph.names)),
        node_attributes=columns(graph.node_attributes),
        edge_attributes=columns(graph.edge_attributes),
        title=spell(graph.title),
        players=tuple(map(spell, graph.players)),
    )

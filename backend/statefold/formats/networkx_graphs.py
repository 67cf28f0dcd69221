"""A NetworkX graph as a `Graph`."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from statefold.errors import BadInputError
from statefold.formats.graph import Graph
from statefold.formats.graph_builder import ColumnBuilder

if TYPE_CHECKING:
    import networkx as nx


def from_networkx(graph: "nx.Graph[Any]") -> Graph:
    """Nodes keep their order, and are named by `str`. Where two would share a name, their types tell them apart."""
    if not len(graph):
        raise BadInputError("The graph has no nodes.")
    numbers = {node: number for number, node in enumerate(graph)}
    edges = list(graph.edges(data=True))
    node_attributes = ColumnBuilder()
    edge_attributes = ColumnBuilder()
    for number, (_, attributes) in enumerate(graph.nodes(data=True)):
        node_attributes.set(number, _attribute_texts(attributes))
    for number, (_, _, attributes) in enumerate(edges):
        edge_attributes.set(number, _attribute_texts(attributes))
    return Graph(
        names=distinct_names(list(graph)),
        sources=np.array([numbers[edge[0]] for edge in edges], np.int32),
        targets=np.array([numbers[edge[1]] for edge in edges], np.int32),
        directed=np.full(len(edges), graph.is_directed()),
        node_attributes=node_attributes.columns(len(numbers)),
        edge_attributes=edge_attributes.columns(len(edges)),
        title=_to_text(graph.name or ""),
    )


def _to_text(value: object) -> str:
    return str(value).encode(errors="backslashreplace").decode()


def _attribute_texts(attributes: Mapping[Any, object]) -> dict[str, str]:
    """The attributes as text, without those that are None. Booleans are `true` and `false`, as in files."""
    return {
        _to_text(name): str(value).lower() if isinstance(value, bool | np.bool_) else _to_text(value)
        for name, value in attributes.items()
        if value is not None
    }


def distinct_names(nodes: list[Hashable]) -> list[str]:
    """Each node's `str`, with its type and then a number added where two would be equal: `1 (int)`, `1 (str)`."""
    names = list(map(_to_text, nodes))
    uses = Counter(names)
    clashes: Counter[str] = Counter()
    for i, (node, plain) in enumerate(zip(nodes, list(names), strict=True)):
        if uses[plain] > 1:
            names[i] = stem = f"{plain} ({type(node).__name__})"
            while uses[names[i]]:
                clashes[stem] += 1
                names[i] = f"{stem[:-1]} {clashes[stem] + 1})"
            uses[names[i]] = 1
    return names

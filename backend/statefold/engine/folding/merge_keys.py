"""What a merge compares: facts about each node, and at most one key that is computed from the view's moves."""

from collections.abc import Callable, Hashable, Iterable

import numpy as np

from statefold.engine.folding.bisimulation import find_bisimilar
from statefold.engine.folding.language import KeyField, Merge
from statefold.engine.folding.regions import find_regions
from statefold.engine.folding.subgraphs import Searcher
from statefold.engine.folding.view_graph import ViewGraph
from statefold.kernels import I32, I64, AnyArray

Refinement = Callable[[ViewGraph, I64, Merge], AnyArray]
"""Given a class for each of a view's nodes, numbered from 0, it gives finer ones: any non-negative 32-bit numbers.

Roots that share the merge's other keys begin in one class. Each other node begins in a class of its own.
"""
_REFINEMENTS: dict[KeyField, Refinement] = {
    "region": lambda graph, classes, _: find_regions(graph, classes),
    "bisimulation": find_bisimilar,
    "branching-bisimulation": find_bisimilar,
}
_WHOLE_LABEL = ("text", "pattern", "variant", "winner", "depth", "win_kind")


def numbered(values: Iterable[Hashable]) -> I64:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int64)


def _column(searcher: Searcher, key: KeyField, nodes: I32) -> AnyArray:
    """A number for each node, equal where they share the key."""
    masks = searcher.matcher.masks
    match key:
        case "board" | "class":
            searcher.spend(len(nodes))
            column = masks.source.layouts if key == "board" else masks.source.classes
            members = (masks.derived.real_nodes(node) if masks.derived else [node] for node in nodes.tolist())
            return numbered(frozenset(column[real].tolist()) for real in members)
        case "links":
            searcher.spend(len(nodes))
            return numbered(map(searcher.inner_links, nodes.tolist()))
        case "mover":
            return masks.space.movers[nodes]
        case "value":
            return masks.values[nodes]
    fields = _WHOLE_LABEL if key == "label" else (key,)
    of_labels = numbered(tuple(getattr(label, field) for field in fields) for label in masks.book.labels)
    return of_labels[masks.labels[nodes]]


def _split(codes: I64, column: AnyArray) -> I64:
    return np.unique(codes << 32 | column, return_inverse=True)[1]


def key_codes(searcher: Searcher, merge: Merge, nodes: I32) -> I64:
    """A number for each of some visible nodes, equal where they share the merge's whole key."""
    codes = np.zeros(len(nodes), np.int64)
    for key in merge.merge:
        if key not in merge.graph_keys:
            codes = _split(codes, _column(searcher, key, nodes))
    if not merge.graph_keys or len(nodes) < 2:
        return codes
    graph = ViewGraph.of(searcher.matcher.masks)
    places = graph.nodes.searchsorted(nodes)
    classes = np.arange(len(graph)) + len(nodes)
    classes[places] = codes
    finer = _REFINEMENTS[merge.graph_keys[0]](graph, np.unique(classes, return_inverse=True)[1], merge)
    return _split(codes, finer[places])

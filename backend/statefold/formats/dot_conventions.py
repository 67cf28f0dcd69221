"""What a DOT file may draw beside its graph: a legend, and the styles by which TLC shows initial states."""

from dataclasses import replace
from itertools import compress

import numpy as np

from statefold.formats.graph import Graph
from statefold.formats.text import quote_list

TLC_TITLE = "DiskGraph"


def remove_legend(graph: Graph, legend: set[str]) -> Graph:
    """Remove the legend's nodes, unless they are joined to the others, hold a start, or are the whole graph."""
    if not legend:
        return graph
    kept = np.array([name not in legend for name in graph.names])
    is_joined = (kept[graph.sources] != kept[graph.targets]).any()
    if is_joined or not kept.any() or not kept[list(graph.starts)].all():
        return graph
    return graph.subgraph(kept).noting(f"Passed over the legend: {quote_list(compress(graph.names, ~kept))}.")


def mark_tlc_starts(graph: Graph) -> Graph:
    """Take filled nodes as starts, as TLC (the TLA+ model checker) draws them. Coloured ones break a constraint."""
    styles = graph.node_attributes.get("style")
    colours = graph.node_attributes.get("fillcolor")
    if graph.starts or not styles:
        return graph
    filled = (node for node, style in enumerate(styles.texts()) if style == "filled")
    return replace(graph, starts=tuple(node for node in filled if not (colours and colours.text(node))))

"""What a DOT file draws beside its graph: a legend, and the marks by which TLC shows initial states."""

from dataclasses import replace
from itertools import compress

import numpy as np

from statefold.formats.graph import Graph
from statefold.formats.text import listed

TLC_TITLE = "DiskGraph"


def without_legend(graph: Graph, legend: set[str]) -> Graph:
    """Leave out these nodes, unless they are joined to the others, hold a start, or are all that there is."""
    if not legend:
        return graph
    nodes = np.array([name not in legend for name in graph.names])
    is_joined = (nodes[graph.sources] != nodes[graph.targets]).any()
    if is_joined or not nodes.any() or not nodes[list(graph.starts)].all():
        return graph
    return graph.subgraph(nodes).noting(f"Passed over the legend: {listed(compress(graph.names, ~nodes))}.")


def with_tlc_starts(graph: Graph) -> Graph:
    """TLC, the model checker for TLA+, fills its initial states. A state that breaks a constraint has a colour too."""
    styles = graph.node_attributes.get("style")
    colours = graph.node_attributes.get("fillcolor")
    if graph.starts or not styles:
        return graph
    filled = (node for node, style in enumerate(styles.texts()) if style == "filled")
    return replace(graph, starts=tuple(node for node in filled if not (colours and colours.text(node))))

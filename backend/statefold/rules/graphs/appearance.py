"""Telling the attributes that say how a program drew a graph from those that say what it means."""

import numpy as np

from statefold.formats.dot import LAYOUT
from statefold.formats.graph import Column, Graph
from statefold.rules.attributes import ACCEPTING

_GRAPHVIZ = LAYOUT | {
    "shape", "style", "color", "fillcolor", "fontcolor", "bgcolor", "colorscheme", "gradientangle", "penwidth",
    "peripheries", "width", "height", "margin", "regular", "sides", "skew", "distortion", "orientation", "image",
    "imagescale", "imagepos", "shapefile", "nojustify", "ordering", "pin", "layer", "cluster", "tooltip", "URL", "href",
}  # fmt: skip
_NESTED = ("graphics.", "LabelGraphics.", "viz.")
"""How GML's and GEXF's begin."""


def is_appearance(name: str) -> bool:
    return name in _GRAPHVIZ or name.startswith(_NESTED)


def notes_on_arrowheads(graph: Graph) -> list[str]:
    """Where Graphviz would draw an arrow that is no move."""
    column = graph.edge_attributes.get("dir")
    return [
        f"`dir={value}` only places arrowheads, so such an edge is still a move from its first node to its second. "
        f"For a move the other way, {remedy}."
        for value, remedy in (("both", "write `dir=none`"), ("back", "swap its nodes"))
        if column and value in column.values and graph.directed[column.codes == column.values.index(value)].any()
    ]


def with_accepting(columns: dict[str, Column]) -> dict[str, Column]:
    """The nodes' attributes, and `accepting` if some nodes, but not all, have an automaton's double outline."""
    marks = [
        np.isin(column.codes, [code for code, value in enumerate(column.values) if value in doubled])
        for name, doubled in (("shape", ("doublecircle", "doubleoctagon")), ("peripheries", ("2",)))
        if (column := columns.get(name))
    ]
    is_doubled = np.logical_or.reduce(marks)
    if ACCEPTING in columns or is_doubled.all() or not is_doubled.any():
        return columns
    return {ACCEPTING: Column(("yes",), np.where(is_doubled, 0, -1).astype(np.int32))} | columns

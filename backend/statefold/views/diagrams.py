"""What a picture of an imported graph shows beyond a game's: its edges' labels, its starts and its boxes."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from statefold.formats.graph import Graph
from statefold.kernels import I64
from statefold.views.folded import Folded

_MOST_LINES = 6
_LONGEST_LABEL = 60


@dataclass(frozen=True)
class DiagramBox:
    """The nodes that have the same `cluster`."""

    title: str
    nodes: list[int]


@dataclass(frozen=True)
class Diagram:
    labels: list[list[str]]
    """For each edge, the different labels of the moves that it stands for. If they are many, the last line counts the
    rest."""
    starts: list[int]
    boxes: list[DiagramBox]
    """Only in the unfolded view, since a group may hold nodes of several."""


def _clipped(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"


def _labels(folded: Folded, moves: I64, edges: I64) -> list[list[str]]:
    actions = folded.real.source.actions
    count = int(edges.max(initial=-1)) + 1
    if derived := folded.folding.derived:
        moves, owners = derived.real_origins(moves)
        edges = edges[owners]
    codes = actions.codes[moves]
    has_text = np.array([*map(bool, actions.values), False])[codes]
    edges, codes = np.divmod(np.unique(edges[has_text] << 32 | codes[has_text]), 1 << 32)
    bounds = np.searchsorted(edges, np.arange(count + 1)).tolist()
    labels = []
    for first, end in pairwise(bounds):
        listed = end - first if end - first <= _MOST_LINES else _MOST_LINES - 1
        lines = [_clipped(actions.values[code]) for code in codes[first : first + listed].tolist()]
        labels.append(lines + [f"and {end - first - listed:,} more"] * (first + listed < end))
    return labels


def _title(cluster: str) -> str:
    """A cluster's name without the word that DOT requires at its start, unless only a number would be left."""
    name = re.sub("^cluster[_ ]?", "", cluster)
    return _clipped(f"cluster {name}" if name.isdecimal() else name)


def _boxes(graph: Graph, nodes: I64) -> list[DiagramBox]:
    clusters = graph.node_attributes.get("cluster")
    if not clusters:
        return []
    members: dict[str, list[int]] = {}
    for place, node in enumerate(nodes.tolist()):
        members.setdefault(clusters.text(node), []).append(place)
    return [DiagramBox(_title(name), own) for name, own in members.items() if name and len(own) < len(nodes)]


def diagram_of(folded: Folded, step: int, nodes: I64, moves: I64, edges: I64) -> Diagram | None:
    """For the drawn `nodes`, and `moves` that are each part of one of the `edges`. A board shows its own moves."""
    if not folded.game.imported or folded.game.drawing.style != "cards":
        return None
    starts = np.append(folded.real.space.starts, folded.folding.era(step).starts_after(step))
    boxes = [] if step else _boxes(folded.game.imported.graph, folded.real.keys[nodes])
    return Diagram(_labels(folded, moves, edges), np.flatnonzero(np.isin(nodes, starts)).tolist(), boxes)

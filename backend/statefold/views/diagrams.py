"""What a picture of an imported graph shows beyond a game's: its edges' labels, and its starts."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from statefold.kernels import I64
from statefold.views.folded import Folded

_MOST_LINES = 6
_LONGEST_LABEL = 60


@dataclass(frozen=True)
class Diagram:
    labels: list[list[str]]
    """For each edge, the different labels of the moves that it stands for. If they are many, the last line counts the
    rest."""
    starts: list[int]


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


def diagram_of(folded: Folded, step: int, nodes: I64, moves: I64, edges: I64) -> Diagram | None:
    """For the drawn `nodes`, and `moves` that are each part of one of the `edges`. A board shows its own moves."""
    if not folded.game.imported or folded.game.drawing.style != "cards":
        return None
    starts = np.append(folded.real.space.starts, folded.folding.era(step).starts_after(step))
    return Diagram(_labels(folded, moves, edges), np.flatnonzero(np.isin(nodes, starts)).tolist())

"""How many nodes and edges each view has."""

import numpy as np

from statefold.engine.folding.masks import MaskedGraph, Masks
from statefold.engine.folding.result import Size
from statefold.kernels import I64, U8, kernel
from statefold.parallel import in_shares

_SETTINGS = 3


@kernel
def _count_hidden(graph: MaskedGraph, first: U8, second: U8, third: U8, start: int, stop: int, views: int) -> I64:
    """For each step, the nodes and the moves that it hides, under three weightings at once."""
    offsets, _, _, _, hidden_at, cut_at, _ = graph
    hidden = np.zeros((views + 1, 2, _SETTINGS), np.int64)
    for node in range(np.uint64(start), np.uint64(stop)):
        weights = first[node], second[node], third[node]
        last = np.uint32(min(hidden_at[node], views))
        for setting in range(_SETTINGS):
            hidden[last, 0, setting] += weights[setting]
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + np.uint64(1)])):
            step = np.uint32(min(cut_at[move], last))
            for setting in range(_SETTINGS):
                hidden[step, 1, setting] += weights[setting]
    return hidden


def view_sizes(masks: Masks, views: int) -> dict[str, list[Size]]:
    """The size of each view so far, under each symmetry setting."""
    space = masks.space
    first, second, third, *_ = [counting.weights for counting in space.countings.values()] * _SETTINGS
    parts = in_shares(len(space), lambda s: _count_hidden(masks.graph, first, second, third, s.start, s.stop, views))
    sizes = {}
    for hidden, (name, counting) in zip(np.sum(parts, axis=0).T, space.countings.items(), strict=False):
        sources = space.offsets.searchsorted(counting.repeats, "right") - 1
        steps = np.minimum(np.minimum(masks.cut_at[counting.repeats], masks.hidden_at[sources]), views)
        hidden[1] -= np.bincount(steps, counting.weights[sources], views + 1).astype(np.int64)
        left = hidden.sum(axis=1, keepdims=True) - hidden.cumsum(axis=1)
        if masks.derived:
            for row, born in zip(left, (masks.derived.born_at, masks.derived.added_at), strict=True):
                row -= len(born) - np.bincount(born, minlength=views + 1).cumsum()
        sizes[name] = [Size(*pair) for pair in left.T[:views].tolist()]
    return sizes

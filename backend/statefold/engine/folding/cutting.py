"""Hiding the moves that a pattern has matched, and noting what each root holds."""

from typing import NamedTuple

import numpy as np

from statefold.engine.folding.masks import MaskedGraph, Masks, prefetch_moves
from statefold.kernels import I32, U8, Flags, Out, kernel
from statefold.outcomes import WIN_BITS
from statefold.parallel import in_shares

_QUICKEST = 1 << 30
"""A held child scores this less its depth if the mover wins it, and its depth if the other player does. So the
best score is that of the mover's quickest win, or failing that, of its slowest loss."""


class BranchMoves(NamedTuple):
    """The moves that belong to a branch."""

    passing: U8
    """For each node, bit p says whether a move to it belongs, where player p moves."""
    allowed: Flags
    """For each move, whether it passes the branch's test on moves. It is empty if all do."""


class Held(NamedTuple):
    """What each of some roots holds."""

    outcomes: Out[U8]
    """The union of them."""
    scores: Out[I32]

    @classmethod
    def nothing(cls, roots: int) -> "Held":
        return cls(np.zeros(roots, np.uint8), np.zeros(roots, np.int32))

    @property
    def depths(self) -> I32:
        """The depth of the mover's quickest win among them, or else of its slowest loss, or else 0."""
        return np.minimum(self.scores, _QUICKEST - self.scores)


class _LabelTable(NamedTuple):
    outcomes: U8
    depths: I32


@kernel
def _cut(
    graph: MaskedGraph,
    table: _LabelTable,
    branch: BranchMoves,
    roots: I32,
    step: int,
    cuts_all: int,
    found: Held,
    deepest: Out[I32],
) -> None:
    offsets, targets, movers, labels, _, cut_at, held = graph
    outcomes, depths = table
    passing, allowed = branch
    for i in range(len(roots)):
        prefetch_moves(offsets, targets, cut_at, roots, i, len(roots))
        root = np.uint32(roots[i])
        mover_bit = 1 << movers[root]
        union = depth = 0
        score = np.int64(found.scores[i])
        for move in range(np.uint64(offsets[root]), np.uint64(offsets[root + 1])):
            child = np.uint32(targets[move])
            holds = (passing[child] & mover_bit != 0) & (cut_at[move] >= step)
            if len(allowed):
                holds &= allowed[move]
            if_held = -int(holds)  # a mask, since a branch here would often be mispredicted
            label = np.uint32(labels[np.uint32(child & if_held)])
            outcome = outcomes[label] & if_held
            union |= outcome
            own = _QUICKEST - depths[label] if outcome & WIN_BITS & mover_bit else depths[label]
            score = max(score, own & -int(outcome & WIN_BITS != 0))
            depth = max(depth, depths[label] & if_held)
            held[move] |= holds
            cut_at[move] = min(cut_at[move], np.uint16(step | ~(if_held | -cuts_all)))
        found.outcomes[i] |= union
        found.scores[i] = score
        deepest[i] = depth


def cut_moves(masks: Masks, roots: I32, branch: BranchMoves, step: int, found: Held, *, every_move: bool) -> I32:
    """Hide the roots' moves in a branch, as held, and with `every_move` their other moves too.

    What each root takes hold of is added to `found`. Returns the greatest depth of each root's held children.
    """
    table = _LabelTable(masks.book.outcomes, masks.book.depths)
    deepest = np.empty(len(roots), np.int32)
    graph = masks.graph

    def cut(share: slice) -> None:
        own = Held(found.outcomes[share], found.scores[share])
        _cut(graph, table, branch, roots[share], step, int(every_move), own, deepest[share])

    in_shares(len(roots), cut)
    if every_move:
        masks.may_move[roots] = False
    elif not len(branch.allowed):
        for trail in masks.trails.values():
            if trail.passing is branch.passing:
                trail.candidates[roots] = False
    return deepest

"""The view that a folding has reached, as masks over the space."""

import numpy as np

from statefold.folding.labels import LabelBook
from statefold.kernels import I32, I64, U8, U16, Flags, Kernel, Out, in_shares
from statefold.spaces.space import Space

NEVER = 0xFFFF
"""The step of a node or move that no step hides."""


@Kernel
def _look_up(table: U8, indices: I32, found: Out[U8]) -> None:
    for i in range(len(indices)):
        found[i] = table[indices[i]]


def look_up(table: U8, indices: I32) -> U8:
    """`table[indices]`, without NumPy's copy of the indices."""
    found = np.empty(len(indices), np.uint8)
    _look_up(table, indices, found)
    return found


@Kernel
def _cut(
    roots: I32,
    offsets: I64,
    targets: I32,
    movers: U8,
    chosen: U8,
    outcomes: U8,
    step: int,
    cuts_all: int,
    cut_at: Out[U16],
    held: Out[Flags],
    found: Out[U8],
) -> None:
    for i in range(len(roots)):
        root = roots[i]
        union = 0
        for move in range(offsets[root], offsets[root + 1]):
            if cut_at[move] != NEVER:
                continue
            if (chosen[targets[move]] >> movers[root]) & 1:
                held[move] = True
                union |= outcomes[targets[move]]
            if held[move] or cuts_all:
                cut_at[move] = step
        found[i] = union


@Kernel
def _search(
    starts: I32, offsets: I64, targets: I32, cut_at: U16, reached: Out[Flags], came_from: Out[I32], queue: Out[I32]
) -> None:
    end = len(starts)
    for i in range(end):
        queue[i] = starts[i]
        reached[starts[i]] = True
        came_from[starts[i]] = -1
    done = 0
    while done < end:
        node = queue[done]
        done += 1
        for move in range(offsets[node], offsets[node + 1]):
            child = targets[move]
            if cut_at[move] == NEVER and not reached[child]:
                reached[child] = True
                came_from[child] = node
                queue[end] = child
                end += 1


@Kernel
def _drop(nodes: Out[I32], reached: Flags, step: int, hidden_at: Out[U16]) -> int:
    kept = 0
    for node in nodes:
        if reached[node]:
            nodes[kept] = node
            kept += 1
        else:
            hidden_at[node] = step
    return kept


@Kernel
def _stir(roots: I32, parent_offsets: I64, parents: I32, step: int, stirred_at: Out[U16]) -> None:
    for root in roots:
        stirred_at[root] = step
        for move in range(parent_offsets[root], parent_offsets[root + 1]):
            stirred_at[parents[move]] = step


class Masks:
    """Changed in place by each step. See `Folding` for what the arrays mean."""

    def __init__(self, space: Space):
        self.space = space
        self.book = LabelBook(space)
        self.labels = self.book.unfolded()
        self.starts = space.starts
        self.visible = np.arange(len(space), dtype=np.int32)
        self.hidden_at = np.full(len(space), NEVER, np.uint16)
        self.came_from = np.full(len(space), -1, np.int32)
        self.cut_at = np.full(len(space.targets), NEVER, np.uint16)
        self.held = np.zeros(len(space.targets), np.bool_)
        self._stirred_at = np.zeros(len(space), np.uint16)
        self._queue = np.empty(len(space), np.int32)
        self.drop_unreached(0)

    def cut(self, roots: I32, chosen: U8, outcomes: U8, step: int, *, every_move: bool) -> U8:
        """Hide the roots' moves to chosen nodes, as held, and perhaps their other moves too.

        Bit p of `chosen` counts where player p moves. Returns the union of each root's held outcomes.
        """
        space, found = self.space, np.empty(len(roots), np.uint8)
        in_shares(
            len(roots),
            lambda s: _cut(
                roots[s], space.offsets, space.targets, space.movers, chosen, outcomes, step, every_move,
                self.cut_at, self.held, found[s],
            ),
        )  # fmt: skip
        return found

    def relabel(self, roots: I32, labels: I32, step: int) -> None:
        self.labels[roots] = labels
        parents = self.space.parents
        in_shares(len(roots), lambda s: _stir(roots[s], *parents, step, self._stirred_at))

    def stirred_since(self, step: int) -> I32:
        """The visible nodes that this step or a later one changed, or changed a child of."""
        nodes = np.flatnonzero(self._stirred_at >= step)
        return np.compress(self.hidden_at[nodes] == NEVER, nodes).astype(np.int32)

    def drop_unreached(self, step: int) -> None:
        """Hide what the starts no longer reach."""
        space, reached = self.space, np.zeros(len(self.space), np.bool_)
        _search(self.starts, space.offsets, space.targets, self.cut_at, reached, self.came_from, self._queue)
        self.visible = self.visible[: _drop(self.visible, reached, step, self.hidden_at)]

"""Evaluating a pattern's tests on many nodes at once.

A test may name players relative to the root's mover, so its verdict on a node has two bits: bit p
says whether it holds when player p moves at the root.
"""

import math

import numpy as np

from statefold.arrays import spans
from statefold.folding.labels import Label, player_index
from statefold.folding.language import Branch, NodeTest, Pattern
from statefold.folding.masks import NEVER, Masks, look_up
from statefold.kernels import I32, I64, U8, U16, Flags, Kernel, Out, in_shares
from statefold.outcomes import SIDES

_BOTH = 0b11
_LABEL_FIELDS = ("winner", "drawn", "pattern", "variant", "depth")
_ALL_MOVES = -1
_NO_LIMIT = 1 << 40


@Kernel
def _count(
    nodes: I32, offsets: I64, targets: I32, cut_at: U16, passing: U8, least: int, most: int, verdicts: Out[U8]
) -> None:
    for i in range(len(nodes)):
        visible = first = second = 0
        for move in range(offsets[nodes[i]], offsets[nodes[i] + 1]):
            shown = int(cut_at[move] == NEVER)
            visible += shown
            first += passing[targets[move]] & shown
            second += (passing[targets[move]] >> 1) & shown
        needed = max(visible, 1) if least == _ALL_MOVES else least
        verdicts[i] = int(needed <= first <= most) | int(needed <= second <= most) << 1


def _label_passes(test: NodeTest, label: Label, mover: int) -> bool:
    return (
        (test.winner is None or label.outcome == SIDES[player_index(test.winner, mover)])
        and test.drawn in (None, label.outcome == "draw")
        and test.pattern in (None, label.pattern)
        and test.variant in (None, label.variant)
        and (test.depth is None or (label.depth is not None and label.depth in test.depth))
    )


def _reach(test: NodeTest) -> float:
    """How many moves below a node the test reads."""
    below = [math.inf if branch.repeat else 1 + _reach(branch.to) for branch in test.moves.values()]
    return max([0, *below, *map(_reach, test.parts)])


class Matcher:
    """Answers for one view. It must not be asked again once the masks have changed."""

    def __init__(self, masks: Masks):
        self._masks = masks
        self._space = masks.space
        self._labels = masks.book.labels
        self._destinations: dict[str, U8] = {}

    def roots(self, pattern: Pattern, last_tried: int) -> I32:
        """The visible nodes where the pattern matches, in ascending order.

        A pattern that reads no further than the root's children can only match where something has
        changed since the step that last tried it.
        """
        tests = [pattern.root, *(NodeTest(moves={name: branch}) for name, branch in pattern.moves.items())]
        nodes = self._masks.stirred_since(last_tried if max(map(_reach, tests)) <= 1 else 0)
        for test in tests:
            if test != NodeTest():
                nodes = nodes[self.passes(test, nodes)]
        return nodes

    def passes(self, test: NodeTest, roots: I32) -> Flags:
        """Whether each root passes the test, with players relative to its own mover."""
        return ((self._verdicts(test, roots) >> look_up(self._space.movers, roots)) & 1).view(np.bool_)

    def destinations(self, branch: Branch) -> U8:
        """For every node, the verdict on whether a move to it belongs to the branch."""
        key = (branch if branch.repeat else branch.to).model_dump_json()
        if key not in self._destinations:
            passing = self._verdicts(branch.to, None)
            self._destinations[key] = self._spread(branch, passing) if branch.repeat else passing
        return self._destinations[key]

    def _verdicts(self, test: NodeTest, nodes: I32 | None) -> U8:
        """The verdict on the given nodes, or on every node."""
        labels, movers = self._masks.labels, self._space.movers
        if test.model_fields_set.isdisjoint(_LABEL_FIELDS):
            verdicts = np.full(len(labels if nodes is None else nodes), _BOTH, np.uint8)
        else:
            table = [_label_passes(test, label, 0) | _label_passes(test, label, 1) << 1 for label in self._labels]
            verdicts = look_up(np.array(table, np.uint8), labels if nodes is None else labels[nodes])
        if test.mover:
            named = [player_index(test.mover, mover) for mover in (0, 1)]
            by_mover = np.array([(named[0] == p) | (named[1] == p) << 1 for p in (0, 1)], np.uint8)
            verdicts &= by_mover[movers if nodes is None else movers[nodes]]
        for branch in test.moves.values():
            every = np.arange(len(labels), dtype=np.int32) if nodes is None else nodes
            verdicts &= self._counted(branch, self.destinations(branch), every)
        for part in test.all:
            verdicts &= self._verdicts(part, nodes)
        if test.any:
            verdicts &= np.bitwise_or.reduce([self._verdicts(part, nodes) for part in test.any])
        if test.not_ is not None:
            verdicts &= ~self._verdicts(test.not_, nodes)
        return verdicts

    def _counted(self, branch: Branch, passing: U8, nodes: I32) -> U8:
        least, most = (_ALL_MOVES, None) if branch.count == "all" else (branch.count.min, branch.count.max)
        space, cut_at, verdicts = self._space, self._masks.cut_at, np.empty(len(nodes), np.uint8)
        limit = _NO_LIMIT if most is None else most
        in_shares(
            len(nodes),
            lambda s: _count(nodes[s], space.offsets, space.targets, cut_at, passing, least, limit, verdicts[s]),
        )
        return verdicts

    def _spread(self, branch: Branch, passing: U8) -> U8:
        """Add the nodes where a repeating branch holds, in waves back from those that pass."""
        parent_offsets, parents = self._space.parents
        candidates = self._masks.visible
        while len(candidates):
            gained = self._counted(branch, passing, candidates) & ~passing[candidates]
            passing[candidates] |= gained
            candidates = np.unique(parents[spans(parent_offsets, candidates[gained != 0])[0]])
            candidates = candidates[self._masks.hidden_at[candidates] == NEVER]
        return passing

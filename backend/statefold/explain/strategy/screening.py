"""A quick look at changed rules, which spares most of them a trial."""

from typing import NamedTuple

import numpy as np

from statefold.explain.strategy.column_rules import narrow
from statefold.explain.strategy.trial import NO_NODE, TrialGraph
from statefold.kernels import I32, Out, kernel

_SCREENED = 4
"""The screen looks at one in so many positions."""


class Earlier(NamedTuple):
    """The player's positions in an earlier trial."""

    boards: I32
    """Where its rules went wrong, and the child that each wrongly allowed."""
    wrong_children: I32
    others: I32
    """The rest, shuffled."""


@kernel
def screen(graph: TrialGraph, rules: I32, earlier: Earlier, fewest_mended: int, spare: int, moves: Out[I32]) -> int:
    """A guess at whether the rules deserve a trial, from the positions that an earlier trial met.

    They must mend some of its boards. They may go wrong in as many of its other positions, and in `spare` more.
    Returns how many positions it looked at, negated if the rules fail.
    """
    offsets, targets, foreseen, _, keeps, _, columns, _, _, _ = graph
    boards, wrong_children, others = earlier

    def goes_wrong(node: int, wrong: int) -> bool:
        for place in range(foreseen[node]):
            moves[np.uint64(place)] = targets[np.uint64(offsets[node] + place)]
        found = False
        for place in range(narrow(columns, len(keeps), rules, node, moves, (0, foreseen[node]))):
            found |= (moves[place] == wrong) | (not keeps[moves[place]])
        return found

    mended = 0
    for index in range(len(boards)):
        mended += not goes_wrong(boards[index], wrong_children[index])
    if mended < fewest_mended or mended + spare < 0:
        return -len(boards) - 1
    broken = 0
    sampled = len(others) // _SCREENED
    for index in range(sampled):
        if goes_wrong(others[index], NO_NODE):
            broken += 1
            expected = (mended + spare) * (index + 1) / len(others)
            if broken > min(expected + 1.5 * np.sqrt(expected) + 1, mended + spare):
                return -len(boards) - index - 1
    return len(boards) + sampled + 1

"""Operators for the groups that one move would leave with nothing to take, in a game that falls into separate parts."""

from collections.abc import Iterator

import numpy as np

from statefold.kernels import I64
from statefold.rules.measures.bit_sets import flood, points_in, related, sizes
from statefold.rules.measures.pieces import attacks
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, Points, operator

_NOTE = (
    "To finish a group is to take a {piece} in it, so that no two enemies are left next to each other there.\n"
    "A group hangs together by steps.\nA step goes {step}."
)


def _each_point(sets: I64) -> Iterator[I64]:
    """Each set's first point, then its second, and so on. A set that has run out gives none."""
    while sets.any():
        first = sets & -sets
        sets = sets ^ first
        yield first


def _finishable_groups(reading: Reading, takers: I64) -> I64:
    """The first point of each group that one of the takers could finish."""
    own, other, occupied = reading.sides
    adjacent = reading.tables.adjacent
    found = np.zeros_like(takers)
    for taker in _each_point(takers & (own | other)):
        group = flood(taker, occupied, adjacent)
        friends = np.where(taker & own, own, other) & group
        enemies = (own | other) & group & ~friends
        for taken in _each_point(attacks(reading, taker, occupied) & enemies):
            is_last = related(friends ^ taker ^ taken, adjacent) & enemies & ~taken == 0
            found |= np.where(is_last & (taken != 0), group & -group, 0)
    return found


def _shared_groups(reading: Reading) -> I64:
    return _finishable_groups(reading, reading.sides.mine) & _finishable_groups(reading, reading.sides.theirs)


def _links_within(reading: Reading, firsts: I64) -> list[tuple[int, ...]]:
    """Of the groups that have these points."""
    adjacent = reading.tables.adjacent
    points = points_in(flood(firsts, reading.sides.filled, adjacent)[0])
    return [(a, b) for a in points for b in points if a < b and adjacent[a, b]]


@operator(
    noun="the number of groups that {0} could finish",
    note=_NOTE,
    table=lambda tables: tables.adjacent,
    strokes=lambda reading, takers: _links_within(reading, _finishable_groups(reading, takers)),
    cost=1.5,
)
def finishable(reading: Reading, takers: Points) -> Number:
    return sizes(_finishable_groups(reading, takers))


@operator(
    noun="the number of groups that both players could finish",
    note=_NOTE,
    table=lambda tables: tables.adjacent,
    strokes=lambda reading: _links_within(reading, _shared_groups(reading)),
    cost=1.6,
)
def finishable_by_both(reading: Reading) -> Number:
    return sizes(_shared_groups(reading))

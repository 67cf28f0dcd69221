"""Operators for chains of pieces that join two sides of a board."""

from typing import Any

import numpy as np

from statefold.kernels import I64, Out, helper, kernel, lowest_bit
from statefold.rules.measures.bit_sets import as_sets, flood
from statefold.rules.measures.board_tables import UNREACHABLE
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, Points, Term, operator


@operator(noun="{my} two sides", where="on {my} two sides", cost=0.1)
def my_sides(reading: Reading) -> Points:
    return reading.everywhere(reading.tables.flags(reading.tables.geometry.sides[reading.player]))


@operator(noun="{their} two sides", where="on {their} two sides", cost=0.1)
def their_sides(reading: Reading) -> Points:
    return reading.everywhere(reading.tables.flags(reading.tables.geometry.sides[1 - reading.player]))


@helper
def _joined(neighbours: int, spans: int, links: I64) -> int:
    """Some point's neighbours, and the points that are next to two of those that a bridge may span."""
    once = 0
    twice = 0
    between = neighbours & spans
    while between:
        beyond = links[lowest_bit(between)]
        twice |= once & beyond
        once |= beyond
        between &= between - 1
    return neighbours | twice


@helper
def _gap(pieces: int, empty: int, first: int, second: int, spans: int, links: I64) -> int:
    """A breadth-first search from the first side, in which only an empty point adds to the distance."""
    within_reach = _joined(first, spans, links)
    ends = _joined(second, spans, links)
    reached = 0
    gap = 0
    while True:
        newest = within_reach & pieces & ~reached
        if not newest:
            newest = within_reach & empty & ~reached
            gap += 1
        if not newest:
            return UNREACHABLE
        if newest & ends:
            return gap
        reached |= newest
        while newest:
            within_reach |= _joined(links[lowest_bit(newest)], spans, links)
            newest &= newest - 1


@kernel
def _find_gaps(pieces: I64, empty: I64, first: I64, second: I64, spans: I64, links: I64, gaps: Out[I64]) -> None:
    for i in range(len(pieces)):
        gaps[i] = _gap(pieces[i], empty[i], first[i], second[i], spans[i], links)


def _gaps(reading: Reading, pieces: I64, sides: I64, *, bridges: bool) -> I64:
    adjacent = reading.tables.adjacent
    first = flood(sides & -sides, sides, adjacent)
    empty = ~reading.sides.filled
    spans = empty if bridges else np.zeros_like(empty)
    gaps = np.empty_like(pieces)
    _find_gaps(pieces, empty, first, sides & ~first, spans, as_sets(adjacent), gaps)
    return gaps


def _gap_noun(words: Any, pieces: Term, sides: Term) -> str:
    named = words.noun(sides)
    both_sides = named if sides.operator in (my_sides, their_sides) else f"the two sides of {named}"
    return f"the number of empty {words.point}s that {words.noun(pieces)} would still need to join {both_sides}"


_CHAIN = f"A chain hangs together by steps.\nA step goes {{step}}.\nIf no chain can be made, count {UNREACHABLE}."


@operator(noun=_gap_noun, note=_CHAIN, table=lambda tables: tables.adjacent, cost=1.5)
def chain_gap(reading: Reading, pieces: Points, sides: Points) -> Number:
    return _gaps(reading, pieces, sides, bridges=False)


@operator(
    noun=lambda words, pieces, sides: f"{_gap_noun(words, pieces, sides)} with bridges",
    note=(
        f"{_CHAIN}\nA bridge joins two {{point}}s that share two empty neighbours, or a {{point}} to a side on which "
        "it has two empty neighbours. Those empty {point}s are not counted, and bridges may overlap."
    ),
    table=lambda tables: tables.adjacent,
    cost=1.8,
)
def bridged_gap(reading: Reading, pieces: Points, sides: Points) -> Number:
    return _gaps(reading, pieces, sides, bridges=True)

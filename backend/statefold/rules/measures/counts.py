"""Operators that count points, links and groups, and that sum up rows, columns and counters."""

from typing import Any

import numpy as np

from statefold.errors import no_such
from statefold.kernels import I64, AnyArray
from statefold.rules.board import HANDS
from statefold.rules.measures.bit_sets import as_sets, count_pairs, flood, points_in, sizes
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, Numbers, Points, Term, operator


@operator(noun="the number of {0.counted}", cost=0.7)
def count(_: Reading, points: Points) -> Number:
    return sizes(points)


def _pairs_noun(words: Any, first: Term, second: Term) -> str:
    if first == second:
        return f"the number of neighbouring pairs of {words.noun(first)}"
    return f"the number of neighbouring pairs with one of {words.noun(first)} and one of {words.noun(second)}"


def _joining_links(reading: Reading, first: I64, second: I64) -> list[tuple[int, ...]]:
    pairs = {(a, b) for a in points_in(first[0]) for b in points_in(second[0]) if reading.tables.adjacent[a, b]}
    return sorted({tuple(sorted(pair)) for pair in pairs})


@operator(
    noun=_pairs_noun,
    note="Neighbours are one step apart.\nA step goes {step}.",
    table=lambda tables: tables.adjacent,
    strokes=_joining_links,
    cost=1.2,
)
def pairs(reading: Reading, first: Points, second: Points) -> Number:
    return count_pairs(first, second, reading.tables.adjacent)


@operator(
    noun="the number of separate groups of {0.counted}",
    note="A group hangs together by steps.\nA step goes {step}.",
    table=lambda tables: tables.adjacent,
    cost=1.2,
)
def groups(reading: Reading, points: Points) -> Number:
    found = np.zeros_like(points)
    while points.any():
        found += points != 0
        points = points & ~flood(points & -points, points, reading.tables.adjacent)
    return found


def _count_by(points: I64, ranks: I64) -> I64:
    return sizes(points[:, None] & as_sets(ranks == np.arange(ranks.max() + 1)[:, None]))


@operator(noun="the rows' counts of {0.counted}", table=lambda tables: tables.rows_apart == 0, cost=0.8)
def by_row(reading: Reading, points: Points) -> Numbers:
    return _count_by(points, reading.tables.row_of)


@operator(noun="the columns' counts of {0.counted}", table=lambda tables: tables.columns_apart == 0, cost=0.8)
def by_column(reading: Reading, points: Points) -> Numbers:
    return _count_by(points, reading.tables.column_of)


@operator(
    noun="the rising diagonals' counts of {0.counted}",
    note="A rising diagonal goes up and to the right. A corner is a diagonal of one {point}.",
    table=lambda tables: tables.rising_of[:, None] == tables.rising_of,
    cost=0.9,
)
def by_rising(reading: Reading, points: Points) -> Numbers:
    return _count_by(points, reading.tables.rising_of)


@operator(
    noun="the falling diagonals' counts of {0.counted}",
    note="A falling diagonal goes down and to the right. A corner is a diagonal of one {point}.",
    table=lambda tables: tables.falling_of[:, None] == tables.falling_of,
    cost=0.9,
)
def by_falling(reading: Reading, points: Points) -> Numbers:
    return _count_by(points, reading.tables.falling_of)


@operator(
    noun="the number of rows that {0} span",
    note="Count from the lowest such row to the highest, including both.",
    table=lambda tables: tables.rows_apart,
    cost=0.9,
)
def height(reading: Reading, points: Points) -> Number:
    is_held = _count_by(points, reading.tables.row_of) > 0
    from_lowest = np.logical_or.accumulate(is_held, axis=1)
    to_highest = np.logical_or.accumulate(is_held[:, ::-1], axis=1)[:, ::-1]
    return _row_sums(from_lowest & to_highest)


def _counters_of(reading: Reading, player: int | None) -> I64:
    own = [index for index, each in enumerate(reading.board.counters) if each.player == player]
    return reading.remember("counts", lambda: reading.board.counts(reading.keys).astype(np.int64))[:, own]


@operator(noun=lambda words: words.counters(None))
def counters(reading: Reading) -> Numbers:
    """Those that are nobody's."""
    return _counters_of(reading, None)


def _counter(reading: Reading, player: int | None, name: str) -> I64:
    names = [each.name for each in reading.board.counters if each.player == player]
    if name not in names:
        raise no_such("counter", name, names)
    return _counters_of(reading, player)[:, names.index(name)]


def _counter_noun(owner: str, piece: str, name: str) -> str:
    return f"the number of {owner} {piece}s in hand" if name == HANDS[0].name else f"{owner} {name}"


@operator(noun="{0}", cost=0.5)
def counter(reading: Reading, name: str) -> Number:
    return _counter(reading, None, name)


@operator(noun=lambda words, name: _counter_noun(words.my, words.piece, name), cost=0.5)
def my_counter(reading: Reading, name: str) -> Number:
    return _counter(reading, reading.player, name)


@operator(noun=lambda words, name: _counter_noun(words.their, words.piece, name), cost=0.5)
def their_counter(reading: Reading, name: str) -> Number:
    return _counter(reading, 1 - reading.player, name)


def _row_sums(numbers: AnyArray) -> I64:
    return np.asarray(numbers.sum(axis=1), np.int64)


@operator(noun="the sum of {0}", cost=0.6)
def total(_: Reading, numbers: Numbers) -> Number:
    return _row_sums(numbers)


@operator(noun="the least of {0}", cost=0.6)
def least(_: Reading, numbers: Numbers) -> Number:
    return np.min(numbers, axis=1) if numbers.shape[1] else np.zeros(len(numbers), np.int64)


@operator(noun="the greatest of {0}", cost=0.6)
def greatest(_: Reading, numbers: Numbers) -> Number:
    return np.max(numbers, axis=1) if numbers.shape[1] else np.zeros(len(numbers), np.int64)


_BANDS = {by_row: "rows", by_column: "columns", by_rising: "rising diagonals", by_falling: "falling diagonals"}


def _odd_noun(words: Any, numbers: Term) -> str:
    if counted := _BANDS.get(numbers.operator):
        return f"the number of {counted} with an odd number of {words.counted(numbers.terms[0])}"
    return f"the number of {words.noun(numbers)} that are odd"


def _nonzero_noun(words: Any, numbers: Term) -> str:
    if counted := _BANDS.get(numbers.operator):
        return f"the number of {counted} with any of {words.noun(numbers.terms[0])}"
    return f"the number of {words.noun(numbers)} that are not 0"


@operator(noun=_odd_noun, cost=0.8)
def odd(_: Reading, numbers: Numbers) -> Number:
    return _row_sums(numbers % 2)


@operator(noun=_nonzero_noun, cost=0.7)
def nonzero(_: Reading, numbers: Numbers) -> Number:
    return _row_sums(numbers != 0)


@operator(noun="the number of different values among {0}", cost=0.9)
def different(_: Reading, numbers: Numbers) -> Number:
    return _row_sums(np.diff(np.sort(numbers, axis=1), axis=1) != 0) + 1


@operator(
    noun="the nim-sum of {0}",
    note="The nim-sum is the exclusive-or: write the numbers in binary, and add them without carrying.",
    cost=1.2,
)
def xor(_: Reading, numbers: Numbers) -> Number:
    return np.asarray(np.bitwise_xor.reduce(numbers, axis=1))


@operator(noun=lambda words, number, by: f"the remainder of {words.noun(number)} when divided by {by}", cost=0.5)
def remainder(_: Reading, number: Number, divisor: int) -> Number:
    return number % max(divisor, 1)

"""Operators that read the rules' own moves: those from a position, and the one that led to it."""

import numpy as np

from statefold.arrays import offsets_of
from statefold.kernels import I64
from statefold.rules.measures.options import my_moves, my_safe_moves, their_moves, their_safe_moves
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, NumberTerm, Points, PointsTerm, operator


def _over_moves(reading: Reading, combine: np.ufunc, values: I64, otherwise: I64) -> I64:
    """Combines the values of each position's moves."""
    counts = reading.replies.counts
    combined = otherwise.copy()
    combined[counts > 0] = combine.reduceat(values, offsets_of(counts)[:-1][counts > 0])
    return combined


@operator(noun="the number of legal {moves}", cost=1.2)
def legal_moves(reading: Reading) -> Number:
    return reading.replies.counts.astype(np.int64)


@operator(noun="the number of {moves} that take a {piece}", cost=1)
def taking_moves(reading: Reading) -> Number:
    counts, children = reading.replies
    parents = np.repeat(reading.keys, counts)
    takes = reading.board.captures(parents, children.keys, reading.measurer.movers(parents))
    return _over_moves(reading, np.add, takes.astype(np.int64), np.zeros(len(counts), np.int64))


_NO_MOVE = "If the game is over, so that there is no {move}, count on the board as it stands."


@operator(noun="{0} after the {move} that makes it largest", note=_NO_MOVE, cost=2.5)
def most_next(reading: Reading, measure: NumberTerm) -> Number:
    return _over_moves(reading, np.maximum, reading.replies.children.value(measure), reading.value(measure))


@operator(noun="{0} after the {move} that makes it smallest", note=_NO_MOVE, cost=2.5)
def least_next(reading: Reading, measure: NumberTerm) -> Number:
    return _over_moves(reading, np.minimum, reading.replies.children.value(measure), reading.value(measure))


@operator(noun="{0} before the move", where="{0.where} before the move", cost=0.3)
def before(reading: Reading, points: PointsTerm) -> Points:
    return reading.before.value(points)


@operator(noun="the change in {0}", cost=0.3)
def change(reading: Reading, measure: NumberTerm) -> Number:
    return reading.value(measure) - reading.before.value(measure)


LOOKING_AHEAD = (
    legal_moves,
    taking_moves,
    most_next,
    least_next,
    my_moves,
    their_moves,
    my_safe_moves,
    their_safe_moves,
)
"""The operators that work out a position's moves."""

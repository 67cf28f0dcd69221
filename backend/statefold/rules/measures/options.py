"""Operators for each player's options: the moves that the player would have, whoever's turn it is."""

import numpy as np

from statefold.errors import BadInputError
from statefold.kernels import I64
from statefold.rules.board import MoveOptions
from statefold.rules.measures.bit_sets import points_in
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, operator


def _options(reading: Reading, player: int) -> MoveOptions:
    options = reading.board.options
    if not options:
        raise BadInputError("Only a game whose moves are drawn can count a player's moves out of turn.")
    return reading.remember(("options", player), lambda: options(reading.keys, player))


def _changes(reading: Reading, player: int) -> tuple[I64, I64]:
    """For each option, the index of its position, and the set of points that it changes."""
    reading.tables.require_point_sets()
    counts, changes = _options(reading, player)
    return reading.remember(("changes", player), lambda: (np.repeat(np.arange(len(counts)), counts), changes()))


def _safe_changes(reading: Reading, player: int) -> tuple[I64, I64]:
    """The same for the options that change no point that the other player's do."""
    contested = np.zeros(len(reading.keys), np.int64)
    np.bitwise_or.at(contested, *_changes(reading, 1 - player))
    parents, changed = _changes(reading, player)
    is_safe = changed & contested[parents] == 0
    return parents[is_safe], changed[is_safe]


def _count_safe(reading: Reading, player: int) -> I64:
    return np.bincount(_safe_changes(reading, player)[0], minlength=len(reading.keys))


def _strokes(parents: I64, changed: I64) -> list[tuple[int, ...]]:
    return [tuple(points_in(points)) for points in changed[parents == 0]]


def _option_strokes(reading: Reading, player: int) -> list[tuple[int, ...]]:
    return _strokes(*_changes(reading, player)) if reading.tables.has_point_sets else []


_OUT_OF_TURN = "Count a player's moves as if it were that player's turn."
_SAFE = f"{_OUT_OF_TURN}\nA move is safe if the other player has no move that changes any of the same {{point}}s."


@operator(
    noun="the number of {my} moves",
    note=_OUT_OF_TURN,
    strokes=lambda reading: _option_strokes(reading, reading.player),
    cost=1,
)
def my_moves(reading: Reading) -> Number:
    return _options(reading, reading.player).counts.astype(np.int64)


@operator(
    noun="the number of {their} moves",
    note=_OUT_OF_TURN,
    strokes=lambda reading: _option_strokes(reading, 1 - reading.player),
    cost=1,
)
def their_moves(reading: Reading) -> Number:
    return _options(reading, 1 - reading.player).counts.astype(np.int64)


@operator(
    noun="the number of {my} safe moves",
    note=_SAFE,
    strokes=lambda reading: _strokes(*_safe_changes(reading, reading.player)),
    cost=1.1,
)
def my_safe_moves(reading: Reading) -> Number:
    return _count_safe(reading, reading.player)


@operator(
    noun="the number of {their} safe moves",
    note=_SAFE,
    strokes=lambda reading: _strokes(*_safe_changes(reading, 1 - reading.player)),
    cost=1.1,
)
def their_safe_moves(reading: Reading) -> Number:
    return _count_safe(reading, 1 - reading.player)

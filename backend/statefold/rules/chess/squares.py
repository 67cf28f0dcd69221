"""The board, and how each man moves on it. Squares are numbered as FEN reads: a8 is 0 and h1 is 63."""

# Kernels read these constants, so the Makefile clears their cache when this file changes.

import numpy as np

from statefold.kernels import I64, Flags

LETTERS = ".KQRBNP..kqrbnp"
"""By a man's code: its kind, plus 8 for black. 0 is no man."""
KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN = range(1, 7)
BLACK = 8
KINDS = ("", "king", "queen", "rook", "bishop", "knight", "pawn")
SIDES = ("white", "black")

SQUARES = np.arange(64)
FILES = SQUARES % 8
ROWS = SQUARES // 8
NAMES = [f"{file}{rank}" for rank in "87654321" for file in "abcdefgh"]
SHADES = (FILES + ROWS) % 2
BITS = 1 << SQUARES

# Tables by the square left and the square reached.
ACROSS = abs(FILES - FILES[:, None])
_DOWN = ROWS - ROWS[:, None]
ALONG = abs(_DOWN)
DISTANCE = np.maximum(ACROSS, ALONG)
_STRAIGHT = (ACROSS == 0) ^ (ALONG == 0)
_SLANTED = (ACROSS == ALONG) & (DISTANCE > 0)


def _between() -> I64:
    step = 8 * np.sign(_DOWN) + np.sign(FILES - FILES[:, None])
    passed = np.zeros((64, 64), np.int64)
    for count in range(1, 7):
        passed |= BITS[(SQUARES[:, None] + count * step) % 64] * ((_STRAIGHT | _SLANTED) & (count < DISTANCE))
    return passed


def _reaches() -> tuple[Flags, Flags]:
    takes = np.zeros((2, BLACK, 64, 64), np.bool_)
    takes[:, KING:PAWN] = DISTANCE == 1, _STRAIGHT | _SLANTED, _STRAIGHT, _SLANTED, ACROSS * ALONG == 2
    goes = takes.copy()
    for side, (ahead, home) in enumerate([(-_DOWN, 6), (_DOWN, 1)]):
        takes[side, PAWN] = (ahead == 1) & (ACROSS == 1)
        goes[side, PAWN] = ((ahead == 1) | ((ahead == 2) & (ROWS[:, None] == home))) & (ACROSS == 0)
    return takes.reshape(-1, 64, 64), goes.reshape(-1, 64, 64)


BETWEEN = _between()
"""The set of squares that lie between two on a line."""
TAKES, GOES = _reaches()
"""By man, then the two squares: where it captures and where it moves quietly, if nothing is in the way."""

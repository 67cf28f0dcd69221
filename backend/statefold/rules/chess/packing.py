"""How a position is packed into a key, so that each symmetry of the board permutes the key's bits.

From the lowest bit: the squares of the two kings, those of the two other men, those men's codes, and who moves.
A pair of squares is the rectangle that they span: a bit for each of its files and rows, and one for each corner where
the first man stands. Two men alike both mark their corners, so it does not matter which is which. The others come in
order of code, and a lone man is paired with itself.
"""

# Kernels read these constants, so the Makefile clears their cache when this file changes.

from typing import NamedTuple

import numpy as np

from statefold.kernels import I64, Flags
from statefold.rules.chess.squares import BETWEEN, BITS, BLACK, FILES, KING, ROWS, TAKES
from statefold.rules.symmetry import BitSymmetries, Permutation, Symmetries

PAIR_BITS = 20
PAIR_MASK = (1 << PAIR_BITS) - 1
CODES_SHIFT = 2 * PAIR_BITS
MOVER_SHIFT = CODES_SHIFT + 8


def _pairs() -> I64:
    files = FILES[:, None]
    rows = ROWS[:, None]
    sides = (files <= FILES) * 0b0101 | (files >= FILES) * 0b1010
    corners = sides & ((rows <= ROWS) * 0b0011 | (rows >= ROWS) * 0b1100)
    pairs = 1 << files | 1 << FILES | (1 << rows | 1 << ROWS) << 8 | corners << 16
    return np.stack([pairs, pairs | pairs.T])


PAIRS = _pairs()
"""By whether the men are alike, and their squares."""
UNPAIRED = np.zeros(1 << PAIR_BITS, np.uint16)
"""By pair: 64 times the first square, plus the second."""
UNPAIRED[PAIRS] = np.arange(64 * 64).reshape(64, 64)


def symmetries(*, pawns: bool) -> Symmetries:
    """The board's turns and flips. Pawns leave only the flip from left to right."""

    def moved(flip_files: int, flip_rows: int, transpose: int) -> Permutation:
        files = [8 * transpose + (file ^ 7 * flip_files) for file in range(8)]
        rows = [8 * (1 - transpose) + (row ^ 7 * flip_rows) for row in range(8)]
        flipped = [corner ^ flip_files ^ 2 * flip_rows for corner in range(4)]
        corners = [16 + ((0, 2, 1, 3)[corner] if transpose else corner) for corner in flipped]
        return tuple(shift + bit for shift in (0, PAIR_BITS) for bit in files + rows + corners)

    every = [moved(way & 1, way >> 1 & 1, way >> 2) for way in range(2 if pawns else 8)]
    return BitSymmetries(every, every)


class Men(NamedTuple):
    """Positions, unpacked. The four rows are white's king, black's, and the others; a missing man's code is 0."""

    codes: I64
    squares: I64
    movers: I64

    @classmethod
    def of(cls, keys: I64) -> "Men":
        codes, squares = np.empty((2, 4, len(keys)), np.int64)
        codes[0] = KING
        codes[1] = KING | BLACK
        codes[2] = keys >> CODES_SHIFT & 15
        codes[3] = keys >> CODES_SHIFT + 4 & 15
        for first, shift in ((0, 0), (2, PAIR_BITS)):
            pair = UNPAIRED[keys >> shift & PAIR_MASK]
            squares[first] = pair >> 6
            squares[first + 1] = pair & 63
        return cls(codes, squares, keys >> MOVER_SHIFT)

    def keys(self) -> I64:
        (_, _, one, other) = self.codes
        (white, black, here, there) = self.squares
        others = PAIRS[(one == other).astype(np.int8), here, np.where(other, there, here)] * (one > 0)
        packed: I64 = PAIRS[0, white, black] | others << PAIR_BITS | (one | other << 4) << CODES_SHIFT
        return packed | self.movers << MOVER_SHIFT

    def occupied(self, side: int | I64 | None = None) -> I64:
        """The set of squares that one side's men stand on, or anybody's."""
        present = self.codes > 0 if side is None else (self.codes > 0) & (self.codes >> 3 == side)
        squares: I64 = np.bitwise_or.reduce(BITS[self.squares] * present)
        return squares

    def attack(self, side: int | I64, targets: I64, occupied: I64) -> Flags:
        """Whether that side attacks or guards each position's target square."""
        found = np.zeros(len(targets), np.bool_)
        for codes, squares in zip(self.codes, self.squares, strict=True):
            line = squares << 6 | targets
            found |= (codes >> 3 == side) & TAKES.take(codes << 12 | line) & (BETWEEN.take(line) & occupied == 0)
        return found

    def in_check(self, side: I64) -> Flags:
        return self.attack(1 - side, np.where(side, self.squares[1], self.squares[0]), self.occupied())

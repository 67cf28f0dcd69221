"""Reading the pictures of a game file: their cells, their runs, and the shapes of blocks."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from statefold.rules.drawn.definition import DrawnPiece

BLANK = "."
WALL = "#"
GAP = "-"
ANYTHING = "?"
MINE = "m"
THEIRS = "t"
RUN = "*"

Square = tuple[int, int]
"""A column and a row, counted from the top left."""


class PictureCell(NamedTuple):
    square: Square
    before: str
    after: str
    is_run: bool = False


def signs_of(row: str) -> list[str]:
    """A row's cells. A run is its sign and a star."""
    return re.findall(r".\*?", row)


def cells_of(before: Sequence[str], after: Sequence[str]) -> list[PictureCell]:
    """The cells of two pictures of one size, in reading order. A question mark in `after` changes nothing."""
    return [
        PictureCell((column, row), old[0], old[0] if new[0] == ANYTHING else new[0], old.endswith(RUN))
        for row, rows in enumerate(zip(before, after, strict=True))
        for column, (old, new) in enumerate(zip(*map(signs_of, rows), strict=True))
    ]


def stretched(cells: list[PictureCell], length: int) -> list[PictureCell]:
    """A picture of one row, with its run at this length."""
    repeated = [cell for cell in cells for _ in range(length if cell.is_run else 1)]
    return [PictureCell((column, 0), cell.before, cell.after) for column, cell in enumerate(repeated)]


def block_shape(piece: "DrawnPiece") -> list[Square]:
    """The squares that a piece covers, in reading order, from the first of them."""
    rows = piece.covers or [piece.letter]
    squares = [(x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign == piece.letter]
    return [(x - squares[0][0], y - squares[0][1]) for x, y in squares]


def is_block(piece: "DrawnPiece") -> bool:
    return len(block_shape(piece)) > 1

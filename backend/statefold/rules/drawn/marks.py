"""A position as a mark on each point: 0 if it is empty, or the number of the kind of piece on it, from 1.

Only a block's first square has its kind's own number. The others have `COVERED` added.
"""

# Kernels read these constants, so the Makefile clears their cache when this file changes.

from typing import TYPE_CHECKING

from statefold.outcomes import SIDES
from statefold.rules.drawn.grid import Grid
from statefold.rules.drawn.pictures import BLANK, block_shape

if TYPE_CHECKING:
    from statefold.rules.drawn.definition import DrawnDefinition

COVERED = 32
MARKS = 2 * COVERED


class PieceKinds:
    """A game's kinds of piece by number, and where each fits."""

    def __init__(self, rules: "DrawnDefinition", grid: Grid):
        self._grid = grid
        self.pieces = dict(enumerate(rules.pieces, 1))
        self.numbers = {BLANK: 0} | {piece.letter: kind for kind, piece in self.pieces.items()}
        self.owners = {kind: SIDES.index(piece.owner) if piece.owner else None for kind, piece in self.pieces.items()}
        self.shapes = {0: [(0, 0)]} | {kind: block_shape(piece) for kind, piece in self.pieces.items()}
        self._covers: dict[tuple[int, int], list[int] | None] = {}

    def of(self, player: int | None) -> list[int]:
        return [kind for kind, owner in self.owners.items() if owner == player]

    def covers(self, kind: int, point: int) -> list[int] | None:
        """The points under a piece whose first square is here, or None if it does not fit."""
        if (kind, point) not in self._covers:
            self._covers[kind, point] = self._grid.covered(point, self.shapes[kind])
        return self._covers[kind, point]

    def marks_of(self, kind: int, point: int) -> dict[int, int]:
        """Those of one piece."""
        return {each: kind if each == point else COVERED + kind for each in self.covers(kind, point) or ()}

    def read(self, letters: str) -> list[int]:
        """The marks of a letter or dot for each point. Raises `ValueError` if a block is not whole."""
        marks = [0] * len(letters)
        for point, letter in enumerate(letters):
            if letter == BLANK or marks[point]:
                continue
            kind = self.numbers[letter]
            own = self.marks_of(kind, point)
            if not own or any(marks[each] or letters[each] != letter for each in own):
                piece = self.pieces[kind]
                shape = "/".join(piece.covers or ())
                raise ValueError(f"the {piece.name} at {self._grid.names[point]} does not have its shape, {shape}")
            for each, mark in own.items():
                marks[each] = mark
        return marks

"""What the puzzles share. The first player makes every move, and wins at the goal; a failure is the second's win."""

from abc import abstractmethod
from typing import Any

import numpy as np

from statefold.kernels import I64, U8, Flags
from statefold.outcomes import FIRST_WINS, OPEN, SECOND_WINS
from statefold.rules.board import EMPTY, Board, CellKind, Geometry
from statefold.rules.drawing import Drawing, Piece
from statefold.rules.game import Expansion, Game

PLAYERS = ("the solver", "the puzzle")
SIDES = [Piece(PLAYERS[0], "S", "dark-disc"), Piece(PLAYERS[1], "P", "light-disc")]


class PuzzleBoard(Board):
    """Its points are the drawing's, without the scenery. Each letter is a kind of the solver's pieces.

    Keywords are further fields of its `Geometry`.
    """

    def __init__(self, drawing: Drawing, letters: str, **geometry: Any):
        points = drawing.points[: len(drawing.points) - len(drawing.scenery)]
        names = {kind.letter: kind.name for kind in drawing.kinds}
        self.drawing = drawing
        self.kinds = (EMPTY, *(CellKind(letter, 0, name=names[letter], is_single=True) for letter in letters))
        self.geometry = Geometry(
            names=[point.name for point in points],
            places=[(point.x, point.y) for point in points],
            symmetries=[tuple(range(len(points)))],
            pieces_differ=True,
            **geometry,
        )

    def layouts(self, keys: I64) -> I64:
        return keys


class Puzzle(Game):
    players = PLAYERS
    player_count = 1
    recipe = "puzzle"
    goal: int

    @abstractmethod
    def tries(self, keys: I64) -> tuple[I64, Flags]:
        """A row for each position: where each conceivable move would lead, and whether it is legal."""

    def failed(self, keys: I64) -> Flags:
        return np.zeros(len(keys), np.bool_)

    def expand(self, keys: I64) -> Expansion:
        endings = np.select([keys == self.goal, self.failed(keys)], [FIRST_WINS, SECOND_WINS], OPEN).astype(np.uint8)
        children, legal = self.tries(keys)
        legal &= (endings == OPEN)[:, None]
        return Expansion(legal.sum(axis=1, dtype=np.int32), endings, children[legal])

    def movers(self, keys: I64) -> U8:
        return np.zeros(len(keys), np.uint8)


def slab(width: float, height: float, corner: float) -> str:
    """The path of a rounded rectangle around 0 0."""
    across = width - 2 * corner
    down = height - 2 * corner
    arc = f"a{corner} {corner} 0 0 1"
    return (
        f"M{-across / 2:g} {-height / 2:g}h{across:g}{arc} {corner} {corner}v{down:g}{arc} {-corner} {corner}"
        f"h{-across:g}{arc} {-corner} {-corner}v{-down:g}{arc} {corner} {-corner}z"
    )

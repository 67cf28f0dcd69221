"""A position's moves as the pages show them: where each goes on the board, and what it is worth."""

from dataclasses import dataclass

import numpy as np

from statefold.engine.positions import Moves, Positions, as_keys
from statefold.engine.solver import Value
from statefold.rules.drawing import BoardPicture


@dataclass(frozen=True)
class ValuedMove:
    """Its value is for the player who makes it, and `plies` counts it. A point of -1 is none."""

    move: str
    source: int
    target: int
    taken: int
    also_taken: int
    board: BoardPicture
    """After the move."""
    value: Value
    plies: int | None
    verdict: str | None
    """The value as the game's own players would put it, if they have words for it."""


def valued_moves(positions: Positions, key: int, most: int | None = None) -> tuple[Moves, list[ValuedMove]]:
    """A position's moves, best first and at most `most`: as the engine's arrays, and as the pages show them."""
    moves, values = positions.ranked_moves(key, int(positions.nodes(as_keys(key))[0]), most)
    motions = np.stack(positions.motions(np.full_like(moves.children, key), moves.children), axis=1).tolist()
    return moves, [
        ValuedMove(value.move, source, target, taken, also_taken, board, value.value, value.plies, value.verdict)
        for value, (source, target, taken, also_taken), board in zip(
            values, motions, positions.boards(moves.children), strict=True
        )
    ]

"""Recognising tic-tac-toe, whatever its name and however its board is written."""

from itertools import permutations

import numpy as np

from statefold.outcomes import DRAWN, OPEN, RESULT_BITS, win_for
from statefold.rules.board import bits_of
from statefold.rules.game import Game
from statefold.rules.slim.tactics import CELLS, LINES

_FULL = (1 << len(CELLS)) - 1


def _numbering(game: Game) -> dict[str, int] | None:
    """As near to reading order as the lines allow."""
    geometry = game.features.geometry
    if len(geometry.places) != len(CELLS) or len(geometry.lines) != len(LINES):
        return None
    lines = {frozenset(line) for line in geometry.lines}
    points = sorted(range(len(CELLS)), key=lambda point: geometry.places[point][::-1])
    sides, corners, centres = ([p for p in points if sum(p in line for line in lines) == n] for n in (2, 3, 4))
    for some_corners in permutations(corners, 4):
        for some_sides in permutations(sides, 4):
            numbering = dict(zip("137924685", (*some_corners, *some_sides, *centres), strict=False))
            if lines == {frozenset(numbering.get(cell) for cell in line) for line in LINES}:
                return numbering
    return None


def _plays_alike(game: Game) -> bool:
    """Whether, in every position, a move adds a mark on any free point, and a line wins."""
    lines = np.array([bits_of(line) for line in game.features.geometry.lines])[:, None]
    keys = np.array([game.start], np.int64)
    opener = int(game.movers(keys)[0])
    for ply in range(len(CELLS) + 1):
        mover = (opener + ply) % 2
        look = game.features.look(keys, mover)
        mine = look.mine
        theirs = look.theirs
        counts, endings, children = game.expand(keys)
        lost = (theirs & lines == lines).any(axis=0)
        expected = np.select([lost, mine | theirs == _FULL], [win_for(1 - mover), DRAWN], OPEN)
        moves = np.where(lost, 0, len(CELLS) - ply)
        if not (
            (game.movers(keys) == mover).all()
            and (np.bitwise_count(mine) == ply // 2).all()
            and (np.bitwise_count(theirs) == (ply + 1) // 2).all()
            and (endings & RESULT_BITS == expected).all()
            and (counts == moves).all()
        ):
            return False
        keys = np.unique(children)
    return True


def cell_points(game: Game) -> dict[str, int]:
    """The point for each of the paper's cells. Empty unless the game is tic-tac-toe."""
    numbering = _numbering(game) if len(game.drawing.points) == len(CELLS) else None
    return numbering if numbering and _plays_alike(game) else {}

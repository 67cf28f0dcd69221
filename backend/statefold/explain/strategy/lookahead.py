"""What a player sees by looking a few moves ahead.

A position's outlook is positive if the player can force a win within the lookahead, and negative if the opponent can
force the aim to fail within it. The nearer that end, the larger its size. Otherwise it is 0.
"""

import numpy as np

from statefold.arrays import offsets_of
from statefold.engine.solver import Solution
from statefold.explain.strategy.document import MAX_LOOKAHEAD, Aim
from statefold.kernels import I32, I64, U8, AnyArray
from statefold.outcomes import RESULT_BITS, win_for
from statefold.rules.game import Game
from statefold.rules.symmetry import NO_SYMMETRY

_AT_THE_END = 2 * MAX_LOOKAHEAD
"""The size of the outlook where the game is over."""


def endings_for_aim(endings: U8, move_counts: AnyArray, player: int, aim: Aim) -> U8:
    """A player who must win counts any other end as a loss."""
    if aim == "draw":
        return endings
    is_won = endings & RESULT_BITS == win_for(player)
    return np.where((move_counts > 0) | is_won, endings, np.uint8(win_for(1 - player)))


def _search(game: Game, keys: I64, player: int, aim: Aim, plies: int) -> I64:
    classes, class_of = np.unique((game.symmetries or NO_SYMMETRY).canonical(keys), return_inverse=True)
    counts, endings, children = game.expand(classes)
    results = endings_for_aim(endings, counts, player, aim) & RESULT_BITS
    outlooks = _AT_THE_END * ((results == win_for(player)).astype(np.int64) - (results == win_for(1 - player)))
    if plies and len(children):
        later = _search(game, children, player, aim, plies - 1)
        outlooks[counts > 0] = _best(later - np.sign(later), counts, game.movers(classes) == player)
    return np.asarray(outlooks[class_of])


def _best(outlooks: I64, counts: I32, is_own_turn: AnyArray) -> I64:
    """For each position that has moves, the outlook that its mover would choose."""
    firsts = offsets_of(counts)[:-1][counts > 0]
    return np.where(
        is_own_turn[counts > 0], np.maximum.reduceat(outlooks, firsts), np.minimum.reduceat(outlooks, firsts)
    )


def searched_outlooks(game: Game, children: I64, player: int, aim: Aim, lookahead: int) -> I64:
    """The outlook after each move, by searching the rules."""
    if not lookahead:
        return np.zeros(len(children), np.int64)
    return _search(game, children, player, aim, 2 * lookahead - 1)


def solved_outlooks(solution: Solution, nodes: AnyArray, player: int, lookahead: int) -> I64:
    """The same, read from the solution of the space with `endings_for_aim`."""
    plies = solution.plies[nodes]
    outlooks: I64 = solution.worth(nodes, player) * (_AT_THE_END - plies) * (plies < 2 * lookahead)
    return outlooks

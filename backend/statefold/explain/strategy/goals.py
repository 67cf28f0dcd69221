"""What a strategy must achieve in a solved space."""

from functools import cached_property

import numpy as np

from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.positions import Positions, SolvedSpace
from statefold.engine.solver import Solution, solve
from statefold.errors import BadInputError
from statefold.explain.strategy.document import Aim
from statefold.explain.strategy.lookahead import endings_for_aim, solved_outlooks
from statefold.kernels import I32, I64, AnyArray, Flags


def under_every_symmetry(positions: Positions) -> Positions:
    """A learnt board stands for its whole class, so strategies are sought among those classes."""
    classes = positions.classes
    if len(classes.working) == len(classes.every):
        return positions
    symmetric = Classes(positions.game, None if classes.many_starts else classes.start, "on")
    return Positions(symmetric, SolvedSpace.of(*enumerate_space(symmetric)))


def aim_of(positions: Positions, player: int) -> Aim | None:
    """The start's value, or of many starts, the commoner of a win and a draw. None if the player must lose."""
    worths = positions.solution.worth(positions.space.starts, player)
    wins = np.count_nonzero(worths > 0)
    draws = np.count_nonzero(worths == 0) if positions.game.has_players else 0
    return "draw" if draws > wins else "win" if wins else None


class Goal:
    """The player is to reach the aim from the start, or from each of many starts that has the aim's value.

    With many starts, a move that leaves them, such as a promotion, leads into another game. It ends the strategy's
    work, with the value that it has.
    """

    def __init__(self, positions: Positions, player: int, aim: Aim):
        self.positions = positions = under_every_symmetry(positions)
        self.game = positions.game
        self.player = player
        self.aim = aim
        space = positions.space
        self.has_many_starts = positions.classes.many_starts
        self.keeps: Flags = positions.solution.worth(np.arange(len(space)), player) >= (aim == "win")
        """Whether the aim can be reached from each node."""
        self._has_left = np.full(len(space), self.has_many_starts)
        self._has_left[space.starts] = False
        self.is_over: Flags = self._has_left | (np.diff(space.offsets) == 0)
        self.starts: I64 = space.starts[self.keeps[space.starts] | (not self.has_many_starts)].astype(np.int64)
        if not len(self.starts):
            raise BadInputError(f"No start is a {aim} for {self.game.players[player]}.")

    @cached_property
    def distances(self) -> I32:
        """From each node that the player wins, the plies until the strategy's work is over."""
        space = self.positions.space
        if not self.has_many_starts:
            return self.positions.solution.plies
        return solve(space, np.where(self._has_left, self.positions.solution.winners, space.endings)).plies

    @cached_property
    def _foresight(self) -> Solution:
        space = self.positions.space
        if self.aim == "draw":
            return self.positions.solution
        return solve(space, endings_for_aim(space.endings, np.diff(space.offsets), self.player, self.aim))

    def outlooks(self, nodes: AnyArray, lookahead: int) -> I64:
        """What a search of that depth would see after a move to each node."""
        return solved_outlooks(self._foresight, nodes, self.player, lookahead)

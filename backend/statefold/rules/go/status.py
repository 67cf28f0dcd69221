"""Alive, dead, seki or ko, for every position of a space.

In the space both sides have ko threats without end, and either may play outside the region, so its wins are life and
death and all else is a draw. Solving it again with one side's threats taken away tells the draws apart. That is done
with the outside at its best for the defender and at its worst, and a status stands only if both give it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, get_args

import numpy as np

from statefold.kernels import I32, U8, Flags
from statefold.outcomes import DRAWN, win_for

Status = Literal["dead", "ko", "seki", "alive", "death-delayed", "life-delayed", "undecided"]
STATUSES: tuple[Status, ...] = get_args(Status)
"""The first four run from the attacker's best to the defender's. Only dead and alive are wins in the space."""


def _code(status: Status) -> np.uint8:
    return np.uint8(STATUSES.index(status))


@dataclass(frozen=True)
class Fight:
    """A whole space. Each array has an item for each node."""

    defender: int
    movers: U8
    threatened: Flags
    """Whether the mover must answer a ko threat."""
    waits: I32
    """Where its pass, or its answer to a threat, leads."""
    winners: Callable[[U8], U8]
    """Solves the space with the given endings."""

    def _holds(self, player: int, solved: U8, content: Flags) -> Flags:
        """Where a player with no threats either wins, or can wait again and again at nodes that are `content`."""
        won = np.uint8(win_for(player))
        lost = np.uint8(win_for(1 - player))
        given = np.where(self.threatened & (self.movers != player) & (solved == 0), lost, solved)
        waiting = np.flatnonzero(content & (self.movers == player) & (given == 0))
        held: Flags = given != lost
        while True:
            waiting = waiting[held[self.waits[waiting]]]
            hoped = given.copy()
            hoped[waiting] = won
            held = np.equal(self.winners(hoped), won)
            if held[self.waits[waiting]].all():
                return held

    def _judged(self, endings: U8) -> U8:
        """The statuses, given endings that are all wins."""
        solved = self.winners(endings)
        # Threats run out in the end, so answering them for ever is as good as winning.
        found: dict[Status, Flags] = {
            "dead": solved == win_for(1 - self.defender),
            "alive": solved == win_for(self.defender),
            "death-delayed": self._holds(1 - self.defender, solved, self.threatened),
            "life-delayed": self._holds(self.defender, solved, self.threatened),
            "seki": self._holds(self.defender, solved, np.ones_like(self.threatened)),
        }
        return np.select(list(found.values()), list(map(_code, found)), _code("ko"))

    def statuses(self, endings: U8) -> U8:
        """An index into `STATUSES` for each node. A drawn ending is one that the region cannot judge."""
        is_outside = endings == DRAWN
        codes = self._judged(np.where(is_outside, np.uint8(win_for(self.defender)), endings))
        if is_outside.any():
            worst = self._judged(np.where(is_outside, np.uint8(win_for(1 - self.defender)), endings))
            codes[codes != worst] = _code("undecided")
        # A threat that has been made counts against nobody.
        return np.where(self.threatened, codes[self.waits], codes)

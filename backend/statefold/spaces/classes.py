"""Which symmetries a space is shown under, and which it is computed under."""

from typing import Literal, get_args

import numpy as np

from statefold.errors import no_such
from statefold.games.game import Game
from statefold.games.symmetry import Symmetries

Symmetry = Literal["on", "simple", "off"]
SYMMETRY_SETTINGS: tuple[Symmetry, ...] = get_args(Symmetry)


class Classes:
    """A game from one start, under one symmetry setting.

    People see classes under the `shown` symmetries. The engine works on classes under the `working`
    ones: all that map the shown space onto itself. From an empty board that is every symmetry,
    whatever the setting, so one result serves all three settings.
    """

    def __init__(self, game: Game, start: int, symmetry: str, *, real: bool = False):
        """With `real`, symmetry is off and the engine takes no shortcut."""
        every = game.symmetries
        self.groups: dict[str, Symmetries] = {"on": every, "simple": every.simple(), "off": every.trivial()}
        if symmetry not in self.groups:
            raise no_such("symmetry setting", symmetry, SYMMETRY_SETTINGS, field="symmetry")
        symmetry = "off" if real else symmetry
        self.game = game
        self.real = real
        self.start = start
        self.symmetry = symmetry
        self.shown = self.groups[symmetry]

        starts = np.array([start], np.int64)
        keeps_start = np.isin(every.images(starts)[0], self.shown.images(starts)[0])
        self.working = every.only(
            p for p, keeps in zip(every.permutations, keeps_start, strict=True) if keeps and self.shown.is_kept_by(p)
        )
        if real:
            self.working = self.shown
        self.working_start = int(self.working.images(starts).min())

    def countable(self) -> dict[str, Symmetries]:
        """The settings whose counts follow from weighing the working classes."""
        working = set(self.working.permutations)
        return {
            name: group
            for name, group in self.groups.items()
            if working.issuperset(group.permutations) and all(map(group.is_kept_by, working))
        }

"""Which symmetries a space is shown under, and which it is computed under."""

from collections.abc import Iterator
from typing import Literal, get_args

import numpy as np

from statefold.errors import no_such
from statefold.kernels import I64
from statefold.rules.game import STARTS_AT_ONCE, Game, in_batches
from statefold.rules.symmetry import NO_SYMMETRY, Symmetries

Symmetry = Literal["on", "simple", "off"]
SYMMETRY_SETTINGS: tuple[Symmetry, ...] = get_args(Symmetry)


class Classes:
    """A game from its starts or another, under one symmetry setting.

    People see classes under the `shown` symmetries. The engine works on classes under the `working`
    ones: all that map the shown space onto itself. From an empty board that is every symmetry,
    whatever the setting, so one result serves all three settings.
    """

    def __init__(self, game: Game, start: int | None, symmetry: str, *, real: bool = False):
        """With no `start`, the game's own. With `real`, symmetry is off and the engine takes no shortcut."""
        every = game.symmetries or NO_SYMMETRY
        self.every = every
        self.groups: dict[str, Symmetries] = {"on": every, "simple": every.simple(), "off": every.trivial()}
        if symmetry not in self.groups:
            raise no_such("symmetry setting", symmetry, SYMMETRY_SETTINGS, field="symmetry")
        symmetry = "off" if real else symmetry
        self.game = game
        self.real = real
        self.many_starts = start is None and game.many_starts
        self.start = game.start if start is None else start
        self.symmetry = symmetry
        self.shown = self.groups[symmetry]

        starts = np.array([self.start], np.int64)
        keeps_start = np.isin(every.images(starts)[0], self.shown.images(starts)[0]) | self.many_starts
        self.working = every.only(
            p for p, keeps in zip(every.permutations, keeps_start, strict=True) if keeps and self.shown.is_kept_by(p)
        )
        if real:
            self.working = self.shown
        self.working_start = -1 if self.many_starts else int(self.working.images(starts).min())

    def on_real_positions(self) -> "Classes":
        return Classes(self.game, None if self.many_starts else self.start, "off", real=True)

    def working_starts(self) -> Iterator[I64]:
        """The starts, in batches of up to `STARTS_AT_ONCE`. They may repeat."""
        if not self.many_starts:
            yield np.array([self.working_start], np.int64)
            return
        every = self.every
        for starts in self.game.starts():
            if len(self.working) == len(every):
                yield self.working.canonical(starts)
            else:
                for some in in_batches(starts, STARTS_AT_ONCE // len(every)):
                    yield self.working.canonical(every.images(some).ravel())

    def countable(self) -> dict[str, Symmetries]:
        """The settings whose counts follow from weighing the working classes."""
        working = set(self.working.permutations)
        return {
            name: group
            for name, group in self.groups.items()
            if working.issuperset(group.permutations) and all(map(group.is_kept_by, working))
        }

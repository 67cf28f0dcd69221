"""The associative pattern store: the waiting list, the cache, and the two rules that make concepts of it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from statefold.engine.solver import Value
from statefold.players.contests import value_for
from statefold.players.hoyle.knowledge import Turn
from statefold.players.hoyle.templates import Templates

AGEING = 0.9
"""What each contest leaves of a waiting pattern's responses."""
FORGOTTEN = 0.1
PERSISTENT = 3

Rule = Literal["drop", "swap", "both"]
"""How a concept was made: by dropping a point, by swapping the players, or by one and then the other."""


class SpatialPattern(NamedTuple):
    cells: str
    """As it stands after the move."""
    mover: int | None
    """Who made the move. None stands for either."""
    sliding: bool
    """The stage of the game."""


@dataclass
class Association:
    responses: dict[Value, float] = field(default_factory=dict)
    """The outcomes for its mover, as far as they have not faded."""
    contests: Counter[Value] = field(default_factory=Counter)
    """All of them, since it was first seen."""

    @property
    def value(self) -> float:
        return (self.contests["win"] + self.contests["draw"] / 2 - self.contests["loss"]) / self.contests.total()


class Generalisation(NamedTuple):
    pattern: SpatialPattern
    outcome: Value
    rule: Rule


class PatternStore:
    def __init__(self, templates: Templates):
        self._templates = templates
        self.waiting: dict[SpatialPattern, Association] = {}
        self.cache: dict[SpatialPattern, Association] = {}

    def associate(self, turns: Sequence[Turn], winner: int | None) -> None:
        """Credit each pattern that stood after a move of a contest, once, with how it ended for the mover."""
        self._age()
        seen = dict.fromkeys(
            SpatialPattern(cells, position.mover, position.sliding)
            for position, move in turns
            for cells in self._templates.patterns(move)
        )
        for pattern in seen:
            outcome = value_for(pattern.mover or 0, winner)
            if cached := self.cache.pop(pattern, None):
                cached.responses = dict.fromkeys(cached.responses, PERSISTENT)
            own = cached or self.waiting.pop(pattern, Association())
            own.responses[outcome] = own.responses.get(outcome, 0) + 1
            own.contests[outcome] += 1
            settled = len(own.responses) == 1 and own.responses[outcome] >= PERSISTENT
            (self.cache if settled else self.waiting)[pattern] = own

    def _age(self) -> None:
        for own in self.waiting.values():
            aged = {outcome: amount * AGEING for outcome, amount in own.responses.items()}
            own.responses = {outcome: amount for outcome, amount in aged.items() if amount > FORGOTTEN}
        self.waiting = {pattern: own for pattern, own in self.waiting.items() if own.responses}

    def sweep(self) -> Iterator[Generalisation]:
        """Every concept that the cache now supports."""
        cached = [(pattern, outcome) for pattern, own in sorted(self.cache.items()) for outcome in own.responses]
        dropped = dict.fromkeys(self._dropping(cached))
        every = dict.fromkeys(cached) | dropped
        for pattern, outcome in every:
            is_dropped = (pattern, outcome) in dropped
            if (pattern._replace(mover=0 if pattern.mover else 1), outcome) not in every:
                if is_dropped:
                    yield Generalisation(pattern, outcome, "drop")
            elif pattern.mover == 0:
                # Cells are the mover's and the other's, so swapping both markers and mover leaves them as they are.
                yield Generalisation(pattern._replace(mover=None), outcome, "both" if is_dropped else "swap")

    def _dropping(self, cached: list[tuple[SpatialPattern, Value]]) -> Iterator[tuple[SpatialPattern, Value]]:
        """What is left of patterns that differ in one point. A star marks it, so their templates must agree too."""
        canonical = self._templates.canonical
        fillings = defaultdict[tuple[SpatialPattern, Value], set[str]](set)
        for pattern, outcome in cached:
            for point, mark in enumerate(pattern.cells):
                if mark != "?":
                    starred = canonical(f"{pattern.cells[:point]}*{pattern.cells[point + 1 :]}")
                    fillings[pattern._replace(cells=starred), outcome].add(mark)
        for (pattern, outcome), marks in fillings.items():
            cells = canonical(pattern.cells.replace("*", "?"))
            if len(marks) > 1 and cells.strip("?."):
                yield pattern._replace(cells=cells), outcome

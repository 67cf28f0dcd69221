"""What Hoyle tells of its training."""

from collections.abc import Sequence
from dataclasses import dataclass

from statefold.engine.solver import Value
from statefold.players.hoyle.patterns import Rule
from statefold.players.hoyle.spatial import SpatialAdvisor
from statefold.rules.game import Game
from statefold.wording import capital

STANDARD = 20
"""The paper's behavioural standard: this many contests in a row without a loss."""


@dataclass(frozen=True)
class HoyleAdvisor:
    name: str
    text: str
    weight: float
    weights: list[float | None]
    """At each of the report's `times`. None before it was made."""


@dataclass(frozen=True)
class HoyleConcept(HoyleAdvisor):
    cells: str
    """After the move: m is the mover's piece, t the other's, a dot none, and ? anything."""
    mover: int | None
    """None for either player."""
    outcome: Value
    rule: Rule
    born: int
    discount: float
    reflects: bool
    """Whether it advises reflection through the centre."""


@dataclass(frozen=True)
class HoyleReport:
    patterns: bool
    standard: int
    learned_after: int | None
    """The contest that completed its first run of `standard` without a loss."""
    times: list[int]
    advisors: list[HoyleAdvisor]
    """Those of tier 2 that it starts with. Here and in `concepts`, the weightiest is first."""
    concepts: list[HoyleConcept]
    waiting: int
    cached: int
    significant_states: int


def learned_after(results: Sequence[Value]) -> int | None:
    run = 0
    for played, result in enumerate(results, 1):
        run = 0 if result == "loss" else run + 1
        if run == STANDARD:
            return played
    return None


def reflects(game: Game, advisor: SpatialAdvisor) -> bool:
    """It tells the first player to face a piece across the centre, and asks at most that it hold the centre."""
    mirror = game.features.geometry.centre_mirror
    cells, mover, _ = advisor.pattern
    if mirror is None or advisor.sign < 0 or mover == 1:
        return False
    facing = [mark + cells[mirror[point]] for point, mark in enumerate(cells) if mark != "?" and mirror[point] != point]
    centre = {mark for point, mark in enumerate(cells) if mirror[point] == point}
    return sorted(facing) == ["mt", "tm"] and centre <= {"m", "?"}


def describe_advice(game: Game, advisor: SpatialAdvisor) -> str:
    cells, mover, sliding = advisor.pattern
    geometry = game.features.geometry
    own, other = ("its own", "the other's") if mover is None else (game.players[mover], game.players[1 - mover])
    parts = [
        f"{holder} on {', '.join(names)}"
        for mark, holder in zip("mt.", (own, other, "nothing"), strict=True)
        if (names := [name for name, cell in zip(geometry.names, cells, strict=True) if cell == mark])
    ]
    stage = ("While sliding, " if sliding else "While placing, ") if geometry.links and geometry.in_hand else ""
    verb = "should make" if advisor.sign > 0 else "should avoid making"
    return capital(f"{stage}{'either player' if mover is None else own} {verb} this: {'; '.join(parts)}.")

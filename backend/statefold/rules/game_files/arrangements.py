"""How many positions a game file has, estimated from random arrangements of its pieces."""

import time
from collections.abc import Iterator
from itertools import accumulate, product
from math import comb
from random import Random

from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.legality import Referee
from statefold.rules.game_files.packing import UnpackedPosition

_SAMPLES = 3_000
_SECONDS = 2.0
"""Only a board with thousands of lines comes near it."""

Samples = Iterator[tuple[UnpackedPosition, float]]
"""Random arrangements, each with how many there would be if all were as likely as it."""


def _hands(rules: GameDefinition, placed: int) -> tuple[int, int]:
    owned = rules.in_hand
    return (max(owned - (placed + 1) // 2, 0), max(owned - placed // 2, 0))


def _tallies(rules: GameDefinition) -> Iterator[tuple[int, int, int, tuple[int, int]]]:
    """Each player's pieces on the board, the mover and the hands, in every way that taking turns allows."""
    last = 2 * rules.pieces if rules.pieces else len(rules.board.points)
    turns = [(placed, placed % 2) for placed in range(last + 1) if "place" in rules.phases]
    if "slide" in rules.phases:
        turns = [*turns[:-1], (last, 0), (last, 1)]
    for placed, mover in turns:
        counts = (range(0 if rules.capture else own, own + 1) for own in ((placed + 1) // 2, placed // 2))
        yield from ((first, second, mover, _hands(rules, placed)) for first, second in product(*counts))


def _dealt(points: list[int], first: int) -> tuple[int, int]:
    return sum(1 << point for point in points[:first]), sum(1 << point for point in points[first:])


def _scattered(rules: GameDefinition, random: Random) -> Samples:
    points = len(rules.board.points)
    tallies = [tally for tally in _tallies(rules) if tally[0] + tally[1] <= points]
    totals = list(accumulate(comb(points, first) * comb(points - first, second) for first, second, *_ in tallies))
    for first, second, mover, hands in random.choices(tallies, cum_weights=totals, k=_SAMPLES):
        yield UnpackedPosition(_dealt(random.sample(range(points), first + second), first), mover, hands), totals[-1]


def _stacked(rules: GameDefinition, random: Random) -> Samples:
    """Under gravity hardly any scattering is legal, so columns are filled to random heights."""
    columns: dict[float, list[int]] = {}
    for point, (x, _) in sorted(enumerate(rules.board.points.values()), key=lambda each: -each[1][1]):
        columns.setdefault(x, []).append(point)
    for _ in range(_SAMPLES):
        filled = []
        chance = 1.0
        for column in columns.values():
            odds = [2**height for height in range(len(column) + 1)]
            (height,) = random.choices(range(len(odds)), odds)
            filled += column[:height]
            chance *= odds[height] / sum(odds)
        random.shuffle(filled)
        placed = len(filled)
        state = UnpackedPosition(_dealt(filled, (placed + 1) // 2), placed % 2, _hands(rules, placed))
        yield state, comb(placed, placed // 2) / chance


def estimate_legal(rules: GameDefinition, referee: Referee, start: UnpackedPosition) -> int:
    """How many arrangements the referee finds legal, and sees no reason why `start` could not lead to."""
    weights = []
    deadline = time.monotonic() + _SECONDS
    for state, weight in (_stacked if rules.gravity else _scattered)(rules, Random(0)):
        weights.append(0 if any(referee.faults(state)) or any(referee.obstacles(start, state)) else weight)
        if time.monotonic() > deadline:
            break
    return round(sum(weights) / len(weights))

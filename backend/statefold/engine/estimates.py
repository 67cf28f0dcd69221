"""What a second or two shows of a game file's space: how large it is, and which drawn moves are never made."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, product
from math import comb
from random import Random

import numpy as np

from statefold.arrays import Numbering
from statefold.engine.classes import Classes
from statefold.engine.positions import as_keys
from statefold.rules.drawn.game import DrawnGame
from statefold.rules.game_files.game import BoardGame
from statefold.rules.game_files.packing import Packing, UnpackedPosition

MOST_COUNTED = 200_000
_BATCH = 512
_SAMPLES = 3_000
_SECONDS = 2.0
"""For counting, and again for sampling. Only a board with thousands of lines comes near it."""

Samples = Iterator[tuple[UnpackedPosition, float]]
"""Random arrangements, each with how many there would be if all were as likely as it."""


@dataclass(frozen=True)
class SizeEstimate:
    positions: int
    classes: int
    exact: bool
    found: int
    """How many classes have been seen for certain."""
    sampled: bool
    """If it is neither `exact` nor this, `positions` is only the number of ways to arrange the pieces."""


@dataclass(frozen=True)
class UnmadeMoves:
    """Moves are numbered as in the game file, from 0."""

    misfits: list[int]
    """Those whose pictures fit nowhere that their pieces can be."""
    unseen: list[int]
    """The others that no position of the search allows."""
    searched: int
    """How many positions the search looked at."""
    complete: bool
    """Whether that is every position that play reaches."""


def _counted(classes: Classes, most: int) -> SizeEstimate:
    game = classes.game
    numbering = Numbering()
    done = 0
    for starts in classes.working_starts():
        numbering.add(starts)
        if len(numbering) > most:
            break
    deadline = 0.0
    while done < len(numbering) <= most and (not done or time.monotonic() < deadline):
        batch = numbering.keys[done : done + _BATCH]
        numbering.add(classes.working.canonical(game.expand(batch).children))
        done += len(batch)
        # The first batch may have waited for the compiler.
        deadline = deadline or time.monotonic() + _SECONDS
    keys = numbering.keys
    found = len(keys) if len(classes.working) == len(classes.every) else len(set(classes.every.canonical(keys)))
    return SizeEstimate(int(classes.working.class_sizes(keys).sum()), found, done == len(keys), found, False)


def _hands(game: BoardGame, placed: int) -> tuple[int, int]:
    owned = game.drawing.in_hand
    return (max(owned - (placed + 1) // 2, 0), max(owned - placed // 2, 0))


def _tallies(game: BoardGame) -> Iterator[tuple[int, int, int, tuple[int, int]]]:
    """Each player's pieces on the board, the mover and the hands, in every way that taking turns allows."""
    rules = game.definition
    last = 2 * rules.pieces if rules.pieces else game.layout.points
    turns = [(placed, placed % 2) for placed in range(last + 1) if "place" in rules.phases]
    if "slide" in rules.phases:
        turns = [*turns[:-1], (last, 0), (last, 1)]
    for placed, mover in turns:
        counts = (range(0 if rules.capture else own, own + 1) for own in ((placed + 1) // 2, placed // 2))
        yield from ((first, second, mover, _hands(game, placed)) for first, second in product(*counts))


def _dealt(points: list[int], first: int) -> tuple[int, int]:
    return sum(1 << point for point in points[:first]), sum(1 << point for point in points[first:])


def _scattered(game: BoardGame, random: Random) -> Samples:
    points = game.layout.points
    tallies = [tally for tally in _tallies(game) if tally[0] + tally[1] <= points]
    totals = list(accumulate(comb(points, first) * comb(points - first, second) for first, second, *_ in tallies))
    for first, second, mover, hands in random.choices(tallies, cum_weights=totals, k=_SAMPLES):
        yield UnpackedPosition(_dealt(random.sample(range(points), first + second), first), mover, hands), totals[-1]


def _stacked(game: BoardGame, random: Random) -> Samples:
    """Under gravity hardly any scattering is legal, so columns are filled to random heights."""
    columns: dict[float, list[int]] = {}
    for point, (x, _) in sorted(enumerate(game.definition.board.points.values()), key=lambda each: -each[1][1]):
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
        state = UnpackedPosition(_dealt(filled, (placed + 1) // 2), placed % 2, _hands(game, placed))
        yield state, comb(placed, placed // 2) / chance


def size_of(game: BoardGame | DrawnGame, *, most_counted: int = MOST_COUNTED) -> SizeEstimate:
    """Counted if it is small. An estimate is of arrangements that play may not reach, so it errs on the high side."""
    if isinstance(game, DrawnGame) and (keys := game.listed_keys) is not None:
        classes = int(np.count_nonzero(game.symmetries.canonical(keys) == keys))
        return SizeEstimate(len(keys), classes, True, classes, False)
    counted = _counted(Classes(game, None, "off"), most_counted)
    if counted.exact:
        return counted
    if isinstance(game, DrawnGame):
        classes = max(game.key_count // len(game.symmetries), counted.found)
        return SizeEstimate(game.key_count, classes, False, counted.found, False)
    start = Packing(game.layout.points).unpack(game.start)
    referee = game.referee
    weights = []
    deadline = time.monotonic() + _SECONDS
    for state, weight in (_stacked if game.definition.gravity else _scattered)(game, Random(0)):
        weights.append(0 if any(referee.faults(state)) or any(referee.obstacles(start, state)) else weight)
        if time.monotonic() > deadline:
            break
    positions = max(round(sum(weights) / len(weights)), counted.positions)
    return SizeEstimate(positions, max(positions // len(game.symmetries), counted.found), False, counted.found, True)


def unmade_moves(game: DrawnGame, *, most_searched: int = MOST_COUNTED) -> UnmadeMoves:
    """Searches from the start until every move has been made. Symmetry is off, as it may swap two of the moves."""
    misfits = [move for move, places in enumerate(game.fits) if not places]
    unseen = {move for move, places in enumerate(game.fits) if places}
    numbering = Numbering()
    numbering.add(as_keys(game.start))
    done = 0
    deadline = 0.0
    while unseen and done < min(len(numbering), most_searched) and (not done or time.monotonic() < deadline):
        batch = numbering.keys[done : done + _BATCH]
        unseen -= set(np.unique(game.makers(batch)).tolist())
        numbering.add(game.expand(batch).children)
        done += len(batch)
        deadline = deadline or time.monotonic() + _SECONDS
    return UnmadeMoves(misfits, sorted(unseen), done, done == len(numbering))

"""What a second or two shows of a game file's space: how large it is, and which drawn moves are never made."""

import time
from dataclasses import dataclass

import numpy as np

from statefold.arrays import Numbering
from statefold.engine.classes import Classes
from statefold.engine.positions import as_keys
from statefold.rules.drawn.game import DrawnGame
from statefold.rules.game import Game
from statefold.rules.game_files.game import BoardGame

MOST_COUNTED = 200_000
_BATCH = 512
_SECONDS = 2.0
"""For each search."""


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


def size_of(game: BoardGame | DrawnGame, *, most_counted: int = MOST_COUNTED) -> SizeEstimate:
    """Counted if it is small. An estimate is of arrangements that play may not reach, so it errs on the high side."""
    if (keys := game.listed_keys) is not None:
        classes = int(np.count_nonzero(game.symmetries.canonical(keys) == keys))
        return SizeEstimate(len(keys), classes, True, classes, False)
    counted = _counted(Classes(game, None, "off"), most_counted)
    if counted.exact:
        return counted
    estimate = game.estimate_positions()
    positions = max(estimate.positions, counted.positions)
    classes = max(positions // len(game.symmetries), counted.found)
    return SizeEstimate(positions, classes, False, counted.found, estimate.sampled)


def unmade_moves(game: Game, *, most_searched: int = MOST_COUNTED) -> UnmadeMoves:
    """Searches from the start until every move has been made. Symmetry is off, as it may swap two of the moves."""
    if (drawn := game.drawn_moves) is None:
        return UnmadeMoves([], [], 0, False)
    misfits = [move for move, places in enumerate(drawn.fits) if not places]
    unseen = {move for move, places in enumerate(drawn.fits) if places}
    numbering = Numbering()
    numbering.add(as_keys(game.start))
    done = 0
    deadline = 0.0
    while unseen and done < min(len(numbering), most_searched) and (not done or time.monotonic() < deadline):
        batch = numbering.keys[done : done + _BATCH]
        unseen -= set(np.unique(drawn.makers(batch)).tolist())
        numbering.add(game.expand(batch).children)
        done += len(batch)
        deadline = deadline or time.monotonic() + _SECONDS
    return UnmadeMoves(misfits, sorted(unseen), done, done == len(numbering))

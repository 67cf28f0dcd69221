"""A game file's rules, as the tables that the move generator reads. Sets of points are bit sets."""

# Kernels read these constants, so the Makefile clears their cache when this file changes.

from itertools import zip_longest
from math import comb
from typing import NamedTuple

import numpy as np

from statefold import outcomes
from statefold.kernels import I32, I64, U8
from statefold.rules.game_files.definition import Ending, GameDefinition
from statefold.rules.game_files.layout import Layout

LINE_MADE, POINT_REACHED, TOO_FEW_PIECES, BOARD_FULL, NO_MOVE = range(5)
LAST_RESORT, ALWAYS, NEVER = range(3)
_NO_LINE = -1
"""Fills up a point's row of lines. Nobody holds all its points."""


class Options(NamedTuple):
    points: int
    endless_hands: int
    slides: int
    too_few: int
    """A player with no more pieces than this has come to an ending."""
    flying: int
    gravity: int
    banned: int
    """The points that the first piece may not go on."""
    blocked_while_placing: int
    mill_takes: int
    """The most pieces that one move takes by closing mills."""
    from_mill: int
    """Whether a piece in a mill may be taken: `LAST_RESORT`, `ALWAYS` or `NEVER`."""
    last_placement_takes: int
    most_moves: int
    """No position has more."""


class Tables(NamedTuple):
    neighbours: I64
    below: I64
    """For each point, the one that must be filled first."""
    steps: I64
    """For each player and point, where a piece slides to."""
    strikes: I64
    """Likewise, where it takes an enemy by moving on to it."""
    goals: I64
    lines: I32
    lines_through: I32
    """For each point, a row of the lines through it."""
    conditions: I64
    """Four numbers each: its sources, its targets, whether it looks for an enemy, and whether it needs to find one."""
    endings: U8
    """The outcome, for each kind of ending and each player to move."""


def _endings(rules: GameDefinition) -> list[tuple[Ending | None, bool]]:
    """Each kind of ending, and whether its result is stated for the player who has just moved."""
    endings = rules.endings
    return [
        (endings.line_made, True),
        (endings.point_reached, True),
        (endings.too_few_pieces, False),
        (endings.board_full, True),
        (endings.no_move, False),
    ]


def win_kinds_of(rules: GameDefinition) -> tuple[str, ...]:
    decisive = [ending for ending, _ in _endings(rules) if ending and ending.result != "draw"]
    return tuple(dict.fromkeys(ending.kind for ending in decisive if ending.kind))


def _outcome(rules: GameDefinition, ending: Ending | None, player: int) -> int:
    if ending is None:
        return outcomes.OPEN
    if ending.result == "draw":
        return outcomes.DRAWN
    kind = outcomes.kind_bit(win_kinds_of(rules).index(ending.kind)) if ending.kind else 0
    return outcomes.win_for(player if ending.result == "win" else 1 - player) | kind


def options_of(rules: GameDefinition, layout: Layout) -> Options:
    points = layout.points
    too_few = rules.endings.too_few_pieces
    takes = rules.mills.double_takes if rules.capture == "line" else 0
    most_captures = max(comb(rules.pieces or 1, taken) for taken in range(takes + 1))
    return Options(
        points=points,
        endless_hands=rules.pieces is None,
        slides="slide" in rules.phases,
        too_few=too_few.pieces if too_few else -1,
        flying=rules.flying or 0,
        gravity=rules.gravity,
        banned=layout.banned,
        blocked_while_placing=rules.blocked_while_placing,
        mill_takes=takes,
        from_mill={"last-resort": LAST_RESORT, "always": ALWAYS, "never": NEVER}[rules.mills.take_from_mill],
        last_placement_takes=rules.mills.on_last_placement,
        most_moves=max(points, points * points // 4) * most_captures,
    )


def tables_of(rules: GameDefinition, layout: Layout) -> Tables:
    through = [[line for line in layout.line_sets if line >> point & 1] for point in range(layout.points)]
    conditions = [(sources, to, "enemy" in beside, "no-" not in beside) for sources, to, beside in layout.conditions]
    endings = [
        _outcome(rules, ending, mover ^ for_last_mover ^ rules.misere)
        for ending, for_last_mover in _endings(rules)
        for mover in (0, 1)
    ]
    return Tables(
        neighbours=np.array(layout.neighbours, np.int64),
        below=np.array(layout.below, np.int64),
        steps=np.array(layout.steps, np.int64).ravel(),
        strikes=np.array(layout.strikes, np.int64).ravel(),
        goals=np.array(layout.goals, np.int64),
        lines=np.array(layout.line_sets, np.int32),
        lines_through=np.array(list(zip_longest(*through, fillvalue=_NO_LINE)), np.int32).T.ravel(),
        conditions=np.array(conditions, np.int64).ravel(),
        endings=np.array(endings, np.uint8),
    )

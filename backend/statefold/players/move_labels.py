"""Finding the label that explains a move. It must be true of all the position's moves, not only those a step saw."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from statefold.engine.folding.labels import Label
from statefold.engine.positions import as_keys
from statefold.outcomes import SIDES, kind_bit
from statefold.players.history import MatchMove, options_at
from statefold.rules.drawing import BoardPicture
from statefold.views.census_table import label_name
from statefold.views.folded import Folded


@dataclass(frozen=True)
class MoveLabel:
    """The label that explains a move, and the board that has it."""

    board: BoardPicture
    label: int
    label_name: str
    made: int
    """The step that made this board's group, or 0 if the label is that of other boards like it."""


@dataclass(frozen=True)
class Win:
    """A forced win, as labels describe one."""

    winner: int
    depth: int
    ending: int
    """How its main line ends, or 0 if that is not known. See `statefold.outcomes`."""


def _not_losing(moves: list[MatchMove]) -> int:
    return sum(move.value != "loss" for move in moves)


def _all_win(moves: list[MatchMove]) -> bool:
    return all(move.value == "win" for move in moves)


_CLAIMS: dict[tuple[str, str | None], Callable[[list[MatchMove]], bool]] = {
    ("avoidance", "forced"): lambda moves: _not_losing(moves) == 1,
    ("avoidance", "multi-choice"): lambda moves: _not_losing(moves) > 1,
    ("goal", "forced-avoidance-root"): lambda moves: _not_losing(moves) == 1 < len(moves),
    ("goal", "fixed-choice"): _all_win,
    ("goal", "decision-point"): lambda moves: any(
        move.plies != moves[0].plies or move.value != "win" for move in moves
    ),
    ("fork", "forced-move"): lambda moves: len(moves) == 1,
    ("fork", "fork"): lambda moves: len(moves) > 1,
}
"""What the built-in variants say of a position's moves. A step that looks only so far ahead may be wrong about it."""


def _ends_alike(folded: Folded, label: Label, ending: int) -> bool:
    if not ending or label.win_kind in (None, "both"):
        return True
    kinds = [kind for i, kind in enumerate(folded.space.win_kinds) if ending & kind_bit(i)]
    return any(kind in str(label.win_kind).split("-or-") for kind in kinds)


def find_move_label(folded: Folded, key: int, collapse: str, win: Win) -> MoveLabel | None:
    """The position's own group of that kind, or else for a win the commonest label that is true of it."""
    groups = folded.folding.groups
    labels = folded.folding.labels
    board = folded.real.board(key)
    moves = [option.move for option in options_at(folded.real, key)]

    def holds(label: Label, *, own: bool) -> bool:
        if (label.collapse, label.winner, label.depth) != (collapse, SIDES[win.winner], win.depth):
            return False
        claim = _CLAIMS.get((label.pattern, label.variant))
        if own:
            return claim is None or claim(moves)
        is_plain = not label.tactic and not label.leads_to
        return claim is not None and claim(moves) and is_plain and _ends_alike(folded, label, win.ending)

    for group in groups.at(int(folded.real.nodes(as_keys(key))[0])):
        number = int(groups.labels[group])
        if holds(labels[number], own=True):
            return MoveLabel(board, number, label_name(labels[number]), int(groups.steps[group]))
    if collapse != "leaf":
        return None
    census = folded.folding.census
    fitting = [number for number, label in enumerate(labels) if holds(label, own=False)]
    alike = np.isin(census.labels, fitting) & (folded.space.movers[census.nodes[census.offsets[:-1]]] == board.mover)
    if not alike.any():
        return None
    number = int(np.bincount(census.labels[alike], np.diff(census.offsets)[alike]).argmax())
    return MoveLabel(board, number, label_name(labels[number]), 0)

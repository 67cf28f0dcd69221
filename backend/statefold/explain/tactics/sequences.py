"""A group's action sequences: absolute, and redescribed (Roberts 2010, 6.2.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from statefold.engine.solver import Value
from statefold.errors import NotFoundError, quoted
from statefold.explain.tactics.attacks import CAPTURES, LEADING, leading_role
from statefold.outcomes import SIDES
from statefold.rules.drawing import BoardPicture
from statefold.rules.features.role_words import RoleWords
from statefold.rules.features.roles import BLOCKS, ROLES, Role
from statefold.rules.features.signs import Concept
from statefold.views.folded import Folded, blaming
from statefold.views.moves import ValuedMove, valued_moves

_LONGEST = 240


@dataclass(frozen=True)
class Action:
    move: str
    source: int
    target: int
    taken: int
    mover: int
    board: BoardPicture
    """After the move."""
    absolute: str
    redescribed: str
    value: Value
    plies: int | None


@dataclass(frozen=True)
class Turn:
    played: Action
    branches: list[Action]
    """The other defences, or the other moves that win as soon."""


@dataclass(frozen=True)
class ActionSequence:
    start: BoardPicture
    winner: int | None
    turns: list[Turn]
    """The winner hurries and the loser delays. An avoidance's begins with a mistake."""
    saving: list[Action]
    """The moves that an avoidance leaves."""


def _capture_role(roles: int) -> Role | None:
    return next((role for role in CAPTURES if roles >> ROLES.index(role) & 1), None)


def _dullness(move: ValuedMove, roles: int) -> tuple[bool, int, int]:
    gives_up = move.value == "loss" and not roles & BLOCKS
    return gives_up, (*LEADING, None).index(leading_role(roles)), (*CAPTURES, None).index(_capture_role(roles))


class Teller:
    """Describes the moves of positions."""

    def __init__(self, folded: Folded, named: Sequence[Concept] = ()):
        self._roles = folded.game.required_roles()
        self._positions, self._game = folded.real, folded.game
        self._phrases = RoleWords(folded.game.features.geometry, named)

    def _action(self, move: ValuedMove, mover: int, roles: int, earlier: Action | None) -> Action:
        names, phrases = [point.name for point in self._game.drawing.points], self._phrases
        source, target, taken = move.source, move.target, move.taken
        absolute = f"slides {names[source]} to {names[target]}" if source >= 0 else f"places on {names[target]}"
        absolute += f" and takes {names[taken]}" if taken >= 0 else ""
        absolute += f" and {names[move.also_taken]}" if move.also_taken >= 0 else ""
        lead, capture = leading_role(roles), _capture_role(roles)
        told = phrases.role(role) if (role := capture or lead) else "makes a quiet move"
        told += " and takes a piece" * (taken >= 0 and not capture) + ", and a second piece" * (move.also_taken >= 0)
        if lead == "closes" and earlier and (earlier.source, earlier.target) == (target, source):
            told = told.replace(phrases.role("closes"), "slides back", 1)
        if lead != "blocks" and roles & BLOCKS:
            told = f"{phrases.role('blocks')}, and {told}"
        return Action(move.move, source, target, taken, mover, move.board, absolute, told, move.value, move.plies)

    def actions(self, key: int, earlier: Action | None = None) -> list[Action]:
        """A position's moves, best first, and among equals the most telling. `earlier` is the mover's last."""
        (moves, valued), mover = valued_moves(self._positions, key), self._positions.board(key).mover
        roles = self._roles(np.full_like(moves.children, key), moves.children).tolist()
        return [
            self._action(move, mover, bits, earlier)
            for _, equals in groupby(zip(valued, roles, strict=True), lambda pair: (pair[0].value, pair[0].plies))
            for move, bits in sorted(equals, key=lambda pair: _dullness(*pair))
        ]


def sequence_of(folded: Folded, name: str, via: Sequence[str] = (), named: Sequence[Concept] = ()) -> ActionSequence:
    """The main line of the group called `position@step`, or the one that begins with the moves `via`."""
    with blaming("group"):
        group = folded.group(name)
    folding, game, teller = folded.folding, folded.game, Teller(folded, named)
    label, start = folding.labels[folding.groups.labels[group.group]], folded.positions.board(group.key)
    winner = SIDES.index(label.winner) if label.winner else None
    if folded.born_at(group.node):
        return ActionSequence(start, winner, [], [])

    moves, values = folded.positions.ranked_moves(group.key, group.node)
    cut_at, held = (dict(zip((v.move for v in values), c[moves.indices].tolist(), strict=True)) for c in folding.fates)
    every = teller.actions(game.parse(start.notation))
    saving = [action for action in every if cut_at[action.move] > group.step and label.collapse == "absorb"]
    options = [action for action in every if held[action.move] and cut_at[action.move] == group.step]
    turns: list[Turn] = []
    seen = {start.notation}
    while options and len(turns) < _LONGEST:
        wanted = via[len(turns)] if len(turns) < len(via) else options[0].move
        played = next((action for action in options if action.move == wanted), None)
        if played is None:
            raise NotFoundError(
                f"{quoted(wanted)} is not one of this group's moves at turn {len(turns) + 1}.", field="via"
            )
        turns.append(Turn(played, [action for action in options if action is not played]))
        if played.board.notation in seen:
            break
        seen.add(played.board.notation)
        earlier = next((turn.played for turn in reversed(turns) if turn.played.mover == played.board.mover), None)
        every = teller.actions(game.parse(played.board.notation), earlier)
        options = [a for a in every if a.value == every[0].value and (a.value != "win" or a.plies == every[0].plies)]
    return ActionSequence(start, winner, turns, saving)

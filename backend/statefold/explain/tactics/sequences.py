"""A group's action sequences: absolute, and redescribed (Roberts 2010, 6.2.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from statefold.engine.solver import Value
from statefold.errors import NotFoundError, quoted
from statefold.explain.tactics.repertoires import repertoire_of
from statefold.kernels import I64
from statefold.outcomes import SIDES
from statefold.rules.drawing import BoardPicture
from statefold.rules.features.move_roles import MoveRoles
from statefold.rules.features.role_words import RoleWords
from statefold.rules.features.roles import Role
from statefold.rules.features.signs import Concept
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.formations import played
from statefold.rules.measures.moves import change
from statefold.views.folded import Folded, blaming
from statefold.views.moves import ValuedMove, valued_moves
from statefold.wording import series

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


class Teller:
    """Describes the moves of positions."""

    def __init__(self, folded: Folded, named: Sequence[Concept] = ()):
        self._measurer = folded.game.required_measurer()
        self._positions = folded.real
        self._repertoire = repertoire_of(folded)
        self._words = [RoleWords(self._measurer.tables, player, named) for player in (0, 1)]

    def _by_points(self, move: ValuedMove) -> str:
        geometry = self._measurer.tables.geometry
        names = geometry.names
        if move.target < 0:
            return f"plays {quoted(move.move)}"
        verb = "slides" if geometry.has_plain_moves else "moves"
        start = f"{verb} {names[move.source]} to" if move.source >= 0 else "places on"
        taken = [names[point] for point in (move.taken, move.also_taken) if point >= 0]
        return f"{start} {names[move.target]}" + (f" and takes {series(taken)}" if taken else "")

    def _action(self, move: ValuedMove, mover: int, roles: frozenset[Role], earlier: Action | None) -> Action:
        told = self._words[mover].move(
            self._repertoire,
            roles,
            taken=(move.taken >= 0) + (move.also_taken >= 0),
            goes_back=earlier is not None and (earlier.source, earlier.target) == (move.target, move.source),
        )
        points = (move.source, move.target, move.taken)
        return Action(move.move, *points, mover, move.board, self._by_points(move), told, move.value, move.plies)

    def _telling_roles(self, key: int, children: I64) -> list[frozenset[Role]]:
        """Each move's roles, but for tests on the board that every move leaves true."""
        roles = MoveRoles(self._measurer, self._repertoire.every, np.full_like(children, key), children).of_each_move()
        shared = frozenset.intersection(*roles) if roles else frozenset()
        idle = {role for role in shared if isinstance(role, Criterion) and not role.term.uses(change, played)}
        return [own - idle for own in roles]

    def actions(self, key: int, earlier: Action | None = None) -> list[Action]:
        """A position's moves, best first, and among equals the most telling. `earlier` is the mover's last."""
        moves, valued = valued_moves(self._positions, key)
        mover = self._positions.board(key).mover
        described = zip(valued, self._telling_roles(key, moves.children), strict=True)

        def dullness(pair: tuple[ValuedMove, frozenset[Role]]) -> tuple[bool, int, int]:
            return self._repertoire.dullness(pair[1], is_lost=pair[0].value == "loss")

        return [
            self._action(move, mover, roles, earlier)
            for _, equals in groupby(described, lambda pair: (pair[0].value, pair[0].plies))
            for move, roles in sorted(equals, key=dullness)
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
        chosen = next((action for action in options if action.move == wanted), None)
        if chosen is None:
            raise NotFoundError(
                f"{quoted(wanted)} is not one of this group's moves at turn {len(turns) + 1}.", field="via"
            )
        turns.append(Turn(chosen, [action for action in options if action is not chosen]))
        if chosen.board.notation in seen:
            break
        seen.add(chosen.board.notation)
        earlier = next((turn.played for turn in reversed(turns) if turn.played.mover == chosen.board.mover), None)
        every = teller.actions(game.parse(chosen.board.notation), earlier)
        options = [a for a in every if a.value == every[0].value and (a.value != "win" or a.plies == every[0].plies)]
    return ActionSequence(start, winner, turns, saving)

"""A whole strategy that a person can remember: a few preferences among moves, and the boards where they fail.

The preferences are applied in order, each to the moves that the earlier ones leave. A strategy is checked by following
every move that it allows against every reply, so one that is given cannot do worse than the game's value.
Nor does it pass over a move that wins at once.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from statefold.engine.positions import Positions, as_keys
from statefold.explain.tactics.win_graph import roles_at
from statefold.kernels import I64, Flags
from statefold.rules.drawing import BoardPicture
from statefold.rules.features.role_words import RoleWords
from statefold.rules.features.roles import Role, role_bits
from statefold.rules.features.signs import Concept
from statefold.views.marks import Mark
from statefold.views.moves import valued_moves

_MOST_MOVES = 6_000
_MOST_PREFERENCES = 5
_MOST_EXCEPTIONS = 8
_BEAM = 3
_ROLES: dict[Role, str | None] = {
    "closes": None,
    "traps": None,
    "opens": None,
    "blocks": None,
    "forks": None,
    "threatens": None,
    "makes-two": None,
    "corners": None,
    "reflects": "leaves every piece off the centre opposite an enemy piece, as if reflected through the centre",
    "cuts": "takes a blank where two lines cross that each hold enemy pieces and nothing else",
    "gathers": "brings a lone piece next to one of its own",
}
"""The roles that a reader can tell exactly from their words, with fuller words where a tactic's are too loose."""


@dataclass(frozen=True)
class Preference:
    wanted: bool
    """Whether such a move is sought or shunned."""
    text: str
    """What the move does, as in "completes a line"."""


@dataclass(frozen=True)
class SpecialCase:
    board: BoardPicture
    move: str
    marks: list[Mark]


@dataclass(frozen=True)
class WholeStrategy:
    player: int
    openings: list[str]
    """The first moves that it allows, if the player starts."""
    preferences: list[Preference]
    exceptions: list[SpecialCase]
    """The earliest first. Each stands for its class, and its move overrules the preferences."""
    positions: int
    """In how many the player may have to move."""


_Order = tuple[tuple[Role, bool], ...]


class _Trial(NamedTuple):
    order: _Order
    allowed: Flags
    exceptions: list[int]
    """The move to make in each."""
    positions: int

    @property
    def cost(self) -> tuple[int, int, int]:
        """There is as much to remember in a preference as in a board, but it is of use more often."""
        return len(self.order) + len(self.exceptions), len(self.exceptions), self.positions


class _Checker:
    def __init__(self, positions: Positions, player: int):
        space, solution, nodes = positions.space, positions.solution, np.arange(len(positions.space))
        self.start, self.targets = positions.nodes(as_keys(positions.start)), np.asarray(space.targets)
        self.owners = np.repeat(nodes, np.diff(space.offsets))
        self._offsets, self._own = space.offsets, space.movers[self.owners] == player
        self._roles, self._plies = roles_at(positions, nodes), solution.plies[self.targets]
        aim = solution.worth(self.start, player)[0]
        self._good: Flags = solution.worth(self.targets, player) >= aim
        if aim > 0 and positions.game.features.geometry.links:  # where pieces slide, a win can be put off for ever
            self._good &= self._plies < solution.plies[self.owners]
        wins_now = (solution.worth(self.targets, player) > 0) & (self._plies == 0)
        self._good &= self._best(wins_now.astype(np.int64))
        self.roles = [role for role in _ROLES if (self._roles[self._own] & role_bits((role,))).any()]

    def _best(self, scores: I64) -> Flags:
        """The moves with their position's highest score."""
        best = np.zeros(len(self._offsets), np.int64)
        np.maximum.at(best, self.owners, scores)
        highest: Flags = scores == best[self.owners]
        return highest

    def trial(self, order: _Order) -> _Trial:
        scores = np.zeros(len(self.targets), np.int64)
        for role, wanted in order:
            scores = 2 * scores + ((self._roles & role_bits((role,)) != 0) == wanted)
        allowed, fails = self._best(scores) | ~self._own, np.zeros(len(self._offsets), np.bool_)
        fails[self.owners[allowed & self._own & ~self._good]] = True
        # Where they fail, one good move is laid down: the one that they like best, and then the quickest.
        merit = ((scores + 1) * _MOST_MOVES - self._plies) * len(scores) + np.arange(len(scores))
        allowed = np.where(fails[self.owners], self._best(merit * self._good), allowed)

        reached, level = np.zeros_like(fails), np.zeros_like(fails)
        level[self.start], exceptions, positions = True, list[int](), 0
        while level.any():
            reached |= level
            moves = np.flatnonzero(level[self.owners] & allowed)
            exceptions += moves[fails[self.owners[moves]]].tolist()
            positions += len(set(self.owners[moves[self._own[moves]]].tolist()))
            level[self.targets[moves]] = True
            level &= ~reached
        return _Trial(order, allowed, exceptions, positions)


def _search(checker: _Checker) -> _Trial:
    """A beam search, which puts in one preference at a time."""
    beam = [best := checker.trial(())]
    for length in range(_MOST_PREFERENCES):
        if length + 1 >= best.cost[0]:
            break
        longer = dict.fromkeys(
            (*order[:place], (role, wanted), *order[place:])
            for order in (trial.order for trial in beam)
            for place in range(length + 1)
            for role in checker.roles
            if role not in dict(order)
            for wanted in (True, False)
        )
        beam = sorted(map(checker.trial, longer), key=lambda trial: trial.cost)[:_BEAM]
        best = min([best, *beam], key=lambda trial: trial.cost)
    return best


def _special_case(positions: Positions, node: int, target: int) -> SpecialCase:
    key = int(positions.keys[node])
    moves, valued = valued_moves(positions, key)
    move = valued[moves.targets.tolist().index(target)]
    return SpecialCase(
        positions.board(key), move.move, [Mark("key", move.source, move.target, move.taken, move.also_taken)]
    )


def _openings(positions: Positions, allowed: Flags) -> list[str]:
    moves, valued = valued_moves(positions, positions.start)
    return [move.move for move, is_allowed in zip(valued, allowed[moves.indices], strict=True) if is_allowed]


def strategies(positions: Positions, named: Sequence[Concept] = ()) -> list[WholeStrategy]:
    """For each player who need not lose, if the space is small and a short strategy is found."""
    if positions.space.offsets[-1] > _MOST_MOVES:
        return []
    phrases, found = RoleWords(positions.game.features.geometry, named), []
    for player in (0, 1):
        if positions.solution.worth(positions.nodes(as_keys(positions.start)), player)[0] < 0:
            continue
        best = _search(checker := _Checker(positions, player))
        if best.positions and len(best.exceptions) <= _MOST_EXCEPTIONS:
            openings = _openings(positions, best.allowed) if positions.board(positions.start).mover == player else []
            preferences = [Preference(wanted, _ROLES[role] or phrases.role(role)) for role, wanted in best.order]
            cases = [_special_case(positions, checker.owners[m], checker.targets[m]) for m in best.exceptions]
            found.append(WholeStrategy(player, openings, preferences, cases, best.positions))
    return found

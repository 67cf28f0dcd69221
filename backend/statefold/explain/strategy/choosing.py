"""Choosing moves by a strategy. It reads the game's rules and boards, and no table of values."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from statefold.arrays import among_sorted
from statefold.engine.positions import as_keys
from statefold.errors import BadInputError, no_such, quoted
from statefold.explain.strategy.document import LearntBoard, Rule, Strategy
from statefold.explain.strategy.lookahead import searched_outlooks
from statefold.kernels import I64, AnyArray, Flags
from statefold.rules.game import Game
from statefold.rules.symmetry import NO_SYMMETRY

ALLOWED = -1
BY_SIGHT = -2
BY_LOOKAHEAD = -3


class MoveChoice(NamedTuple):
    """The moves of some positions, all in one list."""

    owners: I64
    """Which of the positions makes the move."""
    children: I64
    verdicts: I64
    """`ALLOWED`, or what ruled the move out: `BY_SIGHT`, `BY_LOOKAHEAD`, or the index of a rule."""

    @property
    def allowed(self) -> Flags:
        allowed: Flags = self.verdicts == ALLOWED
        return allowed


def _is_best(scores: AnyArray, owners: I64) -> Flags:
    """Whether each move has the highest score among those of its owner, which stand together."""
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    best = np.maximum.reduceat(scores, firsts)
    is_best: Flags = scores == np.repeat(best, np.diff(firsts, append=len(owners)))
    return is_best


class Chooser:
    def __init__(self, game: Game, strategy: Strategy, outlooks: Callable[[I64], I64] | None = None):
        """Raises `BadInputError` if the strategy names a piece, place, position or move that the game lacks.

        `outlooks` may stand in for the lookahead's search, if it gives the same.
        """
        self.game = game
        self.strategy = strategy
        self._measurer = game.required_measurer()
        self._symmetries = game.symmetries or NO_SYMMETRY
        self.outlooks = outlooks or partial(
            searched_outlooks, game, player=strategy.side, aim=strategy.aim, lookahead=strategy.lookahead
        )
        start = as_keys(game.start)
        for rule in strategy.rules:
            self._measurer.values(rule.terms, start, strategy.side, start)
            self._measurer.values([rule.when.term] if rule.when else [], start, strategy.side)
        learnt = dict(map(self._read_board, strategy.boards))
        self._learnt = as_keys(*sorted(learnt))
        self._learnt_children = as_keys(*(learnt[key] for key in sorted(learnt)))

    def _read_board(self, board: LearntBoard) -> tuple[int, int]:
        """The classes of the position and of its move's child."""
        key = self.game.parse(board.position)
        if self.game.movers(as_keys(key))[0] != self.strategy.side:
            raise BadInputError(
                f"It is not {self.game.players[self.strategy.side]}'s move in {quoted(board.position)}."
            )
        children = self.game.expand(as_keys(key)).children
        names = self.game.move_names(np.full_like(children, key), children)
        if board.move not in names:
            raise no_such(f"move in {quoted(board.position)}", board.move, names)
        position, child = self._symmetries.canonical(as_keys(key, children[names.index(board.move)])).tolist()
        return position, child

    @property
    def is_symmetric(self) -> bool:
        """Whether it is sure to choose alike in the positions of a class."""
        return all(map(self._measurer.is_symmetric, self.strategy.terms))

    def _by_sight(self, parents: I64, children: I64) -> I64:
        classes = self._symmetries.canonical(parents)
        is_learnt = among_sorted(classes, self._learnt)
        scores = np.zeros(len(parents), np.int64)
        wanted = self._learnt_children[self._learnt.searchsorted(classes[is_learnt])]
        scores[is_learnt] = self._symmetries.canonical(children[is_learnt]) == wanted
        return scores

    def _by_lookahead(self, _: I64, children: I64) -> I64:
        return self.outlooks(children)

    def _by_rule(self, rule: Rule, parents: I64, children: I64) -> I64:
        values = self._measurer.values(rule.terms, children, self.strategy.side, parents)
        if rule.least or rule.most:
            scores = values[0] if rule.most else -values[0]
        else:
            passed = [test.holds(row) for test, row in zip(rule.prefer or rule.avoid, values, strict=True)]
            scores = np.all(passed, axis=0) * (1 if rule.prefer else -1)
        if rule.when:
            distinct, parent_of = np.unique(parents, return_inverse=True)
            before = self._measurer.values([rule.when.term], distinct, self.strategy.side)[0]
            scores = scores * rule.when.holds(before)[parent_of]
        return np.asarray(scores, np.int64)

    def choose(self, keys: I64) -> MoveChoice:
        """Where it is the opponent's turn, every move is allowed."""
        counts, _, children = self.game.expand(keys)
        owners = np.repeat(np.arange(len(keys)), counts)
        verdicts = np.full(len(children), ALLOWED)
        stages: list[tuple[int, Callable[[I64, I64], I64]]] = [
            (BY_SIGHT, self._by_sight),
            (BY_LOOKAHEAD, self._by_lookahead),
            *((index, partial(self._by_rule, rule)) for index, rule in enumerate(self.strategy.rules)),
        ]
        left = np.flatnonzero((self.game.movers(keys) == self.strategy.side)[owners])
        for stage, score in stages:
            left = left[np.bincount(owners[left], minlength=len(keys))[owners[left]] > 1]
            if not len(left):
                break
            is_best = _is_best(score(keys[owners[left]], children[left]), owners[left])
            verdicts[left[~is_best]] = stage
            left = left[is_best]
        return MoveChoice(owners, children, verdicts)

    def moves(self, key: int) -> list[str]:
        """The names of the moves that it allows in a position."""
        choice = self.choose(as_keys(key))
        names = self.game.move_names(np.full_like(choice.children, key), choice.children)
        return [name for name, is_allowed in zip(names, choice.allowed, strict=True) if is_allowed]

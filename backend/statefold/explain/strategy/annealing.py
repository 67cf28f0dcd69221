"""One chain of simulated annealing over drafts of a strategy."""

from collections.abc import Collection
from functools import lru_cache
from math import exp, inf, log
from random import Random
from typing import NamedTuple

import numpy as np

from statefold.explain.strategy.changes import Changer, StrategyDraft, Trouble
from statefold.explain.strategy.search_space import SearchSpace
from statefold.explain.strategy.trial import (
    NO_NODE,
    ColumnRule,
    encode,
    new_path,
    new_tally,
    new_visits,
    rules_allow,
    run_trial,
)
from statefold.kernels import I32

_BOARDS_FOR_FREE = 4
_EASY_RULES = 8
_BOARDS_FOR_A_FURTHER_RULE = 2
_COST_OF_A_RULE = 0.025
_COST_OF_A_TEST = 0.005
_COST_OF_DIFFICULTY = 0.003
"""For the square of a measure's cost, so that two easy rules are taken before one hard one."""
_COST_OF_POSITIONS = 0.01
_SLOWEST_WIN = 3
"""A win may take so many times the moves of perfect play before it costs anything."""
_COST_OF_SLOWNESS = 0.3
_UNTRIED = 0.15
"""What a change that gets no trial counts as."""
_MOVES_IN_A_TRIAL = 120_000
"""A trial that looks at more counts as several."""
_NO_LIMIT = 1 << 30


class ScoredDraft(NamedTuple):
    cost: float
    draft: StrategyDraft
    lookahead: int
    nodes: I32
    """Where it needs a board, and the child to lay down at each."""
    children: I32


class Chain:
    """The cost is the logarithm of the boards to learn, plus a charge for each rule and test."""

    def __init__(self, space: SearchSpace, seed: str, free_rules: Collection[ColumnRule]):
        """`free_rules` cost nothing, so they stay unless they do harm."""
        graph = space.graph
        self._space = space
        self._random = Random(seed)
        self._changer = Changer(space, self._random)
        self._free_rules = free_rules
        self._price = lru_cache(4_096)(self._price_of)
        self._encoded = lru_cache(4_096)(encode)
        self._path = new_path(graph)
        self._pins = np.full(len(graph.is_own), NO_NODE, np.int32)
        self._limits = np.empty_like(graph.checkpoints)
        # A trial writes to the spare pair. If its draft is taken, the two pairs change places.
        self._current = (new_visits(graph), new_tally(graph))
        self._spare = (new_visits(graph), new_tally(graph))
        self._trials = 0
        self._graph = graph
        self._lookahead = 0
        perfect = (int(graph.ranks[graph.starts].max()) + 1) // 2
        self._slowest = _SLOWEST_WIN * max(perfect, 1) if graph.must_win else inf
        self.state: ScoredDraft
        self.best_by_length: dict[int, ScoredDraft] = {}
        """The best that it has met since it was last started, for each number of rules."""

    def _price_of(self, rule: ColumnRule) -> float:
        if rule in self._free_rules:
            return 0
        tests = (*rule.tests, rule.when) if rule.when else rule.tests
        return _COST_OF_A_RULE + sum(
            _COST_OF_A_TEST + _COST_OF_DIFFICULTY * self._space.term(test.column).cost ** 2 for test in tests
        )

    def _encode(self, draft: StrategyDraft) -> I32:
        return np.frombuffer(b"".join(map(self._encoded, draft.rules)), np.int32)

    def _set_limits(self, most: float) -> None:
        """With many starts, a draft is given up early if it does much worse than the present one on the first few."""
        self._limits[-1] = min(most, _NO_LIMIT)
        if len(self._limits) > 1:
            so_far = self._current[1].boards_by
            expected = (so_far[:-1] + 1) * (min(most, _NO_LIMIT) + 1) / (so_far[-1] + 1)
            self._limits[:-1] = np.minimum(expected + 2 * np.sqrt(expected), self._limits[-1])

    def _try(self, draft: StrategyDraft, highest_cost: float) -> float:
        """Takes the draft if it costs no more. Returns how many trials that counts as."""
        price = sum(map(self._price, draft.rules))
        extra = _BOARDS_FOR_FREE + _BOARDS_FOR_A_FURTHER_RULE * max(len(draft.rules) - _EASY_RULES, 0)
        most_boards = exp(highest_cost - price) - extra
        if most_boards < 0:
            return 1
        if highest_cost == inf:
            self._limits[:] = _NO_LIMIT
        else:
            self._set_limits(most_boards)
        visits, tally = self._spare
        self._trials += 1
        for node, child in draft.pins:
            self._pins[node] = child
        rules = self._encode(draft)
        boards = run_trial(self._graph, rules, self._pins, self._limits, self._trials, visits, self._path, tally)
        for node, _ in draft.pins:
            self._pins[node] = NO_NODE
        positions, moves, longest = tally.totals.tolist()
        if boards >= 0:
            cost = log(boards + extra) + price
            if not self._space.goal.has_many_starts:
                cost += _COST_OF_POSITIONS * log(positions + 1)
            if longest > self._slowest:
                cost += _COST_OF_SLOWNESS * (0.3 + log(longest / self._slowest))
            if cost <= highest_cost:
                self._take(draft, cost, boards)
        return max(1, moves / _MOVES_IN_A_TRIAL)

    def _take(self, draft: StrategyDraft, cost: float, boards: int) -> None:
        self._current, self._spare = self._spare, self._current
        visits, tally = self._current
        nodes = tally.boards[:boards].copy()
        met = tuple(pin for pin in draft.pins if visits.laid_marks[pin[0]] == self._trials)
        self.state = ScoredDraft(cost, draft._replace(pins=met), self._lookahead, nodes, visits.laid_children[nodes])
        self._trouble = Trouble(nodes, visits.laid_children, visits.wrong_children, visits.came_from)
        best = self.best_by_length.get(len(draft.rules))
        if best is None or cost < best.cost:
            self.best_by_length[len(draft.rules)] = self.state

    def start(self, draft: StrategyDraft, lookahead: int) -> None:
        if lookahead != self._lookahead:
            self._lookahead = lookahead
            self._graph = self._space.graph_with(lookahead)
        self.best_by_length = {}
        self._try(draft, inf)

    def anneal(self, trials: float, temperature: float) -> None:
        """A change that does not even mend the board that it was aimed at gets no trial."""
        while trials > 0:
            draft = self._changer.change(self.state.draft, self._trouble)
            aimed_at = self._changer.aimed_at
            if not draft or (aimed_at and rules_allow(self._graph, self._encode(draft), *aimed_at)):
                trials -= _UNTRIED
            else:
                trials -= self._try(draft, self.state.cost - temperature * log(1 - self._random.random()))

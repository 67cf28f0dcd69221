"""One chain of simulated annealing over drafts of a strategy."""

from functools import lru_cache
from math import inf, log
from random import Random
from typing import NamedTuple

import numpy as np

from statefold.explain.strategy.changes import Changer, StrategyDraft, Trouble
from statefold.explain.strategy.column_rules import encode
from statefold.explain.strategy.costs import Costs
from statefold.explain.strategy.screening import Earlier, screen
from statefold.explain.strategy.search_space import SearchSpace
from statefold.explain.strategy.steering import steer
from statefold.explain.strategy.trial import NO_NODE, TrialPlan, new_path, new_tally, new_visits, run_trial
from statefold.kernels import I32

_UNREACHED_SHARE = 0.04
"""From a single start, a change may also leave boards unreached, which the screen cannot see."""
_FEWER_POSITIONS = 0.8
"""A trial is cut short as if its change left at least this share of the positions."""
_DRIFTING = 0.15
"""How often a change that mends nothing, and is no simpler, still gets a trial."""
_STEERING_SHARE = 0.15
"""Of the trials."""
_TRIALS_BEFORE_STEERING = 2_000.0
_MOST_MISSES = 12
"""Steering stops when so many pins have not helped."""
_UNTRIED = 0.1
"""What a change that does not apply counts as."""
_POSITIONS_IN_A_TRIAL = 3_500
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
    def __init__(self, space: SearchSpace, costs: Costs, seed: str):
        graph = space.graph
        self._space = space
        self._random = Random(seed)
        self._changer = Changer(space, self._random)
        self._costs = costs
        self._encoded = lru_cache(4_096)(encode)
        self._path = new_path(graph)
        self._pins = np.full(len(graph.is_own), NO_NODE, np.int32)
        self._limits = np.empty_like(graph.checkpoints)
        # A trial writes to the spare pair. If its draft is taken, the two pairs change places.
        self._current = (new_visits(graph), new_tally(graph))
        self._spare = (new_visits(graph), new_tally(graph))
        self._trials = 0
        self._credit = 0.0
        self._until_steering = _TRIALS_BEFORE_STEERING
        self._shuffler = np.random.default_rng(self._random.getrandbits(64))
        self._unreached_share = 0 if space.goal.has_many_starts else _UNREACHED_SHARE
        self._graph = graph
        self._lookahead = 0
        self.state: ScoredDraft
        self.best_by_length: dict[int, ScoredDraft] = {}
        """The best that it has met since it was last started, for each number of rules."""

    def _encode(self, draft: StrategyDraft) -> I32:
        return np.frombuffer(b"".join(map(self._encoded, draft.rules)), np.int32)

    def _set_limits(self, most: float) -> None:
        """With many starts, a draft is given up early if it does much worse than the present one on the first few."""
        self._limits[-1] = min(most, _NO_LIMIT)
        if len(self._limits) > 1:
            so_far = self._current[1].boards_by
            expected = (so_far[:-1] + 1) * (min(most, _NO_LIMIT) + 1) / (so_far[-1] + 1)
            self._limits[:-1] = np.minimum(expected + 2 * np.sqrt(expected), self._limits[-1])

    def _run(self, draft: StrategyDraft, highest_cost: float) -> int:
        """Takes the draft if it costs no more. Returns how many positions the trial looked at."""
        visits, tally = self._spare
        self._trials += 1
        for node, child in draft.pins:
            self._pins[node] = child
        plan = TrialPlan(self._encode(draft), self._pins, self._limits, self._trials)
        boards = run_trial(self._graph, plan, visits, self._path, tally)
        for node, _ in draft.pins:
            self._pins[node] = NO_NODE
        _, positions, longest = tally.totals.tolist()
        cost = self._costs.total(draft.rules, max(boards, 0), positions, longest)
        if boards >= 0 and cost <= highest_cost:
            self._take(draft, cost, boards, positions)
        return int(positions)

    def _try(self, draft: StrategyDraft, highest_cost: float) -> int:
        """Screens a change to the present draft, and runs its trial if it passes. Returns the positions looked at."""
        present = self.state.draft
        most_boards = self._costs.most_boards(draft.rules, _FEWER_POSITIONS * len(self._earlier.others), highest_cost)
        if most_boards < 0:
            return 0
        screened = 0
        if draft.rules != present.rules:
            boards = len(self.state.nodes)
            dearer_by = round(self._costs.total(draft.rules) - self._costs.total(present.rules), 9)
            may_drift = dearer_by < 0 or (dearer_by == 0 and self._random.random() < _DRIFTING)
            spare = int(most_boards + self._unreached_share * boards) - boards
            must_mend = int(not may_drift and len(self._earlier.boards) > 0)
            screened = screen(self._graph, self._encode(draft), self._earlier, must_mend, spare, self._path.moves)
            if screened < 0:
                return -screened
        self._set_limits(most_boards)
        return screened + self._run(draft, highest_cost)

    def _take(self, draft: StrategyDraft, cost: float, boards: int, positions: int) -> None:
        self._current, self._spare = self._spare, self._current
        visits, tally = self._current
        nodes = tally.boards[:boards].copy()
        met = tuple(pin for pin in draft.pins if visits.laid_marks[pin[0]] == self._trials)
        self.state = ScoredDraft(cost, draft._replace(pins=met), self._lookahead, nodes, visits.laid_children[nodes])
        reached = tally.positions[:positions]
        others = reached[visits.laid_marks[reached] != self._trials]
        self._shuffler.shuffle(others)
        unpinned = np.setdiff1d(nodes, [node for node, _ in met]).astype(np.int32) if met else nodes
        self._trouble = Trouble(unpinned, visits.laid_children, visits.wrong_children)
        self._taken = self._trials
        self._earlier = Earlier(unpinned, visits.wrong_children[unpinned], others)
        best = self.best_by_length.get(len(draft.rules))
        if best is None or cost < best.cost:
            self.best_by_length[len(draft.rules)] = self.state

    def start(self, draft: StrategyDraft, lookahead: int) -> None:
        if lookahead != self._lookahead:
            self._lookahead = lookahead
            self._graph = self._space.graph_with(lookahead)
        self.best_by_length = {}
        self._limits[:] = _NO_LIMIT
        self._run(draft, inf)

    def thin_out(self, most_boards: int) -> None:
        """Drops one rule after another, each time the one least missed, to meet good drafts of every shorter length."""
        while True:
            longer = self.state
            rules = longer.draft.rules
            for place in range(len(rules)):
                self._limits[:] = most_boards if self.state is longer else len(self.state.nodes)
                shorter = longer.draft._replace(rules=rules[:place] + rules[place + 1 :])
                self._run(shorter, inf if self.state is longer else self.state.cost)
            if self.state is longer:
                return

    def follow(self, leader: "Chain") -> None:
        self._graph = leader._graph
        self.start(leader.state.draft, leader.state.lookahead)

    def _steer(self) -> int:
        """Tries the most promising changes to its pins. Returns how many positions that looked at."""
        visits = self._current[0]
        met = np.flatnonzero(visits.marks == 2 * self._taken + 1)
        laid_children = np.where(visits.laid_marks == self._taken, visits.laid_children, NO_NODE)
        steering = steer(self._graph, self._encode(self.state.draft), met, laid_children)
        looked_at = len(laid_children)
        if not self._graph.must_win:
            self._graph = self._graph._replace(ranks=(1 + 1_000 * np.log1p(steering.dangers)).astype(np.int32))
            self._limits[:] = _NO_LIMIT
            looked_at += self._run(self.state.draft, inf)
        misses = 0
        for node, child in steering.changes:
            before = self.state
            pins = [pin for pin in before.draft.pins if pin[0] != node] + [(node, child)] * (child != NO_NODE)
            looked_at += self._try(before.draft._replace(pins=tuple(pins)), before.cost)
            misses += self.state.cost >= before.cost
            if misses == _MOST_MISSES:
                break
        return looked_at

    def anneal(self, trials: float, temperature: float) -> None:
        self._credit += trials
        while self._credit > 0:
            if self._until_steering <= 0 and len(self.state.nodes) > 1 and not self._space.goal.has_many_starts:
                spent = max(self._steer() / _POSITIONS_IN_A_TRIAL, _MOST_MISSES)
                self._until_steering = spent / _STEERING_SHARE
            else:
                draft = self._changer.change(self.state.draft, self._trouble)
                highest_cost = self.state.cost - temperature * log(1 - self._random.random())
                spent = max(self._try(draft, highest_cost) / _POSITIONS_IN_A_TRIAL, 1) if draft else _UNTRIED
            self._credit -= spent
            self._until_steering -= spent

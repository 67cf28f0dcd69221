"""The search for a strategy. It is seeded, and bounded by its effort, so it gives the same on any machine."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from statefold.explain.strategy.annealing import Chain, ScoredDraft
from statefold.explain.strategy.changes import MOST_RULES, StrategyDraft
from statefold.explain.strategy.costs import Costs
from statefold.explain.strategy.document import LIMITS, MAX_BOARDS, MAX_LOOKAHEAD, Strategy
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.proof import prove
from statefold.explain.strategy.search_space import SearchSpace
from statefold.outcomes import SIDES
from statefold.progress import Progress, silent

DEFAULT_EFFORT = LIMITS["default_effort"]
MAX_EFFORT = LIMITS["max_effort"]
TRIALS_IN_AN_EFFORT = 1_000
_CHAINS = 2
_ROUNDS = 32
_HOT = 0.05
_COLD = 0.004
_PROBE = 0.004
"""The share of the effort that goes on doing without a lookahead."""
_FEW_BOARDS = 20
_FEW_RULES = 2
_AS_GOOD = 0.05


class _Cycle(NamedTuple):
    """One cooling."""

    share: float
    """Of the effort."""
    starts_afresh: bool
    """Whether one chain begins with nothing, while the other goes on from the best."""
    enough: int = -1
    """The search ends if it leaves no more boards than this."""


_CYCLES = (
    _Cycle(0.016, starts_afresh=True),
    _Cycle(0.04, starts_afresh=True),
    _Cycle(0.11, starts_afresh=False, enough=0),
    _Cycle(0.23, starts_afresh=False, enough=3),
    _Cycle(0.6, starts_afresh=False),
)


@dataclass(frozen=True)
class Found:
    strategy: Strategy
    """The best, with every board that it needs."""
    alternatives: list[Strategy]
    """In order of their rules, each with fewer boards than the one before. The best is among them."""


class Best(NamedTuple):
    """The best so far, without its boards."""

    strategy: Strategy
    boards: int


class _Search:
    def __init__(
        self, space: SearchSpace, seed: int, given: StrategyDraft, effort: int, report: Callable[[float, Best], None]
    ):
        self._space = space
        costs = Costs(space, frozenset(given.rules))
        self._chains = [Chain(space, costs, f"{seed} {index}") for index in range(_CHAINS)]
        self._trials = effort * TRIALS_IN_AN_EFFORT / _CHAINS
        self._report = report
        self._spent = 0.0
        self.best_by_length: dict[int, ScoredDraft] = {}

    @property
    def best(self) -> ScoredDraft:
        return min(self.best_by_length.values(), key=lambda each: each.cost)

    def strategy(self, scored: ScoredDraft) -> Strategy:
        goal = self._space.goal
        rules = tuple(map(self._space.written, scored.draft.rules))
        return Strategy(player=SIDES[goal.player], aim=goal.aim, lookahead=scored.lookahead, rules=rules)

    def _collect(self) -> None:
        for chain in self._chains:
            for length, scored in chain.best_by_length.items():
                if length not in self.best_by_length or scored.cost < self.best_by_length[length].cost:
                    self.best_by_length[length] = scored

    def cool(self, drafts: list[StrategyDraft], lookahead: int, share: float) -> None:
        """Anneals a chain from each draft. After the first few rounds, a chain that falls behind joins the leader."""
        for chain, draft in zip(self._chains, drafts, strict=True):
            chain.start(draft, lookahead)
        self._collect()
        can_change = self._space.measures and len(self._space.own_nodes)
        with ThreadPoolExecutor(_CHAINS) as threads:
            for index, temperature in enumerate(np.geomspace(_HOT, _COLD, _ROUNDS).tolist() if can_change else ()):
                trials = self._trials * share / _ROUNDS
                for running in [threads.submit(chain.anneal, trials, temperature) for chain in self._chains]:
                    running.result()
                self._collect()
                self._spent += share / _ROUNDS
                self._report(self._spent, Best(self.strategy(self.best), len(self.best.nodes)))
                leader = min(self._chains, key=lambda chain: chain.state.cost)
                for chain in self._chains:
                    if 4 * index >= _ROUNDS and chain.state.cost > leader.state.cost + 2 * temperature:
                        chain.follow(leader)

    def run(self, given: StrategyDraft, least_lookahead: int) -> None:
        """The lookahead grows only where a shorter one leaves much to learn.

        Rules that hold a draw need not notice a win, so they keep a lookahead of at least 1, which takes it.
        """
        lookahead = least_lookahead
        least_lookahead = max(least_lookahead, int(self._space.goal.aim == "draw"))
        if not lookahead:
            self.cool([given] * _CHAINS, 0, _PROBE)
            if not len(self.best.nodes) and len(self.best.draft.rules) <= max(_FEW_RULES, len(given.rules)):
                if least_lookahead:
                    self._chains[0].start(self.best.draft, least_lookahead)
                    self._keep_only(self._chains[0].state)
                return
            lookahead = 1
        draft = given
        self.best_by_length = {}
        for cycle in _CYCLES:
            if not cycle.starts_afresh and len(self.best.nodes) > _FEW_BOARDS and lookahead < MAX_LOOKAHEAD:
                lookahead = MAX_LOOKAHEAD
                self.best_by_length = {}
            self.cool([draft, given if cycle.starts_afresh else draft], lookahead, cycle.share)
            if len(self.best.nodes) <= cycle.enough:
                break
            draft = self.best.draft
        self._shorten_lookahead(least_lookahead)

    def _shorten_lookahead(self, least: int) -> None:
        chain = self._chains[0]
        while (best := self.best).lookahead > least:
            chain.start(best.draft, best.lookahead - 1)
            if len(chain.state.nodes) > len(best.nodes) or chain.state.cost > best.cost + _AS_GOOD:
                return
            self._keep_only(chain.state)

    def _keep_only(self, scored: ScoredDraft) -> None:
        """Forgets the drafts that were scored with another lookahead."""
        self.best_by_length = {len(scored.draft.rules): scored}
        for chain in self._chains:
            chain.best_by_length = {}

    def find_shorter_lists(self) -> None:
        self._chains[0].start(self.best.draft, self.best.lookahead)
        self._chains[0].thin_out(MAX_BOARDS)
        self._collect()

    def with_boards(self, scored: ScoredDraft) -> Strategy:
        """A trial may lay down a move in a line that it then abandons. Those boards are left out."""
        nodes = scored.nodes
        children = scored.children
        strategy = self.strategy(scored)
        goal = self._space.goal
        if goal.aim == "win" and not goal.has_many_starts:
            every = strategy.model_copy(update={"boards": tuple(self._space.learnt_boards(nodes, children))})
            is_met = np.isin(self._space.keys[nodes], prove(goal, every).own_positions)
            nodes = nodes[is_met]
            children = children[is_met]
        order = np.argsort(nodes)
        return strategy.model_copy(update={"boards": tuple(self._space.learnt_boards(nodes[order], children[order]))})


def find_strategy(
    goal: Goal,
    *,
    seed: int = 0,
    effort: int = DEFAULT_EFFORT,
    mending: Strategy | None = None,
    progress: Progress = silent,
    show: Callable[[Best], None] = lambda _: None,
) -> Found | Best:
    """Searches on from the rules that it is `mending`, if any. `show` is told of the best so far.

    If the best has more boards than a document holds, they are only counted.
    """
    space = SearchSpace(goal, mending.rules if mending else (), progress)
    given = StrategyDraft(tuple(filter(None, map(space.by_columns, mending.rules if mending else ())))[:MOST_RULES])

    def report(spent: float, best: Best) -> None:
        show(best)
        progress("searching", spent, f"Best so far: {len(best.strategy.rules)} rules and {best.boards:,} boards")

    search = _Search(space, seed, given, effort, report)
    search.run(given, mending.lookahead if mending else 0)
    search.find_shorter_lists()
    best = search.best
    if len(best.nodes) > MAX_BOARDS:
        return Best(search.strategy(best), len(best.nodes))
    strategy = search.with_boards(best)
    alternatives = []
    fewest = MAX_BOARDS + 1
    for _, scored in sorted(search.best_by_length.items()):
        if scored is best or len(scored.nodes) < fewest:
            alternatives.append(strategy if scored is best else search.with_boards(scored))
            fewest = len(scored.nodes)
    return Found(strategy, alternatives)

"""What the search makes least: the logarithm of the boards to learn, plus a charge for each rule and test."""

from collections.abc import Collection
from functools import lru_cache
from math import exp, inf, log

from statefold.explain.strategy.column_rules import ColumnRule, ColumnTest
from statefold.explain.strategy.search_space import SearchSpace

_BOARDS_FOR_FREE = 4
_EASY_RULES = 8
_BOARDS_FOR_A_FURTHER_RULE = 2
_RULE = 0.015
_TEST = 0.003
_EXACT_NUMBER = 0.006
"""A test for exactly 8 is harder to remember, and to believe in, than one for none or for at least 2."""
_DIFFICULTY = 0.002
"""For the square of a measure's cost, so that two easy rules are taken before one hard one."""
_DIFFICULTY_OF_A_CHANGE = 0.5
_POSITIONS = 0.02
"""From a single start, for the logarithm of the positions reached. Fewer tend to need fewer boards."""
_SLOWEST_WIN = 3
"""A win may take so many times the moves of perfect play before it costs anything."""
_BEING_SLOW = 0.1
_SLOWNESS = 0.3

Rules = tuple[ColumnRule, ...]


def _other_things_to_learn(rules: Rules) -> int:
    """What is added to the boards, so that the last few matter less, and a long list of rules more."""
    return _BOARDS_FOR_FREE + _BOARDS_FOR_A_FURTHER_RULE * max(len(rules) - _EASY_RULES, 0)


class Costs:
    def __init__(self, space: SearchSpace, free_rules: Collection[ColumnRule]):
        """`free_rules` cost nothing, so they stay unless they do harm."""
        graph = space.graph
        self._space = space
        self._free_rules = free_rules
        self._of_rule = lru_cache(4_096)(self._price_rule)
        self._positions = 0 if space.goal.has_many_starts else _POSITIONS
        perfect = (int(graph.ranks[graph.starts].max()) + 1) // 2
        self._slowest = _SLOWEST_WIN * max(perfect, 1) if graph.must_win else inf

    def _price_test(self, test: ColumnTest) -> float:
        difficulty = self._space.term(test.column).cost + _DIFFICULTY_OF_A_CHANGE * test.is_change
        is_exact = test.low == test.high != 0
        return _TEST + _DIFFICULTY * difficulty**2 + _EXACT_NUMBER * is_exact

    def _price_rule(self, rule: ColumnRule) -> float:
        if rule in self._free_rules:
            return 0
        tests = (*rule.tests, rule.when) if rule.when else rule.tests
        return _RULE + sum(map(self._price_test, tests))

    def total(self, rules: Rules, boards: int = 0, positions: float = 0, longest: int = 0) -> float:
        cost = log(boards + _other_things_to_learn(rules)) + sum(map(self._of_rule, rules))
        if longest > self._slowest:
            cost += _BEING_SLOW + _SLOWNESS * log(longest / self._slowest)
        return cost + self._positions * log(positions + 1)

    def most_boards(self, rules: Rules, positions: float, highest_cost: float) -> float:
        """How many the rules could have within that cost. It is negative if none would do."""
        return _other_things_to_learn(rules) * (exp(highest_cost - self.total(rules, 0, positions)) - 1)

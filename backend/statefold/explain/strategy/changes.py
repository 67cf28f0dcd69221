"""Small random changes to a strategy. Most are aimed at one of the boards where its rules go wrong."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from statefold.explain.strategy.column_rules import AVOID, LEAST, MOST, PREFER, UNBOUNDED, ColumnRule, ColumnTest
from statefold.explain.strategy.document import MAX_TESTS
from statefold.explain.strategy.search_space import SearchSpace
from statefold.kernels import I32
from statefold.rules.measures.moves import LOOKING_AHEAD

MOST_RULES = 12
_DRAWS_OF_A_MEASURE = 12
_SIGN_BOUNDS = ((-UNBOUNDED, -1), (-UNBOUNDED, 0), (0, 0), (0, UNBOUNDED), (1, UNBOUNDED))
"""A measure falls, does not rise, stays, does not fall, or rises."""


class StrategyDraft(NamedTuple):
    rules: tuple[ColumnRule, ...]
    pins: tuple[tuple[int, int], ...] = ()
    """Nodes, each with a child to lay down whatever the rules say, to steer play away from trouble."""


class Trouble(NamedTuple):
    """Where a draft's rules go wrong, from its trial."""

    nodes: I32
    laid_children: I32
    wrong_children: I32


class _MovePair(NamedTuple):
    """A position, a move to prefer there, and a move to prefer it to."""

    node: int
    good: int
    wrong: int


def _with(items: tuple[ColumnRule, ...], place: int, *new: ColumnRule, replacing: int = 1) -> tuple[ColumnRule, ...]:
    return (*items[:place], *new, *items[place + replacing :])


class Changer:
    def __init__(self, space: SearchSpace, random: Random):
        self._space = space
        self._random = random
        self._value: Callable[[int, int], int] = space.columns.item
        self._ease = list(accumulate(1 / max(term.cost, 1) ** 1.5 for term in space.measures))
        self._is_static = [not term.uses(*LOOKING_AHEAD) for term in space.measures]
        # That a yes-or-no measure has changed is better said by tests before and after the move.
        self._can_change = [
            is_static and high - low > 1 for is_static, (low, high) in zip(self._is_static, space.ranges, strict=True)
        ]
        weights = {
            self._insert: 22,
            self._replace: 16,
            self._add_test: 12,
            self._replace_test: 12,
            self._restrict: 8,
            self._drop: 4,
            self._drop_test: 4,
            self._move: 10,
            self._shift_bound: 6,
            self._drop_and_insert: 6,
        }
        self._changes = list(weights)
        self._weights = list(accumulate(weights.values()))

    def change(self, draft: StrategyDraft, trouble: Trouble) -> StrategyDraft | None:
        """None if the change that was drawn does not apply."""
        self._trouble = trouble
        make = self._changes[self._weighted_index(self._weights)]
        changed = make(draft) if draft.rules or make == self._insert else None
        return changed if changed and changed != draft and len(changed.rules) <= MOST_RULES else None

    # Parts of rules

    def _index(self, length: int) -> int:
        return int(self._random.random() * length)

    def _weighted_index(self, running_totals: Sequence[float]) -> int:
        return bisect(running_totals, self._random.random() * running_totals[-1])

    def _good_children(self, node: int) -> list[int]:
        keeps = self._space.graph.keeps
        return [child for child in self._space.children(node).tolist() if keeps[child]]

    def _lesson(self) -> _MovePair:
        nodes, laid_children, wrong_children = self._trouble
        if self._random.random() < len(nodes) / (len(nodes) + 1):
            node = nodes.item(self._index(len(nodes)))
            is_laid = self._random.random() < 0.5
            good = laid_children.item(node) if is_laid else self._random.choice(self._good_children(node))
            return _MovePair(node, good, wrong_children.item(node))
        node = self._space.own_nodes.item(self._index(len(self._space.own_nodes)))
        children = self._space.children(node)
        return _MovePair(
            node, self._random.choice(self._good_children(node)), children.item(self._index(len(children)))
        )

    def _column(self, first: int, second: int, *, static: bool = False) -> int | None:
        """A measure that tells two nodes apart. Easy ones are the likeliest."""
        for _ in range(_DRAWS_OF_A_MEASURE):
            column = self._weighted_index(self._ease)
            if self._value(column, first) != self._value(column, second) and (self._is_static[column] or not static):
                return column
        return None

    def _bounded(self, column: int, passing: int, failing: int) -> ColumnTest:
        """Bounds that one value is within, and another is not."""
        if self._random.random() < 0.2:
            return ColumnTest(column, low=passing, high=passing)
        slack = self._index(abs(passing - failing))
        if passing < failing:
            return ColumnTest(column, high=passing + slack)
        return ColumnTest(column, low=passing - slack)

    def _test(self, node: int, passing: int, failing: int) -> ColumnTest | None:
        """One that the node's move to one child passes, and its move to another fails."""
        column = self._column(passing, failing)
        if column is None:
            return None
        before = self._value(column, node)
        wanted = self._value(column, passing)
        unwanted = self._value(column, failing)
        if self._can_change[column] and self._random.random() < 0.4:
            telling = [
                b for b in _SIGN_BOUNDS if b[0] <= wanted - before <= b[1] and not b[0] <= unwanted - before <= b[1]
            ]
            if telling:
                return ColumnTest(column, True, *self._random.choice(telling))
        return self._bounded(column, wanted, unwanted)

    def _when(self, passing: int, failing: int) -> ColumnTest | None:
        column = self._column(passing, failing, static=True)
        return (
            None
            if column is None
            else self._bounded(column, self._value(column, passing), self._value(column, failing))
        )

    def _other_node(self) -> int:
        return int(self._space.own_nodes.item(self._index(len(self._space.own_nodes))))

    def _new_rule(self) -> ColumnRule | None:
        node, good, wrong = self._lesson()
        when = self._when(node, self._other_node()) if self._random.random() < 0.25 else None
        chance = self._random.random()
        if chance < 0.5:
            column = self._column(good, wrong)
            if column is None:
                return None
            kind = LEAST if self._value(column, good) < self._value(column, wrong) else MOST
            return ColumnRule(kind, (ColumnTest(column),), when)
        kind = PREFER if chance < 0.8 else AVOID
        passing, failing = (good, wrong) if kind == PREFER else (wrong, good)
        tests = [self._test(node, passing, failing)]
        if kind == AVOID or self._random.random() < 0.4:
            tests.append(self._test(node, passing, self._index(len(self._space.keys))))
        return None if None in tests else ColumnRule(kind, tuple(filter(None, tests)), when)

    # Changes

    def _insert(self, draft: StrategyDraft) -> StrategyDraft | None:
        rule = self._new_rule()
        place = self._index(len(draft.rules) + 1)
        return rule and draft._replace(rules=_with(draft.rules, place, rule, replacing=0))

    def _replace(self, draft: StrategyDraft) -> StrategyDraft | None:
        rule = self._new_rule()
        return rule and draft._replace(rules=_with(draft.rules, self._index(len(draft.rules)), rule))

    def _drop(self, draft: StrategyDraft) -> StrategyDraft:
        return draft._replace(rules=_with(draft.rules, self._index(len(draft.rules))))

    def _drop_and_insert(self, draft: StrategyDraft) -> StrategyDraft | None:
        return self._insert(self._drop(draft))

    def _move(self, draft: StrategyDraft) -> StrategyDraft:
        place = self._index(len(draft.rules))
        others = _with(draft.rules, place)
        return draft._replace(rules=_with(others, self._index(len(others) + 1), draft.rules[place], replacing=0))

    def _rewrite(
        self, draft: StrategyDraft, rewrite: Callable[[ColumnRule], ColumnRule | None]
    ) -> StrategyDraft | None:
        place = self._index(len(draft.rules))
        rule = rewrite(draft.rules[place])
        return rule and draft._replace(rules=_with(draft.rules, place, rule))

    def _with_new_test(self, rule: ColumnRule, kept: tuple[ColumnTest, ...]) -> ColumnRule | None:
        node, good, wrong = self._lesson()
        test = self._test(node, good, wrong) if rule.kind == PREFER else self._test(node, wrong, good)
        fits = test and rule.kind in (PREFER, AVOID) and len(kept) < MAX_TESTS
        return rule._replace(tests=(*kept, test)) if test and fits else None

    def _less_a_test(self, rule: ColumnRule) -> tuple[ColumnTest, ...]:
        place = self._index(len(rule.tests))
        return rule.tests[:place] + rule.tests[place + 1 :]

    def _add_test(self, draft: StrategyDraft) -> StrategyDraft | None:
        return self._rewrite(draft, lambda rule: self._with_new_test(rule, rule.tests))

    def _replace_test(self, draft: StrategyDraft) -> StrategyDraft | None:
        return self._rewrite(draft, lambda rule: self._with_new_test(rule, self._less_a_test(rule)))

    def _drop_test(self, draft: StrategyDraft) -> StrategyDraft | None:
        def loosen(rule: ColumnRule) -> ColumnRule:
            if len(rule.tests) == 1 or (rule.when and self._random.random() < 0.5):
                return rule._replace(when=None)
            return rule._replace(tests=self._less_a_test(rule))

        return self._rewrite(draft, loosen)

    def _restrict(self, draft: StrategyDraft) -> StrategyDraft | None:
        when = self._when(self._other_node(), self._lesson().node)
        return when and self._rewrite(draft, lambda rule: rule._replace(when=when))

    def _shifted(self, test: ColumnTest) -> ColumnTest:
        if test.is_change:
            return ColumnTest(test.column, True, *self._random.choice(_SIGN_BOUNDS))
        step = self._random.choice((-1, 1))
        low, high = (bound if abs(bound) == UNBOUNDED else bound + step for bound in (test.low, test.high))
        return ColumnTest(test.column, False, low, high)

    def _shift_bound(self, draft: StrategyDraft) -> StrategyDraft | None:
        def shift(rule: ColumnRule) -> ColumnRule | None:
            if rule.when and self._random.random() < 0.5:
                return rule._replace(when=self._shifted(rule.when))
            if rule.kind in (LEAST, MOST):
                return None
            place = self._index(len(rule.tests))
            return rule._replace(
                tests=(*rule.tests[:place], self._shifted(rule.tests[place]), *rule.tests[place + 1 :])
            )

        return self._rewrite(draft, shift)

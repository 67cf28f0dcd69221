"""Rules as the search holds them: by columns of measures that are worked out once."""

from typing import NamedTuple

import numpy as np

from statefold.explain.strategy.document import MAX_TESTS
from statefold.kernels import I16, I32, helper

LEAST, MOST, PREFER, AVOID = range(4)
_TEST_WIDTH = 4
_RULE_WIDTH = 1 + _TEST_WIDTH * (1 + MAX_TESTS)
UNBOUNDED = 1 << 20
NO_COLUMN = -1


class ColumnTest(NamedTuple):
    """Bounds on a column of measures after the move, or on its change."""

    column: int
    is_change: bool = False
    low: int = -UNBOUNDED
    high: int = UNBOUNDED


class ColumnRule(NamedTuple):
    """A `Rule`, by columns. One that makes a measure least or most has a single test, without bounds."""

    kind: int
    tests: tuple[ColumnTest, ...]
    when: ColumnTest | None = None


def encode(rule: ColumnRule) -> bytes:
    """`_RULE_WIDTH` integers: its kind, its `when`, and its tests, of which the last is repeated to fill the room."""
    tests = (rule.when or ColumnTest(NO_COLUMN), *rule.tests, *rule.tests[-1:] * (MAX_TESTS - len(rule.tests)))
    return np.array([rule.kind, *(number for test in tests for number in test)], np.int32).tobytes()


@helper
def narrow(columns: I16, size: int, rules: I32, node: int, moves: I32, span: tuple[int, int]) -> int:
    """Keeps the moves that the rules allow at the front of the span. Returns where they end."""

    # These are closures, since Numba counts references to each array that it hands to a helper.
    def bounds(at: int) -> tuple[int, int, int]:
        """Where a test's column begins, and its bounds on a child."""
        begin = rules[at] * size
        before = columns[np.uint64(begin + node)] * rules[at + 1]
        return begin, rules[at + 2] + before, rules[at + 3] + before

    def within(test: tuple[int, int, int], position: int) -> bool:
        value = columns[np.uint64(test[0] + position)]
        return bool((test[1] <= value) & (value <= test[2]))

    first, end = span
    at = 0
    while at < len(rules) and end - first > 1:
        kind = rules[at]
        applies = rules[at + 1] == NO_COLUMN or within(bounds(at + 1), node)
        one = bounds(at + 1 + _TEST_WIDTH)
        kept = first
        if applies and kind <= MOST:
            sign = 1 if kind == LEAST else -1
            best = UNBOUNDED
            for place in range(first, end):
                child = moves[np.uint64(place)]
                value = sign * columns[np.uint64(one[0] + child)]
                kept = first if value < best else kept
                best = min(best, value)
                moves[np.uint64(kept)] = child
                kept += value == best
        elif applies:
            two = bounds(at + 1 + 2 * _TEST_WIDTH)
            three = bounds(at + 1 + 3 * _TEST_WIDTH)
            foremost = moves[np.uint64(first)]
            for place in range(first, end):
                child = moves[np.uint64(place)]
                moves[np.uint64(kept)] = child
                kept += (within(one, child) & within(two, child) & within(three, child)) == (kind == PREFER)
            moves[np.uint64(first)] = moves[np.uint64(first)] if kept > first else foremost
        end = kept if kept > first else end
        at += _RULE_WIDTH
    return end

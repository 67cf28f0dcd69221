"""A quick trial of a list of rules: how many boards must be learnt by sight for it to reach the aim.

A depth-first search follows the rules against every reply. Where a move that they allow gives up the aim, it lays down
a good move. Where a win goes round in a circle, it lays down a move that brings the end nearer.
"""

from typing import NamedTuple

import numpy as np

from statefold.explain.strategy.document import MAX_TESTS
from statefold.kernels import I16, I32, I64, Flags, Out, helper, kernel

LEAST, MOST, PREFER, AVOID = range(4)
_TEST_WIDTH = 4
_RULE_WIDTH = 1 + _TEST_WIDTH * (1 + MAX_TESTS)
UNBOUNDED = 1 << 20
NO_NODE = -1
_SCREENED = 4
"""The screen looks at one in so many positions."""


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
    tests = (rule.when or ColumnTest(NO_NODE), *rule.tests, *rule.tests[-1:] * (MAX_TESTS - len(rule.tests)))
    return np.array([rule.kind, *(number for test in tests for number in test)], np.int32).tobytes()


class TrialGraph(NamedTuple):
    """The nodes that a good strategy could meet, and their children. Only those that go on have moves."""

    offsets: I64
    targets: I32
    """Each node's moves are in order of their outlook, the best first."""
    foreseen: I32
    """How many of each node's moves the lookahead allows."""
    is_own: Flags
    keeps: Flags
    ranks: I32
    """A good move is laid down to the child of least rank. For a win, that is its distance from the end."""
    columns: I16
    """One after another, each with a value for every node."""
    starts: I32
    checkpoints: I32
    """Numbers of starts, ascending to all of them, after which the boards so far are counted."""
    must_win: int


class Visits(NamedTuple):
    """What a trial leaves for each node. An entry is stale unless its mark is the trial's."""

    marks: Out[I32]
    """Twice the trial's number while the node is on the path, and one more when it is done."""
    laid_marks: Out[I32]
    """The trial's number, if a move is laid down there."""
    laid_children: Out[I32]
    wrong_children: Out[I32]
    """Where a move is laid down, a move that the rules would have allowed."""
    longest: Out[I32]


class TrialPath(NamedTuple):
    """The search's stack. The moves left at each depth are `moves[cursors[depth]:ends[depth]]`."""

    nodes: Out[I32]
    cursors: Out[I64]
    ends: Out[I64]
    moves: Out[I32]


class TrialTally(NamedTuple):
    boards: Out[I32]
    """The nodes where a move is laid down."""
    positions: Out[I32]
    """The nodes where the player moves. A win may meet one more than once, and then not all are listed."""
    boards_by: Out[I32]
    """How many there were at each checkpoint."""
    totals: Out[I64]
    """The player's positions, and the most moves of the player's in a game."""


class Earlier(NamedTuple):
    """The player's positions in an earlier trial."""

    boards: I32
    """Where its rules went wrong, and the child that each wrongly allowed."""
    wrong_children: I32
    others: I32
    """The rest, shuffled."""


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
        applies = rules[at + 1] < 0 or within(bounds(at + 1), node)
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


@kernel
def screen(graph: TrialGraph, rules: I32, earlier: Earlier, fewest_mended: int, spare: int, moves: Out[I32]) -> int:
    """A guess at whether the rules deserve a trial, from the positions that an earlier trial met.

    They must mend some of its boards. They may go wrong in as many of its other positions, and in `spare` more.
    Returns how many positions it looked at, negated if the rules fail.
    """
    offsets, targets, foreseen, _, keeps, _, columns, _, _, _ = graph
    boards, wrong_children, others = earlier

    def goes_wrong(node: int, wrong: int) -> bool:
        for place in range(foreseen[node]):
            moves[np.uint64(place)] = targets[np.uint64(offsets[node] + place)]
        found = False
        for place in range(narrow(columns, len(keeps), rules, node, moves, (0, foreseen[node]))):
            found |= (moves[place] == wrong) | (not keeps[moves[place]])
        return found

    mended = 0
    for index in range(len(boards)):
        mended += not goes_wrong(boards[index], wrong_children[index])
    if mended < fewest_mended or mended + spare < 0:
        return -len(boards) - 1
    broken = 0
    sampled = len(others) // _SCREENED
    for index in range(sampled):
        if goes_wrong(others[index], NO_NODE):
            broken += 1
            expected = (mended + spare) * (index + 1) / len(others)
            if broken > min(expected + 1.5 * np.sqrt(expected) + 1, mended + spare):
                return -len(boards) - index - 1
    return len(boards) + sampled + 1


@helper
def _good_child(graph: TrialGraph, marks: I32, node: int, on_path: int) -> int:
    """The move to lay down. A draw goes back to a position that it has met, if it can."""
    best = NO_NODE
    least = 1 << 40
    for move in range(graph.offsets[node], graph.offsets[node + 1]):
        child = graph.targets[move]
        is_met = marks[child] >= on_path
        rank = 2 * graph.ranks[child] - is_met if graph.must_win else graph.ranks[child] * (not is_met)
        if graph.keeps[child] and rank < least:
            best = child
            least = rank
    return best


@helper
def _depth_to_mend(graph: TrialGraph, path: TrialPath, depth: int, repeated: int) -> int:
    """On the cycle that ends the path: the player's node nearest the end whose move does not bring it nearer."""
    best = -1
    child = repeated
    while True:
        node = path.nodes[depth]
        stalls = graph.is_own[node] and graph.ranks[child] >= graph.ranks[node]
        if stalls and (best < 0 or graph.ranks[node] < graph.ranks[path.nodes[best]]):
            best = depth
        if node == repeated:
            return best
        child = node
        depth -= 1


@kernel
def run_trial(
    graph: TrialGraph,
    rules: I32,
    pins: I32,
    limits: I32,
    number: int,
    visits: Visits,
    path: TrialPath,
    tally: TrialTally,
) -> int:
    """Returns how many boards there are, or -1 as soon as they pass the limit for the next checkpoint.

    `pins` has the child to lay down at each node whatever the rules say, or `NO_NODE`.
    """
    offsets, targets, foreseen, is_own, keeps, _, columns, starts, checkpoints, must_win = graph
    marks, laid_marks, laid_children, wrong_children, longest = visits
    nodes, cursors, ends, moves = path
    laid_nodes, own_nodes, boards_by, totals = tally
    size = len(is_own)
    on_path = 2 * number
    boards = positions = most = checkpoint = 0
    for index, start in enumerate(starts):
        depth = -1
        node = start if marks[start] < on_path else NO_NODE
        while node != NO_NODE or depth >= 0:
            mended = wrong = NO_NODE
            if node != NO_NODE:
                first = ends[depth] if depth >= 0 else 0
                end = first + foreseen[node]
                for place in range(end - first):
                    moves[np.uint64(first + place)] = targets[np.uint64(offsets[node] + place)]
                depth += 1
                nodes[depth] = node
                marks[node] = on_path
                longest[node] = 0
                if is_own[node]:
                    own_nodes[min(positions, size - 1)] = node
                    positions += 1
                    end = narrow(columns, size, rules, node, moves, (first, end))
                    for place in range(first, end):
                        wrong = wrong if keeps[moves[np.uint64(place)]] else moves[np.uint64(place)]
                    if laid_marks[node] == number:
                        mended = laid_children[node]
                    elif pins[node] != NO_NODE:
                        mended = pins[node]
                    elif wrong != NO_NODE:
                        mended = _good_child(graph, marks, node, on_path)
                    wrong = moves[first] if wrong == NO_NODE else wrong
                cursors[depth] = first
                ends[depth] = end
                node = NO_NODE
            elif cursors[depth] == ends[depth]:
                marks[nodes[depth]] = on_path + 1
                most = max(most, longest[nodes[depth]])
                depth -= 1
            else:
                parent = nodes[depth]
                child = moves[np.uint64(cursors[depth])]
                if marks[child] < on_path:
                    node = child
                elif marks[child] > on_path or not must_win:
                    longest[parent] = max(longest[parent], longest[child] + is_own[parent])
                    cursors[depth] += 1
                else:
                    back = _depth_to_mend(graph, path, depth, child)
                    for abandoned in nodes[back + 1 : depth + 1]:
                        marks[abandoned] = 0
                    depth = back
                    wrong = moves[cursors[depth]]
                    mended = _good_child(graph, marks, nodes[depth], on_path)
            if mended != NO_NODE:
                parent = nodes[depth]
                cursors[depth] = ends[depth] - 1
                moves[cursors[depth]] = laid_children[parent] = mended
                longest[parent] = 0
                if laid_marks[parent] != number:
                    laid_marks[parent] = number
                    wrong_children[parent] = wrong
                    laid_nodes[boards] = parent
                    boards += 1
                    if boards > limits[checkpoint]:
                        totals[0] = positions
                        return -1
        if index + 1 == checkpoints[checkpoint]:
            boards_by[checkpoint] = boards
            checkpoint += 1
    totals[0] = positions
    totals[1] = most
    return boards


def new_visits(graph: TrialGraph) -> Visits:
    return Visits(*np.zeros((len(Visits._fields), len(graph.is_own)), np.int32))


def new_path(graph: TrialGraph) -> TrialPath:
    size = len(graph.is_own)
    return TrialPath(
        np.empty(size, np.int32),
        np.empty(size, np.int64),
        np.empty(size, np.int64),
        np.empty(len(graph.targets), np.int32),
    )


def new_tally(graph: TrialGraph) -> TrialTally:
    boards, positions = np.empty((2, len(graph.is_own)), np.int32)
    return TrialTally(boards, positions, np.zeros_like(graph.checkpoints), np.zeros(2, np.int64))

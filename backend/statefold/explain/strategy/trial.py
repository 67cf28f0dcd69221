"""A quick trial of a list of rules: how many boards must be learnt by sight for it to reach the aim.

A depth-first search follows the rules against every reply. Where a move that they allow gives up the aim, it lays down
a good move. Where a win goes round in a circle, it lays down a move that brings the end nearer.
"""

from typing import NamedTuple

import numpy as np

from statefold.explain.strategy.column_rules import narrow
from statefold.kernels import I16, I32, I64, Flags, Out, helper, kernel

NO_NODE = -1
_BOARDS, _POSITIONS, _LONGEST = range(3)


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


class TrialPlan(NamedTuple):
    rules: I32
    """Each as `encode` gives it."""
    pins: I32
    """The child to lay down at each node whatever the rules say, or `NO_NODE`."""
    limits: I32
    """The most boards that there may be at each checkpoint."""
    number: int
    """Greater than that of any earlier trial with the same `Visits`."""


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
    """The number of boards, that of the player's positions, and the most moves of the player's in a game."""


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
def run_trial(graph: TrialGraph, plan: TrialPlan, visits: Visits, path: TrialPath, tally: TrialTally) -> int:
    """Returns how many boards there are, or -1 as soon as they pass the limit for the next checkpoint."""
    offsets, targets, foreseen, is_own, keeps, _, columns, starts, checkpoints, must_win = graph
    rules, pins, limits, number = plan
    marks, laid_marks, laid_children, wrong_children, longest = visits
    nodes, cursors, ends, moves = path
    laid_nodes, own_nodes, boards_by, totals = tally
    on_path = 2 * number
    totals[:] = 0

    def lay_down(depth: int, child: int) -> None:
        """Plays only this move at that depth, in place of the one at its cursor."""
        node = nodes[depth]
        if laid_marks[node] != number:
            laid_marks[node] = number
            wrong_children[node] = moves[cursors[depth]]
            laid_nodes[totals[_BOARDS]] = node
            totals[_BOARDS] += 1
        laid_children[node] = child
        longest[node] = 0
        cursors[depth] = ends[depth] - 1
        moves[cursors[depth]] = child

    def choose_moves(depth: int, node: int) -> None:
        own_nodes[min(totals[_POSITIONS], len(own_nodes) - 1)] = node
        totals[_POSITIONS] += 1
        ends[depth] = narrow(columns, len(is_own), rules, node, moves, (cursors[depth], ends[depth]))
        laid = laid_children[node] if laid_marks[node] == number else pins[node]
        for place in range(cursors[depth], ends[depth]):
            if laid == NO_NODE and not keeps[moves[np.uint64(place)]]:
                cursors[depth] = place
                laid = _good_child(graph, marks, node, on_path)
        if laid != NO_NODE:
            lay_down(depth, laid)

    def enter(depth: int, node: int) -> None:
        first = ends[depth - 1] if depth else 0
        for place in range(foreseen[node]):
            moves[np.uint64(first + place)] = targets[np.uint64(offsets[node] + place)]
        nodes[depth] = node
        cursors[depth] = first
        ends[depth] = first + foreseen[node]
        marks[node] = on_path
        longest[node] = 0
        if is_own[node]:
            choose_moves(depth, node)

    checkpoint = 0
    for index, start in enumerate(starts):
        depth = -1
        if marks[start] < on_path:
            depth = 0
            enter(depth, start)
        while depth >= 0:
            node = nodes[depth]
            if totals[_BOARDS] > limits[checkpoint]:
                return -1
            if cursors[depth] == ends[depth]:
                marks[node] = on_path + 1
                depth -= 1
                continue
            child = moves[np.uint64(cursors[depth])]
            if marks[child] < on_path:
                depth += 1
                enter(depth, child)
            elif marks[child] > on_path or not must_win:
                longest[node] = max(longest[node], longest[child] + is_own[node])
                cursors[depth] += 1
            else:
                back = _depth_to_mend(graph, path, depth, child)
                marks[nodes[back + 1 : depth + 1]] = 0
                depth = back
                lay_down(depth, _good_child(graph, marks, nodes[depth], on_path))
        totals[_LONGEST] = max(totals[_LONGEST], longest[start])
        if index + 1 == checkpoints[checkpoint]:
            boards_by[checkpoint] = totals[_BOARDS]
            checkpoint += 1
    return int(totals[_BOARDS])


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
    return TrialTally(boards, positions, np.zeros_like(graph.checkpoints), np.zeros(3, np.int64))

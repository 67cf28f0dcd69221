"""Solving a space by partitions.

Each is solved exactly for what it knows of its ghosts, and again whenever one of those changes. A change only ever
brings a win nearer, so this comes to an end.
"""

from typing import NamedTuple

import numpy as np

from statefold.arrays import indices_of
from statefold.engine.partitions.partition import Partition
from statefold.engine.partitions.scheduler import Scheduler
from statefold.engine.partitions.spaces import SpaceColumns, load_space
from statefold.engine.solver import KnownChildren, Solution, packed_values, unpack_values
from statefold.kernels import I32, I64, U8, Out, kernel
from statefold.outcomes import FIRST_WINS

_NO_WIN = 1 << 31


class GhostValues(NamedTuple):
    values: I32


class NodeValues(NamedTuple):
    winners: U8
    plies: I32


@kernel
def _read_ghosts(offsets: I64, targets: I32, movers: U8, ghosts: I32, move_counts: Out[I32], best: Out[I32]) -> None:
    """A node's moves to ghosts count as one: to its quickest win, or if they all lose, to its slowest loss."""
    size = len(movers)
    for node in range(size):
        outside = decided = slowest = 0
        quickest = _NO_WIN
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            if targets[move] >= size:
                value = ghosts[np.uint32(targets[move] - size)]
                outside += 1
                decided += value != 0
                slowest = max(slowest, value)
                quickest = min(quickest, value if value & FIRST_WINS << movers[node] else _NO_WIN)
        move_counts[node] = offsets[node + 1] - offsets[node] - max(outside - 1, 0)
        best[node] = quickest if quickest != _NO_WIN else slowest if decided == outside else 0


def _values_with(partition: Partition, ghost_values: I32) -> I32:
    columns = partition.load(SpaceColumns)
    move_counts, best = np.empty((2, partition.size), np.int32)
    _read_ghosts(columns.offsets, columns.targets, columns.movers, ghost_values, move_counts, best)
    parents = indices_of(best)
    parents = parents[np.argsort(best[parents])]
    return packed_values(load_space(partition), columns.endings, move_counts, KnownChildren(parents, best[parents]))


def _solve(partition: Partition) -> None:
    if partition.is_first_visit:
        partition.save(GhostValues(np.zeros(len(partition.ghosts), np.int32)))
    ghost_values = partition.edit(GhostValues).values
    for ghosts, values in partition.received("values"):
        ghost_values[ghosts - partition.size] = values
    values = _values_with(partition, ghost_values)
    solution = unpack_values(values)
    if partition.is_first_visit or partition.is_retry:
        changed = solution.winners > 0
    else:
        before = partition.load_copy(NodeValues)
        changed = (solution.winners != before.winners) | (solution.plies != before.plies)
        if not changed.any():
            return
    partition.save(NodeValues(solution.winners, solution.plies))
    partition.send_to_parents("values", indices_of(changed), values[changed])


def solve_partitions(scheduler: Scheduler) -> Solution:
    scheduler.begin("solve")
    scheduler.settle_up(_solve)
    winners = scheduler.joined(lambda each: each.load(NodeValues).winners)
    return Solution(winners, scheduler.joined(lambda each: each.load(NodeValues).plies))

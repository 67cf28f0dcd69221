"""The operator for a race to build a barrier between a piece and its goal."""

from itertools import chain, combinations
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from statefold.kernels import I64, U8, Out, helper, kernel, lowest_bit
from statefold.rules.measures.bit_sets import as_sets, flood, points_in, related
from statefold.rules.measures.board_tables import UNREACHABLE, BoardTables, shortest_paths
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, Points, operator

MOST_IN_A_BARRIER = 4
GREATEST_LEAD = 7


class _Barriers(NamedTuple):
    """For one kind of piece."""

    sets: I64
    insides: I64
    """The points that each cuts off from the goal."""
    steps: U8
    """By two points: the fewest of the piece's steps between them."""


class _Builders(NamedTuple):
    points: int
    walks: U8
    """By kind and two points: the fewest of its moves between them."""
    cells: U8
    """By position and point."""
    sets: I64
    """By position."""


@cached(LRUCache(32), key=lambda tables, kind: (tables.token, kind), lock=Lock())
def _barriers(tables: BoardTables, kind: int) -> _Barriers:
    """Each is just the points that one step leads to from its inside, which hangs together."""
    movement = tables.movements[kind]
    steps = movement.goes & (movement.passes == 0)
    is_used = steps.any(axis=0) | steps.any(axis=1)
    player = tables.board.kinds[kind].player
    goal = as_sets(tables.flags([] if player is None else tables.geometry.goals[player]))
    bits = (1 << np.flatnonzero(is_used)).tolist()
    chosen = chain.from_iterable(combinations(bits, size) for size in range(1, MOST_IN_A_BARRIER + 1))
    sets = np.fromiter(map(sum, chosen), np.int64)
    free = as_sets(is_used) & ~sets
    cut_off = free & ~flood(goal & free, free, steps.T)
    found = [(sets[:0], sets[:0])]
    while cut_off.any():
        sets = sets[cut_off != 0]
        cut_off = cut_off[cut_off != 0]
        inside = flood(cut_off & -cut_off, cut_off, steps | steps.T)
        is_tight = related(inside, steps) & ~inside == sets
        found.append((sets[is_tight], inside[is_tight]))
        cut_off = cut_off & ~inside
    barriers, insides = map(np.concatenate, zip(*found, strict=True))
    return _Barriers(barriers, insides, shortest_paths(steps).astype(np.uint8).ravel())


@helper
def _order_gaps(barrier: int, steps: U8, gaps: I64) -> int:
    """Lists a barrier's points from the nearest, and gives how many they are. `steps` lead to each point."""
    count = 0
    while barrier:
        point = lowest_bit(barrier)
        place = count
        while place and steps[gaps[place - 1]] > steps[point]:
            gaps[place] = gaps[place - 1]
            place -= 1
        gaps[place] = point
        count += 1
        barrier &= barrier - 1
    return count


@kernel
def _race(barriers: _Barriers, builders: _Builders, walkers: I64, leads: Out[I64], best: Out[I64]) -> None:
    """Raises each lead to that of the best barrier, by trying each way to give its points to the builders."""
    points = builders.points
    gaps = np.zeros(MOST_IN_A_BARRIER, np.int64)
    # By depth of the search: the builders that are free and those yet to be tried, the moves so far and the lead.
    free, untried, spent, lead = np.zeros((4, MOST_IN_A_BARRIER + 1), np.int64)
    for i in range(len(walkers)):
        for number in range(len(barriers.sets)):
            if not walkers[i] & barriers.insides[number]:
                continue
            steps = barriers.steps[lowest_bit(walkers[i]) * points :]
            size = _order_gaps(barriers.sets[number], steps, gaps)
            free[0] = untried[0] = builders.sets[i]
            lead[0] = GREATEST_LEAD
            depth = 0
            while depth >= 0:
                if depth == size:
                    leads[i] = lead[depth]
                    best[i] = barriers.sets[number]
                if lead[depth] <= leads[i] or not untried[depth]:
                    depth -= 1
                    continue
                builder = lowest_bit(untried[depth])
                untried[depth] &= untried[depth] - 1
                moves = builders.walks[(builders.cells[i * points + builder] * points + builder) * points + gaps[depth]]
                spent[depth + 1] = spent[depth] + moves
                spare = steps[gaps[depth]] - spent[depth + 1] if moves else GREATEST_LEAD
                if moves < UNREACHABLE and spare > leads[i]:
                    lead[depth + 1] = min(lead[depth], spare)
                    free[depth + 1] = untried[depth + 1] = free[depth] & ~(1 << builder)
                    depth += 1


def _leads(reading: Reading, builders: I64, walkers: I64) -> tuple[I64, I64]:
    """Each position's lead, and the barrier that gives it."""
    tables = reading.tables
    staying = np.where(np.eye(tables.size), 0, UNREACHABLE)
    walks = np.array([tables.walks.get(kind, staying) for kind in range(len(reading.board.kinds))], np.uint8)
    cells = reading.board.cells(reading.keys)
    own = _Builders(tables.size, walks.ravel(), cells.ravel(), builders)
    leads = np.full(len(builders), -GREATEST_LEAD)
    best = np.zeros_like(builders)
    for kind in tables.movements:
        if (first := walkers & -walkers & reading.of_kinds(kind)).any():
            _race(_barriers(tables, kind), own, np.where(first == walkers, first, 0), leads, best)
    return leads, best


def _best_barrier(reading: Reading, builders: I64, walkers: I64) -> list[tuple[int, ...]]:
    points = points_in(_leads(reading, builders, walkers)[1][0])
    return [tuple(sorted(points, key=reading.tables.geometry.places.__getitem__))] if points else []


@operator(
    noun="the lead of {0} in the race to shut in {1}",
    note=(
        f"A {{piece}} is shut in by a barrier of up to {MOST_IN_A_BARRIER} {{point}}s between it and its goal.\n"
        "To count the lead, fill a barrier's gaps from the nearest. At each, take the steps that the {piece} needs to "
        "get there, less all the moves spent so far, as if nothing were in the way. The lead is the least of these, "
        f"for the best barrier, and is kept within -{GREATEST_LEAD} and {GREATEST_LEAD}."
    ),
    strokes=_best_barrier,
    cost=1.8,
)
def barrier_lead(reading: Reading, builders: Points, walker: Points) -> Number:
    """It is the least possible unless there is just one walker."""
    return _leads(reading, builders, walker)[0]

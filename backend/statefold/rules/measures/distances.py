"""Operators for the distance between the nearest points of two sets."""

from collections.abc import Callable, Iterator
from itertools import product
from math import dist

import numpy as np

from statefold.kernels import I64
from statefold.rules.measures.bit_sets import least_between, points_in, related
from statefold.rules.measures.board_tables import UNREACHABLE, BoardTables
from statefold.rules.measures.pieces import safe_points
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, Operator, Parameter, Points, operator


def _join_nearest(reading: Reading, sources: I64, targets: I64, table: I64) -> list[tuple[int, ...]]:
    """Of several pairs as near, the one that is drawn nearest."""
    places = reading.tables.geometry.places
    pairs = list(product(points_in(sources[0]), points_in(targets[0])))
    nearest = min(pairs, key=lambda pair: (table[pair], dist(places[pair[0]], places[pair[1]])), default=None)
    return [tuple(dict.fromkeys(nearest))] if nearest else []


def _distance(noun: str, note: str, cost: float) -> Callable[[Callable[[BoardTables], I64]], Operator]:
    """Makes an operator of a function that gives the distance between each two points."""

    def define(table: Callable[[BoardTables], I64]) -> Operator:
        def evaluate(reading: Reading, sources: I64, targets: I64) -> I64:
            return least_between(sources, targets, table(reading.tables))

        def strokes(reading: Reading, sources: I64, targets: I64) -> list[tuple[int, ...]]:
            return _join_nearest(reading, sources, targets, table(reading.tables))

        return Operator(
            table.__name__,
            (Parameter("points", is_deferred=False),) * 2,
            "number",
            evaluate,
            {"noun": noun, "note": note + "\n{nearest}", "cost": cost, "table": table, "strokes": strokes},
        )

    return define


@_distance(
    "the number of steps from {0} to {1}", "A step goes {step}.\nSteps are counted whatever is in the way.", cost=0.8
)
def steps(tables: BoardTables) -> I64:
    return tables.steps


@_distance("the number of rows from {0} to {1}", "Two {point}s in one row are 0 rows apart.", cost=0.8)
def rows(tables: BoardTables) -> I64:
    return tables.rows_apart


@_distance("the number of columns from {0} to {1}", "Two {point}s in one column are 0 columns apart.", cost=0.8)
def columns(tables: BoardTables) -> I64:
    return tables.columns_apart


@_distance(
    "the number of straight steps from {0} to {1}",
    "A straight step goes up, down, left or right, whatever is in the way. So count rows apart plus columns apart.",
    cost=1,
)
def straight_steps(tables: BoardTables) -> I64:
    return tables.rows_apart + tables.columns_apart


@_distance(
    "the offset from {0} to {1}",
    "The offset is the smaller of the rows and the columns between two {point}s: 0 if they share a row or a column.",
    cost=1.2,
)
def offset(tables: BoardTables) -> I64:
    return np.minimum(tables.rows_apart, tables.columns_apart)


@operator(
    noun="the number of moves that {0} would need to reach {1}",
    note=f"Count a {{piece}}'s own moves on an empty board: {UNREACHABLE} if it can never get there.\n{{nearest}}",
    strokes=lambda reading, pieces, targets: _join_nearest(reading, pieces, targets, reading.tables.steps),
    cost=1,
)
def own_moves(reading: Reading, pieces: Points, targets: Points) -> Number:
    fewest = np.where((pieces != 0) & (targets != 0), UNREACHABLE, 0)
    for kind, table in reading.tables.walks.items():
        own = pieces & reading.of_kinds(kind)
        fewest = np.where(own, np.minimum(fewest, least_between(own, targets, table)), fewest)
    return fewest


@operator(
    noun="the number of safe steps that {0} would need to reach {1}",
    note=(
        "A safe step is one of a {piece}'s own, onto a {point} that is empty and that the other side does not attack, "
        f"if nothing else moved. Count {UNREACHABLE} if it could never get there.\n{{nearest}}"
    ),
    strokes=lambda reading, pieces, targets: _join_nearest(reading, pieces, targets, reading.tables.steps),
    cost=1.5,
)
def safe_steps(reading: Reading, pieces: Points, targets: Points) -> Number:
    mine, theirs, _ = reading.sides
    allowed = safe_points(reading, pieces, np.where(pieces & mine, theirs, mine))
    fewest = np.where((pieces != 0) & (targets != 0), UNREACHABLE, 0)
    for kind, movement in reading.tables.movements.items():
        reached = newest = pieces & reading.of_kinds(kind)
        taken = 0
        while newest.any():
            fewest = np.where(newest & targets, np.minimum(fewest, taken), fewest)
            newest = related(newest, movement.goes & (movement.passes == 0)) & allowed & ~reached
            newest[fewest <= taken] = 0
            reached = reached | newest
            taken += 1
    return fewest


def _leads(reading: Reading, first: I64, second: I64, targets: I64) -> Iterator[tuple[I64, I64]]:
    """Each position's next target, or none, and how many fewer steps the first needs to it than the second."""
    while targets.any():
        target = targets & -targets
        targets = targets ^ target
        near, far = (least_between(pieces, target, reading.tables.steps) for pieces in (first, second))
        yield target, far - near


def _race(reading: Reading, first: I64, second: I64, targets: I64) -> list[tuple[int, ...]]:
    target, _ = max(_leads(reading, first, second, targets), key=lambda each: int(each[1][0]), default=(targets, None))
    return [
        stroke for pieces in (first, second) for stroke in _join_nearest(reading, pieces, target, reading.tables.steps)
    ]


@operator(
    noun="the best lead of {0} over {1} in a race to one of {2}",
    note=(
        "For each of those {point}s, count the steps that the rival needs to reach it, less the steps that the racer "
        "needs. The best lead is the largest, and may be below 0. With no such {point} it is 0.\n"
        "A step goes {step}.\nSteps are counted whatever is in the way."
    ),
    table=lambda tables: tables.steps,
    strokes=_race,
    cost=1.8,
)
def lead(reading: Reading, first: Points, second: Points, targets: Points) -> Number:
    best = np.where(targets, -UNREACHABLE, 0)
    for target, ahead_by in _leads(reading, first, second, targets):
        best = np.where(target, np.maximum(best, ahead_by), best)
    return best

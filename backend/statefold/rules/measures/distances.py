"""Operators for the distance between the nearest points of two sets."""

from collections.abc import Callable
from itertools import product

import numpy as np

from statefold.kernels import I64
from statefold.rules.measures.bit_sets import least_between, points_in
from statefold.rules.measures.board_tables import UNREACHABLE, BoardTables
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, Operator, Parameter, Points, operator

_NEAREST = "A distance is to the nearest of several, and is 0 if there is none."


def _join_nearest(sources: I64, targets: I64, table: I64) -> list[tuple[int, ...]]:
    pairs = list(product(points_in(sources[0]), points_in(targets[0])))
    return [tuple(dict.fromkeys(min(pairs, key=lambda pair: int(table[pair]))))] if pairs else []


def _distance(noun: str, note: str, cost: float) -> Callable[[Callable[[BoardTables], I64]], Operator]:
    """Makes an operator of a function that gives the distance between each two points."""

    def define(table: Callable[[BoardTables], I64]) -> Operator:
        def evaluate(reading: Reading, sources: I64, targets: I64) -> I64:
            return least_between(sources, targets, table(reading.tables))

        def strokes(reading: Reading, sources: I64, targets: I64) -> list[tuple[int, ...]]:
            return _join_nearest(sources, targets, table(reading.tables))

        return Operator(
            table.__name__,
            (Parameter("points", is_deferred=False),) * 2,
            "number",
            evaluate,
            {"noun": noun, "note": f"{note}\n{_NEAREST}", "cost": cost, "table": table, "strokes": strokes},
        )

    return define


@_distance("the number of steps from {0} to {1}", "A step goes {step}, whatever is in the way.", cost=0.8)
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
    "A straight step goes up, down, left or right, whatever is in the way. So add the rows to the columns.",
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
    note=f"Count a {{piece}}'s own moves on an empty board: {UNREACHABLE} if it can never get there.\n{_NEAREST}",
    strokes=lambda reading, pieces, targets: _join_nearest(pieces, targets, reading.tables.steps),
    cost=1,
)
def own_moves(reading: Reading, pieces: Points, targets: Points) -> Number:
    fewest = np.where((pieces != 0) & (targets != 0), UNREACHABLE, 0)
    for kind, table in reading.tables.walks.items():
        own = pieces & reading.of_kinds(kind)
        fewest = np.where(own, np.minimum(fewest, least_between(own, targets, table)), fewest)
    return fewest

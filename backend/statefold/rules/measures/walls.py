"""Operators for the points and pieces that walls hem in. The edge of the board counts as a wall."""

from typing import NamedTuple

import numpy as np

from statefold.kernels import Flags
from statefold.rules.measures.bit_sets import related
from statefold.rules.measures.board_tables import UNREACHABLE, BoardTables, shortest_paths
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Points, operator


class _Axis(NamedTuple):
    """A direction and its opposite."""

    neighbours: Flags
    """The pairs of points that are a step apart along it."""
    is_open: Flags
    """The points with a neighbour on both sides."""


def _axes(tables: BoardTables) -> list[_Axis]:
    places = np.array(tables.geometry.places) @ np.array([1, 1j])
    degrees = np.angle(places[:, None] - places, deg=True).round() % 180
    relations = [tables.adjacent & (degrees == each) for each in np.unique(degrees[tables.adjacent])]
    return [_Axis(relation, relation.sum(axis=1) > 1) for relation in relations]


def _open_axes(tables: BoardTables) -> Flags:
    """For each point, its neighbours that have another straight opposite."""
    pairs = np.zeros_like(tables.adjacent)
    for axis in _axes(tables):
        pairs |= axis.neighbours & axis.is_open[:, None]
    return pairs


def corner_flags(tables: BoardTables) -> Flags:
    return np.asarray(~_open_axes(tables).any(axis=1))


@operator(noun="the corners", where="in a corner", table=corner_flags, cost=0.1)
def corners(reading: Reading) -> Points:
    return reading.everywhere(corner_flags(reading.tables))


@operator(where="against a wall that has none of {0} along it", table=_open_axes, cost=0.5)
def walled(reading: Reading, targets: Points) -> Points:
    """The straight runs of points that no push can leave, and that hold no target, without their ends."""
    axes = _axes(reading.tables)
    open_counts = np.sum([axis.is_open for axis in axes], axis=0)
    found = np.zeros_like(targets)
    for axis in axes:
        in_run = shortest_paths(axis.neighbours) < UNREACHABLE
        exits = reading.everywhere(open_counts > axis.is_open)
        found |= reading.everywhere(axis.is_open) & ~related(targets | exits, in_run)
    return found


@operator(
    noun="those of {0} that are wedged against another",
    where="wedged against another",
    note="Wedged {piece}s block each other: every way to push one is barred by a wall, or by another of them.",
    table=_open_axes,
    cost=0.8,
)
def wedged(reading: Reading, pieces: Points) -> Points:
    axes = _axes(reading.tables)
    stuck = pieces
    while True:
        remaining = stuck
        for axis in axes:
            remaining = remaining & (reading.everywhere(~axis.is_open) | related(stuck, axis.neighbours))
        if np.array_equal(remaining, stuck):
            return stuck & ~reading.value(corners())
        stuck = remaining

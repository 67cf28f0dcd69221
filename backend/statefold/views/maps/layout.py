"""Where each position of a space lies on its map."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from statefold.arrays import distinct, spans
from statefold.engine.positions import Positions, as_keys
from statefold.kernels import F64, I32, I64, U16
from statefold.progress import Progress
from statefold.views.folded import Folded
from statefold.views.maps.extent import distinct_moves
from statefold.views.maps.stress import place_nodes, total

_MOVE_LENGTH = 120
_ROOM_FOR_A_POINT = 200
"""The side of a square. A crowded map is stretched to give each point this much, so that one can zoom between them."""
_COORDINATE_BITS = 16
_ROUNDNESS = 0.15
"""A map whose two variances differ by less than this share of their sum has no long axis."""


@dataclass(frozen=True)
class MapLayout:
    """A point for each class of positions, as people see them. Points with near numbers lie near each other."""

    step: int
    """The view that is laid out."""
    keys: I64
    nodes: I32
    x: U16
    y: U16
    """Downwards."""
    sources: I32
    targets: I32
    """A link for each pair of points with a move between them."""
    two_way: int
    """The first so many links can be followed both ways."""
    line: I32
    """The start, and then best play from it, if that ends in a win. In a puzzle it is a shortest solution."""


def _shown_graph(folded: Folded, step: int) -> tuple[I64, I64, I64, I64]:
    """The keys of a view's shown classes in order, their nodes, and the two ends of each of their moves."""
    positions = folded.real
    space = positions.space
    nodes = np.flatnonzero(folded.folding.hidden_at[: len(space)] > step)
    if len(positions.working) == len(positions.shown):
        nodes = nodes[np.argsort(positions.keys[nodes])]
        keys = positions.keys[nodes]
        moves, parents = spans(space.offsets, nodes)
        children = positions.keys[space.targets[moves]]
    else:
        keys = distinct(positions.shown.canonical(positions.working.images(positions.keys[nodes]).ravel()))
        nodes = positions.nodes(keys)
        parents, moves, children, _ = positions.moves(keys, nodes)
        children = positions.shown.canonical(children)
    # A folding that merges numbers the moves anew, but its base is view 0, which has them all.
    shown = folded.folding.shows(moves, step) if step else slice(None)
    return keys, nodes, parents[shown], keys.searchsorted(children[shown])


def _best_line(positions: Positions, nodes: I64, sources: I64, targets: I64, start: int) -> I64:
    winners = positions.solution.winners[nodes]
    plies = positions.solution.plies[nodes]
    is_best = (winners[sources] > 0) & (winners[sources] == winners[targets]) & (plies[sources] == plies[targets] + 1)
    onward = np.full(len(nodes), -1)
    np.maximum.at(onward, sources[is_best], targets[is_best])
    line = [start]
    while onward[line[-1]] >= 0:
        line.append(int(onward[line[-1]]))
    return np.array(line)


def _upright(x: F64, y: F64, line: I64) -> tuple[F64, F64]:
    """Turned to lie along its long axis, or else along the line, with the start on the left and the line low."""
    x = x - total(x) / len(x)
    y = y - total(y) / len(y)
    difference = float(total(x * x - y * y))
    twist = float(total(2 * x * y))
    elongation = sqrt(difference * difference + twist * twist)
    if elongation > _ROUNDNESS * total(x * x + y * y):
        across, down = (difference + elongation, twist) if difference > 0 else (twist, elongation - difference)
    elif len(line) > 1:
        across, down = x[line[-1]] - x[line[0]], y[line[-1]] - y[line[0]]
    else:
        across, down = x[line[0]], y[line[0]]
    length = sqrt(across * across + down * down)
    if length:
        x, y = (x * across + y * down) / length, (y * across - x * down) / length
    return -x if x[line[0]] > 0 else x, -y if total(y[line]) < 0 else y


def _quantised(x: F64, y: F64) -> tuple[U16, U16]:
    span = max(float(np.ptp(x)), float(np.ptp(y)), 1)
    side = min(max(_MOVE_LENGTH * span, _ROOM_FOR_A_POINT * sqrt(len(x))), (1 << _COORDINATE_BITS) - 1)
    columns, rows = (np.rint((each - each.min()) * (side / span)).astype(np.uint16) for each in (x, y))
    return columns, rows


def _z_order(x: U16, y: U16) -> I64:
    """The points in Morton's order, which keeps neighbours together."""
    codes = np.zeros(len(x), np.int64)
    for bit in reversed(range(_COORDINATE_BITS)):
        codes = codes << 2 | (y >> bit & 1) << 1 | x >> bit & 1
    return np.argsort(codes, kind="stable")


def lay_out_map(folded: Folded, step: int, progress: Progress) -> MapLayout:
    """Of the view after a step. It is the same for the same positions, however they are stored."""
    positions = folded.real
    keys, nodes, parents, children = _shown_graph(folded, step)
    sources, targets, two_way = distinct_moves(len(keys), parents, children)
    own_start = np.flatnonzero(keys == positions.shown.canonical(as_keys(positions.start)))
    start = own_start if len(own_start) else np.flatnonzero(np.isin(nodes, positions.space.starts))
    line = _best_line(positions, nodes, sources, targets, int(start[0]))

    once = ~two_way | (sources < targets)
    sources = sources[once]
    targets = targets[once]
    two_way = two_way[once]
    places = place_nodes(len(keys), sources, targets, lambda done: progress("studying", done, "Laying out the map"))
    x, y = _quantised(*_upright(*places, line))

    order = _z_order(x, y)
    points = np.argsort(order).astype(np.int32)
    links = np.lexsort((points[targets], points[sources], ~two_way))
    return MapLayout(
        step=step,
        keys=keys[order],
        nodes=nodes[order].astype(np.int32),
        x=x[order],
        y=y[order],
        sources=points[sources[links]],
        targets=points[targets[links]],
        two_way=int(two_way.sum()),
        line=points[line],
    )

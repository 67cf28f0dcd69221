"""Where each position of a space lies on its map, and which spaces have one."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from statefold.arrays import among_sorted, distinct
from statefold.engine.positions import Positions, as_keys
from statefold.errors import TooLargeError
from statefold.kernels import F64, I32, I64, U16, AnyArray, Flags
from statefold.progress import Progress
from statefold.views.folded import Folded
from statefold.views.maps.stress import place_nodes, total

MAX_POINTS = 250_000
MAX_MOVES = 2_000_000
_FEWEST_POINTS = 20
"""A smaller space is read at a glance in layers, which name its moves."""
_LEAST_UNDONE = 2 / 3
_MOVE_LENGTH = 120
_ROOM_FOR_A_POINT = 200
"""The side of a square. A crowded map is stretched to give each point this much, so that one can zoom between them."""
_COORDINATE_BITS = 16
_ROUNDNESS = 0.15
"""A map whose two variances differ by less than this share of their sum has no long axis."""


@dataclass(frozen=True)
class MapLayout:
    """A point for each class of positions, as people see them. Points with near numbers lie near each other."""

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


def has_map(folded: Folded) -> bool:
    size = folded.folding.steps[0].sizes[folded.classes.symmetry]
    return size.positions <= MAX_POINTS and size.edges <= MAX_MOVES and folded.fits_in_memory


def check_map_size(folded: Folded) -> None:
    size = folded.folding.steps[0].sizes[folded.classes.symmetry]
    if size.positions > MAX_POINTS or size.edges > MAX_MOVES:
        raise TooLargeError(
            f"A map has room for {MAX_POINTS:,} positions and {MAX_MOVES:,} moves, and this space has "
            f"{size.positions:,} and {size.edges:,}. Use the layers, or start from a later position."
        )


def _distinct_moves(size: int, sources: AnyArray, targets: AnyArray) -> tuple[I64, I64, Flags]:
    """The moves between different nodes, each once and in order, and whether each has an opposite."""
    pairs = distinct((sources.astype(np.int64) * size + targets)[sources != targets])
    tails, heads = np.divmod(pairs, size)
    return tails, heads, among_sorted(heads * size + tails, pairs)


def opens_on_map(folded: Folded) -> bool:
    """Whether the space has a map, and most of the moves that do not end the game can be undone."""

    def can_be_undone() -> bool:
        space = folded.real.space
        sources = np.repeat(np.arange(len(space)), np.diff(space.offsets))
        _, heads, undone = _distinct_moves(len(space), sources, space.targets)
        return bool(undone.sum() > _LEAST_UNDONE * (space.endings[heads] == 0).sum())

    return has_map(folded) and folded.size(0) >= _FEWEST_POINTS and folded.remember("undone", can_be_undone)


def _shown_graph(positions: Positions) -> tuple[I64, I64, I64, I64]:
    """The keys of the shown classes in order, their nodes, and the two ends of each of their moves."""
    space = positions.space
    if len(positions.working) == len(positions.shown):
        nodes = np.argsort(positions.keys)
        points = np.argsort(nodes)
        return positions.keys[nodes], nodes, np.repeat(points, np.diff(space.offsets)), points[space.targets]
    keys = distinct(positions.shown.canonical(positions.working.images(positions.keys).ravel()))
    nodes = positions.nodes(keys)
    moves = positions.moves(keys, nodes)
    return keys, nodes, moves.owners, keys.searchsorted(positions.shown.canonical(moves.children))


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


def lay_out_map(positions: Positions, progress: Progress) -> MapLayout:
    """The same for the same positions, however they are stored."""
    keys, nodes, parents, children = _shown_graph(positions)
    sources, targets, two_way = _distinct_moves(len(keys), parents, children)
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
        keys=keys[order],
        nodes=nodes[order].astype(np.int32),
        x=x[order],
        y=y[order],
        sources=points[sources[links]],
        targets=points[targets[links]],
        two_way=int(two_way.sum()),
        line=points[line],
    )

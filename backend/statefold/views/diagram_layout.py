"""A layered layout for a small state diagram, after Sugiyama, Tagawa and Toda (1981).

Cards lie in the even rows. Each edge has a stop in every row that it crosses, and its label is its stop in an odd row.
So a label takes room as a card does, and nothing overlaps.
"""

from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import fmean

Extent = tuple[float, float]
"""A width and a height."""
_GAP = 18
_SWEEPS = 8


@dataclass(eq=False)
class Waypoint:
    """A card, a label or a bend. `x` and `y` are its centre."""

    row: int
    width: float = 0
    height: float = 0
    x: float = 0
    y: float = 0
    neighbours: list["Waypoint"] = field(default_factory=list, repr=False)


@dataclass(frozen=True)
class DiagramLayout:
    cards: list[Waypoint]
    routes: list[list[Waypoint]]
    """Each edge's stops, from card to card."""
    labels: list[Waypoint]
    row_heights: list[float]
    width: float
    height: float


def _route(source: Waypoint, target: Waypoint, label: Extent) -> tuple[list[Waypoint], Waypoint]:
    """An edge's stops, and the one that is its label. Within a row, it dips into the next."""
    way = 1 if target.row > source.row else -1
    rows = range(source.row + way, target.row, way) or [source.row + 1]
    stops = [Waypoint(row) for row in rows]
    labelled = stops[len(stops) // 4 * 2]
    labelled.width, labelled.height = label
    route = [source, *stops, target]
    for before, after in pairwise(route):
        before.neighbours.append(after)
        after.neighbours.append(before)
    return route, labelled


def _spread(row: list[Waypoint], wanted: dict[Waypoint, float]) -> None:
    """Put a row's stops in order, as near as can be to where they are wanted, by pooling adjacent violators."""
    row.sort(key=wanted.__getitem__)
    packed = list(accumulate(((a.width + b.width) / 2 + _GAP for a, b in pairwise(row)), initial=0.0))
    runs: list[tuple[float, int]] = []
    for stop, offset in zip(row, packed, strict=True):
        total = wanted[stop] - offset
        count = 1
        while runs and runs[-1][0] / runs[-1][1] > total / count:
            earlier = runs.pop()
            total += earlier[0]
            count += earlier[1]
        runs.append((total, count))
    shifts = (total / count for total, count in runs for _ in range(count))
    for stop, offset, shift in zip(row, packed, shifts, strict=True):
        stop.x = offset + shift


def _arrange(rows: list[list[Waypoint]]) -> None:
    """Sweep down and up, moving each stop towards its neighbours in the row before, and at last in both."""
    for sweep in range(2 * _SWEEPS):
        way = -1 if sweep % 2 else 1
        for row in rows[::way]:
            wanted = {}
            for stop in row:
                near = [each.x for each in stop.neighbours if sweep >= _SWEEPS or each.row == stop.row - way]
                wanted[stop] = fmean(near or [stop.x])
            _spread(row, wanted)


def lay_out_diagram(
    layers: list[list[int]], cards: list[Extent], edges: list[tuple[int, int]], labels: list[Extent]
) -> DiagramLayout:
    """`layers` lists the nodes from the top down. The picture's corner is at 0, 0."""
    row_of = {node: 2 * depth for depth, layer in enumerate(layers) for node in layer}
    stops = [Waypoint(row_of[node], *extent) for node, extent in enumerate(cards)]
    routed = [_route(stops[a], stops[b], label) for (a, b), label in zip(edges, labels, strict=True)]
    every = [*stops, *(stop for route, _ in routed for stop in route[1:-1])]
    rows: list[list[Waypoint]] = [[] for _ in range(2 * len(layers))]
    for stop in every:
        rows[stop.row].append(stop)
    _arrange([row for row in rows if row])

    heights = [max((stop.height for stop in row), default=0) for row in rows]
    left = min(stop.x - stop.width / 2 for stop in every)
    width = max(stop.x + stop.width / 2 for stop in every) - left
    # In a wide picture edges run flatter, and need more room between the rows to be told apart.
    gap = max(_GAP, width / 40)
    tops = list(accumulate((height + gap for height in heights), initial=0.0))
    for stop in every:
        stop.x -= left
        stop.y = tops[stop.row] + heights[stop.row] / 2
    routes = [route for route, _ in routed]
    return DiagramLayout(stops, routes, [label for _, label in routed], heights, width, tops[-1] - gap)

"""A map's points as a page reads them: where they lie, their boards, and which of them a position is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from statefold.kernels import AnyArray
from statefold.rules.drawing import BoardPicture
from statefold.views.folded import Folded, blaming
from statefold.views.maps.colours import Colouring, list_colourings
from statefold.views.maps.layout import MapLayout

BOARDS_IN_A_PAGE = 256


@dataclass(frozen=True)
class MapReply:
    """To keep the reply short, each number in `x`, `y`, `sources` and `targets` is its difference from the last."""

    x: list[int]
    y: list[int]
    sources: list[int]
    targets: list[int]
    """A link for each pair of points with a move between them."""
    two_way: int
    """The first so many links can be followed both ways."""
    line: list[int]
    """The start, and then best play from it, if that ends in a win. In a puzzle it is a shortest solution."""
    solves: bool
    """Whether the line ends at a puzzle's goal."""
    boards_in_a_page: int
    colourings: list[Colouring]
    """The first is the default."""


@dataclass(frozen=True)
class MapBoards:
    boards: list[BoardPicture]


@dataclass(frozen=True)
class MapPoints:
    points: list[int | None]
    """None for a merged or contracted node, and for a position that is hidden in the map's own view."""


def _differences(values: AnyArray) -> list[int]:
    found: list[int] = np.diff(values.astype(np.int64), prepend=0).tolist()
    return found


def describe_map(folded: Folded, layout: MapLayout) -> MapReply:
    value, plies = folded.real.solution.value(int(layout.nodes[layout.line[-1]]), 0)
    return MapReply(
        x=_differences(layout.x),
        y=_differences(layout.y),
        sources=_differences(layout.sources),
        targets=_differences(layout.targets),
        two_way=layout.two_way,
        line=layout.line.tolist(),
        solves=folded.space.player_count == 1 and value == "win" and not plies,
        boards_in_a_page=BOARDS_IN_A_PAGE,
        colourings=list_colourings(folded),
    )


def list_boards(folded: Folded, layout: MapLayout, page: int) -> MapBoards:
    keys = layout.keys[page * BOARDS_IN_A_PAGE :][:BOARDS_IN_A_PAGE]
    return MapBoards(folded.real.boards(keys) if len(keys) else [])


def find_points(folded: Folded, layout: MapLayout, positions: Sequence[str]) -> MapPoints:
    def find_point(position: str) -> int | None:
        with blaming("at"):
            key, node = folded.positions.find(position)
        found = np.flatnonzero(layout.nodes == node if folded.folding.derived else layout.keys == folded.class_of(key))
        return int(found[0]) if len(found) else None

    return MapPoints(list(map(find_point, positions)))

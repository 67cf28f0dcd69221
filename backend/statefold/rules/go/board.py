"""The region of a Go problem, as a board."""

from functools import cached_property
from math import dist

import numpy as np

from statefold.formats.go_problems import STONES, GoProblem
from statefold.kernels import I64, U8, Flags
from statefold.rules.board import EMPTY, CellKind, Geometry, members
from statefold.rules.game_files.board import PackedBoard
from statefold.rules.game_files.packing import Packing
from statefold.rules.go.drawing import KO, THREAT, drawing_of
from statefold.rules.go.enclosure import Enclosure
from statefold.rules.go.moves import GoRules
from statefold.rules.symmetry import Join, Permutation, every_symmetry

_KO_KIND = 3


class GoBoard(PackedBoard):
    kinds = (
        EMPTY,
        CellKind(STONES[0], 0),
        CellKind(STONES[1], 1),
        CellKind(KO, fills=False),
        CellKind(THREAT, fills=False),
    )

    def __init__(self, problem: GoProblem, enclosure: Enclosure, rules: GoRules):
        self._rules = rules
        self._places = enclosure.region
        self.names = list(map(problem.name, enclosure.region))
        self.packing = Packing(rules.points)
        self.drawing = drawing_of(problem, enclosure)

    def _find_symmetries(self) -> list[Permutation]:
        rules = self._rules
        places = self._places
        nodes = len(rules.neighbours)
        joins: list[Join] = [("link", frozenset((a, b))) for a in range(nodes) for b in rules.neighbours[a]]
        joins += [("region", (point,)) for point in range(rules.points)]
        joins += [(name, (node,)) for name, found in rules.masks._asdict().items() for node in members(found)]
        # Many points that are alike have too many orders. Then only those that lie alike are exchanged.
        lies = [(repr(sorted(dist(place, other) for other in places)), (point,)) for point, place in enumerate(places)]
        found = every_symmetry(nodes, joins) or every_symmetry(nodes, [*joins, *lies]) or [tuple(range(nodes))]
        return sorted({each[: rules.points] for each in found})

    @cached_property
    def geometry(self) -> Geometry:  # type: ignore[override]
        points = self._rules.points
        return Geometry(
            names=self.names,
            places=list(self._places),
            symmetries=self._find_symmetries(),
            links=[(a, b) for a in range(points) for b in self._rules.neighbours[a] if a < b < points],
            slides=False,
            piece_word="stone",
        )

    def cells(self, keys: I64) -> U8:
        is_ko = self._rules.kos(keys)[:, None] >> np.arange(self._rules.points) & 1
        return np.where(is_ko, _KO_KIND + self._rules.threats(keys)[:, None], super().cells(keys)).astype(np.uint8)

    def layouts(self, keys: I64) -> I64:
        """A ko is left out, since it belongs to the turn."""
        return keys & ((1 << 2 * self._rules.points) - 1)

    def captures(self, parents: I64, children: I64, movers: U8) -> Flags:
        """A target that is captured stays on the board, to show how the game ended."""
        captured: Flags = super().captures(parents, children, movers) | (self._rules.liberties(children) == 0)
        return captured

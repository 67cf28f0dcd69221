"""The boards of games whose keys hold a bit for each player and point."""

from functools import cached_property

import numpy as np

from statefold.kernels import I32, I64, U8, Flags
from statefold.rules.board import EMPTY, HANDS, Board, CellKind, Geometry, Motions, Movement, Occupancy
from statefold.rules.drawing import Drawing, Piece, Point
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.layout import Layout
from statefold.rules.game_files.packing import Packing
from statefold.rules.symmetry import Permutation, usable_symmetries


def _lowest(points: I64) -> I64:
    """The first point of each set, or -1 for none."""
    return np.where(points == 0, -1, np.bitwise_count((points & -points) - 1).astype(np.int64))


class PackedBoard(Board):
    """Kinds 1 and 2 are the players' pieces, and the keys begin as a `Packing` says."""

    packing: Packing

    def cells(self, keys: I64) -> U8:
        points = np.arange(self.packing.points)
        first, second = (self.packing.pieces(keys, player)[:, None] >> points & 1 for player in (0, 1))
        return np.asarray(first + 2 * second, np.uint8)

    def occupancy(self, keys: I64) -> Occupancy:
        first, second = (self.packing.pieces(keys, player).astype(np.int32) for player in (0, 1))
        return Occupancy(first, second, first | second)

    def piece_counts(self, keys: I64, player: int) -> U8:
        return np.bitwise_count(self.packing.pieces(keys, player))

    def captures(self, parents: I64, children: I64, movers: U8) -> Flags:
        taken: Flags = self.packing.pieces(parents ^ children, 1 - movers) != 0
        return taken

    def motions(self, parents: I64, children: I64, movers: U8) -> Motions:
        before = self.packing.pieces(parents, movers)
        after = self.packing.pieces(children, movers)
        taken = self.packing.pieces(parents ^ children, 1 - movers)
        return Motions(*map(_lowest, (before & ~after, after & ~before, taken, taken & (taken - 1))))


class GameFileBoard(PackedBoard):
    def __init__(self, definition: GameDefinition, layout: Layout):
        self._definition = definition
        self._layout = layout
        self.packing = Packing(layout.points)
        self.kinds = (EMPTY, *(CellKind(player.letter, i) for i, player in enumerate(definition.players)))
        self.counters = HANDS if definition.in_hand else ()
        board = definition.board
        self.drawing = Drawing(
            style=board.style,
            points=[Point(name, x, y) for name, (x, y) in board.points.items()],
            links=layout.pairs(board.links + board.one_way.every),
            pieces=[Piece(player.name, player.letter, player.shape) for player in definition.players],
            in_hand=definition.in_hand,
            asks_mover=definition.asks_mover,
        )

    @cached_property
    def renamings(self) -> tuple[list[Permutation], bool]:
        """The symmetries of the points, and whether that is all of them."""
        return usable_symmetries(list(self._definition.board.points.values()), list(self._layout.joins()))

    @cached_property
    def geometry(self) -> Geometry:  # type: ignore[override]
        rules = self._definition
        layout = self._layout
        made = rules.endings.line_made
        goals = {f"{player.name}'s goal": goal for player, goal in zip(rules.players, layout.goals, strict=True)}
        return Geometry(
            names=list(rules.board.points),
            places=list(rules.board.points.values()),
            symmetries=self.renamings[0],
            links=layout.ways(),
            lines=layout.lines,
            sets={name: layout.members(goal) for name, goal in goals.items() if goal},
            goals=tuple(map(layout.members, layout.goals)),
            supports=layout.below if rules.gravity else [],
            in_hand=rules.in_hand,
            most_flying=rules.flying or 0,
            has_plain_moves=not (any(layout.one_way) or rules.conditions or rules.capture == "displacement"),
            lines_help=not made or made.result == ("loss" if rules.misere else "win"),
            line_word="mill" if rules.capture == "line" else "line",
        )

    @cached_property
    def movements(self) -> dict[int, Movement]:  # type: ignore[override]
        layout = self._layout
        displaces = self._definition.capture == "displacement"

        def table(targets: list[int]) -> Flags:
            return np.asarray(np.array(targets)[:, None] >> np.arange(layout.points) & 1, np.bool_)

        passes = np.zeros((layout.points, layout.points), np.int64)
        return {
            1 + player: Movement(table(steps), table(layout.strikes[player]) & displaces, passes)
            for player, steps in enumerate(layout.steps)
            if any(steps)
        }

    def counts(self, keys: I64) -> I32:
        counts = np.empty((len(keys), len(self.counters)), np.int32)
        for player in range(len(self.counters)):
            counts[:, player] = self.packing.hands(keys, player)
        return counts

    def layouts(self, keys: I64) -> I64:
        return keys & ~(1 << 2 * self.packing.points)

"""The board of a graph whose nodes are positions on a grid. With only counters, the grid has no points."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property

import numpy as np

from statefold.formats.graph import Graph, GraphGrid
from statefold.kernels import I32, I64, U8, Flags
from statefold.outcomes import SIDES
from statefold.rules.board import EMPTY, Board, BoardCounter, CellKind, Geometry, Motions
from statefold.rules.drawing import Drawing, Kind, Piece, Point, Shape
from statefold.rules.graphs.grids import neighbour_pairs, place_points, straight_runs
from statefold.rules.graphs.lines import find_lines
from statefold.rules.graphs.moves import GraphMoves
from statefold.rules.graphs.play import Play
from statefold.rules.symmetry import Permutation

_SHAPES: dict[str, Shape] = {"X": "cross", "O": "ring", "B": "dark-disc", "W": "light-disc"}
_STONE_COLOURS = {"B": "black", "W": "white"}
_DISC = "M-40 0a40 40 0 1 0 80 0a40 40 0 1 0-80 0z"
_SQUARE = "M-36-36h72v72h-72z"


def _assign_pieces(grid: GraphGrid, cells: U8, players: tuple[str, ...]) -> tuple[str, str]:
    """Unless the grid says, a symbol belongs to the player of that name. A lone player has all that ever move."""
    if any(grid.pieces):
        return grid.pieces
    if not players:
        changing = cells[:, (cells != cells[0]).any(axis=0)]
        return "".join(grid.symbols[code] for code in np.unique(changing) if code), ""
    first, second = ("".join(each for each in grid.symbols[1:] if each.upper() == name.upper()) for name in players)
    return first, second


def _describe_kind(grid: GraphGrid, symbol: str) -> CellKind:
    # The pages keep ? for an unknown cell, and take a letter to be one UTF-16 unit.
    letter = symbol if symbol.isascii() and symbol != "?" else chr(0x100 + grid.symbols.index(symbol))
    player = next((player for player, own in enumerate(grid.pieces) if symbol in own), None)
    return CellKind(letter, player, name="" if symbol in grid.pieces else symbol)


def _first_point(rows: Flags) -> I64:
    return np.where(rows.any(axis=1), rows.argmax(axis=1), -1)


class GridBoard(Board):
    def __init__(self, graph: Graph, grid: GraphGrid, play: Play, moves: GraphMoves, symmetries: list[Permutation]):
        self._graph = graph
        self._grid = grid = replace(grid, pieces=_assign_pieces(grid, graph.cells, play.players))
        self._play = play
        self._moves = moves
        self._symmetries = symmetries
        self.kinds = (EMPTY, *(_describe_kind(grid, symbol) for symbol in grid.symbols[1:]))
        self.counters = tuple(map(BoardCounter, grid.counters))
        self.drawing = self._describe_drawing()

    def _describe_drawing(self) -> Drawing:
        """Crosses, rings and stones if those are all there is, and otherwise discs and squares with their symbols."""
        grid = self._grid
        shapes = [_SHAPES.get(own.upper()) for own in grid.pieces]
        has_own_shapes = all(shapes) and shapes[0] != shapes[1] and len(grid.symbols) == 3
        letters = [next((kind.letter for kind in self.kinds if kind.player == player), " ") for player in (0, 1)]
        lettered = [
            Kind(kind.letter, symbol, "tinted", _SQUARE, symbol)
            if kind.player is None
            else Kind(kind.letter, symbol, "light" if kind.player else "dark", _DISC, symbol)
            for kind, symbol in zip(self.kinds[1:], grid.symbols[1:], strict=True)
        ]
        return Drawing(
            style="hexagons" if grid.hexagonal else "cells" if grid.points else "cards",
            points=[Point(point.name, *place) for point, place in zip(grid.points, place_points(grid), strict=True)],
            links=[],
            pieces=[Piece("", letter, shape or "dark-disc") for letter, shape in zip(letters, shapes, strict=True)],
            kinds=() if has_own_shapes else tuple(lettered),
            borders=grid.borders,
        )

    def _name_pieces(self) -> dict[str, str]:
        """A player with one symbol has pieces that are called by how they are drawn."""
        pieces = zip(self._play.players, self._grid.pieces, strict=False)
        symbols = {player: own for player, own in pieces if len(own) == 1}
        if self.drawing.kinds:
            return symbols
        return {player: _STONE_COLOURS.get(symbol.upper(), symbol.upper()) for player, symbol in symbols.items()}

    @cached_property
    def geometry(self) -> Geometry:  # type: ignore[override]
        """Neighbours are linked unless the game has lines, which then say more."""
        grid = self._grid
        lines, maker_wins = find_lines(grid, self._graph.cells, self._play.endings)
        edges = defaultdict[str, set[int]](set)
        for player, points in grid.borders:
            edges[f"{SIDES[player]} player's edges"].update(points)
        supports = self._find_supports() if grid.points else None
        return Geometry(
            names=[point.name for point in grid.points],
            places=place_points(grid),
            symmetries=self._symmetries,
            links=[] if lines else neighbour_pairs(grid),
            lines=lines,
            sets={name: sorted(points) for name, points in edges.items()},
            supports=supports if supports and any(supports) else [],
            slides=False,
            has_plain_moves=supports is not None,
            lines_help=maker_wins,
            piece_names=self._name_pieces(),
        )

    def cells(self, keys: I64) -> U8:
        return self._graph.cells[keys]

    def counts(self, keys: I64) -> I32:
        counts = np.empty((len(keys), len(self.counters)), np.int32)
        for index, name in enumerate(self._grid.counters):
            column = self._graph.node_attributes[name]
            counts[:, index] = np.array(column.values).astype(np.int32)[column.codes[keys]]
        return counts

    def motions(self, parents: I64, children: I64, movers: U8) -> Motions:
        """A move lands on a point that it fills, or else changes. It comes from the farthest that lost such a piece."""
        if not self._grid.points:
            return Motions.of(*np.full((2, len(parents)), -1))
        before = self.cells(parents)
        after = self.cells(children)
        moves = np.arange(len(parents))
        changed = before != after
        preferences = changed * (1 + (after != 0).astype(np.int8) + (before == 0))
        targets = np.where(changed.any(axis=1), preferences.argmax(axis=1), -1)
        emptied = changed & (after == 0)
        emptied[moves, targets] = False
        owners = np.array([-1 if kind.player is None else kind.player for kind in self.kinds])[before]
        landed = after[moves, targets][:, None]
        may_have_moved = emptied & (landed != 0) & ((before == landed) | (owners == movers[:, None]))
        places = np.array([complex(*place) for place in self.geometry.places])
        distances = abs(places - places[targets][:, None])
        sources = np.where(may_have_moved.any(axis=1), (distances * may_have_moved).argmax(axis=1), -1)
        points = np.arange(before.shape[1])
        taken = (emptied | changed & (owners == 1 - movers[:, None])) & (points != sources[:, None])
        first_taken = _first_point(taken)
        return Motions(sources, targets, first_taken, _first_point(taken & (points != first_taken[:, None])))

    def _find_supports(self) -> list[int] | None:
        """For a game of placing pieces anywhere, or of dropping them, the set of points that each must rest on.

        None for any other game.
        """
        moves = self._moves
        filled = self._graph.cells != 0
        pieces = filled.sum(axis=1)
        if (pieces[moves.targets] != pieces[moves.sources] + 1).any():
            return None
        goes_on = self._play.endings == 0
        for resting in ([], straight_runs(self._grid, (0, 1), 2)):
            playable = ~filled
            supports = [0] * filled.shape[1]
            for upper, lower in resting:
                playable[:, upper] &= filled[:, lower]
                supports[upper] = 1 << lower
            if np.array_equal(playable.sum(axis=1)[goes_on], moves.counts[goes_on]):
                return supports
        return None

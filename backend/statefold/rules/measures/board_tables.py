"""What operators read from a board's geometry, as a value for each point or pair of points."""

from functools import cached_property

import numpy as np

from statefold.errors import BadInputError, no_such
from statefold.kernels import I64, AnyArray, Flags
from statefold.rules.board import Board, CellKind
from statefold.rules.measures.bit_sets import MOST_POINTS, as_sets

UNREACHABLE = 99
"""The distance to a point that no steps lead to."""


def _ranks(coordinates: AnyArray) -> I64:
    return np.unique(coordinates.round(3), return_inverse=True)[1]


def _apart(ranks: I64) -> I64:
    apart: I64 = np.abs(ranks[:, None] - ranks)
    return apart


def shortest_paths(relation: Flags) -> I64:
    """The fewest steps of a relation from each point to each other."""
    lengths = np.where(relation, 1, UNREACHABLE)
    np.fill_diagonal(lengths, 0)
    for via in range(len(lengths)):
        lengths = np.minimum(lengths, lengths[:, via, None] + lengths[via])
    return lengths


class BoardTables:
    def __init__(self, board: Board):
        self.board = board
        self.geometry = board.geometry
        self.movements = board.movements
        self.size = len(self.geometry.names)
        places = np.array(self.geometry.places, np.float64).reshape(-1, 2)
        self.column_of = _ranks(places[:, 0])
        self.row_of = _ranks(-places[:, 1])
        """From 0 at the bottom."""
        self.rising_of = _ranks(self.column_of - self.row_of)
        self.falling_of = _ranks(self.column_of + self.row_of)
        """The diagonals that rise to the right, and those that fall."""
        self.token = object()
        """A key for caches that does not keep the board alive."""

    @property
    def has_point_sets(self) -> bool:
        return 0 < self.size <= MOST_POINTS

    def require_point_sets(self) -> None:
        if not self.has_point_sets:
            raise BadInputError(f"Measures of points need a board of 1 to {MOST_POINTS} points, not {self.size}.")

    def flags(self, points: list[int]) -> Flags:
        return np.isin(np.arange(self.size), points)

    @cached_property
    def columns_apart(self) -> I64:
        return _apart(self.column_of)

    @cached_property
    def rows_apart(self) -> I64:
        return _apart(self.row_of)

    @cached_property
    def adjacent(self) -> Flags:
        """Linked, or on a board with no links, touching by a side or a corner."""
        if not self.geometry.links:
            touching: Flags = np.maximum(self.rows_apart, self.columns_apart) == 1
            return touching
        linked = np.zeros((self.size, self.size), np.bool_)
        linked[tuple(np.array(self.geometry.links).T)] = True
        return linked | linked.T

    @cached_property
    def steps(self) -> I64:
        return shortest_paths(self.adjacent)

    @cached_property
    def lines_by_length(self) -> dict[int, I64]:
        lengths = sorted({len(line) for line in self.geometry.lines})
        lines = [self.flags(line) for line in self.geometry.lines]
        return {length: as_sets(np.array([line for line in lines if line.sum() == length])) for length in lengths}

    @cached_property
    def has_diagonals(self) -> bool:
        """Whether some line runs neither along a row nor along a column."""
        return any(np.ptp(self.row_of[line]) and np.ptp(self.column_of[line]) for line in self.geometry.lines)

    def _named(self, player: int | None, name: str) -> dict[int, CellKind]:
        """The kinds of that name, by number: those of either player, or with no player, those that are nobody's."""
        kinds = {n: each for n, each in enumerate(self.board.kinds) if (each.player is None) == (player is None)}
        names = dict.fromkeys(each.name for each in kinds.values() if each.name)
        if name not in names:
            raise no_such("kind of piece", name, names)
        return {number: each for number, each in kinds.items() if each.name == name}

    def kinds(self, player: int | None, name: str) -> list[int]:
        """The numbers of a player's kinds of piece of that name. There are none if only the other player has such."""
        return [number for number, each in self._named(player, name).items() if each.player == player]

    def is_single(self, player: int | None, name: str) -> bool:
        named = self._named(player, name).values()
        return min(named, key=lambda each: each.player != player).is_single

    @cached_property
    def walks(self) -> dict[int, I64]:
        """By kind: the fewest of its own moves from each point to each other, on an empty board."""
        return {kind: shortest_paths(movement.goes) for kind, movement in self.movements.items()}

    def forwards(self, kind: int) -> int:
        """1 if the kind only ever moves up the board, -1 if only down, and otherwise 0."""
        rises = np.sign(self.row_of - self.row_of[:, None])[self.movements[kind].goes]
        return int(rises[0]) if len(rises) and (rises == rises[0]).all() else 0

    def is_symmetric(self, table: AnyArray) -> bool:
        """Whether every symmetry of the game keeps a table of points, or of pairs of points."""
        return all(np.array_equal(table[np.ix_(*[turn] * table.ndim)], table) for turn in self.geometry.symmetries)

"""A board: what drawing, painted patterns, concepts and tactics read, whatever the game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations
from math import dist, isclose
from typing import NamedTuple

import numpy as np

from statefold.kernels import I32, I64, U8, AnyArray, Flags
from statefold.rules.drawing import Drawing
from statefold.rules.symmetry import Permutation

_CELLS_AT_ONCE = 1 << 22


@dataclass(frozen=True)
class CellKind:
    """Something that can be on a point."""

    letter: str
    """What stands for it in a picture's cells."""
    player: int | None = None
    """Whose it is. A puzzle's pieces are its one player's."""
    fills: bool = True
    """False for an empty point, and for a mark on one, such as Go's ko."""
    name: str = ""
    """A bare noun, such as king. It is empty where a player has only one kind."""
    is_single: bool = False
    """Whether a board never has more than one."""


EMPTY = CellKind(".", fills=False)


@dataclass(frozen=True)
class BoardCounter:
    """A whole number beside the board, such as a heap or a score."""

    name: str
    player: int | None = None


HANDS = (BoardCounter("in hand", 0), BoardCounter("in hand", 1))
"""The pieces that each player has yet to place. A board that counts them has these as its first counters."""


@dataclass(frozen=True)
class Geometry:
    """The points of a board, by number. Links and lines that no rule reads are left out."""

    names: list[str]
    places: list[tuple[float, float]]
    symmetries: list[Permutation]
    """Where each of the game's symmetries sends each point. The first is the identity."""
    links: list[tuple[int, int]] = field(default_factory=list)
    lines: list[list[int]] = field(default_factory=list)
    sets: dict[str, list[int]] = field(default_factory=dict)
    """Named sets of points, such as an edge or a goal. Every symmetry keeps each of them."""
    goals: tuple[list[int], ...] = ([], [])
    """The points that each player's pieces make for, if the rules name any."""
    sides: tuple[list[int], ...] = ([], [])
    """The points of the two sides that each player wins by joining, if the rules name any."""
    supports: list[int] = field(default_factory=list)
    """Where pieces drop: for each point, the set of points that must be filled before it is."""
    in_hand: int = 0
    """How many pieces each player has in hand at first."""
    slides: bool = True
    """Whether pieces move along the links."""
    most_flying: int = 0
    """A player with at most so many pieces may move one to any empty point."""
    has_plain_moves: bool = False
    """Whether pieces are only placed, dropped, flown, or slid either way along any link, onto empty points."""
    lines_help: bool = False
    """Whether making a line is good for its maker, so that nearly making one is a threat."""
    pieces_differ: bool = False
    """Whether a player has several kinds of piece, so that mine and theirs say too little to search for concepts."""
    line_word: str = "line"
    """What the rules call a full line."""
    piece_word: str = "piece"
    point_word: str = "point"
    piece_names: dict[str, str] = field(default_factory=dict)
    """What a player's pieces are called, where that is not by the player's name."""

    @cached_property
    def neighbours(self) -> list[list[int]]:
        return [[a + b - point for a, b in self.links if point in (a, b)] for point in range(len(self.names))]

    @cached_property
    def touching(self) -> set[tuple[int, int]]:
        """The pairs of points that are linked, or with no links, nearest each other."""
        if self.links:
            return {(min(link), max(link)) for link in self.links}
        apart = {(a, b): dist(self.places[a], self.places[b]) for a, b in combinations(range(len(self.places)), 2)}
        least = min(apart.values(), default=0)
        return {pair for pair, length in apart.items() if isclose(length, least, rel_tol=0.01)}

    @cached_property
    def centre_mirror(self) -> Permutation | None:
        """The symmetry that sends each point straight through the centre, if there is one."""
        places = np.array(self.places)
        return next((p for p in self.symmetries if np.allclose(places[list(p)] + places, 2 * places.mean(0))), None)


class Motions(NamedTuple):
    """The points that moves leave, land on and take pieces from. -1 is none."""

    sources: I64
    targets: I64
    taken: I64
    also_taken: I64

    @classmethod
    def of(cls, sources: I64, targets: I64, taken: I64 | None = None) -> "Motions":
        none = np.full_like(sources, -1)
        return cls(sources, targets, none if taken is None else taken, none)


class Movement(NamedTuple):
    """How a kind of piece moves. Each table is by the point that it leaves and the point that it reaches."""

    goes: Flags
    """Where it moves to an empty point."""
    takes: Flags
    passes: I64
    """The set of points on the way, which must be empty."""


class MoveOptions(NamedTuple):
    """A player's moves, position by position."""

    counts: I32
    changes: Callable[[], I64]
    """On a board of up to 64 points, gives the set of points that each move changes."""


class Occupancy(NamedTuple):
    """Sets of points, a bit for each, with the type that `point_set_type` gives."""

    first: AnyArray
    second: AnyArray
    """Each player's pieces."""
    filled: AnyArray
    """Those, and any that are nobody's."""


def point_set_type(points: int) -> type:
    """The narrowest array type that holds a set of so many points. Past 64, that is Python's own integers."""
    return np.int32 if points < 32 else np.uint64 if points <= 64 else object


def bits_of(points: Iterable[int]) -> int:
    return sum(1 << point for point in points)


def members(points: int) -> Iterator[int]:
    return (point for point in range(points.bit_length()) if points >> point & 1)


def _as_sets(rows: Flags) -> AnyArray:
    points = rows.shape[1]
    packed = np.packbits(rows, axis=1, bitorder="little")
    if points > 64:
        return np.array([int.from_bytes(row.tobytes(), "little") for row in packed], object)
    words = np.pad(packed, ((0, 0), (0, 8 - packed.shape[1])))
    return np.ascontiguousarray(words).view("<u8")[:, 0].astype(point_set_type(points))


def _first_point(rows: Flags) -> I64:
    return np.where(rows.any(axis=1), rows.argmax(axis=1), -1)


class Board(ABC):
    """A subclass gives `kinds`, `geometry`, `drawing`, `cells`, and any `counters` with their `counts`.

    The other methods follow from those. A subclass may replace one with a quicker way that gives the same.
    """

    kinds: tuple[CellKind, ...]
    """The first is `EMPTY`."""
    geometry: Geometry
    drawing: Drawing
    """Its first points are the geometry's, and its letters are those of the kinds."""
    counters: tuple[BoardCounter, ...] = ()
    movements: Mapping[int, Movement] = {}
    """For the kinds of piece that move about, by number."""
    options: Callable[[I64, int], MoveOptions] | None = None
    """The moves that a given player would have in some positions, where either could be the one to move."""

    @abstractmethod
    def cells(self, keys: I64) -> U8:
        """A row for each position, with the number of the kind on each point."""

    def counts(self, keys: I64) -> I32:
        """A row for each position, with a column for each of the `counters`."""
        return np.empty((len(keys), 0), np.int32)

    def hands(self, keys: I64) -> I32:
        """A row for each position, with the pieces that each player has yet to place."""
        return self.counts(keys)[:, :2] if self.counters[:2] == HANDS else np.zeros((len(keys), 2), np.int32)

    def letters(self, keys: I64) -> list[str]:
        """Each position's cells as text."""
        cells = self.cells(keys)
        points = cells.shape[1]
        text = np.array([kind.letter for kind in self.kinds], "<U1")[cells].tobytes().decode("utf-32-le")
        return [text[row * points : (row + 1) * points] for row in range(len(keys))]

    def occupancy(self, keys: I64) -> Occupancy:
        """Where the pieces are."""

        def where(test: Callable[[CellKind], bool], cells: U8) -> AnyArray:
            return _as_sets(np.array([test(kind) for kind in self.kinds])[cells])

        tests = (lambda kind: kind.player == 0, lambda kind: kind.player == 1, lambda kind: kind.fills)
        batches = np.array_split(keys, len(keys) * len(self.geometry.names) // _CELLS_AT_ONCE + 1)
        found = [[where(test, cells) for test in tests] for cells in map(self.cells, batches)]
        return Occupancy(*map(np.concatenate, zip(*found, strict=True)))

    def piece_counts(self, keys: I64, player: int) -> AnyArray:
        counts: AnyArray = np.bitwise_count(self.occupancy(keys)[player])
        return counts.astype(np.int32) if counts.dtype == object else counts

    def layouts(self, keys: I64) -> I64:
        """Numbers that are equal for those of these positions that have the same cells and counts."""
        rows = np.hstack([self.cells(keys), np.ascontiguousarray(self.counts(keys)).view(np.uint8)])
        return np.unique(rows, axis=0, return_inverse=True)[1].ravel()

    def captures(self, parents: I64, children: I64, movers: U8) -> Flags:
        """Whether each move leaves the other player fewer pieces."""
        first, second = (self.piece_counts(children, side) < self.piece_counts(parents, side) for side in (0, 1))
        return np.where(movers, first, second)

    def motions(self, parents: I64, children: I64, movers: U8) -> Motions:
        """Where each move is made. Of several points that could be its source or its target, this gives the first."""
        before = self.cells(parents)
        after = self.cells(children)
        fills = np.array([kind.fills for kind in self.kinds])
        owners = np.array([-1 if kind.player is None else kind.player for kind in self.kinds])
        changed = before != after
        emptied = changed & fills[before] & ~fills[after]
        was_own = owners[before] == movers[:, None]
        taken = changed & (owners[before] == 1 - movers[:, None]) | emptied & ~was_own
        first_taken = _first_point(taken)
        return Motions(
            _first_point(emptied & was_own),
            _first_point(changed & fills[after]),
            first_taken,
            _first_point(taken & (np.arange(taken.shape[1]) != first_taken[:, None])),
        )

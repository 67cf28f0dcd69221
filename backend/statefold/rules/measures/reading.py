"""Evaluating terms on a batch of positions."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np

from statefold.errors import BadInputError
from statefold.kernels import I32, I64, U8, Flags
from statefold.rules.board import Board
from statefold.rules.measures.bit_sets import Sides, as_sets, points_in
from statefold.rules.measures.board_tables import BoardTables
from statefold.rules.measures.terms import Term

T = TypeVar("T")
Expand = Callable[[I64], tuple[I32, U8, I64]]

_POSITIONS_AT_ONCE = 1 << 14


@dataclass(frozen=True)
class Illustration:
    """What shows a measure on a board."""

    shaded: list[int]
    strokes: list[tuple[int, ...]]
    """Runs of points to join."""


class Measurer:
    """Evaluates terms on one game's positions."""

    def __init__(self, board: Board, expand: Expand, movers: Callable[[I64], U8]):
        self.board = board
        self.tables = BoardTables(board)
        self.expand = expand
        self.movers = movers

    def read(self, keys: I64, player: int, parents: I64 | None = None) -> "Reading":
        """Mine are the player's pieces. With `parents`, each position is where a move from its parent leads."""
        return Reading(self, keys, player, None if parents is None else self.read(parents, player))

    def values(self, terms: Iterable[Term], keys: I64, player: int | None, parents: I64 | None = None) -> I64:
        """A row for each term. With no player, mine are the pieces of whoever moves at the parent or the position."""
        terms = list(terms)
        values = np.empty((len(terms), len(keys)), np.int64)
        players = self.movers(keys if parents is None else parents) if player is None else np.full(len(keys), player)
        for side in (0, 1):
            places = np.flatnonzero(players == side)
            for first in range(0, len(places), _POSITIONS_AT_ONCE):
                batch = places[first : first + _POSITIONS_AT_ONCE]
                reading = self.read(keys[batch], side, None if parents is None else parents[batch])
                for row, term in zip(values, terms, strict=True):
                    row[batch] = reading.value(term)
        return values

    def is_symmetric(self, term: Term) -> bool:
        """Whether positions of one class are sure to have the same value."""
        return all(
            self.tables.is_symmetric(part.operator.description["table"](self.tables, *part.literals))
            for part in term.parts()
            if "table" in part.operator.description
        )

    def illustrate(self, term: Term, key: int, player: int, parent: int | None = None) -> Illustration:
        parents = None if parent is None else np.array([parent], np.int64)
        return self.read(np.array([key], np.int64), player, parents).illustrate(term)


class Replies(NamedTuple):
    """The moves of a reading's positions, in compressed rows."""

    counts: I32
    children: "Reading"


class Reading:
    """Some positions as one player sees them. It keeps every value that it works out."""

    def __init__(self, measurer: Measurer, keys: I64, player: int, before: "Reading | None" = None):
        self.measurer = measurer
        self.board = measurer.board
        self.tables = measurer.tables
        self.keys = keys
        self.player = player
        self._before = before
        self._known: dict[Hashable, Any] = {}

    def remember(self, name: Hashable, compute: Callable[[], T]) -> T:
        if name not in self._known:
            self._known[name] = compute()
        known: T = self._known[name]
        return known

    def value(self, term: Term) -> I64:
        if term.sort == "points":
            self.tables.require_point_sets()
        return self.remember(term, lambda: term.operator.evaluate(self, *self._arguments(term)))

    def _arguments(self, term: Term) -> list[object]:
        return [
            self.value(argument) if isinstance(argument, Term) and not parameter.is_deferred else argument
            for argument, parameter in zip(term.arguments, term.operator.parameters, strict=True)
        ]

    def illustrate(self, term: Term) -> Illustration:
        """Of the first position."""
        if "strokes" in term.operator.description:
            return Illustration([], term.operator.description["strokes"](self, *self._arguments(term)))
        if term.sort == "points":
            return Illustration(points_in(self.value(term)[0]), [])
        parts = [self.illustrate(each) for each in term.terms]
        shaded = sorted({point for part in parts for point in part.shaded})
        return Illustration(shaded, [stroke for part in parts for stroke in part.strokes])

    def everywhere(self, points: Flags) -> I64:
        """The same set for every position."""
        return np.full(len(self.keys), as_sets(points))

    @property
    def before(self) -> "Reading":
        if self._before is None:
            raise BadInputError("This measure compares a move's two boards, but here there is only one.")
        return self._before

    @cached_property
    def replies(self) -> Replies:
        counts, _, children = self.measurer.expand(self.keys)
        return Replies(counts, Reading(self.measurer, children, self.player))

    @cached_property
    def sides(self) -> Sides:
        self.tables.require_point_sets()
        sets = [each.astype(np.uint64).view(np.int64) for each in self.board.occupancy(self.keys)]
        return Sides(sets[self.player], sets[1 - self.player], sets[2])

    @cached_property
    def kinds(self) -> dict[int, I64]:
        """Where each kind of piece stands. A kind that is on none of the boards is left out."""
        cells = np.zeros((len(self.keys), 64), np.uint8)
        cells[:, : self.tables.size] = self.board.cells(self.keys)
        sets = {
            kind: np.packbits(cells == kind, bitorder="little").view("<i8") for kind in range(1, len(self.board.kinds))
        }
        return {kind: points for kind, points in sets.items() if points.any()}

    def of_kinds(self, *kinds: int) -> I64:
        found = np.zeros(len(self.keys), np.int64)
        for kind in kinds:
            found |= self.kinds.get(kind, 0)
        return found

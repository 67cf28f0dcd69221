"""Operators for shapes: small arrangements of pieces, each turned into every way that it can lie on the board.

`m` is a piece of mine, `t` one of theirs, and a dot an empty point. These work on a board of any size.
"""

from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations, islice, permutations, product
from threading import Lock
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from cachetools import LRUCache, cached

from statefold.errors import BadInputError, TooLargeError, quoted
from statefold.kernels import I32, I64, AnyArray, Flags, Out, kernel
from statefold.rules.board import bits_of, point_set_type
from statefold.rules.measures.board_tables import BoardTables
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, Term, operator

T = TypeVar("T")
MARKS = "mt."
MAX_PLACEMENTS = 4_000
MOST_LINES = 3
"""How many lines a shape may have through one point."""
_BOARDS_AT_ONCE = 2048

_cache = LRUCache[Hashable, Any](250_000, getsizeof=lambda placements: len(placements) + 4)
"""One for all games, counted in placements of about 400 bytes. A key takes as much as four."""
_lock = Lock()
_cached_by_board = cached(_cache, key=lambda tables, *arguments: (tables.token, *arguments), lock=_lock)


class Placement(NamedTuple):
    """One way for a shape to lie: the points that it wants mine, theirs, empty and taken by either."""

    mine: int
    theirs: int
    empty: int
    taken: int
    strokes: tuple[tuple[int, ...], ...]
    """The runs of points to outline."""

    @classmethod
    def of(cls, marks: Iterable[tuple[int, str]], *strokes: tuple[int, ...]) -> "Placement":
        sets = [0, 0, 0]
        for place, mark in marks:
            sets[MARKS.index(mark)] |= 1 << place
        return cls(sets[0], sets[1], sets[2], 0, strokes)

    @property
    def points(self) -> int:
        return self.mine | self.theirs | self.empty

    def mark(self, place: int) -> str:
        """m, t, a dot, x for any piece, or ? for anything."""
        return next((mark for mark, points in zip(MARKS + "x", self[:4], strict=True) if points >> place & 1), "?")


Shape: TypeAlias = Annotated[Iterable[Placement], "shape"]
ShapeTerm: TypeAlias = Annotated[Term, "shape"]


def _bounded(placements: Iterable[T]) -> list[T]:
    found = list(islice(placements, MAX_PLACEMENTS + 1))
    if len(found) > MAX_PLACEMENTS:
        raise TooLargeError(f"A sign can lie on this board in more than {MAX_PLACEMENTS:,} ways. Use fewer lines.")
    return found


@_cached_by_board
def placements(tables: BoardTables, shape: Term) -> list[Placement]:
    """The different ways for a shape to lie."""
    distinct: dict[tuple[int, ...], Placement] = {}
    for placement in _bounded(shape.operator.evaluate(tables, *shape.arguments)):
        distinct.setdefault(placement[:4], placement)
    return list(distinct.values())


def in_order(contents: str) -> str:
    """A line's contents, with mine first and the empty points last."""
    return "".join(sorted(contents, key=MARKS.find))


def read_line(contents: str) -> str:
    if not contents or set(contents) - set(MARKS):
        raise BadInputError(f"{quoted(contents)} is no line. Write m for mine, t for theirs and a dot for empty.")
    return contents


def read_spot(shape: Term) -> tuple[str, tuple[str, ...]]:
    """What a `point` or a `through` wants on its point, and on each of its lines."""
    if shape.operator not in (point, through):
        raise BadInputError("beside takes two shapes that are each a point(...) or a through(...).")
    mark, *texts = map(str, shape.arguments)
    if mark not in tuple(MARKS):
        raise BadInputError(f"{quoted(mark)} is not what a point holds. Write m, t or a dot.")
    contents = tuple(read_line(each) for text in texts for each in text.split(" "))
    if len(contents) > MOST_LINES:
        raise BadInputError(f"through takes at most {MOST_LINES} lines.")
    return mark, contents


def read_cells(tables: BoardTables, cells: str) -> dict[int, str]:
    """The points that a painted board asks about, and what it wants on each."""
    if len(cells) != tables.size:
        raise BadInputError(f"A painted board has {len(cells)} points, but this game's board has {tables.size}.")
    if set(cells) - set(MARKS + "?"):
        raise BadInputError("Paint m for mine, t for theirs, a dot for empty and ? for anything.")
    return {place: mark for place, mark in enumerate(cells) if mark != "?"}


def _orders(marks: str) -> Iterator[tuple[str, ...]]:
    """Each different order of some marks."""
    if len(marks) < 5:
        yield from dict.fromkeys(permutations(marks))
    else:
        yield from ((mark, *rest) for mark in dict.fromkeys(marks) for rest in _orders(marks.replace(mark, "", 1)))


@cached(_cache, lock=_lock)
def _fillings(points: tuple[int, ...], marks: str) -> list[Placement]:
    orders = _bounded(_orders(marks)) if len(marks) == len(points) else []
    return [Placement.of(zip(points, order, strict=True), points) for order in orders]


def _joined(first: Placement, second: Placement) -> Placement | None:
    mine = first.mine | second.mine
    theirs = first.theirs | second.theirs
    empty = first.empty | second.empty
    clash = mine & theirs or (mine | theirs) & empty
    return None if clash else Placement(mine, theirs, empty, 0, first.strokes + second.strokes)


@_cached_by_board
def _at_point(tables: BoardTables, mark: str, contents: tuple[str, ...], place: int) -> list[Placement]:
    found: list[Placement] = []
    through_it = [tuple(each) for each in tables.geometry.lines if place in each]
    for chosen, order in product(combinations(through_it, len(contents)), dict.fromkeys(permutations(contents))):
        partial = [Placement.of([(place, mark)], (place,))]
        for points, marks in zip(chosen, order, strict=True):
            partial = _bounded(filter(None, (_joined(a, b) for a in partial for b in _fillings(points, marks))))
        found = _bounded(found + partial)
    return found


def _at_any_point(tables: BoardTables, spot: Term) -> Iterator[Placement]:
    mark, contents = read_spot(spot)
    return (each for place in range(tables.size) for each in _at_point(tables, mark, contents, place))


@operator(cost=0.3)
def line(tables: BoardTables, contents: str) -> Shape:
    read_line(contents)
    return (each for points in tables.geometry.lines for each in _fillings(tuple(points), contents))


@operator()
def point(tables: BoardTables, mark: str) -> Shape:
    return _at_any_point(tables, point(mark))


@operator(cost=1.2)
def through(tables: BoardTables, mark: str, contents: str) -> Shape:
    """A point, and some different lines through it. Their contents are parted by spaces."""
    return _at_any_point(tables, through(mark, contents))


@operator(cost=0.7)
def beside(tables: BoardTables, first: ShapeTerm, second: ShapeTerm) -> Shape:
    """Two points that are linked, of which neither is on the other's lines."""
    first_spot = read_spot(first)
    second_spot = read_spot(second)
    for place, neighbours in enumerate(tables.geometry.neighbours):
        firsts = _at_point(tables, *first_spot, place)
        for other in neighbours:
            for one, two in product(firsts, _at_point(tables, *second_spot, other)):
                is_apart = not (one.points >> other | two.points >> place) & 1
                joined = _joined(one, two) if is_apart else None
                if joined:
                    yield joined._replace(strokes=(*joined.strokes, (place, other)))


@operator(cost=0.7)
def shut(tables: BoardTables, shape: ShapeTerm) -> Shape:
    """With no empty point linked to it."""
    links = [ends for link in tables.geometry.links for ends in (link, link[::-1])]
    for placement in placements(tables, shape):
        around = {other for place, other in links if placement.points >> place & 1}
        yield placement._replace(taken=bits_of(around) & ~placement.points)


def _painting(marks: dict[int, str]) -> Placement:
    return Placement.of(marks.items(), *((place,) for place in marks))


@operator(cost=1)
def painted(tables: BoardTables, cells: str) -> Shape:
    """Under any symmetry."""
    marks = read_cells(tables, cells)
    return (_painting({turn[place]: mark for place, mark in marks.items()}) for turn in tables.geometry.symmetries)


def _cells_as_table(tables: BoardTables, cells: str) -> AnyArray:
    read_cells(tables, cells)
    return np.array(list(cells))


@operator(table=_cells_as_table, cost=1)
def as_painted(tables: BoardTables, cells: str) -> Shape:
    return [_painting(read_cells(tables, cells))]


@_cached_by_board
def _masks(tables: BoardTables, shape: Term, set_type: type) -> AnyArray:
    """A row for each placement, with its four sets."""
    return np.array([each[:4] for each in placements(tables, shape)], set_type).reshape(-1, 4)


class _Sets(NamedTuple):
    mine: AnyArray
    theirs: AnyArray
    filled: AnyArray


def _sets(reading: Reading) -> _Sets:
    """Unlike `Reading.sides`, in the narrowest type that holds the board."""
    occupancy = reading.remember("occupancy", lambda: reading.board.occupancy(reading.keys))
    return _Sets(occupancy[reading.player], occupancy[1 - reading.player], occupancy.filled)


def _fits(sets: _Sets, masks: AnyArray) -> Flags:
    own, other, empty, taken = masks
    fits: Flags = (own & ~sets.mine) | (other & ~sets.theirs) | (empty & sets.filled) | (taken & ~sets.filled) == 0
    return fits


@kernel
def _count_fits(mine: I32, theirs: I32, filled: I32, masks: I32, counts: Out[I64]) -> None:
    tally = np.empty(_BOARDS_AT_ONCE, np.int32)
    for start in range(0, len(mine), _BOARDS_AT_ONCE):
        m = mine[start : start + _BOARDS_AT_ONCE]
        t = theirs[start : start + _BOARDS_AT_ONCE]
        f = filled[start : start + _BOARDS_AT_ONCE]
        for i in range(len(m)):
            tally[i] = 0
        for row in range(0, len(masks), 4):
            own = masks[row]
            other = masks[row + 1]
            empty = masks[row + 2]
            taken = masks[row + 3]
            for i in range(len(m)):
                tally[i] += np.int32((own & ~m[i]) | (other & ~t[i]) | (empty & f[i]) | (taken & ~f[i])) == 0
        for i in range(len(m)):
            counts[start + i] = tally[i]


def fitting_placements(reading: Reading, shape: Term) -> list[list[Placement]]:
    """Where a shape lies on each board."""
    masks = _masks(reading.tables, shape, point_set_type(reading.tables.size))
    every = placements(reading.tables, shape)
    return [[every[i] for i in np.flatnonzero(row).tolist()] for row in _fits(_sets(reading), masks.T[:, :, None]).T]


def strokes_of(found: Iterable[Placement]) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(stroke for placement in found for stroke in placement.strokes))


@operator(
    noun="the number of ways to find {0}",
    strokes=lambda reading, shape: strokes_of(fitting_placements(reading, shape)[0]),
    cost=0.7,
)
def ways(reading: Reading, shape: ShapeTerm) -> Number:
    masks = _masks(reading.tables, shape, point_set_type(reading.tables.size))
    sets = _sets(reading)
    counts = np.zeros(len(reading.keys), np.int64)
    if masks.dtype == np.int32:
        mine, theirs, filled = map(np.ascontiguousarray, sets)
        _count_fits(mine, theirs, filled, masks.ravel(), counts)
    else:
        for row in masks:
            counts += _fits(sets, row)
    return counts

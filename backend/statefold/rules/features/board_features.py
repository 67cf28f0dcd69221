"""Testing boards for concepts. A figure is turned into every way that it can lie on the board."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice, permutations, product
from threading import Lock
from typing import Any, NamedTuple, TypeVar

import numpy as np
from cachetools import LRUCache, cached

from statefold.errors import BadInputError, TooLargeError, no_such
from statefold.kernels import I32, I64, U8, U16, AnyArray, Flags, Out, kernel
from statefold.parallel import in_shares
from statefold.rules.attributes import Attribute
from statefold.rules.board import Board, Occupancy, point_set_type
from statefold.rules.board import Geometry as Geometry
from statefold.rules.board import bits_of as bits_of
from statefold.rules.board import members as members
from statefold.rules.features.signs import MARKS, Concept, Figure, Sign, Spot
from statefold.rules.symmetry import Permutation

A = TypeVar("A")
T = TypeVar("T")
MAX_PLACEMENTS = 4_000
_BATCH = 1 << 18
Attributes = Callable[[I64], dict[str, Attribute]]


_placement_cache = LRUCache[Hashable, Any](250_000, getsizeof=lambda placements: len(placements) + 4)
"""One for all games, counted in placements of about 400 bytes. A key takes as much as four."""
_placement_lock = Lock()


class Look(NamedTuple):
    """Boards as one player sees them: sets of points, as an `Occupancy` has them, and pieces in hand."""

    mine: AnyArray
    theirs: AnyArray
    filled: AnyArray
    my_hand: U8
    their_hand: U8
    attributes: U16
    """A row for each board, with its code for each of the geometry's attributes."""

    def part(self, which: I64 | Flags | slice) -> "Look":
        return Look(*(column[which] for column in self))  # type: ignore[arg-type]


class Placement(NamedTuple):
    """One way for a figure to lie: the points that it wants mine, theirs, empty and taken by either."""

    mine: int
    theirs: int
    empty: int
    taken: int
    strokes: tuple[tuple[int, ...], ...]
    """The runs of points to outline."""

    @classmethod
    def of(cls, marks: Iterable[tuple[int, str]], *strokes: tuple[int, ...]) -> "Placement":
        sets = [0, 0, 0]
        for point, mark in marks:
            sets[MARKS.index(mark)] |= 1 << point
        return cls(sets[0], sets[1], sets[2], 0, strokes)

    @property
    def points(self) -> int:
        return self.mine | self.theirs | self.empty

    def mark(self, point: int) -> str:
        """m, t, a dot, x for any piece, or ? for anything."""
        return next((mark for mark, points in zip(MARKS + "x", self[:4], strict=True) if points >> point & 1), "?")


@kernel
def _count_fits(mine: I32, theirs: I32, filled: I32, wanted: I32, counts: Out[U8]) -> None:
    tally = np.empty(2048, np.int32)
    for start in range(0, len(mine), 2048):
        m = mine[start : start + 2048]
        t = theirs[start : start + 2048]
        f = filled[start : start + 2048]
        for i in range(len(m)):
            tally[i] = 0
        for row in range(0, len(wanted), 4):
            own, other, empty, taken = wanted[row], wanted[row + 1], wanted[row + 2], wanted[row + 3]
            for i in range(len(m)):
                tally[i] += np.int32((own & ~m[i]) | (other & ~t[i]) | (empty & f[i]) | (taken & ~f[i])) == 0
        for i in range(len(m)):
            counts[start + i] = min(tally[i], 255)


def _fits(look: Look, wanted: AnyArray) -> Flags:
    """Whether each board fits a placement, given as its four sets."""
    own, other, empty, taken = wanted
    fits: Flags = (own & ~look.mine) | (other & ~look.theirs) | (empty & look.filled) | (taken & ~look.filled) == 0
    return fits


def _count_placements(look: Look, wanted: AnyArray) -> U8:
    """How many of the placements each board fits, up to 255."""
    if wanted.dtype != np.int32:
        total = sum((_fits(look, row) for row in wanted), np.zeros(len(look.mine), np.int32))
        return total.clip(max=255).astype(np.uint8)
    counts = np.empty(len(look.mine), np.uint8)
    in_shares(
        len(counts), lambda s: _count_fits(look.mine[s], look.theirs[s], look.filled[s], wanted.ravel(), counts[s])
    )
    return counts


@lru_cache(64)
def _byte_images(mirror: Permutation) -> AnyArray:
    """For each value of each byte of a set of points, the points that face those."""
    faces = {image: point for point, image in enumerate(mirror)}
    rows = [
        [bits_of(faces[first + bit] for bit in members(value) if first + bit in faces) for value in range(256)]
        for first in range(0, len(mirror), 8)
    ]
    return np.array(rows, point_set_type(len(mirror)))


def _moved(pieces: AnyArray, mirror: Permutation) -> AnyArray:
    """The points that face those pieces."""
    parts = [table[(pieces >> 8 * byte & 255).astype(np.uint8)] for byte, table in enumerate(_byte_images(mirror))]
    images: AnyArray = np.bitwise_or.reduce(parts)
    return images


def _orders(marks: str) -> Iterator[tuple[str, ...]]:
    """Each different order of some marks."""
    if len(marks) < 5:
        yield from dict.fromkeys(permutations(marks))
    else:
        yield from ((mark, *rest) for mark in dict.fromkeys(marks) for rest in _orders(marks.replace(mark, "", 1)))


def _joined(first: Placement, second: Placement) -> Placement | None:
    mine, theirs, empty = first.mine | second.mine, first.theirs | second.theirs, first.empty | second.empty
    clash = mine & theirs or (mine | theirs) & empty
    return None if clash else Placement(mine, theirs, empty, 0, first.strokes + second.strokes)


def _cached_method(method: Callable[["BoardFeatures", A], T]) -> Callable[["BoardFeatures", A], T]:
    """Keeps the results under the object's token, so that the cache does not keep a game alive."""

    def key(features: "BoardFeatures", argument: A) -> Hashable:
        return features.token, method.__name__, argument

    return cached(_placement_cache, key=key, lock=_placement_lock)(method)


def cached_by_game(make: Callable[["BoardFeatures"], T]) -> Callable[["BoardFeatures"], T]:
    """Keeps the latest few results. Unlike `lru_cache`, it does not keep their games, which may be large graphs."""
    return cached(LRUCache[Hashable, T](8), key=lambda features: features.token, lock=Lock())(make)


@cached(_placement_cache, lock=_placement_lock)
def _fillings(line: tuple[int, ...], marks: str) -> list[Placement]:
    orders = _bounded(_orders(marks)) if len(marks) == len(line) else []
    return [Placement.of(zip(line, order, strict=True), line) for order in orders]


def _bounded(ways: Iterable[T]) -> list[T]:
    found = list(islice(ways, MAX_PLACEMENTS + 1))
    if len(found) > MAX_PLACEMENTS:
        raise TooLargeError(f"A sign can lie on this board in more than {MAX_PLACEMENTS:,} ways. Use fewer lines.")
    return found


class BoardFeatures:
    """Tests a game's positions for painted boards and concepts. With no board, concepts are made of attributes."""

    def __init__(self, board: Board | None, movers: Callable[[I64], U8], attributes: Attributes):
        self._board = board
        self._attributes = attributes
        self.movers = movers
        geometry = board.geometry if board else Geometry([], [], [()])
        self.geometry = replace(geometry, attributes=attributes(np.empty(0, np.int64)))
        self.points = len(geometry.names)
        self.token = object()

    def look(self, keys: I64, player: int | AnyArray | None = None) -> Look:
        """Mine are this player's pieces, or with none, the mover's."""
        codes = np.array([each.codes for each in self._attributes(keys).values()], np.uint16)
        look = self._look_at_board(keys, self.movers(keys) if player is None else player)
        return look._replace(attributes=codes.reshape(len(self.geometry.attributes), len(keys)).T)

    def _look_at_board(self, keys: I64, player: int | AnyArray) -> Look:
        board = self._board
        first, second, filled = board.occupancy(keys) if board else Occupancy(*np.zeros((3, len(keys)), np.int32))
        hands = board.hands(keys).astype(np.uint8) if board else np.zeros((len(keys), 2), np.uint8)
        return Look(
            mine=np.where(player, second, first),
            theirs=np.where(player, first, second),
            filled=filled,
            my_hand=np.where(player, hands[:, 1], hands[:, 0]),
            their_hand=np.where(player, hands[:, 0], hands[:, 1]),
            attributes=np.empty((len(keys), 0), np.uint16),
        )

    def fitting(self, keys: I64, cells: str, player: int, *, symmetric: bool) -> Flags:
        """Whether each board fits a painted one: m is the player's piece, t the other's, a dot none, and ? anything."""
        if not self.points:
            raise BadInputError("This game has no board to paint. Test its attributes.")
        paintings = list(self._paintings(cells))
        wanted = self._as_masks(paintings if symmetric else paintings[:1])
        fits = np.empty(len(keys), np.bool_)
        for start in range(0, len(keys), _BATCH):
            batch = slice(start, start + _BATCH)
            fits[batch] = _count_placements(self._look_at_board(keys[batch], player), wanted) > 0
        return fits

    @_cached_method
    def _spots(self, where: tuple[Spot, int]) -> list[Placement]:
        spot, point = where
        found: list[Placement] = []
        for lines in combinations([tuple(line) for line in self.geometry.lines if point in line], len(spot.lines)):
            for contents in dict.fromkeys(permutations(spot.lines)):
                ways = [Placement.of([(point, spot.point or "")], (point,))]
                for line, marks in zip(lines, contents, strict=True):
                    ways = _bounded(filter(None, (_joined(a, b) for a in ways for b in _fillings(line, marks))))
                found = _bounded(found + ways)
        return found

    def _structures(self, figure: Figure) -> Iterator[Placement]:
        if figure.point is None:
            yield from (each for line in self.geometry.lines for each in _fillings(tuple(line), figure.lines[0]))
            return
        spot = Spot(point=figure.point, lines=figure.lines)
        for point in range(self.points):
            firsts = self._spots((spot, point))
            if figure.beside is None:
                yield from firsts
                continue
            for other in self.geometry.neighbours[point]:
                for first, second in product(firsts, self._spots((figure.beside, other))):
                    if not (first.points >> other | second.points >> point) & 1 and (both := _joined(first, second)):
                        yield both._replace(strokes=(*both.strokes, (point, other)))

    def _shut(self, placement: Placement) -> Placement:
        links = self.geometry.links
        around = {other for link in links for point, other in (link, link[::-1]) if placement.points >> point & 1}
        return placement._replace(taken=bits_of(around) & ~placement.points)

    def _paintings(self, cells: str) -> Iterator[Placement]:
        if len(cells) != self.points:
            raise BadInputError(f"A painted board has {len(cells)} points, but this game's board has {self.points}.")
        painted = [(point, mark) for point, mark in enumerate(cells) if mark != "?"]
        for turn in self.geometry.symmetries:
            marks = [(turn[point], mark) for point, mark in painted]
            yield Placement.of(marks, *((point,) for point, _ in marks))

    @_cached_method
    def placements(self, figure: Figure) -> list[Placement]:
        """The different ways for a figure to lie. A mirror, a hand and an attribute have none."""
        if figure.mirror or figure.in_hand or figure.attribute:
            return []
        every = _bounded(self._paintings(figure.cells) if figure.cells else self._structures(figure))
        distinct: dict[tuple[int, ...], Placement] = {}
        for placement in map(self._shut, every) if figure.shut else every:
            distinct.setdefault(placement[:4], placement)
        return list(distinct.values())

    def _as_masks(self, placements: list[Placement]) -> AnyArray:
        return np.array([placement[:4] for placement in placements], point_set_type(self.points)).reshape(-1, 4)

    @_cached_method
    def _wanted(self, figure: Figure) -> AnyArray:
        return self._as_masks(self.placements(figure))

    def likes_of(self, mirror: Permutation) -> list[Permutation]:
        """A mirror, and the others that a turn of the board makes of it."""
        if mirror not in self.geometry.symmetries:
            raise BadInputError("The mirror in this concept is not a symmetry of this game's board.")
        points = range(self.points)
        return sorted({tuple(g[mirror[g.index(point)]] for point in points) for g in self.geometry.symmetries})

    def unmatched(self, mirror: Permutation, look: Look) -> AnyArray:
        """The pieces that face no enemy across one mirror. Those on its axis do not count."""
        lonely = (look.mine & ~_moved(look.theirs, mirror)) | (look.theirs & ~_moved(look.mine, mirror))
        unmatched: AnyArray = lonely & bits_of(point for point, image in enumerate(mirror) if image != point)
        return unmatched

    def counts(self, figure: Figure, look: Look) -> U8:
        """How many of the figure each board has."""
        if figure.attribute:
            known = self.geometry.attributes
            if figure.attribute not in known:
                raise no_such("attribute for concepts", figure.attribute, known)
            fits = np.array(list(map(figure.takes, known[figure.attribute].values)), np.uint8)
            return fits[look.attributes[:, list(known).index(figure.attribute)]]
        if not self.points:
            names = ", ".join(self.geometry.attributes) or "it has none"
            raise BadInputError(
                f"Signs in this game cannot count points, lines or pieces in hand, only attributes: {names}."
            )
        if figure.in_hand:
            return look.my_hand if figure.in_hand == "mine" else look.their_hand
        if figure.mirror:
            fewest: U8 = np.min([np.bitwise_count(self.unmatched(m, look)) for m in self.likes_of(figure.mirror)], 0)
            return fewest.astype(np.uint8)
        return _count_placements(look, self._wanted(figure))

    def has(self, sign: Sign, look: Look) -> Flags:
        return sign.count.holds(self.counts(sign.figure, look))

    def shows(self, concept: Concept, look: Look) -> Flags:
        shown = np.ones(len(look.mine), np.bool_)
        for sign in concept.signs:
            shown[shown] = self.has(sign, look.part(shown))
        return shown

    def found(self, figure: Figure, look: Look) -> list[list[Placement]]:
        """Where the figure lies on each board. For a mirror, the pairs that face each other."""
        if figure.mirror:
            likes = self.likes_of(figure.mirror)
            best = np.argmin([np.bitwise_count(self.unmatched(mirror, look)) for mirror in likes], axis=0)
            return [
                [
                    Placement.of([(a, "m"), (b, "t")], (a, b))
                    for a, b in enumerate(likes[which])
                    if mine >> a & theirs >> b & 1
                ]
                for which, mine, theirs in zip(best.tolist(), look.mine.tolist(), look.theirs.tolist(), strict=True)
            ]
        fits = _fits(look, self._wanted(figure).T[:, :, None]).T
        placements = self.placements(figure)
        return [[placements[i] for i in np.flatnonzero(row).tolist()] for row in fits]

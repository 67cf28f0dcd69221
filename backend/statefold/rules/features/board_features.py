"""Testing boards for concepts. A figure is turned into every way that it can lie on the board."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations, islice, permutations, product
from threading import Lock
from typing import Any, NamedTuple, ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from statefold.errors import BadInputError, TooLargeError, no_such
from statefold.kernels import I32, I64, U8, U16, Flags, Out, kernel
from statefold.parallel import in_shares
from statefold.rules.attributes import Attribute
from statefold.rules.board import Geometry as Geometry
from statefold.rules.board import bits_of as bits_of
from statefold.rules.board import members as members
from statefold.rules.features.signs import MARKS, Concept, Figure, Sign, Spot
from statefold.rules.game_files.packing import Packing
from statefold.rules.symmetry import Permutation, Symmetries

P = ParamSpec("P")
T = TypeVar("T")
MAX_PLACEMENTS = 4_000
Attributes = Callable[[I64], dict[str, Attribute]]


_placement_cache = LRUCache[Hashable, Any](250_000, getsizeof=lambda placements: len(placements) + 4)
"""One for all games, counted in placements of about 400 bytes. A key takes as much as four."""
_placement_lock = Lock()


class Look(NamedTuple):
    """Boards as one player sees them: sets of points, and pieces in hand."""

    mine: I32
    theirs: I32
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
def _count_fits(mine: I32, theirs: I32, wanted: I32, counts: Out[U8]) -> None:
    tally = np.empty(2048, np.int32)
    for start in range(0, len(mine), 2048):
        m, t = mine[start : start + 2048], theirs[start : start + 2048]
        for i in range(len(m)):
            tally[i] = 0
        for row in range(0, len(wanted), 4):
            own, other, empty, taken = wanted[row], wanted[row + 1], wanted[row + 2], wanted[row + 3]
            for i in range(len(m)):
                full = m[i] | t[i]
                tally[i] += np.int32((own & ~m[i]) | (other & ~t[i]) | (empty & full) | (taken & ~full)) == 0
        for i in range(len(m)):
            counts[start + i] = min(tally[i], 255)


def lowest(points: I64) -> I64:
    """The first point of each set, or -1 for none."""
    return np.where(points == 0, -1, np.bitwise_count((points & -points) - 1).astype(np.int64))


def fitting_cells(keys: I64, cells: str, player: int, points: int, symmetries: Symmetries) -> Flags:
    """Whether some symmetry makes each board fit a painted one. Keys are as a `Packing` has them."""
    _check_painted(cells, points)

    def bits(marks: str, side: int) -> int:
        return bits_of(side * points + point for point, cell in enumerate(cells) if cell in marks)

    painted = np.array([bits(MARKS, 0) | bits(MARKS, 1), bits("m", player) | bits("t", 1 - player)], np.int64)
    fits = np.zeros(len(keys), np.bool_)
    for read, wanted in set(map(tuple, symmetries.images(painted).T.tolist())):
        fits |= keys & read == wanted
    return fits


def _check_painted(cells: str, points: int) -> None:
    if len(cells) != points:
        raise BadInputError(f"A painted board has {len(cells)} points, but this game's board has {points}.")


@lru_cache(64)
def _byte_images(mirror: Permutation) -> I32:
    weights = np.zeros(-(-len(mirror) // 8) * 8, np.int32)
    weights[list(mirror)] = 1 << np.arange(len(mirror))
    return (weights.reshape(-1, 8) @ (np.arange(256) >> np.arange(8)[:, None] & 1)).astype(np.int32)


def _moved(pieces: I32, mirror: Permutation) -> I32:
    """The points that face those pieces."""
    images: I32 = np.bitwise_or.reduce(
        [table[pieces >> 8 * byte & 255] for byte, table in enumerate(_byte_images(mirror))]
    )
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


def _kept(function: Callable[P, T], *name: object) -> Callable[P, T]:
    """The function, with its results in the cache of placements."""
    return cached(_placement_cache, key=partial(hashkey, *name), lock=_placement_lock)(function)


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
    def __init__(self, geometry: Geometry, packing: Packing, attributes: Attributes = lambda keys: {}):
        self.geometry = replace(geometry, attributes=attributes(np.empty(0, np.int64)))
        self._attributes = attributes
        self.points = packing.points
        self._packing = packing
        # The cache is keyed by a token, so that it does not keep this game alive.
        token = object()
        self.placements = _kept(self._placements, token, "placements")
        self._spots = _kept(self._spots_at, token, "spots")
        self._wanted = _kept(self._masks, token, "masks")

    @classmethod
    def of_attributes(cls, attributes: Attributes) -> "BoardFeatures":
        return cls(Geometry([], [], [()]), Packing(0), attributes)

    def movers(self, keys: I64) -> I64:
        return self._packing.movers(keys)

    def look(self, keys: I64, player: int | I64 | None = None) -> Look:
        """Mine are this player's pieces, or with none, the mover's."""
        packing = self._packing
        me = packing.movers(keys) if player is None else player
        # Where nobody has a hand, the key's upper bits are something else, such as a ko.
        hands = keys if self.geometry.in_hand else np.zeros_like(keys)
        return Look(
            packing.pieces(keys, me).astype(np.int32),
            packing.pieces(keys, 1 - me).astype(np.int32),
            packing.hands(hands, me).astype(np.uint8),
            packing.hands(hands, 1 - me).astype(np.uint8),
            np.array([each.codes for each in self._attributes(keys).values()], np.uint16)
            .reshape(len(self.geometry.attributes), len(keys))
            .T,
        )

    def _spots_at(self, spot: Spot, point: int) -> list[Placement]:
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
            firsts = self._spots(spot, point)
            if figure.beside is None:
                yield from firsts
                continue
            for other in self.geometry.neighbours[point]:
                for first, second in product(firsts, self._spots(figure.beside, other)):
                    if not (first.points >> other | second.points >> point) & 1 and (both := _joined(first, second)):
                        yield both._replace(strokes=(*both.strokes, (point, other)))

    def _shut(self, placement: Placement) -> Placement:
        links = self.geometry.links
        around = {other for link in links for point, other in (link, link[::-1]) if placement.points >> point & 1}
        return placement._replace(taken=bits_of(around) & ~placement.points)

    def _paintings(self, cells: str) -> Iterator[Placement]:
        _check_painted(cells, self.points)
        painted = [(point, mark) for point, mark in enumerate(cells) if mark != "?"]
        for turn in self.geometry.symmetries:
            marks = [(turn[point], mark) for point, mark in painted]
            yield Placement.of(marks, *((point,) for point, _ in marks))

    def _placements(self, figure: Figure) -> list[Placement]:
        """The different ways for a figure to lie. A mirror, a hand and an attribute have none."""
        if figure.mirror or figure.in_hand or figure.attribute:
            return []
        every = _bounded(self._paintings(figure.cells) if figure.cells else self._structures(figure))
        distinct: dict[tuple[int, ...], Placement] = {}
        for placement in map(self._shut, every) if figure.shut else every:
            distinct.setdefault(placement[:4], placement)
        return list(distinct.values())

    def _masks(self, figure: Figure) -> I32:
        return np.array([placement[:4] for placement in self.placements(figure)], np.int32).reshape(-1, 4)

    def likes_of(self, mirror: Permutation) -> list[Permutation]:
        """A mirror, and the others that a turn of the board makes of it."""
        if mirror not in self.geometry.symmetries:
            raise BadInputError("The mirror in this concept is not a symmetry of this game's board.")
        points = range(self.points)
        return sorted({tuple(g[mirror[g.index(point)]] for point in points) for g in self.geometry.symmetries})

    def unmatched(self, mirror: Permutation, look: Look) -> I32:
        """The pieces that face no enemy across one mirror. Those on its axis do not count."""
        lonely = (look.mine & ~_moved(look.theirs, mirror)) | (look.theirs & ~_moved(look.mine, mirror))
        return lonely & np.int32(bits_of(point for point, image in enumerate(mirror) if image != point))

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
            return fewest
        wanted, counts = self._wanted(figure).ravel(), np.empty(len(look.mine), np.uint8)
        in_shares(len(counts), lambda s: _count_fits(look.mine[s], look.theirs[s], wanted, counts[s]))
        return counts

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
        own, other, empty, taken = self._wanted(figure).T
        mine, theirs = look.mine[:, None], look.theirs[:, None]
        fits = (own & ~mine) | (other & ~theirs) | (empty & (mine | theirs)) | (taken & ~(mine | theirs)) == 0
        placements = self.placements(figure)
        return [[placements[i] for i in np.flatnonzero(row).tolist()] for row in fits]

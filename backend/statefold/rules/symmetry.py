"""A board's symmetries, computed from its points, links and lines."""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise
from math import dist, isclose

import numpy as np

from statefold.kernels import I32, I64, U8
from statefold.rules.least_images import HALF_BYTES, ByteImages, count_fixing, least_images

MAX_SYMMETRIES = 200
_MOST_WORK = 2_000_000
"""Points and joins that a search may look at, which takes about a second."""

Permutation = tuple[int, ...]
Join = tuple[str, tuple[int, ...] | frozenset[int]]
"""A role, and the points that have it together: in order, or in none."""
Places = Sequence[tuple[float, float]]


class _SymmetrySearch:
    """Renames one point after another. Two points can only become two that share the same joins."""

    def __init__(self, points: int, joins: Iterable[Join]):
        self._joins = set(joins)
        shared: dict[tuple[int, int], Counter[tuple[object, ...]]] = defaultdict(Counter)
        self._sets_at: list[list[Join]] = [[] for _ in range(points)]
        for role, members in self._joins:
            ordered = isinstance(members, tuple)
            for i, a in enumerate(members):
                for j, b in enumerate(members):
                    shared[a, b][(role, i, j) if ordered else (role, len(members))] += 1
                if len(members) > 2:
                    self._sets_at[a].append((role, members))
        numbers: dict[object, int] = {}
        self._kinds = [
            [numbers.setdefault((a == b, frozenset(shared[a, b].items())), len(numbers)) for b in range(points)]
            for a in range(points)
        ]
        self._partners: list[dict[int, int]] = [defaultdict(int) for _ in range(points)]
        for a, row in enumerate(self._kinds):
            for b, kind in enumerate(row):
                self._partners[a][kind] |= 1 << b
        self._found: list[Permutation] = []
        self._work = 0

    def run(self) -> list[Permutation] | None:
        """None if there are too many, or they are too hard to find."""
        profiles = [sorted(row) for row in self._kinds]
        alike = {a: sum(1 << b for b, other in enumerate(profiles) if other == own) for a, own in enumerate(profiles)}
        return sorted(self._found) if self._extend({}, alike) else None

    def _extend(self, images: dict[int, int], choices: dict[int, int]) -> bool:
        if not choices:
            self._found.append(tuple(images[point] for point in range(len(images))))
            return len(self._found) <= MAX_SYMMETRIES
        point = min(choices, key=lambda each: choices[each].bit_count())
        kinds = self._kinds[point]
        for image in (each for each in range(len(kinds)) if choices[point] >> each & 1):
            self._work += len(kinds) + 4 * len(self._sets_at[point])
            known = images | {point: image}
            partners = self._partners[image]
            rest = {other: left & partners[kinds[other]] for other, left in choices.items() if other != point}
            fits = all(rest.values()) and all(
                (role, type(members)(known[each] for each in members)) in self._joins
                for role, members in self._sets_at[point]
                if known.keys() >= set(members)
            )
            if self._work > _MOST_WORK or (fits and not self._extend(known, rest)):
                return False
        return True


def every_symmetry(points: int, joins: Iterable[Join]) -> list[Permutation] | None:
    """The renamings that keep the joins, in order. None if there are too many, or they are too hard to find."""
    return _SymmetrySearch(points, joins).run()


def usable_symmetries(places: Places, joins: Sequence[Join]) -> tuple[list[Permutation], bool]:
    """The renamings that keep the joins, and whether that is all. Of too many, only turns and flips are kept."""
    if every := every_symmetry(len(places), joins):
        return every, True
    apart = sorted((dist(places[a], places[b]), a, b) for a, b in combinations(range(len(places)), 2))
    ranks = np.cumsum([0, *(not isclose(near[0], far[0], rel_tol=0.005) for near, far in pairwise(apart))])
    distances = [(f"apart {rank}", frozenset(pair)) for rank, (_, *pair) in zip(ranks, apart, strict=True)]
    return every_symmetry(len(places), [*joins, *distances]) or [tuple(range(len(places)))], False


def keeps_distances(permutation: Permutation, places: Places) -> bool:
    """Whether a permutation is a turn or flip of the drawing, allowing for rounded coordinates."""
    return all(
        isclose(dist(places[a], places[b]), dist(places[permutation[a]], places[permutation[b]]), rel_tol=0.01)
        for a, b in combinations(range(len(places)), 2)
    )


class Symmetries(ABC):
    """A group of ways to map positions onto positions that keep the moves and endings.

    Each is known by a permutation, of points or of bits, and those compose as the symmetries do.
    """

    def __init__(self, permutations: Iterable[Permutation], simple: Iterable[Permutation]):
        """`simple` are those that turn or flip the drawing."""
        self.permutations = sorted(permutations)
        self._simple = frozenset(simple)

    def __len__(self) -> int:
        return len(self.permutations)

    @abstractmethod
    def only(self, permutations: Iterable[Permutation]) -> "Symmetries":
        """The subgroup made of these."""

    @abstractmethod
    def apply(self, keys: I64, which: I64) -> I64:
        """Each key under the symmetry with that index. The two arrays broadcast."""

    def simple(self) -> "Symmetries":
        """The turns and flips of the drawing."""
        return self.only(p for p in self.permutations if p in self._simple)

    def trivial(self) -> "Symmetries":
        return self.only(self.permutations[:1])

    def is_kept_by(self, outer: Permutation) -> bool:
        """Whether `outer` maps each of this group's classes onto one of its classes."""
        own = np.array(self.permutations)
        moved = np.array(outer)
        return {row.tobytes() for row in moved[own]} == {row.tobytes() for row in own[:, moved]}

    def images(self, keys: I64) -> I64:
        """A row for each key: its image under each symmetry."""
        return self.apply(keys[:, None], np.arange(len(self)))

    def turns(self, keys: I64, wanted: I64) -> I64:
        """The index of the first symmetry that maps each key onto the wanted one."""
        first: I64 = (self.images(keys) == wanted[:, None]).argmax(axis=1)
        return first

    def canonical(self, keys: I64, *, out: I64 | None = None) -> I64:
        """The key that stands for each key's class. `out` may be the keys themselves."""
        if len(self) == 1 and (out is None or out is keys):
            return keys
        return self._least_images(keys, np.empty(len(keys), np.int64) if out is None else out)

    def class_sizes(self, keys: I64) -> U8:
        """How many positions are in each key's class."""
        return np.uint8(len(self)) // self._count_fixing(keys)

    def _least_images(self, keys: I64, out: I64) -> I64:
        return np.min(self.images(keys), axis=1, out=out)

    def _count_fixing(self, keys: I64) -> U8:
        counts: U8 = (self.images(keys) == keys[:, None]).sum(axis=1, dtype=np.uint8)
        return counts


class BitSymmetries(Symmetries):
    """Each permutes the low bits of a key."""

    def __init__(self, permutations: Iterable[Permutation], simple: Iterable[Permutation]):
        super().__init__(permutations, simple)
        bits = len(self.permutations[0])
        self._bytes = -(-bits // 8)
        rows = HALF_BYTES if self._bytes <= HALF_BYTES else 2 * HALF_BYTES
        padded = np.array([[*p, *range(bits, 8 * rows)] for p in self.permutations], np.int64)
        has_bit = (np.arange(256)[:, None] >> np.arange(8)) & 1
        # tables[byte, value, symmetry] is where that symmetry sends those eight bits.
        self._tables: I64 = np.ascontiguousarray(has_bit @ (1 << padded.T.reshape(rows, 8, -1)))
        self._flat = ByteImages(self._tables.ravel(), len(self))

    def only(self, permutations: Iterable[Permutation]) -> Symmetries:
        return BitSymmetries(permutations, self._simple)

    def apply(self, keys: I64, which: I64) -> I64:
        images: I64 = keys >> (8 * self._bytes) << (8 * self._bytes)
        for byte in range(self._bytes):
            images = images | self._tables[byte, (keys >> (8 * byte)) & 255, which]
        return images

    def _least_images(self, keys: I64, out: I64) -> I64:
        return least_images(self._flat, keys, out)

    def _count_fixing(self, keys: I64) -> U8:
        return count_fixing(self._flat, keys)


class TableSymmetries(Symmetries):
    """For keys that number the positions: `images[permutation][key]` is where that symmetry sends the key."""

    def __init__(self, images: dict[Permutation, I32], simple: Iterable[Permutation]):
        super().__init__(images, simple)
        self._table = np.stack([images[permutation] for permutation in self.permutations])

    def only(self, permutations: Iterable[Permutation]) -> Symmetries:
        rows = dict(zip(self.permutations, self._table, strict=True))
        return TableSymmetries({permutation: rows[permutation] for permutation in permutations}, self._simple)

    def apply(self, keys: I64, which: I64) -> I64:
        return self._table[which, keys].astype(np.int64)


NO_SYMMETRY: Symmetries = BitSymmetries([(0,)], [(0,)])

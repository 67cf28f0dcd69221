"""A drawn game's symmetries: the renamings of its points that keep its placed moves and endings."""

from collections.abc import Hashable, Iterable, Iterator
from math import dist

import numpy as np

from statefold.kernels import I64, U8, AnyArray
from statefold.rules.drawn.compiling import UNTESTED, Changes, PlacedRules
from statefold.rules.drawn.keys import KeyScheme
from statefold.rules.drawn.marks import COVERED
from statefold.rules.symmetry import Join, Permutation, Symmetries, usable_symmetries

_KEYS_AT_ONCE = 1 << 22

Statement = frozenset[tuple[int, Hashable]]
"""Some points, and the role that each has in one rule."""


def _of_changes(rule: Hashable, changes: Changes) -> Statement:
    # Which of a block's squares is its first depends on how the board is turned.
    return frozenset(
        (point, (rule, before if before == UNTESTED else before % COVERED, after % COVERED))
        for point, before, after in changes
    )


def _alike(role: Hashable, points: Iterable[int]) -> Statement:
    return frozenset((point, role) for point in points)


def _statements(rules: PlacedRules) -> Iterator[Statement]:
    """All that a symmetry must keep."""
    for site in sorted(rules.sites):
        yield _alike(("site", site[0]), rules.points_of([site]))
    for move in rules.moves:
        yield _of_changes(("move", move.player, move.is_compulsory, move.moves_again), move.changes)
    for index, ending in enumerate(rules.endings):
        yield from (_of_changes(("pattern", index), pattern) for pattern in ending.patterns)
        yield from (_alike(("counted", index, site[0]), rules.points_of([site])) for site in ending.counted)
        yield from (_alike(("side", index), side) for side in ending.sides)
    if any(ending.sides for ending in rules.endings):
        yield from (_alike("link", link) for link in rules.grid.links)


def find_symmetries(rules: PlacedRules) -> tuple[list[Permutation], bool]:
    """The symmetries of the points, and whether that is all of them.

    The search keeps a hash of what each pair of points shares. What it finds is then held to the whole rules.
    """
    grid = rules.grid
    statements = list(dict.fromkeys(_statements(rules)))
    numbers: dict[Hashable, int] = {}
    entries = [
        (row, point, numbers.setdefault(role, len(numbers)))
        for row, statement in enumerate(statements)
        for point, role in sorted(statement, key=lambda entry: entry[0])
    ]
    rows, points, roles = np.array(entries, np.int64).reshape(-1, 3).T
    random = np.random.default_rng(0)

    # Whole numbers this small are multiplied and added exactly.
    left, right = np.zeros((2, len(statements), grid.size))
    left[rows, points], right[rows, points] = random.integers(1, 1 << 17, (2, len(numbers)))[:, roles]
    shared = left.T @ right
    joins: list[Join] = [(str(shared[a, b]), (a, b)) for a, b in np.argwhere(shared).tolist()]
    # A point that no rule reads could swap with any like it, so those keep their distances from all.
    for idle in np.flatnonzero(shared.diagonal() == 0).tolist():
        joins += [(f"{dist(grid.places[idle], place):.2f} away", (idle, b)) for b, place in enumerate(grid.places)]
    candidates, is_complete = usable_symmetries(grid.places, joins)

    codes = random.integers(0, 1 << 64, (len(numbers), grid.size), np.uint64)

    def hashes(permutation: Permutation) -> AnyArray:
        sums = np.zeros(len(statements), np.uint64)
        np.add.at(sums, rows, codes[roles, np.array(permutation)[points]])
        return np.sort(sums)

    own = hashes(candidates[0])
    return [each for each in candidates if np.array_equal(hashes(each), own)], is_complete


class DrawnSymmetries(Symmetries):
    """Each permutes the points."""

    def __init__(
        self, rules: PlacedRules, scheme: KeyScheme, permutations: Iterable[Permutation], simple: Iterable[Permutation]
    ):
        super().__init__(permutations, simple)
        self._rules = rules
        self._scheme = scheme
        images = np.array(self.permutations, np.uint8)
        self._moved: U8 = np.zeros((len(self), COVERED, scheme.points), np.uint8)
        for kind, point in rules.sites:
            self._moved[:, kind, point] = images[:, rules.kinds.covers(kind, point)].min(axis=1)

    def only(self, permutations: Iterable[Permutation]) -> Symmetries:
        return DrawnSymmetries(self._rules, self._scheme, permutations, self._simple)

    def apply(self, keys: I64, which: I64) -> I64:
        keys, which = np.broadcast_arrays(keys, which)
        images = self._scheme.turned(self._moved, keys.astype(np.int64).ravel(), which.astype(np.int64).ravel())
        return images.reshape(keys.shape)

    def _in_parts(self, keys: I64) -> Iterator[slice]:
        step = _KEYS_AT_ONCE // len(self)
        return (slice(first, first + step) for first in range(0, len(keys), step))

    def _least_images(self, keys: I64, out: I64) -> I64:
        for part in self._in_parts(keys):
            super()._least_images(keys[part], out[part])
        return out

    def _count_fixing(self, keys: I64) -> U8:
        counts = np.empty(len(keys), np.uint8)
        for part in self._in_parts(keys):
            counts[part] = super()._count_fixing(keys[part])
        return counts

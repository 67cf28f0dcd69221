"""A drawn game's positions as keys.

Kernels read a key, and give a position's **code**. Where the arrangements of the pieces fit in 63 bits, the two are the
same: a number in mixed bases, whose lowest digit is the mover. A kind of piece with few possible counts has a digit of
its own: the rank of its set of points, among the sets that it could have. The other kinds share a digit for each point.
`listed_keys` numbers the positions of any other game.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from math import comb, prod
from typing import NamedTuple

import numpy as np

from statefold.kernels import I64, U8, Out, helper, kernel
from statefold.parallel import in_shares
from statefold.rules.drawn.compiling import PlacedRules
from statefold.rules.drawn.marks import COVERED, MARKS
from statefold.rules.symmetry import Permutation
from statefold.wording import series

MOST_KEYS = 2**63 - 1
KEY_WORK = 8
"""How much more work it is to read a key than to follow a move."""


class KeyTables(NamedTuple):
    """A table by mark and point has a row for each mark."""

    points: int
    players: int
    boards: U8
    """If there are any, a key numbers a row of marks here, and only `values` and `rank_weights` are read besides."""
    bases: I64
    """Of each point's digit."""
    digit_kinds: U8
    """By digit and point."""
    values: I64
    """By mark and point: what it adds to a key through the point's digit."""
    ranked: I64
    """The kinds with digits of their own, from the lowest."""
    rank_bases: I64
    rank_weights: I64
    """These two are by mark, and 0 for one that is not ranked."""
    site_numbers: I64
    """By mark and point: how many of the kind's possible points come before it."""
    site_points: I64
    """The reverse: by kind and number."""
    site_counts: I64
    firsts: I64
    """By kind and count: the rank of the first set of that many, or -1 if there is none."""
    binomials: I64
    """By n and then k, in rows of `points` + 1."""
    cover_offsets: I64
    covers: I64
    """By kind and point: the rest of a block's points."""


@helper
def read_key(tables: KeyTables, key: int, marks: U8) -> None:
    """Fill in the marks. The key's mover is left out."""
    points = tables.points
    rest = key >> tables.players - 1
    if len(tables.boards):
        for point in range(points):
            marks[point] = tables.boards[rest * points + point]
        return
    for point in range(points):
        base = tables.bases[point]
        digit = 0
        if base == 2:
            digit = rest & 1
            rest >>= 1
        elif base == 3:
            digit = rest % 3
            rest //= 3
        elif base > 3:
            digit = rest % base
            rest //= base
        marks[point] = tables.digit_kinds[digit * points + point]
    for kind in tables.ranked:
        rank = rest % tables.rank_bases[kind]
        rest //= tables.rank_bases[kind]
        number = tables.site_counts[kind]
        count = 0
        for larger in range(number + 1):
            first = tables.firsts[kind * (points + 1) + larger]
            if first > rank:
                break
            if first >= 0:
                count = larger
        rank -= tables.firsts[kind * (points + 1) + count]
        while count:
            number -= 1
            skipped = tables.binomials[number * (points + 1) + count]
            if skipped <= rank:
                rank -= skipped
                count -= 1
                marks[tables.site_points[kind * points + number]] = kind
    for point in range(points if len(tables.covers) else 0):
        if 0 < marks[point] < COVERED:
            site = marks[point] * points + point
            for entry in range(tables.cover_offsets[site], tables.cover_offsets[site + 1]):
                marks[tables.covers[entry]] = marks[point] + COVERED


@helper
def make_code(tables: KeyTables, marks: U8, seen: I64) -> int:
    """The code with the first player to move. `seen` is room for a count of each mark, and is left as zeros."""
    points = tables.points
    key = 0
    for point in range(points):
        mark = marks[point]
        if mark:
            key += tables.values[mark * points + point]
            if tables.rank_weights[mark]:
                seen[mark] += 1
                number = tables.site_numbers[mark * points + point]
                key += tables.rank_weights[mark] * tables.binomials[number * (points + 1) + seen[mark]]
    for kind in tables.ranked:
        key += tables.rank_weights[kind] * tables.firsts[kind * (points + 1) + seen[kind]]
        seen[kind] = 0
    return key


@kernel
def code_of(tables: KeyTables, marks: U8) -> int:
    return make_code(tables, marks, np.zeros(MARKS, np.int64))


@kernel
def _read_cells(tables: KeyTables, keys: I64, cells: Out[U8]) -> None:
    marks = np.zeros(tables.points, np.uint8)
    for i in range(len(keys)):
        read_key(tables, keys[i], marks)
        for point in range(tables.points):
            cells[i * tables.points + point] = marks[point] % COVERED


@kernel
def _add_up(tables: KeyTables, keys: I64, scores: I64, totals: Out[I64]) -> None:
    marks = np.zeros(tables.points, np.uint8)
    for i in range(len(keys)):
        read_key(tables, keys[i], marks)
        total = 0
        for point in range(tables.points):
            total += scores[marks[point] * tables.points + point]
        totals[i] = total


@kernel
def _turn(tables: KeyTables, moved: U8, keys: I64, turns: I64, images: Out[I64]) -> None:
    points = tables.points
    marks = np.zeros(points, np.uint8)
    turned = np.zeros(points, np.uint8)
    seen = np.zeros(MARKS, np.int64)
    for i in range(len(keys)):
        if not turns[i] and not len(tables.boards):
            images[i] = keys[i]
            continue
        if not i or keys[i] != keys[i - 1] or not turns[i - 1]:
            read_key(tables, keys[i], marks)
        turned[:] = 0
        for point in range(points):
            if 0 < marks[point] < COVERED:
                turned[moved[(turns[i] * COVERED + marks[point]) * points + point]] = marks[point]
        images[i] = make_code(tables, turned, seen) + (keys[i] & tables.players - 1)


class KeyScheme(ABC):
    """Every position that `faults` passes has a key, and so does every one that moves lead to from it."""

    key_count: int
    """Every key is below it."""

    def __init__(self, rules: PlacedRules):
        self._rules = rules
        kinds = rules.kinds
        self.points = rules.grid.size
        self._sites = {kind: sorted(point for each, point in rules.sites if each == kind) for kind in kinds.pieces}
        groups = [*([kind] for kind in kinds.pieces), *map(kinds.of, (0, 1, None)), list(kinds.pieces)]
        self._limits = [(group, *self._bounds(group)) for group in groups if group]
        """Some kinds, with the fewest and the most pieces that they have together."""
        self.counts = {kind: self._counts(kind) for kind in kinds.pieces}

    @property
    @abstractmethod
    def tables(self) -> KeyTables: ...

    @abstractmethod
    def keys_of(self, codes: I64) -> I64:
        """The keys of the positions that the kernels give these codes."""

    @abstractmethod
    def is_closed_under(self, symmetry: Permutation) -> bool:
        """Whether this symmetry of the rules maps every position that has a key onto one that has."""

    def _bounds(self, group: list[int]) -> tuple[int, int]:
        falls, rises = self._rules.count_changes(group)
        at_first = sum(mark in group for mark in self._rules.start)
        return 0 if falls else at_first, self.points if rises else at_first

    def _counts(self, kind: int) -> range:
        most = min(len(self._sites[kind]), *(most for group, _, most in self._limits if kind in group))
        return range(self._bounds([kind])[0], most + 1)

    def faults(self, marks: Sequence[int], mover: int) -> Iterator[str]:
        """Why no moves could lead to this position, where the pieces' places or numbers show it."""
        pieces = self._rules.kinds.pieces
        for group, fewest, most in self._limits:
            count = sum(mark in group for mark in marks)
            if not fewest <= count <= most:
                letters = series(pieces[kind].letter for kind in group)
                bound = f"fewer than {fewest}" if count < fewest else f"more than {most}"
                yield f"it has {count} of {letters}, and there are never {bound}"
        for point, mark in enumerate(marks):
            if 0 < mark < COVERED and (mark, point) not in self._rules.sites:
                yield f"no {pieces[mark].name} ({pieces[mark].letter}) can get to {self._rules.grid.names[point]}"

    def key(self, marks: Sequence[int], mover: int) -> int:
        code = code_of(self.tables, np.array(marks, np.uint8)) + mover
        return int(self.keys_of(np.array([code]))[0])

    def movers(self, keys: I64) -> U8:
        return (keys & self.tables.players - 1).astype(np.uint8)

    def cells(self, keys: I64) -> U8:
        """A row for each key, with the kind on each point."""
        cells = np.empty((len(keys), self.points), np.uint8)
        _read_cells(self.tables, np.ascontiguousarray(keys), cells.reshape(-1))
        return cells

    def totals(self, keys: I64, scores: I64) -> I64:
        """For each key, the sum of `scores[mark, point]` over its points."""
        keys = np.ascontiguousarray(keys)
        totals = np.empty(len(keys), np.int64)
        in_shares(
            len(keys), lambda part: _add_up(self.tables, keys[part], scores.ravel(), totals[part]), weight=KEY_WORK
        )
        return totals

    def turned(self, moved: U8, keys: I64, turns: I64) -> I64:
        """Each key with a piece on a point taken to `moved[turn, kind, point]`. Turn 0 moves nothing."""
        images = np.empty(len(keys), np.int64)

        def turn_share(part: slice) -> None:
            _turn(self.tables, moved.ravel(), keys[part], turns[part], images[part])

        in_shares(len(keys), turn_share, weight=KEY_WORK)
        return self.keys_of(images)


class RankedKeys(KeyScheme):
    """A position's code is its key. It is of no use if `key_count` is more than `MOST_KEYS`."""

    def __init__(self, rules: PlacedRules):
        super().__init__(rules)
        sets = {kind: sum(comb(len(self._sites[kind]), count) for count in each) for kind, each in self.counts.items()}
        order = sorted(rules.kinds.pieces, key=sets.__getitem__)

        def size(ranked: int) -> int:
            digits = prod(map(len, self._digits(order[ranked:])))
            return rules.player_count * digits * prod(sets[kind] for kind in order[:ranked])

        ranked = min(range(len(order) + 1), key=size)
        self.key_count = size(ranked)
        self._shared = order[ranked:]
        self._sets = {kind: sets[kind] for kind in order[:ranked]}
        """How many sets of points each ranked kind could have."""

    def keys_of(self, codes: I64) -> I64:
        return codes

    def is_closed_under(self, symmetry: Permutation) -> bool:
        return True

    def _digits(self, kinds: Sequence[int]) -> list[list[int]]:
        """For each point, the kind that each digit stands for."""
        return [[0, *(kind for kind in kinds if (kind, point) in self._rules.sites)] for point in range(self.points)]

    @cached_property
    def tables(self) -> KeyTables:
        points = self.points
        digits = self._digits(self._shared)
        digit_kinds = np.zeros((COVERED, points), np.uint8)
        values, site_numbers, site_points = np.zeros((3, MARKS, points), np.int64)
        rank_bases, rank_weights, site_counts = np.zeros((3, MARKS), np.int64)
        firsts = np.full((COVERED, points + 1), -1, np.int64)
        weight = self._rules.player_count
        for point, kinds in enumerate(digits):
            digit_kinds[: len(kinds), point] = kinds
            values[kinds, point] = [digit * weight for digit in range(len(kinds))]
            weight *= len(kinds)
        for kind, base in self._sets.items():
            sites = self._sites[kind]
            rank_bases[kind] = base
            rank_weights[kind] = weight
            weight *= base
            site_numbers[kind, sites] = range(len(sites))
            site_points[kind, : len(sites)] = sites
            site_counts[kind] = len(sites)
            counts = self.counts[kind]
            firsts[kind, counts] = list(accumulate((comb(len(sites), count) for count in counts[:-1]), initial=0))
        # A binomial too large to hold is more than any rank, which is all that is asked of it.
        binomials = [min(comb(n, k), MOST_KEYS) for n in range(points + 1) for k in range(points + 1)]
        rests = [
            (self._rules.kinds.covers(kind, point) or [])[1:] if (kind, point) in self._rules.sites else []
            for kind in range(COVERED)
            for point in range(points)
        ]
        return KeyTables(
            points=points,
            players=self._rules.player_count,
            boards=np.empty(0, np.uint8),
            bases=np.array(list(map(len, digits)), np.int64),
            digit_kinds=digit_kinds.ravel(),
            values=values.ravel(),
            ranked=np.array(list(self._sets), np.int64),
            rank_bases=rank_bases,
            rank_weights=rank_weights,
            site_numbers=site_numbers.ravel(),
            site_points=site_points.ravel(),
            site_counts=site_counts,
            firsts=firsts.ravel(),
            binomials=np.array(binomials, np.int64),
            cover_offsets=np.cumsum([0, *map(len, rests)]),
            covers=np.array([point for rest in rests for point in rest], np.int64),
        )

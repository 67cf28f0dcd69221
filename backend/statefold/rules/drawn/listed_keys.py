"""Keys for a drawn game whose arrangements do not fit in 63 bits: a board's number in a list of all that play reaches.

The list is in breadth-first order from the file's start, so every process makes the same one. A position's code is a
hash of its marks, by which it is looked up. No key depends on the hash.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from threading import Condition
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached

from statefold.arrays import Numbering
from statefold.errors import BadInputError
from statefold.kernels import I32, I64, U8, Flags
from statefold.rules.drawn.compiling import PlacedRules
from statefold.rules.drawn.keys import MOST_KEYS, KeyScheme, KeyTables, code_of
from statefold.rules.drawn.marks import COVERED, MARKS
from statefold.rules.drawn.moves import picture_tables, play_pictures
from statefold.rules.symmetry import Permutation

MOST_POSITIONS = 1_000_000
MOST_MOVES = 10_000_000
_USUAL_POINTS = 64
"""On a larger board, those two limits fall in proportion."""
_MOST_TRIES = 2_000_000_000
"""Of a picture on a board, which takes a few seconds."""
_TRIES_IN_A_BATCH = 1 << 18
_KEPT_BYTES = 256_000_000


class _HashClashError(Exception):
    """Two boards have one code."""


class _BoardList(NamedTuple):
    tables: KeyTables
    codes: I64
    """Those of the positions, in ascending order."""
    keys: I64
    """In the same order."""


def _hashing_tables(rules: PlacedRules, boards: U8, seed: int) -> KeyTables:
    points = rules.grid.size
    values = np.zeros((MARKS, points), np.int64)
    values[1:COVERED] = 2 * np.random.default_rng(seed).integers(MOST_KEYS // (2 * points), size=(COVERED - 1, points))
    unread = KeyTables._make(np.empty(0, np.int64) for _ in KeyTables._fields)
    return unread._replace(
        points=points,
        players=rules.player_count,
        boards=boards.ravel(),
        digit_kinds=np.empty(0, np.uint8),
        values=values.ravel(),
        rank_weights=np.zeros(MARKS, np.int64),
    )


class _Writes:
    """What the placed moves do to a board's marks."""

    def __init__(self, rules: PlacedRules):
        self._kept = np.full((len(rules.moves), rules.grid.size), 0xFF, np.uint8)
        self._written = np.zeros_like(self._kept)
        for number, move in enumerate(rules.moves):
            for point, _, after in move.changes:
                self._kept[number, point] = 0
                self._written[number, point] = after

    def apply(self, boards: U8, makers: I32) -> None:
        boards &= self._kept.take(makers, axis=0)
        boards |= self._written.take(makers, axis=0)


def _search(rules: PlacedRules, seed: int) -> _BoardList | None:
    """None if play reaches too much."""
    players = rules.player_count
    share = min(_USUAL_POINTS / rules.grid.size, 1)
    pictures = picture_tables(rules)._replace(merges=False)  # so that every child is compared with its listed board
    writes = _Writes(rules)
    batch_size = max(_TRIES_IN_A_BATCH // len(pictures.test_offsets), 1)
    boards = np.empty((int(MOST_POSITIONS * share), rules.grid.size), np.uint8)
    boards[0] = rules.start
    tables = _hashing_tables(rules, boards, seed)
    hashes = Numbering()
    hashes.add(np.array([code_of(tables, boards[0])]))
    positions = Numbering()
    positions.add(np.zeros(1, np.int64))
    done = 0
    moves = 0
    for _ in range(_MOST_TRIES // _TRIES_IN_A_BATCH):
        batch = positions.keys[done : done + batch_size]
        (counts, _, codes), makers = play_pictures(tables, pictures, batch)
        movers = codes & players - 1
        known = len(hashes)
        numbers = hashes.add(codes - movers)
        positions.add(numbers * players + movers)
        done += len(batch)
        moves += len(codes)
        if len(positions) > len(boards) or moves > MOST_MOVES * share:
            return None
        children = boards.take(np.repeat(batch // players, counts), axis=0)
        writes.apply(children, makers)
        is_new: Flags = numbers >= known
        boards[numbers[is_new]] = children[is_new]
        if not np.array_equal(boards.take(numbers, axis=0), children):
            raise _HashClashError
        if done == len(positions):
            codes = hashes.keys[positions.keys // players] + positions.keys % players
            order = np.argsort(codes)
            return _BoardList(
                tables._replace(boards=boards[: len(hashes)].flatten()), codes[order], positions.keys[order]
            )
    return None


def _bytes_of(found: _BoardList | None) -> int:
    """A small list, or none, counts as more than it is, which bounds how many are kept."""
    size = found.tables.boards.nbytes + found.codes.nbytes + found.keys.nbytes if found else 0
    return max(size, _KEPT_BYTES // 64)


@cached(LRUCache(_KEPT_BYTES, _bytes_of), key=lambda rules: rules.fingerprint, condition=Condition())
def _list_boards(rules: PlacedRules) -> _BoardList | None:
    seeds = count()
    while True:
        with suppress(_HashClashError):
            return _search(rules, next(seeds))


class ListedKeys(KeyScheme):
    """Only the positions that play reaches have keys. Raises `BadInputError` if those are too many."""

    def __init__(self, rules: PlacedRules):
        super().__init__(rules)
        self.key_count = rules.player_count * len(self.tables.boards) // self.points

    @property
    def _list(self) -> _BoardList:
        """Many games are kept open, so none holds its own."""
        found = _list_boards(self._rules)
        if not found:
            raise BadInputError(
                f"This game is too large. With so many ways to arrange its pieces, play may reach at most "
                f"{MOST_POSITIONS:,} positions and {MOST_MOVES:,} moves, or fewer if the board has over "
                f"{_USUAL_POINTS} points or the game is very long. Use a smaller board or fewer pieces, or start later "
                "in the game.",
                field="board.rows",
            )
        return found

    @property
    def tables(self) -> KeyTables:
        return self._list.tables

    @property
    def every_key(self) -> I64:
        return self._list.keys

    def keys_of(self, codes: I64) -> I64:
        """A code that is not listed gives the key of some other position."""
        listed = self._list
        return listed.keys.take(np.searchsorted(listed.codes, codes), mode="clip")

    def _is_reached(self, marks: Sequence[int], mover: int) -> bool:
        number, its_mover = divmod(self.key(marks, mover), self._rules.player_count)
        return its_mover == mover and np.array_equal(self.tables.boards.reshape(-1, self.points)[number], marks)

    def is_closed_under(self, symmetry: Permutation) -> bool:
        """If play reaches the start's image, it reaches every position's."""
        start = self._rules.grid.start
        return self._is_reached(self._rules.kinds.read("".join(start[point] for point in symmetry)), 0)

    def faults(self, marks: Sequence[int], mover: int) -> Iterator[str]:
        yield from super().faults(marks, mover)
        if not self._is_reached(marks, mover):
            yield "play does not reach it. In a game this large, draw any other start in the game file's `rows`"

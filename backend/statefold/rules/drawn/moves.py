"""The moves and endings of any drawn game: its tables, and the kernel that reads them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from statefold.kernels import I32, I64, U8, Out, helper, kernel
from statefold.parallel import in_shares
from statefold.rules.drawn.compiling import UNTESTED, PlacedRules
from statefold.rules.drawn.keys import KEY_WORK, KeyScheme, KeyTables, make_code, read_key
from statefold.rules.drawn.marks import COVERED, MARKS
from statefold.rules.game import Expansion

_PATTERN, _COUNT, _CHAIN = range(3)
_FIRST_SIDE = 1
_SECOND_SIDE = 2
_LIKELY_MOVES = 8


class PictureTables(NamedTuple):
    """The placed pictures are numbered: first the moves, and then the endings' patterns."""

    test_offsets: I64
    test_points: U8
    test_marks: U8
    """What each picture needs."""
    write_offsets: I64
    write_points: U8
    write_marks: U8
    """What each move leaves."""
    again: U8
    groups: I64
    """Where each player's compulsory moves begin, and then that player's others."""
    ending_order: I64
    """A row for each mover."""
    ending_types: U8
    outcomes: U8
    lows: I64
    highs: I64
    """The range of each ending's patterns, or of its count. The high is left out."""
    counted: U8
    """By ending, mark and point: whether it counts, or is part of a chain."""
    sides: U8
    """By ending and point: a bit for each side of a chain."""
    link_offsets: I64
    links: U8
    stuck: U8
    """The outcome if each player has no move."""
    merges: int
    """Whether moves whose children have one code are one move."""


@helper
def _fits(tables: PictureTables, picture: int, marks: U8) -> bool:
    test = tables.test_offsets[picture]
    last = tables.test_offsets[picture + 1]
    while test < last and marks[tables.test_points[test]] == tables.test_marks[test]:
        test += 1
    return bool(test == last)


@helper
def _has_chain(tables: PictureTables, ending: int, marks: U8, stack: U8, unseen: U8) -> bool:
    points = len(marks)
    waiting = 0
    for point in range(points):
        unseen[point] = tables.counted[(ending * MARKS + marks[point]) * points + point]
        if unseen[point] and tables.sides[ending * points + point] & _FIRST_SIDE:
            unseen[point] = 0
            stack[waiting] = point
            waiting += 1
    joined = False
    while waiting and not joined:
        waiting -= 1
        point = stack[waiting]
        joined = tables.sides[ending * points + point] & _SECOND_SIDE != 0
        for link in range(tables.link_offsets[point], tables.link_offsets[point + 1]):
            if unseen[tables.links[link]]:
                unseen[tables.links[link]] = 0
                stack[waiting] = tables.links[link]
                waiting += 1
    return joined


@helper
def _outcome(tables: PictureTables, marks: U8, mover: int, stack: U8, unseen: U8) -> int:
    """By any ending but having no move."""
    points = len(marks)
    endings = len(tables.outcomes)
    outcome = 0
    for turn in range(endings):
        ending = tables.ending_order[mover * endings + turn]
        holds = False
        if tables.ending_types[ending] == _PATTERN:
            for picture in range(tables.lows[ending], tables.highs[ending]):
                holds |= _fits(tables, picture, marks)
        elif tables.ending_types[ending] == _COUNT:
            count = 0
            for point in range(points):
                count += tables.counted[(ending * MARKS + marks[point]) * points + point]
            holds = tables.lows[ending] <= count < tables.highs[ending]
        else:
            holds = _has_chain(tables, ending, marks, stack, unseen)
        if holds:
            outcome = tables.outcomes[ending]
            break
    return outcome


@kernel
def _play_pictures(
    scheme: KeyTables,
    tables: PictureTables,
    keys: I64,
    counts: Out[I32],
    endings: Out[U8],
    children: Out[I64],
    makers: Out[I32],
) -> tuple[int, int]:
    """Expand keys until `children`, which are codes, might overflow. Returns how many keys and moves were done."""
    marks = np.zeros(scheme.points, np.uint8)
    changed = np.zeros(scheme.points, np.uint8)
    stack = np.zeros(scheme.points, np.uint8)
    unseen = np.zeros(scheme.points, np.uint8)
    seen = np.zeros(MARKS, np.int64)
    written = 0
    for i in range(len(keys)):
        if written + len(tables.again) > len(children):
            return i, written
        first = written
        mover = keys[i] & scheme.players - 1
        other = scheme.players - 1 - mover
        read_key(scheme, keys[i], marks)
        endings[i] = _outcome(tables, marks, mover, stack, unseen)
        for group in range(2 * mover, 2 * mover + 2):
            if endings[i] or written > first:
                break
            for move in range(tables.groups[group], tables.groups[group + 1]):
                if not _fits(tables, move, marks):
                    continue
                for point in range(scheme.points):
                    changed[point] = marks[point]
                for write in range(tables.write_offsets[move], tables.write_offsets[move + 1]):
                    changed[tables.write_points[write]] = tables.write_marks[write]
                # A move that ends the game passes the turn, so that the key tells who made it.
                stays = tables.again[move] and not _outcome(tables, changed, other, stack, unseen)
                child = make_code(scheme, changed, seen) + (mover if stays else other)
                is_new = True
                for earlier in range(first, written if tables.merges else first):
                    is_new &= children[earlier] != child
                children[written] = child
                makers[written] = move
                written += is_new
        counts[i] = written - first
        if not counts[i] and not endings[i]:
            endings[i] = tables.stuck[mover]
    return len(keys), written


def _offsets(rows: Iterable[Sequence[object]]) -> I64:
    return np.cumsum([0, *map(len, rows)])


def _column(rows: Iterable[Sequence[tuple[int, int]]], column: int) -> U8:
    return np.array([pair[column] for row in rows for pair in row], np.uint8)


def picture_tables(rules: PlacedRules) -> PictureTables:
    points = rules.grid.size
    pictures = [move.changes for move in rules.moves]
    counted = np.zeros((len(rules.endings), MARKS, points), np.uint8)
    sides = np.zeros((len(rules.endings), points), np.uint8)
    ranges = np.zeros((2, len(rules.endings)), np.int64)
    for index, ending in enumerate(rules.endings):
        for kind, point in ending.counted:
            counted[index, kind, point] = 1
        for bit, side in zip((_FIRST_SIDE, _SECOND_SIDE), ending.sides, strict=False):
            sides[index, side] |= bit
        written = ending.written
        if written.when == "count":
            ranges[:, index] = written.at_least or 0, 1 + (points if written.at_most is None else written.at_most)
        else:
            ranges[:, index] = len(pictures), len(pictures) + len(ending.patterns)
        pictures += ending.patterns
    # A piece is rarer than an empty point, so testing for it first rules most pictures out at once.
    tests = [
        sorted(((point, mark) for point, mark, _ in each if UNTESTED < mark < COVERED), key=lambda test: not test[1])
        for each in pictures
    ]
    writes = [[(point, after) for point, before, after in move.changes if before != after] for move in rules.moves]
    neighbours: list[list[int]] = [[] for _ in range(points)]
    for a, b in rules.grid.links:
        neighbours[a].append(b)
        neighbours[b].append(a)

    def order(mover: int) -> list[int]:
        turns = [(ending.number, ending.player == mover) for ending in rules.endings]
        return sorted(range(len(turns)), key=turns.__getitem__)

    types = {"pattern": _PATTERN, "count": _COUNT, "chain": _CHAIN}
    groups = [2 * move.player + (not move.is_compulsory) for move in rules.moves]
    return PictureTables(
        test_offsets=_offsets(tests),
        test_points=_column(tests, 0),
        test_marks=_column(tests, 1),
        write_offsets=_offsets(writes),
        write_points=_column(writes, 0),
        write_marks=_column(writes, 1),
        again=np.array([move.moves_again for move in rules.moves], np.uint8),
        groups=np.searchsorted(groups, range(5)),
        ending_order=np.array(order(0) + order(1), np.int64),
        ending_types=np.array([types[ending.written.when] for ending in rules.endings], np.uint8),
        outcomes=np.array([ending.outcome for ending in rules.endings], np.uint8),
        lows=ranges[0],
        highs=ranges[1],
        counted=counted.ravel(),
        sides=sides.ravel(),
        link_offsets=_offsets(neighbours),
        links=np.array([point for row in neighbours for point in row], np.uint8),
        stuck=np.array(rules.stuck, np.uint8),
        merges=True,
    )


def play_pictures(scheme: KeyTables, tables: PictureTables, keys: I64) -> tuple[Expansion, I32]:
    """The keys' moves, with a code for each child, and the placed move that makes it."""
    keys = np.ascontiguousarray(keys)
    counts = np.empty(len(keys), np.int32)
    endings = np.empty(len(keys), np.uint8)

    def expand_share(share: slice) -> list[tuple[I64, I32]]:
        parts = []
        start = share.start
        while start < share.stop:
            rest = slice(start, share.stop)
            children = np.empty((share.stop - start) * _LIKELY_MOVES + 2 * len(tables.again), np.int64)
            makers = np.empty(len(children), np.int32)
            done, written = _play_pictures(scheme, tables, keys[rest], counts[rest], endings[rest], children, makers)
            parts.append((children[:written], makers[:written]))
            start += done
        return parts

    parts = [part for share in in_shares(len(keys), expand_share, weight=4 * KEY_WORK) for part in share]
    children = np.concatenate([keys[:0], *(children for children, _ in parts)])
    return Expansion(counts, endings, children), np.concatenate([counts[:0], *(makers for _, makers in parts)])


class PictureMoves:
    """Moves that lead to the same position are one move, which the first of them makes."""

    def __init__(self, rules: PlacedRules, scheme: KeyScheme):
        self._scheme = scheme
        self._tables = picture_tables(rules)

    def expand(self, keys: I64) -> tuple[Expansion, I32]:
        """Also gives the placed move that makes each child."""
        (counts, endings, codes), makers = play_pictures(self._scheme.tables, self._tables, keys)
        return Expansion(counts, endings, self._scheme.keys_of(codes)), makers

    def options(self, keys: I64, player: int) -> tuple[I32, I32]:
        """How many moves the player would have on each board, and the placed moves. Their children may have no keys."""
        turned = keys - self._scheme.movers(keys) + player
        expansion, makers = play_pictures(self._scheme.tables, self._tables, turned)
        return expansion.counts, makers

    def between(self, parents: I64, children: I64) -> I32:
        """The placed move that leads from each parent to its child, or -1 if none does."""
        distinct, rows = np.unique(parents, return_inverse=True)
        (counts, _, reached), makers = self.expand(distinct)
        if not len(reached):
            return np.full(len(parents), -1, np.int32)
        known, numbers = np.unique(np.concatenate([reached, children]), return_inverse=True)
        moves = np.repeat(np.arange(len(distinct)), counts) * len(known) + numbers[: len(reached)]
        wanted = rows * len(known) + numbers[len(reached) :]
        order = np.argsort(moves)
        found = order[np.searchsorted(moves, wanted, sorter=order).clip(max=len(moves) - 1)]
        return np.where(moves[found] == wanted, makers[found], -1).astype(np.int32)

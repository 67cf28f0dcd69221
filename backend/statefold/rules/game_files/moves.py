"""The one move generator that serves every game file. Sets of points are bit sets.

It takes a block of positions through one stage after another: what their lines hold, which have ended, where each
piece may go, and the children.
"""

from typing import NamedTuple

import numpy as np

from statefold.kernels import I32, I64, U8, Out, bit_count, helper, kernel, lowest_bit
from statefold.parallel import in_shares
from statefold.rules.game import Expansion
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.layout import Layout
from statefold.rules.game_files.move_tables import (
    ALWAYS,
    BOARD_FULL,
    LAST_RESORT,
    LINE_MADE,
    NO_MOVE,
    POINT_REACHED,
    TOO_FEW_PIECES,
    Options,
    Tables,
    options_of,
    tables_of,
    win_kinds_of,
)
from statefold.rules.game_files.packing import HAND_BITS, HAND_MASK

_BLOCK = 256
_MOST_ROOM = 3_000_000


class _Block(NamedTuple):
    """Some positions, as the player to move sees each."""

    keys: I64
    mine: I32
    theirs: I32
    my_gaps: I32
    """The points that would complete a line."""
    their_lines: I32
    floating: I32
    """The points with nothing under them."""


class _Lifts(NamedTuple):
    """The pieces that can move in a block's positions."""

    positions: I32
    pieces: I32
    """The point that each leaves, as a set, which is empty for a piece from the hand."""
    targets: I32


@helper
def _mover(options: Options, key: int) -> int:
    return key >> 2 * options.points & 1


@helper
def _hand_shift(options: Options, key: int) -> int:
    return 2 * options.points + 1 + _mover(options, key) * HAND_BITS


@helper
def _hand(options: Options, key: int) -> int:
    return key >> _hand_shift(options, key) & HAND_MASK


@helper
def _survey(options: Options, tables: Tables, keys: I64) -> _Block:
    """Each line is tested for all the keys at once, which the compiler turns into vector instructions."""
    mine, theirs, my_gaps, their_lines, floating = np.zeros((5, len(keys)), np.int32)
    everywhere = (1 << options.points) - 1
    for i in range(len(keys)):
        my_shift = options.points * _mover(options, keys[i])
        mine[i] = keys[i] >> my_shift & everywhere
        theirs[i] = keys[i] >> options.points - my_shift & everywhere
    for line in tables.lines:
        for i in range(len(keys)):
            lacking = np.int32(line & ~mine[i])
            my_gaps[i] |= 0 if np.int32(lacking & lacking - 1) else lacking
            their_lines[i] |= 0 if np.int32(line & ~theirs[i]) else line
    for point in range(options.points if options.gravity else 0):
        under = np.int32(tables.below[point])
        for i in range(len(keys)):
            floating[i] |= np.int32(1 << point) if np.int32(under & ~(mine[i] | theirs[i])) else 0
    return _Block(keys, mine, theirs, my_gaps, their_lines, floating)


@helper
def _find_endings(options: Options, tables: Tables, block: _Block, endings: Out[U8]) -> None:
    """Every ending but the lack of a move."""
    for i, key in enumerate(block.keys):
        mover = _mover(options, key)
        ending = tables.endings[2 * LINE_MADE + mover] * (block.their_lines[i] != 0)
        if not ending and block.theirs[i] & tables.goals[1 - mover]:
            ending = tables.endings[2 * POINT_REACHED + mover]
        if not ending and bit_count(block.mine[i]) + _hand(options, key) <= options.too_few:
            ending = tables.endings[2 * TOO_FEW_PIECES + mover]
        if not ending and bit_count(block.mine[i] | block.theirs[i]) == options.points:
            ending = tables.endings[2 * BOARD_FULL + mover]
        endings[i] = ending


@helper
def _is_hemmed_in(steps: I64, pieces: int, empty: int) -> bool:
    room = 0
    for point in range(len(steps)):
        room |= steps[point] & empty if pieces >> point & 1 else 0
    return pieces != 0 and room == 0


@helper
def _list_lifts(options: Options, tables: Tables, block: _Block, endings: U8) -> _Lifts:
    points = options.points
    positions, pieces, targets = np.empty((3, len(endings) * points), np.int32)
    count = 0
    for i, key in enumerate(block.keys):
        if endings[i]:
            continue
        row = _mover(options, key) * points
        empty = (1 << points) - 1 & ~(block.mine[i] | block.theirs[i])
        if _hand(options, key) or options.endless_hands:
            banned = 0 if block.mine[i] | block.theirs[i] else options.banned
            if options.blocked_while_placing and _is_hemmed_in(tables.steps[row : row + points], block.mine[i], empty):
                continue
            positions[count] = i
            pieces[count] = 0
            targets[count] = empty & ~block.floating[i] & ~banned
            count += 1
            continue
        flights = empty if bit_count(block.mine[i]) <= options.flying else 0
        waiting = block.mine[i] * options.slides
        while waiting:
            entry = np.uint64(row + lowest_bit(waiting))
            reached = tables.steps[entry] & empty | tables.strikes[entry] & block.theirs[i] | flights
            positions[np.uint64(count)] = i
            pieces[np.uint64(count)] = waiting & -waiting
            targets[np.uint64(count)] = reached
            count += reached != 0
            waiting &= waiting - 1
    return _Lifts(positions[:count], pieces[:count], targets[:count])


@helper
def _apply_conditions(tables: Tables, block: _Block, lifts: _Lifts) -> None:
    """Take away the targets that need a neighbour which the piece lacks, or the other way round."""
    for sources, targets, seeks_enemy, needs_one in tables.conditions.reshape(-1, 4):
        sought = block.theirs if seeks_enemy else block.mine
        for lift, piece in enumerate(lifts.pieces):
            if piece & sources:
                has_one = tables.neighbours[lowest_bit(piece)] & sought[lifts.positions[lift]] != 0
                lifts.targets[lift] &= -1 if has_one == needs_one else ~targets


@helper
def _takeable(options: Options, pieces: int, in_mills: int) -> int:
    loose = pieces & ~in_mills
    if options.from_mill == ALWAYS or (options.from_mill == LAST_RESORT and not loose):
        return pieces
    return loose


@helper
def _write_double_captures(options: Options, lines: I32, theirs: int, firsts: int, taken: Out[I64]) -> int:
    """Each different pair, and how many there are. Taking one piece may break a mill, and lay its others open."""
    written = 0
    while firsts:
        first = firsts & -firsts
        firsts ^= first
        in_mills = 0
        for line in lines:
            in_mills |= 0 if line & ~(theirs ^ first) else line
        seconds = _takeable(options, theirs ^ first, in_mills)
        while True:
            second = seconds & -seconds
            seconds ^= second
            taken[written] = first | second
            written += first | second not in taken[:written]
            if not seconds:
                break
    return written


@helper
def _write_children(
    options: Options, tables: Tables, block: _Block, lifts: _Lifts, counts: Out[I32], children: Out[I64]
) -> int:
    """Returns how many there are."""
    width = len(tables.lines_through) // options.points
    written = 0
    for lift, position in enumerate(lifts.positions):
        i = np.uint32(position)
        key = block.keys[i]
        my_shift = _mover(options, key) * options.points
        their_shift = options.points - my_shift
        hand = _hand(options, key)
        lifted = (key ^ 1 << 2 * options.points ^ lifts.pieces[lift] << my_shift) - (
            min(hand, 1) << _hand_shift(options, key)
        )
        may_take = options.mill_takes and (hand != 1 or options.last_placement_takes)
        victims = _takeable(options, block.theirs[i], block.their_lines[i]) if may_take else 0
        first = written
        targets = np.int64(lifts.targets[lift])
        while targets:
            target = targets & -targets
            targets ^= target
            child = lifted ^ target << my_shift ^ (target & block.theirs[i]) << their_shift
            mills = 0
            if victims and target & block.my_gaps[i]:
                for entry in range(lowest_bit(target) * width, (lowest_bit(target) + 1) * width):
                    mills += not tables.lines_through[entry] & ~(child >> my_shift)
            if mills == 0:
                children[np.uint64(written)] = child
                written += 1
            elif min(mills, options.mill_takes) == 1:
                left = victims
                while left:
                    children[np.uint64(written)] = child ^ (left & -left) << their_shift
                    written += 1
                    left &= left - 1
            else:
                for _ in range(
                    _write_double_captures(options, tables.lines, block.theirs[i], victims, children[written:])
                ):
                    children[written] = child ^ children[written] << their_shift
                    written += 1
        counts[i] += written - first
    return written


@kernel
def _generate(
    options: Options, tables: Tables, keys: I64, counts: Out[I32], endings: Out[U8], children: Out[I64]
) -> tuple[int, int]:
    """Expand keys until `children` might overflow. Returns how many keys and moves were done."""
    written = 0
    for start in range(0, len(keys), _BLOCK):
        part = slice(start, start + _BLOCK)
        block = _survey(options, tables, keys[part])
        if written + len(block.keys) * options.most_moves >= len(children):
            return start, written
        _find_endings(options, tables, block, endings[part])
        lifts = _list_lifts(options, tables, block, endings[part])
        _apply_conditions(tables, block, lifts)
        written += _write_children(options, tables, block, lifts, counts[part], children[written:])
        for i in range(start, start + len(block.keys)):
            if not counts[i] and not endings[i]:
                endings[i] = tables.endings[2 * NO_MOVE + _mover(options, keys[i])]
    return len(keys), written


class MoveGenerator:
    def __init__(self, rules: GameDefinition, layout: Layout):
        self._options = options_of(rules, layout)
        self._tables = tables_of(rules, layout)
        self.win_kinds = win_kinds_of(rules)

    def can_end_in(self, result: int) -> bool:
        """Whether a position with the first player to move can have this ending."""
        return bool((self._tables.endings[::2] & result).any())

    def expand(self, keys: I64) -> Expansion:
        options = self._options
        counts = np.zeros(len(keys), np.int32)
        endings = np.empty(len(keys), np.uint8)

        def expand_share(share: slice) -> list[I64]:
            parts = []
            start = share.start
            while start < share.stop:
                rest = slice(start, share.stop)
                left = share.stop - start
                # Room that no move is written to takes no memory, and enough of it spares a copy.
                likely = min(left * options.points * (options.flying or 1), _MOST_ROOM)
                children = np.empty(likely + min(left, _BLOCK) * options.most_moves + 1, np.int64)
                done, written = _generate(options, self._tables, keys[rest], counts[rest], endings[rest], children)
                parts.append(children[:written])
                start += done
            return parts

        parts = [part for share in in_shares(len(keys), expand_share, weight=0.25) for part in share]
        return Expansion(counts, endings, parts[0] if len(parts) == 1 else np.concatenate([keys[:0], *parts]))

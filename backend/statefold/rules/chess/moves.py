"""The legal moves and the endings of positions with up to four men."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from statefold.kernels import I32, I64, U8, U16, Out, helper, kernel
from statefold.outcomes import DRAWN, OPEN, SECOND_WINS, kind_bit
from statefold.parallel import in_shares
from statefold.rules.chess.packing import CODES_SHIFT, MOVER_SHIFT, PAIR_BITS, PAIR_MASK, PAIRS, UNPAIRED
from statefold.rules.chess.squares import BETWEEN, BISHOP, BLACK, GOES, KING, KNIGHT, PAWN, QUEEN, SHADES, TAKES
from statefold.rules.game import Expansion

_MOST_MOVES = 8 + 27 + 27
_BATCH = 1 << 14
_CHECKMATE = kind_bit(0)
_TARGETS = np.argsort(~(TAKES | GOES), kind="stable").astype(np.uint8)
"""By man and square: the squares that it might reach, and then the rest."""
_TARGET_COUNTS = (TAKES | GOES).sum(axis=2)


class _Placing(NamedTuple):
    """Where the men stand. `codes` and `squares` have a byte for each man, in the order of `packing.Men`."""

    codes: int
    squares: int
    occupied: int
    """A set of squares."""


@helper
def _byte(packed: int, man: int) -> int:
    return packed >> 8 * man & 255


@helper
def _with_byte(packed: int, man: int, value: int) -> int:
    return packed & ~(255 << 8 * man) | value << 8 * man


@helper
def _squares_of(codes: int, squares: int, side: int) -> int:
    found = 0
    for man in range(4):
        code = _byte(codes, man)
        if code and code >> 3 == side:
            found |= 1 << _byte(squares, man)
    return found


@helper
def _placing_of(key: int, unpaired: U16) -> _Placing:
    kings = unpaired[key & PAIR_MASK]
    others = unpaired[key >> PAIR_BITS & PAIR_MASK]
    codes = KING | (KING | BLACK) << 8 | (key >> CODES_SHIFT & 15) << 16 | (key >> CODES_SHIFT + 4 & 15) << 24
    squares = kings >> 6 | (kings & 63) << 8 | (others >> 6) << 16 | (others & 63) << 24
    return _Placing(codes, squares, _squares_of(codes, squares, 0) | _squares_of(codes, squares, 1))


@helper
def _key_of(codes: int, squares: int, mover: int) -> int:
    are_swapped = _byte(codes, 3) != 0 and not 0 < _byte(codes, 2) <= _byte(codes, 3)
    first = 3 if are_swapped else 2
    one = _byte(codes, first)
    other = _byte(codes, 5 - first)
    here = _byte(squares, first)
    there = _byte(squares, 5 - first) if other else here
    kings = PAIRS[0, _byte(squares, 0), _byte(squares, 1)]
    others = PAIRS[int(one == other), here, there] if one else 0
    return int(kings | others << PAIR_BITS | (one | other << 4) << CODES_SHIFT | mover << MOVER_SHIFT)


@helper
def _is_in_check(placing: _Placing, side: int) -> bool:
    king = _byte(placing.squares, side)
    for man in range(4):
        code = _byte(placing.codes, man)
        square = _byte(placing.squares, man)
        if code >> 3 != side and TAKES[code, square, king] and not BETWEEN[square, king] & placing.occupied:
            return True
    return False


@helper
def _is_insufficient_material(placing: _Placing) -> bool:
    one = _byte(placing.codes, 2) & 7
    other = _byte(placing.codes, 3) & 7
    if not other:
        return not one or BISHOP <= one <= KNIGHT
    are_on_one_shade: bool = SHADES[_byte(placing.squares, 2)] == SHADES[_byte(placing.squares, 3)]
    return one == other == BISHOP and are_on_one_shade


@helper
def _after_move(placing: _Placing, man: int, target: int) -> _Placing:
    codes = placing.codes
    if placing.occupied >> target & 1:
        codes = _with_byte(codes, 2 if _byte(placing.squares, 2) == target else 3, 0)
    occupied = placing.occupied & ~(1 << _byte(placing.squares, man)) | 1 << target
    return _Placing(codes, _with_byte(placing.squares, man, target), occupied)


@helper
def _write_moves_of(placing: _Placing, man: int, children: Out[I64], written: int) -> int:
    """Adds one man's moves to the children written so far, and returns how many there are then."""
    code = _byte(placing.codes, man)
    source = _byte(placing.squares, man)
    mover = code >> 3
    own = _squares_of(placing.codes, placing.squares, mover)
    for choice in range(_TARGET_COUNTS[code, source]):
        target = int(_TARGETS[code, source, choice])
        allowed = TAKES[code, source, target] if placing.occupied >> target & 1 else GOES[code, source, target]
        if not allowed or own >> target & 1 or BETWEEN[source, target] & placing.occupied:
            continue
        after = _after_move(placing, man, target)
        if _is_in_check(after, mover):
            continue
        promotes = code & 7 == PAWN and not 8 <= target < 56
        for kind in range(QUEEN if promotes else code & 7, (KNIGHT if promotes else code & 7) + 1):
            children[written] = _key_of(_with_byte(after.codes, man, code & BLACK | kind), after.squares, 1 - mover)
            written += 1
    return written


@kernel
def _generate(keys: I64, unpaired: U16, counts: Out[I32], endings: Out[U8], children: Out[I64]) -> int:
    """Returns how many children there are. `UNPAIRED` is a parameter since Numba cannot cache so large a constant."""
    written = 0
    for i in range(len(keys)):
        placing = _placing_of(keys[i], unpaired)
        mover = keys[i] >> MOVER_SHIFT
        first = written
        can_mate = not _is_insufficient_material(placing)
        for man in range(4):
            if can_mate and _byte(placing.codes, man) >> 3 == mover:
                written = _write_moves_of(placing, man, children, written)
        counts[i] = written - first
        if written > first:
            endings[i] = OPEN
        elif can_mate and _is_in_check(placing, mover):
            endings[i] = SECOND_WINS >> mover | _CHECKMATE
        else:
            endings[i] = DRAWN
    return written


def expand(keys: I64) -> Expansion:
    keys = np.ascontiguousarray(keys)
    counts = np.empty(len(keys), np.int32)
    endings = np.empty(len(keys), np.uint8)

    def work(share: slice) -> list[I64]:
        buffer = np.empty(min(len(keys), _BATCH) * _MOST_MOVES, np.int64)
        found = []
        for start in range(share.start, share.stop, _BATCH):
            batch = slice(start, min(start + _BATCH, share.stop))
            written = _generate(keys[batch], UNPAIRED, counts[batch], endings[batch], buffer)
            found.append(buffer[:written].copy())
        return found

    return Expansion(counts, endings, np.concatenate([keys[:0], *chain(*in_shares(len(keys), work))]))

"""The legal moves and the endings of positions with up to four men."""

from itertools import chain

import numpy as np

from statefold.kernels import I32, I64, U8, U16, AnyArray, Flags, Out, kernel
from statefold.outcomes import DRAWN, SECOND_WINS, kind_bit
from statefold.parallel import in_shares
from statefold.rules.chess.packing import CODES_SHIFT, MOVER_SHIFT, PAIR_BITS, PAIR_MASK, PAIRS, UNPAIRED
from statefold.rules.chess.squares import BETWEEN, BISHOP, BLACK, GOES, KING, KNIGHT, PAWN, QUEEN, SHADES, TAKES
from statefold.rules.game import Expansion

_MOST_MOVES = 8 + 27 + 27
_BATCH = 1 << 14
_CHECKMATE = kind_bit(0)
_REACHED = TAKES | GOES
_TARGETS = np.argsort(~_REACHED, kind="stable").astype(np.uint8)
"""By man and square: the squares that it might reach, and then the rest."""
_TABLES: tuple[AnyArray, ...] = tuple(
    table.ravel() for table in (PAIRS, UNPAIRED, BETWEEN, TAKES, GOES, _TARGETS, _REACHED.sum(axis=2), SHADES)
)


@kernel
def _generate(
    keys: I64,
    counts: Out[I32],
    endings: Out[U8],
    children: Out[I64],
    pairs: I64,
    unpaired: U16,
    between: I64,
    takes: Flags,
    goes: Flags,
    targets: U8,
    target_counts: I64,
    shades: I64,
) -> int:
    """Returns how many children there are."""
    codes, squares = np.empty(4, np.int64), np.empty(4, np.int64)

    def is_attacked(side: int, occupied: int) -> bool:
        attacked = False
        for man in range(4):
            line = squares[man] << 6 | squares[side]
            if codes[man] >> 3 != side and takes[codes[man] << 12 | line] and not between[line] & occupied:
                attacked = True
        return attacked

    def packed(mover: int) -> int:
        one, other, here, there = codes[2], codes[3], squares[2], squares[3]
        if other and not 0 < one <= other:
            one, other, here, there = other, one, there, here
        others = pairs[int(one == other) << 12 | here << 6 | (there if other else here)] if one else 0
        rest = others << PAIR_BITS | (one | other << 4) << CODES_SHIFT | mover << MOVER_SHIFT
        return int(pairs[squares[0] << 6 | squares[1]] | rest)

    written = 0
    for i in range(len(keys)):
        key, first = keys[i], written
        mover, kings, others = key >> MOVER_SHIFT, unpaired[key & PAIR_MASK], unpaired[key >> PAIR_BITS & PAIR_MASK]
        codes[0], codes[1], codes[2], codes[3] = (
            KING,
            KING | BLACK,
            key >> CODES_SHIFT & 15,
            key >> CODES_SHIFT + 4 & 15,
        )
        squares[0], squares[1], squares[2], squares[3] = kings >> 6, kings & 63, others >> 6, others & 63
        occupied = own = 0
        for man in range(4):
            if codes[man]:
                occupied |= 1 << squares[man]
                own |= int(codes[man] >> 3 == mover) << squares[man]
        if codes[3]:
            cannot_mate = codes[2] & 7 == codes[3] & 7 == BISHOP and shades[squares[2]] == shades[squares[3]]
        else:
            cannot_mate = not codes[2] or BISHOP <= codes[2] & 7 <= KNIGHT

        for man in range(0 if cannot_mate else 4):
            code, source = codes[man], squares[man]
            if code >> 3 != mover:
                continue
            row = code << 12 | source << 6
            for target in targets[row : row + target_counts[row >> 6]]:
                captures = occupied >> target & 1
                allowed = takes[row | target] if captures else goes[row | target]
                if not allowed or own >> target & 1 or between[source << 6 | target] & occupied:
                    continue
                victim = 2 if squares[2] == target else 3
                taken = codes[victim]
                codes[victim] = 0 if captures else taken
                squares[man] = target
                if not is_attacked(mover, occupied & ~(1 << source) | 1 << target):
                    promotes = code & 7 == PAWN and not 8 <= target < 56
                    for kind in range(QUEEN if promotes else code & 7, (KNIGHT if promotes else code & 7) + 1):
                        codes[man] = code & BLACK | kind
                        children[written] = packed(1 - mover)
                        written += 1
                codes[victim] = taken
                codes[man], squares[man] = code, source

        counts[i], endings[i] = written - first, 0
        if written == first:
            mated = not cannot_mate and is_attacked(mover, occupied)
            endings[i] = SECOND_WINS >> mover | _CHECKMATE if mated else DRAWN
    return written


def expand(keys: I64) -> Expansion:
    keys = np.ascontiguousarray(keys)
    counts, endings = np.empty(len(keys), np.int32), np.empty(len(keys), np.uint8)

    def work(share: slice) -> list[I64]:
        room, found = np.empty(min(len(keys), _BATCH) * _MOST_MOVES, np.int64), []
        for start in range(share.start, share.stop, _BATCH):
            batch = slice(start, min(start + _BATCH, share.stop))
            found.append(room[: _generate(keys[batch], counts[batch], endings[batch], room, *_TABLES)].copy())
        return found

    return Expansion(counts, endings, np.concatenate([keys[:0], *chain(*in_shares(len(keys), work))]))

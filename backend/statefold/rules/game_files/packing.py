"""How a board game's position is packed into a key.

From the lowest bit: the first player's points, the second's, who moves, and the two hands.
"""

from typing import NamedTuple

import numpy as np

from statefold.kernels import I64, U16, AnyArray, Out, bit_count, kernel

HAND_BITS = 4
HAND_MASK = (1 << HAND_BITS) - 1
COUNTS = (2 * HAND_MASK + 1, 32, 32)
"""The shape of a table by the pieces in both hands, the first player's on the board, and the second's."""


@kernel
def _by_counts(keys: I64, points: int, table: U16, found: Out[U16]) -> None:
    board = (1 << points) - 1
    for i in range(len(keys)):
        key = keys[i]
        hands = keys[i] >> 2 * points + 1
        in_hand = (hands & HAND_MASK) + (hands >> HAND_BITS & HAND_MASK)
        found[i] = table[np.uint64(in_hand << 10 | bit_count(key & board) << 5 | bit_count(key >> points & board))]


class UnpackedPosition(NamedTuple):
    """One position, unpacked. `pieces` are bit sets of points."""

    pieces: tuple[int, int]
    mover: int
    hands: tuple[int, int]

    def on_board(self, player: int) -> int:
        return self.pieces[player].bit_count()

    def left(self, player: int) -> int:
        return self.on_board(player) + self.hands[player]


class Packing(NamedTuple):
    points: int

    def pieces(self, keys: I64, player: int | AnyArray) -> I64:
        pieces: I64 = (keys >> (player * self.points)) & ((1 << self.points) - 1)
        return pieces

    def movers(self, keys: I64) -> I64:
        return (keys >> (2 * self.points)) & 1

    def hands(self, keys: I64, player: int) -> I64:
        return (keys >> (2 * self.points + 1 + player * HAND_BITS)) & HAND_MASK

    def by_counts(self, keys: I64, table: U16) -> U16:
        """Each key's entry in a table whose shape is `COUNTS`."""
        found = np.empty(len(keys), np.uint16)
        _by_counts(np.ascontiguousarray(keys), self.points, table.ravel(), found)
        return found

    def pack(self, state: UnpackedPosition) -> int:
        rest = state.mover | state.hands[0] << 1 | state.hands[1] << (1 + HAND_BITS)
        return state.pieces[0] | state.pieces[1] << self.points | rest << (2 * self.points)

    def unpack(self, key: int) -> UnpackedPosition:
        keys = np.array([key], np.int64)
        return UnpackedPosition(
            (self.pieces(keys, 0).item(), self.pieces(keys, 1).item()),
            self.movers(keys).item(),
            (self.hands(keys, 0).item(), self.hands(keys, 1).item()),
        )

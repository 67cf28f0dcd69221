"""The matcher's kernels. See `statefold.engine.folding.matching` for the three bits of a verdict."""

from typing import NamedTuple

import numpy as np

from statefold.engine.folding.masks import NEVER, prefetch_moves
from statefold.kernels import I32, I64, U8, U16, Flags, Out, helper, kernel

ALWAYS = 0b111
ALL_MOVES = -1
NO_LIMIT = 1 << 40


class CountTest(NamedTuple):
    """Asks how many of a node's visible, allowed moves lead to nodes that pass."""

    offsets: I64
    ends: I32
    cut_at: U16
    allowed: Flags
    """Empty if all are."""
    least: int
    """Or `ALL_MOVES`."""
    most: int


@helper
def _verdict(least: int, most: int, visible: int, counts: tuple[int, int, int]) -> int:
    needed = max(visible, 1) if least == ALL_MOVES else least
    first, second, third = counts
    return int(needed <= first <= most) | int(needed <= second <= most) << 1 | int(needed <= third <= most) << 2


@kernel
def count_moves(test: CountTest, passing: U8, nodes: I32, verdicts: Out[U8]) -> None:
    offsets, ends, cut_at, allowed, least, most = test
    for i in range(len(nodes)):
        prefetch_moves(offsets, ends, cut_at, nodes, i, len(nodes))
        visible = first = second = third = 0
        for move in range(np.uint64(offsets[np.uint32(nodes[i])]), np.uint64(offsets[np.uint32(nodes[i] + 1)])):
            shown = int(cut_at[move] == NEVER)
            visible += shown
            if len(allowed):
                shown &= int(allowed[move])
            verdict = passing[np.uint32(ends[move])]
            first += verdict & shown
            second += verdict >> 1 & shown
            third += verdict >> 2 & shown
        verdicts[i] = _verdict(least, most, visible, (first, second, third))


@kernel
def spread_back(test: CountTest, back_offsets: I32, back: I32, through: U8, firsts: I32, passing: Out[U8]) -> None:
    """Let nodes pass where the test holds and `through` does, from the `firsts` back, until no more do."""
    offsets, ends, cut_at, allowed, least, _ = test
    size = len(through)
    ring = np.empty(size, np.int32)
    queued = np.zeros(size, np.bool_)
    for tail, node in enumerate(firsts):
        ring[tail] = node
        queued[node] = True
    head = 0
    tail = len(firsts)
    while head < tail:
        node = ring[head % size]
        head += 1
        queued[node] = False
        visible = first = second = third = 0
        for move in range(offsets[node], offsets[node + 1]):
            if cut_at[move] == NEVER:
                verdict = passing[ends[move]] if len(allowed) == 0 or allowed[move] else 0
                visible += 1
                first += verdict & 1
                second += verdict >> 1 & 1
                third += verdict >> 2 & 1
        gained = _verdict(least, NO_LIMIT, visible, (first, second, third)) & through[node]
        if gained & ~passing[node]:
            passing[node] |= gained
            for entry in range(back_offsets[node], back_offsets[node + 1]):
                other = back[entry]
                if not queued[other] and through[other] & ~passing[other]:
                    ring[tail % size] = other
                    queued[other] = True
                    tail += 1


@kernel
def look_up(table: U8, labels: I32, found: Out[U8]) -> None:
    for i in range(len(labels)):
        found[i] = table[np.uint32(labels[i])]


@kernel
def read_for_movers(verdicts: U8, movers: U8, roots: I32, holds: Out[Flags]) -> None:
    for i in range(len(roots)):
        holds[i] = verdicts[i] >> movers[np.uint32(roots[i])] & 1

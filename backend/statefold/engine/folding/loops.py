"""The matcher's compiled loops. See `statefold.engine.folding.matching` for the three bits of a verdict."""

import numpy as np

from statefold.engine.folding.masks import NEVER
from statefold.kernels import I32, I64, U8, U16, Flags, Out, kernel, prefetch

ALWAYS = 0b111
ALL_MOVES = -1


@kernel
def count_moves(
    nodes: I32,
    offsets: I64,
    targets: I32,
    cut_at: U16,
    allowed: Flags,
    passing: U8,
    least: int,
    most: int,
    verdicts: Out[U8],
) -> None:
    for i in range(len(nodes)):
        prefetch(offsets, nodes[np.uint64(min(i + 16, len(nodes) - 1))])
        soon = offsets[np.uint32(nodes[np.uint64(min(i + 8, len(nodes) - 1))])]
        prefetch(targets, soon)
        prefetch(cut_at, soon)
        visible = first = second = third = 0
        for move in range(np.uint64(offsets[np.uint32(nodes[i])]), np.uint64(offsets[np.uint32(nodes[i] + 1)])):
            shown = int(cut_at[move] == NEVER)
            visible += shown
            if len(allowed):
                shown &= int(allowed[move])
            verdict = passing[np.uint32(targets[move])]
            first += verdict & shown
            second += (verdict >> 1) & shown
            third += (verdict >> 2) & shown
        needed = max(visible, 1) if least == ALL_MOVES else least
        verdicts[i] = (
            int(needed <= first <= most) | int(needed <= second <= most) << 1 | int(needed <= third <= most) << 2
        )


@kernel
def spread_back(
    offsets: I64,
    ends: I32,
    cut_at: U16,
    allowed: Flags,
    back_offsets: I32,
    back: I32,
    through: U8,
    least: int,
    tail: int,
    ring: Out[I32],
    queued: Out[Flags],
    passing: Out[U8],
) -> None:
    """The ring begins with `tail` nodes to look at."""
    size, head = len(ring), 0
    while head < tail:
        node = ring[head % size]
        head, queued[node] = head + 1, False
        visible = first = second = third = 0
        for move in range(offsets[node], offsets[node + 1]):
            if cut_at[move] == NEVER:
                verdict = passing[ends[move]] if len(allowed) == 0 or allowed[move] else 0
                visible, first, second = visible + 1, first + (verdict & 1), second + (verdict >> 1 & 1)
                third += verdict >> 2 & 1
        needed = max(visible, 1) if least == ALL_MOVES else least
        gained = (int(first >= needed) | int(second >= needed) << 1 | int(third >= needed) << 2) & through[node]
        if gained & ~passing[node]:
            passing[node] |= gained
            for entry in range(back_offsets[node], back_offsets[node + 1]):
                other = back[entry]
                if not queued[other] and through[other] & ~passing[other]:
                    ring[tail % size], queued[other] = other, True
                    tail += 1


@kernel
def look_up(table: U8, labels: I32, found: Out[U8]) -> None:
    for i in range(len(labels)):
        found[i] = table[np.uint32(labels[i])]


@kernel
def read_for_movers(verdicts: U8, movers: U8, roots: I32, holds: Out[Flags]) -> None:
    for i in range(len(roots)):
        holds[i] = verdicts[i] >> movers[np.uint32(roots[i])] & 1

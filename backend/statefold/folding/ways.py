"""For each node, a way from a start that stays open for as long as the node is in view."""

import numpy as np

from statefold.arrays import unpack_reversed
from statefold.folding.labels import LabelBook
from statefold.folding.masks import masks_on
from statefold.kernels import I32, I64, U16, Flags, Kernel, Out, prefetch
from statefold.pieces.floods import chosen, flood
from statefold.pieces.workshop import Desk, Workshop, saved

# A way is a number, greater if it is better: the step that closes it, then its length and the parent that it
# comes by, both reversed. So a node's best way does not depend on the order of the search. The parent takes
# the lowest `bits` bits, and the step those from `shift` up.


@Kernel
def _follow(
    offsets: I64,
    targets: I32,
    cut_at: U16,
    hidden_at: U16,
    end: int,
    first: int,
    bits: int,
    shift: int,
    tail: int,
    ring: Out[I32],
    ways: Out[I64],
    raised: Out[Flags],
) -> None:
    """It stops at a wide level, to be given that in order of number, which reads memory forwards."""
    size, head, mask, given = len(hidden_at), 0, len(ring) - 1, tail
    while head < tail and (head < given or tail - head < size >> 8 | 64):
        later = ring[np.uint64(min(head + 16, tail - 1) & mask)]
        prefetch(offsets, later)
        prefetch(ways, later)
        prefetch(hidden_at, later)
        soon = offsets[np.uint32(ring[np.uint64(min(head + 8, tail - 1) & mask)])]
        prefetch(targets, soon)
        prefetch(cut_at, soon)
        near = offsets[np.uint32(ring[np.uint64(min(head + 3, tail - 1) & mask)])]
        for ahead in range(8 if near + 8 <= len(targets) else 0):
            prefetch(ways, targets[np.uint64(near + ahead)])
        node = np.uint32(ring[np.uint64(head & mask)])
        head, raised[node], lasts = head + 1, False, min(hidden_at[node], end)
        if ways[node] >> shift < lasts:
            continue
        onward = (((ways[node] & (1 << shift) - 1) >> bits) << bits) - 2 - first - node
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            child, way = np.uint32(targets[move]), min(cut_at[move], lasts) << shift | onward
            before = ways[child]
            ways[child] = max(before, way)
            if child >= size:
                raised[child] |= way > before
            elif (way >> bits > before >> bits) & (way >> shift >= min(hidden_at[child], end)) & ~raised[child]:
                ring[tail & mask], raised[child] = child, True
                tail += 1


def _trace(desk: Desk, book: LabelBook, index: int, bits: int, views: int) -> None:
    masks = masks_on(desk, book)
    space, era, cut_at = masks.space, masks.eras[index], masks.cut_at
    end = masks.eras[index + 1].since if index + 1 < len(masks.eras) else views
    shift = 63 - (views + 1).bit_length()
    if masks.derived:
        cut_at = np.where(masks.derived.added_at > era.since, np.uint16(0), cut_at)
    if desk.fresh:
        closed = np.minimum(era.starts_until, end).astype(np.int64)
        desk.zeros("ways", len(masks.labels), np.int64)[era.starts] = (closed + 1 << shift) - 1
    ways = desk.edit("ways")["values"]

    def spread(raised: Flags) -> None:
        ring = np.empty(1 << len(space).bit_length(), np.int32)
        while len(firsts := chosen(raised[: len(space)])):
            ring[: len(firsts)] = firsts
            _follow(
                space.offsets, space.targets, cut_at, masks.hidden_at, end, desk.first, bits, shift, len(firsts), ring,
                ways, raised,
            )  # fmt: skip

    flood(desk, "ways", ways, spread)


def _name_parents(desk: Desk, index: int, bits: int) -> None:
    if "ways" in desk:
        ways = desk.load_unmapped("ways")["values"]
        came_from = np.empty(len(ways) - len(desk.ghosts), np.int32)
        unpack_reversed(ways, (1 << bits) - 1, 1, came_from)
        desk.save(f"came-from-{index}", values=came_from)
        desk.discard("ways")


def trace_ways(workshop: Workshop, book: LabelBook, index: int, nodes: int, views: int) -> I32:
    """`Era.came_from` for the era with that index."""
    bits = (nodes + 1).bit_length()
    workshop.settle_down(_trace, book, index, bits, views)
    workshop.each(_name_parents, index, bits)
    return workshop.joined(saved(f"came-from-{index}", "values"))

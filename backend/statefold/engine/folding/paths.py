"""For each node, a path from a start that stays open for as long as the node is in view.

A path is packed as a number that is greater if it is better: the step that closes it, and then its length and the
parent that it comes by, both reversed. So a best path does not depend on the order of the search.
"""

from typing import NamedTuple

import numpy as np

from statefold.arrays import indices_of, unpack_reversed
from statefold.engine.folding.masks import MaskedGraph, Masks
from statefold.kernels import I32, I64, Flags, Out, kernel, prefetch


class PathCode(NamedTuple):
    """How the paths of one era are packed."""

    parent_bits: int
    step_shift: int
    end: int
    """The step at which the era ends."""
    first_node: int = 0
    """What to add to a node's number, if the space is part of a larger one."""

    @classmethod
    def of(cls, nodes: int, views: int, end: int) -> "PathCode":
        return cls((nodes + 1).bit_length(), 63 - (views + 1).bit_length(), end)


@kernel
def _follow(graph: MaskedGraph, code: PathCode, tail: int, ring: Out[I32], paths: Out[I64], raised: Out[Flags]) -> None:
    """Search from the first `tail` nodes of the ring.

    It stops at a wide level, to be given that in order of number, which reads memory forwards.
    """
    offsets, targets, _, _, hidden_at, cut_at, _ = graph
    bits, shift, end, first_node = code
    size = len(hidden_at)
    mask = len(ring) - 1
    given = tail
    head = 0
    while head < tail and (head < given or tail - head < size >> 8 | 64):
        later = ring[np.uint64(min(head + 16, tail - 1) & mask)]
        prefetch(offsets, later)
        prefetch(paths, later)
        prefetch(hidden_at, later)
        soon = offsets[np.uint32(ring[np.uint64(min(head + 8, tail - 1) & mask)])]
        prefetch(targets, soon)
        prefetch(cut_at, soon)
        near = offsets[np.uint32(ring[np.uint64(min(head + 3, tail - 1) & mask)])]
        for ahead in range(8 if near + 8 <= len(targets) else 0):
            prefetch(paths, targets[np.uint64(near + ahead)])
        node = np.uint32(ring[np.uint64(head & mask)])
        head += 1
        raised[node] = False
        lasts = min(hidden_at[node], end)
        if paths[node] >> shift < lasts:
            continue
        onward = (((paths[node] & (1 << shift) - 1) >> bits) << bits) - 2 - first_node - node
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            child = np.uint32(targets[move])
            path = min(cut_at[move], lasts) << shift | onward
            before = paths[child]
            paths[child] = max(before, path)
            if child >= size:
                raised[child] |= path > before
            elif (path >> bits > before >> bits) & (path >> shift >= min(hidden_at[child], end)) & ~raised[child]:
                ring[tail & mask] = child
                raised[child] = True
                tail += 1


def paths_of_starts(masks: Masks, era_index: int, code: PathCode) -> I64:
    """Each node's best path so far: the empty one for a start, and 0 for the others."""
    era = masks.eras[era_index]
    paths = np.zeros(len(masks.labels), np.int64)
    closed = np.minimum(era.starts_until, code.end).astype(np.int64)
    paths[era.starts] = (closed + 1 << code.step_shift) - 1
    return paths


def spread_paths(masks: Masks, era_index: int, code: PathCode, paths: I64, raised: Flags) -> None:
    """Extend the paths of the `raised` nodes."""
    graph = masks.graph
    if masks.derived:
        is_later = masks.derived.added_at > masks.eras[era_index].since
        graph = graph._replace(cut_at=np.where(is_later, np.uint16(0), graph.cut_at))
    size = len(masks.space)
    ring = np.empty(1 << size.bit_length(), np.int32)
    while len(firsts := indices_of(raised[:size])):
        ring[: len(firsts)] = firsts
        _follow(graph, code, len(firsts), ring, paths, raised)


def parents_on(paths: I64, code: PathCode) -> I32:
    """See `Era.came_from`."""
    parents = np.empty(len(paths), np.int32)
    unpack_reversed(paths, (1 << code.parent_bits) - 1, 1, parents)
    return parents


def trace_paths(masks: Masks, era_index: int, views: int) -> I32:
    """`Era.came_from` for an era of a whole space."""
    ends = [era.since for era in masks.eras[1:]] + [views]
    code = PathCode.of(len(masks.space), views, ends[era_index])
    paths = paths_of_starts(masks, era_index, code)
    spread_paths(masks, era_index, code, paths, paths > 0)
    return parents_on(paths, code)

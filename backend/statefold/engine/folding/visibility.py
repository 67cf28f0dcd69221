"""Finding what the starts no longer reach, for many steps at once.

What a pattern over children makes of a node never depends on nodes that are hidden. So steps are taken
as though nothing were, and now and then the view catches up: one search finds the step that hid each
node, and whatever later steps did to that node is undone.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from statefold.arrays import among_sorted, distinct, placed, sort_by_bucket
from statefold.engine.folding.masks import NEVER, MaskedGraph, Masks, prefetch_moves
from statefold.engine.folding.stepping import StepGroups
from statefold.kernels import I32, I64, U16, Flags, Out, helper, kernel
from statefold.searches import components

_BLOCK = 128
_MOVES_AT_ONCE = 1 << 22
STEP_BITS = 16
"""A node and a step are packed as one number, with the step in the low bits."""


class Survivors(NamedTuple):
    """Of a step's groups, those that were made in view."""

    step: int
    groups: int
    labels: list[int]


@helper
def _queue_longest(until: U16, raised: Flags, waiting: Out[U16], queue: Out[I32]) -> int:
    """Queue the raised nodes that last longest, and count them.

    For each block of nodes, `waiting` is at least as long as any raised one lasts, so few blocks are read.
    """
    count = 0
    while not count:
        longest = waiting.max()
        if not longest:
            break
        for block in range(len(waiting)):
            if waiting[block] == longest:
                rest = np.uint16(0)
                for node in range(block * _BLOCK, min((block + 1) * _BLOCK, len(queue) - 1)):
                    lasts = np.uint16(until[np.uint64(node)] * raised[np.uint64(node)])
                    rest = max(rest, np.uint16(lasts * (lasts < longest)))
                    queue[np.uint64(count)] = node
                    count += lasts == longest
                waiting[block] = rest
    return count


@kernel
def _search(graph: MaskedGraph, floor: int, until: Out[U16], raised: Out[Flags], waiting: Out[U16]) -> None:
    """From the raised nodes, those that last longest first. A child that lasts less is raised for later."""
    offsets, targets, _, _, hidden_at, cut_at, _ = graph
    size = len(hidden_at)
    queue = np.empty(size + 1, np.int32)
    while True:
        end = _queue_longest(until, raised, waiting, queue)
        if not end:
            return
        lasts = until[queue[0]]
        done = 0
        while done < end:
            prefetch_moves(offsets, targets, cut_at, queue, done, end)
            node = np.uint32(queue[done])
            done += 1
            raised[node] = False
            for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
                child = np.uint32(targets[move])
                offered = min(cut_at[move], lasts)
                if offered > max(until[child], floor):
                    until[child] = offered
                    raised[child] = True
                    if offered == lasts and child < size:
                        queue[end] = child
                        end += 1
                    elif child < size:
                        waiting[child // _BLOCK] = max(waiting[child // _BLOCK], offered)


def starts_lasting(masks: Masks, since: int) -> U16:
    """For each node, the step that is known to hide it: so far only for starts, and 0 for the others."""
    era = masks.eras[-1]
    until = np.zeros(len(masks.labels), np.uint16)
    lasting = era.starts_until > since + 1
    until[era.starts[lasting]] = era.starts_until[lasting]
    return until


def spread_lasting(masks: Masks, since: int, until: U16, raised: Flags) -> None:
    """Raise `until`, on from the `raised` nodes. A node lasts as long as the longest-lasting path to it."""
    size = len(masks.space)
    waiting = np.maximum.reduceat(until[:size] * raised[:size], np.arange(0, size, _BLOCK))
    _search(masks.graph, since + 1, until, raised, waiting)


def hiding_steps(masks: Masks, since: int, until: U16) -> U16:
    """Every node of view `since` lasts until the next step."""
    return np.maximum(until[: len(masks.space)], np.uint16(since + 1))


def _held_moves(masks: Masks, since: int, hidden_at: U16 | None) -> Iterator[tuple[I64, I32, U16]]:
    """The roots, children and steps of the moves that roots in view took hold of, in batches to spare memory."""
    space = masks.space
    for start in range(0, len(space.targets), _MOVES_AT_ONCE):
        part = slice(start, start + _MOVES_AT_ONCE)
        moves = start + np.flatnonzero(masks.held[part] & (masks.cut_at[part] > since))
        holders = space.offsets.searchsorted(moves, "right") - 1
        steps = masks.cut_at[moves]
        in_view = slice(None) if hidden_at is None else steps <= hidden_at[holders]
        yield holders[in_view], space.targets[moves[in_view]], steps[in_view]


def pack_holds(batches: Iterator[tuple[I32, U16]]) -> I64:
    """Nodes and steps, packed, ascending and without repeats."""
    parts = (distinct(nodes.astype(np.int64) << STEP_BITS | steps) for nodes, steps in batches)
    return distinct(np.concatenate([np.empty(0, np.int64), *parts]))


def held_children(masks: Masks, since: int, hidden_at: U16 | None) -> I64:
    """Each child, packed with each step at which a root took hold of it. With no `hidden_at`, every root counts."""
    return pack_holds((children, steps) for _, children, steps in _held_moves(masks, since, hidden_at))


def held_holders(masks: Masks, since: int, hidden_at: U16 | None, holds: I64) -> I64:
    """The held moves whose root was itself held in the same step. A row has that step, the root and the child."""
    rows = [np.empty((0, 3), np.int64)]
    for holders, children, steps in _held_moves(masks, since, hidden_at):
        both = among_sorted(holders << STEP_BITS | steps, holds)
        rows.append(np.stack([steps[both], holders[both], children[both]], axis=1))
    return np.concatenate(rows)


def holding_in_turn(moves: I64) -> I64:
    """Of some `held_holders`, the nodes that hold their own holders, each packed with the step."""
    steps, *ends = moves.T
    packed, numbers = np.unique(np.concatenate([nodes << STEP_BITS | steps for nodes in ends]), return_inverse=True)
    tails, heads = numbers.astype(np.int32).reshape(2, -1)
    offsets, places = sort_by_bucket(tails, len(packed))
    parts = components(offsets, placed(heads, places), np.ones(len(tails), np.bool_))
    cyclic: I64 = packed[heads[parts[tails] == parts[heads]]]
    return cyclic


def release_starts(masks: Masks, since: int, holds: I64) -> bool:
    """A start stops being one at the first step that holds it. Returns whether any has changed."""
    era = masks.eras[-1]
    held_at = np.full(len(masks.space), NEVER, np.uint16)
    np.minimum.at(held_at, holds >> STEP_BITS, holds.astype(np.uint16))
    until = np.where(era.starts_until > since, held_at[era.starts], era.starts_until)
    changed = not np.array_equal(until, era.starts_until)
    era.starts_until[:] = until
    return changed


@kernel
def _undo(graph: MaskedGraph, made: StepGroups, step: int, is_outermost: Flags, is_used: Out[Flags]) -> tuple[I32, I32]:
    """Undo the groups that were made out of view, or within another where that is barred. Returns the others."""
    offsets, targets, _, _, hidden_at, cut_at, held = graph
    roots, labels = np.empty((2, len(made.roots)), np.int32)
    kept = 0
    for i in range(len(roots)):
        root = np.uint32(made.roots[i])
        label = np.uint32(made.labels[i])
        stays = hidden_at[root] >= step + is_outermost[label]
        place = np.uint64(kept if stays else len(roots) - 1 - i + kept)  # the others gather at the far end
        roots[place] = root
        labels[place] = label
        is_used[label] |= stays
        kept += stays
    for i in range(kept, len(roots)):
        prefetch_moves(offsets, targets, cut_at, roots, i, len(roots))
        root = np.uint32(roots[i])
        last = min(hidden_at[root], step - 1)
        for move in range(np.uint64(offsets[root]), np.uint64(offsets[root + 1])):
            held[move] &= cut_at[move] <= last
            cut_at[move] = cut_at[move] if cut_at[move] <= last else NEVER
    return roots[:kept].copy(), labels[:kept].copy()


class GroupSieve:
    """Undoes the groups of hidden nodes, a step at a time."""

    def __init__(self, masks: Masks, outermost: Collection[str]):
        """The patterns that are `outermost` make no group that another of the same step holds."""
        self._graph = masks.graph
        self._is_outermost = np.array([label.pattern in outermost for label in masks.book.labels])

    def keep_visible(self, step: int, made: StepGroups) -> tuple[StepGroups, Survivors]:
        is_used = np.zeros_like(self._is_outermost)
        kept = StepGroups(*_undo(self._graph, made, step, self._is_outermost, is_used))
        return kept, Survivors(step, len(kept.roots), np.flatnonzero(is_used).tolist())

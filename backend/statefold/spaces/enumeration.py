"""Finding every position that the starts reach, and the moves between them."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from statefold.arrays import Growing, Numbering, offsets_of, picked, sort_tagged, tally
from statefold.games.game import Expansion, Game
from statefold.kernels import I32, I64, U8, Kernel, Out, in_shares, prefetch
from statefold.progress import Progress, silent
from statefold.spaces.classes import Classes
from statefold.spaces.columns import Graph, described, space_of
from statefold.spaces.limits import Room
from statefold.spaces.solver import winners_with
from statefold.spaces.space import Space

BATCH = 1 << 15
_BATCHES_AHEAD = 4


class Rows(NamedTuple):
    """The moves of a numbering's first keys, to any of its keys."""

    counts: I32
    endings: U8
    targets: I32


def expand(classes: Classes, keys: I64) -> Expansion:
    """Each class's moves, to classes."""
    counts, endings, children = classes.game.expand(keys)
    return Expansion(counts, endings, classes.working.canonical(children, out=children))


class Tiered(NamedTuple):
    keys: I64
    bounds: I64
    """Where each tier begins."""
    olds: I32
    """Each key's place among those given."""


@Kernel
def _deal(keys: I64, tiers: I32, cursors: Out[I64], dealt: Out[I64], olds: Out[I32]) -> None:
    for i in range(len(keys)):
        tier = np.uint32(tiers[i])
        place = np.uint64(cursors[tier])
        cursors[tier], dealt[place], olds[place] = np.int64(place) + 1, keys[i], i


def by_tier(game: Game, keys: I64) -> Tiered:
    """The keys, with each tier's together in the order given."""
    tiers = np.empty(len(keys), np.int32)

    def fill(share: slice) -> None:
        for start in range(share.start, share.stop, BATCH):
            part = slice(start, min(start + BATCH, share.stop))
            tiers[part] = game.tiers(keys[part])

    in_shares(len(keys), fill)
    tally(tiers, sizes := np.zeros(tiers.max(initial=0) + 1, np.int32))
    tiered = Tiered(np.empty_like(keys), offsets_of(sizes), np.empty_like(tiers))
    _deal(keys, tiers, tiered.bounds.copy(), tiered.keys, tiered.olds)
    return tiered


def in_order(game: Game, keys: I64) -> Tiered:
    """The same, with each tier's keys ascending."""
    keys, bounds, olds = tiered = by_tier(game, keys)
    tiers = [slice(bounds[tier], bounds[tier + 1]) for tier in np.flatnonzero(np.diff(bounds))]

    def sort(share: slice) -> None:
        for tier in tiers[share]:
            sort_tagged(keys[tier], olds[tier])

    in_shares(len(tiers), sort, weight=len(keys) / max(len(tiers), 1))
    return tiered


def follow(
    classes: Classes, numbering: Numbering, *, onward: bool, check: Callable[[int, int], None] = lambda *_: None
) -> Rows:
    """Number the children of the numbering's keys, and if `onward`, theirs too.

    `check` is told how many positions and moves are done, and may raise.
    """
    counts, endings, targets = Growing(np.int32), Growing(np.uint8), Growing(np.int32)
    given, taken, batches = len(numbering), 0, deque[Future[Expansion]]()
    # Numbering waits on memory and uses one core, so the next batches are expanded meanwhile.
    with ThreadPoolExecutor(2) as threads:
        while True:
            end = len(numbering) if onward else given
            while len(batches) < _BATCHES_AHEAD and taken < end and (end - taken >= BATCH or not batches):
                batch = numbering.keys[taken : min(taken + BATCH, end)]
                batches.append(threads.submit(expand, classes, batch))
                taken += len(batch)
            if not batches:
                return Rows(counts.values, endings.values, targets.values)
            found = batches.popleft().result()
            counts.extend(found.counts)
            endings.extend(found.endings)
            numbering.add(found.children, out=targets.more(len(found.children)))
            check(len(counts.values), len(targets.values))


@Kernel
def _rearrange(olds: I32, offsets: I64, old_offsets: I64, old_targets: I32, numbers: I32, targets: Out[I32]) -> None:
    for node in range(len(olds)):
        prefetch(old_offsets, olds[np.uint64(min(node + 16, len(olds) - 1))])
        soon = old_offsets[np.uint32(olds[np.uint64(min(node + 8, len(olds) - 1))])]
        prefetch(old_targets, soon)
        old = np.uint64(old_offsets[np.uint32(olds[node])])
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            targets[move] = old_targets[old]
            old += np.uint64(1)
    for move in range(np.uint64(offsets[0]), np.uint64(offsets[len(olds)])):
        targets[move] = numbers[np.uint32(targets[move])]


@Kernel
def _renumber(olds: I32, counts: I32, numbers: Out[I32], old_offsets: Out[I64], offsets: Out[I64]) -> None:
    for node in range(len(olds)):
        numbers[np.uint32(olds[node])] = node
    before = after = old_offsets[0] = offsets[0] = 0
    for node in range(len(counts)):
        before, after = before + counts[node], after + counts[np.uint32(olds[node])]
        old_offsets[node + 1], offsets[node + 1] = before, after


def rearranged(rows: Rows, olds: I32) -> tuple[I64, I32, U8, I32]:
    """The offsets, targets and endings when node `olds[i]` becomes node i, and each node's new number."""
    numbers, own = np.empty_like(olds), olds[: len(rows.counts)]
    old_offsets, offsets = np.empty(len(own) + 1, np.int64), np.empty(len(own) + 1, np.int64)
    _renumber(olds, rows.counts, numbers, old_offsets, offsets)
    targets = np.empty(len(rows.targets), np.int32)
    in_shares(
        len(own),
        lambda s: _rearrange(own[s], offsets[s.start : s.stop + 1], old_offsets, rows.targets, numbers, targets),
    )
    return offsets, targets, picked(rows.endings, own), numbers


def share_found(done: int, found: int) -> float:
    """The total is unknown until the end, but the search is near it when it catches up."""
    return (done / found) ** 4 * done / (done + 500_000)


def enumerate_space(classes: Classes, *, room: Room = Room(), progress: Progress = silent) -> tuple[Space, I64]:
    """The space as one piece, and the key of each of its nodes.

    Raises `TooLargeError` as soon as it passes the limit, or `OutgrownError` if it passes the memory.
    """
    game, numbering = classes.game, Numbering()
    for keys in classes.working_starts():
        numbering.add(keys)
        room.check(classes, len(numbering), None)
    start_count = len(numbering)
    room.check(classes, len(reached := game.reached(numbering.keys)), 0)
    numbering.add(reached)
    del reached

    def check(done: int, moves: int) -> None:
        progress("enumerating", share_found(done, len(numbering)), f"{len(numbering):,} found")
        room.check(classes, len(numbering), moves)

    progress("enumerating", 0)
    rows = follow(classes, numbering, onward=True, check=check)
    keys, numbering = numbering.keys, Numbering()
    keys, tier_offsets, olds = in_order(game, keys)
    with ThreadPoolExecutor(1) as thread:
        describing = thread.submit(described, classes, keys)
        offsets, targets, endings, numbers = rearranged(rows, olds)
        starts = np.sort(numbers[:start_count])
        del rows, olds, numbers
        progress("enumerating", 1, f"{len(keys):,} found")
        space = space_of(classes, keys, Graph(starts, tier_offsets, offsets, targets, endings), describing.result())
    if statuses := game.statuses(keys, offsets, targets, lambda others: winners_with(space, others)):
        space.attributes["status"] = statuses
    return space, keys

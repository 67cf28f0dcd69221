"""Finding every position that the starts reach, and the moves between them."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from statefold.arrays import Growing, Numbering, offsets_of, picked, sort_tagged, tally
from statefold.engine.classes import Classes
from statefold.engine.columns import MoveGraph, describe, space_of
from statefold.engine.limits import SpaceLimits
from statefold.engine.solver import solve
from statefold.engine.space import SpaceGraph
from statefold.kernels import I32, I64, U8, Out, kernel, prefetch
from statefold.parallel import in_shares
from statefold.progress import Progress, silent
from statefold.rules.game import Expansion, Game, WholeSpace

BATCH = 1 << 15
_BATCHES_AHEAD = 4


class Followed(NamedTuple):
    """The moves of a numbering's first keys, to any of its keys."""

    counts: I32
    endings: U8
    targets: I32


def _expand(classes: Classes, keys: I64) -> Expansion:
    """Each class's moves, to classes."""
    counts, endings, children = classes.game.expand(keys)
    return Expansion(counts, endings, classes.working.canonical(children, out=children))


class Tiered(NamedTuple):
    keys: I64
    bounds: I64
    """Where each tier begins."""
    olds: I32
    """Each key's place among those given."""

    def of_tier(self, tier: int) -> I64:
        return self.keys[slice(*self.bounds[tier : tier + 2])] if tier + 1 < len(self.bounds) else self.keys[:0]


class Enumerated(NamedTuple):
    space: SpaceGraph
    keys: I64
    """Each node's."""
    outside: Tiered
    """The keys that were reached but not expanded. Among the space's targets, they are numbered after its nodes."""


@kernel
def _deal(keys: I64, tiers: I32, cursors: Out[I64], dealt: Out[I64], olds: Out[I32]) -> None:
    for i in range(len(keys)):
        tier = np.uint32(tiers[i])
        place = np.uint64(cursors[tier])
        cursors[tier] += 1
        dealt[place] = keys[i]
        olds[place] = i


def by_tier(game: Game, keys: I64) -> Tiered:
    """The keys, with each tier's together in the order given."""
    tiers = np.empty(len(keys), np.int32)

    def fill(share: slice) -> None:
        for start in range(share.start, share.stop, BATCH):
            part = slice(start, min(start + BATCH, share.stop))
            tiers[part] = game.tiers(keys[part]) if game.tiers else 0

    in_shares(len(keys), fill)
    sizes = np.zeros(tiers.max(initial=0) + 1, np.int32)
    tally(tiers, sizes)
    tiered = Tiered(np.empty_like(keys), offsets_of(sizes), np.empty_like(tiers))
    _deal(keys, tiers, tiered.bounds.copy(), tiered.keys, tiered.olds)
    return tiered


def _in_order(game: Game, keys: I64) -> Tiered:
    """The same, with each tier's keys ascending."""
    keys, bounds, olds = tiered = by_tier(game, keys)
    tiers = [slice(bounds[tier], bounds[tier + 1]) for tier in np.flatnonzero(np.diff(bounds))]

    def sort(share: slice) -> None:
        for tier in tiers[share]:
            sort_tagged(keys[tier], olds[tier])

    in_shares(len(tiers), sort, weight=len(keys) / max(len(tiers), 1))
    return tiered


def follow_moves(
    classes: Classes, numbering: Numbering, *, onward: bool, check: Callable[[int, int], None] = lambda *_: None
) -> Followed:
    """Number the children of the numbering's keys, and if `onward`, theirs too.

    `check` is told how many positions and moves are done, and may raise.
    """
    counts = Growing(np.int32)
    endings = Growing(np.uint8)
    targets = Growing(np.int32)
    given = len(numbering)
    taken = 0
    batches: deque[Future[Expansion]] = deque()
    # Numbering waits on memory and uses one core, so the next batches are expanded meanwhile.
    with ThreadPoolExecutor(2) as threads:
        while True:
            end = len(numbering) if onward else given
            while len(batches) < _BATCHES_AHEAD and taken < end and (end - taken >= BATCH or not batches):
                batch = numbering.keys[taken : min(taken + BATCH, end)]
                batches.append(threads.submit(_expand, classes, batch))
                taken += len(batch)
            if not batches:
                return Followed(counts.values, endings.values, targets.values)
            found = batches.popleft().result()
            counts.extend(found.counts)
            endings.extend(found.endings)
            numbering.add(found.children, out=targets.more(len(found.children)))
            check(len(counts.values), len(targets.values))


@kernel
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


@kernel
def _renumber(olds: I32, counts: I32, numbers: Out[I32], old_offsets: Out[I64], offsets: Out[I64]) -> None:
    for node in range(len(olds)):
        numbers[np.uint32(olds[node])] = node
    before = after = old_offsets[0] = offsets[0] = 0
    for node in range(len(counts)):
        before += counts[node]
        after += counts[np.uint32(olds[node])]
        old_offsets[node + 1] = before
        offsets[node + 1] = after


def _rearranged(rows: Followed, olds: I32) -> tuple[I64, I32, U8, I32]:
    """The offsets, targets and endings when node `olds[i]` becomes node i, and each node's new number."""
    numbers = np.empty_like(olds)
    own = olds[: len(rows.counts)]
    old_offsets = np.empty(len(own) + 1, np.int64)
    offsets = np.empty(len(own) + 1, np.int64)
    _renumber(olds, rows.counts, numbers, old_offsets, offsets)
    targets = np.empty(len(rows.targets), np.int32)
    in_shares(
        len(own),
        lambda s: _rearrange(own[s], offsets[s.start : s.stop + 1], old_offsets, rows.targets, numbers, targets),
    )
    return offsets, targets, picked(rows.endings, own), numbers


def _share_found(done: int, found: int) -> float:
    """The total is unknown until the end, but the search is near it when it catches up."""
    return (done / found) ** 4 * done / (done + 500_000)


def enumerate_from(
    classes: Classes,
    starts: Iterable[I64],
    known: Callable[[I64], I64] | None,
    *,
    onward: bool,
    check: Callable[[int, int, int | None], None] = lambda *counts: None,
) -> Enumerated:
    """Expand the starts, the keys that they are `known` to reach, and if `onward`, all that those reach.

    `check` is told how many positions are expanded and found, and how many moves, or None while it reads the starts.
    It may raise.
    """
    numbering = Numbering()
    for batch in starts:
        numbering.add(batch)
        check(0, len(numbering), None)
    start_count = len(numbering)
    reached = known(numbering.keys) if known else numbering.keys
    check(0, len(reached), 0)
    numbering.add(reached)
    del reached
    rows = follow_moves(classes, numbering, onward=onward, check=lambda done, moves: check(done, len(numbering), moves))

    found = numbering.keys
    numbering = Numbering()  # which frees its table
    size = len(rows.counts)
    keys, tier_offsets, olds = _in_order(classes.game, found[:size])
    outside = _in_order(classes.game, found[size:])
    del found
    with ThreadPoolExecutor(1) as thread:
        describing = thread.submit(describe, classes, keys)
        offsets, targets, endings, numbers = _rearranged(rows, np.append(olds, outside.olds + np.int32(size)))
        graph = MoveGraph(np.sort(numbers[:start_count]), tier_offsets, offsets, targets, endings)
        del rows, olds, numbers
        return Enumerated(space_of(classes, keys, graph, describing.result()), keys, outside)


def enumerate_space(
    classes: Classes, *, limits: SpaceLimits = SpaceLimits(), progress: Progress = silent
) -> tuple[SpaceGraph, I64]:
    """The whole space, and the key of each of its nodes.

    Raises `TooLargeError` as soon as it passes the limit, or `OutgrownError` if it passes the memory.
    """
    game = classes.game

    def check(expanded: int, found: int, moves: int | None) -> None:
        progress("enumerating", _share_found(expanded, found), f"{found:,} found")
        limits.check(classes, found, moves)

    space, keys, _ = enumerate_from(classes, classes.working_starts(), game.reached, onward=True, check=check)
    if game.statuses:
        whole = WholeSpace(keys, space.offsets, space.targets, lambda endings: solve(space, endings).winners)
        space.attributes["status"] = game.statuses(whole)
    return space, keys

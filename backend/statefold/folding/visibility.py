"""Finding what the starts no longer reach, for many steps at once.

What a pattern over children makes of a node never depends on nodes that are hidden. So steps are taken
as though nothing were, and now and then the view catches up: one search finds the step that hid each
node, and whatever later steps did to that node is undone.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from statefold.arrays import among_sorted, distinct, placed, sort_by_bucket
from statefold.folding.labels import LabelBook
from statefold.folding.masks import NEVER, masks_on
from statefold.folding.stepping import made_name
from statefold.graphs.searches import components
from statefold.kernels import I32, I64, U16, Flags, Kernel, Out, prefetch
from statefold.pieces.floods import flood
from statefold.pieces.workshop import Desk, Workshop

Tally = tuple[int, int, list[int]]
"""A step, how many groups it has left, and their labels."""
_BLOCK = 128
_MOVES_AT_ONCE = 1 << 22


@Kernel
def _longest_waiting(until: U16, raised: Flags, waiting: Out[U16], queue: Out[I32]) -> int:
    """Queue the raised nodes that last longest, and count them.

    For each block of nodes, `waiting` is at least as long as any raised one lasts, so few blocks are read.
    """
    count = 0
    while not count:
        longest = np.uint16(0)
        for block in range(len(waiting)):
            longest = max(longest, waiting[block])
        if not longest:
            break
        for block in range(len(waiting)):
            if waiting[block] == longest:
                first = block * _BLOCK
                steps, flags, rest = until[first : first + _BLOCK], raised[first : first + _BLOCK], np.uint16(0)
                for i in range(len(flags)):
                    rest = max(rest, np.uint16(steps[i] * flags[i] * (steps[i] < longest)))
                for i in range(len(flags)):
                    queue[np.uint64(count)] = first + i
                    count += flags[i] & (steps[i] == longest)
                waiting[block] = rest
    return count


@Kernel
def _search(
    offsets: I64, targets: I32, cut_at: U16, floor: int, end: int, queue: Out[I32], until: Out[U16],
    raised: Out[Flags], waiting: Out[U16],
) -> None:  # fmt: skip
    """From the queue's nodes, which all last equally long. A child that lasts less is flagged for later."""
    size, lasts, done = len(offsets) - 1, until[queue[0]], 0
    while done < end:
        prefetch(offsets, queue[np.uint64(min(done + 16, end - 1))])
        soon = offsets[np.uint32(queue[np.uint64(min(done + 8, end - 1))])]
        prefetch(targets, soon)
        prefetch(cut_at, soon)
        node = np.uint32(queue[done])
        done, raised[node] = done + 1, False
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            child, offered = np.uint32(targets[move]), min(cut_at[move], lasts)
            if offered > max(until[child], floor):
                until[child], raised[child] = offered, True
                if offered == lasts and child < size:
                    queue[end] = child
                    end += 1
                elif child < size:
                    waiting[child // _BLOCK] = max(waiting[child // _BLOCK], offered)


def _reach(desk: Desk, book: LabelBook, since: int) -> None:
    """A node lasts as long as the longest-lasting way to it. Every node of view `since` lasts until the next step."""
    masks = masks_on(desk, book)
    space, era = masks.space, masks.eras[-1]
    if desk.fresh:
        lasting = era.starts_until > since + 1
        desk.zeros("until", len(masks.labels), np.uint16)[era.starts[lasting]] = era.starts_until[lasting]
    until, queue = desk.edit("until")["values"], np.empty(len(space), np.int32)

    def spread(raised: Flags) -> None:
        own = raised[: len(space)]
        waiting = np.maximum.reduceat(until[: len(space)] * own, np.arange(0, len(space), _BLOCK))
        while firsts := _longest_waiting(until, own, waiting, queue):
            _search(space.offsets, space.targets, masks.cut_at, since + 1, firsts, queue, until, raised, waiting)

    flood(desk, "until", until, spread)


def _hidden_at(desk: Desk, size: int, since: int) -> U16:
    return np.maximum(desk.load("until")["values"][:size], np.uint16(since + 1))


def _holdings(desk: Desk, book: LabelBook, since: int, searched: bool) -> Iterator[tuple[I64, I32, U16]]:
    """The roots, children and steps of the moves that roots in view took hold of, in batches to spare memory."""
    masks = masks_on(desk, book)
    space = masks.space
    hidden_at = _hidden_at(desk, len(space), since) if searched else None
    for start in range(0, len(space.targets), _MOVES_AT_ONCE):
        part = slice(start, start + _MOVES_AT_ONCE)
        moves = start + np.flatnonzero(masks.held[part] & (masks.cut_at[part] > since))
        holders, steps = space.offsets.searchsorted(moves, "right") - 1, masks.cut_at[moves]
        in_view = slice(None) if hidden_at is None else steps <= hidden_at[holders]
        yield holders[in_view], space.targets[moves[in_view]], steps[in_view]


def _pairs(batches: Iterable[tuple[I32, U16]]) -> I64:
    """Each node above 16 bits for its step, ascending and without repeats."""
    parts = (distinct(nodes.astype(np.int64) << 16 | steps) for nodes, steps in batches)
    return distinct(np.concatenate([np.empty(0, np.int64), *parts]))


def _tell_held(desk: Desk, book: LabelBook, since: int, searched: bool) -> None:
    """Tell each child of the steps at which a root took hold of it."""
    pairs = _pairs((children, steps) for _, children, steps in _holdings(desk, book, since, searched))
    desk.tell_owners("held", (pairs >> 16).astype(np.int32), pairs.astype(np.uint16))


def _held_holders(desk: Desk, book: LabelBook, since: int, searched: bool) -> list[tuple[int, int, int]]:
    """The held moves whose root was itself taken hold of in the same step: that step, the root and the child."""
    desk.save("held", pairs=(held := _pairs(desk.letters("held"))))
    found = list[tuple[int, int, int]]()
    for holders, children, steps in _holdings(desk, book, since, searched):
        if (both := among_sorted(holders << 16 | steps, held)).any():
            ends = (desk.numbered(nodes[both]).tolist() for nodes in (holders, children))
            found += zip(steps[both].tolist(), *ends, strict=True)
    return found


def _on_cycles(moves: Sequence[tuple[int, int, int]]) -> I64:
    """The nodes that hold their holders in turn, each above 16 bits for the step."""
    steps, *ends = np.array(moves, np.int64).reshape(-1, 3).T
    pairs, numbers = np.unique(np.concatenate([nodes << 16 | steps for nodes in ends]), return_inverse=True)
    tails, heads = numbers.astype(np.int32).reshape(2, -1)
    offsets, places = sort_by_bucket(tails, len(pairs))
    parts = components(offsets, placed(heads, places), np.ones(len(tails), np.bool_))
    cyclic: I64 = pairs[heads[parts[tails] == parts[heads]]]
    return cyclic


def _release(desk: Desk, book: LabelBook, since: int, staying: I64) -> bool:
    """A start that a group holds stops being one. Gives whether that is news."""
    masks, pairs = masks_on(desk, book), desk.load("held")["pairs"]
    era, held_at = masks.eras[-1], np.full(len(masks.space), NEVER, np.uint16)
    pairs = pairs[~np.isin(pairs + (desk.first << 16), staying)]
    np.minimum.at(held_at, pairs >> 16, pairs.astype(np.uint16))
    until = np.where(era.starts_until > since, held_at[era.starts], era.starts_until)
    is_news = desk.again or not np.array_equal(until, era.starts_until)
    era.starts_until[:] = until
    return is_news


@Kernel
def _undo(
    roots: I32, labels: I32, step: int, is_outermost: Flags, offsets: I64, hidden_at: U16, cut_at: Out[U16],
    held: Out[Flags], kept_roots: Out[I32], kept_labels: Out[I32], is_used: Out[Flags],
) -> int:  # fmt: skip
    """Undo a step's groups that were made out of view, or within another where that is barred. Counts the others."""
    kept = 0
    for i in range(len(roots)):
        root, label = np.uint32(roots[i]), np.uint32(labels[i])
        stays = hidden_at[root] >= step + is_outermost[label]
        # The others gather at the far end.
        place = np.uint64(kept if stays else len(roots) - 1 - i + kept)
        kept_roots[place], kept_labels[place], is_used[label] = root, label, is_used[label] | stays
        kept += stays
    for i in range(kept, len(roots)):
        prefetch(cut_at, offsets[np.uint32(kept_roots[np.uint64(min(i + 8, len(roots) - 1))])])
        root = np.uint32(kept_roots[i])
        last = min(hidden_at[root], step - 1)
        for move in range(np.uint64(offsets[root]), np.uint64(offsets[root + 1])):
            held[move] &= cut_at[move] <= last
            cut_at[move] = cut_at[move] if cut_at[move] <= last else NEVER
    return kept


def _hide(desk: Desk, book: LabelBook, since: int, steps: Iterable[int], outermost: Collection[str]) -> list[Tally]:
    """Gives the groups that are left."""
    masks, tallies = masks_on(desk, book), list[Tally]()
    space, is_outermost = masks.space, np.array([label.pattern in outermost for label in book.labels])
    masks.hide(_hidden_at(desk, len(space), since))
    for step in (each for each in steps if made_name(each) in desk):
        made, is_used = desk.load_unmapped(made_name(step)), np.zeros_like(is_outermost)
        roots, labels = np.empty_like(made["roots"]), np.empty_like(made["labels"])
        kept = _undo(
            made["roots"], made["labels"], step, is_outermost, space.offsets, masks.hidden_at, masks.cut_at, masks.held,
            roots, labels, is_used,
        )  # fmt: skip
        desk.save(made_name(step), roots=roots[:kept].copy(), labels=labels[:kept].copy())
        tallies.append((step, kept, np.flatnonzero(is_used).tolist()))
    return tallies


def catch_up(
    workshop: Workshop, book: LabelBook, since: int, steps: list[int], outermost: Collection[str], *,
    releases: bool,
) -> list[Tally]:  # fmt: skip
    """Hide what the steps after `since` have cut off. `steps` are those that made groups.

    With `releases`, a start that a group holds stops being one, unless it holds its holder in turn: nothing would
    be left to show either. Which groups are real depends on that, so the two are found by turns until they agree.
    """

    def release(*, searched: bool) -> bool:
        workshop.each(_tell_held, book, since, searched)
        staying = _on_cycles([move for moves in workshop.each(_held_holders, book, since, searched) for move in moves])
        return any(workshop.each(_release, book, since, staying))

    if releases:
        release(searched=False)
    workshop.settle_down(_reach, book, since)
    while releases and release(searched=True):
        workshop.settle_down(_reach, book, since)
    return [tally for tallies in workshop.each(_hide, book, since, steps, outermost) for tally in tallies]

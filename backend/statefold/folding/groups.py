"""The table of groups, and which group holds what."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from statefold.arrays import offsets_of, spans, tally, unpack_reversed
from statefold.errors import TooLargeError
from statefold.folding.labels import LabelBook
from statefold.folding.masks import masks_on
from statefold.folding.stepping import made_name
from statefold.kernels import I32, I64, U16, AnyArray, Flags, Kernel, Out, prefetch
from statefold.memory import trim_heap
from statefold.pieces.floods import chosen, flood
from statefold.pieces.workshop import Desk, Workshop, saved

NO_GROUP = -1
# A group's claim on a node is a number: how long the group stays in sight, its step, and its own number, reversed.
_LASTS, _STEP, _GROUP = 47, 31, (1 << 31) - 1


@dataclass(frozen=True)
class Groups:
    """The groups rooted at node i are `offsets[i]` to `offsets[i + 1]`, innermost first."""

    offsets: I32
    steps: U16
    labels: I32
    holders: I32
    """For each node, the group that holds it as a child and stays in sight longest, if any."""
    outers: I32
    """The same for each group: a later group that holds its root as a child."""

    def root(self, group: int) -> int:
        return int(self.offsets.searchsorted(np.int32(group), side="right")) - 1

    def at(self, node: int) -> range:
        return range(self.offsets[node], self.offsets[node + 1])

    def latest(self, nodes: AnyArray, step: int | AnyArray) -> I64:
        """The outermost group that each node is the root of after `step`, or `NO_GROUP`."""
        groups, owners = spans(self.offsets, nodes)
        made = self.steps[groups] <= np.broadcast_to(step, len(nodes))[owners]
        counts = np.bincount(owners[made], minlength=len(nodes))
        return np.where(counts > 0, self.offsets[nodes] + counts - 1, NO_GROUP)


@Kernel
def _list(roots: I32, labels: I32, step: int, ends: Out[I32], steps: Out[U16], listed: Out[I32]) -> None:
    for i in range(len(roots)):
        ends[roots[i]] -= 1
        steps[ends[roots[i]]], listed[ends[roots[i]]] = step, labels[i]


def _arrange(desk: Desk, book: LabelBook, steps: list[int], renumbered: I32) -> int:
    """List the piece's groups by root, and count them."""
    size, own = len(masks_on(desk, book).space), [step for step in steps if made_name(step) in desk]
    offsets = np.zeros(size + 1, np.int32)
    for step in own:
        tally(desk.load(made_name(step))["roots"], offsets)
    count = int(np.cumsum(offsets, out=offsets)[-1])
    listed_steps, labels = np.empty(count, np.uint16), np.empty(count, np.int32)
    for step in reversed(own):
        made = desk.load(made_name(step))
        _list(made["roots"], renumbered.take(made["labels"]), step, offsets, listed_steps, labels)
    desk.save("groups", offsets=offsets, steps=listed_steps, labels=labels)
    desk.zeros("claims", size, np.int64)
    desk.zeros("outers", count, np.int32)
    return count


@Kernel
def _claim(
    roots: I32,
    step: int,
    first_group: int,
    group_offsets: I32,
    group_steps: U16,
    hidden_at: U16,
    offsets: I64,
    best: I64,
    outers: Out[I32],
    claims: Out[I64],
) -> int:
    """Gives how many moves the roots have."""
    moves = 0
    for i in range(len(roots)):
        later = roots[np.uint64(min(i + 16, len(roots) - 1))]
        prefetch(offsets, later)
        prefetch(best, later)
        prefetch(group_offsets, later)
        root = np.uint32(roots[i])
        moves += offsets[root + 1] - offsets[root]
        group = group_offsets[root + 1] - 1
        while group_steps[group] != step:
            group -= 1
        outers[group] = _GROUP - (best[root] & _GROUP) if best[root] else NO_GROUP
        claims[i] = max(hidden_at[root], best[root] >> _LASTS) << _LASTS | step << _STEP | _GROUP - first_group - group
    return moves


@Kernel
def _hand_down(
    roots: I32, claims: I64, step: int, offsets: I64, targets: I32, cut_at: U16, held: Flags, children: Out[I32],
    handed: Out[I64],
) -> int:  # fmt: skip
    count = 0
    for i in range(len(roots)):
        prefetch(offsets, roots[np.uint64(min(i + 16, len(roots) - 1))])
        soon = offsets[np.uint32(roots[np.uint64(min(i + 8, len(roots) - 1))])]
        prefetch(targets, soon)
        prefetch(cut_at, soon)
        prefetch(held, soon)
        for move in range(np.uint64(offsets[roots[i]]), np.uint64(offsets[roots[i] + 1])):
            children[np.uint64(count)], handed[np.uint64(count)] = targets[move], claims[i]
            count += held[move] & (cut_at[move] == step)
    return count


@Kernel
def _descend(
    firsts: I32, step: int, offsets: I64, targets: I32, cut_at: U16, stack: Out[I32], claims: Out[I64],
    raised: Out[Flags],
) -> None:  # fmt: skip
    """Hand claims down the moves of the view before the step. The strongest must come first."""
    for first in firsts:
        stack[0], depth = first, int(raised[first])
        while depth:
            depth -= 1
            node = stack[depth]
            raised[node] = False
            for move in range(offsets[node], offsets[node + 1]):
                child = targets[move]
                if cut_at[move] >= step and claims[node] > claims[child]:
                    claims[child], raised[child], stack[depth] = claims[node], True, child
                    depth += child < len(offsets) - 1


@Kernel
def _keep_best(nodes: I32, claims: I64, best: Out[I64]) -> None:
    for i in range(len(nodes)):
        prefetch(best, nodes[np.uint64(min(i + 32, len(nodes) - 1))])
        node = np.uint32(nodes[i])
        best[node] = max(best[node], claims[i])


def _best(desk: Desk) -> I64:
    """The strongest claim on each node, of the steps so far."""
    best = desk.edit("claims")["values"]
    for nodes, claims in desk.letters("claims"):
        _keep_best(nodes, claims, best)
    return best


def _view_before(desk: Desk, book: LabelBook, step: int) -> U16:
    masks = masks_on(desk, book)
    return np.where(masks.derived.added_at < step, masks.cut_at, np.uint16(0)) if masks.derived else masks.cut_at


def _offer(desk: Desk, book: LabelBook, step: int, firsts: list[int], has_trees: bool) -> None:
    """Offer each of the step's groups as holder of its children."""
    best = _best(desk)
    if made_name(step) not in desk:
        return
    masks, made, groups = masks_on(desk, book), desk.load(made_name(step)), desk.load("groups")
    space, roots, claims = masks.space, made["roots"], np.empty(len(made["roots"]), np.int64)
    outers = desk.edit("outers")["values"]
    most = 1 + _claim(
        roots, step, firsts[desk.number], groups["offsets"], groups["steps"], masks.hidden_at, space.offsets, best,
        outers, claims,
    )  # fmt: skip
    if has_trees:
        is_tree = np.array([label.holds_tree for label in book.labels]).take(made["labels"])
        moves, owners = spans(space.offsets, roots[is_tree])
        shown = _view_before(desk, book, step)[moves] >= step
        desk.tell_owners("trees", space.targets[moves[shown]], claims[is_tree][owners[shown]])
        roots, claims = roots[~is_tree], claims[~is_tree]
    children, handed = np.empty(most, np.int32), np.empty(most, np.int64)
    count = _hand_down(roots, claims, step, space.offsets, space.targets, masks.cut_at, masks.held, children, handed)
    desk.tell_owners("claims", children[:count], handed[:count])


def _offer_trees(desk: Desk, book: LabelBook, step: int) -> None:
    """And of all that lies below those, if it holds a tree."""
    best, masks = _best(desk), masks_on(desk, book)
    space, size = masks.space, len(masks.space)
    claims = desk.zeros("trees", len(masks.labels), np.int64) if desk.fresh else desk.edit("trees")["values"]

    def spread(raised: Flags) -> None:
        firsts, stack = chosen(raised[:size]), np.empty(size + 2, np.int32)
        firsts, cut_at = firsts[np.argsort(-claims[firsts])], _view_before(desk, book, step)
        _descend(firsts, step, space.offsets, space.targets, cut_at, stack, claims, raised)

    flood(desk, "trees", claims, spread)
    claimed = np.flatnonzero(claims[:size] > 0)
    best[claimed] = np.maximum(best[claimed], claims[claimed])


def _name_holders(desk: Desk) -> None:
    best = _best(desk)
    holders = np.empty(len(best), np.int32)
    unpack_reversed(best, _GROUP, 0, holders)
    desk.save("holders", values=holders)


def _tidy(desk: Desk, steps: list[int]) -> None:
    for name in ("claims", "trees", "matched", "until", "held", *map(made_name, steps)):
        desk.discard(name)
    trim_heap()


def list_groups(workshop: Workshop, book: LabelBook, steps: list[int], renumbered: I32) -> list[int]:
    """Arrange by root the groups that these steps made. Gives the number of each piece's first group."""
    firsts: list[int] = offsets_of(np.array(workshop.each(_arrange, book, steps, renumbered))).tolist()
    if firsts[-1] > _GROUP:
        raise TooLargeError(f"This folding makes more than {_GROUP:,} groups. Start from a later position.")
    return firsts


def find_holders(workshop: Workshop, book: LabelBook, has_trees: Mapping[int, bool], firsts: list[int]) -> Groups:
    """`has_trees` says for each step that made groups whether any of them holds a tree."""
    # Latest step first, so that how long a group stays in sight is known before it claims anything.
    for step in sorted(has_trees, reverse=True):
        workshop.each(_offer, book, step, firsts, has_trees[step])
        if has_trees[step]:
            workshop.settle_down(_offer_trees, book, step)
    workshop.each(_name_holders)
    workshop.each(_tidy, list(has_trees))
    return Groups(
        workshop.joined_offsets(saved("groups", "offsets")),
        *(workshop.joined(saved("groups", name)) for name in ("steps", "labels")),
        *(workshop.joined(saved(name, "values")) for name in ("holders", "outers")),
    )

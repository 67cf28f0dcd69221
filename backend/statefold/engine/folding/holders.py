"""Listing the groups by root, and finding which group holds each node.

Several groups may hold one node. Each makes a claim on it, and the strongest is kept. A claim is a number: how long the
group stays in sight, its step, and its own number, reversed. Steps make their claims latest first, so that how long a
group stays in sight is known before it claims anything.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from statefold.arrays import indices_of, spans, tally, unpack_reversed
from statefold.engine.folding.groups import NO_GROUP, Groups
from statefold.engine.folding.masks import MaskedGraph, Masks, prefetch_moves
from statefold.engine.folding.stepping import StepGroups
from statefold.errors import TooLargeError
from statefold.kernels import I32, I64, U16, Flags, Out, kernel, prefetch

_LASTS_SHIFT = 47
_STEP_SHIFT = 31
_GROUP_MASK = (1 << _STEP_SHIFT) - 1


class GroupsByRoot(NamedTuple):
    """See `Groups`."""

    offsets: I32
    steps: U16
    labels: I32


class Holding(NamedTuple):
    """What the steps so far have settled."""

    best: Out[I64]
    """The strongest claim on each node, or 0."""
    outers: Out[I32]
    """See `Groups`."""


class NodeClaims(NamedTuple):
    nodes: I32
    values: I64


def check_group_count(count: int) -> None:
    if count > _GROUP_MASK:
        raise TooLargeError(f"This folding makes more than {_GROUP_MASK:,} groups. Start from a later position.")


@kernel
def _list(roots: I32, labels: I32, step: int, ends: Out[I32], steps: Out[U16], listed: Out[I32]) -> None:
    for i in range(len(roots)):
        ends[roots[i]] -= 1
        steps[ends[roots[i]]] = step
        listed[ends[roots[i]]] = labels[i]


def list_by_root(size: int, steps: Sequence[int], made: Callable[[int], StepGroups], renumbered: I32) -> GroupsByRoot:
    """The groups that some steps `made` in a space of that size, with their labels `renumbered`."""
    offsets = np.zeros(size + 1, np.int32)
    for step in steps:
        tally(made(step).roots, offsets)
    check_group_count(int(offsets.sum(dtype=np.int64)))
    count = np.cumsum(offsets, out=offsets)[-1]
    groups = GroupsByRoot(offsets, np.empty(count, np.uint16), np.empty(count, np.int32))
    for step in reversed(steps):
        roots, labels = made(step)
        _list(roots, renumbered.take(labels), step, *groups)
    return groups


def nothing_held(groups: GroupsByRoot) -> Holding:
    return Holding(np.zeros(len(groups.offsets) - 1, np.int64), np.zeros(len(groups.steps), np.int32))


@kernel
def make_claims(groups: GroupsByRoot, holding: Holding, hidden_at: U16, roots: I32, step: int, first: int) -> I64:
    """The claim of each root's group, whose own holder is noted. `first` is the number of the first group."""
    offsets, steps, _ = groups
    best, outers = holding
    claims = np.empty(len(roots), np.int64)
    for i in range(len(roots)):
        later = roots[np.uint64(min(i + 16, len(roots) - 1))]
        prefetch(best, later)
        prefetch(offsets, later)
        root = np.uint32(roots[i])
        group = offsets[root + 1] - 1
        while steps[group] != step:
            group -= 1
        outers[group] = _GROUP_MASK - (best[root] & _GROUP_MASK) if best[root] else NO_GROUP
        lasts = max(hidden_at[root], best[root] >> _LASTS_SHIFT)
        claims[i] = lasts << _LASTS_SHIFT | step << _STEP_SHIFT | _GROUP_MASK - first - group
    return claims


@kernel
def _claim_held(graph: MaskedGraph, roots: I32, claims: I64, step: int, best: Out[I64]) -> None:
    offsets, targets, _, _, _, cut_at, held = graph
    for i in range(len(roots)):
        prefetch_moves(offsets, targets, cut_at, roots, i, len(roots))
        prefetch(held, offsets[np.uint32(roots[np.uint64(min(i + 8, len(roots) - 1))])])
        for move in range(np.uint64(offsets[roots[i]]), np.uint64(offsets[roots[i] + 1])):
            if held[move] & (cut_at[move] == step):
                child = np.uint32(targets[move])
                best[child] = max(best[child], claims[i])


def _view_before(masks: Masks, step: int) -> U16:
    """`cut_at`, with 0 for the moves that are not yet added."""
    return np.where(masks.derived.added_at < step, masks.cut_at, np.uint16(0)) if masks.derived else masks.cut_at


def claim_children(masks: Masks, step: int, made: StepGroups, claims: I64, is_tree: Flags, best: I64) -> NodeClaims:
    """Lay a step's claims on the children that its groups hold, and keep the strongest in `best`.

    `is_tree` says of each label whether its groups hold a whole tree. Their claims are returned instead, to be spread.
    """
    space = masks.space
    roots = made.roots
    on_trees = NodeClaims(roots[:0], claims[:0])
    holds_tree = is_tree.take(made.labels)
    if holds_tree.any():
        moves, owners = spans(space.offsets, roots[holds_tree])
        shown = _view_before(masks, step)[moves] >= step
        on_trees = NodeClaims(space.targets[moves[shown]], claims[holds_tree][owners[shown]])
        roots = roots[~holds_tree]
        claims = claims[~holds_tree]
    _claim_held(masks.graph, roots, claims, step, best)
    return on_trees


@kernel
def keep_strongest(nodes: I32, claims: I64, best: Out[I64]) -> None:
    for i in range(len(nodes)):
        prefetch(best, nodes[np.uint64(min(i + 32, len(nodes) - 1))])
        node = np.uint32(nodes[i])
        best[node] = max(best[node], claims[i])


@kernel
def _descend(
    offsets: I64, targets: I32, cut_at: U16, step: int, firsts: I32, claims: Out[I64], raised: Out[Flags]
) -> None:
    """The strongest of the `firsts` must come first."""
    size = len(offsets) - 1
    stack = np.empty(size + 2, np.int32)
    for first in firsts:
        stack[0] = first
        depth = int(raised[first])
        while depth:
            depth -= 1
            node = stack[depth]
            raised[node] = False
            for move in range(offsets[node], offsets[node + 1]):
                child = targets[move]
                if cut_at[move] >= step and claims[node] > claims[child]:
                    claims[child] = claims[node]
                    raised[child] = True
                    stack[depth] = child
                    depth += child < size


def spread_tree_claims(masks: Masks, step: int, best: I64, claims: I64, raised: Flags) -> None:
    """Hand the `raised` nodes' claims down the moves of the view before the step, and keep the strongest in `best`."""
    space = masks.space
    firsts = indices_of(raised[: len(space)])
    firsts = firsts[np.argsort(-claims[firsts])]
    _descend(space.offsets, space.targets, _view_before(masks, step), step, firsts, claims, raised)
    np.maximum(best, claims[: len(space)], out=best)


def holders_of(best: I64) -> I32:
    holders = np.empty(len(best), np.int32)
    unpack_reversed(best, _GROUP_MASK, 0, holders)
    return holders


def index_groups(masks: Masks, made: Mapping[int, StepGroups], renumbered: I32, is_tree: Flags) -> Groups:
    """The table of the groups that each step `made` in a whole space."""
    groups = list_by_root(len(masks.space), sorted(made), made.__getitem__, renumbered)
    holding = nothing_held(groups)
    for step in sorted(made, reverse=True):
        claims = make_claims(groups, holding, masks.hidden_at, made[step].roots, step, 0)
        on_trees = claim_children(masks, step, made[step], claims, is_tree, holding.best)
        if len(on_trees.nodes):
            claims = np.zeros(len(masks.space), np.int64)
            keep_strongest(*on_trees, claims)
            spread_tree_claims(masks, step, holding.best, claims, claims > 0)
    return Groups(*groups, holders_of(holding.best), holding.outers)

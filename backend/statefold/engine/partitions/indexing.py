"""Finishing the folding of a cut space: the indexes that make it cheap to read."""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from statefold.arrays import indices_of
from statefold.engine.folding import holders
from statefold.engine.folding.census import CensusPart, count_cells, merge_cells
from statefold.engine.folding.folder import Indexes
from statefold.engine.folding.groups import Groups
from statefold.engine.folding.holders import GroupsByRoot, Holding
from statefold.engine.folding.labels import LabelBook
from statefold.engine.folding.masks import Era
from statefold.engine.folding.paths import PathCode, parents_on, paths_of_starts, spread_paths
from statefold.engine.folding.result import Size
from statefold.engine.folding.sizes import view_sizes
from statefold.engine.folding.stepping import StepGroups
from statefold.engine.partitions.masks import MaskColumns, load_masks
from statefold.engine.partitions.partition import Partition
from statefold.engine.partitions.scheduler import Scheduler
from statefold.engine.partitions.spaces import SpaceColumns
from statefold.kernels import I32, I64, Flags


class TreeClaims(NamedTuple):
    claims: I64


class Holders(NamedTuple):
    """See `Groups`."""

    holders: I32
    outers: I32


class BestPaths(NamedTuple):
    paths: I64


class CameFrom(NamedTuple):
    parents: I32


def _list_groups(partition: Partition, steps: list[int], renumbered: I32) -> int:
    own = [step for step in steps if partition.has(StepGroups, step)]
    groups = holders.list_by_root(partition.size, own, lambda step: partition.load(StepGroups, step), renumbered)
    partition.save(groups)
    partition.save(holders.nothing_held(groups))
    return len(groups.steps)


def _holding(partition: Partition) -> Holding:
    """With the claims that have come since the last task."""
    holding = partition.edit(Holding)
    for nodes, claims in partition.received("claims"):
        holders.keep_strongest(nodes, claims, holding.best)
    return holding


def _claim_children(partition: Partition, book: LabelBook, step: int, is_tree: Flags, first_groups: list[int]) -> None:
    holding = _holding(partition)
    if partition.has(StepGroups, step):
        masks = load_masks(partition, book)
        made = partition.load(StepGroups, step)
        first = first_groups[partition.index]
        claims = holders.make_claims(partition.load(GroupsByRoot), holding, masks.hidden_at, made.roots, step, first)
        best = np.zeros(len(masks.labels), np.int64)
        on_trees = holders.claim_children(masks, step, made, claims, is_tree, best)
        claimed = indices_of(best)
        partition.send_to_owners("claims", claimed, best[claimed])
        partition.send_to_owners("trees", *on_trees)


def _claim_trees(partition: Partition, book: LabelBook, step: int) -> None:
    best = _holding(partition).best
    masks = load_masks(partition, book)
    if partition.is_first_visit:
        partition.save(TreeClaims(np.zeros(len(masks.labels), np.int64)))
    claims = partition.edit(TreeClaims).claims
    partition.propagate("trees", claims, lambda raised: holders.spread_tree_claims(masks, step, best, claims, raised))


def _name_holders(partition: Partition) -> None:
    holding = _holding(partition)
    partition.save(Holders(holders.holders_of(holding.best), holding.outers))


def _count_cells(partition: Partition, book: LabelBook, views: int, steps: list[int]) -> None:
    partition.discard(Holding)
    partition.discard(TreeClaims)
    for step in steps:
        partition.discard(StepGroups, step)
    partition.save(count_cells(load_masks(partition, book), partition.load(GroupsByRoot), views))


def _trace_paths(partition: Partition, book: LabelBook, code: PathCode) -> None:
    masks = load_masks(partition, book)
    code = code._replace(first_node=partition.first_node)
    if partition.is_first_visit:
        partition.save(BestPaths(paths_of_starts(masks, 0, code)))
    paths = partition.edit(BestPaths).paths
    partition.propagate("paths", paths, lambda raised: spread_paths(masks, 0, code, paths, raised))


def _name_parents(partition: Partition, code: PathCode) -> None:
    partition.save(CameFrom(parents_on(partition.load(BestPaths).paths[: partition.size], code)))


def _count_views(partition: Partition, book: LabelBook, views: int) -> dict[str, list[tuple[int, int]]]:
    partition.discard(BestPaths)
    sizes = view_sizes(load_masks(partition, book), views)
    return {name: [(size.positions, size.edges) for size in each] for name, each in sizes.items()}


def _index_groups(
    scheduler: Scheduler, book: LabelBook, has_trees: Mapping[int, bool], renumbered: I32, is_tree: Flags
) -> Groups:
    first_groups = [0, *accumulate(scheduler.run_on_all(_list_groups, list(has_trees), renumbered))]
    holders.check_group_count(first_groups[-1])
    for step in reversed(list(has_trees)):
        scheduler.run_on_all(_claim_children, book, step, is_tree, first_groups)
        if has_trees[step]:
            scheduler.settle_down(_claim_trees, book, step)
    scheduler.run_on_all(_name_holders)
    return Groups(
        offsets=scheduler.joined_offsets(lambda each: each.load(GroupsByRoot).offsets),
        steps=scheduler.joined(lambda each: each.load(GroupsByRoot).steps),
        labels=scheduler.joined(lambda each: each.load(GroupsByRoot).labels),
        holders=scheduler.joined(lambda each: each.load(Holders).holders),
        outers=scheduler.joined(lambda each: each.load(Holders).outers),
    )


def index_partitions(
    scheduler: Scheduler, book: LabelBook, views: int, has_trees: Mapping[int, bool], renumbered: I32, is_tree: Flags
) -> Indexes:
    """`has_trees` says, for each step that made groups and in their order, whether any of them holds a tree."""
    joined = scheduler.joined
    groups = _index_groups(scheduler, book, has_trees, renumbered, is_tree)
    scheduler.run_on_all(_count_cells, book, views, list(has_trees))
    code = PathCode.of(scheduler.bounds[-1], views, end=views)
    scheduler.settle_down(_trace_paths, book, code)
    scheduler.run_on_all(_name_parents, code)
    parts = scheduler.run_on_all(_count_views, book, views)
    era = Era(
        since=0,
        starts=joined(lambda each: each.load(SpaceColumns).starts, Partition.global_numbers),
        starts_until=joined(lambda each: each.load(MaskColumns).starts_until),
        came_from=joined(lambda each: each.load(CameFrom).parents),
    )
    return Indexes(
        first_labels=joined(lambda each: each.load(CensusPart).first_labels),
        hidden_at=joined(lambda each: each.load(MaskColumns).hidden_at),
        cut_at=joined(lambda each: each.load(MaskColumns).cut_at),
        held=joined(lambda each: each.load(MaskColumns).held),
        eras=[era],
        groups=groups,
        census=merge_cells(lambda index: scheduler.partition(index).load(CensusPart), scheduler.bounds[:-1]),
        derived=None,
        sizes={name: [Size(*pair) for pair in np.sum([p[name] for p in parts], axis=0).tolist()] for name in parts[0]},
    )

"""Cutting a space into partitions: a large tier into several, and small tiers together into one."""

from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from statefold.engine.enumeration import Tiered, enumerate_from
from statefold.engine.limits import SpaceLimits
from statefold.engine.partitions.discovery import discover_keys
from statefold.engine.partitions.partition import Ghosts, Partition
from statefold.engine.partitions.runs import KeyRange, Run, SortedKeys, divide
from statefold.engine.partitions.scheduler import Scheduler
from statefold.engine.partitions.spaces import PartitionKeys, save_space
from statefold.progress import Progress

_FEWEST_PARTITIONS = 8
"""So that a cluster's workers all have some of a small space."""


class Shard(NamedTuple):
    """Where the keys of one tier, from `least` to `most`, are."""

    tier: int
    least: int
    most: int
    partition: int
    place: int
    """Of the first, among that partition's keys."""
    size: int


def _plan(runs: dict[int, list[Run]], most_weight: int) -> list[list[KeyRange]]:
    """Each partition's keys."""
    weights = {tier: sum(sum(run.weights) for run in runs[tier]) for tier in sorted(runs)}
    load = most_weight
    most_weight = min(most_weight, sum(weights.values()) // _FEWEST_PARTITIONS + 1)
    partitions: list[list[KeyRange]] = []
    for tier, weight in weights.items():
        ranges = divide(runs[tier], most_weight)
        if load + weight <= most_weight:
            partitions[-1] += ranges
            load += weight
        else:
            partitions += [[each] for each in ranges]
            load = weight
    return partitions


def _collect_keys(partition: Partition, plan: list[list[KeyRange]], starts: list[list[KeyRange]]) -> list[int]:
    """Returns the size of each of the partition's shards."""
    shared = partition.workspace.shared
    shards = [np.sort(each.keys(shared)) for each in plan[partition.index]]
    own_starts = [each.keys(shared) for each in starts[partition.index]]
    partition.save(PartitionKeys(np.concatenate(shards), np.concatenate(own_starts)))
    return [len(shard) for shard in shards]


def _find_ghosts(partition: Partition, outside: Tiered, shards: list[Shard]) -> list[int]:
    """Look up the keys that lie outside a partition, and save their nodes. Returns the partitions that have them."""
    ghosts = [np.empty(0, np.int32)]
    owners = set()
    for shard in shards:
        in_tier = outside.of_tier(shard.tier)
        wanted = in_tier[in_tier.searchsorted(shard.least) : in_tier.searchsorted(shard.most, "right")]
        if len(wanted):
            owner = partition.other(shard.partition)
            places = owner.load(PartitionKeys).keys[shard.place : shard.place + shard.size].searchsorted(wanted)
            ghosts.append((owner.first_node + shard.place + places).astype(np.int32))
            owners.add(shard.partition)
    partition.save(Ghosts(np.concatenate(ghosts)))
    return sorted(owners)


def _enumerate(partition: Partition, shards: list[Shard]) -> list[int]:
    """Find the partition's moves and ghosts. Returns the partitions that they lead to."""
    own = partition.load(PartitionKeys)
    found = enumerate_from(partition.workspace.classes, [own.starts], lambda starts: own.keys, onward=False)
    save_space(partition, found.space)
    return _find_ghosts(partition, found.outside, shards)


def cut_space(scheduler: Scheduler, limits: SpaceLimits, progress: Progress) -> None:
    """Enumerate the workspace's space, into partitions."""
    scheduler.begin("enumerate")
    runs, starts = discover_keys(scheduler, limits, progress)
    every_run = [run for of_tier in runs.values() for run in of_tier]
    nodes = sum(run.nodes for run in every_run)
    scheduler.tick = lambda: progress("enumerating", 0.6 + 0.4 * scheduler.round_done, f"{nodes:,} found")

    plan = _plan(runs, limits.partition_weight)
    scheduler.tiers = [ranges[0].tier for ranges in plan]
    scheduler.bounds = (0,) * (len(plan) + 1)  # until the keys are counted
    sizes = scheduler.run_on_all(_collect_keys, plan, [[each.within(starts) for each in ranges] for ranges in plan])
    scheduler.bounds = (0, *accumulate(map(sum, sizes)))
    for run in starts + every_run:
        scheduler.workspace.shared.discard(SortedKeys, run.tag)

    shards = [
        Shard(each.tier, each.least, each.most, index, sum(sizes[index][:i]), sizes[index][i])
        for index, ranges in enumerate(plan)
        for i, each in enumerate(ranges)
    ]
    parents = defaultdict(list)
    for index, children in enumerate(scheduler.run_on_all(_enumerate, shards)):
        for child in children:
            parents[child].append(index)
    scheduler.parents = parents

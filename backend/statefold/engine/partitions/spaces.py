"""A partition's space in its records, and all of them joined for the store."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from statefold.arrays import offsets_of
from statefold.engine.partitions.partition import Partition
from statefold.engine.partitions.scheduler import Scheduler
from statefold.engine.space import Counting, SpaceGraph
from statefold.kernels import I32, I64, U8, U16, AnyArray


class PartitionKeys(NamedTuple):
    keys: I64
    """Each node's."""
    starts: I64
    """Those that are starts. They may repeat."""


class SpaceColumns(NamedTuple):
    """See `SpaceGraph`."""

    starts: I32
    tier_offsets: I64
    offsets: I64
    targets: I32
    movers: U8
    endings: U8


class CountingColumns(NamedTuple):
    """See `Counting`."""

    weights: U8
    repeats: I64


class AttributeCodes(NamedTuple):
    codes: U16


def save_space(partition: Partition, space: SpaceGraph) -> None:
    partition.save(SpaceColumns._make(getattr(space, name) for name in SpaceColumns._fields))
    for name, counting in space.countings.items():
        partition.save(CountingColumns(counting.weights, counting.repeats), name)
    # An attribute's name is a user's text, which may not do for a file.
    for number, attribute in enumerate(space.attributes.values()):
        partition.save(AttributeCodes(attribute.codes), number)


def _filled(empty: SpaceGraph, columns: SpaceColumns, countings: list[Counting], codes: list[U16]) -> SpaceGraph:
    attributes = zip(empty.attributes.items(), codes, strict=True)
    return replace(
        empty,
        **columns._asdict(),
        countings=dict(zip(empty.countings, countings, strict=True)),
        attributes={name: replace(attribute, codes=own) for (name, attribute), own in attributes},
    )


def load_space(partition: Partition) -> SpaceGraph:
    """Its targets may be ghosts."""
    empty = partition.workspace.empty_space
    countings = [Counting(*partition.load(CountingColumns, name)) for name in empty.countings]
    codes = [partition.load(AttributeCodes, number).codes for number in range(len(empty.attributes))]
    return _filled(empty, partition.load(SpaceColumns), countings, codes)


def joined_space(scheduler: Scheduler) -> tuple[SpaceGraph, I64]:
    """The whole space and its keys, for the store to read a partition at a time."""
    joined = scheduler.joined
    first_moves = offsets_of(np.array([len(each.load(SpaceColumns).targets) for each in scheduler.partitions()]))
    tier_offsets = [each.load(SpaceColumns).tier_offsets.copy() for each in scheduler.partitions()]
    length = len(tier_offsets[-1])

    def counting(name: str) -> Counting:
        return Counting(
            joined(lambda each: each.load(CountingColumns, name).weights),
            joined(
                lambda each: each.load(CountingColumns, name).repeats, lambda each, at: at + first_moves[each.index]
            ),
        )

    def codes(number: int) -> AnyArray:
        return joined(lambda each: each.load(AttributeCodes, number).codes)

    columns = SpaceColumns(
        starts=joined(lambda each: each.load(SpaceColumns).starts, Partition.global_numbers),
        tier_offsets=np.sum([np.pad(part, (0, length - len(part)), "edge") for part in tier_offsets], axis=0),
        offsets=scheduler.joined_offsets(lambda each: each.load(SpaceColumns).offsets),
        targets=joined(lambda each: each.load(SpaceColumns).targets, Partition.global_numbers),
        movers=joined(lambda each: each.load(SpaceColumns).movers),
        endings=joined(lambda each: each.load(SpaceColumns).endings),
    )
    empty = scheduler.workspace.empty_space
    space = _filled(
        empty, columns, list(map(counting, empty.countings)), list(map(codes, range(len(empty.attributes))))
    )
    return space, joined(lambda each: each.load(PartitionKeys).keys)

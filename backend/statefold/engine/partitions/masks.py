"""A partition's masks, in its records."""

from typing import NamedTuple

import numpy as np

from statefold.arrays import indices_of
from statefold.engine.folding.labels import LabelBook
from statefold.engine.folding.masks import Era, Masks, Winners
from statefold.engine.partitions.partition import Partition
from statefold.engine.partitions.solving import NodeValues
from statefold.engine.partitions.spaces import PartitionKeys, load_space
from statefold.engine.source import BoardColumns
from statefold.kernels import I32, U16, Flags


class MaskColumns(NamedTuple):
    """See `Masks`. The labels are of the ghosts too."""

    labels: I32
    hidden_at: U16
    cut_at: U16
    held: Flags
    starts_until: U16


def _source(partition: Partition) -> BoardColumns:
    return BoardColumns(partition.workspace.classes.game, partition.load(PartitionKeys).keys)


def _winners(partition: Partition) -> Winners:
    return lambda: partition.load(NodeValues).winners


def create_masks(partition: Partition, book: LabelBook) -> None:
    """A task that gives a partition the masks of view 0."""
    masks = Masks.unfolded(load_space(partition), _source(partition), _winners(partition), book, len(partition.ghosts))
    partition.save(MaskColumns(masks.labels, masks.hidden_at, masks.cut_at, masks.held, masks.eras[0].starts_until))
    ended = indices_of(masks.space.endings)
    partition.send_to_parents("labels", ended, masks.labels[ended])


def load_masks(partition: Partition, book: LabelBook) -> Masks:
    """With the latest labels of the ghosts. Changes to the masks are changes to the file."""
    space = load_space(partition)
    labels, hidden_at, cut_at, held, starts_until = partition.edit(MaskColumns)
    for ghosts, values in partition.received("labels"):
        labels[ghosts] = values
    era = Era(0, space.starts, starts_until, np.empty(0, np.int32))
    return Masks(space, _source(partition), _winners(partition), book, labels, hidden_at, cut_at, held, [era])

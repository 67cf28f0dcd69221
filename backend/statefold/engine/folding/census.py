"""An index from which any count, pool or gallery page is read without scanning the space.

A node has one label from step 0, and another from each step that makes it a root. Each such spell
is an entry. Entries that agree in label, first and last step, mover, value, attributes and weights
form a cell, and there are few cells.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple, cast

import numpy as np

from statefold.arrays import Joined, Numbering, distinct, offsets_of, spans, tally
from statefold.engine.folding.holders import GroupsByRoot
from statefold.engine.folding.masks import Masks
from statefold.engine.space import SpaceGraph
from statefold.kernels import I32, I64, U8, U16, AnyArray, Flags, Out, kernel

_BATCH = 1 << 15
_JOINED_AT_ONCE = 1 << 23


@dataclass(frozen=True)
class Census:
    """Cell i's nodes are `nodes[offsets[i]:offsets[i + 1]]`, in ascending order."""

    offsets: I64
    nodes: I32
    labels: I32
    since: U16
    """The step that gave the label."""
    until: U16
    """The step that hid the node or gave it another label."""
    values: U8
    """See `Masks.values`."""

    def in_view(self, step: int) -> I32:
        """The nodes of a view, ascending. It reads only those."""
        return np.sort(self.nodes[spans(self.offsets, np.flatnonzero((self.since <= step) & (step < self.until)))[0]])

    def among(self, chosen: Flags) -> "Census":
        """The census of only some nodes. Cells that this empties are left out."""
        kept = chosen[self.nodes]
        sizes = np.add.reduceat(kept, self.offsets[:-1], dtype=np.int64)
        left = sizes > 0
        return Census(
            offsets_of(sizes[left]),
            self.nodes[kept],
            self.labels[left],
            self.since[left],
            self.until[left],
            self.values[left],
        )

    def divided(self, cells: I64, codes: AnyArray) -> "Census":
        """The census of some cells, each divided so that its nodes share a code. A cell is read at a time."""
        nodes = np.empty((self.offsets[cells + 1] - self.offsets[cells]).sum(), np.int32)
        sizes = []
        done = 0
        for cell in cells.tolist():
            members = self.nodes[self.offsets[cell] : self.offsets[cell + 1]]
            own = codes[members]
            nodes[done : done + len(members)] = members[np.argsort(own, kind="stable")]
            done += len(members)
            counts = np.bincount(own)
            sizes.append(counts[counts > 0])
        origins = np.repeat(cells, list(map(len, sizes)))
        columns = self.labels, self.since, self.until, self.values
        offsets = offsets_of(np.concatenate([np.empty(0, np.int64), *sizes]))
        return Census(offsets, nodes, *(column[origins] for column in columns))


class CensusPart(NamedTuple):
    """The cells of a space or of a partition, in no order."""

    rows: I32
    """A row of numbers for each cell, which orders it among all cells."""
    sizes: I32
    firsts: I64
    """Where each cell's nodes begin."""
    nodes: I32
    first_labels: I32
    """See `Folding`."""


@kernel
def _list_entries(groups: GroupsByRoot, sorts: I32, first_labels: I32, hidden_at: U16, views: int) -> tuple[I64, I32]:
    """For each entry, its label and its two steps as one number, and its node's sort."""
    offsets, steps, labels = groups
    spells = np.empty(len(offsets) + offsets[-1] - offsets[0], np.int64)
    entry_sorts = np.empty(len(spells), np.int32)
    entry = 0
    for node in range(len(sorts)):
        label = int(first_labels[node])
        since = 0
        for group in range(offsets[node], offsets[node + 1] + 1):
            is_last = group == offsets[node + 1]
            until = min(hidden_at[node], views) if is_last else steps[group]
            spells[entry] = (label * views + since) * (views + 1) + until
            entry_sorts[entry] = sorts[node]
            entry += label >= 0
            if not is_last:
                label = labels[group]
                since = until
    return spells[:entry], entry_sorts[:entry]


@kernel
def _place_entries(first_labels: I32, group_offsets: I32, cells: I32, cursors: Out[I64], nodes: Out[I32]) -> None:
    entry = 0
    for node in range(len(first_labels)):
        for _ in range(group_offsets[node + 1] - group_offsets[node] + (first_labels[node] >= 0)):
            cell = np.uint32(cells[entry])
            nodes[cursors[cell]] = node
            cursors[cell] += 1
            entry += 1


def _telling_columns(space: SpaceGraph) -> list[AnyArray]:
    """The columns that filters and counts tell nodes apart by, in the order of the cells."""
    return [
        *(attribute.codes for attribute in space.attributes.values() if attribute.is_a_filter),
        space.movers,
        # Within a pool the boards with no symmetry of their own, which are typical, come first.
        *(~counting.weights for counting in space.countings.values()),
    ]


def _sorts(columns: list[AnyArray]) -> tuple[I32, int]:
    """Number the nodes so that two share a number if they agree in every column."""
    size = len(columns[0])
    radices = [int(column.max()) + 1 for column in columns]
    sorts = np.zeros(size, np.int32)
    count = 1
    while columns:
        taken = sum(count * product < 1 << 62 for product in accumulate(radices, mul))
        numbering = Numbering()
        for part in (slice(start, start + _BATCH) for start in range(0, size, _BATCH)):
            keys = sorts[part].astype(np.int64)
            for column, radix in zip(columns[:taken], radices, strict=False):
                keys *= radix
                keys += column[part]
            numbering.add(keys, out=sorts[part])
        columns = columns[taken:]
        radices = radices[taken:]
        count = len(numbering)
    return sorts, count


def count_cells(masks: Masks, groups: GroupsByRoot, views: int) -> CensusPart:
    space = masks.space
    columns = _telling_columns(space)
    first_labels = masks.book.of_endings(space.endings)
    if masks.derived:
        first_labels[masks.derived.born_at > 0] = -1
    values = masks.values
    sorts, sort_count = _sorts([*columns, values])
    spells = Numbering()  # a label and two steps may leave too few bits for the sort, so those are numbered first
    numbering = Numbering()
    cells = np.empty(len(space) + groups.offsets[-1], np.int32)
    done = 0
    for start in range(0, len(space), _BATCH):
        part = slice(start, start + _BATCH)
        some = groups._replace(offsets=groups.offsets[start : start + _BATCH + 1])
        packed, entry_sorts = _list_entries(some, sorts[part], first_labels[part], masks.hidden_at[part], views)
        numbering.add(
            spells.add(packed).astype(np.int64) * sort_count + entry_sorts, out=cells[done : done + len(packed)]
        )
        done += len(packed)
    del sorts
    sizes = np.zeros(len(numbering), np.int32)
    tally(cells[:done], sizes)
    firsts = offsets_of(sizes)[:-1]
    nodes = np.empty(done, np.int32)
    _place_entries(first_labels, groups.offsets, cells, firsts.copy(), nodes)
    rest, until = np.divmod(spells.keys[numbering.keys // sort_count], views + 1)
    heads = nodes[firsts]
    rows = np.stack([*np.divmod(rest, views), *(column[heads] for column in columns), until, values[heads]], axis=1)
    return CensusPart(rows.astype(np.int32).ravel(), sizes, firsts, nodes, first_labels)


@kernel
def _copy_cells(nodes: I32, firsts: I64, sizes: I32, places: I64, first_node: int, joined: Out[I32]) -> None:
    for cell in range(len(firsts)):
        for i in range(sizes[cell]):
            joined[np.uint64(places[cell] + i)] = first_node + nodes[np.uint64(firsts[cell] + i)]


def merge_cells(load: Callable[[int], CensusPart], first_nodes: Sequence[int]) -> Census:
    """The census of the parts that begin at those nodes, which are loaded one at a time. Its `nodes` are `Joined`."""
    indices = range(len(first_nodes))
    counts = [len(load(index).sizes) for index in indices]
    rows = np.concatenate([load(index).rows.copy() for index in indices]).reshape(sum(counts), -1)
    order = np.lexsort(rows.T[::-1])  # stable, so a cell's nodes ascend
    rows = rows[order]
    owners = np.repeat(indices, counts)[order]
    firsts = np.concatenate([load(index).firsts.copy() for index in indices])[order]
    sizes = np.concatenate([load(index).sizes.copy() for index in indices])[order]
    offsets = offsets_of(sizes)

    def parts() -> Iterator[I32]:
        bounds = distinct(offsets.searchsorted(np.append(np.arange(0, offsets[-1], _JOINED_AT_ONCE), offsets[-1])))
        for start, stop in pairwise(bounds.tolist()):
            nodes = np.empty(offsets[stop] - offsets[start], np.int32)
            for index in indices:
                own = start + np.flatnonzero(owners[start:stop] == index)
                places = offsets[own] - offsets[start]
                _copy_cells(load(index).nodes, firsts[own], sizes[own], places, first_nodes[index], nodes)
            yield nodes

    heads = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1)))
    return Census(
        offsets=np.append(offsets[heads], offsets[-1]),
        nodes=cast("I32", Joined(np.dtype(np.int32), int(offsets[-1]), parts)),
        labels=rows[heads, 0],
        since=rows[heads, 1].astype(np.uint16),
        until=rows[heads, -2].astype(np.uint16),
        values=rows[heads, -1].astype(np.uint8),
    )


def take_census(masks: Masks, groups: GroupsByRoot, views: int) -> tuple[Census, I32]:
    """Of a whole space. Also returns each node's first label."""
    part = count_cells(masks, groups, views)
    census = merge_cells(lambda _: part, [0])
    return replace(census, nodes=np.concatenate(list(cast("Joined", census.nodes).parts()))), part.first_labels

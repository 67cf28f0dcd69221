"""An index from which any count, pool or gallery page is read without scanning the space.

A node has one label from step 0, and another from each step that makes it a root. Each such spell
is an entry. Entries that agree in label, first and last step, mover, value, attributes and weights
form a cell, and there are few cells.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, cast

import numpy as np

from statefold.arrays import Growing, Joined, Numbering, distinct, offsets_of, placed, spans, tally
from statefold.engine.folding.holders import GroupsByRoot
from statefold.engine.folding.masks import Masks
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
        offsets = offsets_of(np.concatenate([np.empty(0, np.int64), *sizes]))
        return Census(
            offsets, nodes, self.labels[origins], self.since[origins], self.until[origins], self.values[origins]
        )


class CensusPart(NamedTuple):
    """The cells of a space or of a partition, in order."""

    rows: I32
    """A row of numbers for each cell, which orders it among all cells."""
    sizes: I32
    firsts: I64
    """Where each cell's nodes begin."""
    nodes: I32
    first_labels: I32
    """See `FoldingResult`."""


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
def _place_entries(
    first_labels: I32, group_offsets: I32, start: int, stop: int, cells: I32, cursors: Out[I64], nodes: Out[I32]
) -> None:
    entry = 0
    for node in range(start, stop):
        for _ in range(group_offsets[node + 1] - group_offsets[node] + (first_labels[node] >= 0)):
            cell = np.uint32(cells[entry])
            nodes[cursors[cell]] = node
            cursors[cell] += 1
            entry += 1


class _Sorts:
    """Numbers the nodes, a batch at a time, so that two share a number if they agree in every column."""

    def __init__(self, columns: list[AnyArray]):
        self._rounds: list[tuple[list[tuple[AnyArray, int]], Numbering]] = []
        room = 0
        for column in columns:
            radix = int(column.max()) + 1
            if radix > room:  # the key is full, so it is numbered, and the number begins the next key
                self._rounds.append(([], Numbering()))
                room = (1 << 62) // len(column)
            self._rounds[-1][0].append((column, radix))
            room //= radix
        self.examples = Growing(np.int64)
        """A node of each sort."""

    def of(self, batch: slice) -> I32:
        sorts = np.zeros(batch.stop - batch.start, np.int32)
        for columns, numbering in self._rounds:
            keys = sorts.astype(np.int64)
            for column, radix in columns:
                keys *= radix
                keys += column[batch]
            numbering.add(keys, out=sorts)
        self.examples.more(len(numbering) - len(self.examples.values))
        self.examples.values[sorts] = np.arange(batch.start, batch.stop)
        return sorts


def count_cells(masks: Masks, groups: GroupsByRoot, views: int) -> CensusPart:
    space = masks.space
    filters: list[AnyArray] = [attribute.codes for attribute in space.attributes.values() if attribute.is_a_filter]
    filters.append(space.movers)
    weights = [counting.weights for counting in space.countings.values()]
    values = masks.values
    first_labels = masks.book.of_endings(space.endings)
    if masks.derived:
        first_labels[masks.derived.born_at > 0] = -1

    sorts = _Sorts([*filters, *weights, values])
    spells = Numbering()  # a label and two steps may leave too few bits for the sort, so those are numbered first
    numbering = Numbering()
    batches = [slice(start, min(start + _BATCH, len(space))) for start in range(0, len(space), _BATCH)]
    cells = []
    for batch in batches:
        some = groups._replace(offsets=groups.offsets[batch.start : batch.stop + 1])
        packed, entry_sorts = _list_entries(some, sorts.of(batch), first_labels[batch], masks.hidden_at[batch], views)
        cells.append(numbering.add(spells.add(packed).astype(np.int64) * len(space) + entry_sorts))

    spell_of, sort_of = np.divmod(numbering.keys, len(space))
    rest, until = np.divmod(spells.keys[spell_of], views + 1)
    heads = sorts.examples.values[sort_of]
    # Within a pool the boards with no symmetry of their own, which are typical, come first.
    telling = [*(column[heads] for column in filters), *(~column[heads] for column in weights)]
    rows = np.stack([*np.divmod(rest, views), *telling, until, values[heads]], axis=1)
    order = np.lexsort(rows.T[::-1])

    sizes = np.zeros(len(rows), np.int32)
    for entries in cells:
        tally(entries, sizes)
    offsets = offsets_of(sizes[order])
    cursors = placed(offsets[:-1], order)
    nodes = np.empty(offsets[-1], np.int32)
    for batch, entries in zip(batches, cells, strict=True):
        _place_entries(first_labels, groups.offsets, batch.start, batch.stop, entries, cursors, nodes)
    return CensusPart(rows[order].astype(np.int32).ravel(), sizes[order], offsets[:-1], nodes, first_labels)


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
    return replace(merge_cells(lambda _: part, [0]), nodes=part.nodes), part.first_labels

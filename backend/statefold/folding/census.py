"""An index from which any count, pool or gallery page is read without scanning the space.

A node wears one label from step 0, and another from each step that makes it a root. Each such spell
is an entry. Entries that agree in label, first and last step, mover, attributes and weights form a
cell, and there are few cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from operator import mul

import numpy as np

from statefold.arrays import Numbering, distinct, offsets_of, spans, tally
from statefold.folding.labels import LabelBook
from statefold.folding.masks import masks_on
from statefold.kernels import I32, I64, U16, AnyArray, Flags, Kernel, Out
from statefold.pieces.workshop import Desk, Workshop, saved
from statefold.spaces.space import Space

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

    def in_view(self, step: int) -> I32:
        """The nodes of a view, ascending. It reads only those."""
        return np.sort(self.nodes[spans(self.offsets, np.flatnonzero((self.since <= step) & (step < self.until)))[0]])

    def among(self, chosen: Flags) -> "Census":
        """The census of only some nodes. Cells that this empties are left out."""
        kept = chosen[self.nodes]
        sizes = np.add.reduceat(kept, self.offsets[:-1], dtype=np.int64)
        left = sizes > 0
        return Census(offsets_of(sizes[left]), self.nodes[kept], self.labels[left], self.since[left], self.until[left])


@Kernel
def _list_entries(
    sorts: I32,
    first_labels: I32,
    hidden_at: U16,
    group_offsets: I32,
    group_steps: U16,
    group_labels: I32,
    step_count: int,
    spells: Out[I64],
    entry_sorts: Out[I32],
) -> int:
    entry = 0
    for node in range(len(sorts)):
        label, since = int(first_labels[node]), 0
        for group in range(group_offsets[node], group_offsets[node + 1] + 1):
            last = group == group_offsets[node + 1]
            until = min(hidden_at[node], step_count) if last else group_steps[group]
            spells[entry] = (label * step_count + since) * (step_count + 1) + until
            entry_sorts[entry] = sorts[node]
            entry += label >= 0
            if not last:
                label, since = group_labels[group], until
    return entry


@Kernel
def _place_entries(first_labels: I32, group_offsets: I32, cells: I32, cursors: Out[I64], nodes: Out[I32]) -> None:
    entry = 0
    for node in range(len(first_labels)):
        for _ in range(group_offsets[node + 1] - group_offsets[node] + (first_labels[node] >= 0)):
            cell = np.uint32(cells[entry])
            nodes[cursors[cell]] = node
            cursors[cell] += 1
            entry += 1


def _telling(space: Space) -> list[AnyArray]:
    """The columns that filters and counts tell nodes apart by, in the order of the cells."""
    return [
        *(attribute.codes for attribute in space.attributes.values() if attribute.is_a_filter),
        space.movers,
        # Within a pool the boards with no symmetry of their own, which are typical, come first.
        *(~counting.weights for counting in space.countings.values()),
    ]


def _sorts(columns: list[AnyArray]) -> tuple[I32, int]:
    """Number the nodes so that two share a number if they agree in every column."""
    size, radices = len(columns[0]), [int(column.max()) + 1 for column in columns]
    sorts, count = np.zeros(size, np.int32), 1
    while columns:
        taken = sum(count * product < 1 << 62 for product in accumulate(radices, mul))
        numbering = Numbering()
        for part in (slice(start, start + _BATCH) for start in range(0, size, _BATCH)):
            keys = sorts[part].astype(np.int64)
            for column, radix in zip(columns[:taken], radices, strict=False):
                keys *= radix
                keys += column[part]
            numbering.add(keys, out=sorts[part])
        columns, radices, count = columns[taken:], radices[taken:], len(numbering)
    return sorts, count


def _count(desk: Desk, book: LabelBook, step_count: int) -> None:
    """Save the piece's own census, with a row for each cell that orders it among all the pieces' cells."""
    masks, groups, numbering = masks_on(desk, book), desk.load("groups"), Numbering()
    # A label and two steps may leave too few bits for the sort, so those are numbered first.
    spells = Numbering()
    space, offsets, columns = masks.space, groups["offsets"], _telling(masks.space)
    first_labels = book.of_endings(space.endings)
    if masks.derived:
        first_labels[masks.derived.born_at > 0] = -1
    (sorts, sort_count), cells, done = _sorts(columns), np.empty(len(space) + offsets[-1], np.int32), 0
    for start in range(0, len(space), _BATCH):
        part, ends = slice(start, start + _BATCH), offsets[start : start + _BATCH + 1]
        keys = np.empty(len(ends) + ends[-1] - ends[0], np.int64)
        entry_sorts = np.empty(len(keys), np.int32)
        count = _list_entries(
            sorts[part], first_labels[part], masks.hidden_at[part], ends, groups["steps"], groups["labels"],
            step_count, keys, entry_sorts,
        )  # fmt: skip
        keys = spells.add(keys[:count]).astype(np.int64) * sort_count + entry_sorts[:count]
        numbering.add(keys, out=cells[done : (done := done + count)])
    del sorts
    sizes = np.zeros(len(numbering), np.int32)
    tally(cells[:done], sizes)
    firsts, nodes = offsets_of(sizes)[:-1], np.empty(done, np.int32)
    _place_entries(first_labels, offsets, cells, firsts.copy(), nodes)
    del cells
    rest, until = np.divmod(spells.keys[numbering.keys // sort_count], step_count + 1)
    rows = np.stack([*np.divmod(rest, step_count), *(c[nodes[firsts]] for c in columns), until], axis=1)
    desk.save(
        "census", rows=rows.astype(np.int32).ravel(), sizes=sizes, firsts=firsts, nodes=nodes, labels=first_labels
    )


def take_census(workshop: Workshop, book: LabelBook, step_count: int) -> tuple[Census, I32]:
    """Once the groups are listed. Also gives each node's first label."""
    workshop.each(_count, book, step_count)

    def column(name: str) -> list[AnyArray]:
        return [desk.load("census")[name].copy() for desk in workshop.desks()]

    counts = list(map(len, column("sizes")))
    rows = np.concatenate(column("rows")).reshape(sum(counts), -1)
    order = np.lexsort(rows.T[::-1])  # stable, so a cell's parts are in order of piece
    rows, pieces = rows[order], np.repeat(np.arange(len(counts)), counts)[order]
    firsts, sizes = (np.concatenate(column(name))[order] for name in ("firsts", "sizes"))
    offsets = offsets_of(sizes)

    def parts() -> Iterator[I32]:
        bounds = distinct(offsets.searchsorted(np.append(np.arange(0, offsets[-1], _JOINED_AT_ONCE), offsets[-1])))
        for start, stop in pairwise(bounds.tolist()):
            nodes = np.empty(offsets[stop] - offsets[start], np.int32)
            for desk in workshop.desks():
                own = start + np.flatnonzero(pieces[start:stop] == desk.number)
                places = offsets[own] - offsets[start]
                _copy_cells(desk.load("census")["nodes"], firsts[own], sizes[own], places, desk.first, nodes)
            yield nodes

    heads = np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]).any(axis=1)))
    nodes = workshop.streamed(np.dtype(np.int32), int(offsets[-1]), parts)
    labels, since, until = (rows[heads, place] for place in (0, 1, -1))
    census = Census(
        np.append(offsets[heads], offsets[-1]), nodes, labels, since.astype(np.uint16), until.astype(np.uint16)
    )
    return census, workshop.joined(saved("census", "labels"))


@Kernel
def _copy_cells(nodes: I32, firsts: I64, sizes: I32, places: I64, first: int, joined: Out[I32]) -> None:
    for cell in range(len(firsts)):
        for i in range(sizes[cell]):
            joined[np.uint64(places[cell] + i)] = first + nodes[np.uint64(firsts[cell] + i)]

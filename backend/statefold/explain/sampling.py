"""Samples of a folding's census. They read only the nodes that they take, so a cut space can be studied too."""

from typing import NamedTuple

import numpy as np

from statefold.arrays import located, offsets_of
from statefold.engine.folding.census import Census
from statefold.kernels import I32, I64, Out, helper, kernel


class CensusSample(NamedTuple):
    """Entries of some cells. A node comes once for each of its entries that is taken."""

    nodes: I32
    cells: I64
    scale: float
    """How many of the cells' distinct nodes each distinct node here stands for. It is 1 if none is left out."""


@helper
def _find(ascending: I32, node: int) -> int:
    """The node's index, or -1."""
    index = int(np.searchsorted(ascending, node))
    return index if index < len(ascending) and ascending[index] == node else -1


@kernel
def _count_entries(offsets: I64, entries: I32, cells: I64, nodes: I32, counts: Out[I32]) -> None:
    for cell in cells:
        members = entries[offsets[cell] : offsets[cell + 1]]
        # Walking the shorter list leaves most of a large cell unread.
        if len(members) <= len(nodes):
            for member in members:
                index = _find(nodes, member)
                if index >= 0:
                    counts[index] += 1
        else:
            for index in range(len(nodes)):
                counts[index] += _find(members, nodes[index]) >= 0


def count_entries(census: Census, cells: I64, nodes: I32) -> I32:
    """How many of the cells hold each node. The nodes are distinct and ascending."""
    counts = np.zeros(len(nodes), np.int32)
    _count_entries(census.offsets, census.nodes, cells, nodes, counts)
    return counts


def sample_cells(census: Census, cells: I64, most: int | None) -> CensusSample:
    """An even sample of at most so many of the cells' entries, the same each time. With no `most`, all of them."""
    firsts = census.offsets[cells]
    starts = offsets_of(census.offsets[cells + 1] - firsts)
    total = int(starts[-1])
    rows, places = located(starts, spread(total, total if most is None else most))
    nodes = census.nodes[firsts[rows] + places]
    if len(nodes) == total:
        return CensusSample(nodes, cells[rows], 1.0)
    # A node that is in several cells is that much likelier to be taken.
    distinct, times_taken = np.unique(nodes, return_counts=True)
    population = (times_taken / count_entries(census, cells, distinct)).sum() * total / len(nodes)
    return CensusSample(nodes, cells[rows], float(population / len(distinct)))


def spread(count: int, most: int) -> I64:
    """At most so many indices, the same each time, with no pattern that an order could share."""
    if count <= most:
        return np.arange(count)
    return np.sort(np.random.default_rng(0).choice(count, most, replace=False))

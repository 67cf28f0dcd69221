"""Regions: parts of a view with few moves between them, by the Leiden method (Traag, Waltman and van Eck, 2019)."""

from math import log, sqrt
from typing import NamedTuple

import numpy as np
from graspologic_native import leiden_csr

from statefold.arrays import offsets_of
from statefold.engine.folding.view_graph import ViewGraph, position_counts
from statefold.kernels import F64, I32, I64, Flags, Out, kernel

_FEWEST = 6
"""So few nodes are read at a glance, and are left as they are."""
_LEAST_SHRINKING = 2.4
_MOST_SHRINKING = 6
"""How many times fewer nodes a level should have than the one before."""
_FIRST_RESOLUTION = 0.4
"""As a share of the median link's weight."""
_RESOLUTION_FACTOR = 2.5
_MOST_TRIES = 8
_SIZE_EXPONENT = 0.7
"""At 1 a link's weight is a density, which favours even sizes. At 0 it counts moves, and one region takes all."""
_SMALL_SHARE = 1 / 20
"""Of the size of the average position's region."""


@kernel
def _flag_triangle_sides(offsets: I64, targets: I32, is_side: Out[Flags]) -> None:
    """Each row is ascending. The shorter of two is the one walked, so that a hub costs no more than its links."""
    for node in range(len(offsets) - 1):
        for link in range(offsets[node], offsets[node + 1]):
            shorter = targets[offsets[node] : offsets[node + 1]]
            longer = targets[offsets[targets[link]] : offsets[targets[link] + 1]]
            if len(shorter) > len(longer):
                shorter, longer = longer, shorter
            for third in shorter:
                place = np.searchsorted(longer, third)
                if place < len(longer) and longer[place] == third:
                    is_side[link] = True
                    break


class _WeightedGraph(NamedTuple):
    """Undirected, in compressed rows."""

    offsets: I64
    targets: I32
    weights: F64


def _weighted_graph(tails: I64, heads: I64, move_counts: I64, sizes: I64) -> _WeightedGraph:
    """A link weighs the more, the more moves it stands for, and the fewer positions its ends do."""
    pairs, places = np.unique(np.append(tails << 32 | heads, heads << 32 | tails), return_inverse=True)
    sources = pairs >> 32
    targets = (pairs & 0xFFFFFFFF).astype(np.int32)
    offsets = offsets_of(np.bincount(sources, minlength=len(sizes)))
    weights = np.zeros(len(pairs))
    np.maximum.at(weights, places, np.tile(move_counts, 2).astype(np.float64))
    # A side of a triangle is no bottleneck. If it weighed no more than one, pairs would form across bottlenecks.
    is_side = np.zeros(len(pairs), np.bool_)
    _flag_triangle_sides(offsets, targets, is_side)
    weights *= (1 + is_side) / (sizes[sources] * sizes[targets]) ** _SIZE_EXPONENT
    return _WeightedGraph(offsets, targets, weights)


def _communities(links: _WeightedGraph) -> I64:
    """Communities under the constant Potts model, at a resolution that leaves a few nodes in each."""
    size = len(links.offsets) - 1
    resolution = _FIRST_RESOLUTION * float(np.median(links.weights))
    too_coarse = too_fine = 0.0
    tried = {}
    for _ in range(_MOST_TRIES):
        _, found = leiden_csr(*links, size, resolution, iterations=2, use_modularity=False, seed=1)
        count = len(set(found.values()))
        tried[count] = found
        if count * _LEAST_SHRINKING > size:
            too_fine = resolution
        elif count * _MOST_SHRINKING < size:
            too_coarse = resolution
        else:
            break
        resolution = sqrt(too_coarse * too_fine) or too_coarse * _RESOLUTION_FACTOR or too_fine / _RESOLUTION_FACTOR
    aim = size / sqrt(_LEAST_SHRINKING * _MOST_SHRINKING)
    nearest = tried[min(tried, key=lambda count: (count == size, count == 1, abs(log(count / aim))))]
    return np.array([nearest[node] for node in range(size)])


def _absorb_small(links: _WeightedGraph, communities: I64, sizes: I64) -> I64:
    """Each very small community joins the larger one at the end of its heaviest link to any."""
    totals = np.bincount(communities, sizes)[communities]
    is_small = totals < _SMALL_SHARE * np.average(totals, weights=sizes)
    sources = np.repeat(np.arange(len(sizes)), np.diff(links.offsets))
    joining = np.flatnonzero(is_small[sources] & ~is_small[links.targets])
    joining = joining[np.argsort(-links.weights[joining], kind="stable")]
    small, heaviest = np.unique(communities[sources[joining]], return_index=True)
    joined = np.arange(communities.max() + 1)
    joined[small] = communities[links.targets[joining[heaviest]]]
    return joined[communities]


def find_regions(graph: ViewGraph, classes: I64) -> I64:
    """The next level of regions. Each is connected, and lies within one of the classes."""
    inner = (classes[graph.sources] == classes[graph.targets]) & (graph.sources != graph.targets)
    linked, ends = np.unique([graph.sources[inner], graph.targets[inner]], return_inverse=True)
    regions = np.arange(len(graph))
    if len(linked) > _FEWEST:
        tails, heads = ends.reshape(2, -1)
        sizes = position_counts(graph.masks)[graph.nodes[linked]]
        links = _weighted_graph(tails, heads, graph.move_counts()[inner], sizes)
        regions[linked] = len(graph) + _absorb_small(links, _communities(links), sizes)
    return regions

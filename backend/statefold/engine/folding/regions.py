"""Regions: parts of a view with few moves between them, by the Leiden method (Traag, Waltman and van Eck, 2019)."""

import numpy as np
from graspologic_native import leiden_csr

from statefold.arrays import offsets_of
from statefold.engine.folding.view_graph import ViewGraph
from statefold.kernels import I64

_FEWEST = 6


def find_regions(graph: ViewGraph, classes: I64) -> I64:
    """The next level of regions, each within one of the classes."""
    size = len(graph)
    if size <= _FEWEST:
        return np.arange(size)
    inner = (classes[graph.sources] == classes[graph.targets]) & (graph.sources != graph.targets)
    if not inner.any():
        return np.arange(size)
    tails = graph.sources[inner]
    heads = graph.targets[inner]
    pairs, places = np.unique(np.append(tails << 32 | heads, heads << 32 | tails), return_inverse=True)
    weights = np.zeros(len(pairs))
    np.maximum.at(weights, places, np.tile(graph.move_counts()[inner], 2).astype(np.float64))
    sizes = graph.position_counts()
    weights /= sizes[pairs >> 32] * sizes[pairs & 0xFFFFFFFF]
    offsets = offsets_of(np.bincount(pairs >> 32, minlength=size))
    targets = (pairs & 0xFFFFFFFF).astype(np.int32)
    resolution = 0.3 * float(np.median(weights))
    _, found = leiden_csr(offsets, targets, weights, size, resolution, iterations=2, use_modularity=False, seed=1)
    return np.array([found[node] for node in range(size)])

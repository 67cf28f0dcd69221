"""Placing a graph's nodes in the plane, so that their distances follow those in the graph.

Landmark MDS (de Silva and Tenenbaum) gives the outline, and stochastic descent on stress (Zheng, Pawar and Goodman)
the detail. Each step of the descent takes a random pivot, searches outwards from it, and moves the nodes that it meets
towards their right distance, so no distances are stored. Searches of every size take part at first. The wider ones die
away sooner, and leave the narrow ones to even out the detail.

Every machine must get the same result. So this uses only arithmetic that IEEE 754 rounds exactly, in a fixed order:
no BLAS, no `exp` or `pow`, no `sum` of floats, and its own random numbers.
"""

from collections.abc import Callable
from math import isqrt, sqrt
from typing import NamedTuple

import numpy as np

from statefold.arrays import offsets_of
from statefold.kernels import F64, I32, I64, AnyArray, Out, helper, kernel

_LANDMARKS = 40
_POWER_ITERATIONS = 200
_SMALLEST_SEARCH = 10
_ROUNDS = range(250, 1_500)
_NODES_TIMES_ROUNDS = 6_000_000
"""A small graph can afford more rounds, and gentler ones, which leave less noise."""
_MOST_LINKS_FOLLOWED = 1_500_000_000
"""A large and dense graph has fewer."""
_PULL_TIMES_ROUNDS = 160
_STRONGEST_PULL = 0.6
_RANDOM_BITS = 31


class Adjacency(NamedTuple):
    """A graph in compressed sparse rows."""

    offsets: I32
    neighbours: I32

    @classmethod
    def directed(cls, size: int, sources: AnyArray, targets: AnyArray) -> "Adjacency":
        offsets = offsets_of(np.bincount(sources, minlength=size))
        return cls(offsets.astype(np.int32), targets[np.argsort(sources, kind="stable")].astype(np.int32))

    @classmethod
    def undirected(cls, size: int, sources: AnyArray, targets: AnyArray) -> "Adjacency":
        return cls.directed(size, np.append(sources, targets), np.append(targets, sources))

    @property
    def size(self) -> int:
        return len(self.offsets) - 1


@helper
def _search(graph: Adjacency, pivot: int, most: int, distances: I32, queue: I32) -> int:
    """Breadth first, through the nodes whose distance is -1. Returns how many it queued, which is at most `most`."""
    offsets, neighbours = graph
    distances[pivot] = 0
    queue[0] = pivot
    done = 0
    found = 1
    while done < found:
        node = np.uint32(queue[np.uint64(done)])
        done += 1
        onward = distances[node] + 1
        for link in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            other = np.uint32(neighbours[link])
            if distances[other] < 0:
                if found == most:
                    return found
                distances[other] = onward
                queue[np.uint64(found)] = other
                found += 1
    return found


@kernel
def _measure(graph: Adjacency, pivots: I32, distances: Out[I32], queue: Out[I32]) -> None:
    """Search from each pivot that no earlier one reaches."""
    for pivot in pivots:
        if distances[pivot] < 0:
            _search(graph, pivot, len(queue), distances, queue)


def distances_from(graph: Adjacency, pivots: AnyArray) -> I32:
    """Each node's distance from the first of the pivots that reaches it, or -1."""
    distances = np.full(graph.size, -1, np.int32)
    _measure(graph, pivots.astype(np.int32), distances, np.empty_like(distances))
    return distances


@kernel
def _descend(graph: Adjacency, pivots: I32, most: int, millionths: int, x: Out[F64], y: Out[F64]) -> None:
    """Correct the distances from each pivot to its `most` nearest nodes, by so many millionths of their error."""
    rate = millionths / 1e6
    distances = np.full(len(x), -1, np.int32)
    queue = np.empty(len(x), np.int32)
    for pivot in pivots:
        found = _search(graph, pivot, most, distances, queue)
        # The pull fades outwards, so that it does not tear the graph where the search stopped.
        fading = 1 / found if found < len(x) else 0.0
        for rank in range(found):
            node = np.uint32(queue[rank])
            across = x[node] - x[pivot]
            down = y[node] - y[pivot]
            length = sqrt(across * across + down * down) + 1e-9
            pull = rate * (1 - distances[node] / length) * (1 - rank * fading)
            x[node] -= pull * across
            y[node] -= pull * down
            distances[node] = -1


def _random(first: int, count: int) -> I64:
    """Part of one fixed sequence of `_RANDOM_BITS`-bit numbers, by SplitMix64."""
    bits = (np.arange(first, first + count, dtype=np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(bits >> np.uint64(64 - _RANDOM_BITS), np.int64)


def _noise(first: int, count: int) -> F64:
    return _random(first, count) / (1 << _RANDOM_BITS) - 0.5


def total(values: F64) -> F64:
    """The sum along the last axis, from left to right."""
    return np.cumsum(values, axis=-1)[..., -1]


def _leading_eigenpair(matrix: F64, seed: int) -> tuple[float, F64]:
    """The greatest eigenvalue of a symmetric matrix, and its vector, by power iteration."""
    shift = float(total(np.abs(matrix)).max()) / 2 + 1  # so that no negative eigenvalue leads
    vector = _noise(seed * len(matrix), len(matrix))
    for _ in range(_POWER_ITERATIONS):
        vector = total(matrix * vector) + shift * vector
        vector /= sqrt(total(vector * vector))
    return float(total(total(matrix * vector) * vector)), vector


def _outline(graph: Adjacency) -> list[F64]:
    """Landmark MDS, with each landmark as far as can be from those before it."""
    landmarks = [0]
    rows = [distances_from(graph, np.array(landmarks))]
    nearest = rows[0]
    while len(landmarks) < min(_LANDMARKS, graph.size):
        landmarks.append(int(nearest.argmax()))
        rows.append(distances_from(graph, np.array(landmarks[-1:])))
        nearest = np.minimum(nearest, rows[-1])
    squares = np.square([row[landmarks] for row in rows], dtype=np.float64)
    means = total(squares) / len(landmarks)
    products = (means[:, None] + means - squares - total(means) / len(landmarks)) / 2
    axes = []
    for axis in range(2):
        value, vector = _leading_eigenpair(products, axis)
        products -= value * vector[:, None] * vector
        # Nodes that no landmark tells apart must not start on one spot, nor a path on one line.
        places = _noise(axis * graph.size, graph.size) / 2
        if value > 0.1:
            for row, weight in zip(rows, vector / (2 * sqrt(value)), strict=True):
                places -= weight * np.square(row, dtype=np.float64)
        axes.append(places)
    return axes


def _connected(size: int, sources: AnyArray, targets: AnyArray) -> Adjacency:
    """The graph, with a node of each of its components tied into a square grid, which lays them side by side."""
    roots = np.flatnonzero(distances_from(Adjacency.undirected(size, sources, targets), np.arange(size)) == 0)
    width = isqrt(len(roots) - 1) + 1
    inner = np.flatnonzero(np.arange(len(roots)) % width)
    return Adjacency.undirected(
        size,
        np.concatenate([sources, roots[inner - 1], roots[:-width]]),
        np.concatenate([targets, roots[inner], roots[width:]]),
    )


def place_nodes(size: int, sources: AnyArray, targets: AnyArray, report: Callable[[float], None]) -> tuple[F64, F64]:
    """Coordinates in which a link is about 1 long. `report` is told how much is done."""
    graph = _connected(size, sources, targets)
    x, y = _outline(graph)
    searches = [size]
    while searches[-1] > _SMALLEST_SEARCH:
        searches.append(max(searches[-1] // 3, _SMALLEST_SEARCH))
    rounds = min(max(_NODES_TIMES_ROUNDS // size, _ROUNDS.start), _ROUNDS.stop)
    rounds = min(rounds, _MOST_LINKS_FOLLOWED // (len(searches) * (len(graph.neighbours) + size)))
    strongest = min(_PULL_TIMES_ROUNDS / rounds, _STRONGEST_PULL)
    drawn = 0
    for done in range(rounds):
        report(done / rounds)
        for rank, most in enumerate(searches, 1):
            left = 1 - done * len(searches) / (rounds * rank)
            if left > 0:
                pivots = (_random(drawn, size // most) % size).astype(np.int32)
                drawn += len(pivots)
                _descend(graph, pivots, most, round(1e6 * strongest * left * left), x, y)
    return x, y

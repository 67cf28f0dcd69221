"""The moves that a graph's edges stand for."""

from collections import Counter

import numpy as np

from statefold.arrays import offsets_of, spans
from statefold.formats.graph import Graph
from statefold.kernels import I32, I64, U8
from statefold.searches import breadth_first, components


class GraphMoves:
    """Node i has the moves from `offsets[i]` to `offsets[i + 1]`. Move j leads to `targets[j]` along `edges[j]`.

    An undirected edge is a move each way, and a node with an ending has no moves.
    """

    def __init__(self, graph: Graph, endings: U8):
        backward = np.flatnonzero(~graph.directed & (graph.sources != graph.targets))
        edges = np.append(np.arange(len(graph.sources)), backward)
        sources = np.append(graph.sources, graph.targets[backward])
        targets = np.append(graph.targets, graph.sources[backward])
        played = np.flatnonzero(endings[sources] == 0)
        order = played[np.argsort(sources[played], kind="stable")]
        self.counts = np.bincount(sources[played], minlength=len(graph.names)).astype(np.int32)
        self.offsets = offsets_of(self.counts)
        self.targets = targets[order]
        self.edges = edges[order]
        self.dropped = len(edges) - len(played)
        """How many would have led on from an ending."""

    @property
    def sources(self) -> I32:
        return np.repeat(np.arange(len(self.counts), dtype=np.int32), self.counts)

    def leaving(self, nodes: I64) -> I64:
        """The first node's moves, then the next's."""
        return spans(self.offsets, nodes)[0]

    def reach(self, starts: I64) -> I64:
        return breadth_first(self.offsets, self.targets, starts)[0].astype(np.int64)

    def measure_depths(self, starts: I64) -> I32:
        """Each node's distance from the nearest start, or -1."""
        return breadth_first(self.offsets, self.targets, starts)[1]

    def cover_with_starts(self, declared: tuple[int, ...]) -> I64:
        """The declared starts, then the first node of each strong component that nothing else leads into."""
        parts = components(self.offsets, self.targets, np.ones(len(self.targets), np.bool_))
        starts = np.array(list(dict.fromkeys(declared)), np.int64)
        entered = np.zeros(parts.max() + 1, np.bool_)
        crosses = parts[self.targets] != parts[self.sources]
        entered[parts[self.targets[crosses]]] = True
        entered[parts[starts]] = True
        first_nodes = np.unique(parts, return_index=True)[1]
        return np.append(starts, np.sort(first_nodes[~entered]))

    def find(self, parents: I64, children: I64) -> list[int]:
        """The move from each parent to its child. The nth mention of a pair is the nth move that joins it."""
        distinct = np.unique(parents)
        moves, owners = spans(self.offsets, distinct)
        pairs = distinct[owners] << 32 | self.targets[moves]
        order = np.argsort(pairs, kind="stable")
        wanted = parents << 32 | children
        firsts = np.searchsorted(pairs[order], wanted, "left").tolist()
        ends = np.searchsorted(pairs[order], wanted, "right").tolist()
        mentions = Counter[int]()
        places = []
        for first, end in zip(firsts, ends, strict=True):
            places.append(first + mentions[first] % (end - first))
            mentions[first] += 1
        found: list[int] = moves[order[places]].tolist()
        return found

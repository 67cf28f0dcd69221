"""The deadlocks of a graph, which are its nodes with no move and no outcome, and a shortest trace to each."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from statefold.kernels import I32, I64, Flags
from statefold.rules.graphs.moves import GraphMoves
from statefold.wording import counted

MOST_LISTED = 100
_MOST_MOVES = 100_000
"""The list also stops once its traces have so many moves in all."""
_MOST_MOVES_IN_A_REPLY = 200
_LONGEST_IN_A_REPLY = 200


class TracedGraph(Protocol):
    moves: GraphMoves
    is_deadlock: Flags
    start_groups: list[I64]
    """The starts that were declared or chosen, and then any that were added so that every node is reached."""

    def written(self, key: int) -> str: ...

    def caption_of(self, key: int) -> str: ...

    def notations(self, keys: I64) -> list[str]: ...

    def move_names(self, parents: I64, children: I64) -> list[str]: ...


@dataclass(frozen=True)
class Deadlock:
    position: str
    caption: str
    """What its card says in place of that name, if anything."""
    trace: list[str]
    """The labels of the edges of a shortest path to it. An edge with no label is named by where it leads."""
    length: int
    """Of the trace. A page is sent only the end of a very long one."""
    start: str
    """Where the trace begins."""
    is_reachable: bool
    """False if no declared start leads to it. Its trace then begins at a start that was added."""
    notation: str
    """Its name in a link."""


@dataclass(frozen=True)
class Deadlocks:
    total: int
    listed: list[Deadlock]
    """The nearest first."""

    @property
    def summary(self) -> str:
        if not self.total:
            return "There is no deadlock."
        found = f"There {'is' if self.total == 1 else 'are'} {counted(self.total, 'deadlock')}"
        if len(self.listed) == self.total:
            return f"{found}."
        return f"{found}. Only the nearest {len(self.listed):,} {'is' if len(self.listed) == 1 else 'are'} listed."

    def abridged(self) -> "Deadlocks":
        """Of a bounded size, for a page."""

        def abridge(each: Deadlock) -> Deadlock:
            return replace(each, trace=[move[:_LONGEST_IN_A_REPLY] for move in each.trace[-_MOST_MOVES_IN_A_REPLY:]])

        return Deadlocks(self.total, list(map(abridge, self.listed)))


def _nearer_parents(moves: GraphMoves, depths: I32) -> I32:
    """For each node, its first parent that is a move nearer the starts, or -1."""
    sources = moves.sources
    onward = np.flatnonzero((depths[sources] >= 0) & (depths[moves.targets] == depths[sources] + 1))
    parents = np.full(len(depths), len(depths), np.int32)
    np.minimum.at(parents, moves.targets[onward], sources[onward])
    parents[depths <= 0] = -1
    return parents


def _path_to(node: int, parents: I32) -> list[int]:
    path = [node]
    while (parent := parents.item(path[-1])) >= 0:
        path.append(parent)
    return path[::-1]


def _trace(graph: TracedGraph, ends: I64, depths: I32, *, is_reachable: bool) -> list[Deadlock]:
    parents = _nearer_parents(graph.moves, depths)
    paths = [_path_to(node, parents) for node in ends.tolist()]
    entered = np.unique(np.array([node for path in paths for node in path[1:]], np.int64))
    names = dict(zip(entered.tolist(), graph.move_names(parents[entered].astype(np.int64), entered), strict=True))
    return [
        Deadlock(
            position=graph.written(path[-1]),
            caption=graph.caption_of(path[-1]),
            trace=[names[node] for node in path[1:]],
            length=len(path) - 1,
            start=graph.written(path[0]),
            is_reachable=is_reachable,
            notation=notation,
        )
        for path, notation in zip(paths, graph.notations(ends), strict=True)
    ]


def find_deadlocks(graph: TracedGraph, start: int | None = None) -> Deadlocks:
    """Those that `start` reaches, or with none, that the graph's own starts do. It takes a few passes over it."""
    groups = graph.start_groups if start is None else [np.array([start], np.int64)]
    unfound = graph.is_deadlock.copy()
    listed: list[Deadlock] = []
    total = 0
    for rank, starts in enumerate(groups):
        depths = graph.moves.measure_depths(starts)
        found = np.flatnonzero(unfound & (depths >= 0))
        unfound[found] = False
        nearest = found[np.argsort(depths[found], kind="stable")][: MOST_LISTED - len(listed)]
        moves_before = sum(each.length for each in listed) + np.cumsum(depths[nearest]) - depths[nearest]
        nearest = nearest[moves_before < _MOST_MOVES]
        if len(nearest):
            listed += _trace(graph, nearest, depths, is_reachable=rank == 0)
        total += len(found)
    return Deadlocks(total, listed)

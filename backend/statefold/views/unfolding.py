"""Working out which nodes and moves a picture holds, once some groups are opened.

A node is drawn as it stood in some view, its `standing`: the view on screen, or, inside a group made
by step k, view k - 1. A position is drawn once, at the latest standing that the picture gives it.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from statefold.engine.folding.groups import NO_GROUP
from statefold.views.folded import Folded

OUTSIDE = -1
"""The cluster of a node that is in no open group."""

_MOST_MOVES = 20_000

GroupName = tuple[int, int]
"""The key that stands for the root's class, and the step."""


class OpenGroups(NamedTuple):
    """Which groups are open: by one level, fully, and not, although a fully open one holds them."""

    once: frozenset[GroupName] = frozenset()
    fully: frozenset[GroupName] = frozenset()
    closed: frozenset[GroupName] = frozenset()


class Arrival(NamedTuple):
    node: int
    cluster: int
    follows: bool
    """Whether the moves that are visible at its standing belong to the picture."""


class DrawnMove(NamedTuple):
    source: int
    """An index among the picture's nodes."""
    child: int
    """A child of the key that stands for the source's class."""
    key: int
    """The key for that child's class, which may not be drawn."""
    number: int


class OpenGroup(NamedTuple):
    root: int
    """An index among the picture's nodes."""
    group: int
    parent: int
    fully: bool


@dataclass
class Unfolding:
    """Nodes by their index in the picture, the first being its top."""

    index: dict[int, int] = field(default_factory=dict)
    """By the key that stands for a node's class."""
    nodes: list[int] = field(default_factory=list)
    faces: list[int] = field(default_factory=list)
    """The outermost closed group at each node, or `NO_GROUP`."""
    clusters: list[int] = field(default_factory=list)
    open_groups: list[OpenGroup] = field(default_factory=list)
    moves: list[DrawnMove] = field(default_factory=list)
    surplus: dict[int, int] = field(default_factory=dict)
    """By key, how many more moves a node has than are listed."""


class Unfolder:
    def __init__(self, folded: Folded, opening: OpenGroups, *, limit: int, only: set[int] | None = None):
        """Draws at most `limit` nodes, and outside open groups, `only` those."""
        self._folded, self._opening, self._limit, self._only = folded, opening, limit, only
        self._groups = folded.folding.groups
        self._waiting: defaultdict[int, dict[int, Arrival]] = defaultdict(dict)
        self._result = Unfolding()

    def run(self, tops: dict[int, int], step: int) -> Unfolding:
        """Everything that some nodes, given by key, lead to in a view."""
        self._waiting[step] = {key: Arrival(node, OUTSIDE, True) for key, node in tops.items()}
        return self._drain()

    def run_inside(self, key: int, node: int, step: int) -> Unfolding:
        """The contents of the group that `step` made at a node. It is the first open group."""
        self._opening = self._opening._replace(
            once=self._opening.once | {(key, step)}, closed=self._opening.closed - {(key, step)}
        )
        self._waiting[step][key] = Arrival(node, OUTSIDE, False)
        return self._drain()

    def _drain(self) -> Unfolding:
        result = self._result
        while self._waiting and len(result.nodes) < self._limit:
            standing = max(self._waiting)
            wave = [item for item in self._waiting.pop(standing).items() if item[0] not in result.index]
            if wave:
                self._admit(dict(wave[: self._limit - len(result.nodes)]), standing)
        return result

    def _peel(self, key: int, arrival: Arrival, group: int) -> dict[int, int]:
        """Add a node, opening its groups from the outermost in. Returns their clusters, by step."""
        result, opening = self._result, self._opening
        cluster, opened = arrival.cluster, {}
        while group != NO_GROUP:
            name = (key, int(self._groups.steps[group]))
            fully = name in opening.fully or (cluster != OUTSIDE and result.open_groups[cluster].fully)
            if name in opening.closed or not (fully or name in opening.once):
                break
            result.open_groups.append(OpenGroup(len(result.nodes), group, cluster, fully))
            cluster = opened[name[1]] = len(result.open_groups) - 1
            group = group - 1 if group > self._groups.offsets[arrival.node] else NO_GROUP
        result.index[key] = len(result.nodes)
        result.nodes.append(arrival.node)
        result.faces.append(group)
        result.clusters.append(cluster)
        return opened

    def _admit(self, wave: dict[int, Arrival], standing: int) -> None:
        folded, result, folding = self._folded, self._result, self._folded.folding
        arrivals, first = list(wave.values()), len(result.nodes)
        nodes = np.array([arrival.node for arrival in arrivals])
        latest = self._groups.latest(nodes, standing).tolist()
        opened = [self._peel(*item, group) for item, group in zip(wave.items(), latest, strict=True)]

        moves = folded.positions.edges(np.array(list(wave), np.int64), nodes)
        columns = (
            moves.owners, moves.children, folded.positions.shown.canonical(moves.children), moves.targets,
            folding.cut_at[moves.indices], folding.held[moves.indices], moves.indices,
            folding.shows(moves.indices, standing),
        )  # fmt: skip
        # A node can have a million moves, and no picture has room for them.
        kept = np.arange(len(moves.owners)) - np.searchsorted(moves.owners, moves.owners) < _MOST_MOVES
        if not kept.all():
            kept |= np.isin(columns[2], list(self._only or ()))
            for owner in np.unique(moves.owners[~kept]).tolist():
                left = columns[-1] & arrivals[owner].follows | columns[5] & np.isin(columns[4], list(opened[owner]))
                result.surplus[list(wave)[owner]] = int((left & ~kept & (moves.owners == owner)).sum())
        for owner, child, key, target, cut_at, held, move, shown in zip(
            *(column[kept].tolist() for column in columns), strict=True
        ):
            if shown and arrivals[owner].follows:
                view, cluster, follows = standing, arrivals[owner].cluster, True
            elif held and cut_at in opened[owner]:
                view, cluster = cut_at - 1, opened[owner][cut_at]
                follows = folding.labels[self._groups.labels[result.open_groups[cluster].group]].holds_tree
            else:
                continue
            result.moves.append(DrawnMove(first + owner, child, key, move))
            allowed = self._only is None or cluster != OUTSIDE or key in self._only
            if allowed and key not in result.index and key not in self._waiting[view]:
                self._waiting[view][key] = Arrival(target, cluster, follows)

"""Working out which nodes and moves a picture holds, once some groups are opened.

A node is drawn as it was in some view: the one on screen, or, inside a group made by step k, view k - 1.
A position is drawn once, as it was in the latest view that the picture reaches it in.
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


class QueuedNode(NamedTuple):
    node: int
    cluster: int
    follows: bool
    """Whether the moves that are visible in its view belong to the picture."""


class UnfoldedMove(NamedTuple):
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
    moves: list[UnfoldedMove] = field(default_factory=list)
    surplus: dict[int, int] = field(default_factory=dict)
    """By key, how many more moves a node has than are listed."""


class Unfolder:
    def __init__(self, folded: Folded, opening: OpenGroups, *, limit: int, only: set[int] | None = None):
        """Draws at most `limit` nodes, and outside open groups, `only` those."""
        self._folded = folded
        self._opening = opening
        self._limit = limit
        self._only = only
        self._groups = folded.folding.groups
        self._waiting: defaultdict[int, dict[int, QueuedNode]] = defaultdict(dict)
        self._result = Unfolding()

    def run(self, tops: dict[int, int], step: int) -> Unfolding:
        """Everything that some nodes, given by key, lead to in a view."""
        self._waiting[step] = {key: QueuedNode(node, OUTSIDE, True) for key, node in tops.items()}
        return self._drain()

    def run_inside(self, key: int, node: int, step: int) -> Unfolding:
        """The contents of the group that `step` made at a node. It is the first open group."""
        self._opening = self._opening._replace(
            once=self._opening.once | {(key, step)}, closed=self._opening.closed - {(key, step)}
        )
        self._waiting[step][key] = QueuedNode(node, OUTSIDE, False)
        return self._drain()

    def _drain(self) -> Unfolding:
        """Add the queued nodes and what they lead to, the latest view first, up to the limit."""
        result = self._result
        while self._waiting and len(result.nodes) < self._limit:
            view = max(self._waiting)
            batch = [item for item in self._waiting.pop(view).items() if item[0] not in result.index]
            if batch:
                self._add_batch(dict(batch[: self._limit - len(result.nodes)]), view)
        return result

    def _add_node(self, key: int, queued: QueuedNode, group: int) -> dict[int, int]:
        """Add a node, opening its groups from the outermost in. Returns their clusters, by step."""
        result = self._result
        opening = self._opening
        cluster = queued.cluster
        opened = {}
        while group != NO_GROUP:
            name = (key, int(self._groups.steps[group]))
            fully = name in opening.fully or (cluster != OUTSIDE and result.open_groups[cluster].fully)
            if name in opening.closed or not (fully or name in opening.once):
                break
            result.open_groups.append(OpenGroup(len(result.nodes), group, cluster, fully))
            cluster = opened[name[1]] = len(result.open_groups) - 1
            group = group - 1 if group > self._groups.offsets[queued.node] else NO_GROUP
        result.index[key] = len(result.nodes)
        result.nodes.append(queued.node)
        result.faces.append(group)
        result.clusters.append(cluster)
        return opened

    def _add_batch(self, batch: dict[int, QueuedNode], view: int) -> None:
        """Add some nodes, given by key, with their moves, and queue their children."""
        positions = self._folded.positions
        folding = self._folded.folding
        result = self._result
        queued = list(batch.values())
        first = len(result.nodes)
        nodes = np.array([each.node for each in queued])
        latest = self._groups.latest(nodes, view).tolist()
        opened = [self._add_node(*item, group) for item, group in zip(batch.items(), latest, strict=True)]

        moves = positions.edges(np.array(list(batch), np.int64), nodes)
        keys = positions.shown.canonical(moves.children)
        cut_at = folding.cut_at[moves.indices]
        held = folding.held[moves.indices]
        shown = folding.shows(moves.indices, view)
        # A node can have a million moves, and no picture has room for them.
        kept = np.arange(len(moves.owners)) - np.searchsorted(moves.owners, moves.owners) < _MOST_MOVES
        if not kept.all():
            kept |= np.isin(keys, list(self._only or ()))
            for owner in np.unique(moves.owners[~kept]).tolist():
                wanted = (shown & queued[owner].follows) | (held & np.isin(cut_at, list(opened[owner])))
                result.surplus[list(batch)[owner]] = int((wanted & ~kept & (moves.owners == owner)).sum())
        rows = zip(*(column[kept].tolist() for column in (*moves, keys, cut_at, held, shown)), strict=True)
        for owner, move, child, target, key, cut_step, is_held, is_shown in rows:
            if is_shown and queued[owner].follows:
                child_view = view
                cluster = queued[owner].cluster
                follows = True
            elif is_held and cut_step in opened[owner]:
                child_view = cut_step - 1
                cluster = opened[owner][cut_step]
                follows = folding.labels[self._groups.labels[result.open_groups[cluster].group]].holds_tree
            else:
                continue
            result.moves.append(UnfoldedMove(first + owner, child, key, move))
            allowed = self._only is None or cluster != OUTSIDE or key in self._only
            if allowed and key not in result.index and key not in self._waiting[child_view]:
                self._waiting[child_view][key] = QueuedNode(target, cluster, follows)

"""Pictures: a view, a group's contents or the surroundings of a focus, ready to lay out."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import isnan

import numpy as np

from statefold.engine.positions import as_keys
from statefold.errors import NotFoundError, quoted
from statefold.kernels import F64, I64
from statefold.rules.drawing import BoardPicture
from statefold.views.derived_members import replace_by_members
from statefold.views.diagrams import Diagram, diagram_of
from statefold.views.folded import Folded, NamedGroup, blaming, turned_to_end
from statefold.views.marks import Mark, find_marks
from statefold.views.unfolding import OUTSIDE, OpenGroups, Unfolder, Unfolding

MAX_NODES = 6_000
"""A view with more is shown as an overview, or around a focus."""
_MAX_OPENED = 400
"""How many nodes opened groups may add to a picture of a space larger than `MAX_NODES`."""
_WIDEST_LAYER = 14
_DEEPEST_FOCUS = 4
_MOST_CHILDREN = 120


@dataclass(frozen=True, slots=True)
class Node:
    id: str
    """The same for all the positions of a class, in every picture."""
    board: BoardPicture
    label: int
    made: int
    """The step that made the closed group here, or 0 for a position that is none."""
    cluster: int
    """The innermost open group that it is drawn in, or -1."""
    more: int
    """How many of its children are not drawn."""
    marks: list[Mark]


@dataclass(frozen=True)
class Cluster:
    """An open group."""

    id: str
    """Its root's. A merged or contracted root is not drawn while it is open."""
    root: int
    """The node that its tab stands on."""
    made: int
    label: int
    parent: int
    fully: bool


@dataclass(frozen=True)
class Crumb:
    board: BoardPicture
    made: int
    label: int


@dataclass(frozen=True)
class Picture:
    nodes: list[Node]
    """The first is at the top."""
    edges: list[tuple[int, int, bool]]
    """From, to, and whether the move turns the board."""
    clusters: list[Cluster]
    trail: list[Crumb]
    """The groups zoomed into, outermost first."""
    line: list[int]
    """The nodes from the top to the selected one, if that is drawn."""
    chances: list[tuple[float, float] | None]
    """With a lookahead: for each drawn node, each player's chance that the other goes wrong."""
    ids: dict[str, str]
    """For the focus, and the roots of the groups that are opened or closed: the node's id, by the name given."""
    diagram: Diagram | None
    """For an imported graph whose nodes are cards."""


@dataclass(frozen=True)
class PictureRequest:
    """What a picture is of. Groups are named `position@step`."""

    step: int
    inside: Sequence[str] = ()
    open: Sequence[str] = ()
    full: Sequence[str] = ()
    closed: Sequence[str] = ()
    focus: str | None = None
    at: str | None = None
    boards: Sequence[int] = ()
    """The keys of some of the view's positions, to draw in place of it."""


def _surroundings(folded: Folded, line: list[int], step: int) -> set[int]:
    """The classes to draw around the line's last position: its siblings, and whole layers below."""
    positions = folded.positions
    shown = folded.positions.shown

    def children(keys: I64) -> I64:
        moves = positions.edges(keys, positions.nodes(keys))
        return np.unique(shown.canonical(moves.children[folded.folding.shows(moves.indices, step)]))

    chosen = {folded.class_of(key) for key in line}
    siblings = children(as_keys(*line[:-1]))
    if len(siblings) <= _WIDEST_LAYER:
        chosen.update(siblings.tolist())
    layer = as_keys(line[-1])
    for depth in range(_DEEPEST_FOCUS):
        layer = np.setdiff1d(children(layer[:_MOST_CHILDREN]), list(chosen))
        if depth and len(layer) > _WIDEST_LAYER:
            break
        chosen.update(layer[:_MOST_CHILDREN].tolist())
    return chosen


def _unfold(folded: Folded, request: PictureRequest, trail: list[NamedGroup]) -> tuple[Unfolding, int]:
    """The picture's contents, and the real position at its top."""
    opening = OpenGroups(
        *(
            frozenset((folded.class_of(group.key), group.step) for group in folded.named_groups(names, field))
            for field, names in (("open", request.open), ("full", request.full), ("closed", request.closed))
        )
    )

    def limit(base: int) -> int:
        return MAX_NODES if folded.size(0) <= MAX_NODES else min(base + _MAX_OPENED, MAX_NODES)

    if trail:
        top, node, _, step = trail[-1]
        return Unfolder(folded, opening, limit=limit(0)).run_inside(folded.class_of(top), node, step), top

    positions = folded.positions
    tops = list(request.boards) or folded.tops(request.step, MAX_NODES)
    only = None
    if request.boards:
        only = set(map(folded.class_of, tops))
    elif request.focus or folded.size(request.step) > MAX_NODES:
        first = int(positions.nodes(as_keys(tops[0]))[0])
        with blaming("focus"):
            key, node = folded.find(request.focus, request.step) if request.focus else (tops[0], first)
        # A focus that this view hides gives way to its nearest ancestor that is still there.
        there = folded.folding.hidden_at[folded.ancestry(node, request.step)] > request.step
        line = folded.way(key, node, request.step)[: int(there.cumprod().sum())][-2:] or tops[:1]
        tops = line[:1]
        only = _surroundings(folded, line, request.step)
    unfolder = Unfolder(folded, opening, limit=limit(len(only) if only else folded.size(request.step)), only=only)
    classes = positions.shown.canonical(as_keys(*tops))
    nodes = dict(zip(classes.tolist(), positions.nodes(classes).tolist(), strict=True))
    return unfolder.run(nodes, request.step), tops[0]


class _SpanningTree:
    """A spanning tree of the picture, and an orientation of each board that follows it."""

    def __init__(self, folded: Folded, unfolding: Unfolding, top: int, step: int):
        self._step = step
        self._folded = folded
        self._unfolding = unfolding
        self._shown = folded.positions.shown
        self.classes = np.array(list(unfolding.index), np.int64)
        self.nodes = np.array(unfolding.nodes)
        sources, children, keys, numbers = np.array(unfolding.moves, np.int64).reshape(-1, 4).T
        targets = np.array([unfolding.index.get(key, -1) for key in keys.tolist()], np.int64)
        drawn = targets >= 0
        undrawn = set(zip(sources[~drawn].tolist(), keys[~drawn].tolist(), strict=True))
        self.more = Counter(source for source, _ in undrawn)
        self.more.update({unfolding.index[key]: n for key, n in unfolding.surplus.items() if key in unfolding.index})
        self._sources = sources[drawn]
        self._targets = targets[drawn]
        self._children = children[drawn]
        self._numbers = numbers[drawn]
        self.boards = self.classes.copy()
        self.boards[0] = top
        self._parents = np.full(len(self.nodes), -1)
        self._grow()

    def _real_children(self, moves: I64) -> I64:
        sources = self._sources[moves]
        return self._shown.apply(self._children[moves], self._shown.turns(self.classes[sources], self.boards[sources]))

    def _grow(self) -> None:
        # `came_from` is the same in every view, so preferring it keeps boards still between steps.
        lasting = self._folded.folding.era(self._step).came_from[self.nodes[self._targets]] == self.nodes[self._sources]
        waiting = np.argsort(~lasting, kind="stable")
        reached = np.bincount(self._targets, minlength=len(self.nodes)) == 0
        reached[0] = True
        while not reached[self._targets[waiting]].all():
            waiting = waiting[~reached[self._targets[waiting]]]
            ready = waiting[reached[self._sources[waiting]]]
            if not len(ready):  # another start, or a member that nothing drawn leads to
                reached[self._sources[waiting].min()] = True
            targets, firsts = np.unique(self._targets[ready], return_index=True)
            self.boards[targets] = self._real_children(ready[firsts])
            self._parents[targets] = self._sources[ready[firsts]]
            reached[targets] = True

    def select(self, key: int, node: int) -> list[int]:
        """The line to a position, which is turned to show it as it was named."""
        index = self._unfolding.index
        selected = index.get(self._folded.class_of(key))
        if selected is None:
            return []
        if len(self._shown) == 1:
            way = [index.get(position, -1) for position in self._folded.way(key, node, self._step)]
            edges = set(zip(self._sources.tolist(), self._targets.tolist(), strict=True))
            if 0 in way and edges.issuperset(pairwise(way[way.index(0) :])):
                return way[way.index(0) :]
        line = [selected]
        while self._parents[line[0]] >= 0:
            line.insert(0, int(self._parents[line[0]]))
        self.boards[line] = turned_to_end(self._shown, self.boards[line].tolist(), key)
        return line

    def edges(self) -> list[tuple[int, int, bool]]:
        upright = self._real_children(np.arange(len(self._sources))) == self.boards[self._targets]
        pairs, inverse = np.unique(self._sources * len(self.nodes) + self._targets, return_inverse=True)
        turned = np.bincount(inverse, upright, len(pairs)) == 0
        sources, targets = np.divmod(pairs, len(self.nodes))
        return list(zip(sources.tolist(), targets.tolist(), turned.tolist(), strict=True))

    def diagram(self) -> Diagram | None:
        edges = np.unique(self._sources * len(self.nodes) + self._targets, return_inverse=True)[1]
        return diagram_of(self._folded, self._step, self.nodes, self._numbers, edges)


def find_trail(folded: Folded, request: PictureRequest) -> list[NamedGroup]:
    trail = folded.named_groups(request.inside, "in")
    for name, group in zip(dict.fromkeys(request.inside), trail, strict=True):
        if group.step > request.step:
            message = f"The group {quoted(name)} is made by step {group.step}, after this view's step {request.step}."
            raise NotFoundError(message, field="step", nearest=str(max(each.step for each in trail)))
    return trail


def _ids(folded: Folded, request: PictureRequest) -> dict[str, str]:
    names = [group.rpartition("@")[0] for group in (*request.open, *request.full, *request.closed)]
    if request.focus and not request.inside:
        names.append(request.focus)
    positions = folded.positions
    return {name: positions.board(folded.class_of(positions.find(name)[0])).notation for name in names}


def build_picture(folded: Folded, request: PictureRequest, chances: Callable[[I64], F64] | None = None) -> Picture:
    """The nodes and edges that a request asks for. Past the limit, nodes say how many children are left out."""
    folded.check_step(request.step)
    groups = folded.folding.groups
    shown = folded.positions.shown
    trail = find_trail(folded, request)
    unfolding, top = _unfold(folded, request, trail)
    classes = list(unfolding.index)
    cluster_names = folded.positions.boards(as_keys(*(classes[group.root] for group in unfolding.open_groups)))
    if folded.folding.derived:
        unfolding = replace_by_members(unfolding, folded.folding, folded.folding.derived)
        top = unfolding.nodes[0]
    tree = _SpanningTree(folded, unfolding, top, request.step)
    with blaming("at"):
        line = tree.select(*folded.find(request.at, request.step)) if request.at else []

    labels, made = folded.faces(tree.nodes, np.array(unfolding.faces))
    absorbing = np.flatnonzero([folded.folding.labels[label].collapse == "absorb" for label in labels.tolist()])
    found = find_marks(folded, tree.boards[absorbing], tree.nodes[absorbing], labels[absorbing], made[absorbing])
    dashes = {i: [m for m in marks if m.role == "losing"] for i, marks in zip(absorbing.tolist(), found, strict=True)}
    boards = folded.positions.boards(tree.boards)
    names = folded.positions.boards(tree.classes) if len(shown) > 1 else boards

    # The group zoomed into is the whole picture, and needs no cluster of its own.
    skipped = int(bool(trail))

    def renumbered(cluster: int) -> int:
        return max(cluster - skipped, OUTSIDE)

    fields = zip(names, boards, labels.tolist(), made.tolist(), unfolding.clusters, strict=True)
    roots = shown.apply(as_keys(*(group.key for group in trail)), shown.turns(as_keys(top), tree.boards[:1]))
    return Picture(
        nodes=[
            Node(name.notation, board, label, step, renumbered(cluster), tree.more[i], dashes.get(i, []))
            for i, (name, board, label, step, cluster) in enumerate(fields)
        ],
        edges=tree.edges(),
        clusters=[
            Cluster(name.notation, root, int(groups.steps[group]), int(groups.labels[group]), renumbered(parent), fully)
            for name, (root, group, parent, fully) in zip(cluster_names, unfolding.open_groups, strict=True)
        ][skipped:],
        trail=[
            Crumb(board, g.step, int(groups.labels[g.group]))
            for board, g in zip(folded.positions.boards(roots), trail, strict=True)
        ],
        line=line,
        chances=[None if isnan(a) else (a, b) for a, b in chances(tree.nodes).round(3).tolist()] if chances else [],
        ids=_ids(folded, request),
        diagram=tree.diagram(),
    )

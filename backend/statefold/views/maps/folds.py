"""A view on the map: which points it shows, and which of its nodes holds each of the others.

The nodes of a view are numbered as **places**. A position's place is its point, and the merged and contracted nodes
follow the points.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from statefold.arrays import offsets_of, spans
from statefold.engine.folding.groups import NO_GROUP
from statefold.engine.positions import as_keys
from statefold.kernels import I64, AnyArray, Flags
from statefold.views.folded import Folded, NamedGroup
from statefold.views.maps.extent import need_map
from statefold.views.maps.layout import MapLayout
from statefold.views.pictures import Crumb, PictureRequest, find_trail

MAX_DISCS = 1_000
SHOWN = -1
HIDDEN = -2
OUTSIDE = -3
NOWHERE = -1


@dataclass(frozen=True)
class MapDisc(Crumb):
    """A group of the view."""

    point: int | None
    """Its root, or None for a merged or contracted node."""


@dataclass(frozen=True)
class MapView:
    discs: list[MapDisc]
    """Those made since the map's own view. None are listed if there are more than 1,000."""
    holders: list[int]
    """For each point, its disc. Otherwise -1 if it is shown, -2 if it is hidden, and -3 if it is outside the group
    zoomed into. A position that several groups hold is given to one."""
    trail: list[Crumb]
    """The groups zoomed into, outermost first."""


class MappedView:
    """A view, or the contents of a group in it."""

    def __init__(self, folded: Folded, load_layout: Callable[[], MapLayout], step: int, inside: Sequence[str]):
        """A view that is too large is refused before anything is laid out."""
        folded.check_step(step)
        self.folded = folded
        self.trail = find_trail(folded, PictureRequest(step, inside))
        self.step = self.trail[-1].step - 1 if self.trail else step
        """The view whose nodes are shown."""
        need_map(folded, self.step)
        self.layout = layout = load_layout()
        new_nodes = np.arange(len(folded.real.space), len(folded.space))
        self._nodes = np.append(layout.nodes, new_nodes)
        self._keys = self._nodes.astype(np.int64) if folded.folding.derived else layout.keys
        """Of each place, as `folded.positions` takes them."""
        self.places = self.places_at(self.step)
        self.within: Flags = (
            np.isin(self.places, self._contents(self.trail[-1])) if self.trail else np.ones(len(layout.keys), np.bool_)
        )

    def _holding_nodes(self, step: int) -> I64:
        """For each point, the node of a view that is it or holds it, or `NOWHERE`."""
        folding = self.folded.folding
        groups = folding.groups
        roots = np.repeat(np.arange(len(folding.hidden_at)), np.diff(groups.offsets))
        # Both have a last entry, which `NO_GROUP` picks.
        outer = np.append(np.where(folding.hidden_at[roots] > step, np.arange(len(roots)), groups.outers), NO_GROUP)
        roots = np.append(roots, NOWHERE)
        while not np.array_equal(outer[outer], outer):
            outer = outer[outer]
        nodes = self.layout.nodes
        return np.where(folding.hidden_at[nodes] > step, nodes, roots[outer[groups.holders[nodes]]])

    def places_at(self, step: int) -> I64:
        """For each point, the place in a view that is it or holds it, or `NOWHERE`."""
        holding = self._holding_nodes(step)
        by_node = np.argsort(self._nodes, kind="stable")
        offsets = offsets_of(np.bincount(self._nodes))
        held = np.flatnonzero((holding != NOWHERE) & (holding != self.layout.nodes))
        places = np.where(holding == NOWHERE, NOWHERE, np.arange(len(holding)))
        entries, owners = spans(offsets, holding[held])
        images = by_node[entries]
        if len(images) > len(held):
            # A stored node stands for several images of a position, and the nearest takes the point.
            x = self.layout.x.astype(np.int64)
            y = self.layout.y.astype(np.int64)
            gaps = (x[images] - x[held[owners]]) ** 2 + (y[images] - y[held[owners]]) ** 2
            images = images[np.lexsort((gaps, owners))][np.unique(owners, return_index=True)[1]]
        places[held] = images
        return places

    def _contents(self, group: NamedGroup) -> I64:
        """The places of a group's root and of what it holds, in the view before it was made."""
        folding = self.folded.folding
        positions = self.folded.positions
        order = np.argsort(self._keys)
        ordered_keys = self._keys[order]

        def places_of(keys: I64) -> I64:
            return np.unique(order[ordered_keys.searchsorted(positions.shown.canonical(keys))])

        holds_tree = folding.labels[folding.groups.labels[group.group]].holds_tree
        found = np.zeros(len(self._keys), np.bool_)
        layer = places_of(as_keys(group.key))
        found[layer] = True
        while len(layer):
            moves = positions.edges(self._keys[layer], self._nodes[layer])
            is_held = folding.held[moves.indices] & (folding.cut_at[moves.indices] == group.step)
            layer = places_of(moves.children[folding.shows(moves.indices, self.step) if holds_tree else is_held])
            layer = layer[~found[layer]]
            found[layer] = True
            if not holds_tree:
                break
        return np.flatnonzero(found)

    def faces(self, places: AnyArray, step: int) -> tuple[AnyArray, I64]:
        """The label of each place after a step, and the step that made its group, or 0."""
        nodes = self._nodes[places]
        return self.folded.faces(nodes, self.folded.folding.groups.latest(nodes, step))

    def describe(self) -> MapView:
        folded = self.folded
        points = len(self.places)
        places = np.unique(self.places[self.within & (self.places != NOWHERE)])
        labels, made = self.faces(places, self.step)
        listed = np.flatnonzero(made > self.layout.step)
        if len(listed) > MAX_DISCS:
            listed = listed[:0]
        boards = folded.positions.boards(self._keys[places[listed]])
        fields = zip(boards, made[listed].tolist(), labels[listed].tolist(), places[listed].tolist(), strict=True)

        holders = np.where((self.places == np.arange(points)) | (self.places >= points), SHOWN, HIDDEN)
        has_disc = np.isin(self.places, places[listed])
        holders[has_disc] = places[listed].searchsorted(self.places[has_disc])
        holders[~self.within] = OUTSIDE
        return MapView(
            discs=[
                MapDisc(board, step, label, place if place < points else None) for board, step, label, place in fields
            ],
            holders=holders.tolist(),
            trail=[
                Crumb(folded.positions.board(each.key), each.step, int(folded.folding.groups.labels[each.group]))
                for each in self.trail
            ],
        )

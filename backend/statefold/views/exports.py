"""A view, or a group's contents, as a graph to write to a file."""

from itertools import pairwise

import numpy as np

from statefold.arrays import among_sorted
from statefold.engine.positions import Moves
from statefold.errors import TooLargeError
from statefold.formats.graph import Column, Graph
from statefold.kernels import I64, Flags
from statefold.views.derived_members import replace_by_members
from statefold.views.export_columns import column_from_codes, common_values, node_columns, node_names
from statefold.views.folded import Folded, blaming
from statefold.views.transitions import transition_system
from statefold.views.unfolding import OpenGroups, Unfolder

MAX_EXPORTED = 5_000_000
"""Nodes and edges together."""
_MOST_NAMES = 16
"""How many moves are named on one edge."""


def view_graph(folded: Folded, step: int, *, most: int = MAX_EXPORTED, as_transitions: bool = False) -> Graph:
    """The whole view after a step, with as many nodes and edges as the step counts, or else its `transition_system`."""
    folded.check_step(step)
    folding = folded.folding
    positions = folded.positions
    size = folding.steps[step].sizes[folded.classes.symmetry]
    if size.positions + size.edges > most:
        raise _too_large(f"This view has {size.positions:,} nodes and {size.edges:,} edges", most)
    starts = np.unique(folded.classes_of(folding.era(step).starts_after(step)))
    keys = np.concatenate([starts, np.setdiff1d(folded.classes_of(folding.census.in_view(step)), starts)])
    part = _Subgraph(folded, keys, folding.groups.latest(positions.nodes(keys), step))
    title = f"{folded.game.title}, step {step}: {folding.steps[step].name}"
    return part.graph(title, len(starts), folding.shows(part.moves.indices, step), as_transitions=as_transitions)


def group_graph(folded: Folded, name: str, *, most: int = MAX_EXPORTED, as_transitions: bool = False) -> Graph:
    """The contents of the group called `position@step`: its root and what it holds, as they stood before the step."""
    folding = folded.folding
    with blaming("group"):
        key, node, group, step = folded.group(name)
    held = inside = Unfolder(folded, OpenGroups(), limit=most // 2 + 1).run_inside(folded.class_of(key), node, step)
    if len(held.nodes) + len(held.moves) > most:
        raise _too_large("This group holds too much", most)
    if folding.derived:
        inside = replace_by_members(held, folding, folding.derived)
    part = _Subgraph(folded, np.array(list(inside.index), np.int64), np.array(inside.faces, np.int64))
    pairs = [move.source * len(inside.nodes) + inside.index[move.key] for move in inside.moves]
    chosen = np.isin(part.moves.owners * len(inside.nodes) + part.targets, pairs) & (part.targets >= 0)
    if inside is held:  # Of parallel moves, a group may hold only some.
        chosen &= np.isin(part.moves.indices, [move.number for move in held.moves])
    title = f"{folded.game.title}, {name}: {folding.labels[folding.groups.labels[group]].text}"
    return part.graph(title, 1, chosen & folding.shows(part.moves.indices, step - 1), as_transitions=as_transitions)


def _too_large(what: str, most: int) -> TooLargeError:
    command = f"`statefold export` writes up to {MAX_EXPORTED:,}. Or take" if most < MAX_EXPORTED else "Take"
    return TooLargeError(
        f"{what}, and the limit is {most:,} nodes and edges together. {command} a later step, a later start or a group."
    )


def _joined(names: list[str | None]) -> str | None:
    distinct = [name for name in dict.fromkeys(names) if name]
    return ", ".join(distinct[:_MOST_NAMES]) + (", ..." if len(distinct) > _MOST_NAMES else "") or None


class _Subgraph:
    """Some classes, each with its outermost group, and all their moves."""

    def __init__(self, folded: Folded, keys: I64, groups: I64):
        positions = folded.positions
        self._folded = folded
        self._keys = keys
        self._groups = groups
        self._nodes = positions.nodes(keys)
        self.moves = positions.edges(keys, self._nodes)
        reached = positions.shown.canonical(self.moves.children)
        order = np.argsort(keys)
        places = order[np.minimum(np.searchsorted(keys, reached, sorter=order), len(keys) - 1)]
        self.targets = np.where(keys[places] == reached, places, -1)

    def graph(self, title: str, starts: int, chosen: Flags, *, as_transitions: bool) -> Graph:
        """The first few classes are the `starts`, and the `chosen` moves make the edges."""
        folded = self._folded
        moves = Moves(*(column[chosen] for column in self.moves))
        targets = self.targets[chosen]
        # Moves into one class count as one edge, and stand together behind the first of them.
        _, firsts, pairs = np.unique(moves.owners * len(self._keys) + targets, return_index=True, return_inverse=True)
        counted = ~among_sorted(moves.indices, folded.space.countings[folded.classes.symmetry].repeats)
        counted[firsts] = True
        if as_transitions:
            moves = Moves(*(column[counted] for column in moves))
            return transition_system(folded, self._keys, starts, moves, targets[counted])
        edges = (np.cumsum(counted) - 1)[np.where(counted, np.arange(len(counted)), firsts[pairs])]
        return Graph(
            names=node_names(folded, self._keys),
            sources=moves.owners[counted].astype(np.int32),
            targets=targets[counted].astype(np.int32),
            directed=np.ones(counted.sum(), np.bool_),
            node_attributes=node_columns(folded, self._keys, self._nodes, self._groups),
            edge_attributes=self._edge_columns(moves, edges) if len(edges) else {},
            title=title,
            starts=tuple(range(starts)),
            players=folded.space.players if folded.game.has_players else (),
        )

    def _edge_columns(self, moves: Moves, edges: I64) -> dict[str, Column]:
        """Each move is part of one of the `edges`. One that a step added stands for those that it replaced."""
        folded = self._folded
        derived = self._folded.folding.derived
        game = self._folded.game
        real = moves.indices
        if derived:
            origins, owners = derived.real_origins(real)
            owners, real = np.divmod(np.unique(owners << 32 | origins), 1 << 32)
            edges = edges[owners]
        order = np.argsort(edges, kind="stable")
        starts = np.flatnonzero(np.diff(edges[order], prepend=-1))
        columns = {}
        names = list[str | None]()
        if game.imported and not game.symmetries:  # A class's stored moves may have other names than its member's.
            given = game.imported.edges_of(folded.real.keys)[real[order]]
            columns = {
                name: common_values(column, given, starts)
                for name, column in game.imported.graph.edge_attributes.items()
            }
            if labels := game.imported.graph.edge_attributes.get("label"):
                names = column_from_codes(labels.values, labels.codes[given]).texts()
        elif derived:
            parents = np.searchsorted(folded.real.space.offsets, real[order], side="right") - 1
            names += folded.positions.move_names(parents, folded.real.space.targets[real[order]].astype(np.int64))
        else:
            names += folded.positions.move_names(self._keys[moves.owners[order]], moves.children[order])
        if names:
            runs = pairwise([*starts.tolist(), len(names)])
            columns["label"] = Column.of(names[a] if b == a + 1 else _joined(names[a:b]) for a, b in runs)
        return {name: column for name, column in columns.items() if column.values}

"""The graph once merges and contractions have added to it.

Nothing is ever removed. A merged or contracted node is a new node, whose members are moves that its
step holds. A move into or out of it is a new move that replaces some earlier ones, its origins.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from statefold.arrays import common, offsets_of, spans
from statefold.engine.solver import VALUES
from statefold.engine.space import Counting, SpaceGraph
from statefold.kernels import I32, I64, U8, U16, AnyArray
from statefold.rules.attributes import MIXED, Attribute

NOBODY = 2
"""The mover of a node whose members differ in who moves."""
MIXED_VALUE = len(VALUES)
"""The value of a node whose members differ in theirs."""


class NewMoves(NamedTuple):
    sources: I64
    targets: I64
    origin_counts: I64
    origins: I64


@dataclass(frozen=True)
class Derived:
    space: SpaceGraph
    """The real nodes, then the new ones. A real node's row starts with its real moves."""
    born_at: U16
    added_at: U16
    origin_offsets: I64
    origins: I64
    boards: I32
    """For each node, a real one with the board that all its members share, or -1."""

    @classmethod
    def of(cls, space: SpaceGraph) -> "Derived":
        moves = len(space.targets)
        zeros = np.zeros(len(space), np.uint16), np.zeros(moves, np.uint16), np.zeros(moves + 1, np.int64)
        return cls(space, *zeros, np.empty(0, np.int64), np.arange(len(space), dtype=np.int32))

    def source(self, move: int) -> int:
        return int(np.searchsorted(self.space.offsets, move, side="right")) - 1

    def origins_of(self, move: int) -> list[int]:
        found: list[int] = self.origins[self.origin_offsets[move] : self.origin_offsets[move + 1]].tolist()
        return found

    def members_of(self, nodes: AnyArray) -> tuple[I32, I64]:
        """New nodes' members, each with its node's place. Theirs are the only added moves with no origin."""
        moves, owners = spans(self.space.offsets, nodes)
        chosen = (self.added_at[moves] > 0) & (self.origin_offsets[moves] == self.origin_offsets[moves + 1])
        return self.space.targets[moves[chosen]], owners[chosen]

    def members(self, node: int) -> list[int]:
        found: list[int] = self.members_of(np.array([node]))[0].tolist()
        return found

    def real_nodes(self, nodes: int | AnyArray) -> I64:
        """The real nodes that some nodes stand for."""
        found = []
        waiting = np.atleast_1d(nodes)
        while len(waiting):
            found.append(waiting[self.born_at[waiting] == 0])
            waiting = np.unique(self.members_of(waiting[self.born_at[waiting] > 0])[0])
        return np.unique(np.concatenate([np.empty(0, np.int64), *found]))

    def real_members(self, nodes: AnyArray) -> tuple[I64, I64]:
        """The real nodes that each of some nodes stands for, in order, each with its node's place."""
        found = []
        owners = np.arange(len(nodes))
        while len(nodes):
            is_new = self.born_at[nodes] > 0
            found.append(owners[~is_new] << 32 | nodes[~is_new])
            members, places = self.members_of(nodes[is_new])
            owners, nodes = np.divmod(np.unique(owners[is_new][places] << 32 | members), 1 << 32)
        owners, real = np.divmod(np.unique(np.concatenate([np.empty(0, np.int64), *found])), 1 << 32)
        return real, owners

    def values(self, real: U8) -> U8:
        """Every node's value, given the real nodes'."""
        values = real
        for step in np.unique(self.born_at[len(real) :]):
            members, owners = self.members_of(np.flatnonzero(self.born_at == step))
            values = np.append(values, common(values[members], offsets_of(np.bincount(owners)), MIXED_VALUE))
        return values

    def real_moves(self, move: int) -> set[int]:
        return set().union(*map(self.real_moves, self.origins_of(move))) if self.added_at[move] else {move}

    def real_origins(self, moves: I64) -> tuple[I64, I64]:
        """The real moves that some moves stand for, numbered as in the unfolded space, each with its move's place."""
        owners = np.arange(len(moves))
        while (is_added := self.added_at[moves] > 0).any():
            entries, places = spans(self.origin_offsets, moves[is_added])
            moves = np.append(moves[~is_added], self.origins[entries])
            owners = np.append(owners[~is_added], owners[is_added][places])
        return np.cumsum(self.added_at == 0)[moves] - 1, owners

    def inner_moves(self, node: int, cut_at: U16, among: Iterable[int] | None = None) -> list[int]:
        """The moves between a new node's members, in the view before it was made. `among` limits their sources."""
        members = self.members_of(np.array([node]))[0]
        step = self.born_at[node]
        moves, _ = spans(self.space.offsets, members if among is None else members[np.isin(members, list(among))])
        inner = (self.added_at[moves] < step) & (step <= cut_at[moves]) & np.isin(self.space.targets[moves], members)
        found: list[int] = moves[inner].tolist()
        return found

    def real_inner_moves(self, node: int, cut_at: U16) -> set[int]:
        """Every real move inside a node, however deep."""
        if not self.born_at[node]:
            return set()
        deeper = (self.real_inner_moves(member, cut_at) for member in self.members(node))
        return set[int]().union(*map(self.real_moves, self.inner_moves(node, cut_at)), *deeper)

    def until(self, step: int) -> tuple["Derived", I64]:
        """The graph as it was after a step, and which of the present moves it has."""
        nodes = int((self.born_at <= step).sum())
        kept = np.flatnonzero(self.added_at <= step)
        space = self.space
        earlier = _with_graph(
            space,
            np.searchsorted(kept, space.offsets[: nodes + 1]),
            space.targets[kept],
            space.movers[:nodes],
            {name: replace(found, codes=found.codes[:nodes]) for name, found in space.attributes.items()},
            np.searchsorted(kept, space.countings["off"].repeats),
        )
        origins = np.searchsorted(kept, self.origins[spans(self.origin_offsets, kept)[0]])
        origin_offsets = offsets_of(np.diff(self.origin_offsets)[kept])
        return Derived(
            earlier, self.born_at[:nodes], self.added_at[kept], origin_offsets, origins, self.boards[:nodes]
        ), kept

    def extended(
        self, step: int, offsets: I64, members: I64, boards: AnyArray, moves: NewMoves
    ) -> tuple["Derived", I64]:
        """With a node for each row of members, and some moves. Also gives the new order of all the moves, as
        indices into the old ones followed by the new."""
        space = self.space
        count = len(moves.sources)

        def shared(column: AnyArray, otherwise: int) -> AnyArray:
            return np.append(column, common(column[members], offsets, otherwise))

        def widened(attribute: Attribute) -> Attribute:
            values = tuple(dict.fromkeys([*attribute.values, MIXED]))
            return replace(attribute, values=values, codes=shared(attribute.codes, values.index(MIXED)))

        sources = np.append(np.repeat(np.arange(len(space)), np.diff(space.offsets)), moves.sources)
        order = np.argsort(sources, kind="stable")
        places = np.argsort(order)
        larger = _with_graph(
            space,
            offsets_of(np.bincount(sources, minlength=len(space) + len(boards))),
            np.append(space.targets, moves.targets.astype(np.int32))[order],
            shared(space.movers, NOBODY),
            {name: widened(attribute) for name, attribute in space.attributes.items()},
            places[space.countings["off"].repeats],
        )
        lengths = np.append(np.diff(self.origin_offsets), moves.origin_counts)
        origins = np.append(self.origins, moves.origins)[spans(offsets_of(lengths), order)[0]]
        return Derived(
            larger,
            np.append(self.born_at, np.full(len(boards), step, np.uint16)),
            np.append(self.added_at, np.full(count, step, np.uint16))[order],
            offsets_of(lengths[order]),
            places[origins],
            np.append(self.boards, boards.astype(np.int32)),
        ), order


def _with_graph(
    space: SpaceGraph, offsets: I64, targets: I32, movers: AnyArray, attributes: dict[str, Attribute], repeats: AnyArray
) -> SpaceGraph:
    real = min(len(space.endings), len(movers))
    endings = np.append(space.endings[:real], np.zeros(len(movers) - real, np.uint8))
    counting = Counting(np.ones(len(movers), np.uint8), repeats)
    return replace(
        space,
        offsets=offsets,
        targets=targets,
        movers=movers,
        endings=endings,
        attributes=attributes,
        countings={"off": counting},
    )

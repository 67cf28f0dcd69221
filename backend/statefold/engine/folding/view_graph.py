"""A view as a plain graph, for the merge keys that are computed from its moves."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from statefold.arrays import spans
from statefold.engine.folding.masks import NEVER, Masks
from statefold.kernels import I32, I64


def position_counts(masks: Masks) -> I64:
    """How many real positions each node stands for."""
    counts = np.ones(len(masks.space), np.int64)
    derived = masks.derived
    for era in masks.eras[1:]:
        assert derived
        born = np.flatnonzero(derived.born_at == era.since)
        members, owners = derived.members_of(born)
        counts[born] = np.bincount(owners, counts[members], len(born))
    return counts


@dataclass(frozen=True)
class ViewGraph:
    """The visible nodes, numbered from 0 by their place in `nodes`, and the visible moves in order of source."""

    masks: Masks
    nodes: I32
    """Each node's number in the space, ascending."""
    moves: I64
    """Each move's number in the space."""
    sources: I64
    targets: I64

    @classmethod
    def of(cls, masks: Masks) -> Self:
        nodes = masks.visible
        moves, sources = spans(masks.space.offsets, nodes)
        shown = masks.cut_at[moves] == NEVER
        places = np.zeros(len(masks.space), np.int64)
        places[nodes] = np.arange(len(nodes))
        return cls(masks, nodes, moves[shown], sources[shown], places[masks.space.targets[moves[shown]]])

    def __len__(self) -> int:
        return len(self.nodes)

    def move_counts(self) -> I64:
        """How many real moves each move stands for."""
        counts = np.ones(len(self.masks.space.targets), np.int64)
        derived = self.masks.derived
        for era in self.masks.eras[1:]:
            assert derived
            added = np.flatnonzero(derived.added_at == era.since)
            entries, owners = spans(derived.origin_offsets, added)
            counts[added] = np.bincount(owners, counts[derived.origins[entries]], len(added))
        return counts[self.moves]

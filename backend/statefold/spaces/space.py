"""A space, as folding sees it: a graph in compressed sparse rows, and columns."""

import threading
from dataclasses import dataclass

import numpy as np

from statefold.games.attributes import Attribute
from statefold.kernels import I32, I64, U8, Kernel, Out

_reversing = threading.Lock()


@dataclass(frozen=True)
class Counting:
    """How to count the space under one symmetry setting."""

    weights: U8
    """How many nodes of that setting each of the space's nodes stands for."""
    repeats: I64
    """The moves that lead to the same node of that setting as an earlier move does, ascending."""


@Kernel
def _reverse(offsets: I64, targets: I32, parent_offsets: Out[I32], parents: Out[I32]) -> None:
    size = len(offsets) - 1
    for target in targets:
        if target < size:
            parent_offsets[np.uint32(target)] += 1
    for node in range(1, size + 1):
        parent_offsets[node] += parent_offsets[node - 1]
    for node in range(size if parent_offsets[size] else 0):
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            child = np.uint32(targets[move])
            if child < size:
                parent_offsets[child] -= 1
                parents[np.uint32(parent_offsets[child])] = node


def _reversed_moves(offsets: I64, targets: I32) -> tuple[I32, I32]:
    parent_offsets, parents = np.zeros(len(offsets), np.int32), np.empty(len(targets), np.int32)
    _reverse(offsets, targets, parent_offsets, parents)
    return parent_offsets, parents


@dataclass(frozen=True)
class Space:
    """Node i's moves lead to `targets[offsets[i]:offsets[i + 1]]`. The starts reach every node.

    Nodes are in order of tier, then of key. A piece of a space is a space too, but its targets may be ghosts.
    """

    starts: I32
    """Ascending."""
    tier_offsets: I64
    """Where each tier's nodes begin."""
    offsets: I64
    targets: I32
    movers: U8
    endings: U8
    """See `statefold.outcomes`. A node with an ending has no moves."""
    countings: dict[str, Counting]
    attributes: dict[str, Attribute]
    players: tuple[str, str]
    win_kinds: tuple[str, ...]
    traits: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.movers)

    @property
    def parents(self) -> tuple[I32, I32]:
        """As offsets and sources, without the moves to a piece's ghosts. They are kept until `forget_parents`."""
        with _reversing:  # the solver and the folding ask at once
            parents = vars(self)["_parents"] = vars(self).get("_parents") or _reversed_moves(self.offsets, self.targets)
            return parents

    def forget_parents(self) -> None:
        vars(self).pop("_parents", None)

"""A space, as folding sees it: a graph in compressed sparse rows, and columns."""

import threading
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from statefold.kernels import I32, I64, U8, Out, kernel
from statefold.rules.attributes import Attribute

_reversing = threading.Lock()


@dataclass(frozen=True)
class Counting:
    """How to count the space under one symmetry setting."""

    weights: U8
    """How many nodes of that setting each of the space's nodes stands for."""
    repeats: I64
    """The moves that lead to the same node of that setting as an earlier move does, ascending."""


class Parents(NamedTuple):
    """The moves into each node, without those to a partition's ghosts."""

    offsets: I32
    sources: I32
    movers: U8
    """Bit p is set if player p moves at any of the node's parents. Mostly that spares asking each."""


@kernel
def _reverse(offsets: I64, targets: I32, movers: U8, ends: Out[I32], sources: Out[I32], movers_before: Out[U8]) -> None:
    size = len(offsets) - 1
    for target in targets:
        if target < size:
            ends[np.uint32(target)] += 1
    for node in range(1, size + 1):
        ends[node] += ends[node - 1]
    for node in range(size if ends[size] else 0):
        bit = 1 << movers[node]
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            child = np.uint32(targets[move])
            if child < size:
                ends[child] -= 1
                sources[np.uint32(ends[child])] = node
                movers_before[child] |= bit


def _reversed_moves(offsets: I64, targets: I32, movers: U8) -> Parents:
    parents = Parents(np.zeros(len(offsets), np.int32), np.empty(len(targets), np.int32), np.zeros_like(movers))
    _reverse(offsets, targets, movers, *parents)
    return parents


@dataclass(frozen=True)
class SpaceGraph:
    """Node i's moves lead to `targets[offsets[i]:offsets[i + 1]]`. The starts reach every node.

    Nodes are in order of tier, then of key. A partition of a space is a space too, but its targets may be ghosts.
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
    """The words that a recipe's `when` tests."""
    player_count: int
    is_imported: bool

    def __len__(self) -> int:
        return len(self.movers)

    @property
    def parents(self) -> Parents:
        """They are kept until `forget_parents`."""
        with _reversing:  # the solver and the folding ask at once
            parents = vars(self).get("_parents") or _reversed_moves(self.offsets, self.targets, self.movers)
            vars(self)["_parents"] = parents
            return parents

    def forget_parents(self) -> None:
        vars(self).pop("_parents", None)

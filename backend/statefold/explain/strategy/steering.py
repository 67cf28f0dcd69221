"""Pins: boards that are learnt though the rules go right there, since another move avoids several where they do not.

A node's danger estimates the boards that play from it will need. A child shares its danger among the moves that already
lead to it, since dropping one of those saves little.
"""

from typing import NamedTuple

import numpy as np

from statefold.explain.strategy.column_rules import narrow
from statefold.explain.strategy.trial import NO_NODE, TrialGraph
from statefold.kernels import F32, I32, I64, Out, kernel

_SWEEPS = 14
_DISCOUNT = 0.95
_LEAST_GAIN = 0.05


class _Allowed(NamedTuple):
    """Node i's allowed moves are `targets[offsets[i]:ends[i]]`. Where one gives up the aim, its end is -1."""

    ends: Out[I64]
    targets: Out[I32]


class _Dangers(NamedTuple):
    of_node: Out[F32]
    by_rules: Out[F32]
    """If the player follows the rules there."""
    safest: Out[I32]
    """The good child of least danger."""


class Steering(NamedTuple):
    dangers: F32
    changes: list[tuple[int, int]]
    """Nodes, each with the child to pin there or `NO_NODE` to leave it to the rules. The most promising come first."""


@kernel
def _apply_rules(graph: TrialGraph, rules: I32, allowed: _Allowed) -> None:
    offsets, _, foreseen, is_own, keeps, _, columns, _, _, _ = graph
    ends, targets = allowed
    for node in range(len(is_own)):
        end = offsets[node] + foreseen[node]
        if is_own[node]:
            end = narrow(columns, len(is_own), rules, node, targets, (offsets[node], end))
        ends[node] = end
        for move in range(offsets[node], end):
            ends[node] = ends[node] if keeps[targets[move]] else -1


@kernel
def _count_arrivals(offsets: I64, allowed: _Allowed, met: I64, laid_children: I32, arrivals: Out[F32]) -> None:
    for node in met:
        if laid_children[node] != NO_NODE:
            arrivals[laid_children[node]] += 1
            continue
        for move in range(offsets[node], allowed.ends[node]):
            arrivals[allowed.targets[move]] += 1


@kernel
def _sweep(graph: TrialGraph, allowed: _Allowed, shares: F32, later: F32, dangers: _Dangers) -> None:
    """Works out each node's danger from its children's, which are `later`."""
    offsets, targets, _, is_own, keeps, _, _, _, _, _ = graph
    ends, allowed_targets = allowed
    of_node, by_rules, safest = dangers
    for node in range(len(is_own)):
        danger = np.inf if ends[node] < 0 else 0.0
        for move in range(offsets[node], ends[node]):
            danger += later[allowed_targets[move]]
        by_rules[node] = danger
        for move in range(offsets[node], offsets[node + 1] if is_own[node] else 0):
            child = targets[move]
            if keeps[child] and (safest[node] == NO_NODE or later[child] < later[safest[node]]):
                safest[node] = child
        of_node[node] = shares[node] * (min(danger, 1 + later[safest[node]]) if is_own[node] else danger)


def steer(graph: TrialGraph, rules: I32, met: I64, laid_children: I32) -> Steering:
    """From the nodes that a trial `met`, and the child that it laid down at each node, or `NO_NODE`."""
    size = len(graph.is_own)
    allowed = _Allowed(np.empty(size, np.int64), graph.targets.copy())
    _apply_rules(graph, rules, allowed)
    arrivals = np.zeros(size, np.float32)
    _count_arrivals(graph.offsets, allowed, met, laid_children, arrivals)
    shares = (_DISCOUNT / np.maximum(arrivals, 1)).astype(np.float32)
    dangers = _Dangers(np.zeros(size, np.float32), np.empty(size, np.float32), np.full(size, NO_NODE, np.int32))
    for _ in range(_SWEEPS):
        later = dangers.of_node.copy()
        _sweep(graph, allowed, shares, later, dangers)

    own = met[graph.is_own[met]]
    by_rules = dangers.by_rules[own]
    by_pin = 1 + later[dangers.safest[own]]
    at_present = np.where(laid_children[own] == NO_NODE, by_rules, 1 + later[laid_children[own]])
    gains = at_present - np.minimum(by_rules, by_pin)
    order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > _LEAST_GAIN)]
    children = np.where(by_pin < by_rules, dangers.safest[own], NO_NODE)
    return Steering(later, list(zip(own[order].tolist(), children[order].tolist(), strict=True)))

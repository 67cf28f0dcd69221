"""Offence in drawn play: how likely an opponent of limited lookahead is to go wrong (Roberts 2010, 4.2.5 and 7.1.3).

The opponent picks evenly among the moves that it cannot see losing, and the player picks the safe move that makes
a mistake likeliest. Each turn that the opponent survives discounts the chance, or every cycle would score 0 or 1.
"""

from dataclasses import dataclass

import numpy as np

from statefold.arrays import offsets_of, spans
from statefold.engine.positions import Positions
from statefold.kernels import F32, F64, I32, I64, U8, AnyArray, Flags, Out, kernel
from statefold.progress import Progress, silent

DISCOUNT = 0.9
_TOLERANCE = 1e-7


@dataclass(frozen=True)
class Offence:
    """It is stored as a result."""

    nodes: I32
    """The drawn nodes, in order."""
    chances: F32
    """For each in turn: the first player's chance that the second goes wrong, and the second's that the first does."""

    def at(self, nodes: AnyArray) -> F64:
        """A row for each node, or of NaN where it is not drawn."""
        rows = np.full((len(nodes), 2), np.nan)
        first, past = (np.searchsorted(self.nodes, nodes.astype(np.int32), side) for side in ("left", "right"))
        rows[first < past] = self.chances.reshape(-1, 2)[first[first < past]]
        return rows


def is_unseen(plies: AnyArray, lookahead: int) -> Flags:
    """Whether a win this many plies off takes the winner more moves than the loser looks ahead."""
    unseen: Flags = (plies + 1) // 2 > lookahead
    return unseen


@kernel
def _improve(offsets: I64, targets: I32, movers: U8, unseen: I64, chances: Out[F64]) -> float:
    """One sweep, from the last node back. Returns the greatest change."""
    change = 0.0
    for node in range(len(movers) - 1, -1, -1):
        safe = offsets[node + 1] - offsets[node]
        if safe:
            mover, best, total = int(movers[node]), 0.0, 0.0
            for child in targets[offsets[node] : offsets[node + 1]]:
                best = max(best, chances[2 * child + mover])
                total += chances[2 * child + 1 - mover]
            erring = (unseen[node] + DISCOUNT * total) / (unseen[node] + safe)
            change = max(change, best - chances[2 * node + mover], erring - chances[2 * node + 1 - mover])
            chances[2 * node + mover], chances[2 * node + 1 - mover] = best, erring
    return change


def offence(positions: Positions, lookahead: int, progress: Progress = silent) -> Offence:
    space, solution = positions.space, positions.solution
    nodes = np.flatnonzero(solution.winners == 0).astype(np.int32)
    numbers = np.full(len(space), -1, np.int32)
    numbers[nodes] = np.arange(len(nodes))
    moves, owners = spans(space.offsets, nodes)
    children = space.targets[moves]
    safe = numbers[children] >= 0
    unseen = np.bincount(owners[~safe & is_unseen(solution.plies[children], lookahead)], minlength=len(nodes))
    graph = offsets_of(np.bincount(owners[safe], minlength=len(nodes))), numbers[children[safe]]
    chances, movers = np.zeros(2 * len(nodes)), space.movers[nodes]
    while (change := _improve(*graph, movers, unseen, chances)) > _TOLERANCE:
        progress("studying", float(np.log(change) / np.log(_TOLERANCE)), "Weighing the traps")
    return Offence(nodes, chances.astype(np.float32))

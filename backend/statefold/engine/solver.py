"""Retrograde analysis: who wins each position, and how soon. It knows nothing of folding."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from statefold.arrays import row_lengths
from statefold.engine.space import Parents, SpaceGraph
from statefold.kernels import I32, I64, U8, AnyArray, Out, helper, kernel, prefetch
from statefold.outcomes import FIRST_WINS, SECOND_WINS, win_for, winner_of

Value = Literal["win", "loss", "draw"]
VALUES: tuple[Value, ...] = ("win", "draw", "loss")
_WINNER = FIRST_WINS | SECOND_WINS
_PLY = 1 << 2
"""A packed value is a node's distance, above two bits for its winner."""


@dataclass(frozen=True)
class Solution:
    winners: U8
    """`FIRST_WINS`, `SECOND_WINS`, or 0 for a draw, endless play included."""
    plies: I32
    """To the end, if the winner hurries and the loser delays."""

    def value(self, node: int, player: int) -> tuple[Value, int | None]:
        """A node's value for `player`, and its distance in plies."""
        winner = winner_of(int(self.winners[node]))
        if winner is None:
            return "draw", None
        return "win" if winner == player else "loss", int(self.plies[node])

    def worth(self, nodes: AnyArray, player: int) -> I64:
        """Each node's value for `player`, as 1, 0 or -1."""
        winners = self.winners[nodes]
        return np.where(winners == win_for(player), 1, np.where(winners > 0, -1, 0))


def values_for_movers(winners: U8, movers: U8) -> U8:
    """Each node's value for its own mover, as a place in `VALUES`."""
    mover_wins = np.uint8(FIRST_WINS) << movers
    values: U8 = (winners != mover_wins).view(np.uint8) + (winners == _WINNER ^ mover_wins)
    return values


class KnownChildren(NamedTuple):
    """Children outside the space whose packed values are known, nearest the end first, and the parent of each."""

    parents: I32
    values: I32


_NONE_KNOWN = KnownChildren(np.empty(0, np.int32), np.empty(0, np.int32))


@helper
def _ahead(queue: I32, place: int, end: int) -> np.uint32:
    return np.uint32(queue[np.uint64(min(place, end - 1))])


@kernel
def _work_back(parents: Parents, movers: U8, known: KnownChildren, undecided: Out[I32], values: Out[I32]) -> None:
    """`values` begins with the endings, and `undecided` with each node's number of moves."""
    offsets, sources, _ = parents
    queue = np.empty(len(values), np.int32)
    end = done = known_done = 0
    for node in range(len(values)):
        if values[node]:
            undecided[node] = 0
            queue[end] = node
            end += 1
    # Children come in order of distance, so a win takes its first winning child, and a loss its last child.
    while done < end or known_done < len(known.values):
        if done == end or (
            known_done < len(known.values) and known.values[known_done] >> 2 <= values[queue[done]] >> 2
        ):
            value = known.values[known_done]
            first = known_done
            last = known_done = known_done + 1
            is_known = True
        else:
            prefetch(offsets, _ahead(queue, done + 16, end))
            prefetch(sources, offsets[_ahead(queue, done + 8, end)])
            near = offsets[_ahead(queue, done + 4, end)]
            for entry in range(near, near + 6 if near + 6 <= len(sources) else near):
                prefetch(undecided, sources[np.uint64(entry)])
            child = queue[done]
            done += 1
            value = values[child]
            first = offsets[child]
            last = offsets[child + 1]
            is_known = False
        for entry in range(np.uint64(first), np.uint64(last)):
            parent = np.uint32(known.parents[entry] if is_known else sources[entry])
            left = undecided[parent]
            undecided[parent] = 0 if value & (FIRST_WINS << movers[parent]) or not left else left - 1
            if left and not undecided[parent]:
                values[parent] = value + _PLY
                queue[end] = parent
                end += 1


def packed_values(space: SpaceGraph, endings: U8, move_counts: I32, known: KnownChildren = _NONE_KNOWN) -> I32:
    """Each node's packed value. `move_counts` is used up."""
    values = (endings & _WINNER).astype(np.int32)
    _work_back(space.parents, space.movers, known, move_counts, values)
    return values


def unpack_values(values: I32) -> Solution:
    return Solution(values.astype(np.uint8) & np.uint8(_WINNER), values >> 2)


def solve(space: SpaceGraph, endings: U8 | None = None) -> Solution:
    """Every node's value and distance. The players need not alternate.

    Other `endings` than the space's own may be given, also to nodes that have moves.
    """
    values = packed_values(space, space.endings if endings is None else endings, row_lengths(space.offsets))
    return unpack_values(values)

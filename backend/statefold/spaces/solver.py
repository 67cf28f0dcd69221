"""Retrograde analysis: who wins each position, and how soon. It knows nothing of folding."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from statefold.kernels import I32, I64, U8, AnyArray, Kernel, Out, prefetch
from statefold.outcomes import FIRST_WINS, SECOND_WINS, win_for, winner_of
from statefold.pieces.floods import chosen
from statefold.pieces.workshop import Desk, Workshop, saved
from statefold.spaces.parts import space_on
from statefold.spaces.space import Space

Value = Literal["win", "loss", "draw"]
_WINNER = FIRST_WINS | SECOND_WINS
_NO_WIN = 1 << 31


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


@Kernel
def _look_outside(offsets: I64, targets: I32, movers: U8, of_ghosts: I32, open_moves: Out[I32], news: Out[I32]) -> None:
    """A node's moves to ghosts count as one: to its quickest win, or if they all lose, to its slowest loss."""
    size = len(movers)
    for node in range(size):
        outside = lost = slowest = 0
        quickest, wins = _NO_WIN, FIRST_WINS << movers[node]
        for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + 1])):
            if targets[move] >= size:
                value = of_ghosts[np.uint32(targets[move] - size)]
                outside, lost, slowest = outside + 1, lost + (value != 0), max(slowest, value)
                quickest = min(quickest, value if value & wins else _NO_WIN)
        open_moves[node] -= max(outside - 1, 0)
        news[node] = quickest if quickest != _NO_WIN else slowest if lost == outside else 0


@Kernel
def _retreat(
    parent_offsets: I32,
    parents: I32,
    movers: U8,
    hearers: I32,
    news: I32,
    open_moves: Out[I32],
    values: Out[I32],
    queue: Out[I32],
) -> None:
    """`news` are the values of ghosts, nearest first, and `hearers` their parents."""
    end = done = heard = 0
    for node in range(len(values)):
        if values[node]:
            queue[end], open_moves[node] = node, 0
            end += 1
    # The queue is in order of distance: a win takes its first such child, and a loss its last.
    while done < end or heard < len(news):
        if done == end or (heard < len(news) and news[heard] >> 2 <= values[queue[done]] >> 2):
            value, told = news[heard], hearers[heard : heard + 1]
            heard += 1
        else:
            prefetch(parent_offsets, queue[np.uint64(min(done + 16, end - 1))])
            soon = parent_offsets[np.uint32(queue[np.uint64(min(done + 8, end - 1))])]
            prefetch(parents, soon)
            near = parent_offsets[np.uint32(queue[np.uint64(min(done + 4, end - 1))])]
            for ahead in range(6 if near + 6 <= len(parents) else 0):
                prefetch(open_moves, parents[np.uint64(near + ahead)])
            child = queue[done]
            value, told = values[child], parents[parent_offsets[child] : parent_offsets[child + 1]]
            done += 1
        for each in told:
            parent = np.uint32(each)
            left = open_moves[parent]
            open_moves[parent] = 0 if value & (FIRST_WINS << movers[parent]) or not left else left - 1
            if left and not open_moves[parent]:
                values[parent] = value + 4
                queue[end] = parent
                end += 1


def _values(space: Space, endings: U8, of_ghosts: I32) -> I32:
    """Each node's distance, above two bits for its winner."""
    open_moves, news = np.empty(len(space), np.int32), np.zeros(len(space) if len(of_ghosts) else 0, np.int32)
    np.subtract(space.offsets[1:], space.offsets[:-1], out=open_moves, casting="unsafe")
    if len(of_ghosts):
        _look_outside(space.offsets, space.targets, space.movers, of_ghosts, open_moves, news)
    hearers = chosen(news)
    hearers = hearers[np.argsort(news[hearers])]
    values, queue = (endings & _WINNER).astype(np.int32), np.empty(len(space), np.int32)
    _retreat(*space.parents[:2], space.movers, hearers, news[hearers], open_moves, values, queue)
    return values


def _winners(values: I32) -> U8:
    return values.astype(np.uint8) & np.uint8(_WINNER)


def winners_with(space: Space, endings: U8) -> U8:
    """Who would win each node, were these the endings."""
    return _winners(_values(space, endings, np.empty(0, np.int32)))


def _solve_piece(desk: Desk) -> None:
    """Exact for what is known of the ghosts. Later news only brings a win nearer, so this settles."""
    space = space_on(desk)
    if desk.fresh:
        desk.zeros("solved-ghosts", len(desk.ghosts), np.int32)
    of_ghosts = desk.edit("solved-ghosts")["values"]
    for ghosts, values in desk.letters("values"):
        of_ghosts[ghosts - len(space)] = values
    values = _values(space, space.endings, of_ghosts)
    winners, plies = _winners(values), values >> 2
    changed = winners > 0
    if not (desk.fresh or desk.again):
        before = desk.load_unmapped("solution")
        changed = (winners != before["winners"]) | (plies != before["plies"])
    if desk.fresh or desk.again or changed.any():
        desk.save("solution", winners=winners, plies=plies)
    if desk.is_a_piece:
        desk.tell_parents("values", chosen(changed), values[changed])


def solve(workshop: Workshop) -> Solution:
    """Every node's value and distance. The players need not alternate."""
    workshop.begin("solve")
    workshop.settle_up(_solve_piece)
    return Solution(*(workshop.joined(saved("solution", column)) for column in ("winners", "plies")))

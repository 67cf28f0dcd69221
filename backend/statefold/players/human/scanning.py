"""The scan: outwards from the latest moves, and along any row that this brings to notice."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from statefold.players.human.board_model import HumanMove, HumanPosition, Line
from statefold.players.human.knowledge import LongTermMemory


class Glance(NamedTuple):
    origin: int
    points: list[int]
    """Looked at from the bottom up, in order."""
    followed: list[Line]
    """Searched from the top down, because a like piece stood in line with the origin."""


def _glance(
    knowledge: LongTermMemory, position: HumanPosition, origin: int, random: Random, noticed: dict[int, None]
) -> Glance:
    board = knowledge.board
    glance = Glance(origin, [], [])
    like, unlike = (position.mine, position.theirs) if position.mine >> origin & 1 else (position.theirs, position.mine)
    for ring in board.rings(origin):
        room = knowledge.span - len(glance.points)
        if room <= 0:
            break
        glance.points.extend(sorted(ring, key=lambda _: random.random())[:room])
    noticed[origin] = None
    for point in glance.points:
        noticed[point] = None
        if like >> point & 1:
            lines = [
                line
                for axis in board.axes[origin]
                for line, mask in axis
                if mask >> point & 1 and not mask & unlike and line not in glance.followed
            ]
            glance.followed.extend(lines)
            along = list({each: None for line in lines for each in line if each not in noticed})
            random.shuffle(along)
            noticed.update(dict.fromkeys(sorted(along, key=lambda each: board.away(origin, each))))
    return glance


def scan(
    knowledge: LongTermMemory, position: HumanPosition, recent: Sequence[int], random: Random
) -> tuple[list[Glance], list[HumanMove]]:
    """The glances from the latest moves that it remembers, and the moves that they bring to mind, in that order."""
    noticed: dict[int, None] = {}
    origins = recent[: knowledge.memory] or knowledge.board.inside_out[:1]
    glances = [_glance(knowledge, position, origin, random, noticed) for origin in origins]
    return glances, [move for point in noticed for move in position.moves_to(point)] or list(position.moves())

"""Offence as people see it: a position's safe moves ranked, and the line that sets the best traps."""

from dataclasses import dataclass

import numpy as np

from statefold.engine.positions import Positions, as_keys
from statefold.explain.offence import Offence, is_unseen
from statefold.rules.drawing import BoardPicture
from statefold.views.marks import Mark

_MOST_TRAPS = 2
_LONGEST_WAY = 40


@dataclass(frozen=True)
class SafeMove:
    move: str
    board: BoardPicture
    chance: float
    """That the opponent goes wrong, at its next turn or later, discounted."""
    replies: int
    """How many replies the opponent cannot see losing."""
    losing: int
    """How many of those lose."""


@dataclass(frozen=True)
class Prospects:
    lookahead: int
    chances: tuple[float, float] | None
    """Each player's chance that the other goes wrong. None unless the position is drawn."""
    moves: list[SafeMove]
    """The best first."""
    move_count: int
    """How many moves are safe. It is more than `moves` lists, if they are very many."""


@dataclass(frozen=True)
class Trap:
    setter: int
    lookahead: int
    way: list[str]
    """The moves from the start."""
    setting: SafeMove
    marks: list[Mark]
    """The opponent's safe replies, and those that lose."""


def _count_replies(positions: Positions, node: int, lookahead: int) -> tuple[int, int]:
    """How many of a drawn node's moves its player cannot see losing, and how many of those lose."""
    replies = positions.space.targets[positions.space.offsets[node] : positions.space.offsets[node + 1]]
    lost = positions.solution.winners[replies] != 0
    losing = int((lost & is_unseen(positions.solution.plies[replies], lookahead)).sum())
    return losing + int((~lost).sum()), losing


def prospects(positions: Positions, offence: Offence, key: int, lookahead: int, most: int | None = None) -> Prospects:
    """With `most`, only so many of the best moves are named and drawn."""
    node = positions.nodes(as_keys(key))
    if positions.solution.winners[node[0]]:
        return Prospects(lookahead, None, [], 0)
    moves = positions.moves(as_keys(key), node)
    chances = offence.at(moves.targets)[:, positions.board(key).mover]
    safe = np.flatnonzero(~np.isnan(chances))
    listed = safe[np.argsort(-chances[safe], kind="stable")[:most]]
    children = moves.children[listed]
    targets = moves.targets[listed].tolist()
    names = positions.move_names(np.full_like(children, key), children)
    replies = {target: _count_replies(positions, target, lookahead) for target in set(targets)}
    ranked = [
        SafeMove(name, board, round(chance, 5), *replies[target])
        for name, board, chance, target in zip(
            names, positions.boards(children), chances[listed].tolist(), targets, strict=True
        )
    ]
    ranked.sort(key=lambda move: (-move.chance, move.move))
    first, second = offence.at(node)[0].round(5).tolist()
    return Prospects(lookahead, (first, second), ranked, len(safe))


def _marks(positions: Positions, key: int, lookahead: int) -> list[Mark]:
    moves = positions.moves(as_keys(key), positions.nodes(as_keys(key)))
    motions = np.stack(positions.motions(np.full_like(moves.children, key), moves.children), axis=1)
    lost = positions.solution.winners[moves.targets] != 0
    safe = {(source, target): Mark("key", source, target) for source, target, *_ in motions[~lost].tolist()}
    unseen = motions[lost & is_unseen(positions.solution.plies[moves.targets], lookahead)].tolist()
    return list(({(source, target): Mark("losing", source, target) for source, target, *_ in unseen} | safe).values())


def traps(positions: Positions, offence: Offence, setter: int, lookahead: int) -> list[Trap]:
    """The first traps that a player sets from the start, if the opponent keeps to the safest moves."""
    key, way, found = positions.start, list[str](), list[Trap]()
    while len(found) < _MOST_TRAPS and len(way) < _LONGEST_WAY:
        ahead, setting = prospects(positions, offence, key, lookahead), positions.board(key).mover == setter
        if not ahead.moves or not ahead.chances or not ahead.chances[setter]:
            break
        keys = as_keys(*(positions.game.parse(move.board.notation) for move in ahead.moves))
        danger = offence.at(positions.nodes(keys))[:, setter]
        choice = int(danger.argmax() if setting else np.where(danger > 0, danger, 2).argmin())
        move, key = ahead.moves[choice], int(keys[choice])
        way = [*way, move.move]
        if setting and move.losing and all(trap.setting.board != move.board for trap in found):
            found.append(Trap(setter, lookahead, way, move, _marks(positions, key, lookahead)))
    return found

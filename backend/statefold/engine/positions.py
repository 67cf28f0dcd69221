"""A solved space, read in terms of real positions rather than the classes that it is stored as."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from statefold.arrays import spans
from statefold.engine.classes import Classes
from statefold.engine.solver import Solution, Value, solve
from statefold.engine.source import BoardColumns
from statefold.engine.space import SpaceGraph
from statefold.errors import NotFoundError
from statefold.kernels import I64, U16, AnyArray, Out, kernel
from statefold.outcomes import winner_of
from statefold.rules.board import Motions
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import SolvedPosition


@dataclass(frozen=True)
class SolvedSpace:
    """All that is stored of a game's space."""

    space: SpaceGraph
    keys: I64
    """The position that stands for each node."""
    solution: Solution

    @classmethod
    def of(cls, space: SpaceGraph, keys: I64) -> "SolvedSpace":
        return cls(space, keys, solve(space))


class Moves(NamedTuple):
    """The moves of some positions, all in one list."""

    owners: I64
    """Which of the positions makes the move."""
    indices: I64
    """The move's place in the space."""
    children: I64
    targets: AnyArray
    """The child's node."""


@dataclass(frozen=True)
class MoveValue:
    """A move's value for the player who makes it. `plies` counts the move, and is None for a draw."""

    move: str
    position: str
    value: Value
    plies: int | None
    verdict: str | None = None
    """What the game's own players would say of it, as in chess's mate in 16."""


@dataclass(frozen=True)
class PlainMove:
    """A move in a graph with no outcomes, where nothing has a value."""

    move: str
    position: str
    value: None = None
    plies: None = None
    verdict: None = None


@dataclass(frozen=True)
class PositionValue:
    """A position's value for the player who moves, and its moves, best first."""

    position: str
    mover: str
    value: Value | None
    """None in a graph with no outcomes."""
    plies: int | None
    moves: list[MoveValue] | list[PlainMove]
    verdict: str | None = None
    """What the game's own players would say of it, as in chess's stalemate, or Go's alive, dead, seki or ko."""


def as_keys(*keys: int) -> I64:
    return np.array(keys, np.int64)


@kernel
def _find(wanted: I64, tiers: U16, tier_offsets: I64, keys: I64, nodes: Out[I64]) -> None:
    last = len(tier_offsets) - 1
    for i in range(len(wanted)):
        low, end = tier_offsets[min(int(tiers[i]), last)], tier_offsets[min(tiers[i] + 1, last)]
        high = end
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if keys[middle] < wanted[i] else (low, middle)
        nodes[i] = low if low < end and keys[low] == wanted[i] else -1


class Positions:
    def __init__(self, classes: Classes, solved: SolvedSpace):
        self.classes = classes
        self.game = classes.game
        self.space = solved.space
        self.keys = solved.keys
        self.solution = solved.solution
        self.source = BoardColumns(classes.game, solved.keys)
        self.start, self.shown, self.working = classes.start, classes.shown, classes.working

    def board(self, key: int) -> BoardPicture:
        return self.boards(as_keys(key))[0]

    def boards(self, keys: I64) -> list[BoardPicture]:
        return self.game.boards(keys)

    def motions(self, parents: I64, children: I64) -> Motions:
        return self.game.motions(parents, children)

    def move_names(self, parents: I64, children: I64) -> list[str]:
        return self.game.move_names(parents, children)

    def nodes(self, keys: I64) -> I64:
        """Each position's node, or -1 if the start does not reach it."""
        wanted = self.classes.working.canonical(keys)
        nodes = np.empty(len(wanted), np.int64)
        tiers = self.game.tiers(wanted) if self.game.tiers else np.zeros(len(wanted), np.uint16)
        _find(np.ascontiguousarray(wanted), tiers, self.space.tier_offsets, self.keys, nodes)
        return nodes

    def find(self, text: str) -> tuple[int, int]:
        """The key and node of a position. The error says why, if it cannot arise."""
        key = self.game.parse(text)
        return key, self._node(key)

    def _node(self, key: int) -> int:
        node = int(self.nodes(as_keys(key))[0])
        if node >= 0:
            return node
        start = self.classes.start
        if self.classes.many_starts:
            raise UnreachableError(f"No start leads to {self.game.written(key)!r}.")
        turned = self.classes.shown.images(as_keys(key))[0].tolist()
        reasons = [self.game.obstacle(start, image) for image in turned] if self.game.obstacle else [None]
        reason = reasons[0] if all(reasons) else "no sequence of legal moves leads to it"
        raise UnreachableError(f"{self.game.written(key)!r} cannot arise from {self.game.written(start)!r}: {reason}.")

    def moves(self, keys: I64, nodes: AnyArray) -> Moves:
        """The positions' moves, in the order of their nodes' moves."""
        stored, symmetries = self.keys[nodes], self.classes.working
        indices, owners = spans(self.space.offsets, nodes)
        children = symmetries.apply(self.game.expand(stored).children, symmetries.turns(stored, keys)[owners])
        return Moves(owners, indices, children, self.space.targets[indices])

    def edges(self, keys: I64, nodes: AnyArray) -> Moves:
        """The moves, and any others that a folding has added."""
        return self.moves(keys, nodes)

    def ranked_moves(self, key: int, node: int, most: int | None = None) -> tuple[Moves, list[MoveValue]]:
        """One position's moves and their values: quick wins first, quick losses last."""
        moves, mover = self.moves(as_keys(key), np.array([node])), int(self.space.movers[node])
        if most and len(moves.children) > most:  # naming a million moves would take long
            promise = self.solution.worth(moves.targets, mover) / (self.solution.plies[moves.targets] + 1)
            best = np.sort(np.argsort(-promise, kind="stable")[:most])
            moves = Moves(*(column[best] for column in moves))
        names = self.move_names(np.full_like(moves.children, key), moves.children)
        values = []
        for name, board, target in zip(names, self.boards(moves.children), moves.targets.tolist(), strict=True):
            value, plies = self.solution.value(target, mover)
            verdict = self.game.move_verdict(self._solved(board, target)) if self.game.move_verdict else None
            values.append(MoveValue(name, board.notation, value, None if plies is None else plies + 1, verdict))

        def rank(index: int) -> tuple[float, str]:
            move = values[index]
            return ({"win": -1, "draw": 0, "loss": 1}[move.value] / (move.plies or 1), move.move)

        order = sorted(range(len(values)), key=rank)
        return Moves(*(column[order] for column in moves)), [values[i] for i in order]

    def value(self, key: int) -> PositionValue:
        board, node = self.board(key), self._node(key)
        value, plies = self.solution.value(node, board.mover)
        mover = self.game.players[board.mover]
        moves, values = self.ranked_moves(key, node)
        written = map(self.game.written, moves.children.tolist())
        values = [replace(each, position=text) for each, text in zip(values, written, strict=True)]
        if not self.game.player_count:
            plain = [PlainMove(each.move, each.position) for each in values]
            return PositionValue(self.game.written(key), mover, None, None, plain)
        return PositionValue(self.game.written(key), mover, value, plies, values, self.verdict(node))

    def _solved(self, board: BoardPicture, node: int) -> SolvedPosition:
        status = self.space.attributes.get("status")
        return SolvedPosition(
            picture=board,
            winner=winner_of(int(self.solution.winners[node])),
            plies=int(self.solution.plies[node]),
            is_over=bool(self.space.endings[node]),
            status=status.values[status.codes[node]] if status else None,
        )

    def verdict(self, node: int) -> str | None:
        if not self.game.position_verdict:
            return None
        return self.game.position_verdict(self._solved(self.board(int(self.keys[node])), node))


class UnreachableError(NotFoundError):
    """A legal position that the start does not lead to. It could be a start itself."""

    code = "unreachable"

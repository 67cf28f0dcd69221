"""A policy, the positions that it is asked about, and the chance that it gives up the value in each."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from math import isfinite
from random import Random
from typing import Any

import numpy as np

from statefold.arrays import offsets_of
from statefold.engine.positions import Positions
from statefold.errors import BadInputError, quoted
from statefold.formats.text import quote_list
from statefold.kernels import F64, I64, AnyArray, Flags
from statefold.outcomes import FIRST_WINS
from statefold.players.player import Player


def gives_up(positions: Positions, nodes: AnyArray, targets: AnyArray) -> Flags:
    """Whether each move makes its player's value worse. In a puzzle, one way to be unsolvable is as bad as another."""
    winners = positions.solution.winners
    changes: Flags = winners[targets] != winners[nodes]
    return changes if positions.game.has_players else changes & (winners[nodes] == FIRST_WINS)


def _loosely(name: str) -> str:
    """A move's name without what people vary: letter case, spaces, and chess's marks for check."""
    return "".join(name.casefold().split()).rstrip("+#")


class MoveBatch:
    """Real positions and their moves. Position i has the moves `offsets[i]` to `offsets[i + 1]`."""

    def __init__(self, positions: Positions, keys: I64):
        self.positions = positions
        self.keys = keys
        self.nodes = positions.nodes(keys)
        self.owners, _, self.children, self.targets = positions.moves(keys, self.nodes)
        self.offsets = offsets_of(np.bincount(self.owners, minlength=len(keys)))

    @cached_property
    def names(self) -> list[str]:
        return self.positions.move_names(self.keys[self.owners], self.children)

    @cached_property
    def written(self) -> list[str]:
        return self.positions.game.all_written(self.keys)

    @cached_property
    def gives_up(self) -> Flags:
        return gives_up(self.positions, self.nodes[self.owners], self.targets)

    def total(self, of_moves: AnyArray) -> F64:
        """The sum over each position's moves."""
        return np.bincount(self.owners, of_moves, len(self.keys)).astype(np.float64)

    def moves_of(self, index: int) -> slice:
        return slice(self.offsets[index], self.offsets[index + 1])

    def find_move(self, index: int, name: str) -> int | None:
        """The place in the batch of a position's move. A move with no name of its own goes by where it leads."""
        moves = self.moves_of(index)
        names = self.names[moves]
        for spelling in (name, f"to {name}"):
            if spelling in names:
                return int(moves.start) + names.index(spelling)
        alike = [place for place, each in enumerate(names, moves.start) if _loosely(each) == _loosely(name)]
        return alike[0] if len(alike) == 1 else None

    def add_weight(self, weights: F64, index: int, name: str, weight: Any) -> None:
        """Raises `BadInputError` for a weight that is no weight, and for an illegal move that has any."""
        try:
            number = float(weight)
        except (TypeError, ValueError):
            number = -1
        if not (isfinite(number) and number >= 0):
            raise BadInputError(
                f"In {self.written[index]!r}, the policy gives {quoted(name)} the weight {quoted(str(weight))}. "
                "A weight is a number, and is not negative.",
                field="policy",
            )
        move = self.find_move(index, name) if number else None
        if move is not None:
            weights[move] += number
        elif number:
            legal = quote_list(sorted(self.names[self.moves_of(index)]), 12)
            raise BadInputError(
                f"In {self.written[index]!r}, the policy plays {quoted(name)}, which is not legal. "
                f"The moves are {legal}.",
                field="policy",
            )

    def no_move(self, index: int, advice: str = "") -> BadInputError:
        return BadInputError(f"The policy has no move for {self.written[index]!r}. {advice}".strip(), field="policy")


class Policy(ABC):
    notes: Sequence[str] = ()
    """What was assumed in reading or asking it."""

    @abstractmethod
    def weigh(self, batch: MoveBatch) -> F64:
        """A weight for each move. Raises `BadInputError`, which names the position, for an illegal one."""

    def chances(self, batch: MoveBatch) -> F64:
        """The chance that it plays each move. Every position of the batch has moves."""
        weights = self.weigh(batch)
        totals = batch.total(weights)
        if not totals.all():
            raise batch.no_move(int(totals.argmin()))
        return weights / totals[batch.owners]

    def blunder_chances(self, batch: MoveBatch) -> F64:
        """For each position, the chance that it gives up the value."""
        return batch.total(self.chances(batch) * batch.gives_up)


class FunctionPolicy(Policy):
    """A function of a position's text. It gives a move's name, some names to pick evenly among, or weights by name."""

    def __init__(self, function: Callable[[str], object]):
        self._function = function

    def _ask(self, position: str) -> object:
        try:
            return self._function(position)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise BadInputError(
                f"The policy has no move for {position!r}. It raised {cause}", field="policy"
            ) from error

    def weigh(self, batch: MoveBatch) -> F64:
        weights = np.zeros(len(batch.children))
        for index, position in enumerate(batch.written):
            answer = self._ask(position)
            if isinstance(answer, Mapping):
                weighted = answer.items()
            elif isinstance(answer, str) or not isinstance(answer, Iterable):
                weighted = {answer: 1}.items()
            elif isinstance(answer, tuple) and batch.find_move(index, str(answer)) is not None:
                weighted = {str(answer): 1}.items()
            else:
                weighted = dict.fromkeys(map(str, answer), 1).items()
            for move, weight in weighted:
                if move is not None and move != "":
                    batch.add_weight(weights, index, str(move), weight)
        return weights


class UniformPolicy(Policy):
    def weigh(self, batch: MoveBatch) -> F64:
        return np.ones(len(batch.children))


class PlayerPolicy(Policy):
    """The move that a built-in player chooses, when it is asked once in each position."""

    def __init__(self, player: Player, seed: int):
        self._player = player
        self._random = Random(seed)
        self.notes = ["It was asked once in each position. Where it picks at random, another pick may do otherwise."]

    def weigh(self, batch: MoveBatch) -> F64:
        chosen = np.array([self._player.choose(key, self._random).child for key in batch.keys.tolist()], np.int64)
        weights: F64 = (batch.children == chosen[batch.owners]).astype(np.float64)
        return weights


class GreedyPolicy(Policy):
    """Only another policy's heaviest moves."""

    def __init__(self, policy: Policy):
        self._policy = policy
        self.notes = policy.notes

    def weigh(self, batch: MoveBatch) -> F64:
        chances = self._policy.chances(batch)
        return np.where(chances == np.maximum.reduceat(chances, batch.offsets[:-1])[batch.owners], chances, 0)

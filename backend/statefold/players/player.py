"""The interfaces of a player and of a learner, and the reasons that they give for a move."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Set
from dataclasses import dataclass
from random import Random
from typing import Any

from statefold.engine.solver import Value
from statefold.errors import BadInputError
from statefold.players.navigator import Navigator
from statefold.rules.features.signs import Concept
from statefold.rules.game import Game


@dataclass(frozen=True)
class Thought:
    """One step of a player's reasoning."""

    text: str
    strokes: tuple[tuple[int, ...], ...] = ()
    """Runs of points to light up meanwhile."""
    cells: str | None = None
    """A board that it imagines, in place of the real one."""


@dataclass(frozen=True)
class Vote:
    advisor: str
    weight: float
    strengths: dict[str, float]
    """For each move that it comments on, by name: above 0 is for, and below is against. The weight multiplies them."""


@dataclass(frozen=True)
class Decision:
    child: int
    why: str = ""
    """In a sentence."""
    thoughts: tuple[Thought, ...] = ()
    votes: tuple[Vote, ...] = ()


class Player(ABC):
    @abstractmethod
    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        """A move from a position that has one. It changes nothing in the player, and all chance comes from `random`.

        Unless `explained`, it may leave out its reasons.
        """

    def with_repetition_draws(self, drawn: Set[int]) -> "Player":
        """This player, told which won positions a repetition would draw. One that reads no values ignores them."""
        return self


@dataclass(frozen=True)
class Learned:
    """A pattern that a learner has learned."""

    name: str
    text: str
    concept: Concept
    """On the boards where it holds, `m` is the player to move."""
    weight: float | None = None


class Learner(Player):
    contests: int
    """How much practice it gets, unless somebody says."""

    def __init__(self, rules: Navigator, options: Mapping[str, str]):
        """Raises `BadInputError` if it cannot play the game, or does not know an option."""
        refusal = self.refusal(rules.game)
        if refusal:
            raise BadInputError(refusal, field="learner")
        self.rules = rules

    @classmethod
    def refusal(cls, game: Game) -> str | None:
        """Why it cannot play this game for two, if it cannot."""
        return None

    @abstractmethod
    def practise(self, expert: Player, random: Random) -> Value | None:
        """Play one contest, as its paper does, and learn from it. Gives how it did. `expert` plays perfectly."""

    @abstractmethod
    def learned(self) -> list[Learned]:
        """The patterns that it has learned, the most important first."""

    @abstractmethod
    def report(self) -> Any:
        """A dataclass of all else that its page shows."""

    @abstractmethod
    def dump_memory(self) -> str:
        """All that `choose` needs, as JSON."""

    @abstractmethod
    def load_memory(self, memory: str) -> None:
        """Restore what `dump_memory` gave."""

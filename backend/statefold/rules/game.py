"""What the rest of Statefold needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from statefold.documents import Document
from statefold.errors import BadInputError, quoted
from statefold.kernels import I32, I64, U8, U16, Flags
from statefold.rules.attributes import Attribute
from statefold.rules.board import Motions as Motions
from statefold.rules.drawing import BoardPicture, Drawing
from statefold.rules.features.board_features import BoardFeatures
from statefold.rules.symmetry import NO_SYMMETRY, Symmetries

STARTS_AT_ONCE = 1 << 18


class Expansion(NamedTuple):
    """The moves of some positions. `children` holds the first position's, then the next's. It is a new array."""

    counts: I32
    endings: U8
    children: I64


def misread(text: str, reason: str) -> BadInputError:
    return BadInputError(f"{quoted(text)} is not a position: {reason}.")


def impossible(text: str, reason: str) -> BadInputError:
    return BadInputError(f"{quoted(text)} cannot arise: {reason}.")


def in_batches(keys: I64, most: int = STARTS_AT_ONCE) -> Iterator[I64]:
    return (keys[first : first + most] for first in range(0, len(keys), most))


class Game(ABC):
    """Rules over positions packed into non-negative 64-bit keys. The defaults suit a game with no board."""

    name: str
    title: str
    rules: str
    """In a paragraph."""
    players: tuple[str, str]
    fingerprint: str
    """Differs between any two games whose results could differ."""
    start: int
    """Where there are many starts, the one to show first."""
    drawing: Drawing
    win_kinds: tuple[str, ...] = ()
    traits: frozenset[str] = frozenset()
    """Facts about the rules: draws, losing-moves, captures; graph if it is imported, and puzzle or plain
    if it has one player or none."""
    recipe = "default"
    """The built-in recipe that suits it."""
    definition: Document | None = None
    """The file that it is played from, which a link can carry."""
    many_starts = False
    draws_on_repetition: int | None = None
    """If its players have such a rule: a position that stands this many times draws a match, even a won one."""
    has_tactics = False
    """Whether `roles` describes its moves."""

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    def __getstate__(self) -> dict[str, Any]:
        """Games travel to a cluster's workers. A sight is mostly caches, which cannot, and is made again on demand."""
        return {name: value for name, value in vars(self).items() if name != "sight"}

    @property
    def has_players(self) -> bool:
        """Whether two play it, as opposed to a puzzle or a plain graph."""
        return not self.traits & {"puzzle", "plain"}

    def need_tactics(self) -> None:
        if not self.has_tactics:
            raise BadInputError(
                f"Tactics tell what moves do to a board's lines and links, and {quoted(self.title)} has none."
            )

    def starts(self) -> Iterator[I64]:
        """With `many_starts`, one or more from each class of them, in batches of up to `STARTS_AT_ONCE`.

        The symmetries map starts onto starts.
        """
        yield np.array([self.start], np.int64)

    @abstractmethod
    def expand(self, keys: I64) -> Expansion:
        """Each position's moves, always in the same order. One with none and no ending is a dead end."""

    @abstractmethod
    def movers(self, keys: I64) -> U8: ...

    @abstractmethod
    def attributes(self, keys: I64) -> dict[str, Attribute]:
        """Properties that no symmetry changes. `stage` and `phase` arrange the overview."""

    @abstractmethod
    def parse(self, text: str) -> int:
        """The key of a legal position. Raises `BadInputError` with the reason otherwise."""

    @abstractmethod
    def boards(self, keys: I64) -> list[BoardPicture]: ...

    @abstractmethod
    def move_names(self, parents: I64, children: I64) -> list[str]:
        """Where several moves join two positions, the nth mention of that pair is the nth of them."""

    @cached_property
    def symmetries(self) -> Symmetries:
        """Every way to map positions onto positions that keeps the moves and endings."""
        return NO_SYMMETRY

    @cached_property
    def sight(self) -> BoardFeatures:
        """Tests boards for concepts. Without lines or links, they are made of the attributes."""
        return BoardFeatures.of_attributes(self.attributes)

    def tiers(self, keys: I64) -> U16:
        """A number that no symmetry changes and that moves never lower, such as the pieces placed.

        A large space is cut between tiers first. Finer ones make that quicker, and any are correct.
        """
        return np.zeros(len(keys), np.uint16)

    def reached(self, starts: I64) -> I64:
        """What is known, with no search, to be reachable. Searching takes a round for each move of depth."""
        return starts

    def move_attributes(self, keys: I64) -> dict[str, Attribute]:
        """Properties of the positions' moves, in the order of `expand`."""
        return {}

    def roles(self, parents: I64, children: I64) -> I32:
        """What each move does, as a set of bits that stand for `statefold.rules.features.roles.ROLES`."""
        return np.zeros(len(parents), np.int32)

    def fitting(self, keys: I64, cells: str, player: int, *, symmetric: bool) -> Flags:
        """Whether each board fits a painted one: m is the player's piece, t the other's, a dot none, ? any."""
        raise BadInputError(f"{self.title} has no board of two players' pieces to paint. Test its attributes.")

    def piece_counts(self, keys: I64, player: int) -> U8:
        return np.zeros(len(keys), np.uint8)

    def layouts(self, keys: I64) -> I64:
        """Equal for positions that differ only in who moves."""
        return keys

    def captures(self, parents: I64, children: I64) -> Flags:
        return np.zeros(len(parents), np.bool_)

    def motions(self, parents: I64, children: I64) -> Motions:
        return Motions.of(*np.full((2, len(parents)), -1))

    def obstacle(self, start: int, key: int) -> str | None:
        """Why play cannot lead from `start` to `key`, where a short reason exists."""
        return None

    def position_verdict(self, board: BoardPicture, winner: int | None, plies: int, *, over: bool) -> str | None:
        """A position's value, if the game's own players have words for it, such as mate in 16."""
        return None

    def move_verdict(self, after: BoardPicture, winner: int | None, plies: int, *, over: bool) -> str | None:
        """The same for a move, from its player's side. The arguments are those of the position after it."""
        return None

    @property
    def has_statuses(self) -> bool:
        return type(self).statuses is not Game.statuses

    def statuses(self, keys: I64, offsets: I64, targets: I32, winners: Callable[[U8], U8]) -> Attribute | None:
        """What a whole space says of each position beyond who wins. It is stored as the attribute `status`.

        `winners` solves the space with other endings, which may be given to positions that have moves.
        """
        return None

    def verdict(self, status: str) -> str | None:
        """A status, as the game's own players would put it."""
        return None

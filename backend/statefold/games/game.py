"""What the rest of Statefold needs from a game."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from statefold.games.definition import Shape
from statefold.games.sight import Sight
from statefold.games.symmetry import Symmetries
from statefold.kernels import I32, I64, U8, U16, Flags


class Expansion(NamedTuple):
    """The moves of some positions. `children` holds the first position's, then the next's."""

    counts: U16
    endings: U8
    children: I64


class Motions(NamedTuple):
    """The points that moves leave, land on and take a piece from. -1 is none."""

    sources: I64
    targets: I64
    taken: I64


@dataclass(frozen=True)
class Attribute:
    """A named property of positions. Position i has the value `values[codes[i]]`."""

    title: str
    values: tuple[str, ...]
    codes: U16


@dataclass(frozen=True)
class Point:
    name: str
    x: float
    y: float


@dataclass(frozen=True)
class Piece:
    player: str
    letter: str
    shape: Shape


@dataclass(frozen=True)
class Drawing:
    """All that a page needs to draw a game's boards."""

    style: str
    points: list[Point]
    links: list[tuple[int, int]]
    pieces: list[Piece]
    in_hand: int
    """How many pieces each player starts with in hand; 0 if they are not counted."""
    asks_mover: bool
    """Whether the pieces alone leave open who moves."""


@dataclass(frozen=True, slots=True)
class Board:
    """One position, ready to draw."""

    notation: str
    cells: str
    """A player's letter or a dot for each point of the drawing."""
    mover: int
    hands: tuple[int, int]


class Game(Protocol):
    """Rules over positions packed into non-negative 64-bit keys."""

    name: str
    title: str
    rules: str
    """In a paragraph."""
    players: tuple[str, str]
    win_kinds: tuple[str, ...]
    traits: frozenset[str]
    """Facts about the rules that a recipe's step may ask for."""
    fingerprint: str
    """Differs between any two games whose results could differ."""
    start: int
    drawing: Drawing

    @property
    def symmetries(self) -> Symmetries:
        """Every way to map positions onto positions that keeps the moves and endings."""

    @property
    def sight(self) -> Sight:
        """Tests boards for concepts."""

    def roles(self, parents: I64, children: I64) -> I32:
        """What each move does, as a set of bits that stand for `statefold.games.roles.ROLES`."""

    def expand(self, keys: I64) -> Expansion:
        """Each position's moves, always in the same order. It has an ending if it has none."""

    def movers(self, keys: I64) -> U8: ...

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        """Properties that no symmetry changes. `stage` and `phase` arrange the overview."""

    def fitting(self, keys: I64, cells: str, player: int, *, symmetric: bool) -> Flags:
        """Whether each board fits a painted one: m is the player's piece, t the other's, a dot none, ? any."""

    def piece_counts(self, keys: I64, player: int) -> U8: ...

    def layouts(self, keys: I64) -> I64:
        """Equal for positions that differ only in who moves."""

    def captures(self, parents: I64, children: I64) -> Flags: ...

    def parse(self, text: str) -> int:
        """The key of a legal position. Raises `BadInputError` with the reason otherwise."""

    def boards(self, keys: I64) -> list[Board]: ...

    def motions(self, parents: I64, children: I64) -> Motions: ...

    def move_names(self, motions: Motions) -> list[str]: ...

    def obstacle(self, start: int, key: int) -> str | None:
        """Why play cannot lead from `start` to `key`, where a short reason exists."""

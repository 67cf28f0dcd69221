"""The contract between a game and the rest of Statefold: a small core, and parts that a game has or lacks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from statefold.documents import Document
from statefold.errors import BadInputError, quoted
from statefold.formats.graph import Graph
from statefold.kernels import I32, I64, U8, U16
from statefold.rules.attributes import Attribute
from statefold.rules.board import Board, Motions
from statefold.rules.drawing import BoardPicture, Drawing, Piece
from statefold.rules.features.board_features import BoardFeatures
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.graphs.deadlocks import Deadlocks
from statefold.rules.measures.reading import Measurer
from statefold.rules.symmetry import Symmetries

STARTS_AT_ONCE = 1 << 18


class Expansion(NamedTuple):
    """The moves of some positions. `children` holds the first position's, then the next's. It is a new array."""

    counts: I32
    endings: U8
    """See `statefold.outcomes`. A position with an ending has no moves."""
    children: I64


class SolvedPosition(NamedTuple):
    """What the solver knows of a position, for a verdict to put in words."""

    picture: BoardPicture
    winner: int | None
    plies: int
    is_over: bool
    status: str | None
    """Its value of the attribute `status`, if there is one."""


class WholeSpace(NamedTuple):
    """Node i is the position `keys[i]`, and its moves lead to the nodes `targets[offsets[i]:offsets[i + 1]]`."""

    keys: I64
    offsets: I64
    targets: I32
    winners: Callable[[U8], U8]
    """Solves the space with other endings, which may be given to positions that have moves."""


class PositionEstimate(NamedTuple):
    positions: int
    sampled: bool
    """If not, `positions` is the number of ways to arrange the pieces."""


class DrawnMoves(Protocol):
    """The moves that a game file gives as pictures, numbered from 0."""

    @property
    def fits(self) -> list[int]:
        """For each, the places where it might be made. With none, it never can be."""

    def makers(self, keys: I64) -> I32:
        """Which of them makes each child, in the order of `expand`."""


class ImportedGraph(Protocol):
    """The graph behind a game whose keys are the numbers of its nodes."""

    graph: Graph
    reference: str
    """What a link calls it, with the choices that it was read by."""
    caption: str | None
    """The attribute that names its nodes."""

    def edges_of(self, keys: I64) -> I64:
        """The graph's edge behind each move of these positions."""

    def find_deadlocks(self, start: int | None = None) -> Deadlocks | None:
        """Those that `start` reaches, or else the graph's own starts. None if not every edge is a move."""


def misread(text: str, reason: str) -> BadInputError:
    return BadInputError(f"{quoted(text)} is not a position: {reason}.")


def impossible(text: str, reason: str) -> BadInputError:
    return BadInputError(f"{quoted(text)} cannot arise: {reason}.")


def in_batches(keys: I64, most: int = STARTS_AT_ONCE) -> Iterator[I64]:
    return (keys[first : first + most] for first in range(0, len(keys), most))


class Game(ABC):
    """Rules over positions, each of which is a non-negative 64-bit key.

    A game states the facts, and implements the abstract methods. Each optional part is None unless the game sets it
    or defines a method of that name, and that is the only way to tell what a game can do.
    """

    # Facts

    name: str
    title: str
    rules: str
    """In a paragraph."""
    fingerprint: str
    """Differs between any two games whose results could differ."""
    players: tuple[str, str]
    player_count = 2
    """1 for a puzzle, which the first player solves or fails, and 0 for a graph that nobody wins."""
    start: int
    """Where there are many starts, the one to show first."""
    many_starts = False
    win_kinds: tuple[str, ...] = ()
    has_draws = False
    has_captures = False
    has_losing_moves = False
    """Whether a move can end the game in its own player's loss."""
    draws_on_repetition: int | None = None
    """If its players have such a rule: a position that stands this many times draws a match, even a won one."""
    searches_attributes = True
    """Whether the search for concepts tries `concept_attributes`. Not where the generated measures say as much."""
    recipe = "default"
    """The built-in recipe that suits it."""
    notes: Sequence[str] = ()
    """What was assumed, or passed over, in reading it."""

    # The core

    def starts(self) -> Iterator[I64]:
        """With `many_starts`, one or more from each class of them, in batches of up to `STARTS_AT_ONCE`."""
        yield np.array([self.start], np.int64)

    @abstractmethod
    def expand(self, keys: I64) -> Expansion:
        """Each position's moves, always in the same order. One with none and no ending is a dead end."""

    @abstractmethod
    def movers(self, keys: I64) -> U8:
        """Who moves in each position: 0 or 1."""

    @abstractmethod
    def parse(self, text: str) -> int:
        """The key of a legal position. Raises `BadInputError` with the reason otherwise."""

    @abstractmethod
    def notations(self, keys: I64) -> list[str]:
        """Text that `parse` reads back. It holds no comma, @ or ~, which links use to join names."""

    @abstractmethod
    def move_names(self, parents: I64, children: I64) -> list[str]:
        """Where several moves join two positions, the nth mention of that pair is the nth of them."""

    # Optional parts

    board: Board | None = None
    cards: Callable[[I64], list[tuple[str, ...]]] | None = None
    """Lines of text that show each position. With neither these nor a board, its notation does."""
    symmetries: Symmetries | None = None
    """They keep the moves and endings, and map the starts of a game with many onto starts."""
    attributes: Callable[[I64], dict[str, Attribute]] | None = None
    """Properties of positions that no symmetry changes. `stage` and `phase` pool a large view."""
    move_attributes: Callable[[I64], dict[str, Attribute]] | None = None
    """Properties of the positions' moves, in the order of `expand`."""
    tiers: Callable[[I64], U16] | None = None
    """A number that no symmetry changes and no move lowers, such as the pieces placed. Large spaces are cut by it."""
    reached: Callable[[I64], I64] | None = None
    """What these starts are known to reach, which spares the search a round for each move of depth."""
    obstacle: Callable[[int, int], str | None] | None = None
    """Why play cannot lead from the first key to the second, where a short reason exists."""
    statuses: Callable[[WholeSpace], Attribute] | None = None
    """What only the whole space says of each position, beyond who wins. It is stored as the attribute `status`."""
    position_verdict: Callable[[SolvedPosition], str | None] | None = None
    """A position's value, where the game's own players have words for it, such as mate in 16."""
    move_verdict: Callable[[SolvedPosition], str | None] | None = None
    """The same for the move that leads to a position, from the side of the player who makes it."""
    definition: GameDefinition | None = None
    """The game file that has its rules."""
    document: Document | None = None
    """A file that gives just this game, and that a link can carry."""
    imported: ImportedGraph | None = None
    drawn_moves: DrawnMoves | None = None
    listed_keys: I64 | None = None
    """Every position that play reaches, if the game had to list them to number them."""

    # What follows from the above

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"

    @property
    def has_players(self) -> bool:
        """Whether two play it, as opposed to a puzzle or a plain graph."""
        return self.player_count == 2

    @property
    def traits(self) -> frozenset[str]:
        """The facts, as the words that a recipe's `when` and the HTTP API have for them."""
        facts = {
            "draws": self.has_draws,
            "captures": self.has_captures,
            "losing-moves": self.has_losing_moves,
            "puzzle": self.player_count == 1,
            "plain": self.player_count == 0,
            "graph": self.imported is not None,
        }
        return frozenset(word for word, holds in facts.items() if holds)

    @cached_property
    def drawing(self) -> Drawing:
        pieces = [Piece(self.players[0], "A", "dark-disc"), Piece(self.players[1], "B", "light-disc")]
        drawing = self.board.drawing if self.board else Drawing("cards", [], [], pieces)
        named = [replace(piece, player=name) for piece, name in zip(drawing.pieces, self.players, strict=True)]
        return replace(drawing, pieces=named, players=self.player_count)

    def boards(self, keys: I64) -> list[BoardPicture]:
        """The positions, ready to draw."""
        notations = self.notations(keys)
        cells = self.board.letters(keys) if self.board else [""] * len(keys)
        hands = map(tuple, self.board.hands(keys).tolist()) if self.board else [(0, 0)] * len(keys)
        lines = self.cards(keys) if self.cards else [() if self.board else (text,) for text in notations]
        return list(map(BoardPicture, notations, cells, self.movers(keys).tolist(), hands, lines))

    def written(self, key: int) -> str:
        """A position as results and messages show it."""
        return self.notations(np.array([key], np.int64))[0]

    def all_written(self, keys: I64) -> list[str]:
        """`written`, in bulk. Only a graph's positions differ from their notation."""
        return list(map(self.written, keys.tolist())) if self.imported else self.notations(keys)

    def motions(self, parents: I64, children: I64) -> Motions:
        """The points to mark for each move. A card has none."""
        if self.board:
            return self.board.motions(parents, children, self.movers(parents))
        return Motions.of(*np.full((2, len(parents)), -1))

    @cached_property
    def features(self) -> BoardFeatures:
        """Tests positions for painted patterns and concepts."""
        return BoardFeatures(
            self.measurer, self.movers, self.concept_attributes, searches_attributes=self.searches_attributes
        )

    def concept_attributes(self, keys: I64) -> dict[str, Attribute]:
        """The attributes that concepts may be made of."""
        return self.attributes(keys) if self.attributes else {}

    @cached_property
    def measurer(self) -> Measurer | None:
        """Evaluates measures on a game with a board."""
        return Measurer(self.board, self.expand, self.movers) if self.board else None

    def required_measurer(self) -> Measurer:
        """`measurer`, for work that cannot be done without it."""
        if not self.measurer:
            raise BadInputError(
                f"Measures are read from a board or from counters, and {quoted(self.title)} has neither."
            )
        return self.measurer

    @property
    def has_tactics(self) -> bool:
        return self.has_players and self.measurer is not None

    def require_tactics(self) -> None:
        if not self.has_tactics:
            raise BadInputError(
                f"Tactics need two players, and a board or counters to describe their moves by. "
                f"{quoted(self.title)} has no {'board or counters' if self.has_players else 'two players'}."
            )

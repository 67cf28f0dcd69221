"""The file format of a game or puzzle whose moves are drawn."""

import re
from string import ascii_uppercase
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from statefold.documents import Document, Part
from statefold.outcomes import SIDES, Side
from statefold.rules.drawing import PieceShape, Tone
from statefold.rules.drawn.checks import check_rules
from statefold.rules.game_files.definition import GameDefinition, GameName, GameTitle, Result, Word

MAX_POINTS = 200
MAX_SIDE = 26
MAX_KINDS = 16
MAX_MOVES = 40
MAX_ENDINGS = 8
MAX_AREAS = 12
MAX_PICTURE_SIDE = 12
MAX_LINKS = 1_000


def _as_rows(value: Any) -> Any:
    """Rows may be one text, a line each or with slashes between. Spaces are only for the eye."""
    if isinstance(value, str):
        value = re.split(r"[/\n]", value.replace("\N{HORIZONTAL ELLIPSIS}", "...").strip())
    if isinstance(value, list):
        return ["".join(row.split()) if isinstance(row, str) else row for row in value]
    return value


Letter = Annotated[str, StringConstraints(pattern="^[A-Z]$")]
BoardRows = Annotated[
    list[Annotated[str, StringConstraints(min_length=1, max_length=MAX_POINTS)]],
    Field(min_length=1, max_length=MAX_SIDE),
    BeforeValidator(_as_rows, json_schema_input_type=str | list[str]),
]
PictureRows = Annotated[
    list[Annotated[str, StringConstraints(min_length=1, max_length=MAX_PICTURE_SIDE)]],
    Field(min_length=1, max_length=MAX_PICTURE_SIDE),
    BeforeValidator(_as_rows, json_schema_input_type=str | list[str]),
]
GridName = Literal["square", "hexagonal", "triangular", "drawn"]
Direction = Literal["right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right"]
Directions = Annotated[list[Direction], Field(max_length=8)]
Letters = Annotated[list[Letter], Field(max_length=MAX_KINDS)]
PointNames = Annotated[list[Word], Field(min_length=1, max_length=MAX_POINTS)]
Coordinate = Annotated[float, Field(ge=-1_000, le=1_000)]


class DrawnPiece(Part):
    """A kind of piece. All the pieces of a kind are alike."""

    letter: Letter
    """Stands for it on the board, in pictures and in the notation."""
    name: Word
    """A bare noun, such as hound."""
    owner: Side | None = None
    """Without it, the piece is nobody's. A puzzle's one player is `first`."""
    covers: PictureRows | None = None
    """For a block of several squares: its shape, drawn with its letter and dots. Blocks do not turn."""
    shape: PieceShape = "disc"
    """How it is drawn. A block is drawn as the squares that it covers."""
    tone: Tone | None = None
    """Without it, the first player's pieces are dark, the second's light and nobody's tinted."""


class DrawnBoard(Part):
    grid: GridName = "square"
    """Each row lies half a step right of the one above if `hexagonal`, and half a step left if `triangular`."""
    rows: BoardRows
    """The board at the start: a piece's letter, `.` for an empty point, `#` for a wall and `-` for no point.

    Points are named as in chess, from a1 at the bottom left. On a `drawn` board, these are the `points` in order.
    """
    areas: dict[Word, PointNames] = Field(default={}, max_length=MAX_AREAS)
    """Named sets of points, such as a goal. A grid also has `top`, `bottom`, `left` and `right`."""
    chequered: bool = False
    """Whether a square grid is drawn like a chessboard."""
    points: list[tuple[Word, Coordinate, Coordinate]] = Field(default=[], max_length=MAX_POINTS)
    """Of a `drawn` board: each point's name and place (right, down)."""
    lines: list[Annotated[PointNames, Field(min_length=2)]] = Field(default=[], max_length=MAX_LINKS)
    """Of a `drawn` board: points in a row, each linked to the next. Pictures lie along them."""


class DrawnMove(Part):
    """A pair of pictures of the same size, which applies wherever the first one fits.

    A cell is a piece's letter, `.` for an empty point, `m` for a piece of the mover's, `t` for one of the other
    player's, `#` for a wall or the edge, or `?` for anything, which stays as it is. In a picture of one row, `*` after
    a cell makes it a run of any length, even none. A block takes one cell, and a dot is then room for the block.
    """

    name: Word | None = None
    """A verb that the rules in words call it by, such as jump."""
    by: Side | None = None
    """Without it, both players have this move."""
    before: PictureRows
    after: PictureRows
    directions: Directions = []
    """Where the pictures' right may point, so `right` is as drawn. Without them: every way but a square's diagonals."""
    mirrored: bool = False
    """Whether the pictures' mirror images apply too."""
    kinds: Letters = []
    """The kinds that `m` stands for, one at a time. Without them, each of the mover's."""
    sources: Word | None = Field(default=None, alias="from")
    """An area that holds every piece that the move lifts, except the other player's."""
    to: Word | None = None
    """An area that holds every piece that the move puts down."""
    clears: Directions = []
    """The move also empties every point that steps in these directions lead to, from those that it changes."""
    compulsory: bool = False
    """A player who can make a compulsory move may make no other kind."""
    again: bool = False
    """Whether the same player moves next."""


class DrawnEnding(Part):
    when: Literal["no-move", "pattern", "count", "chain"]
    result: Result = "win"
    """For `player`. A puzzle is solved by a win."""
    player: Side | None = None
    """Without it, either: the one who has no move, or else first the one who has just moved."""
    kind: Word | None = None
    """What labels call this way to win."""
    picture: PictureRows | None = None
    """Of a `pattern`: what is on the board, drawn as a move's `before` is. `m` is a piece of `player`."""
    directions: Directions = []
    """Of a `pattern`, as for a move."""
    mirrored: bool = False
    """Of a `pattern`, as for a move."""
    pieces: Letters = []
    """Of a `count` or a `chain`: the kinds that count. Without them, those of `player`."""
    within: Word | None = None
    """Of a `pattern` or a `count`: the area that the pieces are in."""
    outside: Word | None = None
    """Of a `pattern` or a `count`: an area that the pieces are not in."""
    at_least: int | None = Field(default=None, ge=1, le=MAX_POINTS)
    at_most: int | None = Field(default=None, ge=0, le=MAX_POINTS)
    """A `count` needs one of these two, or both."""
    joins: tuple[Word, Word] | None = None
    """Of a `chain`: the two areas that it joins, such as top and bottom."""


class DrawnDefinition(Document):
    """A game or puzzle whose moves are pictures. A game file has this form if it has `moves`."""

    name: GameName
    title: GameTitle
    players: tuple[Word, Word] | None = None
    """Their names. The first moves first. Without them, it is a puzzle."""
    pieces: list[DrawnPiece] = Field(min_length=1, max_length=MAX_KINDS)
    board: DrawnBoard
    moves: list[DrawnMove] = Field(min_length=1, max_length=MAX_MOVES)
    endings: list[DrawnEnding] = Field(default=[], max_length=MAX_ENDINGS)
    """The first that holds counts, and `no-move` comes last. Unless one says otherwise, a player with no move loses."""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        check_rules(self, MAX_POINTS)
        return self

    @property
    def player_letters(self) -> str:
        """For each player, the letter of its first kind of piece, or with none, its initial or a spare letter."""
        letters = [next((piece.letter for piece in self.pieces if piece.owner == side), "") for side in SIDES]
        for side, name in enumerate(self.players or ("", "")):
            choices = (each for each in name[:1].upper() + ascii_uppercase if each in ascii_uppercase)
            letters[side] = letters[side] or next(each for each in choices if each not in letters)
        return "".join(letters)

    @property
    def win_kinds(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(each.kind for each in self.endings if each.kind and each.result != "draw"))


def game_file_model(content: Any) -> type[GameDefinition | DrawnDefinition]:
    """Which of the two forms a game file has."""
    is_drawn = isinstance(content, dict) and ("moves" in content or isinstance(content.get("pieces"), list))
    return DrawnDefinition if is_drawn else GameDefinition

"""The file format of a board game."""

import unicodedata
from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from statefold.documents import Document, Part, PlacedError
from statefold.errors import no_such
from statefold.rules.drawing import Shape

MAX_POINTS = 27
MAX_PIECES = 15
MAX_CONDITIONS = 8

Word = Annotated[str, StringConstraints(min_length=1, max_length=40)]
Result = Literal["win", "loss", "draw"]


def _as_game_name(text: str) -> str:
    words = text.split("-")
    categories = {unicodedata.category(character)[0] for character in "".join(words)}
    if not all(words) or categories - set("LMN") or text != text.lower():  # letters, their marks, and numbers
        raise ValueError("a name is small letters and digits, with hyphens between words, as in two-in-a-row")
    return text


GameName = Annotated[str, StringConstraints(max_length=60), AfterValidator(_as_game_name)]
GameTitle = Annotated[str, StringConstraints(min_length=1, max_length=100)]


class PlayerDefinition(Part):
    name: Word
    letter: Annotated[str, StringConstraints(pattern="^[A-Za-z]$", to_upper=True)]
    """Stands for this player's pieces in the notation."""
    shape: Shape


class Arrows(Part):
    """For each player, pairs of points: from, then to."""

    first: list[tuple[Word, Word]] = []
    second: list[tuple[Word, Word]] = []

    @property
    def sides(self) -> tuple[list[tuple[str, str]], list[tuple[str, str]]]:
        return self.first, self.second

    @property
    def every(self) -> list[tuple[str, str]]:
        return self.first + self.second


class BoardDefinition(Part):
    style: Literal["cells", "links"] = "links"
    """Whether pieces are drawn in square cells, or on the ends of links."""
    points: dict[Word, tuple[float, float]] = Field(min_length=2, max_length=MAX_POINTS)
    """Each point's name and place (right, down), in the order of the notation."""
    links: list[tuple[Word, Word]] = []
    """The pairs of points that a piece may slide between."""
    one_way: Arrows = Arrows()
    """Links that only one player may slide along, and only one way."""
    attacks: Arrows = Arrows()
    """If there are any, pieces displace along these and nothing else. No plain move follows one."""
    lines: list[Annotated[list[Word], Field(min_length=2)]] = []
    """The sets of points that make a line, or a mill."""

    @model_validator(mode="after")
    def _joins_real_points(self) -> Self:
        if len(set(self.points.values())) < len(self.points):
            raise ValueError("two points are in the same place")
        joins: list[Sequence[str]] = [*self.links, *self.one_way.every, *self.attacks.every, *self.lines]
        for names in joins:
            if len(set(names)) < len(names):
                raise ValueError(f"[{', '.join(names)}] names a point twice")
            for name in names:
                if name not in self.points:
                    raise no_such("point", name, self.points)
        return self

    def below(self, name: str) -> str | None:
        """The next point straight down."""
        x, y = self.points[name]
        lower = [other for other, place in self.points.items() if place[0] == x and place[1] > y]
        return min(lower, key=self.points.__getitem__, default=None)


class Mills(Part):
    """How `capture: line` works."""

    take_from_mill: Literal["last-resort", "always", "never"] = "last-resort"
    """Whether a piece that stands in a mill may be taken."""
    double_takes: int = Field(default=1, ge=1, le=2)
    """How many pieces a move takes that closes more than one mill."""
    on_last_placement: bool = True
    """Whether a mill closed with a player's last piece in hand takes anything."""


class Condition(Part):
    """A piece may make these moves only from beside, or away from, another piece."""

    sources: list[Word] = Field(default=[], alias="from")
    """The points that the move leaves. Without them, any."""
    to: list[Word] = []
    """The points that it lands on. Without them, any."""
    beside: Literal["enemy", "friend", "no-enemy", "no-friend"]
    """What `board.links` join to the point that it leaves."""


class Ending(Part):
    result: Result
    """For the player who made the line, reached the point, filled the board, has too few pieces or no move."""
    kind: Word | None = None
    """What labels call this way to win."""


class TooFewPieces(Ending):
    pieces: int = Field(ge=0)
    """The game ends when a player is down to this many, on the board and in hand."""


class PointReached(Ending):
    first: list[Word] = []
    second: list[Word] = []
    """The game ends when a player's piece lands on one of that player's points."""


class Endings(Part):
    """Where several hold at once, the first of these counts."""

    line_made: Ending | None = None
    point_reached: PointReached | None = None
    too_few_pieces: TooFewPieces | None = None
    board_full: Ending | None = None
    no_move: Ending | None = None


class GameDefinition(Document):
    """A two-player game on a board of points."""

    name: GameName
    title: GameTitle
    players: tuple[PlayerDefinition, PlayerDefinition]
    board: BoardDefinition
    phases: list[Literal["place", "slide"]] = Field(min_length=1)
    """Players place while they have pieces in hand, then slide."""
    pieces: int | None = Field(default=None, ge=1, le=MAX_PIECES)
    """How many each player has. Without it, placing never runs out."""
    capture: Literal["line", "displacement"] | None = None
    """With `line`, closing a line takes an enemy piece. With `displacement`, sliding on to one takes it."""
    mills: Mills = Mills()
    flying: int | None = Field(default=None, ge=1, le=MAX_PIECES)
    """A player who has placed every piece, and has this many or fewer, may move to any empty point."""
    gravity: bool = False
    """A piece is placed on the lowest empty point of a column."""
    banned_openings: list[Word] = []
    """Points where the game's first piece may not be placed."""
    conditions: list[Condition] = Field(default=[], max_length=MAX_CONDITIONS)
    blocked_while_placing: bool = False
    """A player whose pieces on the board are all hemmed in has no move, even with more in hand."""
    endings: Endings
    misere: bool = False
    """Every ending's win is a loss, and its loss a win."""
    start: str | None = None
    """A position. Without it the board starts empty."""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        first, second = self.players
        slides = "slide" in self.phases
        endings = self.endings
        board = self.board
        counted = self.pieces is not None
        goals = endings.point_reached
        problems = {
            "the players need different names and letters": first.letter == second.letter or first.name == second.name,
            "phases are [place], [slide] or [place, slide]": self.phases != sorted(set(self.phases)),
            "sliding needs board.links or board.one_way": slides and not (board.links or board.one_way.every),
            "sliding, capture and too_few_pieces need `pieces`, how many each player has": not counted
            and (slides or self.capture or endings.too_few_pieces),
            "capture and line_made need board.lines": not board.lines and self.uses_lines,
            "a game with no placing needs a `start`": "place" not in self.phases and not self.start,
            "a player can run out of moves, so endings needs no_move": not endings.no_move
            and (counted or not endings.board_full),
            "flying, displacement and conditions need the slide phase": not slides
            and (self.flying or self.conditions or self.capture == "displacement"),
            "`mills` needs `capture: line`": self.mills != Mills() and self.capture != "line",
            "board.attacks needs `capture: displacement`": board.attacks.every and self.capture != "displacement",
            "blocked_while_placing needs both phases": self.blocked_while_placing and len(self.phases) < 2,
            "gravity is for games with no sliding and no capture": self.gravity and (slides or self.capture),
            "banned_openings needs an empty board to start from": self.banned_openings and self.start,
            "banned_openings leaves no first move": all(
                name in self.banned_openings or (self.gravity and board.below(name)) for name in board.points
            ),
            "point_reached needs points for `first` or `second`": goals and not (goals.first or goals.second),
        }
        for problem, found in problems.items():
            if found:
                raise ValueError(problem)
        return self

    @model_validator(mode="after")
    def _names_real_points(self) -> Self:
        named: dict[tuple[str | int, ...], list[str]] = {("banned_openings",): self.banned_openings}
        for i, condition in enumerate(self.conditions):
            named["conditions", i] = condition.sources + condition.to
        if goals := self.endings.point_reached:
            named["endings", "point_reached"] = goals.first + goals.second
        for place, names in named.items():
            for name in names:
                if name not in self.board.points:
                    raise PlacedError(no_such("point", name, self.board.points).message, *place)
        return self

    @property
    def in_hand(self) -> int:
        """How many pieces each player has to place, or 0 if they are not counted."""
        return (self.pieces or 0) if "place" in self.phases else 0

    @property
    def asks_mover(self) -> bool:
        """Whether the pieces alone leave open who moves."""
        return self.phases != ["place"] or self.capture is not None

    @property
    def uses_lines(self) -> bool:
        return self.capture == "line" or self.endings.line_made is not None

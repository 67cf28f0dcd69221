"""Familiar patterns. Each is a description of the board around a move, which it suggests."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import Annotated

from pydantic import Field

from statefold.errors import BadInputError, quoted
from statefold.players.human.board_model import BoardModel, Line, LineContents, Marks
from statefold.rules.board import bits_of, members
from statefold.wording import number, series

MOST_ROWS = 3
DEEPEST = 6
Strokes = tuple[Line, ...]
Rows = tuple[LineContents, ...]


@lru_cache(50_000)
def match_rows(wanted: Rows, found: Rows) -> tuple[int, ...] | None:
    """Which of the rows found answers to each that is wanted, if all are there."""
    taken: dict[int, None] = {}
    for row in sorted(wanted, key=lambda row: not row.open):
        fitting = (
            i for i, each in enumerate(found) if i not in taken and each[:3] == row[:3] and each.open >= row.open
        )
        place = next(fitting, None)
        if place is None:
            return None
        taken[place] = None
    return tuple(taken)


def common_rows(first: Rows, second: Rows) -> Rows:
    """The features that two descriptions share."""
    left = list(second)
    shared = []
    for row in first:
        if twin := next((each for each in left if each[:3] == row[:3]), None):
            left.remove(twin)
            shared.append(row._replace(open=row.open and twin.open))
    return tuple(shared)


def _phrase(row: LineContents, count: int) -> str:
    if row.other:
        kind = "blocked row" if row.own else "enemy row"
    elif row.own:
        kind = "open row" if row.open else "row"
    else:
        kind = "empty line"
    length = row.own or row.other
    things = f"{number(count)} {kind}s" if count > 1 else f"{'an' if kind[0] in 'eo' else 'a'} {kind}"
    return f"{things} of {number(length)}" if length else things


@dataclass
class Hypothesis:
    """What it believes stood on the board some moves before a game was decided: rows that meet at the move."""

    rows: Annotated[Rows, Field(min_length=1, max_length=MOST_ROWS)]
    depth: Annotated[int, Field(ge=1, le=DEEPEST)]
    """How many of that player's moves are left, with this one."""
    confirmed: int = 1
    failed: int = 0

    @property
    def name(self) -> str:
        alike = Counter(_phrase(row, 1) for row in self.rows)
        return series(dict.fromkeys(_phrase(row, alike[_phrase(row, 1)]) for row in self.rows))

    def at(self, board: BoardModel, point: int, own: int, other: int) -> Strokes | None:
        rows = board.rows(point, own, other)
        places = match_rows(self.rows, tuple(rows.values()))
        return None if places is None else tuple(line for i, line in enumerate(rows) if i in places)

    def sketch(self, board: BoardModel) -> Marks:
        """One way for it to lie."""
        for point in board.inside_out:
            for axes in permutations(board.axes[point], len(self.rows)):
                marks = Marks()
                whole = True
                for row, axis in zip(self.rows, axes, strict=True):
                    lines = [line for line, _ in axis if len(line) == sum(row[:3])][: 1 + row.open]
                    shared = [p for ring in board.rings(point) for p in ring if all(p in line for line in lines)]
                    whole &= len(lines) == 1 + row.open and len(shared) >= row.own + row.other
                    marks |= {p: "." for line in lines for p in line}
                    marks |= dict(zip(shared, "m" * row.own + "t" * row.other, strict=False))
                if whole:
                    return marks | {point: "*"}
        return {}


@lru_cache(8_000)
def _placements(board: BoardModel, painting: str, point: int) -> list[list[int]]:
    return [
        [bits_of(each for each, mark in marks.items() if mark in wanted) for wanted in ("m", "t", ".*")]
        for marks in board.lay(painting, point)
    ]


@dataclass(frozen=True)
class TaughtPattern:
    """A pattern that somebody has painted."""

    title: str
    painting: str

    @classmethod
    def read(cls, board: BoardModel, title: str, text: str) -> "TaughtPattern":
        painting = text.strip().lower()
        try:
            if not title.strip():
                raise BadInputError("It needs a name, as in teach.corner.")
            if set(painting) - set("mt.?*/"):
                raise BadInputError("Write m for its own piece, t for the other's, a dot for empty, ? for anything.")
            if painting.count("*") != 1:
                raise BadInputError("Mark the one move that it suggests with *.")
            board.check(painting)
        except BadInputError as error:
            raise BadInputError(f"The pattern {quoted(title)} cannot be taught. {error}", field="options") from None
        return cls(title, painting)

    @property
    def name(self) -> str:
        return f"“{self.title}”"

    def at(self, board: BoardModel, point: int, own: int, other: int) -> Strokes | None:
        for mine, theirs, empty in _placements(board, self.painting, point):
            if not (mine & ~own or theirs & ~other or empty & (own | other)):
                return tuple((each,) for each in members(mine | theirs | empty))
        return None

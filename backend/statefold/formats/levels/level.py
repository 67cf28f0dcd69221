"""A level, both as a file spells it and once it has been checked."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from statefold.errors import BadInputError, TooLargeError

Family = Literal["sokoban", "rush-hour", "blocks"]
FAMILY_NAMES: dict[Family, str] = {"sokoban": "Sokoban", "rush-hour": "Rush Hour", "blocks": "Sliding blocks"}

MAX_SIDE = 100
"""The most rows or columns that are read. A game file's board has a lower limit of its own."""
WALL = "#"
EMPTY = "."

Square = tuple[int, int]
"""A column and a row, from 0 at the top left."""


@dataclass(frozen=True)
class Level:
    """A level that can be played, in its family's plainest spelling."""

    family: Family
    title: str
    rows: tuple[str, ...]
    """All are of one length. Sokoban's have the `.xsb` symbols and `-` for floor; the others' have letters, . and #."""
    goal: tuple[str, ...] = ()
    """For cars and blocks, rows like those, with only the pieces that must reach a place, each in that place."""
    notes: tuple[str, ...] = ()
    """What was assumed."""


@dataclass(frozen=True)
class LevelRow:
    """A row of a board, and where the file has it."""

    symbols: str
    line: int
    columns: tuple[int, ...]
    """For each symbol, its column in that line, from 1."""


@dataclass(frozen=True)
class LevelGrid:
    """A board's rows, unchecked."""

    source: str
    """What messages call the file."""
    rows: tuple[LevelRow, ...]

    def __post_init__(self) -> None:
        for number, row in enumerate(self.rows, 1):
            if max(number, len(row.symbols)) > MAX_SIDE:
                raise too_large(self.source, row.line)

    def symbols(self) -> dict[Square, str]:
        """In reading order."""
        return {(x, y): symbol for y, row in enumerate(self.rows) for x, symbol in enumerate(row.symbols)}

    def error(self, cause: str, square: Square | None = None) -> BadInputError:
        """Blames a square, or else the board's first line."""
        row = self.rows[square[1] if square else 0]
        column = f", column {row.columns[square[0]]}" if square else ""
        return BadInputError(f"{self.source}, line {row.line}{column}: {cause}", line=row.line)


@dataclass(frozen=True)
class Line:
    number: int
    text: str


@dataclass(frozen=True)
class LevelEntry:
    """One of a file's levels, found but not yet read, so that a bad level spoils no other."""

    title: str
    """Empty if the file gives none."""
    board: tuple[Line, ...]
    goal: tuple[Line, ...] = ()


def too_large(source: str, line: int) -> TooLargeError:
    return TooLargeError(f"{source}, line {line}: the board has more than {MAX_SIDE} rows or columns.", line=line)


def beside(square: Square) -> Iterator[Square]:
    x, y = square
    yield from ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1))


def connected(start: Square, among: Collection[Square]) -> list[Square]:
    """The squares that steps through `among` reach from `start`, nearest first."""
    found = [start]
    seen = {start}
    for square in found:
        fresh = [other for other in beside(square) if other in among and other not in seen]
        seen.update(fresh)
        found += fresh
    return found


def squares_of(rows: tuple[str, ...]) -> dict[str, list[Square]]:
    """Where each symbol is, in reading order."""
    found: dict[str, list[Square]] = {}
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            found.setdefault(symbol, []).append((x, y))
    return found


def shape_of(squares: list[Square]) -> tuple[Square, ...]:
    """The squares, moved up and left as far as they go."""
    left = min(x for x, _ in squares)
    top = min(y for _, y in squares)
    return tuple((x - left, y - top) for x, y in squares)


def as_rows(symbols: dict[Square, str], width: int, height: int, blank: str = EMPTY) -> tuple[str, ...]:
    return tuple("".join(symbols.get((x, y), blank) for x in range(width)) for y in range(height))

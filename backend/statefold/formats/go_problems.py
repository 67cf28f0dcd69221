"""A life-and-death problem, as a file or a link holds it."""

import re
from functools import cached_property
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from statefold.documents import Document, PlacedError
from statefold.errors import quoted

COLUMNS = "abcdefghjklmnopqrstuvwxyz"
"""Go's boards have no column i."""
MAX_SIDE = len(COLUMNS)
STONES = "BW"
PLAYERS = ("black", "white")
EMPTY = "."

Place = tuple[int, int]
"""A column and a row, from the top left."""

_SPELLINGS = str.maketrans("bxXwoO+,", "BBBWWW..")


class GoProblem(Document):
    family: Literal["go"]
    title: str = Field(default="Go problem", min_length=1, max_length=80)
    board: str = Field(max_length=4_000)
    """Rows from the top, on lines of their own or joined by slashes. B is black, W white and a dot empty."""
    target: list[str] = Field(default=[], max_length=MAX_SIDE**2)
    """A stone of each chain that must live. Without any, the largest chain of the largest enclosed group."""
    region: list[str] = Field(default=[], max_length=MAX_SIDE**2)
    """The points to play on. Without any, all that the attacker encloses with the target."""
    first: Literal["black", "white"] | None = None
    """Without it, the attacker."""

    @field_validator("board")
    @classmethod
    def _rectangle(cls, text: str) -> str:
        # YAML folds the lines of a plain value into one, with spaces between them.
        rows = re.split(r"[/\n]", text.strip()) if re.search(r"[/\n]", text.strip()) else text.split()
        rows = [row for each in rows if (row := "".join(each.split()).translate(_SPELLINGS))]
        if not rows or max(len(rows), len(rows[0])) > MAX_SIDE:
            raise ValueError(f"a board has 1 to {MAX_SIDE} rows and columns")
        for number, row in enumerate(rows, 1):
            if stray := re.search(r"[^BW.]", row):
                raise ValueError(f"row {number} holds {quoted(stray[0])}. Write B, W or a dot for each point")
            if len(row) != len(rows[0]):
                raise ValueError(f"row {number} has {len(row)} points, but the first has {len(rows[0])}")
        return "/".join(rows)

    @model_validator(mode="after")
    def _points_exist(self) -> Self:
        for field, names in (("target", self.target), ("region", self.region)):
            for index, name in enumerate(names):
                if name.lower() not in self.places:
                    last = self.name((len(self.rows[0]) - 1, 0))
                    raise PlacedError(f"{quoted(name)} is not on the board, which runs from a1 to {last}", field, index)
        return self

    @cached_property
    def rows(self) -> list[str]:
        return self.board.split("/")

    @cached_property
    def cells(self) -> dict[Place, str]:
        """In reading order."""
        return {(x, y): cell for y, row in enumerate(self.rows) for x, cell in enumerate(row)}

    @cached_property
    def places(self) -> dict[str, Place]:
        return {self.name(place): place for place in self.cells}

    def name(self, place: Place) -> str:
        return f"{COLUMNS[place[0]]}{len(self.rows) - place[1]}"

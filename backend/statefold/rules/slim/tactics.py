"""Tic-tac-toe in Lawler and Selfridge's terms, and its tactical play, which is all that REO knows.

Cells are the digits 1 to 9, row by row. A player's marks are a string of them, and so is a game, in the order of play.
"""

from typing import Literal, NamedTuple

CELLS = "123456789"
LINES = ("123", "456", "789", "147", "258", "369", "159", "357")

Opponent = Literal["highly-structured", "structured", "unstructured"]
PREFERENCES: dict[Opponent, tuple[str, ...]] = {
    "highly-structured": ("5", "1379", CELLS),
    "structured": ("13579", CELLS),
    "unstructured": (CELLS,),
}
"""With nothing to win or block, it takes any free cell of the first set that has one."""


class TacticalChoice(NamedTuple):
    rule: Literal["win", "block", "prefer"]
    cells: str


def line_in(marks: str) -> str | None:
    return next((line for line in LINES if all(cell in marks for cell in line)), None)


def free_cells(taken: str) -> str:
    return "".join(cell for cell in CELLS if cell not in taken)


def threats(mine: str, theirs: str) -> str:
    """The free cells that would complete a line of mine."""
    gaps = [gap for line in LINES if len(gap := [cell for cell in line if cell not in mine]) == 1]
    return "".join(cell for cell in free_cells(theirs) if [cell] in gaps)


def tactic(mine: str, theirs: str, style: Opponent) -> TacticalChoice:
    if wins := threats(mine, theirs):
        return TacticalChoice("win", wins)
    if blocks := threats(theirs, mine):
        return TacticalChoice("block", blocks)
    liked = ("".join(cell for cell in cells if cell not in mine + theirs) for cells in PREFERENCES[style])
    return TacticalChoice("prefer", next(filter(None, liked)))

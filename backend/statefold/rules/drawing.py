"""How a game's positions look, as data, so that one component draws every game."""

from dataclasses import dataclass
from typing import Literal

Shape = Literal["cross", "ring", "dark-disc", "light-disc"]
PieceShape = Literal["disc", "square", "cross", "ring", "peg", "box", "keeper", "car"]
Tone = Literal["dark", "light", "tinted", "red", "brown"]
Style = Literal["cells", "links", "chequered", "squares", "hexagons", "holes", "plain", "cards"]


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
class Kind:
    """A piece with a look of its own."""

    letter: str
    name: str
    tone: Tone
    path: str
    """An SVG path around 0 0, where neighbouring points are 100 apart."""
    text: str = ""
    """Written on it."""
    detail: str = ""
    """A path of lines drawn on it, such as a car's windows."""
    covers: tuple[tuple[int, int], ...] = ()
    """A block's other squares, as steps right and down from its first. Cells have its letter on each of them."""
    joins: bool = False
    """Whether neighbouring squares with its letter are drawn as one shape, as the two under a domino are."""


@dataclass(frozen=True)
class GoalArea:
    """Points that pieces must reach."""

    letters: str
    points: tuple[int, ...]


@dataclass(frozen=True)
class Drawing:
    """All that a page needs to draw a game's boards."""

    style: Style
    """`plain` has links but no dots, and `holes` are a peg board's. `cards` have no points, and show `lines`."""
    points: list[Point]
    links: list[tuple[int, int]]
    pieces: list[Piece]
    """The two players."""
    in_hand: int = 0
    """How many pieces each player starts with in hand; 0 if they are not counted."""
    asks_mover: bool = False
    """Whether the pieces alone leave open who moves."""
    kinds: tuple[Kind, ...] = ()
    """If there are any, cells hold their letters and not the players'."""
    scenery: str = ""
    """What always stands on the last points. A board's cells leave those out."""
    players: int = 2
    """1 for a puzzle, and 0 for a graph that nobody wins."""
    borders: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """Each edge that a player must reach: the player, and the points along it."""
    walls: tuple[tuple[float, float], ...] = ()
    """The places of cells that nothing enters. They are not points."""
    goals: tuple[GoalArea, ...] = ()

    def anchored(self, cells: str) -> str:
        """The cells, with each block's letter left only on its first square, which is where it is drawn from."""
        numbers = {(point.x, point.y): number for number, point in enumerate(self.points)}
        covers = {kind.letter: kind.covers for kind in self.kinds}
        letters = list(cells)
        for number, point in enumerate(self.points[: len(cells)]):
            for across, down in covers.get(letters[number], ()):
                if (point.x + across, point.y + down) in numbers:
                    letters[numbers[point.x + across, point.y + down]] = "."
        return "".join(letters)


@dataclass(frozen=True, slots=True)
class BoardPicture:
    """One position, ready to draw."""

    notation: str
    """It holds no comma, @ or ~, which links use to join names."""
    cells: str
    """A letter or a dot for each point of the drawing."""
    mover: int
    hands: tuple[int, int] = (0, 0)
    lines: tuple[str, ...] = ()
    """A card's caption and then its attributes, or the counters beside a board."""

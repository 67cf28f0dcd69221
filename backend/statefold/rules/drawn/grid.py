"""A drawn game's board by the numbers of its points, and the ways that a picture can lie on it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from math import sqrt
from string import ascii_lowercase
from typing import TYPE_CHECKING, NamedTuple

from statefold.rules.drawn.pictures import GAP, WALL, Square

if TYPE_CHECKING:
    from statefold.rules.drawn.definition import DrawnBoard


class Lattice(NamedTuple):
    steps: dict[str, Square]
    """Each direction's step, clockwise from the right."""
    usual: tuple[str, ...]
    """The directions of a point's neighbours."""
    row_turn: int = 2
    """How many directions on from the right it is to the next row's square of the same column."""
    shift: float = 0
    """How far each row lies to the right of the one above."""
    row_height: float = 1


_EIGHT = ("right", "down-right", "down", "down-left", "left", "up-left", "up", "up-right")
_SIX = tuple(name for name in _EIGHT if name not in ("down", "up"))


def _steps(names: Sequence[str], *first_half: Square) -> dict[str, Square]:
    return dict(zip(names, [*first_half, *((-x, -y) for x, y in first_half)], strict=True))


LATTICES = {
    "square": Lattice(_steps(_EIGHT, (1, 0), (1, 1), (0, 1), (-1, 1)), _EIGHT[::2]),
    "hexagonal": Lattice(_steps(_SIX, (1, 0), (0, 1), (-1, 1)), _SIX, 1, 0.5, sqrt(3) / 2),
    "triangular": Lattice(_steps(_SIX, (1, 0), (1, 1), (0, 1)), _SIX, 2, -0.5, sqrt(3) / 2),
    "drawn": Lattice(_steps(("right", "left"), (1, 0)), ("right", "left")),
}

Placing = Sequence[int | None]
"""The point under each cell of a picture, if there is one."""


class Grid:
    """Points are numbered in reading order. Walls and gaps are not points."""

    names: list[str]
    places: list[tuple[float, float]]
    squares: list[Square]
    walls: list[Square]
    start: str
    """A letter or a dot for each point."""
    links: list[tuple[int, int]]
    areas: dict[str, list[int]]

    def __init__(self, board: "DrawnBoard"):
        self.lattice = LATTICES[board.grid]
        signs = {(x, y): sign for y, row in enumerate(board.rows) for x, sign in enumerate(row)}
        self.walls = [square for square, sign in signs.items() if sign == WALL]
        self.squares = [square for square, sign in signs.items() if sign not in (WALL, GAP)]
        self.start = "".join(signs[square] for square in self.squares)
        self.size = len(self.squares)
        self._at = {square: point for point, square in enumerate(self.squares)}
        self._lines: list[list[int]] | None = None
        if board.grid == "drawn":
            self._read_points(board)
        else:
            self._read_squares(len(board.rows))
        self.numbers = {name: point for point, name in enumerate(self.names)}
        for name, members in board.areas.items():
            self.areas[name] = sorted({self.numbers[each] for each in members if each in self.numbers})

    def _read_points(self, board: "DrawnBoard") -> None:
        self.names = [name for name, _, _ in board.points]
        self.places = [(x, y) for _, x, y in board.points]
        numbers = {name: point for point, name in enumerate(self.names)}
        self._lines = [[numbers[name] for name in line] for line in board.lines]
        self.links = sorted({(min(pair), max(pair)) for line in self._lines for pair in pairwise(line)})
        self.longest = max(map(len, self._lines), default=1)
        self.areas = {}

    def _read_squares(self, height: int) -> None:
        self.names = [f"{ascii_lowercase[x]}{height - y}" for x, y in self.squares]
        self._leftmost = min(x + y * self.lattice.shift for x, y in self.squares + self.walls)
        self.places = [self.place_of(square) for square in self.squares]
        beside = ((point, self.stepped(point, way)) for point, way in product(range(self.size), self.lattice.usual))
        self.links = [(point, other) for point, other in beside if other is not None and point < other]
        self.longest = 1 + max(map(max, self.squares))
        rows: dict[int, list[int]] = {}
        for point, (_, y) in enumerate(self.squares):
            rows.setdefault(y, []).append(point)
        self.areas = {
            "top": rows[min(rows)],
            "bottom": rows[max(rows)],
            "left": [row[0] for row in rows.values()],
            "right": [row[-1] for row in rows.values()],
        }

    def place_of(self, square: Square) -> tuple[float, float]:
        """Where a square of a grid is drawn."""
        x, y = square
        return x + y * self.lattice.shift - self._leftmost, round(y * self.lattice.row_height, 4)

    def stepped(self, point: int, direction: str) -> int | None:
        x, y = self.squares[point]
        across, down = self.lattice.steps[direction]
        return self._at.get((x + across, y + down))

    def covered(self, point: int, shape: Sequence[Square]) -> list[int] | None:
        """The points under a piece whose first square is here, or None if it does not fit."""
        x, y = self.squares[point]
        squares = [(x + across, y + down) for across, down in shape]
        return [self._at[square] for square in squares] if all(square in self._at for square in squares) else None

    def beyond(self, point: int, directions: Sequence[str]) -> set[int]:
        """The points that any steps in these directions lead to."""
        found = {point}
        waiting = [point]
        while waiting:
            last = waiting.pop()
            fresh = {each for way in directions if (each := self.stepped(last, way)) is not None} - found
            found |= fresh
            waiting += fresh
        return found - {point}

    def placings(self, squares: Sequence[Square], directions: Sequence[str], *, mirrored: bool) -> Iterator[Placing]:
        """Every way to lay a picture's squares, with square 0 0 on a point."""
        directions = list(dict.fromkeys(directions or self.lattice.usual))
        if len(squares) == 1:
            yield from ([point] for point in range(self.size))
        elif self._lines is not None:
            for line in (each if way == "right" else each[::-1] for way in directions for each in self._lines):
                for first in range(len(line)):
                    yield [line[first + x] if 0 <= first + x < len(line) else None for x, _ in squares]
        else:
            for turned in dict.fromkeys(self._turned(squares, directions, mirrored=mirrored)):
                for x, y in self.squares:
                    yield [self._at.get((x + across, y + down)) for across, down in turned]

    def _turned(
        self, squares: Sequence[Square], directions: Sequence[str], *, mirrored: bool
    ) -> Iterator[tuple[Square, ...]]:
        names = list(self.lattice.steps)
        for direction, hand in product(directions, (1, -1) if mirrored else (1,)):
            right = self.lattice.steps[direction]
            down = self.lattice.steps[names[(names.index(direction) + hand * self.lattice.row_turn) % len(names)]]
            yield tuple((x * right[0] + y * down[0], x * right[1] + y * down[1]) for x, y in squares)

"""The 8-puzzle. A key has four bits for each cell's tile, row by row, and 0 for the gap."""

import re
from itertools import combinations

import numpy as np

from statefold.errors import BadInputError, quoted
from statefold.kernels import I64, U8, Flags
from statefold.rules.attributes import Attribute
from statefold.rules.drawing import Drawing, Kind, Point
from statefold.rules.game import misread
from statefold.rules.puzzles.puzzle import SIDES, Puzzle, PuzzleBoard, slab

_MARKS = ".12345678"
_CELLS = np.arange(9)
_SLIDES = {-3: "up", 3: "down", -1: "left", 1: "right"}
_STEPS = abs(_CELLS[:, None] // 3 - _CELLS // 3) + abs(_CELLS[:, None] % 3 - _CELLS % 3)
_FARTHEST = 22
"""The most that the tiles' distances from their places can add up to."""
_LINES = [*_CELLS.reshape(3, 3).tolist(), *_CELLS.reshape(3, 3).T.tolist()]
_AT_HOME = "abcdefgh"
"""The letters of the tiles when they are in their places."""
_DRAWING = Drawing(
    style="plain",
    points=[Point(f"row {y + 1} column {x + 1}", x, y) for y in range(3) for x in range(3)],
    links=[],
    pieces=SIDES,
    kinds=(
        *(Kind(mark, f"tile {mark}", "light", slab(88, 88, 14), mark) for mark in _MARKS[1:]),
        *(Kind(letter, f"tile {i + 1}", "tinted", slab(88, 88, 14), str(i + 1)) for i, letter in enumerate(_AT_HOME)),
    ),
)


def _key(marks: str) -> int:
    return sum(_MARKS.index(mark) << 4 * cell for cell, mark in enumerate(marks))


def _tiles(keys: I64) -> I64:
    """A row for each position, with each cell's tile."""
    return keys[:, None] >> 4 * _CELLS & 15


def _gaps(keys: I64) -> I64:
    cells: I64 = _tiles(keys).argmin(axis=1)
    return cells


def _conflicts(tiles: I64) -> I64:
    """How many pairs of tiles are in their own row or column, but must pass each other."""
    count = np.zeros(len(tiles), np.int64)
    for line in _LINES:
        belongs = np.array([tile - 1 in line for tile in range(9)])
        for a, b in combinations(line, 2):
            count += belongs[tiles[:, a]] & belongs[tiles[:, b]] & (tiles[:, a] > tiles[:, b])
    return count


class TileBoard(PuzzleBoard):
    def cells(self, keys: I64) -> U8:
        tiles = _tiles(keys)
        return np.where(tiles == _CELLS + 1, tiles + len(_AT_HOME), tiles).astype(np.uint8)


class EightPuzzle(Puzzle):
    name = title = fingerprint = "8-puzzle"
    rules = (
        "Eight numbered tiles lie in a frame of nine cells. A move slides a tile into the gap. "
        "Put the tiles in order, row by row, with the gap last. A tile is tinted when it is in its place."
    )
    start = _key("8672543.1")
    goal = _key("12345678.")
    board = TileBoard(
        _DRAWING,
        _MARKS[1:] + _AT_HOME,
        links=[(a, b) for a, b in combinations(range(9), 2) if _STEPS[a, b] == 1],
        sets={"edge": [0, 1, 2, 3, 5, 6, 7, 8], "corners": [0, 2, 6, 8]},
        piece_word="tile",
        point_word="cell",
    )

    def tries(self, keys: I64) -> tuple[I64, Flags]:
        gaps = _gaps(keys)[:, None]
        sources = (gaps - np.array(list(_SLIDES))) % 9
        tiles = keys[:, None] >> 4 * sources & 15
        return keys[:, None] ^ tiles << 4 * sources ^ tiles << 4 * gaps, _STEPS[gaps, sources] == 1

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        tiles = _tiles(keys)
        steps = _STEPS[_CELLS, tiles - 1] * (tiles > 0)
        home = tiles == _CELLS + 1
        placed = home.sum(axis=1)
        done = ("unfinished", "finished")
        return {
            "phase": Attribute.of("Phase", ("scrambled", "taking shape", "nearly done"), placed // 3),
            "stage": Attribute.of("Stage", [f"{count} in place" for count in range(9)], placed),
            "misplaced": Attribute.of("The number of misplaced tiles", range(9), 8 - placed),
            "distance": Attribute.of("The tiles' total distance from home", range(_FARTHEST + 1), steps.sum(axis=1)),
            "conflicts": Attribute.of(
                "The number of pairs reversed in their own line", (0, 1, 2, "3 or more"), _conflicts(tiles).clip(max=3)
            ),
            "gap": Attribute.of("The gap", ("in the centre", "on a side", "in a corner"), _STEPS[4, _gaps(keys)]),
            "top-row": Attribute.of("The top row", done, home[:, :3].all(axis=1)),
            "left-column": Attribute.of("The left column", done, home[:, ::3].all(axis=1)),
        }

    def parse(self, text: str) -> int:
        marks = re.sub(r"[0_-]", ".", re.sub(r"[\s/,]", "", text))
        if sorted(marks) != list(_MARKS):
            raise misread(text, "give the tiles 1 to 8 once each, row by row, with a dot for the gap: '123/456/78.'")
        if (inversions := sum(a > b for a, b in combinations(marks.replace(".", ""), 2))) % 2:
            raise BadInputError(
                f"{quoted(text)} cannot be solved: read row by row, the number of pairs of tiles out of order is odd "
                f"({inversions}), and every move keeps it odd. Swap any two tiles to make it solvable."
            )
        return _key(marks)

    def notations(self, keys: I64) -> list[str]:
        texts = ("".join(_MARKS[tile] for tile in tiles) for tiles in _tiles(keys).tolist())
        return [f"{marks[:3]}/{marks[3:6]}/{marks[6:]}" for marks in texts]

    def move_names(self, parents: I64, children: I64) -> list[str]:
        sources, targets, *_ = self.motions(parents, children)
        moves = zip((parents >> 4 * sources & 15).tolist(), (targets - sources).tolist(), strict=True)
        return [f"{tile} {_SLIDES[slide]}" for tile, slide in moves]

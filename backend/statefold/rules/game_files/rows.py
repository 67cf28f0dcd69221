"""The straight rows of a board's drawing, whether or not its rules count them as lines."""

from collections.abc import Iterator
from itertools import pairwise
from math import isclose

from statefold.rules.game_files.definition import BoardDefinition

ACROSS_AND_DOWN = [(1, 0), (0, 1)]
DIAGONALS = [(1, 1), (-1, 1)]
_TOLERANCE = 1e-6


def _ray(board: BoardDefinition, start: str, direction: tuple[int, int]) -> list[tuple[float, str]]:
    """The points from `start` in a direction, nearest first, each with a measure of its distance."""
    across, down = direction
    left, top = board.points[start]
    offsets = {name: (x - left, y - top) for name, (x, y) in board.points.items()}
    in_line = [
        (x * across + y * down, name) for name, (x, y) in offsets.items() if abs(x * down - y * across) < _TOLERANCE
    ]
    return sorted((distance, name) for distance, name in in_line if distance >= 0)


def straight_rows(board: BoardDefinition, length: int, directions: list[tuple[int, int]]) -> Iterator[list[str]]:
    """Each run of `length` evenly spaced points in one of the directions, with no other point between them."""
    for direction in directions:
        for start in board.points:
            run = _ray(board, start, direction)[:length]
            gaps = [far - near for (near, _), (far, _) in pairwise(run)]
            if len(run) == length and all(isclose(gap, gaps[0], abs_tol=_TOLERANCE) for gap in gaps):
                yield [name for _, name in run]

"""Double threats, described without saying where on the board they lie."""

from collections.abc import Iterator
from itertools import combinations

Fork = tuple[int, int, int]
"""The lengths of two lines, and how many points they share."""


def _pairs(lines: list[int], own: int, other: int, lacking: int) -> Iterator[tuple[Fork, int, int]]:
    near = [line for line in lines if not line & other and (line & ~own).bit_count() == lacking]
    for a, b in combinations(sorted(near, key=int.bit_count), 2):
        yield (a.bit_count(), b.bit_count(), (a & b).bit_count()), a, b


def forks(lines: list[int], own: int, other: int) -> list[tuple[Fork, tuple[int, int]]]:
    """Two lines that each lack one piece, on different points."""
    return [(fork, (a, b)) for fork, a, b in _pairs(lines, own, other, 1) if not a & b & ~own]


def forks_in_one_move(lines: list[int], own: int, other: int) -> list[Fork]:
    """Those that one more piece would make."""
    return [fork for fork, a, b in _pairs(lines, own, other, 2) if (a & b & ~own).bit_count() == 1]

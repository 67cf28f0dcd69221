"""The geometry of a square or hexagonal grid: its neighbours, straight runs, turns and flips."""

from math import sqrt
from string import ascii_lowercase

import numpy as np

from statefold.formats.graph import GraphGrid
from statefold.rules.symmetry import Permutation

Direction = tuple[int, int]
"""A step in columns and rows."""


def column_letters(column: int) -> str:
    """From 0: a to z, then aa."""
    rounds, letter = divmod(column, len(ascii_lowercase))
    return (column_letters(rounds - 1) if rounds else "") + ascii_lowercase[letter]


def place_points(grid: GraphGrid) -> list[tuple[float, float]]:
    """Where each point is drawn. Neighbours are 1 apart."""
    if grid.hexagonal:
        return [(point.column + point.row / 2, point.row * sqrt(3) / 2) for point in grid.points]
    return [(point.column, point.row) for point in grid.points]


def line_directions(grid: GraphGrid) -> list[Direction]:
    return [(1, 0), (0, 1), (-1, 1)] if grid.hexagonal else [(1, 0), (0, 1), (1, 1), (-1, 1)]


def straight_runs(grid: GraphGrid, direction: Direction, length: int) -> list[list[int]]:
    """Every run of so many points in one direction."""
    numbers = {(point.column, point.row): number for number, point in enumerate(grid.points)}
    across, down = direction
    runs = ([(column + i * across, row + i * down) for i in range(length)] for column, row in numbers)
    return [[numbers[place] for place in run] for run in runs if all(place in numbers for place in run)]


def neighbour_pairs(grid: GraphGrid) -> list[tuple[int, int]]:
    """The pairs of points whose cells share a side."""
    directions = line_directions(grid)[: 3 if grid.hexagonal else 2]
    return [(a, b) for direction in directions for a, b in straight_runs(grid, direction, 2)]


def turns_and_flips(grid: GraphGrid) -> list[Permutation]:
    """Those that map the grid onto itself, as where each sends each point. The first is the identity."""
    places = np.array([(point.column, point.row) for point in grid.points])
    numbers = {tuple(place): number for number, place in enumerate((places - places.min(axis=0)).tolist())}
    turn = np.array([[0, 1], [-1, 1 if grid.hexagonal else 0]])
    found = set()
    for times in range(6 if grid.hexagonal else 4):
        turned = places @ np.linalg.matrix_power(turn, times)
        for moved in (turned, turned[:, ::-1]):
            images = list(map(tuple, (moved - moved.min(axis=0)).tolist()))
            if numbers.keys() == set(images):
                found.add(tuple(numbers[image] for image in images))
    return sorted(found)

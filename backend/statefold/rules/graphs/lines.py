"""Finding the lines of a game on a grid: the straight runs that end it when one player fills them."""

from typing import NamedTuple

import numpy as np

from statefold.formats.graph import GraphGrid
from statefold.kernels import U8, Flags
from statefold.outcomes import win_for
from statefold.rules.graphs.grids import line_directions, straight_runs


class FoundLines(NamedTuple):
    lines: list[list[int]]
    maker_wins: bool


def _fills_a_run(pieces: Flags, runs: list[list[int]]) -> Flags:
    filled = np.zeros(pieces.shape[1], np.bool_)
    for run in runs:
        filled |= pieces[run].all(axis=0)
    return filled


def find_lines(grid: GraphGrid, cells: U8, endings: U8) -> FoundLines:
    """The shortest runs that always win, or always lose, for whoever fills one.

    They must do so in at least half of the directions in which they fit. That leaves out a run that only happens to
    end the game, such as the short diagonal of Hex.
    """
    pieces = [np.array([symbol in own for symbol in grid.symbols])[cells.T] for own in grid.pieces]
    for length in range(2, len(grid.points) + 1):
        by_direction = [runs for way in line_directions(grid) if (runs := straight_runs(grid, way, length))]
        made = [[_fills_a_run(own, runs) for own in pieces] for runs in by_direction]
        if not np.any(made):
            break
        for maker_wins in (True, False):
            wanted = [win_for(player if maker_wins else 1 - player) for player in (0, 1)]
            decisive = [
                runs
                for runs, (first, second) in zip(by_direction, made, strict=True)
                if (first | second).any()
                and (endings[first] == wanted[0]).all()
                and (endings[second] == wanted[1]).all()
            ]
            if 2 * len(decisive) >= len(by_direction):
                return FoundLines([run for runs in decisive for run in runs], maker_wins)
    return FoundLines([], maker_wins=False)

"""Cutting a puzzle's shortest solution into a few subgoals, at the doors between its regions."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np

from statefold.explain.guide.landmarks import Landmarks
from statefold.explain.guide.solutions import SolutionGraph
from statefold.kernels import I64
from statefold.views.folded import Folded
from statefold.views.regions import regions_at

_MOST_SUBGOALS = 7
_LARGEST_SHARE = 1 / 4
"""A subgoal with more of the solution's moves than this is cut again."""
_SMALLEST_SHARE = 1 / 16
_FEWEST_MOVES = 2


@dataclass(frozen=True)
class Subgoal:
    text: str
    last: int
    """The number of its last move in the solution, from 1."""
    shaded: list[int]


def _choose_doors(line: I64, levels: list[I64]) -> dict[int, I64]:
    """Moves of the solution, numbered from 1, each with the level at which it leaves a region for good.

    `levels` give each node's region, the coarsest first. The longest stretch is cut first, at a door between the
    largest regions that it crosses, and near its middle.
    """
    length = len(line) - 1
    fewest = max(_FEWEST_MOVES, int(length * _SMALLEST_SHARE))
    exits = [len(line) - np.unique(level[line[::-1]], return_index=True)[1] for level in levels]
    chosen: dict[int, I64] = {}
    stretches = [(0, length)]
    while stretches and len(chosen) + 1 < _MOST_SUBGOALS:
        first, last = max(stretches, key=lambda stretch: stretch[1] - stretch[0])
        stretches.remove((first, last))
        if last - first <= ceil(length * _LARGEST_SHARE):
            break
        for level, doors in zip(levels, exits, strict=True):
            room = np.minimum(doors - first, last - doors)
            if room.max() >= fewest:
                door = int(doors[room.argmax()])
                chosen[door] = level
                stretches += [(first, door), (door, last)]
                break
    return dict(sorted(chosen.items()))


def find_subgoals(graph: SolutionGraph, regions: Folded | None) -> list[Subgoal]:
    """`regions` is the graph's space, folded into regions. Without it, the whole solution is one subgoal."""
    line = graph.line
    if len(line) < 2:
        return []
    keys = graph.positions.keys
    landmarks = Landmarks(graph.positions.game)
    levels = [regions_at(regions, step).of_positions for step in range(regions.last_step, 0, -1)] if regions else []
    doors = _choose_doors(line, levels)
    subgoals = []
    for first, last in pairwise([0, *doors]):
        level = doors[last]
        left, entered = (keys[level == level[node]] for node in line[last - 1 : last + 1])
        text, shaded = landmarks.of_door(int(keys[line[first]]), int(keys[line[last]]), left, entered)
        subgoals.append(Subgoal(text, last, shaded))
    text, shaded = landmarks.of_finish(int(keys[line[max(doors, default=0)]]), int(keys[line[-1]]))
    return [*subgoals, Subgoal(text, len(line) - 1, shaded)]

"""The figures by which two puzzles, or two graphs, are compared."""

from dataclasses import dataclass

import numpy as np

from statefold.explain.guide.overview import Answers, find_deadlocks
from statefold.explain.guide.solutions import PuzzleCounts
from statefold.searches import breadth_first, components
from statefold.views.folded import Folded


@dataclass(frozen=True)
class GraphCounts:
    """Of the nodes that the starts reach."""

    starts: int
    farthest: int
    """The most moves that it takes to reach a node."""
    components: int
    """The strongly connected ones."""
    largest_component: int


@dataclass(frozen=True)
class SpaceFigures:
    """The first two are None where they do not apply, or the space does not fit in memory."""

    puzzle: PuzzleCounts | None
    graph: GraphCounts | None
    """Of a graph with no outcomes."""
    deadlocks: int | None
    """None unless it is an imported graph."""
    nearest_deadlock: int | None
    """The length of the shortest trace from a declared start to one."""


def _count_graph(folded: Folded) -> GraphCounts:
    space = folded.real.space
    depths = breadth_first(space.offsets, space.targets, space.starts.astype(np.int64))[1]
    sizes = np.bincount(components(space.offsets, space.targets, np.ones(len(space.targets), np.bool_)))
    return GraphCounts(len(space.starts), int(depths.max()), len(sizes), int(sizes.max()))


def count_figures(folded: Folded, answers: Answers) -> SpaceFigures:
    puzzle = answers.puzzle_figures()
    deadlocks = find_deadlocks(folded)
    reachable = [each.length for each in deadlocks.listed if each.is_reachable] if deadlocks else []
    return SpaceFigures(
        puzzle=puzzle.counts if puzzle else None,
        graph=_count_graph(folded) if not folded.game.player_count and folded.fits_in_memory else None,
        deadlocks=deadlocks.total if deadlocks else None,
        nearest_deadlock=min(reachable, default=None),
    )

"""Cutting a puzzle's shortest solution into a few subgoals."""

from dataclasses import dataclass

from statefold.explain.guide.solutions import SolutionGraph


@dataclass(frozen=True)
class Subgoal:
    text: str
    last: int
    """The number of its last move in the solution, from 1."""
    shaded: list[int]


def find_subgoals(graph: SolutionGraph) -> list[Subgoal]:
    return [Subgoal("Solve it", len(graph.line) - 1, [])] if len(graph.line) > 1 else []

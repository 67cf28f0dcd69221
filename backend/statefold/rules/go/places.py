"""Sets of points on a Go board."""

from collections.abc import Collection, Iterable

from statefold.formats.go_problems import EMPTY, STONES, GoProblem, Place

Places = frozenset[Place]


def beside(places: Iterable[Place]) -> set[Place]:
    """The neighbours of some places, on the board or off it."""
    return {near for x, y in places for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))}


def joined(seeds: Iterable[Place], within: Collection[Place]) -> Places:
    found = set(seeds)
    edge = set(found)
    while edge := {place for place in beside(edge) if place in within} - found:
        found |= edge
    return frozenset(found)


def parts(places: Collection[Place]) -> list[Places]:
    left = set(places)
    found = []
    while left:
        found.append(joined([min(left)], left))
        left -= found[-1]
    return found


class Stones:
    """A problem's board, as sets of points. Lists are by player."""

    def __init__(self, problem: GoProblem):
        self.board = frozenset(problem.cells)
        *self.of, self.empty = (
            frozenset(place for place, cell in problem.cells.items() if cell == mark) for mark in STONES + EMPTY
        )
        self.chains = [parts(stones) for stones in self.of]

    def liberties(self, places: Iterable[Place]) -> Places:
        return self.empty & beside(places)

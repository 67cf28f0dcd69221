"""A puzzle's solutions: a shortest one, how many there are, the positions that they all pass, and the fatal moves.

Everything here is of real positions, so that no figure depends on the symmetry setting.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

from statefold.arrays import offsets_of
from statefold.engine.positions import Positions, as_keys
from statefold.kernels import I32, I64, AnyArray, Flags
from statefold.outcomes import FIRST_WINS
from statefold.searches import breadth_first, components

_MOVES_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class PuzzleCounts:
    """The counts of solutions are decimal digits, since they may be of any size."""

    positions: int
    moves: int
    shortest: int | None
    """None if the start cannot be solved."""
    solutions: str
    """The shortest ones."""
    all_solutions: str | None
    """None if there are endlessly many."""
    unsolvable: int
    fatal_moves: int
    """From a position that can be solved to one that cannot."""
    bottlenecks: int


@dataclass(frozen=True)
class PuzzleFigures:
    """It is stored as a result."""

    counts: PuzzleCounts
    line: I64
    """The keys along a shortest solution, from the start."""
    bottlenecks: I64
    """The places in the line of the positions that every solution passes, other than its first and last."""


def _pairs(sources: AnyArray, targets: AnyArray) -> Iterator[tuple[int, int]]:
    for first in range(0, len(sources), _MOVES_AT_ONCE):
        batch = slice(first, first + _MOVES_AT_ONCE)
        yield from zip(sources[batch].tolist(), targets[batch].tolist(), strict=True)


def _count_paths(start: int, sources: AnyArray, targets: AnyArray) -> int:
    """From the start to the nodes with no move. A node's moves come together, and after every move into it."""
    ways = {start: 1}
    current = -1
    count = 0
    for source, target in _pairs(sources, targets):
        if source != current:
            current = source
            count = ways.pop(source, 0)  # the numbers can be long, so only those still needed are kept
        ways[target] = ways.get(target, 0) + count
    return sum(ways.values())


def _digits(count: int) -> str:
    return str(Decimal(count))  # `str` refuses an integer of over 4,300 digits


def _strong_components(size: int, sources: AnyArray, targets: AnyArray) -> I32:
    offsets = offsets_of(np.bincount(sources, minlength=size))
    ordered = targets[np.argsort(sources, kind="stable")].astype(np.int32)
    return components(offsets, ordered, np.ones(len(ordered), np.bool_))


class SolutionGraph:
    """A puzzle's space, with its moves as a list. `positions` must be real ones, with no symmetry."""

    def __init__(self, positions: Positions):
        space = positions.space
        self.positions = positions
        self.start = int(positions.nodes(as_keys(positions.start))[0])
        self.sources = np.repeat(np.arange(len(space), dtype=np.int32), np.diff(space.offsets))
        self.targets = space.targets
        self.is_solvable: Flags = positions.solution.winners == FIRST_WINS
        self._distances = positions.solution.plies

    @cached_property
    def fatal_moves(self) -> I64:
        return np.flatnonzero(self.is_solvable[self.sources] & ~self.is_solvable[self.targets])

    @cached_property
    def safe_moves(self) -> I64:
        return np.flatnonzero(self.is_solvable[self.targets])

    @cached_property
    def depths(self) -> I32:
        """Each node's distance from the start, or -1 if only another start leads to it."""
        return breadth_first(self.positions.space.offsets, self.targets, as_keys(self.start))[1]

    @cached_property
    def _useful_moves(self) -> I64:
        """Those that some solution makes."""
        useful: I64 = self.safe_moves[self.depths[self.sources[self.safe_moves]] >= 0]
        return useful

    @cached_property
    def _shortest_moves(self) -> I64:
        """Those that some shortest solution makes, in order of depth."""
        moves = self._useful_moves
        depths = self.depths[self.sources[moves]]
        is_shortest = depths + 1 + self._distances[self.targets[moves]] == self._distances[self.start]
        ordered: I64 = moves[is_shortest][np.argsort(depths[is_shortest], kind="stable")]
        return ordered

    @cached_property
    def line(self) -> I64:
        """The nodes along a shortest solution. There are none if the start cannot be solved."""
        if not self.is_solvable[self.start]:
            return as_keys()
        moves = self._shortest_moves
        onward = np.zeros(len(self.is_solvable), np.int32)
        np.maximum.at(onward, self.sources[moves], self.targets[moves])
        line = [self.start]
        for _ in range(self._distances[self.start]):
            line.append(onward.item(line[-1]))
        return np.array(line, np.int64)

    def _count_along(self, moves: I64) -> int:
        return _count_paths(self.start, self.sources[moves], self.targets[moves]) if len(self.line) else 0

    def count_shortest(self) -> int:
        return self._count_along(self._shortest_moves)

    def count_all(self) -> int | None:
        """None if a solution can come back to a position, so that there are endlessly many."""
        moves = self._useful_moves
        sources = self.sources[moves]
        parts = _strong_components(len(self.is_solvable), sources, self.targets[moves])
        if (parts[sources] == parts[self.targets[moves]]).any():
            return None
        return self._count_along(moves[np.argsort(-parts[sources], kind="stable")])  # children are numbered first

    def bottlenecks(self) -> I64:
        """The dominators of the solved positions, as places in `line`, without its two ends.

        They are the cuts of one node, so they are found from the residual graph of a flow along the line. Each of
        its nodes is split into an entrance and an exit, and is a cut just if no other way joins the two.
        """
        line = self.line
        if len(line) < 3:
            return as_keys()
        size = len(self.is_solvable)
        exits = np.arange(size, dtype=np.int32)
        exits[line] = size + np.arange(len(line))
        sink = size + len(line)
        solved = np.flatnonzero(self.is_solvable & (self._distances == 0))
        backwards = np.append(np.stack([line, exits[line]], axis=1), sink)[::-1]
        moves = self._useful_moves
        sources = np.concatenate([exits[self.sources[moves]], solved, backwards[:-1]])
        targets = np.concatenate([self.targets[moves], np.full(len(solved), sink), backwards[1:]])
        parts = _strong_components(sink + 1, sources, targets)
        return 1 + np.flatnonzero((parts[line] != parts[exits[line]])[1:-1])

    def figures(self) -> PuzzleFigures:
        every = self.count_all()
        bottlenecks = self.bottlenecks()
        counts = PuzzleCounts(
            positions=len(self.is_solvable),
            moves=len(self.targets),
            shortest=len(self.line) - 1 if len(self.line) else None,
            solutions=_digits(self.count_shortest()),
            all_solutions=None if every is None else _digits(every),
            unsolvable=int(np.count_nonzero(~self.is_solvable)),
            fatal_moves=len(self.fatal_moves),
            bottlenecks=len(bottlenecks),
        )
        return PuzzleFigures(counts, self.positions.keys[self.line], bottlenecks)

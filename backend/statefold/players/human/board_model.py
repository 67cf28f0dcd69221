"""A plain board of cells, which is all that the model knows of a game. Sets of points are the bits of an int."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import groupby
from math import dist
from typing import Annotated, NamedTuple

from pydantic import Field

from statefold.rules.board import bits_of

_Count = Annotated[int, Field(ge=0, le=30)]
Line = tuple[int, ...]
Place = tuple[float, float]
Marks = dict[int, str]
"""For some points: m for mine, t for theirs, a dot for empty, and * for the move."""


class LineContents(NamedTuple):
    """What stands on a line through an empty point, in any order."""

    own: _Count
    other: _Count
    free: _Count
    open: bool
    """Whether a second line along the same axis holds the same, so that the row can grow either way."""


class BoardModel(ABC):
    def __init__(
        self,
        names: Sequence[str],
        places: Sequence[Place],
        lines: Iterable[Line],
        *,
        lines_help: bool = True,
        distance: Callable[[Place, Place], float] = dist,
    ):
        self.names = names
        self.places = places
        self.lines_help = lines_help
        self._distance = distance
        self.axes: list[list[list[tuple[Line, int]]]] = [[] for _ in names]
        """For each point, the lines through it with their bits. Those that overlap lie along one axis."""
        for line in lines:
            mask = bits_of(line)
            for point in line:
                axes = self.axes[point]
                along = next((axis for axis in axes if any((mask & m).bit_count() > 1 for _, m in axis)), None)
                if along is None:
                    along = []
                    axes.append(along)
                along.append((line, mask))
        self._star = [bits_of({p for axis in axes for line, _ in axis for p in line}) for axes in self.axes]
        middle = (sum(x for x, _ in places) / len(places), sum(y for _, y in places) / len(places))
        self.inside_out = sorted(range(len(places)), key=lambda point: dist(places[point], middle))
        self.rings = lru_cache(None)(self._rings)
        self._cached_rows = lru_cache(20_000)(self._rows)

    def away(self, origin: int, point: int) -> float:
        return round(self._distance(self.places[origin], self.places[point]), 6)

    def _rings(self, origin: int) -> list[list[int]]:
        """The other points, in circles of equal distance."""
        away = partial(self.away, origin)
        return [list(ring) for _, ring in groupby(sorted(range(len(self.places)), key=away), away)][1:]

    def _rows(self, point: int, own: int, other: int) -> dict[Line, LineContents]:
        rows = []
        for axis in self.axes[point]:
            counts = [((other & mask).bit_count(), -(own & mask).bit_count()) for _, mask in axis]
            best = min(counts)  # the fewest of the other's pieces, and then the most of one's own
            line = axis[counts.index(best)][0]
            theirs = best[0]
            mine = -best[1]
            is_open = not theirs and counts.count(best) > 1
            rows.append((best, line, LineContents(mine, theirs, len(line) - mine - theirs, is_open)))
        return {line: row for _, line, row in sorted(rows, key=lambda each: (each[0], not each[2].open))}

    def rows(self, point: int, own: int, other: int) -> dict[Line, LineContents]:
        """The most promising line along each axis through an empty point, the best first."""
        return self._cached_rows(point, own & self._star[point], other & self._star[point])

    @abstractmethod
    def check(self, painting: str) -> None:
        """Raises `BadInputError` if a painting does not suit this board."""

    @abstractmethod
    def lay(self, painting: str, point: int) -> Iterable[Marks]:
        """Each way that a painting can lie with its move on a point."""


class HumanMove(NamedTuple):
    name: str
    target: int
    source: int | None
    code: int
    """Whatever its position needs to make it."""


class HumanPosition(ABC):
    """A position, as the player to move sees it."""

    mine: int
    theirs: int
    result: int | None
    """Once the game is over: 1 if the player to move has won, -1 if lost, and 0 for a draw."""

    @abstractmethod
    def moves_to(self, point: int) -> Sequence[HumanMove]: ...

    @abstractmethod
    def moves(self) -> Sequence[HumanMove]: ...

    @abstractmethod
    def after(self, move: HumanMove) -> "HumanPosition": ...

    @abstractmethod
    def cells(self) -> str:
        """A letter or a dot for each point."""

    def staying(self, move: HumanMove) -> int:
        """My pieces, without the one that moves."""
        return self.mine if move.source is None else self.mine & ~(1 << move.source)

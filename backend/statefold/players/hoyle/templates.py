"""The small shapes through which Hoyle looks at a board.

What it sees is written as a whole board: m for the mover's piece, t for the other's, a dot for none, ? for anything.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from math import dist

from statefold.players.hoyle.game_model import REMEMBERED, GameModel, HoyleMove
from statefold.rules.board import bits_of, members

MOST_PLACED = 150
"""On a crowded board, only the most compact templates are used, until they lie in this many ways."""


def _shapes(model: GameModel) -> Iterator[int]:
    """Straight lines, their two ends alone, bends of three points, and squares."""
    places = model.geometry.places
    for line in model.lines + [line for line in model.drawn_lines if line.bit_count() > 2]:
        yield line
        yield bits_of(max(combinations(members(line), 2), key=lambda ends: dist(places[ends[0]], places[ends[1]])))
    for corner, around in enumerate(model.neighbours):
        for a, b in combinations(members(around), 2):
            if not model.is_straight(a, corner, b):
                yield bits_of((a, corner, b))
                for far in members(model.neighbours[a] & model.neighbours[b] & ~around & ~(1 << corner)):
                    if not model.neighbours[a] >> b & 1:
                        yield bits_of((a, corner, b, far))


class Templates:
    def __init__(self, model: GameModel):
        self._model = model
        places = model.geometry.places

        def spread(shape: int) -> tuple[bool, float, int]:
            apart = sum(dist(places[a], places[b]) for a, b in combinations(members(shape), 2))
            return shape not in model.lines, round(apart, 6), shape

        placed: set[int] = set()
        for shape in sorted(set(_shapes(model)), key=spread):
            if len(placed) < MOST_PLACED:
                placed |= {bits_of(turn[point] for point in members(shape)) for turn in model.geometry.symmetries}
        self.placed = sorted(placed)
        self._with_a_point_less = sorted(placed | {shape ^ 1 << point for shape in placed for point in members(shape)})
        self._read = lru_cache(REMEMBERED)(self._cells)
        self.canonical = lru_cache(REMEMBERED)(self._canonical)
        self.patterns_by_move = lru_cache(REMEMBERED // 10)(self._patterns_by_move)

    def _canonical(self, cells: str) -> str:
        """One way to write a pattern, however it is turned."""
        return max("".join(cells[point] for point in turn) for turn in self._model.geometry.symmetries)

    def _cells(self, shape: int, mine: int, theirs: int) -> str:
        marks = (
            "?" if not shape >> point & 1 else "m" if mine >> point & 1 else "t" if theirs >> point & 1 else "."
            for point in range(self._model.points)
        )
        return self.canonical("".join(marks))

    def _seen(self, shapes: Iterable[int], move: HoyleMove) -> tuple[str, ...]:
        mine = move.mine
        theirs = move.theirs
        seen = (self._read(shape, mine & shape, theirs & shape) for shape in shapes if shape & (mine | theirs))
        return tuple(dict.fromkeys(seen))

    def patterns(self, move: HoyleMove) -> tuple[str, ...]:
        """Those on the board after a move. A pattern has at least one piece."""
        return self._seen(self.placed, move)

    def _patterns_by_move(self, key: int) -> dict[str, list[int]]:
        """Which of a position's moves introduce each pattern, whole or less one point, as a concept may be."""
        position = self._model.position(key)
        found = dict[str, list[int]]()
        for i, move in enumerate(position.moves):
            changed = move.mine ^ position.mine | move.theirs ^ position.theirs
            for cells in self._seen((shape for shape in self._with_a_point_less if shape & changed), move):
                found.setdefault(cells, []).append(i)
        return found

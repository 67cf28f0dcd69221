"""What Hoyle knows of a game before it plays: the moves, the drawn board and its symmetries. Sets are bit sets."""

from functools import lru_cache
from itertools import combinations
from math import dist, isclose
from typing import Any, NamedTuple

from statefold.engine.positions import as_keys
from statefold.outcomes import winner_of
from statefold.rules.board import bits_of, members
from statefold.rules.game import Game
from statefold.rules.game_files.packing import Packing
from statefold.rules.symmetry import NO_SYMMETRY

REMEMBERED = 50_000


class HoyleMove(NamedTuple):
    child: int
    class_key: int
    """The child's class. Hoyle remembers a position and its mirror images as one."""
    winner: int | None
    """If it ends the game."""
    replies: int
    mine: int
    """The mover's pieces afterwards."""
    theirs: int


class HoylePosition(NamedTuple):
    """A position, as its mover sees it."""

    key: int
    class_key: int
    mover: int
    sliding: bool
    mine: int
    theirs: int
    moves: tuple[HoyleMove, ...]


class GameModel:
    def __init__(self, game: Game):
        self.game = game
        self.geometry = game.features.geometry
        self.points = len(self.geometry.places)
        self._packing: Any = Packing(self.points)  # its shifts work on plain integers too
        self.position = lru_cache(REMEMBERED)(self._position)
        self.lines = [bits_of(line) for line in self.geometry.lines]
        self.good_lines = self.lines if self.geometry.lines_help else []
        """Those that are worth making."""
        self.neighbours = [0] * self.points
        for a, b in self.geometry.touching:
            self.neighbours[a] |= 1 << b
            self.neighbours[b] |= 1 << a
        self.drawn_lines = self._straight_runs()
        self.halfway = self._halfway()

    def _position(self, key: int) -> HoylePosition:
        game = self.game
        packing = self._packing
        mover = packing.movers(key)
        children = game.expand(as_keys(key)).children
        counts, endings, _ = game.expand(children)
        keys = children.tolist()
        class_key, *class_keys = (game.symmetries or NO_SYMMETRY).canonical(as_keys(key, *keys)).tolist()

        def pieces(key: int) -> tuple[int, int]:
            return packing.pieces(key, mover), packing.pieces(key, 1 - mover)

        moves = tuple(
            HoyleMove(child, own, winner_of(ending), count, *pieces(child))
            for child, own, ending, count in zip(keys, class_keys, endings.tolist(), counts.tolist(), strict=True)
        )
        sliding = bool(self.geometry.links) and not packing.hands(key, mover)
        return HoylePosition(key, class_key, mover, sliding, *pieces(key), moves)

    def move_count(self, key: int) -> int:
        return int(self.game.expand(as_keys(key)).counts[0])

    def after_pass(self, key: int) -> int:
        """The same board, if it were the other player's turn."""
        return key ^ 1 << 2 * self.points

    def is_straight(self, a: int, middle: int, b: int) -> bool:
        places = self.geometry.places
        around = dist(places[a], places[middle]) + dist(places[middle], places[b])
        return isclose(around, dist(places[a], places[b]), rel_tol=1e-3)

    def _straight_runs(self) -> list[int]:
        runs = {1 << a | 1 << b for a in range(self.points) for b in members(self.neighbours[a])}
        for middle, around in enumerate(self.neighbours):
            for a, b in combinations(members(around), 2):
                if self.is_straight(a, middle, b):
                    joined = {run for run in runs if run >> middle & 1 and run & (1 << a | 1 << b)}
                    runs = runs - joined | {bits_of({point for run in joined for point in members(run)})}
        return sorted(runs)

    def _halfway(self) -> list[list[int]]:
        """For each point, the pairs of points that have it in the middle of a shortest path."""
        every = range(self.points)
        steps = [[0 if a == b else 1 if self.neighbours[a] >> b & 1 else 99 for b in every] for a in every]
        for via in every:
            steps = [[min(row[b], row[via] + steps[via][b]) for b in every] for row in steps]
        return [
            [
                1 << a | 1 << b
                for a, b in combinations(every, 2)
                if point not in (a, b) and to[a] + to[b] == steps[a][b] and abs(to[a] - to[b]) <= 1
            ]
            for point, to in enumerate(steps)
        ]

"""Reading out ladders and nets against one chain. Sets of points are the bits of an integer, a row after a row."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from statefold.formats.go_problems import MAX_SIDE
from statefold.rules.go.places import Places

_ENOUGH_LIBERTIES = 5
"""A chain that gets so many has got away. One fewer will do once it has answered `_PROBES` attacks."""
_PROBES = 2
_MOST_ATTACKS = 4
"""In one line of play. Ataris are not counted, here or in `_PROBES`, so a ladder is read to its end."""
_MOST_POSITIONS = 300
_LONGEST_LINE = 2 * MAX_SIDE
_ROW = MAX_SIDE + 1
"""A spare column keeps the end of one row from touching the start of the next."""


def _bits(places: Places) -> int:
    return sum(1 << (y * _ROW + x) for x, y in places)


def _each(points: int) -> Iterator[int]:
    while points:
        yield points & -points
        points &= points - 1


def _beside(points: int) -> int:
    return points << 1 | points >> 1 | points << _ROW | points >> _ROW


def _chain(seed: int, stones: int) -> int:
    while True:
        grown = seed | _beside(seed) & stones
        if grown == seed:
            return seed
        seed = grown


def _chains(seeds: int, stones: int) -> Iterator[int]:
    seeds &= stones
    while seeds:
        chain = _chain(seeds & -seeds, stones)
        seeds &= ~chain
        yield chain


class _Chase:
    def __init__(self, prey: int, board: int, barred: int):
        self._prey = prey
        self._board = board
        self._barred = barred
        self._positions_left = _MOST_POSITIONS
        self._line: list[tuple[int, int]] = []

    def _liberties(self, chain: int, stones: int) -> int:
        return _beside(chain) & self._board & ~stones

    def _captured(self, point: int, victims: int, stones: int, spared: int) -> int:
        """The victims that a stone on `point` takes. A chain beside the points `spared` is never taken."""
        chains = _chains(_beside(point), victims)
        return sum(c for c in chains if not self._liberties(c, stones | point) and not _beside(c) & spared)

    def _last_liberties(self, chain: int, enemies: int, stones: int) -> int:
        """Those of the enemies in atari beside a chain."""
        liberties = (self._liberties(neighbour, stones) for neighbour in _chains(_beside(chain), enemies))
        return reduce(or_, (points for points in liberties if points.bit_count() == 1), 0)

    def survives_attack(self, friends: int, enemies: int, attacks: int) -> bool:
        stones = friends | enemies
        prey = _chain(self._prey, friends)
        liberties = self._liberties(prey, stones)
        count = liberties.bit_count()
        if count >= _ENOUGH_LIBERTIES - (attacks >= _PROBES):
            return True
        self._positions_left -= 1
        if count <= 1 or attacks == _MOST_ATTACKS or self._positions_left < 0:
            return False
        if (friends, enemies) in self._line or len(self._line) == _LONGEST_LINE:  # a ko is no escape
            return False
        nets = self._liberties(liberties, stones) if count == 2 else 0
        rescues = self._last_liberties(prey, enemies, stones)
        self._line.append((friends, enemies))
        points = (*_each(liberties), *_each((nets | rescues) & ~liberties))
        survives = all(
            self._has_answer(point, friends, enemies, attacks if count == 2 and point & liberties else attacks + 1)
            for point in points
        )
        self._line.pop()
        return survives

    def _has_answer(self, attack: int, friends: int, enemies: int, attacks: int) -> bool:
        friends &= ~self._captured(attack, friends, friends | enemies, 0)
        enemies |= attack
        stones = friends | enemies
        attackers = _chain(attack, enemies)
        if not self._liberties(attackers, stones) and not _beside(attackers) & self._barred:  # suicide
            return True
        prey = _chain(self._prey, friends)
        points = self._liberties(prey, stones) | self._last_liberties(prey, enemies, stones)
        answers = [(friends | p, enemies & ~self._captured(p, enemies, stones, self._barred)) for p in _each(points)]

        def liberty_count(answer: tuple[int, int]) -> int:
            return self._liberties(_chain(self._prey, answer[0]), answer[0] | answer[1]).bit_count()

        answers.sort(key=liberty_count, reverse=True)
        return any(self.survives_attack(*answer, attacks) for answer in answers)


def resists_capture(chain: Places, *, friends: Places, enemies: Places, empty: Places, barred: Places) -> bool:
    """Whether a chain gets away though the enemy starts. False too if that takes too long to read.

    Nobody plays on the `barred` points, which are liberties for the enemy alone.
    """
    chase = _Chase(_bits(chain), _bits(chain | friends | enemies | empty), _bits(barred))
    return chase.survives_attack(_bits(chain | friends), _bits(enemies), 0)

"""Go's rules within a region.

The nodes are the region's points, then one for each target chain, and then one for each outer chain: any other that
touches those.

Nobody wins by what the outside might give. A chain with a liberty outside the region stays on the board, and so does
an outer chain. But if it is not secure and has one liberty or none within the region, the other player may `play
outside`, and so may a defender whose target has got out. That ends the game in a draw. A win in the
space therefore holds with the outside at its worst for the winner.

From the lowest bit, a key holds black's points, white's, who moves, the point of a ko that may not be retaken yet,
whether a threat awaits its answer, whether a player has passed with a ko open, and whether one has played outside.
A player who has passed so has no threat if the ko is taken at once. Such a threat could only bring the same position
back, and would let a dead group with a false eye put off its capture for ever.
"""

from typing import NamedTuple

import numpy as np

from statefold.errors import TooLargeError
from statefold.kernels import I32, I64, U8, Out, bit_count, kernel, lowest_bit
from statefold.outcomes import DRAWN, FIRST_WINS
from statefold.rules.features.board_features import bits_of
from statefold.rules.game import Expansion
from statefold.rules.go.enclosure import Enclosure
from statefold.rules.go.outside import Outside
from statefold.rules.go.places import Places, Stones, beside
from statefold.rules.go.problem import GoProblem

_MAX_NODES = 63


class PointSets(NamedTuple):
    """Sets of nodes, as bits."""

    targets: int
    outer_defending: int
    outer_attacking: int
    exposed: int
    """Those beside an empty point outside the region."""
    secure_defending: int
    secure_attacking: int
    """Where that side's stones cannot be captured from outside."""
    alive: int
    """The defender's outer chains that live by themselves."""


@kernel
def _play(
    keys: I64,
    neighbours: I64,
    masks: I64,
    points: int,
    defender: int,
    liberties: Out[U8],
    counts: Out[I32],
    endings: Out[U8],
    children: Out[I64],
) -> int:
    """`masks` holds a `PointSets`. With no room for `counts`, this gives only the fewest `liberties` of any target."""
    region = (1 << points) - 1
    targets = masks[0]
    outer_defending = masks[1]
    outer_attacking = masks[2]
    exposed = masks[3]
    secure_defending = masks[4]
    secure_attacking = masks[5]
    alive = masks[6]
    outer = outer_defending | outer_attacking
    turn = 1 << (2 * points)
    ko_shift = 2 * points + 1
    threat = 1 << (3 * points + 1)
    passed = 2 * threat
    played_outside = 2 * passed

    def flood(seeds: int, within: int) -> tuple[int, int]:
        """What is joined to the lowest seed, and what lies around that."""
        found = fresh = seeds & -seeds
        around = 0
        while fresh:
            while fresh:
                around |= neighbours[lowest_bit(fresh)]
                fresh &= fresh - 1
            fresh = around & within & ~found
            found |= fresh
        return found, around & ~found

    made = 0
    for i in range(len(keys)):
        key = keys[i]
        mover = key >> (2 * points) & 1
        banned = key >> ko_shift & region
        defending = key >> (defender * points) & region | targets | outer_defending
        attacking = key >> ((1 - defender) * points) & region | outer_attacking
        empty = region & ~defending & ~attacking

        fewest = points
        anchored = escaped = 0
        left = targets | alive
        while left:
            chain, around = flood(left, defending)
            left &= ~chain
            if chain & alive:
                anchored |= chain
            elif chain & exposed:
                escaped |= chain
            else:
                fewest = min(fewest, bit_count(around & empty))
        liberties[i] = fewest
        if not len(counts):
            continue
        if key & played_outside:
            endings[i] = DRAWN
            continue

        # Benson's test: drop the chains with fewer than two eyes, and the eyes beside them, until none goes.
        living, before = defending, 0
        while living != before and not targets & ~living:
            one_eye = two_eyes = 0
            left = empty
            while left:
                eye, walls = flood(left, empty | attacking)
                left &= ~eye
                walls = 0 if eye & exposed or walls & ~living else walls
                while walls:
                    chain, around = flood(walls, defending)
                    walls &= ~chain
                    if not eye & empty & ~around:
                        two_eyes |= one_eye & chain
                        one_eye |= chain
            living, before = living & (two_eyes | anchored), living
        if not fewest or not targets & ~living:
            endings[i] = FIRST_WINS << (defender if fewest else 1 - defender)
            continue

        first = made
        mine, theirs = (defending, attacking) if mover == defender else (attacking, defending)
        for point in range(0 if key & threat else points):
            stone = 1 << point
            if not stone & empty & ~banned:
                continue
            taken = 0
            left = neighbours[point] & theirs
            while left:
                chain, around = flood(left, theirs)
                left &= ~chain
                if not (around & empty & ~stone or chain & exposed):
                    taken |= chain
            chain, around = flood(stone, mine | stone)
            breathes = around & empty or chain & exposed
            if not (breathes or taken):
                continue
            if taken & outer and not taken & targets:  # a key cannot show that capture, so it is a move outside
                continue
            is_ko = chain == stone and not breathes and not taken & (taken - 1) and not taken & targets
            if taken & targets:  # they stay on the board, so that the key shows how the game ended
                taken = 0
            children[made] = (
                ((mine | stone) & region) << (mover * points)
                | (theirs & ~taken & region) << ((1 - mover) * points)
                | (1 - mover) * turn
                | (taken << ko_shift | (0 if banned else key & passed) if is_ko else 0)
            )
            made += 1
        if banned and not key & (threat | passed):
            children[made] = (key ^ turn) | threat
            made += 1

        plays_outside = mover == defender and escaped != 0
        secure = secure_attacking if mover == defender else secure_defending
        left = theirs & (exposed | outer) & ~secure
        while left and not plays_outside:
            chain, around = flood(left, theirs)
            left &= ~chain
            plays_outside = not chain & secure and bit_count(around & empty) <= 1
        if plays_outside and not key & threat:
            children[made] = (key ^ turn) & (2 * turn - 1) | played_outside
            made += 1

        children[made] = (key ^ turn) & (2 * turn - 1)
        for point in range(0 if key & threat else points):
            mouth = neighbours[point] & ~theirs
            in_atari = (mine & ~exposed) >> point & 1 and not mouth & (mouth - 1)
            if in_atari and mouth & empty & ~exposed and not flood(mouth, mouth)[1] & ~mine:
                children[made] |= passed
        made += 1
        counts[i] = made - first
    return made


def _masks(outside: Outside, enclosure: Enclosure, nodes: list[Places]) -> PointSets:
    defender = enclosure.defender
    points = len(enclosure.region)
    first_outer = points + len(enclosure.targets)
    defending, attacking = (
        [i for i in range(first_outer, len(nodes)) if nodes[i] <= outside.stones.of[player]]
        for player in (defender, 1 - defender)
    )
    exposed = [i for i, node in enumerate(nodes) if beside(node) & outside.empty]
    border = [i for i in exposed if i < points]
    return PointSets(
        targets=bits_of(range(points, first_outer)),
        outer_defending=bits_of(defending),
        outer_attacking=bits_of(attacking),
        exposed=bits_of(exposed),
        secure_defending=bits_of(i for i in defending if outside.is_secure(defender, nodes[i])),
        secure_attacking=bits_of(i for i in attacking + border if outside.is_secure(1 - defender, nodes[i])),
        alive=bits_of(i for i in defending if outside.is_alive(defender, nodes[i])),
    )


class GoRules:
    def __init__(self, problem: GoProblem, enclosure: Enclosure):
        """Raises `TooLargeError` if more chains touch the region than a mask can hold."""
        stones = Stones(problem)
        nodes = [frozenset([place]) for place in enclosure.region] + enclosure.targets
        inside = frozenset().union(*nodes)
        rim = beside(inside) - inside
        nodes += [chain for chains in stones.chains for chain in chains if chain & rim]
        if len(nodes) > _MAX_NODES:
            raise TooLargeError("Too many separate chains touch the group and its region. Join some of them.")
        self.points = len(enclosure.region)
        self.defender = enclosure.defender
        self._is_expendable = enclosure.is_expendable
        around = [beside(node) - node for node in nodes]
        self.neighbours = [[i for i, node in enumerate(nodes) if node & near] for near in around]
        self.fixed = "".join(problem.cells[min(chain)] for chain in nodes[self.points :])
        """The colour of each node that is a chain."""
        self.masks = _masks(Outside(stones, inside), enclosure, nodes)
        self._tables = np.array(list(map(bits_of, self.neighbours)), np.int64), np.array(self.masks, np.int64)

    def kos(self, keys: I64) -> I64:
        """The bit of the point where the ko may not be retaken yet, or 0."""
        return keys >> (2 * self.points + 1) & ((1 << self.points) - 1)

    def threats(self, keys: I64) -> I64:
        """1 where the mover must answer a ko threat."""
        return keys >> (3 * self.points + 1) & 1

    def played_outside(self, keys: I64) -> I64:
        """1 where the game has ended with a move outside the region."""
        return keys >> (3 * self.points + 3) & 1

    def expand(self, keys: I64) -> Expansion:
        """A position's last move is its pass, or its answer to a threat."""
        liberties, endings = np.zeros((2, len(keys)), np.uint8)
        counts, children = np.zeros(len(keys), np.int32), np.empty(len(keys) * (self.points + 2), np.int64)
        keys = np.ascontiguousarray(keys)
        made = _play(keys, *self._tables, self.points, self.defender, liberties, counts, endings, children)
        if self._is_expendable:
            endings[liberties == 0] = DRAWN
        return Expansion(counts, endings, children[:made])

    def liberties(self, keys: I64) -> U8:
        liberties = np.empty(len(keys), np.uint8)
        counts, endings, children = np.empty(0, np.int32), np.empty(0, np.uint8), np.empty(0, np.int64)
        keys = np.ascontiguousarray(keys)
        _play(keys, *self._tables, self.points, self.defender, liberties, counts, endings, children)
        return liberties

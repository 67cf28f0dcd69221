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
from statefold.formats.go_problems import GoProblem
from statefold.kernels import I32, I64, U8, Out, bit_count, helper, kernel, lowest_bit
from statefold.outcomes import DRAWN, FIRST_WINS
from statefold.rules.board import bits_of
from statefold.rules.game import Expansion
from statefold.rules.go.enclosure import Enclosure
from statefold.rules.go.outside import Outside
from statefold.rules.go.places import Places, Stones, beside

_MAX_NODES = 63
_ILLEGAL = -1
_THREAT, _PASSED, _PLAYED_OUTSIDE = range(1, 4)
"""The last three bits of a key."""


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


class _Region(NamedTuple):
    """All that the kernels know of a problem."""

    neighbours: I64
    """For each node, a set of nodes."""
    sets: PointSets
    points: int
    defender: int


class _GoPosition(NamedTuple):
    """A key, and the sets of nodes that it stands for."""

    key: int
    mover: int
    defending: int
    attacking: int
    mine: int
    theirs: int
    empty: int
    banned: int
    """The point of a ko that may not be retaken yet."""


@helper
def _flag(region: _Region, flag: int) -> int:
    return 1 << 3 * region.points + flag


@helper
def _position_of(region: _Region, key: int) -> _GoPosition:
    points = region.points
    sets = region.sets
    whole = (1 << points) - 1
    mover = key >> 2 * points & 1
    defending = key >> region.defender * points & whole | sets.targets | sets.outer_defending
    attacking = key >> (1 - region.defender) * points & whole | sets.outer_attacking
    mine = defending if mover == region.defender else attacking
    theirs = attacking if mover == region.defender else defending
    empty = whole & ~defending & ~attacking
    return _GoPosition(key, mover, defending, attacking, mine, theirs, empty, key >> 2 * points + 1 & whole)


@helper
def _flood(region: _Region, seeds: int, within: int) -> tuple[int, int]:
    """What is joined to the lowest seed, and what lies around that."""
    found = fresh = seeds & -seeds
    around = 0
    while fresh:
        while fresh:
            around |= region.neighbours[lowest_bit(fresh)]
            fresh &= fresh - 1
        fresh = around & within & ~found
        found |= fresh
    return found, around & ~found


@helper
def _target_chains(region: _Region, position: _GoPosition) -> tuple[int, int, int]:
    """The fewest liberties of an enclosed target, the chains joined to a living one, and those that have got out."""
    fewest = region.points
    connected = escaped = 0
    left = region.sets.targets | region.sets.alive
    while left:
        chain, around = _flood(region, left, position.defending)
        left &= ~chain
        if chain & region.sets.alive:
            connected |= chain
        elif chain & region.sets.exposed:
            escaped |= chain
        else:
            fewest = min(fewest, bit_count(around & position.empty))
    return fewest, connected, escaped


@helper
def _with_two_eyes(region: _Region, position: _GoPosition, living: int) -> int:
    """The defender's chains that have two eyes, counting only eyes whose walls are all among the living."""
    one_eye = two_eyes = 0
    left = position.empty
    while left:
        eye, walls = _flood(region, left, position.empty | position.attacking)
        left &= ~eye
        if eye & region.sets.exposed or walls & ~living:
            continue
        while walls:
            chain, around = _flood(region, walls, position.defending)
            walls &= ~chain
            if not eye & position.empty & ~around:
                two_eyes |= one_eye & chain
                one_eye |= chain
    return two_eyes


@helper
def _targets_live(region: _Region, position: _GoPosition, connected: int) -> bool:
    """Benson's test: drop the chains with fewer than two eyes, and the eyes beside them, until none goes."""
    living = position.defending
    while not region.sets.targets & ~living:
        remaining = living & (_with_two_eyes(region, position, living) | connected)
        if remaining == living:
            return True
        living = remaining
    return False


@helper
def _captured_by(region: _Region, position: _GoPosition, point: int) -> int:
    taken = 0
    left = region.neighbours[point] & position.theirs
    while left:
        chain, around = _flood(region, left, position.theirs)
        left &= ~chain
        if not (around & position.empty & ~(1 << point) or chain & region.sets.exposed):
            taken |= chain
    return taken


@helper
def _after_stone(region: _Region, position: _GoPosition, point: int) -> int:
    """The key after a stone on an empty point, or `_ILLEGAL`."""
    sets = region.sets
    points = region.points
    stone = 1 << point
    taken = _captured_by(region, position, point)
    chain, around = _flood(region, stone, position.mine | stone)
    has_liberty = (around & position.empty | chain & sets.exposed) != 0
    if not (has_liberty or taken):
        return _ILLEGAL
    if taken & sets.targets:  # they stay on the board, so that the key shows how the game ended
        taken = 0
    elif taken & (sets.outer_defending | sets.outer_attacking):  # a key cannot show that, so it is a move outside
        return _ILLEGAL
    whole = (1 << points) - 1
    key = ((position.mine | stone) & whole) << position.mover * points
    key |= (position.theirs & ~taken & whole) << (1 - position.mover) * points
    key |= (1 - position.mover) << 2 * points
    if chain == stone and not has_liberty and bit_count(taken) == 1:
        key |= taken << 2 * points + 1
        if not position.banned:
            key |= position.key & _flag(region, _PASSED)
    return key


@helper
def _may_play_outside(region: _Region, position: _GoPosition, escaped: int) -> bool:
    sets = region.sets
    defends = position.mover == region.defender
    if defends and escaped:
        return True
    secure = sets.secure_attacking if defends else sets.secure_defending
    left = position.theirs & (sets.exposed | sets.outer_defending | sets.outer_attacking) & ~secure
    while left:
        chain, around = _flood(region, left, position.theirs)
        left &= ~chain
        if not chain & secure and bit_count(around & position.empty) <= 1:
            return True
    return False


@helper
def _leaves_ko_open(region: _Region, position: _GoPosition) -> bool:
    """Whether the other player could start a ko by taking one of the mover's stones."""
    enclosed = ~region.sets.exposed
    for point in range(region.points):
        mouth = region.neighbours[point] & ~position.theirs
        in_atari = (position.mine & enclosed) >> point & 1 and bit_count(mouth) == 1
        if in_atari and mouth & position.empty & enclosed and not region.neighbours[lowest_bit(mouth)] & ~position.mine:
            return True
    return False


@helper
def _write_moves(region: _Region, position: _GoPosition, escaped: int, children: Out[I64]) -> int:
    """Stones, a ko threat, a move outside and a pass, in that order. Returns how many there are."""
    turn = 1 << 2 * region.points
    waited = (position.key ^ turn) & (2 * turn - 1)
    if position.key & _flag(region, _THREAT):
        children[0] = waited
        return 1
    count = 0
    for point in range(region.points):
        if (position.empty & ~position.banned) >> point & 1:
            children[count] = _after_stone(region, position, point)
            count += children[count] != _ILLEGAL
    if position.banned and not position.key & _flag(region, _PASSED):
        children[count] = (position.key ^ turn) | _flag(region, _THREAT)
        count += 1
    if _may_play_outside(region, position, escaped):
        children[count] = waited | _flag(region, _PLAYED_OUTSIDE)
        count += 1
    children[count] = waited | _flag(region, _PASSED) if _leaves_ko_open(region, position) else waited
    return count + 1


@kernel
def _expand(region: _Region, keys: I64, counts: Out[I32], endings: Out[U8], children: Out[I64]) -> int:
    """`counts` and `endings` start as zeros. Returns how many children there are."""
    written = 0
    for i in range(len(keys)):
        position = _position_of(region, keys[i])
        liberties, connected, escaped = _target_chains(region, position)
        if position.key & _flag(region, _PLAYED_OUTSIDE):
            endings[i] = DRAWN
        elif not liberties:
            endings[i] = FIRST_WINS << 1 - region.defender
        elif _targets_live(region, position, connected):
            endings[i] = FIRST_WINS << region.defender
        else:
            counts[i] = _write_moves(region, position, escaped, children[written:])
            written += counts[i]
    return written


@kernel
def _count_liberties(region: _Region, keys: I64, liberties: Out[U8]) -> None:
    for i in range(len(keys)):
        liberties[i] = _target_chains(region, _position_of(region, keys[i]))[0]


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
        neighbour_sets = np.array(list(map(bits_of, self.neighbours)), np.int64)
        self._region = _Region(neighbour_sets, self.masks, self.points, self.defender)

    def kos(self, keys: I64) -> I64:
        """The bit of the point where the ko may not be retaken yet, or 0."""
        return keys >> (2 * self.points + 1) & ((1 << self.points) - 1)

    def threats(self, keys: I64) -> I64:
        """1 where the mover must answer a ko threat."""
        return keys >> (3 * self.points + _THREAT) & 1

    def played_outside(self, keys: I64) -> I64:
        """1 where the game has ended with a move outside the region."""
        return keys >> (3 * self.points + _PLAYED_OUTSIDE) & 1

    def expand(self, keys: I64) -> Expansion:
        """A position's last move is its pass, or its answer to a threat."""
        counts = np.zeros(len(keys), np.int32)
        endings = np.zeros(len(keys), np.uint8)
        children = np.empty(len(keys) * (self.points + 2), np.int64)
        written = _expand(self._region, np.ascontiguousarray(keys), counts, endings, children)
        if self._is_expendable:
            endings[self.liberties(keys) == 0] = DRAWN
        return Expansion(counts, endings, children[:written])

    def liberties(self, keys: I64) -> U8:
        """The fewest of any target."""
        liberties = np.empty(len(keys), np.uint8)
        _count_liberties(self._region, np.ascontiguousarray(keys), liberties)
        return liberties

"""Finding what a problem is about: the chains that must live, and the points that decide it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product

from statefold.errors import BadInputError, TooLargeError
from statefold.formats.go_problems import PLAYERS, GoProblem, Place
from statefold.rules.go.places import Places, Stones, beside, joined, parts
from statefold.rules.go.surrounded import group_around, surrounded_group
from statefold.rules.go.widening import MAX_POINTS, widened

MAX_TARGETS = 8
_FEWEST_STONES = 4
"""Fewer are taken for stones inside an eye, unless they are marked."""


@dataclass(frozen=True)
class Enclosure:
    defender: int
    targets: list[Places]
    """Whole chains. The attacker wins by capturing any of them."""
    region: list[Place]
    """In reading order."""
    walled: list[Place]
    """The part of the region that was marked or that a wall with no gap encloses, before any widening."""
    is_part_of_group: bool
    """True if enough of the group's stones are not targets that they might live without them."""
    is_expendable: bool
    """True if, besides, nobody marked the target and it is at most half of the group. Its capture settles nothing."""


def _bounds(places: Places) -> Places:
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*places, strict=True))
    return frozenset(product(columns, rows))


@dataclass(frozen=True)
class _Group:
    player: int
    stones: Places
    chain: Places
    """The largest."""
    area: Places

    def walls_in(self, other: "_Group") -> bool:
        apart = other.player != self.player and not other.stones & self.area
        return apart and _bounds(other.stones) < _bounds(self.stones)


class _EnclosureFinder:
    def __init__(self, problem: GoProblem):
        self.problem = problem
        self.layout = Stones(problem)
        self.board = self.layout.board
        self.stones = self.layout.of
        self.empty = self.layout.empty
        self.chains = self.layout.chains

    def name(self, places: Iterable[Place]) -> str:
        return self.problem.name(min(places))

    def group(self, defender: int, targets: list[Places]) -> str:
        return f"{PLAYERS[defender]}'s group at {self.name(targets[0])}"

    def area(self, defender: int, seeds: Places) -> Places:
        """All that is within the attacker's wall, which is the chains with more than an eye's room beyond them."""
        passable = self.board - self.stones[1 - defender]
        beyond = passable - joined(seeds, passable)
        roomy = frozenset().union(*(part for part in parts(beyond) if len(part) > 1))
        wall = [
            chain
            for chain in self.chains[1 - defender]
            if len(chain) > MAX_POINTS or beside(chain) & roomy or len(beside(chain) & beyond) > 1
        ]
        return joined(seeds, self.board.difference(*wall))

    def is_open(self, area: Places, defender: int) -> bool:
        return len(area - self.stones[defender]) > max(MAX_POINTS, len(self.board) // 2)

    def marked_targets(self) -> tuple[int, list[Places]]:
        marks = {self.problem.places[name.lower()] for name in self.problem.target}
        if bare := marks & self.empty:
            raise BadInputError(f"The target {self.name(bare)} is an empty point. Mark a stone.", field="target")
        if all(marks & stones for stones in self.stones):
            raise BadInputError("Stones of both colours are marked as the target. Mark one side's.", field="target")
        defender = int(bool(marks & self.stones[1]))
        targets = [chain for chain in self.chains[defender] if chain & marks]
        if len(targets) > MAX_TARGETS:
            raise BadInputError(f"{len(targets)} chains are marked as the target, and the most is {MAX_TARGETS}.")
        return defender, targets

    def _groups(self, playable: Places) -> Iterator[_Group]:
        for player, chains in enumerate(self.chains):
            for part in parts(self.board - self.stones[1 - player]):
                own = [c for c in chains if c <= part and (not playable or beside(c) & self.empty <= playable)]
                if own and (playable or sum(map(len, own)) >= _FEWEST_STONES):
                    area = self.area(player, part)
                    if playable or not self.is_open(area, player):
                        yield _Group(player, frozenset().union(*own), max(own, key=len), area)

    def found_target(self, playable: Places) -> tuple[int, list[Places]]:
        shut_in = list(self._groups(playable))
        # On a small board the wall is shut in too, between its victim and the edge.
        groups = [group for group in shut_in if not any(map(group.walls_in, shut_in))]
        if groups:
            largest = max(groups, key=lambda group: len(group.stones))
            return largest.player, [largest.chain]
        surrounded = None if playable else surrounded_group(self.layout, _FEWEST_STONES)
        if not surrounded:
            raise BadInputError(
                "No group is enclosed. Surround one with the other side's stones and the edge. "
                f"If it has fewer than {_FEWEST_STONES} stones, mark it as the target."
            )
        player, stones = surrounded
        return player, [max(parts(stones), key=lambda chain: (len(chain), len(self.layout.liberties(chain))))]

    def marked_region(self, playable: Places, defender: int, targets: list[Places]) -> Places:
        if leaks := beside(frozenset().union(*targets)) & self.empty - playable:
            raise BadInputError(
                f"The region does not enclose {self.group(defender, targets)}: it has a liberty at {self.name(leaks)}, "
                "where nobody may play. Add that point to the region, or put a stone on it.",
                field="region",
            )
        chains = [chain for side in self.chains for chain in side]
        marked = playable.union(*(chain for chain in chains if chain & playable)).difference(*targets)
        shut_in = [chain for chain in chains if self.layout.liberties(chain) <= playable]
        whole = marked.union(*shut_in).difference(*targets)
        return whole if len(whole) <= MAX_POINTS else marked

    def too_large(self, defender: int, targets: list[Places], region: Places) -> TooLargeError:
        loose = len(region & self.stones[defender])
        return TooLargeError(
            f"The region of {self.group(defender, targets)} has {len(region)} points, counting stones that could be "
            f"captured, and the most is {MAX_POINTS}. Tighten the wall, or mark the points to play on."
            + (f" Marking its other chains as targets takes off {loose}." if loose else "")
        )

    def found_region(self, defender: int, targets: list[Places]) -> tuple[Places, Places]:
        """The region, and the part of it that is within a wall with no gap."""
        target = frozenset().union(*targets)
        area = self.area(defender, target)
        walled = area - target
        if len(walled) <= MAX_POINTS:
            return widened(self.layout, defender, target, area & self.stones[defender], walled), walled
        group = group_around(self.layout, defender, target)
        if len(self.layout.liberties(group)) <= MAX_POINTS:
            return widened(self.layout, defender, target, group, self.layout.liberties(target)), frozenset()
        if not self.is_open(area, defender):
            raise self.too_large(defender, targets, walled)
        raise BadInputError(
            f"Nothing encloses {self.group(defender, targets)}: it has {len(self.layout.liberties(group))} liberties. "
            f"Close the gaps with {PLAYERS[1 - defender]} stones, or mark the points to play on."
        )


def enclosure_of(problem: GoProblem) -> Enclosure:
    """Raises `BadInputError` if nothing is enclosed, and `TooLargeError` if too much is."""
    finder = _EnclosureFinder(problem)
    for player, chains in zip(PLAYERS, finder.chains, strict=True):
        for chain in chains:
            if not beside(chain) & finder.empty:
                raise BadInputError(f"The {player} stone at {finder.name(chain)} has no liberty.", field="board")
    playable = frozenset(problem.places[name.lower()] for name in problem.region)
    defender, targets = finder.marked_targets() if problem.target else finder.found_target(playable)
    if playable:
        region = walled = finder.marked_region(playable, defender, targets)
        if len(region) > MAX_POINTS:
            raise finder.too_large(defender, targets, region)
    else:
        region, walled = finder.found_region(defender, targets)
    target = frozenset().union(*targets)
    group = group_around(finder.layout, defender, target) | (region & finder.stones[defender])
    others = len(group - target)
    return Enclosure(
        defender=defender,
        targets=targets,
        region=[place for place in problem.cells if place in region],
        walled=[place for place in problem.cells if place in walled],
        is_part_of_group=others >= _FEWEST_STONES,
        is_expendable=not problem.target and others >= max(_FEWEST_STONES, len(target)),
    )

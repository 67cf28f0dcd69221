"""A game file's board by the numbers of its points, with only what the rules read."""

from collections.abc import Iterable, Iterator

from statefold.rules.game_files.definition import Arrows, GameDefinition
from statefold.rules.symmetry import Join

Pairs = list[tuple[int, int]]


class Layout:
    """Links and lines that no rule reads are decoration: they constrain no symmetry, and are in no concept.

    Sets of points are bit sets, and pairs of anything are the first player's and the second's.
    """

    def __init__(self, rules: GameDefinition):
        board = rules.board
        slides = "slide" in rules.phases
        goals = rules.endings.point_reached
        self.index = {name: i for i, name in enumerate(board.points)}
        self.points = len(self.index)
        self.everywhere = (1 << self.points) - 1
        self.links = self.pairs(board.links) if slides else []
        self.one_way = [self.pairs(side) for side in (board.one_way if slides else Arrows()).sides]
        self.attacks = [self.pairs(side) for side in board.attacks.sides]
        distinct = {frozenset(line): line for line in board.lines if rules.uses_lines}
        self.lines = [[self.index[name] for name in line] for line in distinct.values()]
        self.line_sets = [self.bits(line) for line in distinct]
        self.below = [self.bits([under] if rules.gravity and under else []) for under in map(board.below, board.points)]
        self.banned = self.bits(rules.banned_openings)
        self.goals = (self.bits(goals.first), self.bits(goals.second)) if goals else (0, 0)
        self.conditions = [
            (self.bits(each.sources) or self.everywhere, self.bits(each.to) or self.everywhere, each.beside)
            for each in rules.conditions
        ]

        both_ways = self.links + [(b, a) for a, b in self.links]
        self.neighbours = self._targets(both_ways)
        self.steps = [self._targets(both_ways + own) for own in self.one_way]
        """For each player and point, where a piece slides to."""
        self.strikes = [
            self._targets(own) if board.attacks.every or rules.capture != "displacement" else steps
            for own, steps in zip(self.attacks, self.steps, strict=True)
        ]
        """Likewise, where it displaces."""

    def bits(self, names: Iterable[str]) -> int:
        return sum(1 << self.index[name] for name in set(names))

    def pairs(self, names: Iterable[tuple[str, str]]) -> Pairs:
        return [(self.index[a], self.index[b]) for a, b in names]

    def members(self, bits: int) -> list[int]:
        return [point for point in range(self.points) if bits >> point & 1]

    def _targets(self, pairs: Pairs) -> list[int]:
        targets = [0] * self.points
        for a, b in pairs:
            targets[a] |= 1 << b
        return targets

    def ways(self) -> Pairs:
        """The pairs of points that anybody moves between, each once."""
        every = self.links + [pair for side in self.one_way + self.attacks for pair in side]
        return list({frozenset(pair): pair for pair in every}.values())

    def joins(self) -> Iterator[Join]:
        """All that a symmetry must keep."""
        yield from (("link", frozenset(link)) for link in self.links)
        yield from (("line", frozenset(line)) for line in self.lines)
        yield from (("banned", (point,)) for point in self.members(self.banned))
        targets = {"below": self.below}
        for player in (0, 1):
            yield from ((f"goal {player}", (point,)) for point in self.members(self.goals[player]))
            targets |= {f"step {player}": self.steps[player], f"strike {player}": self.strikes[player]}
        for sources, landings, beside in self.conditions:
            governed = targets.setdefault(beside, [0] * self.points)
            for point in self.members(sources):
                governed[point] |= landings & ~(1 << point)
        for role, sets in targets.items():
            yield from ((role, (a, b)) for a, found in enumerate(sets) for b in self.members(found))

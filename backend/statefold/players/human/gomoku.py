"""Gomoku, for the model to play with no space: five or more in a row win. Black moves first."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import dist
from random import Random

from statefold.errors import BadInputError, quoted
from statefold.players.human.board_model import BoardModel, HumanMove, HumanPosition, Line, Marks, Place
from statefold.players.human.deliberation import Deliberation
from statefold.players.human.knowledge import LongTermMemory
from statefold.players.human.lookback import Turn, learn_from_game
from statefold.players.player import Decision
from statefold.rules.board import bits_of

SMALLEST = 5
LARGEST = 19
WIDEST_PAINTING = 9
_FIVE = 5
_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))


class GomokuGrid(BoardModel):
    def __init__(self, size: int, distance: Callable[[Place, Place], float] = dist):
        self.size = size
        places = [(x, y) for y in range(size) for x in range(size)]
        lines = [
            tuple((y + i * dy) * size + x + i * dx for i in range(_FIVE))
            for dx, dy in _STEPS
            for x, y in places
            if x + (_FIVE - 1) * dx < size and 0 <= y + (_FIVE - 1) * dy < size
        ]
        self.fives = [(line, bits_of(line)) for line in lines]
        super().__init__([f"{chr(ord('a') + x)}{size - y}" for x, y in places], places, lines, distance=distance)

    def is_diagonal(self, line: Line) -> bool:
        return abs(line[1] - line[0]) not in (1, self.size)

    def check(self, painting: str) -> None:
        rows = painting.split("/")
        if len(set(map(len, rows))) > 1 or max(len(rows), len(rows[0])) > WIDEST_PAINTING:
            raise BadInputError(f"Its rows, with / between them, are of one length, and {WIDEST_PAINTING} at most.")

    def lay(self, painting: str, point: int) -> Iterator[Marks]:
        """Anywhere, turned or flipped. A straight painting is the paper's sequence, and lies along any axis."""
        cells = {(x, y): c for y, row in enumerate(painting.split("/")) for x, c in enumerate(row) if c != "?"}
        left, top = next(place for place, mark in cells.items() if mark == "*")
        shape = {(x - left, y - top): mark for (x, y), mark in cells.items()}
        shapes = [shape]
        if any(all(x * dy == y * dx for x, y in shape) for dx, dy in _STEPS):
            shapes = [{(x or y, (x or y) * slope): mark for (x, y), mark in shape.items()} for slope in (0, 1)]
        row, column = divmod(point, self.size)
        for each in shapes:
            for a, b, swap in ((a, b, swap) for a in (1, -1) for b in (1, -1) for swap in (1, -1)):
                laid = {(column + a * at[::swap][0], row + b * at[::swap][1]): mark for at, mark in each.items()}
                if all(0 <= x < self.size and 0 <= y < self.size for x, y in laid):
                    yield {y * self.size + x: mark for (x, y), mark in laid.items()}


@lru_cache(4)
def grid_of(size: int) -> GomokuGrid:
    return GomokuGrid(size)


class GomokuPosition(HumanPosition):
    def __init__(self, grid: GomokuGrid, mine: int = 0, theirs: int = 0, five: Line = ()):
        self.grid = grid
        self.mine = mine
        self.theirs = theirs
        self.five = five
        self.result = -1 if five else 0 if (mine | theirs).bit_count() == len(grid.names) else None

    def moves_to(self, point: int) -> Sequence[HumanMove]:
        return (
            () if (self.mine | self.theirs) >> point & 1 else (HumanMove(self.grid.names[point], point, None, point),)
        )

    def moves(self) -> Sequence[HumanMove]:
        return [move for point in range(len(self.grid.names)) for move in self.moves_to(point)]

    def after(self, move: HumanMove) -> "GomokuPosition":
        own = self.mine | 1 << move.target
        fives = (line for axis in self.grid.axes[move.target] for line, mask in axis if own & mask == mask)
        return GomokuPosition(self.grid, self.theirs, own, next(fives, ()))

    def cells(self) -> str:
        mine, theirs = "WB" if (self.mine | self.theirs).bit_count() % 2 else "BW"
        points = range(len(self.grid.names))
        return "".join(mine if self.mine >> p & 1 else theirs if self.theirs >> p & 1 else "." for p in points)


class GomokuContest:
    """One game, so far."""

    def __init__(self, grid: GomokuGrid, names: Sequence[str] = ()):
        self.position = GomokuPosition(grid)
        self.turns = list[Turn]()
        points = {name: point for point, name in enumerate(grid.names)}
        for number, name in enumerate(names, 1):
            if self.position.result is not None:
                fault = "comes after the end of the game"
            elif name not in points:
                fault = f"is no point of a {grid.size} by {grid.size} board"
            elif not self.position.moves_to(points[name]):
                fault = "is on a point that is taken"
            else:
                self.play(points[name])
                continue
            raise BadInputError(f"Move {number}, {quoted(name)}, {fault}.", field="moves")

    @property
    def mover(self) -> int:
        return len(self.turns) % 2

    @property
    def winner(self) -> int | None:
        return 1 - self.mover if self.position.five else None

    def play(self, point: int) -> None:
        (move,) = self.position.moves_to(point)
        self.turns.append((self.position, move))
        self.position = self.position.after(move)

    def decide(self, knowledge: LongTermMemory, random: Random, *, explained: bool = False) -> Decision:
        """The model's move. Its `child` is a point."""
        recent = [move.target for _, move in reversed(self.turns)]
        return Deliberation(knowledge, random, explained=explained).choose(self.position, recent)[1]


Opponent = Callable[[GomokuContest, Random], int]


def sparring_partner(contest: GomokuContest, random: Random) -> int:
    """Sees the whole board and treats every direction alike: it weighs each five that a point could still be in."""
    position = contest.position
    grid = contest.position.grid
    worth = dict.fromkeys(grid.inside_out[:1] * (not contest.turns), 0)
    for line, mask in grid.fives:
        mine = (position.mine & mask).bit_count()
        theirs = (position.theirs & mask).bit_count()
        if bool(mine) != bool(theirs):
            for point in line:
                worth[point] = worth.get(point, 0) + ((0, 2, 12, 80, 100_000)[mine] or (0, 1, 8, 60, 4_000)[theirs])
    free = {point: each for point, each in worth.items() if position.moves_to(point)}
    best = max(free.values(), default=0)
    return random.choice(sorted(p for p in free if free[p] == best) or [move.target for move in position.moves()])


def practise(
    knowledge: LongTermMemory,
    side: int,
    random: Random,
    opponent: Opponent = sparring_partner,
    longest: int = LARGEST**2,
) -> GomokuContest:
    """Play a game, and learn from it. One that reaches `longest` moves is drawn."""
    assert isinstance(knowledge.board, GomokuGrid)
    contest = GomokuContest(knowledge.board)
    while contest.position.result is None and len(contest.turns) < longest:
        contest.play(contest.decide(knowledge, random).child if contest.mover == side else opponent(contest, random))
    learn_from_game(knowledge, contest.turns, contest.winner)
    return contest

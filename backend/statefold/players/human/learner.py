"""The model as a learner of the games that game files define."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random

import numpy as np

from statefold.engine.positions import as_keys
from statefold.engine.solver import Value
from statefold.errors import BadInputError
from statefold.outcomes import winner_of
from statefold.players.contests import play
from statefold.players.human.board_model import BoardModel, HumanMove, HumanPosition, Marks
from statefold.players.human.deliberation import Deliberation
from statefold.players.human.knowledge import Beliefs, KnownPattern, LongTermMemory
from statefold.players.human.lookback import learn_from_game
from statefold.players.human.patterns import Hypothesis
from statefold.players.navigator import Navigator
from statefold.players.plain import RandomPlayer
from statefold.players.player import Decision, Learned, Learner, Player, Thought
from statefold.rules.features.signs import Concept, Sign
from statefold.rules.game import Game
from statefold.wording import capital

_MOST_LESSONS = 30
_SET_PLIES = 2


@dataclass(frozen=True)
class Lookback:
    contest: int
    """Counted from 1."""
    thoughts: list[Thought]


@dataclass(frozen=True)
class HumanReport:
    memory: int
    span: int
    known: list[KnownPattern]
    lookbacks: list[Lookback]
    """The first contests that changed what it believes."""


class _GameFileModel(BoardModel):
    def __init__(self, game: Game):
        shape = game.features.geometry
        super().__init__(shape.names, shape.places, map(tuple, shape.lines), lines_help=shape.lines_help)
        self._symmetries = shape.symmetries

    def check(self, painting: str) -> None:
        count = len(painting.replace("/", ""))
        if count != len(self.names):
            raise BadInputError(f"It has {count} points, but this game's board has {len(self.names)}.")

    def lay(self, painting: str, point: int) -> Iterator[Marks]:
        cells = painting.replace("/", "")
        for turn in self._symmetries:
            if turn[cells.index("*")] == point:
                yield {turn[i]: mark for i, mark in enumerate(cells) if mark != "?"}


class _GameFilePosition(HumanPosition):
    def __init__(self, learner: "Human", key: int):
        self._learner = learner
        self._key = key
        self._state = learner.rules.state(key)
        mover = self._state.mover
        winner = winner_of(self._state.ending)
        pieces = learner.rules.pieces(key)
        self.mine = pieces[mover]
        self.theirs = pieces[1 - mover]
        self.result = None if self._state.children else 0 if winner is None else 1 if winner == mover else -1
        self._moves: list[HumanMove] = []

    def moves(self) -> Sequence[HumanMove]:
        if not self._moves:
            rules = self._learner.rules
            children = as_keys(*self._state.children)
            sources, targets, *_ = rules.game.motions(np.full_like(children, self._key), children)
            parts = zip(rules.move_names(self._key), targets.tolist(), sources.tolist(), children.tolist(), strict=True)
            self._moves = [HumanMove(name, to, None if source < 0 else source, key) for name, to, source, key in parts]
        return self._moves

    def moves_to(self, point: int) -> Sequence[HumanMove]:
        return [move for move in self.moves() if move.target == point]

    def after(self, move: HumanMove) -> HumanPosition:
        return self._learner.position(move.code)

    def cells(self) -> str:
        return self._learner.rules.game.boards(as_keys(self._key))[0].cells


def _concept(pattern: Hypothesis) -> Concept:
    lines = ["m" * row.own + "t" * row.other + "." * row.free for row in pattern.rows]
    # A sign has three lines at most, so it may leave out that a row is open.
    lines += [line for line, row in zip(lines, pattern.rows, strict=True) if row.open]
    return Concept(signs=(Sign(point=".", lines=tuple(lines[:3])),))


class Human(Learner):
    contests = 60

    @classmethod
    def refusal(cls, game: Game) -> str | None:
        if game.definition and (game.definition.endings.line_made or game.definition.phases == ["place"]):
            return None
        return (
            f"The human-like player thinks in rows of pieces, and making a line does not end {game.title}. "
            "Try tic-tac-toe, achi or Connect Four."
        )

    def __init__(self, rules: Navigator, options: Mapping[str, str]):
        super().__init__(rules, options)
        self._knowledge = LongTermMemory.of(_GameFileModel(rules.game), options)
        self._practised = 0
        self._lookbacks = list[Lookback]()
        self.position = lru_cache(50_000)(lambda key: _GameFilePosition(self, key))

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        # A position does not say which moves came last, so it guesses: a piece of theirs, one of its own, and so on.
        position = self.position(key)
        points = range(len(self._knowledge.board.names))
        sides = [[point for point in points if side >> point & 1] for side in (position.theirs, position.mine)]
        turns = sorted((i, s, p) for s, side in enumerate(sides) for i, p in enumerate(random.sample(side, len(side))))
        return Deliberation(self._knowledge, random, explained=explained).choose(position, [p for *_, p in turns])[1]

    def practise(self, expert: Player, random: Random) -> Value:
        side = self._practised % 2
        start = self.rules.game.start
        chance = RandomPlayer(self.rules)
        # From the start it soon draws every time, which leaves nothing to look back on. So some openings are set.
        if self._practised // 2 % 2:
            start = play(self.rules, (chance, chance), random).keys[:-1][: _SET_PLIES + 1][-1]
        self._practised += 1
        contest = play(self.rules, (expert, self) if side else (self, expert), random, start)
        turns = [
            (self.position(key), next(move for move in self.position(key).moves() if move.code == child))
            for key, child in pairwise(contest.keys)
        ]
        before = [each.rows for each in self._knowledge.beliefs.held]
        opener = self.rules.state(contest.keys[0]).mover
        thoughts = learn_from_game(self._knowledge, turns, None if contest.winner is None else contest.winner ^ opener)
        if before != [each.rows for each in self._knowledge.beliefs.held] and len(self._lookbacks) < _MOST_LESSONS:
            self._lookbacks.append(Lookback(self._practised, thoughts))
        return contest.value(side)

    def learned(self) -> list[Learned]:
        knowledge = self._knowledge
        blanks = str.maketrans("*", ".", "/")
        return [
            Learned(each.title, "It was taught this.", Concept(signs=(Sign(cells=each.painting.translate(blanks)),)))
            for each in knowledge.taught
        ] + [Learned(capital(each.name), knowledge.meaning(each), _concept(each)) for each in knowledge.beliefs.held]

    def report(self) -> HumanReport:
        knowledge = self._knowledge
        return HumanReport(knowledge.memory, knowledge.span, knowledge.listed(knowledge.board), self._lookbacks)

    def dump_memory(self) -> str:
        return self._knowledge.beliefs.to_json()

    def load_memory(self, memory: str) -> None:
        self._knowledge.beliefs = Beliefs.read(memory)

"""Hoyle: how it decides, and what it does after each contest. docs/hoyle.md lists what the paper leaves open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from pydantic import TypeAdapter

from statefold.engine.solver import Value
from statefold.errors import BadInputError, no_such, quoted
from statefold.players.contests import play
from statefold.players.hoyle.first_tier import FirstTier, Ruling
from statefold.players.hoyle.game_model import GameModel, HoyleMove, HoylePosition
from statefold.players.hoyle.knowledge import Turn, UsefulKnowledge
from statefold.players.hoyle.patterns import Association, SpatialPattern
from statefold.players.hoyle.report import (
    STANDARD,
    HoyleAdvisor,
    HoyleConcept,
    HoyleReport,
    describe_advice,
    learned_after,
    reflects,
)
from statefold.players.hoyle.second_tier import ABOUT, Opinions, SecondTier
from statefold.players.hoyle.spatial import ABOUT_PATSY, PATSY, Spatial, SpatialAdvisor
from statefold.players.hoyle.weights import AdvisorWeight, to_strengths
from statefold.players.navigator import Navigator
from statefold.players.player import Decision, Learned, Learner, Player, Thought, Vote
from statefold.rules.board import members
from statefold.rules.features.signs import Concept, Figure
from statefold.rules.game import Game

__all__ = ["Hoyle", "HoyleReport"]

SWEEP_EVERY = 10
_MOST_TIMES = 50


@dataclass
class _Memory:
    knowledge: UsefulKnowledge
    standings: dict[str, AdvisorWeight]
    cache: list[tuple[SpatialPattern, Association]]
    advisors: list[SpatialAdvisor]


def _wants_patterns(options: Mapping[str, str]) -> bool:
    for name, value in options.items():
        if name != "patterns":
            raise no_such("option of Hoyle's", name, ["patterns"], field="options")
        if value not in ("on", "off"):
            raise BadInputError(f"Hoyle's patterns are on or off, not {quoted(value)}.", field="options")
    return options.get("patterns") != "off"


class Hoyle(Learner):
    contests = 250

    @classmethod
    def refusal(cls, game: Game) -> str | None:
        if game.definition:
            return None
        return f"Hoyle plays games of like pieces on points, such as tic-tac-toe and morris. {game.title} is not one."

    def __init__(self, rules: Navigator, options: Mapping[str, str]):
        super().__init__(rules, options)
        self._patterns = _wants_patterns(options)
        self._model = GameModel(rules.game)
        self._about = ABOUT | ({PATSY: ABOUT_PATSY} if self._patterns else {})
        self._restore(_Memory(UsefulKnowledge(), {name: AdvisorWeight() for name in self._about}, [], []))
        self._results: list[Value] = []
        self._history = [self._weights()]

    def _restore(self, memory: _Memory) -> None:
        self._knowledge = memory.knowledge
        self._standings = memory.standings
        self._first = FirstTier(self._model, self._knowledge)
        self._second = SecondTier(self._model, self._knowledge)
        self._spatial = Spatial(self._model)
        self._spatial.store.cache = dict(memory.cache)
        for advisor in memory.advisors:
            self._spatial.add(advisor)

    def _weights(self) -> dict[str, float]:
        return {name: round(advisor_weight.weight, 3) for name, advisor_weight in self._standings.items()}

    def _comments(self, position: HoylePosition, moves: Sequence[HoyleMove]) -> Opinions:
        """The strengths for `moves`, from each Advisor of tier 2 that can tell them apart."""
        opinions = self._second.opinions(position) | (self._spatial.opinions(position) if self._patterns else {})
        places = [position.moves.index(move) for move in moves]
        strengths = {name: to_strengths([numbers[i] for i in places]) for name, numbers in opinions.items()}
        return {name: own for name, own in strengths.items() if own}

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        position = self._model.position(key)
        moves, settled, rulings = self._first.consult(position)
        said = {} if settled else self._comments(position, moves)
        totals = [0.0] * len(moves)
        for name, strengths in said.items():
            influence = self._standings[name].influence
            totals = [total + influence * strength for total, strength in zip(totals, strengths, strict=True)]
        most = max(totals)
        best = [move for move, total in zip(moves, totals, strict=True) if total > most - 1e-9]
        chosen = random.choice(best)
        if not explained:
            return Decision(chosen.child)

        names = dict(zip(position.moves, self.rules.move_names(key), strict=True))
        votes = [self._vote(name, [names[move] for move in moves], strengths) for name, strengths in said.items()]
        votes.sort(key=lambda vote: -vote.weight * max(map(abs, vote.strengths.values())))
        if settled:
            why = f"{rulings[-1].advisor}, in the first tier, decides." if rulings else "It is the only move."
        elif len(best) == len(moves):
            why = f"The vote cannot tell {len(moves)} moves apart, so it picks at random."
        else:
            keenest = max(votes, key=lambda vote: vote.weight * vote.strengths[names[chosen]])
            why = f"The second tier votes on {len(moves)} moves. {keenest.advisor} does most for {names[chosen]}"
            why += f", which is drawn by lot from {len(best)} that tie." if len(best) > 1 else "."
        return Decision(chosen.child, why, tuple(_thought(position, ruling, names) for ruling in rulings), tuple(votes))

    def _vote(self, advisor: str, moves: list[str], strengths: list[float]) -> Vote:
        advisor_weight = self._standings[advisor]
        discounted = {move: advisor_weight.discount * strength for move, strength in zip(moves, strengths, strict=True)}
        return Vote(advisor, advisor_weight.weight, discounted)

    def practise(self, expert: Player, random: Random) -> Value:
        side = len(self._results) % 2
        contest = play(self.rules, (expert, self) if side else (self, expert), random)
        turns = [
            (position, next(move for move in position.moves if move.child == child))
            for position, child in zip(map(self._model.position, contest.keys[:-1]), contest.keys[1:], strict=True)
        ]
        # Weights come first, or the Advisors that copy the expert would be judged on moves that they had just seen.
        self._reweigh([turn for turn in turns if turn[0].mover != side])
        self._knowledge.study(self._model, turns, contest.winner, side)
        self._results.append(contest.value(side))
        if self._patterns:
            self._spatial.store.associate(turns, contest.winner)
            if len(self._results) % SWEEP_EVERY == 0:
                for advisor in self._spatial.proceduralise(len(self._results)):
                    self._standings[advisor.name] = AdvisorWeight(appropriate=0)
        self._history.append(self._weights())
        return self._results[-1]

    def _reweigh(self, expert_turns: Sequence[Turn]) -> None:
        for position, played in expert_turns:
            moves, settled, _ = self._first.consult(position)
            if not settled:
                for name, strengths in self._comments(position, list(dict.fromkeys([played, *moves]))).items():
                    self._standings[name].judge(strengths[0])

    def _ranked(self) -> list[SpatialAdvisor]:
        return sorted(self._spatial.advisors, key=lambda advisor: -self._standings[advisor.name].influence)

    def learned(self) -> list[Learned]:
        # A pattern is matched after the move, when it is the other player's turn.
        return [
            Learned(
                each.name,
                describe_advice(self.rules.game, each),
                Concept(signs=(Figure(cells=each.pattern.cells).swapped().counted(),)),
                self._history[-1].get(each.name),
            )
            for each in self._ranked()
        ]

    def report(self) -> HoyleReport:
        game = self.rules.game
        played = len(self._results)
        now = self._weights()
        times = sorted({round(played * i / _MOST_TIMES) for i in range(_MOST_TIMES + 1)})

        def past(name: str) -> list[float | None]:
            return [self._history[time].get(name) for time in times]

        advisors = [HoyleAdvisor(name, text, now[name], past(name)) for name, text in self._about.items()]
        concepts = [
            HoyleConcept(
                name=each.name,
                text=describe_advice(game, each),
                weight=now[each.name],
                weights=past(each.name),
                cells=each.pattern.cells,
                mover=each.pattern.mover,
                outcome=each.outcome,
                rule=each.rule,
                born=each.born,
                discount=round(self._standings[each.name].discount, 2),
                reflects=reflects(game, each),
            )
            for each in self._ranked()
        ]
        return HoyleReport(
            patterns=self._patterns,
            standard=STANDARD,
            learned_after=learned_after(self._results),
            times=times,
            advisors=sorted(advisors, key=lambda advisor: -advisor.weight),
            concepts=concepts,
            waiting=len(self._spatial.store.waiting),
            cached=len(self._spatial.store.cache),
            significant_states=len(self._knowledge.significant),
        )

    def dump_memory(self) -> str:
        cache = list(self._spatial.store.cache.items())
        memory = _Memory(self._knowledge, self._standings, cache, self._spatial.advisors)
        return TypeAdapter(_Memory).dump_json(memory).decode()

    def load_memory(self, memory: str) -> None:
        self._restore(TypeAdapter(_Memory).validate_json(memory))


def _thought(position: HoylePosition, ruling: Ruling, names: dict[HoyleMove, str]) -> Thought:
    kept, dropped = (", ".join(names[move] for move in moves) for moves in (ruling.advice.kept, ruling.dropped))
    named = ruling.advice.kept if "{kept}" in ruling.advice.says else ruling.dropped
    strokes = tuple((*members(position.mine & ~move.mine), *members(move.mine & ~position.mine)) for move in named)
    return Thought(f"{ruling.advisor} {ruling.advice.says.format(kept=kept, dropped=dropped)}.", strokes)

"""Hoyle: how it decides, and what it does after each contest. docs/hoyle.md lists what the paper leaves open."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random

from pydantic import TypeAdapter

from statefold.engine.solver import Value
from statefold.errors import BadInputError, no_such, quoted
from statefold.players.contests import play
from statefold.players.hoyle.first_tier import FirstTier, Ruling
from statefold.players.hoyle.knowledge import Turn, UsefulKnowledge
from statefold.players.hoyle.patterns import Association, SpatialPattern
from statefold.players.hoyle.report import (
    STANDARD,
    HoyleAdvisor,
    HoyleConcept,
    HoyleReport,
    advice_of,
    learned_after,
    reflects,
)
from statefold.players.hoyle.second_tier import ABOUT, Opinions, SecondTier
from statefold.players.hoyle.spatial import ABOUT_PATSY, PATSY, Spatial, SpatialAdvisor
from statefold.players.hoyle.terrain import HoyleMove, HoylePosition, Terrain
from statefold.players.hoyle.weights import AdvisorWeight, comments
from statefold.players.player import Decision, Learned, Learner, Player, Thought, Vote
from statefold.players.rules import Navigator
from statefold.rules.features.board_features import members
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
        self._patterns, self._terrain = _wants_patterns(options), Terrain(rules.game)
        self._about = ABOUT | ({PATSY: ABOUT_PATSY} if self._patterns else {})
        self._know(_Memory(UsefulKnowledge(), {name: AdvisorWeight() for name in self._about}, [], []))
        self._results: list[Value] = []
        self._history = [self._weights()]

    def _know(self, memory: _Memory) -> None:
        self._knowledge, self._standings = memory.knowledge, memory.standings
        self._first, self._second = (
            FirstTier(self._terrain, self._knowledge),
            SecondTier(self._terrain, self._knowledge),
        )
        self._spatial = Spatial(self._terrain)
        self._spatial.store.cache = dict(memory.cache)
        for advisor in memory.advisors:
            self._spatial.add(advisor)

    def _weights(self) -> dict[str, float]:
        return {name: round(standing.weight, 3) for name, standing in self._standings.items()}

    def _comments(self, scene: HoylePosition, moves: Sequence[HoyleMove]) -> Opinions:
        opinions = self._second.opinions(scene) | (self._spatial.opinions(scene) if self._patterns else {})
        places = [scene.moves.index(move) for move in moves]
        return {name: own for name, numbers in opinions.items() if (own := comments([numbers[i] for i in places]))}

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        scene = self._terrain.scene(key)
        moves, settled, rulings = self._first.consult(scene)
        said, totals = {} if settled else self._comments(scene, moves), [0.0] * len(moves)
        for name, strengths in said.items():
            say = self._standings[name].weight * self._standings[name].discount
            totals = [total + say * strength for total, strength in zip(totals, strengths, strict=True)]
        most = max(totals)
        best = [move for move, total in zip(moves, totals, strict=True) if total > most - 1e-9]
        chosen = random.choice(best)
        if not explained:
            return Decision(chosen.child)

        names = dict(zip(scene.moves, self.rules.move_names(key), strict=True))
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
        return Decision(chosen.child, why, tuple(_thought(scene, ruling, names) for ruling in rulings), tuple(votes))

    def _vote(self, advisor: str, moves: list[str], strengths: list[float]) -> Vote:
        standing = self._standings[advisor]
        discounted = {move: standing.discount * strength for move, strength in zip(moves, strengths, strict=True)}
        return Vote(advisor, standing.weight, discounted)

    def practise(self, expert: Player, random: Random) -> Value:
        side = len(self._results) % 2
        contest = play(self.rules, (expert, self) if side else (self, expert), random)
        turns = [
            (scene, next(move for move in scene.moves if move.child == child))
            for scene, child in zip(map(self._terrain.scene, contest.keys[:-1]), contest.keys[1:], strict=True)
        ]
        # Weights come first, or the Advisors that copy the expert would be judged on moves that they had just seen.
        self._reweigh([turn for turn in turns if turn[0].mover != side])
        self._knowledge.study(self._terrain, turns, contest.winner, side)
        self._results.append(contest.value(side))
        if self._patterns:
            self._spatial.store.associate(turns, contest.winner)
            if len(self._results) % SWEEP_EVERY == 0:
                for advisor in self._spatial.proceduralise(len(self._results)):
                    self._standings[advisor.name] = AdvisorWeight(appropriate=0)
        self._history.append(self._weights())
        return self._results[-1]

    def _reweigh(self, expert_turns: Sequence[Turn]) -> None:
        for scene, played in expert_turns:
            moves, settled, _ = self._first.consult(scene)
            if not settled:
                for name, strengths in self._comments(scene, list(dict.fromkeys([played, *moves]))).items():
                    self._standings[name].judge(strengths[0])

    def _ranked(self) -> list[SpatialAdvisor]:
        standings = self._standings
        return sorted(self._spatial.advisors, key=lambda a: -standings[a.name].weight * standings[a.name].discount)

    def learned(self) -> list[Learned]:
        # A pattern is matched after the move, when it is the other player's turn.
        return [
            Learned(
                each.name,
                advice_of(self.rules.game, each),
                Concept(signs=(Figure(cells=each.pattern.cells).swapped().counted(),)),
                self._history[-1].get(each.name),
            )
            for each in self._ranked()
        ]

    def report(self) -> HoyleReport:
        game, played, now = self.rules.game, len(self._results), self._weights()
        times = sorted({round(played * i / _MOST_TIMES) for i in range(_MOST_TIMES + 1)})

        def past(name: str) -> list[float | None]:
            return [self._history[time].get(name) for time in times]

        advisors = [HoyleAdvisor(name, text, now[name], past(name)) for name, text in self._about.items()]
        concepts = [
            HoyleConcept(
                name=each.name,
                text=advice_of(game, each),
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

    def memory(self) -> str:
        cache = list(self._spatial.store.cache.items())
        memory = _Memory(self._knowledge, self._standings, cache, self._spatial.advisors)
        return TypeAdapter(_Memory).dump_json(memory).decode()

    def recall(self, memory: str) -> None:
        self._know(TypeAdapter(_Memory).validate_json(memory))


def _thought(scene: HoylePosition, ruling: Ruling, names: dict[HoyleMove, str]) -> Thought:
    kept, dropped = (", ".join(names[move] for move in moves) for moves in (ruling.advice.kept, ruling.dropped))
    named = ruling.advice.kept if "{kept}" in ruling.advice.says else ruling.dropped
    strokes = tuple((*members(scene.mine & ~move.mine), *members(move.mine & ~scene.mine)) for move in named)
    return Thought(f"{ruling.advisor} {ruling.advice.says.format(kept=kept, dropped=dropped)}.", strokes)

"""Training a learner, and measuring it against the exact values as it goes."""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Protocol

import numpy as np

from statefold.engine.solver import Value
from statefold.errors import BadInputError
from statefold.explain.concepts.findings import Primer
from statefold.explain.questions import LearnerName, Schooling
from statefold.players.appraisals import Appraisal, appraise_patterns
from statefold.players.contests import play
from statefold.players.evaluation import EvaluationSet, Topic
from statefold.players.follower import Follower
from statefold.players.hoyle.learner import Hoyle, HoyleReport
from statefold.players.human.learner import Human, HumanReport
from statefold.players.navigator import Navigator
from statefold.players.plain import Lookahead, RandomPlayer
from statefold.players.player import Learner, Player
from statefold.players.reader import Reader, ReaderReport
from statefold.players.slim.learner import Slim, SlimReport
from statefold.progress import Progress
from statefold.rules.game import Game
from statefold.views.folded import Folded

_CHECKPOINTS = 10
_TEST_CONTESTS = 40
_LEARNERS: dict[LearnerName, type[Learner]] = {"hoyle": Hoyle, "slim": Slim, "human": Human}


class Findings(Protocol):
    """What Statefold has found in a space."""

    def primer(self) -> Primer: ...

    def found_player(self) -> Follower: ...


@dataclass(frozen=True)
class Curve(Topic):
    shares: list[float]
    """At each amount of experience, the share of these positions in which it keeps the game's value."""


@dataclass(frozen=True)
class Record:
    """Of contests after training, with each side in turn."""

    opponent: str
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True)
class Training:
    learner: LearnerName
    seed: int
    contests: int
    results: list[Value]
    """How each contest of its practice went."""
    experience: list[int]
    curves: list[Curve]
    records: list[Record]
    patterns: list[Appraisal]
    pattern_count: int
    """More than `patterns` lists, if it holds very many."""
    slim: SlimReport | None = None
    hoyle: HoyleReport | None = None
    human: HumanReport | None = None
    concepts: ReaderReport | None = None


def create_learner(game: Game, schooling: Schooling) -> Learner | None:
    """An untrained learner, or None for the concept player, which needs a folding.

    Raises `BadInputError` if it cannot play the game.
    """
    if not game.has_players:
        raise BadInputError(f"The learners play games for two, and {game.title} is not one.", field="learner")
    return _LEARNERS[schooling.learner](Navigator(game), schooling.options) if schooling.learner in _LEARNERS else None


def _has_start(folded: Folded) -> bool:
    return bool(folded.real.nodes(np.array([folded.game.start]))[0] >= 0)


def list_trainable_learners(folded: Folded) -> list[LearnerName]:
    """The learners that can be trained on this space, if it is small enough to study."""
    if not folded.game.has_players:
        return []
    practising = _LEARNERS if _has_start(folded) else {}
    return [*(name for name, learner in practising.items() if not learner.refusal(folded.game)), "concepts"]


def create_learner_on_folding(folded: Folded, findings: Findings, schooling: Schooling) -> Learner:
    """As `create_learner`, and also the concept player."""
    game = folded.game
    learner = create_learner(game, schooling)
    if learner:
        return learner
    return Reader(Navigator(game), findings.found_player(), len(folded.real.space))


def _play_test_contests(learner: Learner, name: str, opponent: Player, start: int, seed: int) -> Record:
    random = Random(seed)
    tally = Counter[Value]()
    for side in (0, 1) * (_TEST_CONTESTS // 2):
        players = (opponent, learner) if side else (learner, opponent)
        tally[play(learner.rules, players, random, start).value(side)] += 1
    return Record(name, tally["win"], tally["draw"], tally["loss"])


def train(folded: Folded, findings: Findings, schooling: Schooling, progress: Progress) -> tuple[Training, Learner]:
    """Train a new learner, testing it at intervals. Returns the measurements and the trained learner."""
    learner = create_learner_on_folding(folded, findings, schooling)
    seed = schooling.seed
    positions = folded.real
    evaluation = EvaluationSet(folded)
    random = Random(seed)
    if schooling.learner != "concepts" and not _has_start(folded):
        raise BadInputError("A learner practises from the game's own start, and this space lacks that.", field="from")
    contests = learner.contests if schooling.contests is None else schooling.contests
    # Most is learned early, so it is tested more often then.
    experience = sorted({round(contests * (i / _CHECKPOINTS) ** 1.5) for i in range(_CHECKPOINTS + 1)})
    expert = Lookahead(positions)
    results = list[Value]()
    shares = []
    for done in range(contests + 1):
        progress("studying", 0.8 * done / (contests + 1), f"Practising: {done} of {contests}")
        if done in experience:
            shares.append(evaluation.score(learner, seed))
        result = learner.practise(expert, random) if done < contests else None
        if result:
            results.append(result)

    progress("studying", 0.8, "Playing test contests")
    opponents = {"random": RandomPlayer(learner.rules), "perfect": expert}
    learned = learner.learned()
    training = Training(
        learner=schooling.learner,
        seed=seed,
        contests=contests,
        results=results,
        experience=experience,
        curves=[Curve(**vars(topic), shares=[row[i] for row in shares]) for i, topic in enumerate(evaluation.topics)],
        records=[_play_test_contests(learner, *each, positions.start, seed) for each in opponents.items()],
        patterns=appraise_patterns(folded, findings.primer(), learned, progress) if learned else [],
        pattern_count=len(learned),
        **{schooling.learner: learner.report()},
    )
    return training, learner

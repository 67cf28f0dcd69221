"""Everything that can be learned from each corner strategy: the paper's learnability analysis."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import Literal

from statefold.players.slim.reflection import Insight, apply_insight, reflect
from statefold.rules.slim.game import Experience
from statefold.rules.slim.strategies import CORNER_PLANS, SlimStrategy, experience, result_of
from statefold.rules.slim.tactics import Opponent

Kinship = Literal["central", "feeder", "teaser", "mule", "winless"]


@dataclass(frozen=True)
class Episode:
    """A game of a descent that SLIM reflects on."""

    run: int
    """The pass, counted from 1."""
    intended: str
    insight: Insight
    news: bool
    """Whether it is the first to add a plan, a constraint, or a goal that has no plan."""


@dataclass(frozen=True)
class Descent:
    episodes: list[Episode]
    known: list[SlimStrategy]
    """In the end."""

    @property
    def plans(self) -> list[str]:
        return [each.plan for each in self.known]


@cache
def descent(root: str, opponent: Opponent) -> Descent:
    """Each pass plays every game of every known strategy. What it teaches is put to use in the next."""
    known = [SlimStrategy(root)]
    before: list[SlimStrategy] = []
    episodes = []
    failed: set[str] = set()
    run = 0
    while known != before:
        before = known
        run += 1
        for strategy in before:
            for insight in filter(None, (reflect(game, before) for game in experience(strategy, opponent))):
                after = apply_insight(known, insight)
                fails = insight.mechanism == "PGF" and insight.goal not in failed
                episodes.append(Episode(run, strategy.plan, insight, fails or after != known))
                known = after
                if fails:
                    failed.add(insight.goal)
    return Descent(episodes, known)


@dataclass(frozen=True)
class FanOut:
    """One strategy as the only one known. The counts are of the first pass."""

    plan: str
    number: int
    """The paper's."""
    kinship: Kinship
    space: str
    """The name of the game that is its space of experience."""
    games: int
    wins: int
    losses: int
    draws: int
    new_strategies: int
    constraints: int
    children: list[Insight]
    """For each strategy that it generates directly, a game that does so: the network's arrows."""
    episodes: list[Episode]
    """Those that bring news, in every pass."""
    descendants: list[str]


@dataclass(frozen=True)
class DescentNetwork:
    opponent: Opponent
    strategies: list[FanOut]


def _kinship(plan: str, opponent: Opponent) -> Kinship:
    own = descent(plan, opponent)
    if descendants := own.plans[1:]:
        return "central" if any(plan in descent(other, opponent).plans for other in descendants) else "feeder"
    if any(each.insight.mechanism == "PGF" for each in own.episodes):
        return "teaser"
    return "mule" if "win" in map(result_of, experience(SlimStrategy(plan), opponent)) else "winless"


def _fan_out(plan: str, opponent: Opponent) -> FanOut:
    own = descent(plan, opponent)
    results = Counter(map(result_of, experience(SlimStrategy(plan), opponent)))
    first = [each.insight for each in own.episodes if each.run == 1 and each.news]
    return FanOut(
        plan=plan,
        number=CORNER_PLANS.index(plan) + 1,
        kinship=_kinship(plan, opponent),
        space=Experience.name_for(plan, opponent),
        games=results.total(),
        wins=results["win"],
        losses=results["loss"],
        draws=results["draw"],
        new_strategies=len({made for each in first for made in each.plans}),
        constraints=sum(each.mechanism == "PCA" for each in first),
        children=[each for each in first if each.plans],
        episodes=[each for each in own.episodes if each.news],
        descendants=own.plans[1:],
    )


@cache
def network(opponent: Opponent) -> DescentNetwork:
    return DescentNetwork(opponent, [_fan_out(plan, opponent) for plan in CORNER_PLANS])

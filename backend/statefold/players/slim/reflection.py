"""What SLIM makes of one game, once it is over."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from statefold.rules.slim.strategies import Constraint, SlimStrategy, goal_of, result_of
from statefold.rules.slim.tactics import line_in

Mechanism = Literal["PTM", "GCD", "PCA", "PGF"]
MECHANISMS: dict[Mechanism, str] = {
    "PTM": "terminal modification",
    "GCD": "centre deletion",
    "PCA": "constraint",
    "PGF": "plan failure",
}
_SHORTEST_LOSS = 6
_FORKING_WIN = 7


@dataclass(frozen=True)
class Insight:
    game: str
    mechanism: Mechanism
    goal: str
    template: str | None = None
    """The known plan that is modified or constrained."""
    plans: tuple[str, ...] = ()
    """Those that it makes."""
    constraint: Constraint | None = None

    def __str__(self) -> str:
        if self.constraint:
            return f"[{self.template}] gets the constraint {self.constraint}"
        if not self.plans:
            return f"no plan can be made for the goal {{{self.goal}}}"
        made = " and ".join(f"[{plan}]" for plan in self.plans)
        return f"{made} from [{self.template}], by {MECHANISMS[self.mechanism]}"


def reflect(game: str, known: Sequence[SlimStrategy]) -> Insight | None:
    """Nothing comes of a win by a known plan, a draw, or a game of more than seven moves."""
    played = game[:5:2]
    plans = [each.plan for each in known]
    ending = (result_of(game), len(game))
    goal = goal_of(played)
    if ending == ("loss", _SHORTEST_LOSS) and played in plans and (line := line_in(game[1::2])):
        return Insight(game, "PCA", goal, played, constraint=Constraint(played[2], line))
    if ending != ("win", _FORKING_WIN) or played in plans:
        return None
    if template := next((plan for plan in plans if plan[:2] == played[:2]), None):
        return Insight(game, "PTM", goal, template, (played,))
    if template := next((plan for plan in plans if len(set(plan) & set(goal)) >= 2), None):
        # It cannot tell where the new cell belongs, so it tries both orders of the last two steps.
        return Insight(game, "GCD", goal, template, tuple(sorted((played, played[0] + played[:0:-1]))))
    return Insight(game, "PGF", goal)


def apply_insight(known: Iterable[SlimStrategy], insight: Insight) -> list[SlimStrategy]:
    """The strategies that are known after an insight, oldest first."""
    held = {each.plan: each for each in known}
    if insight.template and insight.constraint:
        blamed = held[insight.template]
        held[blamed.plan] = replace(blamed, constraints=tuple(dict.fromkeys((*blamed.constraints, insight.constraint))))
    return [*held.values(), *(SlimStrategy(plan) for plan in insight.plans if plan not in held)]

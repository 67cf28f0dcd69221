"""SLIM's strategies, and every game that one of them can lead to."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from statefold.errors import BadInputError, quoted
from statefold.rules.slim.tactics import CELLS, Opponent, line_in, tactic, threats

CORNER_PLANS = ("193", "197", "139", "179", "137", "173", "153", "157", "135", "175", "152", "154", "125", "145")
"""The paper's GACs 1 to 14."""
OWN_STYLE: Opponent = "structured"
"""SLIM's tactics, whoever it plays."""


def goal_of(marks: str) -> str:
    return "".join(sorted(marks))


@dataclass(frozen=True)
class Constraint:
    """The step to `cell` is not taken once the opponent holds two cells of `line`, with which it once won."""

    cell: str
    line: str

    def __str__(self) -> str:
        return f"[{self.cell} {{{self.line}}}]"


@dataclass(frozen=True)
class SlimStrategy:
    """A GAC: a goal, the actions that reach it, and constraints on them."""

    plan: str
    constraints: tuple[Constraint, ...] = ()

    @property
    def goal(self) -> str:
        """The three marks of a fork."""
        return goal_of(self.plan)

    @property
    def prongs(self) -> str:
        """The threats that its last step makes. Any earlier one has been blocked by then."""
        return threats(self.plan, threats(self.plan[:2], ""))

    def next_step(self, mine: str) -> str:
        """Empty if the plan is complete, or the marks are not its first steps."""
        done = len(mine)
        return self.plan[done : done + 1] if set(mine) == set(self.plan[:done]) else ""

    def objection(self, step: str, theirs: str) -> Constraint | None:
        applying = (each for each in self.constraints if len(set(each.line) & set(theirs)) >= 2)
        return next((each for each in applying if each.cell == step), None)

    def proposal(self, mine: str, theirs: str) -> str:
        """Its next step, if that is free and allowed. It looks no further, and sees no threat."""
        step = self.next_step(mine)
        return "" if step in theirs or self.objection(step, theirs) else step


def strategy_for(plan: str, field: str) -> SlimStrategy:
    if len(plan) != 3 or len(set(plan) & set(CELLS)) != 3:
        raise BadInputError(f"A plan is three different cells from 1 to 9, as in 193, not {quoted(plan)}.", field=field)
    if len(SlimStrategy(plan).prongs) < 2:
        raise BadInputError(f"The plan {plan} is no strategy: its last step does not make a fork.", field=field)
    return SlimStrategy(plan)


def winner(slim: str, reo: str) -> int | None:
    return 0 if line_in(slim) else 1 if line_in(reo) else None


def is_over(slim: str, reo: str) -> bool:
    return winner(slim, reo) is not None or len(slim + reo) == len(CELLS)


def result_of(game: str) -> Literal["win", "draw", "loss"]:
    """For SLIM."""
    won = winner(game[::2], game[1::2])
    return "draw" if won is None else "loss" if won else "win"


def options(strategy: SlimStrategy, opponent: Opponent, slim: str, reo: str) -> str:
    """The moves that lead to different games. SLIM moves first."""
    if is_over(slim, reo):
        return ""
    if len(slim) > len(reo):
        rule, cells = tactic(reo, slim, opponent)
    else:
        rule, cells = tactic(slim, reo, OWN_STYLE)
        if rule != "win" and (step := strategy.proposal(slim, reo)):
            return step
    # Which win is taken, which prong of a fork is blocked, and the order of the last two cells, change nothing.
    return cells if rule == "prefer" and len(slim + reo) < len(CELLS) - 2 else cells[0]


@lru_cache(1_024)
def experience(strategy: SlimStrategy, opponent: Opponent) -> tuple[str, ...]:
    """The space of potential experience: every game of a SLIM that follows this strategy."""

    def games(played: str) -> list[str]:
        cells = options(strategy, opponent, played[::2], played[1::2])
        return [game for cell in cells for game in games(played + cell)] or [played]

    return tuple(games(""))

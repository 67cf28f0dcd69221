"""Turning the payoffs at a game's endings into wins, losses and draws, where that is faithful to them."""

from collections.abc import Collection
from fractions import Fraction
from itertools import pairwise
from typing import Literal

from statefold.errors import BadInputError

Payoffs = tuple[Fraction | float, ...]
"""What an ending pays each of one or two players."""
Result = Literal["first", "second", "draw", "solved", "failed"]


class NotCompetitiveError(BadInputError):
    """Payoffs that wins and losses would misstate. `payoffs` is an ending that shows it."""

    def __init__(self, payoffs: Payoffs, other: Payoffs, reason: str):
        super().__init__(
            f"the payoffs ({written(payoffs)}) and ({written(other)}) cannot be read as wins and losses: {reason}. "
            "Statefold takes games in which one player's gain is the other's loss."
        )
        self.payoffs = payoffs


def written(payoffs: Payoffs) -> str:
    return ", ".join(str(payoff).removesuffix(".0") for payoff in payoffs)


def results_of(endings: Collection[Payoffs]) -> dict[Payoffs, Result]:
    """The result for each of a game's payoffs, or `NotCompetitiveError`.

    Of two players, the one who is paid more wins. One who is alone solves the game with the best payoff that it offers.
    """
    ordered = sorted(set(endings))
    if ordered and len(ordered[0]) == 1:
        is_solvable = len(ordered) > 1 or ordered[0][0] > 0
        return {payoffs: "solved" if is_solvable and payoffs == ordered[-1] else "failed" for payoffs in ordered}
    # In this order, if any ending pays both players more than another, then one does so beside the other.
    for worse, better in pairwise(sorted(ordered, key=lambda payoffs: (payoffs[0], -payoffs[1]))):
        if better[0] > worse[0] and better[1] > worse[1]:
            raise NotCompetitiveError(better, worse, "both players prefer the same one")
    for player in (0, 1):
        by_own_payoff = sorted(ordered, key=lambda payoffs: payoffs[player])
        wins = [payoffs for payoffs in by_own_payoff if payoffs[player] > payoffs[1 - player]]
        losses = [payoffs for payoffs in by_own_payoff if payoffs[player] < payoffs[1 - player]]
        if wins and losses and wins[0][player] <= losses[-1][player]:
            raise NotCompetitiveError(losses[-1], wins[0], "a player would be paid no more for winning than for losing")
    return {payoffs: _winner(*payoffs) for payoffs in ordered}


def _winner(first: Fraction | float, second: Fraction | float) -> Result:
    if first == second:
        return "draw"
    return "first" if first > second else "second"

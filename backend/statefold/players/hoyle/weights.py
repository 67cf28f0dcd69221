"""Comments, and AWL: each Advisor's weight follows how well its comments foretell the expert's moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp

RATE = 0.1
SCALE = 10
"""A weight settles at this many times its Advisor's usual merit, or fades if that is not above 0."""
LEAST = 0.001
FIRST_DISCOUNT = 0.1
PROBATION = 10


def to_strengths(numbers: Sequence[float]) -> list[float] | None:
    """Strengths that add up to 0, the best 1 above the worst. None if the Advisor cannot tell the moves apart."""
    spread = max(numbers) - min(numbers)
    mean = sum(numbers) / len(numbers)
    return [(number - mean) / spread for number in numbers] if spread > 1e-9 else None


@dataclass
class AdvisorWeight:
    weight: float = 1
    appropriate: int = PROBATION
    """How often it has favoured the expert's move, up to the end of its probation."""

    @property
    def discount(self) -> float:
        return FIRST_DISCOUNT + (1 - FIRST_DISCOUNT) * self.appropriate / PROBATION

    @property
    def influence(self) -> float:
        """What multiplies its strengths in a vote."""
        return self.weight * self.discount

    def judge(self, merit: float) -> None:
        """`merit` is its strength for the expert's move, which support for any other move lowers."""
        self.weight = max(self.weight * exp(RATE * (merit - self.weight / SCALE)), LEAST)
        self.appropriate = min(self.appropriate + (merit > 1e-9), PROBATION)

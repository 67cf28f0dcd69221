"""A test on a measure, as documents write it."""

from math import inf
from typing import Annotated, Self

from pydantic import Field, model_validator

from statefold.documents import Part
from statefold.kernels import AnyArray, Flags
from statefold.rules.measures.notation import MeasureText, parse_term
from statefold.rules.measures.terms import Term

LARGEST_BOUND = 1_000_000_000
Bound = Annotated[int, Field(ge=-LARGEST_BOUND, le=LARGEST_BOUND)]


class Criterion(Part):
    """It holds if a measure is within the bounds."""

    measure: MeasureText
    at_least: Bound | None = None
    at_most: Bound | None = None

    @model_validator(mode="after")
    def _has_bounds(self) -> Self:
        if self.at_least is None and self.at_most is None:
            raise ValueError("give at_least, at_most or both")
        if self.bounds[1] < self.bounds[0]:
            raise ValueError("at_most is less than at_least")
        return self

    @property
    def term(self) -> Term:
        return parse_term(self.measure)

    @property
    def bounds(self) -> tuple[float, float]:
        return -inf if self.at_least is None else self.at_least, inf if self.at_most is None else self.at_most

    def holds(self, values: AnyArray) -> Flags:
        low, high = self.bounds
        return (low <= values) & (values <= high)

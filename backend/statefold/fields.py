"""Kinds of field that several file formats share."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_serializer, model_validator

from statefold.documents import Part
from statefold.kernels import AnyArray, Flags


def _as_name(text: str) -> str:
    if not all(word.replace("_", "").isalnum() for word in text.split("-")):
        raise ValueError("a name is letters and digits, with hyphens between words, as in one-move-fork")
    return text


def listed(value: Any) -> Any:
    """One item may stand for a list of it."""
    return [value] if isinstance(value, str) else value


Name = Annotated[str, StringConstraints(max_length=60), AfterValidator(_as_name)]
Names = Annotated[list[Name], BeforeValidator(listed, json_schema_input_type=str | list[str])]
Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60, pattern=r"^[^\x00-\x1f]*$")
]
"""A name in a person's own words."""
Note = Annotated[str, StringConstraints(max_length=2_000, pattern=r"^[^\x00]*$")]


class Range(Part):
    """Whole numbers from `min` to `max`. A bare number stands for exactly that."""

    min: int = Field(default=0, ge=0, le=1_000_000)
    max: int | None = Field(default=None, ge=0, le=1_000_000)

    @model_validator(mode="after")
    def _holds_a_number(self) -> Self:
        if self.max is not None and self.max < self.min:
            raise ValueError("max is less than min")
        return self

    @model_serializer
    def _written(self) -> int | dict[str, int]:
        if self.min == self.max:
            return self.min
        return {"min": self.min} if self.max is None else {"min": self.min, "max": self.max}

    def holds(self, numbers: AnyArray) -> Flags:
        return (numbers >= self.min) & (True if self.max is None else numbers <= self.max)

    def __contains__(self, number: int) -> bool:
        return self.min <= number and (self.max is None or number <= self.max)


def as_range(value: Any) -> Any:
    if isinstance(value, int) or (isinstance(value, str) and value.isdecimal()):
        return {"min": value, "max": value}
    return value


Numbers = Annotated[Range, BeforeValidator(as_range, json_schema_input_type=int | Range)]


def _as_cells(text: str) -> str:
    cells = "".join(text.replace("/", "").split()).lower()
    if not cells or set(cells) - set("mt.?"):
        raise ValueError("write m for mine, t for theirs, a dot for empty and ? for anything, one for each point")
    return cells


Cells = Annotated[str, StringConstraints(max_length=400), AfterValidator(_as_cells)]

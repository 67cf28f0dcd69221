"""How a concept is written down. `m` is a piece of mine, `t` one of theirs, and a dot an empty point."""

from math import inf
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from statefold.documents import Part
from statefold.fields import Cells, Note, Numbers, Range, Title
from statefold.rules.attributes import as_number

MAX_SIGNS = 8
MARKS = "mt."
SOME, NONE = Range(min=1), Range(max=0)

Mark = Literal["m", "t", "."]
Value = Annotated[str, StringConstraints(max_length=2_000)]
Owner = Literal["mine", "theirs"]
_SWAP = str.maketrans("mt", "tm")


def _as_line(text: str) -> str:
    if not text or set(text.lower()) - set(MARKS):
        raise ValueError("write a line as m for mine, t for theirs and a dot for empty, in any order, as in mm.")
    return "".join(sorted(text.lower(), key=MARKS.index))


Line = Annotated[str, StringConstraints(max_length=30), AfterValidator(_as_line)]
Lines = Annotated[tuple[Line, ...], Field(max_length=3), AfterValidator(lambda lines: tuple(sorted(lines)))]


class Spot(Part):
    point: Mark | None = None
    """What is on a point."""
    lines: Lines = ()
    """What is on each of some different lines through that point, in any order along the line."""


class Figure(Spot):
    """Something that a board has a number of."""

    beside: Spot | None = None
    """A point that is linked to the first, and is not on its lines."""
    shut: bool = False
    """No empty point is linked to the point or its lines."""
    cells: Cells | None = None
    """A painted board, under any symmetry. `?` is anything."""
    mirror: Annotated[tuple[int, ...], Field(max_length=400)] | None = None
    """A symmetry, as where it sends each point. What is counted are the pieces that face no enemy across it."""
    in_hand: Owner | None = None
    """Pieces still to be placed."""
    attribute: Value | None = None
    """An attribute of positions. A board has one of this figure if its value is as the next three ask."""
    value: Value | None = None
    at_least: float | None = None
    at_most: float | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        is_spot = bool(self.point or self.lines)
        if [is_spot, bool(self.cells), bool(self.mirror), bool(self.in_hand), bool(self.attribute)].count(True) != 1:
            raise ValueError("a sign has one of: a point or lines, cells, mirror, in_hand, attribute")
        if bool(self.attribute) != any(each is not None for each in (self.value, self.at_least, self.at_most)):
            raise ValueError("attribute goes with value, at_least or at_most")
        if self.shut and not is_spot:
            raise ValueError("shut is for a point or lines")
        if (self.beside or len(self.lines) > 1) and not self.point:
            raise ValueError("say what is on the point where they meet, with point")
        if self.beside and not self.beside.point:
            raise ValueError("say what is on the point beside, with point")
        if self.cells and not self.cells.strip("?"):
            raise ValueError("paint at least one point")
        return self

    def takes(self, value: str) -> bool:
        """Whether a value of its attribute fits."""
        if self.value is not None:
            return value == self.value
        number = as_number(value)
        low, high = -inf if self.at_least is None else self.at_least, inf if self.at_most is None else self.at_most
        return number is not None and low <= number <= high

    def counted(self, count: Range = SOME) -> "Sign":
        return Sign(**{name: getattr(self, name) for name in Figure.model_fields}, count=count)

    def swapped(self) -> "Figure":
        """The same figure, for the other player."""

        def swap(spot: Spot) -> dict[str, object]:
            lines = [line.translate(_SWAP) for line in spot.lines]
            return {"point": spot.point and spot.point.translate(_SWAP), "lines": lines}

        if self.attribute:
            return self
        return Figure.model_validate(
            swap(self)
            | {
                "beside": self.beside and swap(self.beside),
                "shut": self.shut,
                "cells": self.cells and self.cells.translate(_SWAP),
                "mirror": self.mirror,
                "in_hand": self.in_hand and ("theirs" if self.in_hand == "mine" else "mine"),
            }
        )


class Sign(Figure):
    """A figure, and how many of it a board must have."""

    count: Numbers = SOME

    @property
    def figure(self) -> Figure:
        return Figure.model_construct(**{name: getattr(self, name) for name in Figure.model_fields})


class Concept(Part):
    """A board shows a concept if it has all its signs."""

    name: Title | None = None
    signs: tuple[Sign, ...] = Field(min_length=1, max_length=MAX_SIGNS)
    note: Note = ""

    @property
    def meaning(self) -> frozenset[Sign]:
        """Equal for concepts that differ only in their words, or the order of their signs."""
        return frozenset(self.signs)

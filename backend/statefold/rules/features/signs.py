"""How a concept is written down. `m` is a piece of mine, `t` one of theirs, and a dot an empty point."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from statefold.documents import Part
from statefold.fields import Cells, Note, Numbers, Range, Title
from statefold.rules.attributes import as_number
from statefold.rules.board import HANDS
from statefold.rules.measures import counts, mirrors, moves, shapes
from statefold.rules.measures.criteria import LARGEST_BOUND, Bound, Criterion
from statefold.rules.measures.notation import MeasureText, parse_term
from statefold.rules.measures.shapes import MARKS, MOST_LINES
from statefold.rules.measures.sides import SWAPPED_MARKS, swapped
from statefold.rules.measures.terms import Term

MAX_SIGNS = 8
SOME = Range(min=1)
NONE = Range(max=0)

Mark = Literal["m", "t", "."]
Value = Annotated[str, StringConstraints(max_length=2_000)]
Owner = Literal["mine", "theirs"]


def _as_line(text: str) -> str:
    if not text or set(text.lower()) - set(MARKS):
        raise ValueError("write a line as m for mine, t for theirs and a dot for empty, in any order, as in mm.")
    return shapes.in_order(text.lower())


Line = Annotated[str, StringConstraints(max_length=30), AfterValidator(_as_line)]
Lines = Annotated[tuple[Line, ...], Field(max_length=MOST_LINES), AfterValidator(lambda lines: tuple(sorted(lines)))]


class Spot(Part):
    point: Mark | None = None
    """What is on a point."""
    lines: Lines = ()
    """What is on each of some different lines through that point, in any order along the line."""


def _spot_shape(spot: Spot) -> Term:
    if spot.point is None:
        return shapes.line(spot.lines[0])
    return shapes.through(spot.point, " ".join(spot.lines)) if spot.lines else shapes.point(spot.point)


class Figure(Spot):
    """Something that a board has a number of. All but an attribute are ways to write a measure."""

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
    measure: MeasureText | None = None
    """Any measure. Its value must be within `at_least` and `at_most`, or without those, be the count."""
    attribute: Value | None = None
    """An attribute of positions. A board has one of this figure if its value is as the next three ask."""
    value: Value | None = None
    at_least: Bound | float | None = None
    at_most: Bound | float | None = None

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        is_spot = bool(self.point or self.lines)
        if sum(map(bool, (is_spot, self.cells, self.mirror, self.in_hand, self.measure, self.attribute))) != 1:
            raise ValueError("a sign has one of: a point or lines, cells, mirror, in_hand, measure, attribute")
        if bool(self.attribute) != (self.value is not None or (self.has_bounds and not self.measure)):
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

    @property
    def has_bounds(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    @property
    def shape(self) -> Term | None:
        """For a point, lines or cells: what is counted."""
        return _shape_of(self) if self.point or self.lines or self.cells else None

    @property
    def term(self) -> Term:
        """The measure that it stands for. An attribute has none."""
        if self.shape:
            return shapes.ways(self.shape)
        if self.mirror:
            return mirrors.unmatched(mirrors.write_mirror(self.mirror))
        if self.in_hand:
            return (counts.my_counter if self.in_hand == "mine" else counts.their_counter)(HANDS[0].name)
        return parse_term(self.measure or "")

    def takes(self, value: str) -> bool:
        """Whether a value of its attribute fits."""
        if self.value is not None:
            return value == self.value
        number = as_number(value)
        low = -inf if self.at_least is None else self.at_least
        high = inf if self.at_most is None else self.at_most
        return number is not None and low <= number <= high

    def counted(self, count: Range = SOME) -> "Sign":
        return Sign(**{name: getattr(self, name) for name in Figure.model_fields}, count=count)

    def swapped(self) -> "Figure":
        """The same figure, for the other player."""

        def swap(spot: Spot) -> dict[str, object]:
            lines = [line.translate(SWAPPED_MARKS) for line in spot.lines]
            return {"point": spot.point and spot.point.translate(SWAPPED_MARKS), "lines": lines}

        if self.attribute:
            return self
        if self.measure:
            return self.model_copy(update={"measure": swapped(self.term).text})
        return Figure.model_validate(
            swap(self)
            | {
                "beside": self.beside and swap(self.beside),
                "shut": self.shut,
                "cells": self.cells and self.cells.translate(SWAPPED_MARKS),
                "mirror": self.mirror,
                "in_hand": self.in_hand and ("theirs" if self.in_hand == "mine" else "mine"),
            }
        )


@lru_cache(1024)
def _shape_of(figure: Figure) -> Term:
    if figure.cells:
        return shapes.painted(figure.cells)
    shape = _spot_shape(figure)
    if figure.beside:
        shape = shapes.beside(shape, _spot_shape(figure.beside))
    return shapes.shut(shape) if figure.shut else shape


class Sign(Figure):
    """A figure, and how many of it a board must have."""

    count: Numbers = SOME

    @model_validator(mode="after")
    def _tests_a_board(self) -> Self:
        if not self.measure:
            return self
        if self.term.uses(moves.before, moves.change):
            raise ValueError("a sign is read from one board, so its measure cannot use before or change")
        if self.has_bounds and self.count != SOME:
            raise ValueError("give a measure a count, or at_least and at_most, but not both")
        bounds = [bound for bound in (self.at_least, self.at_most) if bound is not None]
        if any(bound % 1 or abs(bound) > LARGEST_BOUND for bound in bounds):
            raise ValueError(f"a measure's bounds are whole numbers, up to {LARGEST_BOUND:,}")
        if bounds != sorted(bounds):
            raise ValueError("at_most is less than at_least")
        return self

    @property
    def criterion(self) -> Criterion:
        """Of a sign with a `measure`."""
        low, high = (self.at_least, self.at_most) if self.has_bounds else (self.count.min, self.count.max)
        return Criterion.model_validate({"measure": self.measure, "at_least": low, "at_most": high})

    @property
    def figure(self) -> Figure:
        """What it counts or measures."""
        if self.measure:
            return Figure.model_construct(measure=self.measure)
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


def named_terms(concepts: Iterable[Concept]) -> dict[Term, str]:
    """People's names for measures and shapes, for `Words`. A concept names its one sign, if that sets no bounds."""
    alone = [(each.signs[0], each.name) for each in concepts if each.name and len(each.signs) == 1]
    return {
        sign.shape or sign.term: name
        for sign, name in alone
        if sign.count == SOME and not sign.has_bounds and (sign.measure or sign.shape)
    }

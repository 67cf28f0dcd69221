"""Terms, and the operators that they are built from."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from keyword import iskeyword
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypedDict, Unpack, get_args

from statefold.kernels import I64, AnyArray

Sort = Literal["points", "number", "numbers", "shape", "text", "integer"]

Points: TypeAlias = Annotated[I64, "points"]
"""A set of points for each position, with a bit for each point."""
Number: TypeAlias = Annotated[I64, "number"]
Numbers: TypeAlias = Annotated[I64, "numbers"]
"""A row of numbers for each position."""


class Parameter(NamedTuple):
    sort: Sort
    is_deferred: bool
    """Whether the operator is handed the term itself, to evaluate on other positions."""


class Description(TypedDict, total=False):
    """In the texts, `{0}` is the first argument as a noun, and `{0.where}` the same as a qualifier.

    `{0.one}` is the noun, after "one of" if it may be several.

    `{my}`, `{their}`, `{piece}`, `{point}` and `{line}` are the game's own words.
    """

    noun: str | Callable[..., str]
    """A function is handed the `Words`, and the arguments."""
    where: str | Callable[..., str]
    """For points: how they qualify a noun, as in "on the edge". An operator on points needs this or a noun."""
    note: str
    """What a reader must know to count as the code does. `{nearest}` says which points a distance joins."""
    reads_lines: bool
    """If so, a note says whether the board's lines include diagonals."""
    cost: float
    """How hard it is to apply by eye. Counting some pieces is 1."""
    symbol: str
    """It is written between its two arguments."""
    table: Callable[..., AnyArray]
    """From the `BoardTables` and its texts and integers: a value for each point or pair of points that it reads."""
    strokes: Callable[..., list[tuple[int, ...]]]
    """From a reading of one position, and its arguments: runs of points to draw. Without it, its sets are shaded."""


@dataclass(frozen=True, eq=False)
class Operator:
    """Calling it makes a term."""

    name: str
    parameters: tuple[Parameter, ...]
    sort: Sort
    evaluate: Callable[..., I64]
    """From a `Reading` and the arguments. A shape is the same on every board, so it is handed the `BoardTables`,
    and gives its placements."""
    description: Description

    def __call__(self, *arguments: "Argument") -> "Term":
        return Term(self, arguments)


@dataclass(frozen=True)
class Term:
    """An operator with its arguments. A term whose sort is `number` is a measure."""

    operator: Operator
    arguments: tuple["Argument", ...]

    @property
    def sort(self) -> Sort:
        return self.operator.sort

    @property
    def terms(self) -> list["Term"]:
        """Those of its arguments that are terms."""
        return [each for each in self.arguments if isinstance(each, Term)]

    @property
    def literals(self) -> list[str | int]:
        """Its other arguments."""
        return [each for each in self.arguments if not isinstance(each, Term)]

    def parts(self) -> Iterator["Term"]:
        """Itself, and every term within it."""
        yield self
        for term in self.terms:
            yield from term.parts()

    def uses(self, *operators: Operator) -> bool:
        return any(part.operator in operators for part in self.parts())

    @cached_property
    def cost(self) -> float:
        """It is rounded, so that terms tie whatever the order of their parts."""
        return round(sum(part.operator.description.get("cost", 0) for part in dict.fromkeys(self.parts())), 6)

    @cached_property
    def text(self) -> str:
        """As `notation.parse_term` reads it."""
        symbol = self.operator.description.get("symbol")
        if symbol:
            left, right = (f"({t.text})" if "symbol" in t.operator.description else t.text for t in self.terms)
            return f"{left} {symbol} {right}"
        if not self.arguments:
            return self.operator.name
        return f"{self.operator.name}({', '.join(map(_written, self.arguments))})"

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return self.text

    def __and__(self, other: "Term") -> "Term":
        return both(self, other)

    def __or__(self, other: "Term") -> "Term":
        return either(self, other)

    def __add__(self, other: "Term") -> "Term":
        return plus(self, other)

    def __sub__(self, other: "Term") -> "Term":
        return without(self, other) if self.sort == "points" else minus(self, other)


Argument: TypeAlias = Term | str | int
PointsTerm: TypeAlias = Annotated[Term, "points"]
NumberTerm: TypeAlias = Annotated[Term, "number"]


def _written(argument: Argument) -> str:
    if isinstance(argument, Term):
        return argument.text
    if isinstance(argument, str) and argument.isascii() and argument.isidentifier() and not iskeyword(argument):
        return argument
    return json.dumps(argument, ensure_ascii=False)


def parameter_of(annotation: Any) -> Parameter:
    if annotation in (str, int):
        return Parameter("text" if annotation is str else "integer", is_deferred=False)
    value, sort = get_args(annotation)
    return Parameter(sort, is_deferred=value is Term)


def operator(**description: Unpack[Description]) -> Callable[[Callable[..., Any]], Operator]:
    """Makes an operator of a function from a `Reading` and some arguments. Its annotations give the sorts."""

    def define(function: Callable[..., Any]) -> Operator:
        _, *parameters, result = function.__annotations__.values()
        return Operator(
            function.__name__, tuple(map(parameter_of, parameters)), parameter_of(result).sort, function, description
        )

    return define


@operator(symbol="&", where="{0.where} and {1.where}", cost=0.3)
def both(_: object, first: Points, second: Points) -> Points:
    return first & second


@operator(symbol="|", noun="{0} and {1}", where="{0.where} or {1.where}", cost=0.5)
def either(_: object, first: Points, second: Points) -> Points:
    return first | second


@operator(symbol="-", where="{0.where} but not {1.where}", cost=0.4)
def without(_: object, first: Points, second: Points) -> Points:
    return first & ~second


@operator(symbol="+", noun="{0} plus {1}", cost=0.5)
def plus(_: object, first: Number, second: Number) -> Number:
    return first + second


@operator(symbol="-", noun="{0} minus {1}", cost=0.5)
def minus(_: object, first: Number, second: Number) -> Number:
    return first - second

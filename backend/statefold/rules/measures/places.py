"""Operators for fixed sets of points, and for points that lie in some relation to others."""

from collections.abc import Callable
from typing import Any, Unpack

import numpy as np

from statefold.errors import no_such
from statefold.kernels import I64, Flags
from statefold.rules.measures.bit_sets import related
from statefold.rules.measures.board_tables import BoardTables
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Description, Operator, Parameter, Points, operator, parameter_of


def _fixed_set(**description: Unpack[Description]) -> Callable[[Callable[..., Flags]], Operator]:
    """Makes an operator of a function that flags some points."""

    def define(table: Callable[..., Flags]) -> Operator:
        def evaluate(reading: Reading, *literals: str | int) -> I64:
            return reading.everywhere(table(reading.tables, *literals))

        _, *annotations, _ = table.__annotations__.values()
        parameters = tuple(map(parameter_of, annotations))
        return Operator(table.__name__, parameters, "points", evaluate, description | {"table": table})

    return define


def _relation(**description: Unpack[Description]) -> Callable[[Callable[[BoardTables], Flags]], Operator]:
    """Makes an operator of a function that flags the points related to each point."""

    def define(table: Callable[[BoardTables], Flags]) -> Operator:
        def evaluate(reading: Reading, points: I64) -> I64:
            return related(points, table(reading.tables))

        parameters = (Parameter("points", is_deferred=False),)
        return Operator(table.__name__, parameters, "points", evaluate, description | {"table": table})

    return define


def place_name(name: str) -> str:
    """No article goes before "white's goal" or "peg A"."""
    return name if "'s " in name or len(name.split()[-1]) == 1 else f"the {name}"


def _on_place(words: Any, name: str) -> str:
    return "in a corner" if name == "corners" else f"on {place_name(name)}"


@_fixed_set(noun=lambda _, name: place_name(name), where=_on_place, cost=0.1)
def place(tables: BoardTables, name: str) -> Flags:
    sets = tables.geometry.sets
    if name not in sets:
        raise no_such("set of points", name, sets)
    return tables.flags(sets[name])


def _class_of(tables: BoardTables, name: str) -> list[int]:
    names = tables.geometry.names
    if name not in names:
        raise no_such("point", name, names)
    return sorted({turn[names.index(name)] for turn in tables.geometry.symmetries})


def _class_names(words: Any, name: str) -> str:
    text: str = words.series(sorted(words.tables.geometry.names[each] for each in _class_of(words.tables, name)), "or")
    return text


@_fixed_set(noun=_class_names, where=lambda words, name: f"on {_class_names(words, name)}", cost=0.3)
def like(tables: BoardTables, name: str) -> Flags:
    """A point, and those that a symmetry makes of it."""
    return tables.flags(_class_of(tables, name))


@_fixed_set(noun="the top row", where="in the top row", cost=0.1)
def top_row(tables: BoardTables) -> Flags:
    flags: Flags = tables.row_of == tables.row_of.max()
    return flags


@_fixed_set(noun="the bottom row", where="in the bottom row", cost=0.1)
def bottom_row(tables: BoardTables) -> Flags:
    flags: Flags = tables.row_of == 0
    return flags


@_fixed_set(noun="row {0}", where="in row {0}", note="Rows count from 1 at the bottom.", cost=0.2)
def row(tables: BoardTables, number: int) -> Flags:
    flags: Flags = tables.row_of == number - 1
    return flags


@_fixed_set(noun="column {0}", where="in column {0}", note="Columns count from 1 at the left.", cost=0.2)
def column(tables: BoardTables, number: int) -> Flags:
    flags: Flags = tables.column_of == number - 1
    return flags


@_fixed_set(noun="the odd rows", where="in odd rows", note="Rows count from 1 at the bottom.", cost=0.4)
def odd_rows(tables: BoardTables) -> Flags:
    flags: Flags = tables.row_of % 2 == 0
    return flags


@_fixed_set(noun="the even rows", where="in even rows", note="Rows count from 1 at the bottom.", cost=0.4)
def even_rows(tables: BoardTables) -> Flags:
    flags: Flags = tables.row_of % 2 == 1
    return flags


@_fixed_set(noun="the outer columns", where="in the outer columns", cost=0.1)
def outer_columns(tables: BoardTables) -> Flags:
    return np.isin(tables.column_of, [0, tables.column_of.max()])


@_fixed_set(noun="the middle column or columns", where="in the middle column or columns", cost=0.2)
def middle_columns(tables: BoardTables) -> Flags:
    flags: Flags = abs(2 * tables.column_of - tables.column_of.max()) <= 1
    return flags


@_fixed_set(noun="the centre", where="in the centre", cost=0.1)
def centre(tables: BoardTables) -> Flags:
    """The points nearest the middle of the drawing."""
    places = np.array(tables.geometry.places)
    distances = np.linalg.norm(places - places.mean(axis=0), axis=1)
    return np.asarray(distances < distances.min() + 0.01)


@_relation(where="next to {0.one}", note="Next to is one step away.\nA step goes {step}.", cost=0.5)
def around(tables: BoardTables) -> Flags:
    return tables.adjacent


@_relation(where="just above {0}", cost=0.5)
def above(tables: BoardTables) -> Flags:
    flags: Flags = (tables.columns_apart == 0) & (tables.row_of == tables.row_of[:, None] + 1)
    return flags


@_relation(where="in a higher row than {0.one}", cost=0.4)
def higher(tables: BoardTables) -> Flags:
    flags: Flags = tables.row_of > tables.row_of[:, None]
    return flags


@_relation(where="in a lower row than {0.one}", cost=0.4)
def lower(tables: BoardTables) -> Flags:
    flags: Flags = tables.row_of < tables.row_of[:, None]
    return flags


@_relation(where="at or beside {0}", note="Beside is one {point} to the left or right.", cost=0.3)
def widened(tables: BoardTables) -> Flags:
    flags: Flags = (tables.rows_apart == 0) & (tables.columns_apart <= 1)
    return flags


def _mirrored(ranks: I64) -> Flags:
    flags: Flags = ranks[:, None] + ranks == ranks.max()
    return flags


@_relation(where="opposite {0}", note="Opposite is straight through the centre, and as far beyond it.", cost=0.5)
def opposite(tables: BoardTables) -> Flags:
    return _mirrored(tables.row_of) & _mirrored(tables.column_of)


@_relation(where="facing {0} in a mirror down the middle", cost=0.5)
def flipped(tables: BoardTables) -> Flags:
    flags: Flags = (tables.rows_apart == 0) & _mirrored(tables.column_of)
    return flags


@_relation(where="facing {0} in a mirror across the middle", cost=0.5)
def upturned(tables: BoardTables) -> Flags:
    flags: Flags = (tables.columns_apart == 0) & _mirrored(tables.row_of)
    return flags


@operator(
    noun="the {point}s where a {piece} can land next",
    where="where a {piece} can land next",
    cost=0.3,
)
def landing(reading: Reading) -> Points:
    filled = reading.sides.filled
    supports = reading.tables.geometry.supports
    points = np.arange(reading.tables.size)
    resting = np.array([[below >> point & 1 for below in supports or [0] * len(points)] for point in points], np.bool_)
    vacant = reading.everywhere(points >= 0) & ~filled
    return vacant & ~related(vacant, resting)


@operator(
    where="between {0} and {1}",
    note="A {point} is between two others if its row is strictly between their rows, or its column between theirs.",
    table=lambda tables: np.maximum(tables.rows_apart, tables.columns_apart),
    cost=0.7,
)
def between(reading: Reading, first: Points, second: Points) -> Points:
    found = np.zeros_like(first)
    for ranks in (reading.tables.row_of, reading.tables.column_of):
        beyond = ranks > ranks[:, None]
        found |= related(first, beyond) & related(second, beyond.T)
        found |= related(second, beyond) & related(first, beyond.T)
    return found

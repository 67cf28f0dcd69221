"""Reading and checking what the `board`, `pieces` and `counters` of `statefold.space` give."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any

import numpy as np

from statefold.errors import BadInputError, quoted
from statefold.formats.graph import Column, Graph, GraphGrid, GridPoint
from statefold.outcomes import SIDES
from statefold.rules.graphs.grids import column_letters

Rows = Callable[[Any], Iterable[Iterable[object]]]
Counters = Callable[[Any], Iterable[int] | Mapping[str, int] | int]

EMPTY = "."
GAP = " "
MOST_POINTS = 400
MOST_SYMBOLS = 256
_LARGEST_COUNT = 2**31 - 1


def _fault(field: str, position: Hashable, cause: str) -> BadInputError:
    return BadInputError(f"`{field}` of the position {quoted(str(position))} {cause}", field=field)


def _call(function: Callable[[Any], Any], field: str, position: Hashable) -> Any:
    if not callable(function):
        raise BadInputError(f"`{field}` must be a function of a position, not {function!r}.", field=field)
    try:
        given = function(position)
        return given if isinstance(given, str | Mapping) or not isinstance(given, Iterable) else list(given)
    except Exception as error:
        raise _fault(field, position, f"raised {type(error).__name__}: {error}") from error


def _read_rows(board: Rows, position: Hashable) -> list[str]:
    given = _call(board, "board", position)
    if isinstance(given, str):
        given = given.strip("\n").splitlines() if "\n" in given else list(given)
    if not isinstance(given, list):
        raise _fault("board", position, f"is a {type(given).__name__}, not a list of rows.")
    if len(given) > 1 and all(
        not isinstance(row, Iterable) or (isinstance(row, str) and len(row) == 1) for row in given
    ):
        raise _fault("board", position, f"is {len(given)} symbols, not rows of them. A single row is written [row].")
    return [row if isinstance(row, str) else _join_symbols(row, position) for row in given]


def _join_symbols(row: object, position: Hashable) -> str:
    if not isinstance(row, Iterable):
        raise _fault("board", position, f"has {quoted(str(row))} in place of a row of symbols.")
    symbols = list(map(str, row))
    for symbol in symbols:
        if len(symbol) != 1:
            raise _fault("board", position, f"holds {quoted(symbol)}. A symbol is one character, and '.' is empty.")
    return "".join(symbols)


def _lay_out_grid(rows: list[str]) -> GraphGrid:
    """Rows with a space between their symbols are hexagonal if each is shifted by one from the row above."""
    places = [(x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row) if symbol != GAP]
    is_square = len({x % 2 for x, _ in places}) == 1
    hexagonal = len({(x + y) % 2 for x, y in places}) == 1 and not is_square
    if hexagonal or is_square:
        places = [((x - y if hexagonal else x) // 2, y) for x, y in places]
    left = min(x for x, _ in places)
    points = [
        GridPoint(f"{column_letters(x - left)}{y + 1 if hexagonal else len(rows) - y}", x - left, y) for x, y in places
    ]
    return GraphGrid(tuple(points), EMPTY, ("", ""), hexagonal=hexagonal)


def _check_pieces(pieces: Mapping[Any, str]) -> dict[str, int]:
    """Each symbol's player."""
    if not isinstance(pieces, Mapping):
        raise BadInputError("`pieces` must be a dict, such as {'X': 'first', 'O': 'second'}.", field="pieces")
    for symbol, side in pieces.items():
        if len(str(symbol)) != 1 or symbol in (EMPTY, GAP):
            cause = "A piece's symbol is one character, and neither '.' nor a space."
            raise BadInputError(f"`pieces` lists {symbol!r}. {cause}", field="pieces")
        if side not in SIDES:
            raise BadInputError(f"`pieces` gives {symbol!r} to {side!r}. Write 'first' or 'second'.", field="pieces")
    return {str(symbol): SIDES.index(side) for symbol, side in pieces.items()}


class BoardReader:
    """Collects the board and the counters of one position after another."""

    def __init__(self, board: Rows | None, pieces: Mapping[Any, str] | None, counters: Counters | None):
        if pieces is not None and board is None:
            raise BadInputError("`pieces` says whose the symbols on a board are, so it needs `board`.", field="pieces")
        self._board = board
        self._counters = counters
        self._owners = None if pieces is None else _check_pieces(pieces)
        self._grid = GraphGrid((), EMPTY, ("", ""))
        self._outline: list[str] = []
        self._codes = {EMPTY: 0}
        self._as_empty = {ord(EMPTY): EMPTY}
        self._cells = bytearray()
        self._counts: dict[str, list[int]] = {}
        self._has_read = False

    def read(self, position: Hashable) -> None:
        """The first position sets the shape of the board and the number of counters."""
        if self._board is not None:
            self._read_board(_read_rows(self._board, position), position)
        if self._counters is not None:
            self._read_counters(_call(self._counters, "counters", position), position)
        self._has_read = True

    def _read_board(self, rows: list[str], position: Hashable) -> None:
        symbols = "".join(rows).replace(GAP, "")
        if not self._codes.keys() >= set(symbols):
            self._add_symbols(symbols, position)
        outline = [row.translate(self._as_empty).rstrip(GAP) for row in rows]
        if not self._has_read:
            if not symbols:
                raise _fault("board", position, "has no points. An empty point is '.', and a space is no point.")
            if len(symbols) > MOST_POINTS:
                raise _fault("board", position, f"has {len(symbols):,} points, and the limit is {MOST_POINTS}.")
            self._outline = outline
            self._grid = _lay_out_grid(rows)
        if outline != self._outline:
            raise _fault(
                "board",
                position,
                f"is {quoted('/'.join(rows))}, but the start's has the shape {quoted('/'.join(self._outline))}. "
                "Every position needs the same points. An empty point is '.', and a space is no point.",
            )
        self._cells.extend(map(self._codes.__getitem__, symbols))

    def _add_symbols(self, symbols: str, position: Hashable) -> None:
        for symbol in symbols:
            if not symbol.isprintable():
                raise _fault("board", position, f"holds {symbol!r}, which cannot be drawn.")
            self._codes.setdefault(symbol, len(self._codes))
            self._as_empty[ord(symbol)] = EMPTY
        if len(self._codes) > MOST_SYMBOLS:
            raise _fault("board", position, f"brings the number of different symbols past {MOST_SYMBOLS}.")

    def _read_counters(self, given: object, position: Hashable) -> None:
        if isinstance(given, Mapping):
            counts = {str(name): count for name, count in given.items()}
        elif isinstance(given, list):
            counts = {f"counter {number}": count for number, count in enumerate(given, 1)}
        else:
            counts = {"counter": given}
        if not self._has_read:
            self._counts = {name: [] for name in counts}
        if counts.keys() != self._counts.keys():
            cause = f"gives {_list_names(counts)}, but the start's gives {_list_names(self._counts)}."
            raise _fault("counters", position, cause)
        for name, count in counts.items():
            if not isinstance(count, Integral) or abs(int(count)) > _LARGEST_COUNT:
                raise _fault("counters", position, f"holds {count!r}, not a whole number of up to {_LARGEST_COUNT:,}.")
            self._counts[name].append(int(count))

    def add_to(self, graph: Graph) -> Graph:
        """The graph whose nodes are the positions that were read, with their boards and counters."""
        for name in self._counts.keys() & {"mover", "outcome", "label", *graph.node_attributes}:
            raise BadInputError(f"The counter {name!r} has an attribute's name. Give it another.", field="counters")
        columns = {name: Column.of(map(str, counts)) for name, counts in self._counts.items()}
        graph = replace(graph, node_attributes=graph.node_attributes | columns)
        if self._board is None and not columns:
            return graph
        symbols = "".join(self._codes)
        owners = self._owners or {}
        first, second = ("".join(symbol for symbol in symbols if owners.get(symbol) == side) for side in (0, 1))
        if owners and not first + second:
            raise BadInputError(
                f"`pieces` lists {_list_names(owners)}, but the boards hold {_list_names(symbols)}.", field="pieces"
            )
        absent = [symbol for symbol in owners if symbol not in symbols]
        if absent:
            graph = graph.noting(f"`pieces` lists {_list_names(absent)}, which no board holds.")
        grid = replace(self._grid, symbols=symbols, pieces=(first, second), counters=tuple(columns))
        cells = np.array(self._cells, np.uint8).reshape(len(graph.names), len(grid.points))
        return replace(graph, grid=grid, cells=cells)


def _list_names(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names)) or "none"

"""The boards of OpenSpiel's grid games, read from the first player's observation tensor."""

from collections.abc import Sequence
from dataclasses import replace
from math import isqrt
from typing import Any, NamedTuple

import numpy as np

from statefold.formats.graph import Graph, GraphGrid, GridPoint
from statefold.rules.graphs.grids import column_letters


class _Encoding(NamedTuple):
    """How a game writes its board. OpenSpiel gives only the tensor's shape, which does not say."""

    planes: str
    """The symbol that each of the first planes marks. A place that none marks is off the board."""
    pieces: str
    """The first player's symbol, and the second's."""
    bottom_first: bool = False
    """Whether the tensor starts with the bottom row."""
    numbered_upwards: bool = True
    slant: int = 0
    """On a hexagonal board, 1 if each row starts further right than the one above, and -1 if further left."""


_ENCODINGS = {
    "breakthrough": _Encoding("BW.", "BW"),
    "clobber": _Encoding("WB.", "WB"),
    "connect_four": _Encoding("XO.", "XO", bottom_first=True),
    "go": _Encoding("BW.", "BW", bottom_first=True),
    "gomoku": _Encoding("BW.", "BW"),
    "havannah": _Encoding("WB.", "WB", numbered_upwards=False, slant=-1),
    "hex": _Encoding("WWWW.BBBB", "BW", numbered_upwards=False, slant=1),
    "mnk": _Encoding(".OX", "XO"),
    "tic_tac_toe": _Encoding(".OX", "XO"),
    "y": _Encoding("WB.", "WB", numbered_upwards=False, slant=1),
}
OTHER_ENCODINGS = ("egocentric_obs_tensor", "plain_obs_tensor")
"""Parameters that change a game's observations and not its rules. They must be off."""


def has_grid(game: Any) -> bool:
    return game.get_type().short_name in _ENCODINGS and game.get_parameters().get("dims", 2) == 2


def observe(state: Any) -> bytes:
    return bytes(map(int, state.observation_tensor(0)))


def _count_columns(game: Any) -> int:
    shape = game.observation_tensor_shape()
    if game.get_type().short_name == "hex":  # whose shape gives the columns before the rows
        return int(game.get_parameters()["num_cols"])
    return int(shape[2]) if len(shape) == 3 else isqrt(shape[1])


def _hex_borders(points: Sequence[GridPoint]) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """The first player joins the top to the bottom, and the second the left to the right."""
    rows = [point.row for point in points]
    columns = [point.column for point in points]
    return tuple(
        (player, tuple(number for number, place in enumerate(places) if place == end))
        for player, places in enumerate((rows, columns))
        for end in (0, max(places))
    )


def add_boards(graph: Graph, game: Any, observations: Sequence[bytes]) -> Graph:
    """The graph with a board for each node, from what `observe` gave for it."""
    name = game.get_type().short_name
    encoding = _ENCODINGS[name]
    shape = (len(observations), game.observation_tensor_shape()[0], -1, _count_columns(game))
    planes = np.frombuffer(b"".join(observations), np.uint8).reshape(shape)[:, : len(encoding.planes)]
    if encoding.bottom_first:
        planes = planes[:, :, ::-1]
    is_on_board = planes[0].any(axis=0)
    points = tuple(
        GridPoint(
            f"{column_letters(column)}{len(is_on_board) - row if encoding.numbered_upwards else row + 1}",
            column - row if encoding.slant < 0 else column,
            row,
        )
        for row, column in np.argwhere(is_on_board).tolist()
    )
    symbols = "." + encoding.pieces
    cells = np.zeros((len(observations), len(points)), np.uint8)
    for plane, symbol in enumerate(encoding.planes):
        if symbol != ".":  # Gomoku's third plane is full at the start, but then says who moves.
            cells[planes[:, plane, is_on_board] != 0] = symbols.index(symbol)
    grid = GraphGrid(
        points,
        symbols,
        pieces=(encoding.pieces[0], encoding.pieces[1]),
        hexagonal=bool(encoding.slant),
        borders=_hex_borders(points) if name == "hex" else (),
    )
    return replace(graph, grid=grid, cells=cells)

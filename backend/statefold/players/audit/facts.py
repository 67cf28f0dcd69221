"""Facts about particular points, lines and moves, for the search for blind spots.

A game's own concepts hold for a board and its mirror image alike. A policy need not treat those alike.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from statefold.explain.concepts.vocabulary import LONGEST_VALUE
from statefold.kernels import I64, AnyArray, Flags
from statefold.rules.attributes import Attribute
from statefold.rules.board import Board, CellKind
from statefold.rules.drawing import Drawing
from statefold.rules.game import Game
from statefold.wording import number, series

_MOST_MOVE_NAMES = 100
_MOST_LINES = 100
_UNTRIED = "?" * (LONGEST_VALUE + 1)
"""Stands for every move that no blunder has. A concept that tested for it would explain nothing."""


class Fact(NamedTuple):
    attribute: Attribute
    lines: Sequence[Sequence[int]] = ()
    """The runs of points that it is about."""
    holds: Flags | None = None
    """If it counts lines: whether each counts, on each board."""

    def strokes(self, board: int) -> list[list[int]]:
        return [list(line) for i, line in enumerate(self.lines) if self.holds is None or self.holds[board, i]]


def move_fact(title: str, names: Sequence[str | None], is_blunder: Flags) -> Fact:
    in_blunders = Counter(name for name, counts in zip(names, is_blunder.tolist(), strict=True) if counts and name)
    values = [name for name, _ in in_blunders.most_common(_MOST_MOVE_NAMES)]
    codes: dict[str | None, int] = {name: code for code, name in enumerate(values)}
    return Fact(Attribute.of(title, [*values, _UNTRIED], np.array([codes.get(name, len(values)) for name in names])))


def _kind_name(game: Game, board: Board, kind: CellKind) -> str:
    noun = kind.name or (board.geometry.piece_word if kind.fills else "")
    owner = f"{game.players[kind.player]}'s " if kind.player is not None and game.has_players else "a "
    return owner + noun if noun else "nothing"


def _point_facts(board: Board, values: list[str], codes: AnyArray) -> Iterator[Fact]:
    distinct, recoded = np.unique(values, return_inverse=True)
    for point, name in enumerate(board.geometry.names):
        yield Fact(Attribute.of(f"What is on {name}", distinct.tolist(), recoded[codes[:, point]]), [[point]])


def _direction(drawing: Drawing, line: Sequence[int]) -> str:
    points = [drawing.points[point] for point in line]
    if len({point.y for point in points}) == 1:
        return "rows"
    return "columns" if len({point.x for point in points}) == 1 else "diagonals"


def _line_facts(game: Game, board: Board, holdings: AnyArray, sides: tuple[str, str]) -> Iterator[Fact]:
    """What is on each line, and how many lines of each direction have only so many of one side's pieces."""
    lines = board.geometry.lines[:_MOST_LINES]
    counts = [
        np.stack([(holdings[:, line] == side).sum(axis=1, dtype=np.uint8) for line in lines], 1) for side in (1, 2)
    ]
    base = max(map(len, lines)) + 1

    def contents(code: int) -> str:
        own = zip(divmod(code, base), sides, strict=True)
        return series(f"{number(count)} of {side}'s" for count, side in own if count) or "nothing"

    for place, line in enumerate(lines):
        found, codes = np.unique(counts[0][:, place].astype(np.int32) * base + counts[1][:, place], return_inverse=True)
        title = f"All that is on the line {'-'.join(board.geometry.names[point] for point in line)}"
        yield Fact(Attribute.of(title, list(map(contents, found.tolist())), codes), [line])

    directions = np.array([_direction(game.drawing, line) for line in lines])
    for direction in np.unique(directions).tolist() if len(set(directions)) > 1 else ():
        for side, own, other in zip(sides, counts, counts[::-1], strict=True):
            for count in range(1, base - 1):
                holds = (own == count) & (other == 0) & (directions == direction)
                title = f"The number of {direction} with {number(count)} of {side}'s and nothing else"
                codes = np.minimum(holds.sum(axis=1), 2)
                yield Fact(Attribute.of(title, ["zero", "one", "two or more"], codes), lines, holds)


def board_facts(game: Game, keys: I64, sides: tuple[str, str]) -> Iterator[Fact]:
    """`sides` are the words for the mover and the opponent."""
    board = game.board
    if not board:
        return
    cells = board.cells(keys)
    if not game.has_players or len(board.kinds) != 3:
        yield from _point_facts(board, [_kind_name(game, board, kind) for kind in board.kinds], cells)
        return
    players = np.array([-1 if kind.player is None else kind.player for kind in board.kinds], np.int8)[cells]
    movers = game.movers(keys)[:, None]
    holdings = (players == movers) + 2 * (players == 1 - movers).astype(np.uint8)
    yield from _point_facts(board, ["nothing", *(f"{side}'s {board.geometry.piece_word}" for side in sides)], holdings)
    if board.geometry.lines:
        yield from _line_facts(game, board, holdings, sides)

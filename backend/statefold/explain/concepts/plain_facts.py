"""What one sees of a position at a glance: where each kind of piece is, and the game's own attributes.

Unlike a concept's signs, these tell a board from its mirror image, which often lies in another region.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from statefold.engine.positions import as_keys
from statefold.explain.concepts.vocabulary import attribute_facts
from statefold.kernels import I64, Flags
from statefold.rules.board import Board, CellKind, Geometry
from statefold.rules.features.phrases import Phrases
from statefold.rules.features.signs import Figure
from statefold.rules.game import Game
from statefold.rules.measures.places import place_name
from statefold.wording import number, with_article

_LONGEST_BAND = 4
_LEAST_SPACING = 0.6
"""Points are one unit apart. Rows or columns that lie closer than this are staggered, and not seen as such."""
_VAGUE_ATTRIBUTES = ("phase", "stage")


class PlainFact(NamedTuple):
    text: str
    brief: str
    cost: float
    """How much harder it is to see than the plainest fact."""


class _Area(NamedTuple):
    where: str
    points: Flags
    cost: float


def _bands(coordinates: list[float], noun: str, first: str, last: str) -> Iterator[_Area]:
    """The rows or columns along each side of the board."""
    lines, ranks = np.unique(np.round(coordinates, 2), return_inverse=True)
    if (np.diff(lines) < _LEAST_SPACING).any():
        return
    for side, depths in ((first, ranks), (last, len(lines) - 1 - ranks)):
        for width in range(1, min(len(lines) - 1, (len(lines) + 1) // 2, _LONGEST_BAND) + 1):
            size = f"{number(width)} {noun}s" if width > 1 else noun
            yield _Area(f"in the {side} {size}", depths < width, 1)


def _areas(geometry: Geometry) -> Iterator[_Area]:
    """The game's named sets of points. Unless those cover the board, also its sides and its single points."""
    points = np.arange(len(geometry.names))
    for name, members in geometry.sets.items():
        yield _Area(f"on {place_name(name)}", np.isin(points, members), 0)
    if len(set[int]().union(*geometry.sets.values())) < len(points):
        yield from _bands([y for _, y in geometry.places], "row", "top", "bottom")
        yield from _bands([x for x, _ in geometry.places], "column", "left", "right")
        yield from (_Area(f"on {name}", points == point, 2) for point, name in enumerate(geometry.names))


def _shortened(clause: str) -> str:
    """As in "largest disc on peg A"."""
    return re.sub(r"^the |(?<= )the |(?<= )is (?=on |in |not )", "", clause)


class PlainFacts:
    """Fact `2 * i` says that a kind of piece is in an area, and the next that it is not. The attributes follow."""

    def __init__(self, game: Game):
        self._game = game
        board = game.board
        self._areas = list(_areas(board.geometry)) if board else []
        self._kinds = [code for code, kind in enumerate(board.kinds) if kind.fills] if board else []
        self.facts = [fact for code in self._kinds for fact in self._of_kind(board, code)] if board else []
        self._figures = [figure for figure, _ in attribute_facts(game.features) if self._is_plain(figure)]
        self.facts += map(self._of_attribute, self._figures)

    def _is_plain(self, figure: Figure) -> bool:
        """Where pieces are says more than a number that is counted from them, and anything more than a stage."""
        if figure.attribute in _VAGUE_ATTRIBUTES:
            return set(self._game.features.searched_attributes) <= set(_VAGUE_ATTRIBUTES)
        return not self._areas or (figure.value is not None and not figure.value.isdecimal())

    def _of_attribute(self, figure: Figure) -> PlainFact:
        text = Phrases(self._game.features, self._game.players).sign(figure.counted())
        return PlainFact(text, _shortened(text), 3 if figure.attribute in _VAGUE_ATTRIBUTES else -1)

    def _name(self, board: Board, kind: CellKind) -> str:
        name = kind.name or board.geometry.piece_word
        is_owned = self._game.has_players and kind.player is not None
        return f"{self._game.players[kind.player or 0]} {name}" if is_owned else name

    def _of_kind(self, board: Board, code: int) -> Iterator[PlainFact]:
        kind = board.kinds[code]
        name = self._name(board, kind)
        squares = next((1 + len(each.covers) for each in board.drawing.kinds if each.letter == kind.letter), 1)
        is_one = kind.is_single or 1 < squares == (board.cells(as_keys(self._game.start)) == code).sum()
        subject = with_article(name, is_single=is_one)
        for where, points, cost in self._areas:
            cost += 0 if is_one else 2
            # A block may lie only partly in an area.
            verb = "covers" if points.sum() == 1 else "overlaps"
            says = f"{verb} {where.partition(' ')[2]}" if squares > 1 else f"is {where}"
            yield PlainFact(f"{subject} {says}", _shortened(f"{name} {says}"), cost)
            text = f"{subject} is not {where}" if is_one else f"no {name} is {where}"
            yield PlainFact(text, _shortened(text), cost + 2)

    def _of_places(self, keys: I64, facts: I64) -> Iterator[Flags]:
        if not (len(facts) and self._game.board):
            return
        cells = np.ascontiguousarray(self._game.board.cells(keys).T)
        for fact in facts.tolist():
            kind, area = divmod(fact // 2, len(self._areas))
            yield (cells[self._areas[area].points] == self._kinds[kind]).any(axis=0) != fact % 2

    def hold(self, facts: I64, keys: I64) -> Iterator[Flags]:
        """For each of some facts, which must be ascending: whether it holds for each position."""
        first_attribute = len(self.facts) - len(self._figures)
        yield from self._of_places(keys, facts[facts < first_attribute])
        features = self._game.features
        look = features.look(keys)
        for fact in facts[facts >= first_attribute].tolist():
            yield features.counts(self._figures[fact - first_attribute], look) > 0

"""Tables by which a published page turns a reply about one board of a class into the reply about any other."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from statefold.engine.positions import as_keys
from statefold.kernels import I64
from statefold.rules.drawing import BoardPicture
from statefold.views.folded import Folded

_NOTATION = re.compile(rb'"notation":("(?:[^"\\]|\\.)*")')


@dataclass(frozen=True)
class BoardClass:
    boards: list[BoardPicture]
    """The first gives the class its id."""
    images: list[list[int]]
    """For each board, which board each symmetry makes of it."""


@dataclass(frozen=True)
class TurnTables:
    classes: list[BoardClass]
    moves: list[tuple[str, str, list[str]]]
    """A position, one that it leads to, and the move's name under each symmetry."""
    points: list[list[int]]
    """For each symmetry, each point's image. -1 for a point that no recorded move uses."""
    aliases: dict[str, str]
    """The notation of each position that a chosen link writes in another way."""


def notations_in(texts: Iterable[bytes]) -> list[str]:
    """Of the boards in some replies."""
    return [json.loads(each) for each in dict.fromkeys(each for text in texts for each in _NOTATION.findall(text))]


class Turns:
    def __init__(self, folded: Folded):
        self._folded = folded
        self._shown = folded.positions.shown
        self._keys = dict[str, int]()
        self._ids = dict[str, str]()
        self._moves = set[tuple[str, str]]()
        self._aliases = dict[str, str]()

    def _key(self, position: str) -> int:
        if position not in self._keys:
            self._keys[position] = self._folded.positions.find(position)[0]
        return self._keys[position]

    def id_of(self, position: str) -> str:
        """The notation that stands for a position's class."""
        if position not in self._ids:
            self._ids[position] = self._folded.positions.board(self._folded.class_of(self._key(position))).notation
        return self._ids[position]

    def images_of(self, position: str) -> list[str]:
        return [board.notation for board in self._folded.positions.boards(np.unique(self._images([position])))]

    def add_alias(self, text: str) -> None:
        self._aliases[text] = self._folded.positions.board(self._key(text)).notation

    def add_moves(self, moves: Iterable[tuple[BoardPicture, BoardPicture]]) -> float:
        """Note moves that a reply names. Gives what their tables will cost."""
        before = len(self._moves)
        self._moves.update((parent.notation, child.notation) for parent, child in moves)
        return (len(self._moves) - before) * (len(self._shown) - 1) / 24

    def _images(self, positions: Iterable[str]) -> I64:
        return self._shown.images(as_keys(*map(self._key, positions)))

    def _classes(self, positions: Iterable[str]) -> list[BoardClass]:
        ids = np.unique(self._shown.canonical(as_keys(*map(self._key, positions))))
        classes = []
        for row in self._shown.images(ids):
            keys = np.array(list(dict.fromkeys(row.tolist())), np.int64)
            images = (self._shown.images(keys)[:, :, None] == keys).argmax(axis=2)
            classes.append(BoardClass(self._folded.positions.boards(keys), images.tolist()))
        return classes

    def tables(self, texts: Iterable[bytes]) -> TurnTables:
        """For the boards in some replies, and the moves that have been noted."""
        if len(self._shown) == 1:
            return TurnTables([], [], [], self._aliases)
        positions = self._folded.positions
        moves = sorted(self._moves)
        parents = self._images(parent for parent, _ in moves)
        children = self._images(child for _, child in moves)
        names = np.array(positions.move_names(parents.ravel(), children.ravel()), object).reshape(parents.shape)
        # The last column takes what is no point.
        points = np.full((len(self._shown), len(self._folded.game.drawing.points) + 1), -1)
        for column in reversed(positions.motions(parents.ravel(), children.ravel())):
            images = column.reshape(parents.shape)
            points[:, images[:, 0]] = images.T
        return TurnTables(
            classes=self._classes([*notations_in(texts), *self._aliases]),
            moves=[(*move, each) for move, each in zip(moves, names.tolist(), strict=True)],
            points=points[:, :-1].tolist(),
            aliases=self._aliases,
        )

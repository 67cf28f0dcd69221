"""A game in which one player makes only the moves that a strategy allows. Its space is what the strategy reaches."""

import hashlib
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from statefold.arrays import among_sorted
from statefold.explain.strategy.choosing import Chooser
from statefold.kernels import I64, U8, Flags
from statefold.rules.attributes import Attribute
from statefold.rules.board import Motions
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import STARTS_AT_ONCE, Expansion, Game, ImportedGraph, in_batches
from statefold.rules.graphs.columns import select_items
from statefold.rules.symmetry import NO_SYMMETRY

_POSITIONS_AT_ONCE = 1 << 13
"""A lookahead holds all the positions a few moves on from these."""
_KEPT = (
    *("name", "players", "player_count", "start", "many_starts", "win_kinds", "recipe", "notes"),
    *("has_draws", "has_captures", "has_losing_moves", "draws_on_repetition"),
    *("board", "cards", "attributes", "tiers", "obstacle", "statuses", "position_verdict", "move_verdict"),
    *("drawing", "features", "measurer"),
)
"""The facts and parts that do not depend on which moves are made. A measure still counts every legal move."""


class _RestrictedGraph:
    def __init__(self, whole: ImportedGraph, game: "RestrictedGame"):
        self._whole = whole
        self._game = game
        self.graph = whole.graph
        self.reference = whole.reference
        self.caption = whole.caption

    def edges_of(self, keys: I64) -> I64:
        return self._whole.edges_of(keys)[self._game.is_made(keys)]

    def find_deadlocks(self, start: int | None = None) -> None:
        """The whole graph's traces may make moves that the strategy forbids."""


class RestrictedGame(Game):
    def __init__(self, chooser: Chooser, *, only_at_starts: bool):
        """With `only_at_starts`, every move is made once play has left the many starts, as after a promotion."""
        self._chooser = chooser
        self._whole = whole = chooser.game
        self._only_at_starts = only_at_starts
        for part in _KEPT:
            setattr(self, part, getattr(whole, part))
        player = whole.players[chooser.strategy.side]
        self.title = f"{whole.title}, by a strategy"
        self.rules = f"{whole.rules} Here {player} makes only the moves that a strategy allows."
        written = chooser.strategy.model_dump_json(exclude_defaults=True)
        self.fingerprint = f"{whole.fingerprint} {only_at_starts} {hashlib.sha256(written.encode()).hexdigest()}"
        self.symmetries = whole.symmetries if chooser.is_symmetric else None
        self.imported = _RestrictedGraph(whole.imported, self) if whole.imported else None
        self.move_attributes = self._move_attributes if whole.move_attributes else None

    def starts(self) -> Iterator[I64]:
        every = self._whole.symmetries
        for starts in self._whole.starts():
            if self.symmetries or not every:
                yield starts
            else:
                yield from (every.images(some).ravel() for some in in_batches(starts, STARTS_AT_ONCE // len(every)))

    def _classes(self, keys: I64) -> I64:
        return (self._whole.symmetries or NO_SYMMETRY).canonical(keys)

    @cached_property
    def _start_classes(self) -> I64:
        return np.unique(np.concatenate(list(map(self._classes, self._whole.starts()))))

    def is_made(self, keys: I64) -> Flags:
        """For each of the whole game's moves from these positions."""
        counts = self._whole.expand(keys).counts
        applies = np.ones(len(keys), np.bool_)
        if self._only_at_starts:
            applies = among_sorted(self._classes(keys), self._start_classes)
        is_made = np.repeat(~applies, counts)
        allowed = [self._chooser.choose(some).allowed for some in in_batches(keys[applies], _POSITIONS_AT_ONCE)]
        is_made[np.repeat(applies, counts)] = np.concatenate([is_made[:0], *allowed])
        return is_made

    def expand(self, keys: I64) -> Expansion:
        counts, endings, children = self._whole.expand(keys)
        is_made = self.is_made(keys)
        owners = np.repeat(np.arange(len(keys)), counts)[is_made]
        return Expansion(np.bincount(owners, minlength=len(keys)).astype(np.int32), endings, children[is_made])

    def _move_attributes(self, keys: I64) -> dict[str, Attribute]:
        assert self._whole.move_attributes
        return select_items(self._whole.move_attributes(keys), np.flatnonzero(self.is_made(keys)))

    def movers(self, keys: I64) -> U8:
        return self._whole.movers(keys)

    def parse(self, text: str) -> int:
        return self._whole.parse(text)

    def notations(self, keys: I64) -> list[str]:
        return self._whole.notations(keys)

    def move_names(self, parents: I64, children: I64) -> list[str]:
        return self._whole.move_names(parents, children)

    def boards(self, keys: I64) -> list[BoardPicture]:
        return self._whole.boards(keys)

    def written(self, key: int) -> str:
        return self._whole.written(key)

    def motions(self, parents: I64, children: I64) -> Motions:
        return self._whole.motions(parents, children)

    def concept_attributes(self, keys: I64) -> dict[str, Attribute]:
        return self._whole.concept_attributes(keys)

"""What a pattern may ask about the boards behind a space's nodes."""

from functools import cached_property, lru_cache, partial

import numpy as np

from statefold.errors import no_such
from statefold.formats.graph import Column
from statefold.kernels import I64, AnyArray, Flags
from statefold.rules.features.signs import Concept
from statefold.rules.game import Game, in_batches
from statefold.rules.symmetry import NO_SYMMETRY

_BATCH = 1 << 18


def _fitting(game: Game, keys: I64, cells: str, player: int, symmetric: bool) -> Flags:
    return game.features.fitting(keys, cells, player, symmetric=symmetric)


def _piece_counts(game: Game, keys: I64, player: int) -> AnyArray:
    return game.board.piece_counts(keys, player) if game.board else np.zeros(len(keys), np.uint8)


def showing(game: Game, keys: I64, concept: Concept, player: int | None) -> Flags:
    """Whether each board shows a concept. With no player, mine are the mover's pieces."""
    shown = np.empty(len(keys), np.bool_)
    for start in range(0, len(keys), _BATCH):
        batch = slice(start, start + _BATCH)
        shown[batch] = game.features.shows(concept, game.features.look(keys[batch], player))
    return shown


class BoardColumns:
    """Each answer is a column over the real nodes or moves, computed when first asked for."""

    def __init__(self, game: Game, keys: I64):
        self._game = game
        self._keys = keys
        # None of these refers to `self`, so a partition's source goes as soon as its task ends.
        self.fitting = lru_cache(8)(partial(_fitting, game, keys))
        self.showing = lru_cache(16)(partial(showing, game, keys))
        self.piece_counts = lru_cache(2)(partial(_piece_counts, game, keys))

    @cached_property
    def layouts(self) -> I64:
        """Equal for positions that differ only in who moves."""
        return self._game.board.layouts(self._keys) if self._game.board else self._keys

    @cached_property
    def classes(self) -> I64:
        return (self._game.symmetries or NO_SYMMETRY).canonical(self._keys)

    @cached_property
    def captures(self) -> Flags:
        game = self._game

        def of_batch(keys: I64) -> Flags:
            counts, _, children = game.expand(keys)
            parents = np.repeat(keys, counts)
            if not game.board or not game.has_players:
                return np.zeros(len(parents), np.bool_)
            return game.board.captures(parents, children, game.movers(parents))

        return np.concatenate([of_batch(self._keys[i : i + (1 << 16)]) for i in range(0, len(self._keys), 1 << 16)])

    @cached_property
    def actions(self) -> Column:
        """Each move's label in an imported graph, where it may have none, or else its name."""
        game = self._game
        if game.imported:
            edges = game.imported.edges_of(self._keys)
            labels = game.imported.graph.edge_attributes.get("label")
            if labels is None:
                return Column((), np.full(len(edges), -1, np.int32))
            return Column(labels.values, labels.codes[edges])

        def of_batch(keys: I64) -> list[str]:
            counts, _, children = game.expand(keys)
            return game.move_names(np.repeat(keys, counts), children)

        return Column.of(name for keys in in_batches(self._keys) for name in of_batch(keys))

    def moves_where(self, name: str, value: str) -> Flags:
        attributes = self._game.move_attributes(self._keys) if self._game.move_attributes else {}
        if name not in attributes:
            raise no_such("attribute of moves", name, attributes)
        return attributes[name].equals(value)

    def links(self, moves: list[tuple[int, int]]) -> frozenset[frozenset[int]]:
        """The pairs of points that moves slide between. The moves are pairs of nodes that are real positions."""
        parents, children = self._keys[np.array(moves, np.int64).reshape(-1, 2).T]
        sources, targets, *_ = self._game.motions(parents, children)
        return frozenset(
            frozenset(pair) for pair in zip(sources.tolist(), targets.tolist(), strict=True) if pair[0] >= 0
        )

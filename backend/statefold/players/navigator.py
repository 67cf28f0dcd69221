"""A game's rules, one position at a time and cached, for players that search."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from statefold.engine.positions import as_keys
from statefold.rules.game import Game

_REMEMBERED = 200_000


class State(NamedTuple):
    mover: int
    ending: int
    """See `statefold.outcomes`. It is 0 while play goes on."""
    children: tuple[int, ...]


class Navigator:
    """Gives a position's `state` and `pieces` by its key. It knows nothing of the solver's values."""

    def __init__(self, game: Game):
        self.game = game
        self.state = lru_cache(_REMEMBERED)(self._state)
        self.pieces = lru_cache(_REMEMBERED)(self._pieces)

    def _state(self, key: int) -> State:
        _, endings, children = self.game.expand(as_keys(key))
        return State(int(self.game.movers(as_keys(key))[0]), int(endings[0]), tuple(children.tolist()))

    def _pieces(self, key: int) -> tuple[int, int]:
        """The first player's points and the second's, as sets of bits."""
        look = self.game.features.look(as_keys(key), 0)
        return int(look.mine[0]), int(look.theirs[0])

    def move_names(self, key: int) -> list[str]:
        """The names of a position's moves, in the order of its children."""
        children = as_keys(*self.state(key).children)
        return self.game.move_names(np.full_like(children, key), children)

"""An OpenSpiel policy, asked about the positions of the same game in Statefold."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from statefold.engine.positions import Positions, as_keys
from statefold.errors import BadInputError
from statefold.kernels import F64
from statefold.players.audit.policies import MoveBatch, Policy
from statefold.rules.game import Game
from statefold.rules.graphs.openspiel import name_moves

_ADVICE = "Fold its own game with `statefold.openspiel`, and give a policy whose `game` is that game."


def _child_by_action(game: Game, key: int, state: Any) -> dict[int, int]:
    """Actions are matched with moves by their names, or else by what the states after them print."""
    children = game.expand(as_keys(key)).children
    named = dict(zip(game.move_names(np.full_like(children, key), children), children.tolist(), strict=True))
    actions = state.legal_actions()
    names = name_moves(state)
    if named.keys() == set(names):
        return {action: named[name] for action, name in zip(actions, names, strict=True)}
    with suppress(BadInputError):
        found = {action: game.parse(str(state.child(action))) for action in actions}
        if set(found.values()) == set(children.tolist()):
            return found
    raise BadInputError(
        f"The policy's game, {state.get_game()}, has other moves than {game.title} in {game.written(key)!r}. {_ADVICE}",
        field="policy",
    )


def _game_titled(title: str) -> Any:
    """With its usual parameters. It is for a policy from OpenSpiel's C++, which does not know its game."""
    import pyspiel  # noqa: PLC0415  (an optional extra)

    for kind in pyspiel.registered_games():
        if kind.default_loadable and kind.long_name.lower().split() == title.lower().replace("-", " ").split():
            return pyspiel.load_game(kind.short_name)
    raise BadInputError(f"The policy does not say which OpenSpiel game it plays. {_ADVICE}", field="policy")


class OpenSpielPolicy(Policy):
    notes = ("It was asked about each position after one shortest line of play. After another, it may do otherwise.",)

    def __init__(self, policy: Any, positions: Positions):
        self._policy = policy
        self._spiel = policy.game if hasattr(policy, "game") else _game_titled(positions.game.title)
        self._game = positions.game
        self._histories: dict[int, tuple[int, ...]] = {self._game.start: ()}
        self._search = self._find_histories()

    def _replay(self, key: int) -> Any:
        state = self._spiel.new_initial_state()
        for action in self._histories[key]:
            state.apply_action(action)
        return state

    def _find_histories(self) -> Iterator[None]:
        """Breadth first from the game's own start, a position at a time, so that it goes only as far as is asked."""
        waiting = deque(self._histories)
        while waiting:
            key = waiting.popleft()
            for action, child in _child_by_action(self._game, key, self._replay(key)).items():
                if child not in self._histories:
                    self._histories[child] = (*self._histories[key], action)
                    waiting.append(child)
            yield

    def weigh(self, batch: MoveBatch) -> F64:
        weights = np.zeros(len(batch.children))
        for index, key in enumerate(batch.keys.tolist()):
            if key not in self._histories and not any(key in self._histories for _ in self._search):
                raise batch.no_move(index, "No play from OpenSpiel's start leads to it.")
            state = self._replay(key)
            moves = batch.moves_of(index)
            names = dict(zip(batch.children[moves].tolist(), batch.names[moves], strict=True))
            children = _child_by_action(self._game, key, state)
            try:
                chances = self._policy.action_probabilities(state)
            except Exception as error:
                raise batch.no_move(index, f"It raised {type(error).__name__}: {error}") from error
            for action, chance in chances.items():
                name = names[children[action]] if action in children else f"action {action}"
                batch.add_weight(weights, index, name, chance)
        return weights

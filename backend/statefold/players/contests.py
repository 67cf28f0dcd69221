"""One game between two players."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from statefold.engine.solver import Value
from statefold.outcomes import winner_of
from statefold.players.navigator import Navigator
from statefold.players.player import Player

LONGEST = 1_000
"""In plies. A contest that gets this far is drawn."""


@dataclass(frozen=True)
class Contest:
    keys: list[int]
    """Every position, from the start to the last."""
    winner: int | None

    def value(self, player: int) -> Value:
        return value_for(player, self.winner)


def value_for(player: int, winner: int | None) -> Value:
    return "draw" if winner is None else "win" if winner == player else "loss"


def is_over(rules: Navigator, keys: Sequence[int]) -> bool:
    """A contest is drawn at the first repetition, of the start too, unless the game has a rule of its own."""
    repeated = keys.count(keys[-1]) >= (rules.game.draws_on_repetition or 2)
    return not rules.state(keys[-1]).children or repeated or len(keys) > LONGEST


def play(rules: Navigator, players: Sequence[Player], random: Random, start: int | None = None) -> Contest:
    """Play one contest to its end, from `start` or else from the game's own start."""
    keys = [rules.game.start if start is None else start]
    while not is_over(rules, keys):
        keys.append(players[rules.state(keys[-1]).mover].choose(keys[-1], random).child)
    return Contest(keys, winner_of(rules.state(keys[-1]).ending))

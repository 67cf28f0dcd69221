"""SLIM's spaces of experience (Lawler and Selfridge, Learning Concrete Strategies Through Interaction, 1985)."""

import re

from statefold.errors import no_such
from statefold.rules.game import Game
from statefold.rules.slim.game import Experience
from statefold.rules.slim.strategies import strategy_for
from statefold.rules.slim.tactics import PREFERENCES


def game_named(name: str) -> Game | None:
    """As in `slim-1-9-3-structured`: a plan's cells, and the opponent."""
    if not (found := re.fullmatch(r"(slim-([0-9]-[0-9]-[0-9]))(-.*)?", name)):
        return None
    strategy = strategy_for(found[2].replace("-", ""), "game")
    opponents = {f"{found[1]}-{opponent}": opponent for opponent in PREFERENCES}
    if name not in opponents:
        raise no_such("game", name, opponents, field="game")
    return Experience(strategy, opponents[name])

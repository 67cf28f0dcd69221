"""Go life and death in an enclosed region."""

from statefold.rules.game import Game
from statefold.rules.go.game import GoGame
from statefold.rules.go.shapes import library


def game_named(name: str) -> Game | None:
    entry = library().get(name) if name.startswith("go-") else None
    return GoGame(entry.problem, name) if entry else None

"""Finding a game by its catalogue name or its file."""

from functools import cache
from os import PathLike
from pathlib import Path

from statefold.documents import Document, Part, names_a_file, read_document
from statefold.errors import no_such
from statefold.games.board_game import BoardGame
from statefold.games.definition import GameDefinition
from statefold.games.game import Game

_FOLDER = Path(__file__).parent / "catalogue"


class Highlight(Part):
    """A page worth seeing."""

    title: str
    address: str
    """What follows the game's own address."""


class Listing(Part):
    """What is said of a game before it is computed. The tests hold it to the engine."""

    positions: int
    classes: int
    sample: str
    """A position that shows what the game looks like."""
    look_for: str
    highlights: list[Highlight]


class _Index(Document):
    games: dict[str, Listing]


@cache
def listings() -> dict[str, Listing]:
    """The catalogue, by name."""
    return read_document(_FOLDER / "index.yaml", _Index).games


@cache
def catalogue_game(name: str) -> Game:
    """A built-in game. This never reads a path that the caller chose."""
    if name not in listings():
        raise no_such("game", name, listings(), field="game")
    return BoardGame(read_document(_FOLDER / f"{name}.yaml", GameDefinition))


def load_game(name: str | PathLike[str]) -> Game:
    """A built-in game, or the game in a file."""
    if isinstance(name, str) and (name in listings() or not names_a_file(name)):
        return catalogue_game(name)
    return BoardGame(read_document(Path(name), GameDefinition))

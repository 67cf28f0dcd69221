"""Finding a game by its catalogue name, its file, or the document that a link carries."""

from collections.abc import Callable
from functools import cache, lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from statefold.documents import Document, Part, names_a_file, naming_lines, read_document
from statefold.errors import BadInputError, no_such
from statefold.formats.go_problems import GoProblem
from statefold.formats.sgf import read_sgf
from statefold.links import PACKED, unpacked
from statefold.rules import go, puzzles, slim
from statefold.rules.chess import ending
from statefold.rules.drawn import built_in as drawn
from statefold.rules.drawn.definition import DrawnDefinition, game_file_model
from statefold.rules.drawn.game import DrawnGame
from statefold.rules.game import Game
from statefold.rules.game_files import built_in, morris
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.game import BoardGame
from statefold.rules.go.game import GoGame
from statefold.rules.levels import load_level, names_a_level

FAMILIES: dict[str, Callable[[str], Game | None]] = {
    "boards": built_in.game_named,
    "combinatorial": drawn.game_named,
    "morris": morris.game_named,
    "puzzles": puzzles.game_named,
    "chess": ending.game_named,
    "go": go.game_named,
    "slim": slim.game_named,
}
"""Each gives its game of a name, or None. A family lists its games in a file of its name in `_INDEXES`, if at all."""
_INDEXES = Path(__file__).parent / "catalogue" / "index"


class Highlight(Part):
    """A page worth seeing."""

    title: str
    address: str
    """What follows the game's own address."""


class CatalogueListing(Part):
    """What is said of a game before it is computed. The tests and benchmarks hold it to the engine."""

    family: str = ""
    positions: int
    classes: int
    sample: str
    """A position that shows what the game looks like."""
    look_for: str
    credit: str = ""
    """Who made the game, or this level of it."""
    first_choice: str = ""
    """Why a newcomer might begin with it. The home page puts the few games that have this at its top."""
    highlights: list[Highlight] = []


class _Index(Document):
    games: dict[str, CatalogueListing]


@cache
def listings() -> dict[str, CatalogueListing]:
    """The catalogue, by name."""
    return {
        name: listing.model_copy(update={"family": family})
        for family in FAMILIES
        if (_INDEXES / f"{family}.yaml").exists()
        for name, listing in read_document(_INDEXES / f"{family}.yaml", _Index).games.items()
    }


@lru_cache(128)
def catalogue_game(name: str) -> Game:
    """A built-in game, listed or with its size in its name. This never reads a path that the caller chose."""
    for game_named in FAMILIES.values():
        if game := game_named(name):
            return game
    raise no_such("game", name, listings(), field="game")


def _model_for(content: Any) -> type[Document]:
    if isinstance(content, dict) and "family" in content:
        return GoProblem
    return game_file_model(content)


def _game_from(document: Document) -> Game:
    if isinstance(document, GameDefinition):
        return BoardGame(document)
    if isinstance(document, DrawnDefinition):
        return DrawnGame(document)
    assert isinstance(document, GoProblem)
    return GoGame(document)


@lru_cache(32)
def linked_game(reference: str) -> Game:
    """A built-in game, or one that the link carries."""
    if not reference.startswith(PACKED):
        return catalogue_game(reference)
    return _game_from(unpacked(reference, _model_for, "game"))


def load_game(name: str | PathLike[str]) -> Game:
    """A built-in game, or the game in a file."""
    if isinstance(name, str) and (name in listings() or not names_a_file(name)):
        return catalogue_game(name)
    if names_a_level(fspath(name)):
        return load_level(fspath(name))
    if Path(name).suffix.lower() == ".sgf":
        return _game_from(read_sgf(Path(name)))
    document = read_document(Path(name), _model_for)
    with naming_lines(Path(name)):
        return _game_from(document)


def linked_game_file(reference: str) -> BoardGame | DrawnGame:
    """For work that only the rules of a game file allow."""
    game = linked_game(reference)
    if not isinstance(game, BoardGame | DrawnGame):
        raise BadInputError(f"{game.title} has no game file, so it cannot be redesigned.", field="game")
    return game


def linked_go_problem(reference: str) -> GoGame:
    game = linked_game(reference)
    if not isinstance(game, GoGame):
        raise BadInputError(f"{game.title} is not a Go problem.", field="game")
    return game

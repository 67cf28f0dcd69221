"""Routes: puzzle levels."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body, Query

from statefold.documents import as_yaml
from statefold.errors import BadInputError, TooLargeError
from statefold.formats.levels.level import Family, Level
from statefold.formats.levels.reading import read_levels
from statefold.links import packed
from statefold.rules.levels import game_of_level

router = APIRouter()

MOST_TITLES = 1_000


@dataclass(frozen=True)
class PlayableLevel:
    level: Level
    game: str
    """Its game file, packed for a link."""
    file: str
    """Its game file, as YAML."""


@dataclass(frozen=True)
class LevelsReply:
    count: int
    titles: list[str]
    """Those of the first 1,000 levels."""
    chosen: PlayableLevel | None
    fault: str | None
    """Why the chosen level cannot be played, if it cannot."""


@router.post("/levels")
def read_level_file(
    data: Annotated[bytes, Body(media_type="application/octet-stream")] = b"",
    name: Annotated[str | None, Query(min_length=1, max_length=255, description="The file's name.")] = None,
    family: Annotated[Family | None, Query(description="Without it, the name or the text decides.")] = None,
    level: Annotated[int, Query(ge=1, le=1_000_000, description="Which level to read.")] = 1,
) -> LevelsReply:
    """The levels in a Sokoban, Rush Hour or sliding blocks file, and one of them as a game. Nothing is stored."""
    file = read_levels(data, name, family)
    count = len(file.entries)
    titles = [file.title(number) for number in range(1, min(count, MOST_TITLES) + 1)]
    try:
        chosen = file.level(file.number_of(str(level)))
        definition = game_of_level(chosen).document
    except (BadInputError, TooLargeError) as error:
        return LevelsReply(count, titles, None, error.message)
    return LevelsReply(count, titles, PlayableLevel(chosen, packed(definition), as_yaml(definition)), None)

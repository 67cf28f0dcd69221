"""Routes: the catalogue."""

from dataclasses import dataclass

from fastapi import APIRouter

from statefold.games.game import Board, Drawing
from statefold.games.loading import Highlight, catalogue_game, listings
from statefold.spaces.positions import as_keys

router = APIRouter(prefix="/games", tags=["games"])


@dataclass(frozen=True)
class GameReply:
    name: str
    title: str
    rules: str
    look_for: str
    positions: int
    classes: int
    captures: bool
    drawing: Drawing
    start: Board
    sample: Board
    highlights: list[Highlight]


@dataclass(frozen=True)
class GamesReply:
    games: list[GameReply]


@router.get("")
def list_games() -> GamesReply:
    return GamesReply([read_game(name) for name in listings()])


@router.get("/{game}")
def read_game(game: str) -> GameReply:
    rules, listing = catalogue_game(game), listings()[game]
    start, sample = rules.boards(as_keys(rules.start, rules.parse(listing.sample)))
    return GameReply(
        rules.name,
        rules.title,
        rules.rules,
        listing.look_for,
        listing.positions,
        listing.classes,
        "captures" in rules.traits,
        rules.drawing,
        start,
        sample,
        listing.highlights,
    )

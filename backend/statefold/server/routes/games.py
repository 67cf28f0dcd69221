"""Routes: the catalogue."""

from dataclasses import dataclass

from fastapi import APIRouter

from statefold.rules.registry import listings
from statefold.server.service import ServiceDep
from statefold.views.descriptions import GameReply, describe_game

router = APIRouter(prefix="/games")


@dataclass(frozen=True)
class GamesReply:
    games: list[GameReply]


@router.get("")
def list_games(service: ServiceDep) -> GamesReply:
    return GamesReply([read_game(service, name) for name in listings()])


@router.get("/{game}")
def read_game(service: ServiceDep, game: str) -> GameReply:
    return describe_game(service.store.graphs.any_game(game), game)

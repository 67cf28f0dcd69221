"""Routes: what the designer shows of a game file, with nothing solved or stored."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, cast

import numpy as np
from fastapi import APIRouter, Depends, Query

from statefold.documents import Document
from statefold.engine.estimates import SizeEstimate, UnmadeMoves, size_of, unmade_moves
from statefold.engine.positions import as_keys
from statefold.outcomes import winner_of
from statefold.rules.drawing import BoardPicture
from statefold.rules.drawn.game import DrawnGame
from statefold.rules.game_files.game import BoardGame
from statefold.rules.registry import linked_game_file
from statefold.server.browser_json import browser_data
from statefold.server.service import ServiceDep

router = APIRouter(prefix="/games/{game}/design")

MAX_MOVES = 1_000
_size_of = lru_cache(32)(size_of)
_unmade_moves = lru_cache(32)(unmade_moves)


def _designed(game: str) -> BoardGame | DrawnGame:
    return linked_game_file(game)


DesignedDep = Annotated[BoardGame | DrawnGame, Depends(_designed)]


@dataclass(frozen=True)
class DesignFile:
    document: dict[str, Any]


@dataclass(frozen=True)
class Renaming:
    images: list[int]
    """Where each point goes."""
    simple: bool
    """Whether it is a turn or flip of the drawing."""


@dataclass(frozen=True)
class DesignSymmetries:
    symmetries: list[Renaming]
    """The identity comes first."""
    complete: bool
    """False if there are too many, and only the turns and flips are used."""


@dataclass(frozen=True)
class DesignSize(SizeEstimate):
    """What is not `exact` is an estimate, which errs on the high side."""

    limit: int
    """The most classes that this server folds."""


@dataclass(frozen=True)
class DesignMove:
    move: str
    board: BoardPicture
    """After the move."""
    source: int
    target: int
    taken: int
    also_taken: int
    """These four are points, or -1 for none."""


@dataclass(frozen=True)
class DesignTurn:
    board: BoardPicture
    moves: list[DesignMove]
    more: int
    """How many moves are left out."""
    ended: bool
    winner: int | None


@router.get("")
def read_design(game: DesignedDep) -> DesignFile:
    return DesignFile(browser_data(cast(Document, game.definition or game.document)))


@router.get("/symmetries")
def read_design_symmetries(game: DesignedDep) -> DesignSymmetries:
    simple = game.symmetries.simple().permutations
    points = len(game.drawing.points)
    found = [Renaming(list(each[:points]), each in simple) for each in game.symmetries.permutations]
    return DesignSymmetries(found, not game.has_spare_symmetries)


@router.get("/size")
def read_design_size(service: ServiceDep, game: DesignedDep) -> DesignSize:
    return DesignSize(**vars(_size_of(game)), limit=service.store.settings.max_positions)


@router.get("/unmade")
def read_unmade_moves(game: DesignedDep) -> UnmadeMoves:
    """The drawn moves that cannot be made. A game with fixed options has none."""
    return _unmade_moves(game)


@router.get("/moves")
def read_design_moves(
    game: DesignedDep, at: Annotated[str | None, Query(description="A position. Without it, the start.")] = None
) -> DesignTurn:
    key = game.parse(at) if at else game.start
    counts, endings, children = game.expand(as_keys(key))
    children = children[:MAX_MOVES]
    parents, ending = np.full_like(children, key), int(endings[0])
    motions = np.stack(game.motions(parents, children), axis=1).tolist()
    moves = [
        DesignMove(name, board, *points)
        for name, board, points in zip(game.move_names(parents, children), game.boards(children), motions, strict=True)
    ]
    return DesignTurn(game.boards(as_keys(key))[0], moves, int(counts[0]) - len(moves), bool(ending), winner_of(ending))

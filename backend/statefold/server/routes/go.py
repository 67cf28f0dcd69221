"""Routes: Go life and death."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, cast

from fastapi import APIRouter, Body, Query

from statefold.documents import parse_document
from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.positions import Positions, SolvedSpace, as_keys
from statefold.errors import BadInputError
from statefold.formats.go_problems import GoProblem
from statefold.formats.sgf import parse_sgf
from statefold.rules.drawing import BoardPicture, Drawing
from statefold.rules.go.shapes import library
from statefold.rules.go.status import Status
from statefold.rules.registry import linked_game, linked_go_problem
from statefold.server.service import FoldedDep

router = APIRouter()

Shelf = Literal["small", "five", "six", "classic"]
_SHELVES: dict[int | None, Shelf] = {5: "five", 6: "six", None: "classic"}


@dataclass(frozen=True)
class EnclosureReply:
    defender: str
    target: list[str]
    """Every stone of the chains that must live."""
    region: list[str]


@dataclass(frozen=True)
class Life:
    mover: str
    status: Status
    verdict: str
    moves: dict[str, Status]
    """The status after each move, the quickest wins first. The best leave it as it is."""


@dataclass(frozen=True)
class EyeShape:
    name: str
    """Its name as a game."""
    problem: GoProblem
    named: bool
    """False if it only has a number."""
    drawing: Drawing
    board: BoardPicture
    attacked: Life
    defended: Life
    """With the attacker first, and with the defender."""
    vital: list[str]
    """Where it matters who starts, the points that are best for both, or failing that for either."""


def _life(positions: Positions, key: int) -> Life:
    statuses = positions.space.attributes["status"]
    node = int(positions.nodes(as_keys(key))[0])
    moves, values = positions.ranked_moves(key, node)
    status, *after = (cast("Status", statuses.values[code]) for code in statuses.codes[[node, *moves.targets]])
    return Life(
        mover=positions.game.players[positions.space.movers[node]],
        status=status,
        verdict=positions.verdict(node) or "",
        moves={value.move: each for value, each in zip(values, after, strict=True)},
    )


@router.get("/games/{game}/enclosure")
def read_enclosure(game: str) -> EnclosureReply:
    """Who defends what, and the points that are played on."""
    found = linked_go_problem(game)
    enclosure = found.enclosure
    name = found.document.name
    target = [name(place) for chain in enclosure.targets for place in sorted(chain)]
    return EnclosureReply(found.players[enclosure.defender], target, list(map(name, enclosure.region)))


@router.get("/games/{game}/life")
def read_life(folded: FoldedDep) -> Life:
    """The start's status, and each move's. It answers 409 `not-ready` until a job has folded the problem."""
    if not folded.game.statuses:
        raise BadInputError(f"{folded.game.title} is not a Go problem.", field="game")
    return _life(folded.positions, folded.positions.start)


@router.post("/life/sgf")
def read_sgf_file(
    data: Annotated[bytes, Body(media_type="application/octet-stream")] = b"",
    name: Annotated[str, Query(min_length=1, max_length=255, description="The file's name.")] = "The file",
) -> GoProblem:
    """The problem in an SGF file, or in a problem file whose name ends in .json, .yaml or .yml. Nothing is stored."""
    if name.lower().endswith((".json", ".yaml", ".yml")):
        return parse_document(data, GoProblem, name)
    return parse_sgf(data, name)


def _shape(name: str) -> EyeShape:
    entry = library()[name]
    game = linked_game(name)
    classes = Classes(game, None, "on")
    positions = Positions(classes, SolvedSpace.of(*enumerate_space(classes)))
    passed = int(game.expand(as_keys(game.start)).children[-1])
    attacked = _life(positions, game.start)
    defended = _life(positions, passed)
    attacks, defences = (
        {m for m, after in life.moves.items() if after == life.status} for life in (attacked, defended)
    )
    vital = [] if attacked.status == defended.status else sorted(attacks & defences or attacks | defences)
    board = positions.board(game.start)
    return EyeShape(name, entry.problem, entry.named, game.drawing, board, attacked, defended, vital)


@cache
def _solve_shapes(shelf: Shelf) -> list[EyeShape]:
    return [_shape(name) for name, entry in library().items() if _SHELVES.get(entry.points, "small") == shelf]


@dataclass(frozen=True)
class EyeShapes:
    shapes: list[EyeShape]


@router.get("/life/shapes/{shelf}")
def list_shapes(shelf: Shelf) -> EyeShapes:
    """Part of the shape library, solved: eye shapes of up to four, five or six points, or classic positions."""
    return EyeShapes(_solve_shapes(shelf))

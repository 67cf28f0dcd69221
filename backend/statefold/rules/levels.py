"""Turning a puzzle's level into an ordinary game file, and finding a level by its file's name."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from statefold.documents import read_file
from statefold.errors import BadInputError, TooLargeError, quoted
from statefold.formats.levels import sokoban
from statefold.formats.levels.level import EMPTY, WALL, Level, Square, as_rows, connected, shape_of, squares_of
from statefold.formats.levels.reading import SUFFIXES, holds_levels, read_levels
from statefold.formats.reading import SUFFIXES as GRAPH_SUFFIXES
from statefold.rules.drawn.definition import MAX_KINDS, MAX_PICTURE_SIDE, MAX_POINTS, MAX_SIDE, DrawnDefinition
from statefold.rules.drawn.game import DrawnGame
from statefold.rules.drawn.pictures import ANYTHING, GAP

_OPENING_BYTES = 20_000
_OTHER_SUFFIXES = (*GRAPH_SUFFIXES, ".gz", ".yaml", ".yml", ".sgf")

Fields = dict[str, Any]
Shape = tuple[Square, ...]

_USUAL_KINDS: dict[str, dict[Shape, tuple[str, str]]] = {
    "rush-hour": {
        ((0, 0), (1, 0)): ("C", "car"),
        ((0, 0), (0, 1)): ("U", "upright car"),
        ((0, 0), (1, 0), (2, 0)): ("L", "lorry"),
        ((0, 0), (0, 1), (0, 2)): ("T", "upright lorry"),
    },
    "blocks": {
        ((0, 0),): ("S", "small block"),
        ((0, 0), (1, 0)): ("H", "flat block"),
        ((0, 0), (0, 1)): ("V", "upright block"),
    },
}
"""The letter and the name of each common shape."""


def _too_large(level: Level, cause: str) -> TooLargeError:
    return TooLargeError(f"The level {quoted(level.title)} is too large: {cause}")


def _point_names(level: Level, squares: list[Square]) -> list[str]:
    return [f"{chr(ord('a') + x)}{len(level.rows) - y}" for x, y in squares]


def _sokoban_fields(level: Level) -> Fields:
    squares = squares_of(level.rows)
    symbols = {square: symbol for symbol, found in squares.items() for square in found}
    keeper = next(square for square, symbol in symbols.items() if symbol in sokoban.KEEPERS)
    inside = connected(keeper, {square for square, symbol in symbols.items() if symbol != WALL})
    letters = dict.fromkeys(sokoban.KEEPERS, "K") | dict.fromkeys(sokoban.BOXES, "B")
    cells = dict.fromkeys(squares[WALL], WALL) | {square: letters.get(symbols[square], EMPTY) for square in inside}
    goals = sorted(square for square in inside if symbols[square] in sokoban.GOALS)
    return {
        "pieces": [
            {"letter": "K", "name": "keeper", "owner": "first", "shape": "keeper", "tone": "tinted"},
            {"letter": "B", "name": "box", "shape": "box", "tone": "brown"},
        ],
        "board": {
            "rows": as_rows(cells, len(level.rows[0]), len(level.rows), GAP),
            "areas": {"goals": _point_names(level, goals)},
        },
        "moves": [{"name": "step", "before": "K.", "after": ".K"}, {"name": "push", "before": "KB.", "after": ".KB"}],
        "endings": [{"when": "count", "pieces": ["B"], "outside": "goals", "at_most": 0}],
    }


def _piece(level: Level, letter: str, name: str, shape: Shape, tone: str) -> Fields:
    width, height = (max(axis) + 1 for axis in zip(*shape, strict=True))
    if max(width, height) > MAX_PICTURE_SIDE:
        raise _too_large(level, f"a block may be at most {MAX_PICTURE_SIDE} squares across.")
    covers = as_rows(dict.fromkeys(shape, letter), width, height) if len(shape) > 1 else None
    look = "car" if level.family == "rush-hour" else "square"
    return {"letter": letter, "name": name, "owner": "first", "covers": covers, "shape": look, "tone": tone}


def _kinds(level: Level, blocks: dict[str, list[Square]], goals: dict[str, list[Square]]) -> dict[str, Fields]:
    """Each block's kind. Blocks of one shape share one, but a block that has a goal has its own."""
    usual = _USUAL_KINDS[level.family]
    shapes = dict.fromkeys(shape_of(squares) for block, squares in blocks.items() if block not in goals)
    if len(goals) + len(shapes) > MAX_KINDS:
        raise _too_large(level, f"it has {len(goals) + len(shapes)} kinds of block, and the most is {MAX_KINDS}.")
    free = list(ascii_uppercase)

    def claim(wanted: str) -> str:
        spare = [letter for letter in free if letter not in goals and letter not in dict(usual.values())]
        letter = wanted if wanted in free else (spare or free)[0]
        free.remove(letter)
        return letter

    kinds = {}
    for block in goals:
        letter = claim("R" if level.family == "rush-hour" else block)
        alone = "red car" if level.family == "rush-hour" else "red block"
        name, tone = (alone, "red") if len(goals) == 1 else (f"block {block}", "tinted")
        kinds[block] = _piece(level, letter, name, shape_of(blocks[block]), tone)
    for shape in shapes:
        wanted, name = usual.get(shape, ("", ""))
        letter = claim(wanted)
        tone = "brown" if level.family == "blocks" else "light" if len(shape) == 2 else "tinted"
        piece = _piece(level, letter, name or f"block {letter}", shape, tone)
        kinds |= {
            block: piece for block, squares in blocks.items() if block not in goals and shape_of(squares) == shape
        }
    return kinds


def _car_moves(pieces: list[Fields]) -> list[Fields]:
    across = [piece["letter"] for piece in pieces if len(piece["covers"]) == 1]
    upright = [piece["letter"] for piece in pieces if len(piece["covers"]) > 1]
    return [
        {"name": "slide", "before": "m.*.", "after": "..*m", "kinds": kinds, "directions": directions}
        for kinds, directions in ((across, ["left", "right"]), (upright, ["up", "down"]))
        if kinds
    ]


def _goal_ending(level: Level, goals: dict[str, list[Square]], kinds: dict[str, Fields]) -> Fields:
    """The blocks' area is only as large as they are, so to lie in it as they do in the goal is to be in place."""
    firsts = shape_of([squares[0] for squares in goals.values()])
    width, height = (max(axis) + 1 for axis in zip(*firsts, strict=True))
    if max(width, height) > MAX_PICTURE_SIDE:
        raise _too_large(level, f"the blocks of a goal must lie within {MAX_PICTURE_SIDE} squares of each other.")
    letters = {first: kinds[block]["letter"] for block, first in zip(goals, firsts, strict=True)}
    ending = {"when": "pattern", "picture": as_rows(letters, width, height, ANYTHING), "within": "goal"}
    return ending | {"directions": ["right"]} if len(goals) > 1 else ending


def _block_fields(level: Level) -> Fields:
    blocks = {block: squares for block, squares in squares_of(level.rows).items() if block not in (EMPTY, WALL)}
    goals = {block: squares for block, squares in squares_of(level.goal).items() if block != EMPTY}
    kinds = _kinds(level, blocks, goals)
    pieces = list({piece["letter"]: piece for piece in kinds.values()}.values())
    letters = str.maketrans({block: piece["letter"] for block, piece in kinds.items()})
    return {
        "pieces": pieces,
        "board": {
            "rows": [row.translate(letters) for row in level.rows],
            "areas": {"goal": _point_names(level, [square for squares in goals.values() for square in squares])},
        },
        "moves": _car_moves(pieces)
        if level.family == "rush-hour"
        else [{"name": "slide", "before": "m.", "after": ".m"}],
        "endings": [_goal_ending(level, goals, kinds)],
    }


def game_of_level(level: Level) -> DrawnGame:
    """Its `document` is the game file. Raises `TooLargeError` for a level that no game file can hold."""
    width = len(level.rows[0])
    height = len(level.rows)
    if max(width, height) > MAX_SIDE:
        raise _too_large(level, f"it is {width} by {height}, and a board may be {MAX_SIDE} by {MAX_SIDE}.")
    fields = _sokoban_fields(level) if level.family == "sokoban" else _block_fields(level)
    points = sum(cell not in (WALL, GAP) for row in fields["board"]["rows"] for cell in row)
    if points > MAX_POINTS:
        raise _too_large(level, f"it has {points} squares, and the most is {MAX_POINTS}.")
    name = "-".join(re.findall("[a-z0-9]+", level.title.lower()))[:40].strip("-") or level.family
    definition = DrawnDefinition.model_validate({"name": name, "title": level.title, **fields})
    try:
        game = DrawnGame(definition)
    except BadInputError as error:
        cause = error.message.removeprefix(f"{error.field}: ")  # the level's author has seen no game file
        raise TooLargeError(f"{quoted(level.title)}: {cause}") from None
    game.notes = level.notes
    return game


def split_choice(name: str) -> tuple[Path, str | None]:
    """A file, and the number or title after its `#`. A file whose own name has a `#` is taken whole."""
    for found in reversed(list(re.finditer("#", name)) if not os.path.isfile(name) else []):
        path = Path(name[: found.start()])
        if os.path.isfile(path) or path.suffix.lower() in SUFFIXES:
            return path, name[found.end() :]
    return Path(name), None


def names_a_level(name: str) -> bool:
    """Whether a path, with or without a choice of level, is that of a level file."""
    path, _ = split_choice(name)
    suffix = path.suffix.lower()
    if suffix in SUFFIXES or suffix in _OTHER_SUFFIXES or not os.path.isfile(path):
        return suffix in SUFFIXES
    with suppress(OSError), path.open("rb") as file:
        return holds_levels(file.read(_OPENING_BYTES))
    return False


def load_level(name: str) -> DrawnGame:
    """The level that `FILE#NUMBER` or `FILE#TITLE` names, or else the file's first."""
    path, choice = split_choice(name)
    file = read_levels(read_file(path), str(path))
    level = file.level(1 if choice is None else file.number_of(choice))
    if choice is None and len(file.entries) > 1:
        note = f"{path} has {len(file.entries):,} levels, and this is the first. For the next, write {path}#2."
        level = replace(level, notes=(note, *level.notes))
    return game_of_level(level)

"""The built-in games and puzzles whose moves are drawn. One with a size in its name is a file with a new board."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from statefold.documents import as_data, parse_document, read_document
from statefold.errors import BadInputError, quoted
from statefold.rules.drawn.definition import MAX_POINTS, MAX_SIDE, DrawnDefinition
from statefold.rules.drawn.game import DrawnGame
from statefold.rules.drawn.pictures import BLANK
from statefold.rules.game import Game

_FILES = {path.stem: path for path in (Path(__file__).parent.parent / "catalogue" / "drawn").glob("*.yaml")}
_NUMBER = "(?:0|[1-9][0-9]{0,8})"
_RECTANGLE = f"{_NUMBER}x{_NUMBER}"


def _heaps(*heaps: int) -> list[str]:
    return ["O" * heap for heap in heaps]


def _chocolate(width: int, height: int) -> list[str]:
    return ["C" * width] * (height - 1) + ["P".ljust(width, "C")]


def _blank(width: int, height: int) -> list[str]:
    return [BLANK * width] * height


def _alternating(width: int, height: int) -> list[str]:
    return ["".join("WB"[(x + y) % 2] for x in range(width)) for y in range(height)]


class _Sizable(NamedTuple):
    example: str
    """The file that has its rules."""
    size: str
    """A regular expression for what follows its name."""
    title: Callable[..., str]
    rows: Callable[..., list[str]]
    """Both are handed the numbers in the size."""


_SIZABLE = {
    "nim": _Sizable(
        "nim-3-4-5", f"{_NUMBER}(?:-{_NUMBER})*", lambda *heaps: f"Nim {', '.join(map(str, heaps))}", _heaps
    ),
    "chomp": _Sizable("chomp-5x3", _RECTANGLE, "Chomp {}x{}".format, _chocolate),
    "domineering": _Sizable("domineering-4x4", _RECTANGLE, "Domineering {}x{}".format, _blank),
    "hex": _Sizable("hex-3", _NUMBER, "Hex {0}x{0}".format, lambda side: _blank(side, side)),
    "clobber": _Sizable("clobber-4x3", _RECTANGLE, "Clobber {}x{}".format, _alternating),
}


def _sized(name: str, family: _Sizable, numbers: list[int]) -> Game:
    if min(numbers) < 1:
        raise BadInputError(f"{quoted(name)} has no board: a size is 1 or more.", field="game")
    if max(*numbers, len(numbers)) > MAX_SIDE or sum(map(len, family.rows(*numbers))) > MAX_POINTS:
        raise BadInputError(
            f"{quoted(name)} is too large: a board has at most {MAX_SIDE} rows, {MAX_SIDE} columns "
            f"and {MAX_POINTS} points.",
            field="game",
        )
    content = as_data(read_document(_FILES[family.example], DrawnDefinition))
    content |= {"name": name, "title": family.title(*numbers)}
    content["board"]["rows"] = family.rows(*numbers)
    return DrawnGame(parse_document(json.dumps(content).encode(), DrawnDefinition, quoted(name)))


def game_named(name: str) -> Game | None:
    stem, _, size = name.partition("-")
    family = _SIZABLE.get(stem)
    if family and re.fullmatch(family.size, size):
        return _sized(name, family, list(map(int, re.split("[-x]", size))))
    return DrawnGame(read_document(_FILES[name], DrawnDefinition)) if name in _FILES else None

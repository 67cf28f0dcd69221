"""The built-in games that are definition files, and the grid games that are built from their names."""

import re
from pathlib import Path
from string import ascii_lowercase

from statefold.documents import read_document
from statefold.errors import BadInputError
from statefold.rules.game import Game
from statefold.rules.game_files.definition import (
    MAX_POINTS,
    BoardDefinition,
    Ending,
    Endings,
    GameDefinition,
    PlayerDefinition,
)
from statefold.rules.game_files.game import BoardGame

_FILES = {path.stem: path for path in (Path(__file__).parent.parent / "catalogue").glob("*.yaml")}
_SIZE = "([1-9][0-9]{0,2})"
_MARKS = (PlayerDefinition(name="X", letter="X", shape="cross"), PlayerDefinition(name="O", letter="O", shape="ring"))
_DISCS = (
    PlayerDefinition(name="black", letter="B", shape="dark-disc"),
    PlayerDefinition(name="white", letter="W", shape="light-disc"),
)


def _in_a_row(name: str, title: str, width: int, height: int, length: int, *, gravity: bool) -> GameDefinition:
    if width * height > MAX_POINTS or width > len(ascii_lowercase):
        raise BadInputError(
            f"{title} is too large: a board has at most {MAX_POINTS} points and {len(ascii_lowercase)} columns.",
            field="game",
        )
    if not 2 <= length <= max(width, height):
        raise BadInputError(f"{title} has no lines: a line has two points or more, and fits the board.", field="game")
    names = {(x, y): f"{ascii_lowercase[x]}{height - y}" for y in range(height) for x in range(width)}
    runs = [
        [(x + i * across, y + i * down) for i in range(length)]
        for across, down in ((1, 0), (0, 1), (1, 1), (-1, 1))
        for x, y in names
    ]
    return GameDefinition(
        name=name,
        title=title,
        players=_DISCS if gravity else _MARKS,
        board=BoardDefinition(
            style="cells",
            points={point: place for place, point in names.items()},
            lines=[[names[place] for place in run] for run in runs if run[-1] in names],
        ),
        phases=["place"],
        gravity=gravity,
        endings=Endings(line_made=Ending(result="win"), board_full=Ending(result="draw")),
    )


def game_file(name: str) -> GameDefinition:
    return read_document(_FILES[name], GameDefinition)


def game_named(name: str) -> Game | None:
    if name in _FILES:
        return BoardGame(game_file(name))
    if found := re.fullmatch(f"mnk-{_SIZE}-{_SIZE}-{_SIZE}", name):
        width, height, length = map(int, found.groups())
        return BoardGame(_in_a_row(name, f"{length} in a row, {width}x{height}", width, height, length, gravity=False))
    if found := re.fullmatch(f"connect-four-{_SIZE}x{_SIZE}", name):
        width, height = map(int, found.groups())
        return BoardGame(_in_a_row(name, f"Connect Four, {width}x{height}", width, height, 4, gravity=True))
    return None

"""Boards on which each piece is a letter, as Rush Hour and sliding blocks are written."""

import re
from dataclasses import replace
from itertools import islice

from statefold.errors import BadInputError, quoted
from statefold.formats.levels.level import (
    EMPTY,
    MAX_SIDE,
    WALL,
    LevelEntry,
    LevelGrid,
    LevelRow,
    Line,
    Square,
    connected,
    squares_of,
    too_large,
)

_SQUARE = r"[^\s,;/|]"
_SOLID_ROW = re.compile(rf"\s*{_SQUARE}+(?:\s*[/|]\s*{_SQUARE}+)*[/|]?")
_SPACED_ROW = re.compile(rf"\s*{_SQUARE}(?:[\s,;/|]+{_SQUARE})+")
DATABASE_LINE = re.compile(r"\s*(?:([0-9]+)[\s,;]+)?([^\s0-9,;/|]{30,42})(?:[\s,;]+[0-9]+)?")
"""A Rush Hour board on one line, perhaps between its number of moves and of positions. A wrong length is let by."""
_HEADING = re.compile(r"(?i)\s*(title|goal)\s*(?::\s*(.*))?")
_COMMENT = re.compile(r"\s*(?:;|//|#\s+\w\w)")


def _is_row(text: str) -> bool:
    return bool(_SOLID_ROW.fullmatch(text) or _SPACED_ROW.fullmatch(text)) and ":" not in text


def _is_title(run: list[Line]) -> bool:
    """Whether the first of these lines is a word above a board, such as Klotski, and not one of its rows."""
    word = run[0].text.strip()
    if "/" in word or "|" in word or DATABASE_LINE.fullmatch(word):
        return False
    return len(run) == 1 or (word.isalpha() and word.istitle() and bool(set(word[1:]) - set("ox")))


def find_grids(lines: list[Line]) -> list[LevelEntry]:
    """Boards are parted by empty lines or text. The last text above one is its title, and `Goal:` heads its goal."""
    entries: list[LevelEntry] = []
    run: list[Line] = []
    title = ""
    awaits_goal = False

    def close_run() -> None:
        nonlocal title, awaits_goal
        if run and not awaits_goal and _is_title(run):
            title = run.pop(0).text.strip()
        if not run:
            return
        if awaits_goal:
            entries[-1] = replace(entries[-1], goal=tuple(run))
        else:
            entries.append(LevelEntry(title, tuple(run)))
        run.clear()
        title = ""
        awaits_goal = False

    for line in lines:
        heading = _HEADING.fullmatch(line.text)
        if heading and heading[1].lower() == "goal":
            close_run()
            awaits_goal = bool(entries)
            if entries:
                entries[-1] = replace(entries[-1], goal=(Line(line.number, ""),))
            if heading[2] and entries:
                run.append(Line(line.number, " " * heading.start(2) + heading[2]))
                close_run()
        elif heading or _COMMENT.match(line.text):
            close_run()
            title = (heading[2] or "") if heading else title or line.text.strip(";/# ")
        elif DATABASE_LINE.fullmatch(line.text) or (_is_row(line.text) and line.text.count("/") > 1):
            close_run()
            run.append(line)
            close_run()
        elif _is_row(line.text):
            run.append(line)
        else:
            close_run()
            title = title if ":" in line.text else line.text.strip() or title
    close_run()
    return entries


def grid_of(lines: tuple[Line, ...], source: str, spellings: dict[int, int]) -> LevelGrid:
    """A rectangle of letters, digits, dots and walls. Rows may be joined by slashes, and squares parted by spaces."""
    rows = []
    for line in lines:
        for part in re.finditer(r"[^/|]+", line.text):
            found = list(islice(re.finditer(_SQUARE, part[0]), MAX_SIDE + 1))
            symbols = "".join(each[0] for each in found).translate(spellings)
            if symbols:
                rows.append(LevelRow(symbols, line.number, tuple(part.start() + each.end() for each in found)))
            if len(rows) > MAX_SIDE:
                raise too_large(source, line.number)
    if not rows:
        raise BadInputError(f"{source}, line {lines[0].number}: a grid must follow.", line=lines[0].number)
    grid = LevelGrid(source, tuple(rows))
    check_symbols(grid)
    width = len(rows[0].symbols)
    for y, row in enumerate(rows):
        if len(row.symbols) != width:
            cause = f"this row has {len(row.symbols)} squares, but the first has {width}. Write . for an empty one."
            raise grid.error(cause, (0, y))
    return grid


def check_symbols(grid: LevelGrid) -> None:
    for square, symbol in grid.symbols().items():
        if not symbol.isalnum() and symbol not in (EMPTY, WALL):
            raise grid.error(
                f"{quoted(symbol)} is not a piece's letter, . for an empty square or # for a wall.", square
            )


def pieces_of(grid: LevelGrid) -> dict[str, list[Square]]:
    """Each letter's squares, which must be joined."""
    pieces = squares_of(tuple(row.symbols for row in grid.rows))
    pieces = {letter: squares for letter, squares in pieces.items() if letter not in (EMPTY, WALL)}
    for letter, squares in pieces.items():
        joined = set(connected(squares[0], set(squares)))
        for square in squares:
            if square not in joined:
                raise grid.error(
                    f"this {letter} does not touch the first. Give each piece a letter of its own.", square
                )
    return pieces

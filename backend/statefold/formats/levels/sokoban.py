"""Sokoban's `.xsb` and `.sok` files, as the header of a `.sok` file describes them."""

import re
from itertools import groupby

from statefold.errors import BadInputError, quoted
from statefold.formats.levels.level import (
    MAX_SIDE,
    WALL,
    Level,
    LevelEntry,
    LevelGrid,
    LevelRow,
    Line,
    Square,
    as_rows,
    beside,
    connected,
    too_large,
)

FLOOR = "-"
KEEPERS = "@+"
BOXES = "$*"
GOALS = ".*+"

_SPELLINGS = str.maketrans("pPbB _", "@+$*--")
_SYMBOLS = {WALL, FLOOR, *KEEPERS, *BOXES, *GOALS}
_ONLY_SYMBOLS = re.compile(r"[-_ #@+$*.pPbB0-9()|]*[-_#@+$*.pPbB)|]")
_OPENS_WITH_WALL = re.compile(r"[-_\s0-9(]*#")
_PROPERTY = re.compile(r"(?i)[;\s]*(title|author|collection|comment|date[a-z ]*+|solution[^:]*+)\s*:(.*)")
_MOVES = re.compile(r"(?i)[udlr0-9()\[\]* ]{8,}")


def _without_comments(lines: list[Line]) -> list[Line]:
    """Drops what lies between `Comment:` and `Comment-End:`, which may hold boards, and lines that begin with `::`."""
    kept: list[Line] = []
    opened = None
    for line in lines:
        text = line.text.strip().lower()
        if text == "comment:":
            opened = len(kept)
        elif opened is not None and re.match("comment[-_ ]?end", text):
            del kept[opened + 1 :]
            opened = None
            continue
        if not text.startswith("::"):
            kept.append(line)
    return kept


def _board_text(line: Line) -> str:
    return line.text.partition(";")[0].rstrip()


def _which_are_rows(lines: list[Line]) -> list[bool]:
    """A line with a slip is still a row if its neighbours say so. Then the slip is reported, and splits nothing."""
    texts = [_board_text(line) for line in lines]
    clean = [False, *(WALL in text and bool(_ONLY_SYMBOLS.fullmatch(text)) for text in texts), False]

    def is_row(index: int, text: str) -> bool:
        neighbours = clean[index] + clean[index + 2]
        if _OPENS_WITH_WALL.match(text):
            return clean[index + 1] or neighbours == 2 or (neighbours == 1 and text.endswith(WALL))
        if _ONLY_SYMBOLS.fullmatch(text):
            return clean[index + 1] or neighbours == 2 or (neighbours == 1 and "*" in text)
        return neighbours == 2 and text.endswith(WALL)

    return [is_row(index, text) for index, text in enumerate(texts)]


def _title_property(notes: list[Line]) -> str:
    properties = (_PROPERTY.fullmatch(line.text) for line in notes)
    return next((found[2].strip() for found in properties if found and found[1].lower() == "title"), "")


def _title_line(notes: list[Line], follows_a_board: bool) -> str:
    """The title among the lines above a board: the start of the last paragraph, unless that is the last board's."""
    texts = [line.text.strip() for line in notes]
    paragraphs = [list(group) for filled, group in groupby(texts, bool) if filled]
    if not paragraphs or (follows_a_board and len(paragraphs) == 1 and texts[0] and len(paragraphs[0]) > 1):
        return ""
    if _PROPERTY.fullmatch(paragraphs[-1][0]) or any(map(_MOVES.fullmatch, paragraphs[-1])):
        return ""
    return paragraphs[-1][0].lstrip(";#% ").strip("'\"")


def find_sokoban(lines: list[Line]) -> list[LevelEntry]:
    lines = _without_comments(lines)
    boards: list[tuple[Line, ...]] = []
    notes: list[list[Line]] = [[]]
    for is_board, group in groupby(zip(lines, _which_are_rows(lines), strict=True), lambda pair: pair[1]):
        run = [line for line, _ in group]
        if not is_board:
            notes[-1] += run
        elif len(run) > 2 or "|" in run[0].text or any(set(line.text) & {*KEEPERS, *BOXES} for line in run):
            boards.append(tuple(run))
            notes.append([])
    # The format puts `Title:` below its board, but many files put it above.
    titles = [_title_property(each) for each in notes]
    are_above = titles[0] and not titles[-1]
    return [
        LevelEntry(titles[index if are_above else index + 1] or _title_line(notes[index], index > 0), board)
        for index, board in enumerate(boards)
    ]


def _expand(line: Line, source: str) -> list[LevelRow]:
    """A line's rows, with run lengths such as `3#` and `2(#-)` written out."""

    def error(column: int, cause: str) -> BadInputError:
        return BadInputError(f"{source}, line {line.number}, column {column}: {cause}", line=line.number)

    symbols: list[tuple[str, int]] = []
    brackets: list[tuple[int, int, int]] = []
    for found in re.finditer(r"([0-9]*)(.?)", _board_text(line)):
        digits, symbol = found.groups()
        column = found.start(2) + 1
        if digits and symbol in ("", ")"):
            raise error(found.start() + 1, "a number must be followed by what it repeats.")
        if len(digits) > len(str(MAX_SIDE)):
            raise too_large(source, line.number)
        times = int(digits or 1)
        if not times:
            raise error(found.start() + 1, "a run cannot have a length of 0.")
        if symbol == "(":
            brackets.append((len(symbols), times, column))
        elif symbol == ")":
            if not brackets:
                raise error(column, "this bracket closes nothing.")
            start, times, _ = brackets.pop()
            if times > 1:
                symbols[start:] *= times
        elif symbol:
            symbols += [(symbol, column)] * times
        if len(symbols) > MAX_SIDE * (MAX_SIDE + 1):
            raise too_large(source, line.number)
    if brackets:
        raise error(brackets[-1][2], "this bracket is never closed.")
    rows = [list(row) for is_break, row in groupby(symbols, lambda pair: pair[0] == "|") if not is_break]
    return [
        LevelRow(
            "".join(symbol for symbol, _ in row).translate(_SPELLINGS), line.number, tuple(column for _, column in row)
        )
        for row in rows
    ]


def _inside(grid: LevelGrid, symbols: dict[Square, str]) -> list[Square]:
    """The squares that the keeper could walk on if there were no boxes."""
    keepers = [square for square, symbol in symbols.items() if symbol in KEEPERS]
    if not keepers:
        raise grid.error("the level has no keeper. Write @ for one, or + for one on a goal.")
    if len(keepers) > 1:
        raise grid.error("this is a second keeper. If another level begins here, leave a line empty.", keepers[1])
    inside = connected(keepers[0], {square for square, symbol in symbols.items() if symbol != WALL})
    for square in inside:
        if any(other not in symbols for other in beside(square)):
            raise grid.error("the wall is open here, so the keeper could walk off the board.", square)
    return inside


def read_sokoban(entry: LevelEntry, source: str) -> Level:
    """What the keeper cannot reach becomes wall if it touches the floor, and is otherwise left out."""
    if len(entry.board) > MAX_SIDE:
        raise too_large(source, entry.board[MAX_SIDE].number)
    grid = LevelGrid(source, ())
    for line in entry.board:
        grid = LevelGrid(source, (*grid.rows, *_expand(line, source)))
    if not grid.rows:
        raise BadInputError(f"{source}, line {entry.board[0].number}: the board is empty.", line=entry.board[0].number)
    symbols = grid.symbols()
    for square, symbol in symbols.items():
        if symbol == "\t":
            raise grid.error("a tab could stand for any number of squares. Write a space or - for each.", square)
        if symbol not in _SYMBOLS:
            raise grid.error(f"{quoted(symbol)} is not one of Sokoban's symbols: # @ + $ * . and - for floor.", square)
    inside = {square: symbols[square] for square in _inside(grid, symbols)}
    for square, symbol in symbols.items():
        if symbol in "$." and square not in inside:
            raise grid.error(f"this {'box' if symbol == '$' else 'goal'} is walled off from the keeper.", square)
    boxes = sum(symbol in BOXES for symbol in inside.values())
    goals = sum(symbol in GOALS for symbol in inside.values())
    if not boxes:
        raise grid.error("the level has no box. Write $ for one, and . for its goal.")
    if boxes != goals:
        counts = f"{boxes} box{'es' * (boxes != 1)} and {goals} goal{'s' * (goals != 1)}"
        raise grid.error(f"the level has {counts}, but needs as many of each.")
    if "$" not in inside.values():
        raise grid.error("every box is on a goal already, so there is nothing to solve.")
    walls = {(x + across, y + down): WALL for x, y in inside for across in (-1, 0, 1) for down in (-1, 0, 1)}
    left = min(x for x, _ in walls)
    top = min(y for _, y in walls)
    kept = {(x - left, y - top): symbol for (x, y), symbol in (walls | inside).items()}
    width = max(x for x, _ in kept) + 1
    height = max(y for _, y in kept) + 1
    return Level("sokoban", entry.title, as_rows(kept, width, height, FLOOR))

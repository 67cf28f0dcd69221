"""Reading a file of levels of any family, and choosing one of them."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePath

from statefold.documents import MAX_BYTES, decode_text
from statefold.errors import BadInputError, NotFoundError, TooLargeError, no_such
from statefold.formats.levels.blocks import read_blocks
from statefold.formats.levels.letter_grids import DATABASE_LINE, find_grids
from statefold.formats.levels.level import FAMILY_NAMES, Family, Level, LevelEntry, Line
from statefold.formats.levels.rush_hour import SIDE, read_rush_hour
from statefold.formats.levels.sokoban import BOXES, KEEPERS, find_sokoban, read_sokoban

SUFFIXES: dict[str, Family] = {".xsb": "sokoban", ".sok": "sokoban", ".rush": "rush-hour", ".blocks": "blocks"}
"""A file with any other name is known by its content."""
MAX_LINES = 100_000
MAX_TITLE = 60

_READERS = {"sokoban": read_sokoban, "rush-hour": read_rush_hour, "blocks": read_blocks}
_RESPELLINGS = str.maketrans({"\N{NO-BREAK SPACE}": " ", "\N{HORIZONTAL ELLIPSIS}": "...", "\N{EN DASH}": "-"})
"""What web pages and word processors put in place of what was typed."""


def _rows(entry: LevelEntry) -> list[str]:
    return [row for line in entry.board for row in re.sub(r"[\s,;]", "", line.text).replace("|", "/").split("/") if row]


def _family_of_grid(entry: LevelEntry) -> Family:
    rows = _rows(entry)
    is_six_by_six = len(rows) == SIDE == len(rows[0]) and not entry.goal
    return "rush-hour" if is_six_by_six or DATABASE_LINE.fullmatch(entry.board[0].text) else "blocks"


@dataclass(frozen=True)
class LevelFile:
    source: str
    """What messages call it."""
    name: str
    """What titles call it. It is empty for pasted text."""
    entries: list[LevelEntry]
    family: Family | None
    """None if each is a grid of letters, which is Rush Hour if it is six by six with no goal, and else blocks."""

    def family_of(self, number: int) -> Family:
        return self.family or _family_of_grid(self.entries[number - 1])

    def title(self, number: int) -> str:
        """Levels are numbered from 1."""
        title = " ".join("".join(filter(str.isprintable, self.entries[number - 1].title.expandtabs())).split())
        if not title or title.isdecimal():
            name = self.name or FAMILY_NAMES[self.family_of(number)]
            title = f"{name[: MAX_TITLE - 10]} {title or (number if len(self.entries) > 1 else '')}"
        return title[:MAX_TITLE].strip()

    def number_of(self, choice: str) -> int:
        """The level that a number or a title names."""
        count = len(self.entries)
        if re.fullmatch("[0-9]{1,9}", choice):
            if not 1 <= int(choice) <= count:
                held = f"levels 1 to {count:,}" if count > 1 else "only level 1"
                raise NotFoundError(f"{self.source} has {held}, and no level {choice}.", field="level")
            return int(choice)
        titles = [self.title(number) for number in range(1, count + 1)]
        for number, title in enumerate(titles, 1):
            if title.casefold() == choice.casefold():
                return number
        raise no_such("level", choice, titles, field="level")

    def level(self, number: int) -> Level:
        """Raises `BadInputError` for a fault in this level, and in no other."""
        level = _READERS[self.family_of(number)](self.entries[number - 1], self.source)
        return replace(level, title=self.title(number))


def _lines(data: bytes, source: str) -> list[Line]:
    text = decode_text(data, source)[0].translate(_RESPELLINGS)
    lines = re.split(r"\r{0,2}\n|\r", text, maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise TooLargeError(f"{source} has more than {MAX_LINES:,} lines. Copy the levels that you want from it.")
    return [Line(number, line.rstrip()) for number, line in enumerate(lines, 1)]


def _is_sokoban(entry: LevelEntry) -> bool:
    """Whether it has two of a keeper, a box and a goal. Letters count only where they cannot be blocks."""
    symbols = set("".join(line.text.partition(";")[0] for line in entry.board))
    letters = set(filter(str.isalpha, symbols))
    if letters & set("pP") and letters <= set("pPbB"):
        return True
    return sum(not symbols.isdisjoint(each) for each in (KEEPERS, BOXES, ".")) > 1


def holds_levels(opening: bytes) -> bool:
    """Whether a file that begins so is levels, as opposed to an edge list or anything else in a `.txt` file."""
    try:
        lines = _lines(opening, "")
    except BadInputError:
        return False
    if any(map(_is_sokoban, find_sokoban(lines))):
        return True
    entries = find_grids(lines)
    if not entries:
        return False
    text = entries[0].board[0].text
    if found := DATABASE_LINE.fullmatch(text):
        return bool(re.search("AA|XX", found[2]) and re.search("[o.]", found[2]))
    rows = _rows(entries[0])
    is_solid = not re.search(r"\S[\s,;]+\S", text)
    is_grid = len(rows) > 1 and all(re.fullmatch(r"[\w.#-]{2,}", row) for row in rows[:2])
    return is_grid and (is_solid or (len(rows[0]) > 2 and any("." in row for row in rows)))


def read_levels(data: bytes, name: str | None = None, family: Family | None = None) -> LevelFile:
    """Find the levels in a file of this `name`, or in pasted text. Without a `family`, the name or the text decides."""
    source = name or "The text"
    if len(data) > MAX_BYTES:
        raise TooLargeError(f"{source} is larger than {MAX_BYTES:,} bytes. Copy the levels that you want from it.")
    path = PurePath(name or "")
    family = family or SUFFIXES.get(path.suffix.lower())
    lines = _lines(data, source)
    entries = find_sokoban(lines) if family in ("sokoban", None) else []
    if family == "sokoban" or any(map(_is_sokoban, entries)):
        family = "sokoban"
    else:
        entries = find_grids(lines)
    if not entries:
        wanted = "rows of # for walls, $ for boxes, . for goals and @ for the keeper"
        if family != "sokoban":
            wanted = "a Sokoban board, Rush Hour's 36 characters, or sliding blocks as a grid of letters"
        raise BadInputError(f"{source} holds no level. A level is {wanted}.")
    return LevelFile(source, "".join(filter(str.isprintable, path.stem)), entries, family)

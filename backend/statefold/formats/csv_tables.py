"""CSV and TSV as people save them: finding the separator and the header, and reading the rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, islice
from operator import itemgetter

from statefold.errors import BadInputError, quoted
from statefold.formats.text import File, listed

SEPARATORS = ",;\t| "
_TOP = 50
"""How many rows are searched for the header."""
_MOST_COLUMNS = 10_000
_BATCH = 250
"""Rows that are turned into columns at once. More would only keep the garbage collector busy."""

Row = tuple[int, list[str]]


def heading(cell: str) -> str:
    return cell.lstrip("#\ufeff").strip().lower()


def _filled(lines: Sequence[int], rows: list[list[str]], after: int) -> list[Row]:
    return [(line, cells) for line, cells in zip(lines, rows, strict=True) if line > after and "".join(cells).strip()]


class CsvTable:
    """A file, as one separator splits it."""

    def __init__(self, file: File, separator: str, *, length: int | None = None):
        self.file = file
        self.separator = separator
        self._quoted = re.compile(rf'(?<![^{separator}\n ])"((?:[^"]++|"")*+)"[ \xa0]*')
        self._text = file.text[:length]
        self._may_be_cut = 0 if length or file.text.endswith("\n") else file.last_line
        if separator != " " and re.search('"[ \xa0]', self._text):  # The parser takes no space after a closing quote.
            self._text = self._quoted.sub(r'"\1"', self._text)

    def _chunks(self) -> Iterator[tuple[Sequence[int], list[list[str]]]]:
        """Some rows at a time, with the lines that they begin on."""
        reader = csv.reader(io.StringIO(self._text), delimiter=self.separator, skipinitialspace=True, strict=True)
        while True:
            first, rows, fault = reader.line_num + 1, list[list[str]](), ""
            try:
                rows.extend(islice(reader, _BATCH))
            except csv.Error as error:
                fault = str(error)
            lines: Sequence[int] = range(first, reader.line_num + 2)
            if fault or len(lines) != len(rows) + 1:
                lines = list(accumulate((1 + "".join(row).count("\n") for row in rows), initial=first))
            if rows:
                yield lines[:-1], rows
            if "field limit" in fault:
                cause = f"a quote is never closed, or a cell is longer than {csv.field_size_limit():,} characters."
            elif "end of data" in fault or reader.line_num > lines[-1]:
                cause = "a quote is opened and never closed."
            else:
                cause = 'text follows a closing quote. Write a quote within a quoted cell twice: "".'
            if fault:
                raise self.file.error(lines[-1], cause)
            if not rows:
                return

    def rows(self, after: int = 0) -> Iterator[Row]:
        """Those that are not empty and begin after that line."""
        for lines, rows in self._chunks():
            yield from _filled(lines, rows, after)

    @cached_property
    def top(self) -> list[Row]:
        """The first rows, as far as they can be read."""
        rows: list[Row] = []
        with suppress(BadInputError):
            rows.extend(islice(self.rows(), _TOP))
        return rows

    @cached_property
    def _padded_on_purpose(self) -> set[str]:
        return {cell.replace('""', '"') for cell in self._quoted.findall(self._text) if cell != cell.strip()}

    def _trimmed(self, cells: tuple[str, ...]) -> Sequence[str]:
        """Spaces around a cell count only within quotes."""
        if tuple(map(str.strip, cells)) == cells:
            return cells
        return [cell if cell in self._padded_on_purpose else cell.strip() for cell in cells]

    def batches(self, header: Row) -> Iterator[tuple[Sequence[int], list[Sequence[str]]]]:
        """The rows below the header, some at a time: their lines, and their cells column by column."""
        after, headings = header
        for lines, rows in self._chunks():
            tidy = lines[0] > after and set(map(len, rows)) == {len(headings)} and headings not in rows
            if not (tidy and all(map(str.strip, map(itemgetter(0), rows)))):
                filled = _filled(lines, rows, after)
                lines, rows = [line for line, _ in filled], [self._fitted(row, headings) for row in filled]
            if rows:
                yield lines, [self._trimmed(column) for column in zip(*rows, strict=True)]

    def _fitted(self, row: Row, headings: list[str]) -> list[str]:
        """A row's cells, one for each column."""
        (line, cells), width = row, len(headings)
        if cells == headings:
            raise self.file.error(line, "the header is repeated here. Remove it.")
        if extra := [cell for cell in cells[width:] if cell.strip()]:
            cause = f"{listed(extra)} is beyond the last of the {width} columns."
            raise self.file.error(line, f"{cause} Put a name that holds {self.separator!r} in quotes.")
        if any(headings[len(cells) :]):
            if line == self._may_be_cut:
                cause = f"the file stops after {len(cells)} of this row's {width} cells. Is it cut short?"
                raise self.file.error(line, cause)
            self._may_be_cut = 0  # Where other rows leave out their last cells, the last row may too.
        return (cells + [""] * width)[:width]

    def names(self, header: Row) -> list[str]:
        """The columns' names, in lower case."""
        names = [heading(cell) or f"column {i}" for i, cell in enumerate(header[1], 1)]
        if len(names) > _MOST_COLUMNS:
            raise self.file.error(header[0], f"a table may have at most {_MOST_COLUMNS:,} columns.")
        seen = set()
        for name in names:
            if name in seen:
                raise self.file.error(header[0], f"two columns are called {quoted(name)}.")
            seen.add(name)
        return names

    def notes(self, header: Row) -> list[str]:
        """What stands above the header."""
        above = [" ".join(filter(None, cells)) for line, cells in self.top if line <= header[0] and cells != header[1]]
        return [f"Passed over the text at the top of {self.file.name}: {listed(above)}."] if above else []


def previews(file: File) -> list[CsvTable]:
    """The top of the file, as each separator splits it."""
    return [CsvTable(file, separator, length=1_000_000) for separator in SEPARATORS]


def find_header(file: File, is_header: Callable[[list[str]], bool]) -> tuple[CsvTable, Row] | None:
    """The first row whose headings pass the test, with the separator that makes it so."""
    found = []
    for table in previews(file):
        for i, (line, cells) in enumerate(table.top):
            if is_header([heading(cell) for cell in cells]):
                # A title may use the same words, but the rows below it are of another width.
                fits = all(len(below) == len(cells) for _, below in table.top[i + 1 : i + 3])
                if fits or table.separator != " ":
                    found.append(((table.separator == " ", len(cells) == 1, not fits, line), table, cells))
    if not found:
        return None
    (*_, line), table, cells = min(found, key=lambda each: each[0])
    full = [row for at, row in table.top if at < line and len(row) == len(cells) > 1 and all(row) and row[0][0] != "#"]
    below = {cell for at, row in table.top if at >= line for cell in row}
    if len(full) > 2 or any(row[0] in below for row in full):
        raise file.error(line, "this looks like the header, but rows of data stand above it. Move it to the top.")
    return CsvTable(file, table.separator), (line, cells)

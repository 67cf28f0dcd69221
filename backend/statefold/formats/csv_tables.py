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
from statefold.formats.text import File, quote_list

SEPARATORS = ",;\t| "
_HEADER_SEARCH_ROWS = 50
_MAX_COLUMNS = 10_000
_BATCH_ROWS = 250
"""Rows that are turned into columns at once. More would only keep the garbage collector busy."""

Row = tuple[int, list[str]]
"""The line that a row begins on, and its cells."""


def normalise_heading(cell: str) -> str:
    return cell.lstrip("#\ufeff").strip().lower()


def _non_empty_rows(lines: Sequence[int], rows: list[list[str]], after: int) -> list[Row]:
    return [(line, cells) for line, cells in zip(lines, rows, strict=True) if line > after and "".join(cells).strip()]


def _explain(parser_error: str, *, spans_lines: bool) -> str:
    if "field limit" in parser_error:
        return f"a quote is never closed, or a cell is longer than {csv.field_size_limit():,} characters."
    if "end of data" in parser_error or spans_lines:
        return "a quote is opened and never closed."
    return 'text follows a closing quote. Write a quote within a quoted cell twice: "".'


class CsvTable:
    """A file split by one separator. With `length`, only that many characters of it are read."""

    def __init__(self, file: File, separator: str, *, length: int | None = None):
        self.file = file
        self.separator = separator
        self._quoted_cell = re.compile(rf'(?<![^{separator}\n ])"((?:[^"]++|"")*+)"[ \xa0]*')
        self._text = file.text[:length]
        self._unterminated_line = 0 if length or file.text.endswith("\n") else file.last_line
        if separator != " " and re.search('"[ \xa0]', self._text):  # The parser takes no space after a closing quote.
            self._text = self._quoted_cell.sub(r'"\1"', self._text)

    def _chunks(self) -> Iterator[tuple[Sequence[int], list[list[str]]]]:
        """The rows in batches, with the lines that they begin on. The rows above a syntax error come before it."""
        reader = csv.reader(io.StringIO(self._text), delimiter=self.separator, skipinitialspace=True, strict=True)
        while True:
            first_line = reader.line_num + 1
            rows: list[list[str]] = []
            parser_error = ""
            try:
                rows.extend(islice(reader, _BATCH_ROWS))
            except csv.Error as error:
                parser_error = str(error)
            # One line for each row, and one for the row that follows.
            lines: Sequence[int] = range(first_line, reader.line_num + 2)
            if parser_error or len(lines) != len(rows) + 1:
                lines = list(accumulate((1 + "".join(row).count("\n") for row in rows), initial=first_line))
            if rows:
                yield lines[:-1], rows
            if parser_error:
                raise self.file.error(lines[-1], _explain(parser_error, spans_lines=reader.line_num > lines[-1]))
            if not rows:
                return

    def rows(self, after: int = 0) -> Iterator[Row]:
        """The rows that are not empty and begin after line `after`."""
        for lines, rows in self._chunks():
            yield from _non_empty_rows(lines, rows, after)

    @cached_property
    def top(self) -> list[Row]:
        """The first rows, as far as they can be read."""
        rows: list[Row] = []
        with suppress(BadInputError):
            rows.extend(islice(self.rows(), _HEADER_SEARCH_ROWS))
        return rows

    @cached_property
    def _quoted_with_spaces(self) -> set[str]:
        return {cell.replace('""', '"') for cell in self._quoted_cell.findall(self._text) if cell != cell.strip()}

    def _trim_cells(self, cells: tuple[str, ...]) -> Sequence[str]:
        """Spaces around a cell count only within quotes."""
        if tuple(map(str.strip, cells)) == cells:
            return cells
        return [cell if cell in self._quoted_with_spaces else cell.strip() for cell in cells]

    def batches(self, header: Row) -> Iterator[tuple[Sequence[int], list[Sequence[str]]]]:
        """The rows below the header, some at a time: their lines, and their cells column by column."""
        after, headings = header
        for lines, rows in self._chunks():
            is_regular = lines[0] > after and set(map(len, rows)) == {len(headings)} and headings not in rows
            if not (is_regular and all(map(str.strip, map(itemgetter(0), rows)))):
                filled = _non_empty_rows(lines, rows, after)
                lines = [line for line, _ in filled]
                rows = [self._fit_to_header(row, headings) for row in filled]
            if rows:
                yield lines, [self._trim_cells(column) for column in zip(*rows, strict=True)]

    def _fit_to_header(self, row: Row, headings: list[str]) -> list[str]:
        """A row's cells, padded to one for each column. Raises `BadInputError` if the row does not fit."""
        line, cells = row
        width = len(headings)
        if cells == headings:
            raise self.file.error(line, "the header is repeated here. Remove it.")
        extra = [cell for cell in cells[width:] if cell.strip()]
        if extra:
            cause = f"{quote_list(extra)} is beyond the last of the {width} columns."
            raise self.file.error(line, f"{cause} Put a name that holds {self.separator!r} in quotes.")
        if any(headings[len(cells) :]):
            if line == self._unterminated_line:
                cause = f"the file stops after {len(cells)} of this row's {width} cells. Is it cut short?"
                raise self.file.error(line, cause)
            self._unterminated_line = 0  # Where other rows leave out their last cells, the last row may too.
        return (cells + [""] * width)[:width]

    def names(self, header: Row) -> list[str]:
        """The columns' names, in lower case."""
        names = [normalise_heading(cell) or f"column {i}" for i, cell in enumerate(header[1], 1)]
        if len(names) > _MAX_COLUMNS:
            raise self.file.error(header[0], f"a table may have at most {_MAX_COLUMNS:,} columns.")
        seen = set()
        for name in names:
            if name in seen:
                raise self.file.error(header[0], f"two columns are called {quoted(name)}.")
            seen.add(name)
        return names

    def notes(self, header: Row) -> list[str]:
        """A note that quotes the text above the header, if there is any."""
        above = [" ".join(filter(None, cells)) for line, cells in self.top if line <= header[0] and cells != header[1]]
        return [f"Passed over the text at the top of {self.file.name}: {quote_list(above)}."] if above else []


def preview_tables(file: File) -> list[CsvTable]:
    """The top of the file, as each separator splits it."""
    return [CsvTable(file, separator, length=1_000_000) for separator in SEPARATORS]


def find_header(file: File, is_header: Callable[[list[str]], bool]) -> tuple[CsvTable, Row] | None:
    """The row whose headings pass `is_header`, and the table split by the separator that makes them pass."""
    candidates = []
    for table in preview_tables(file):
        by_spaces = table.separator == " "
        for i, (line, cells) in enumerate(table.top):
            if is_header([normalise_heading(cell) for cell in cells]):
                # A title may use the same words, but the rows below it are of another width.
                fits = all(len(below) == len(cells) for _, below in table.top[i + 1 : i + 3])
                if fits or not by_spaces:
                    rank = (by_spaces, len(cells) == 1, not fits, line)
                    candidates.append((rank, table, (line, cells)))
    if not candidates:
        return None
    _, table, header = min(candidates, key=itemgetter(0))
    if _has_data_above(table, header):
        raise file.error(header[0], "this looks like the header, but rows of data stand above it. Move it to the top.")
    return CsvTable(file, table.separator), header


def _has_data_above(table: CsvTable, header: Row) -> bool:
    header_line, headings = header
    above = [cells for line, cells in table.top if line < header_line and not cells[0].startswith("#")]
    full_rows = [cells for cells in above if len(cells) == len(headings) > 1 and all(cells)]
    cells_below = {cell for line, cells in table.top if line >= header_line for cell in cells}
    return len(full_rows) > 2 or any(cells[0] in cells_below for cells in full_rows)

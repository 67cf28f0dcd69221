"""Other ways to write a graph, whose rows would pass for an edge list's. They are refused, not misread."""

import re
from collections.abc import Iterable
from itertools import islice

from statefold.formats.csv_tables import CsvTable, Row, previews
from statefold.formats.text import File, listed

_ADVICE = "Write one row for each edge, under a header that names source and target."
_IF_EDGES = "If each row is one edge, add a header that names source and target."
_FORMATS = {
    r"%%?MatrixMarket": "a Matrix Market file",
    r"\*(?:network|vertices)\b": "a Pajek file",
    r"p (?:edge|col|sp|max|min) \d": "a DIMACS file",
    r"dl[ ,\n]+n ?= ?\d": "a UCINET file",
    r"LEDA\.GRAPH": "a LEDA file",
    r"(?:graph|flowchart) (?:TD|TB|BT|LR|RL);?$|stateDiagram(?:-v2)?$": "a Mermaid diagram",
    r"@startuml": "a PlantUML diagram",
}
"""By a line near the top that only they have."""
_MATRIX_CELL = re.compile(r"(?i)[-+]?[\d.,/]*(?:e[-+]?\d+)?%?|x|true|false|yes|no|na|nan|inf")
_MOST_TITLE_ROWS = 5


def _cells(row: Row) -> list[str]:
    return [cell.strip() for cell in row[1]]


def _filled(row: Row) -> list[str]:
    return list(filter(None, _cells(row)))


def refuse_other_formats(file: File) -> None:
    for mark, name in _FORMATS.items():
        if found := re.search(rf"(?im)^[ \t]*(?:{mark})", file.text[:10_000]):
            raise file.error(file.line_at(found.start()), f"this is {name}, which Statefold does not read. {_ADVICE}")


def refuse_matrix(file: File) -> None:
    """An adjacency matrix with the nodes' names along its top and down its side."""
    for table in previews(file):
        widest_above = 0
        for i, header in enumerate(table.top[:_MOST_TITLE_ROWS]):
            cells = _filled(header)
            if len(cells) <= widest_above:  # Then what stands above it is a header or data, and no title.
                continue
            widest_above = len(cells)
            below = list(map(_cells, table.top[i + 1 :]))
            may_have_corner = _kind(cells[0]) == "text"
            if _is_matrix(cells, below) or (may_have_corner and _is_matrix(cells[1:], below)):
                raise file.error(header[0], f"this is an adjacency matrix, which Statefold does not read. {_ADVICE}")


def _is_matrix(names: list[str], rows: list[list[str]]) -> bool:
    """`rows` may be only the first of them, and may end in one of totals."""
    named = [row for row in rows if row[0] in names]
    return len({row[0] for row in named}) == len(named) >= max(len(rows) - 1, 2) and all(
        len(row) > len(names) and all(map(_MATRIX_CELL.fullmatch, row[1:])) for row in named
    )


def _kind(cell: str) -> str:
    if cell.removeprefix("-").isdecimal():
        return "whole number"
    return "number" if re.fullmatch(r"[-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?", cell) else "text"


def _all_differ(cells: Iterable[str]) -> bool:
    seen = set()
    for cell in cells:
        if cell in seen:
            return False
        seen.add(cell)
    return True


def refuse_doubtful_rows(table: CsvTable, top: list[Row]) -> None:
    """Rows without a header that could as well be something else. `top` has the first of them."""
    line = top[0][0]
    rows = list(map(_filled, top))
    sources = {row[0] for row in rows}
    seconds = {cell for row in rows for cell in row[1:2]}
    further = {cell for row in rows for cell in row[2:]}

    def refuse(doubt: str) -> Exception:
        return table.file.error(line, f"{doubt} {_IF_EDGES}")

    width = len(rows[0])
    is_numeric = all(_MATRIX_CELL.fullmatch(cell) for row in rows for cell in row)
    is_even = all(len(row) == width for row in rows)
    if width > 2 and is_numeric and is_even and len(list(islice(table.rows(after=line - 1), width + 1))) == width:
        raise refuse("this square of numbers may be an adjacency matrix, which Statefold does not read.")
    if _counts_the_rest(table, line, rows[0]):
        raise refuse(f"{listed(rows[0])} may count the nodes and the edges. If so, remove this row.")
    may_be_names = not set(map(_kind, further)).isdisjoint(map(_kind, sources | seconds))
    if may_be_names and _all_differ(row[1][0].strip() for row in table.rows(after=line - 1)):
        raise refuse("each row may list a node and all its neighbours, which Statefold does not read.")
    if not is_numeric and seconds.isdisjoint(sources) and further & sources and set(map(_kind, seconds)) == {"text"}:
        raise refuse("the second column may hold labels, and a later one the targets.")


def _counts_the_rest(table: CsvTable, line: int, cells: list[str]) -> bool:
    """Whether a first row such as `5 7` or `5 5 7` fits the table below it as its numbers of nodes and edges."""
    if not all(cell.isdecimal() and len(cell) < 12 for cell in cells):
        return False
    nodes, edges = max(map(int, cells[:-1]), default=0), int(cells[-1])
    count = 0
    for row in table.rows(after=line):
        count += 1
        if count > edges or not all(end.isdecimal() and len(end) < 12 and int(end) <= nodes for end in _cells(row)[:2]):
            return False
    return 0 < count == edges

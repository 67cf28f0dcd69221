"""Refusing files whose rows would pass for an edge list's but mean something else, such as an adjacency matrix."""

import re
from collections.abc import Iterable
from itertools import islice

from statefold.formats.csv_tables import CsvTable, Row, preview_tables
from statefold.formats.text import File, quote_list

_ADVICE = "Write one row for each edge, under a header that names source and target."
_IF_EDGES = "If each row is one edge, add a header that names source and target."
_OTHER_FORMATS = {
    r"%%?MatrixMarket": "a Matrix Market file",
    r"\*(?:network|vertices)\b": "a Pajek file",
    r"p (?:edge|col|sp|max|min) \d": "a DIMACS file",
    r"dl[ ,\n]+n ?= ?\d": "a UCINET file",
    r"LEDA\.GRAPH": "a LEDA file",
    r"(?:graph|flowchart) (?:TD|TB|BT|LR|RL);?$|stateDiagram(?:-v2)?$": "a Mermaid diagram",
    r"@startuml": "a PlantUML diagram",
}
"""Formats that are not read, each by a pattern for a line near its top."""
_MATRIX_CELL = re.compile(r"(?i)[-+]?[\d.,/]*(?:e[-+]?\d+)?%?|x|true|false|yes|no|na|nan|inf")
_MAX_TITLE_ROWS = 5


def _stripped_cells(row: Row) -> list[str]:
    return [cell.strip() for cell in row[1]]


def _non_empty_cells(row: Row) -> list[str]:
    return list(filter(None, _stripped_cells(row)))


def refuse_other_formats(file: File) -> None:
    for pattern, name in _OTHER_FORMATS.items():
        if found := re.search(rf"(?im)^[ \t]*(?:{pattern})", file.text[:10_000]):
            raise file.error(file.line_at(found.start()), f"this is {name}, which Statefold does not read. {_ADVICE}")


def refuse_matrix(file: File) -> None:
    """Raise `BadInputError` for an adjacency matrix with the nodes' names along its top and down its side."""
    for table in preview_tables(file):
        widest_above = 0
        for i, header in enumerate(table.top[:_MAX_TITLE_ROWS]):
            cells = _non_empty_cells(header)
            if len(cells) <= widest_above:  # Then what stands above it is a header or data, and no title.
                continue
            widest_above = len(cells)
            below = list(map(_stripped_cells, table.top[i + 1 :]))
            may_have_corner = _cell_type(cells[0]) == "text"
            if _is_matrix(cells, below) or (may_have_corner and _is_matrix(cells[1:], below)):
                raise file.error(header[0], f"this is an adjacency matrix, which Statefold does not read. {_ADVICE}")


def _is_matrix(names: list[str], rows: list[list[str]]) -> bool:
    """Whether the rows have distinct `names`, then a matrix's cells. One row, such as totals, may have no name."""
    named = [row for row in rows if row[0] in names]
    if len(named) < max(len(rows) - 1, 2) or not _all_differ(row[0] for row in named):
        return False
    return all(len(row) > len(names) and all(map(_MATRIX_CELL.fullmatch, row[1:])) for row in named)


def _cell_type(cell: str) -> str:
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


def refuse_ambiguous_rows(table: CsvTable, top: list[Row]) -> None:
    """Raise `BadInputError` if a table with no header may not be an edge list. `top` is its first rows."""
    line = top[0][0]
    rows = list(map(_non_empty_cells, top))
    sources = {row[0] for row in rows}
    second_cells = {cell for row in rows for cell in row[1:2]}
    later_cells = {cell for row in rows for cell in row[2:]}

    def refuse(doubt: str) -> Exception:
        return table.file.error(line, f"{doubt} {_IF_EDGES}")

    width = len(rows[0])
    is_numeric = all(_MATRIX_CELL.fullmatch(cell) for row in rows for cell in row)
    is_rectangular = all(len(row) == width for row in rows)
    may_be_matrix = width > 2 and is_numeric and is_rectangular
    if may_be_matrix and len(list(islice(table.rows(after=line - 1), width + 1))) == width:
        raise refuse("this square of numbers may be an adjacency matrix, which Statefold does not read.")
    if _is_size_row(table, line, rows[0]):
        raise refuse(f"{quote_list(rows[0])} may count the nodes and the edges. If so, remove this row.")
    may_be_names = not set(map(_cell_type, later_cells)).isdisjoint(map(_cell_type, sources | second_cells))
    if may_be_names and _all_differ(row[1][0].strip() for row in table.rows(after=line - 1)):
        raise refuse("each row may list a node and all its neighbours, which Statefold does not read.")
    may_be_labels = second_cells.isdisjoint(sources) and set(map(_cell_type, second_cells)) == {"text"}
    if not is_numeric and may_be_labels and later_cells & sources:
        raise refuse("the second column may hold labels, and a later one the targets.")


def _is_count(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 12


def _is_size_row(table: CsvTable, line: int, cells: list[str]) -> bool:
    """Whether a first row such as `5 7` or `5 5 7` fits the table below it as its numbers of nodes and edges."""
    if not all(map(_is_count, cells)):
        return False
    nodes = max(map(int, cells[:-1]), default=0)
    edges = int(cells[-1])
    count = 0
    for row in table.rows(after=line):
        count += 1
        if count > edges or not all(_is_count(end) and int(end) <= nodes for end in _stripped_cells(row)[:2]):
            return False
    return 0 < count == edges

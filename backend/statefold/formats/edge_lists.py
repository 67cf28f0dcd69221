"""Reading a table of edges."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from statefold.errors import BadInputError, quoted
from statefold.formats.csv_tables import CsvTable, Row, find_header, heading, previews
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import DIRECTIONS, TRUTHS, Builder
from statefold.formats.lookalikes import refuse_doubtful_rows, refuse_matrix, refuse_other_formats
from statefold.formats.node_tables import find_node_header, read_nodes, tidied_nodes
from statefold.formats.spreadsheets import is_called_total, with_plain_numbers
from statefold.formats.text import File, listed

_ENDS = (
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("source", "destination"),
    ("origin", "destination"),
    ("tail", "head"),
    ("parent", "child"),
    ("start", "end"),
    ("1", "2"),
    ("", "next"),
)
_FILLER = re.compile(r"(?:[\W_]|node|state|vertex|position|name|id)+")
_COMMENT = re.compile(r"(?m)^[#%]+[ \t].*")
_DIRECTION_COLUMNS = {"type": DIRECTIONS, "direction": DIRECTIONS, "directed": TRUTHS | DIRECTIONS}


def read_edge_list(file: File, limits: Limits, nodes: File | None = None) -> Graph:
    builder = Builder(file, limits)
    builder.file = file = _composed(builder, file)
    node_table = read_nodes(builder, _composed(builder, nodes)) if nodes else None
    refuse_matrix(file)
    table, header = _find_edge_header(file) or _without_header(builder)
    names = table.names(header)
    ends = _ends(names)
    assert ends
    for note in table.notes(header):
        builder.note(note)
    direction = _direction_column(table, header)
    for lines, columns in _above_totals(builder, table, header, ends):
        builder.check_room(4 * (len(names) - 2) * builder.edges, "its attributes")
        for end, word in zip(ends, ("source", "target"), strict=True):
            if "" in columns[end]:
                cause = f"this row has no {word}. A node without edges belongs in a node table."
                raise file.error(lines[columns[end].index("")], cause)
        for i, name in enumerate(names):
            if i not in ends and i != direction:
                builder.edge_attributes.extend(name, builder.edges, columns[i])
        directed = [True] * len(lines)
        if direction is not None:
            directed = _directed(file, names[direction], columns[direction], lines)
        builder.many_edges(columns[ends[0]], columns[ends[1]], directed, lines)
    graph = builder.finish(declared=f"in the node table, {nodes.name}" if nodes else None)
    words = [header[1][end].strip() for end in ends]
    if (names[ends[0]], names[ends[1]]) not in _ENDS[:3] and any(word in builder.numbers for word in words):
        raise _doubtful(file, header[0], words)
    attributes, notes = with_plain_numbers(graph.edge_attributes, table)
    graph = replace(graph, edge_attributes=attributes).noting(*notes)
    return tidied_nodes(graph, node_table) if node_table else graph


def are_swapped(edges: File, nodes: File) -> bool:
    """Whether by their headers the file given as the edge list is the node table, and the other the edge list."""
    return find_node_header(edges) is not None and _doubt_of_edges(nodes) < _doubt_of_edges(edges)


def _doubt_of_edges(file: File) -> int:
    """The lower, the more plainly a table is of edges. A node table too may have columns called start and end."""
    if found := _find_edge_header(file):
        _, (_, cells) = found
        headings = list(map(heading, cells))
        return next(rank for rank, pair in enumerate(_ENDS) if _ends(headings, [pair]))
    return len(_ENDS) + (find_node_header(file) is not None)


def _find_edge_header(file: File) -> tuple[CsvTable, Row] | None:
    return find_header(file, lambda headings: _ends(headings) is not None)


def _above_totals(
    builder: Builder, table: CsvTable, header: Row, ends: tuple[int, int]
) -> Iterator[tuple[Sequence[int], list[Sequence[str]]]]:
    """The table's batches, without a last row that says `Total` where an edge has its two ends."""
    batches = table.batches(header)
    batch = next(batches, None)
    while batch:
        lines, columns = batch
        batch = next(batches, None)
        cells = [column[-1] for column in columns]
        if not batch and not all(cells[end] for end in ends) and any(map(is_called_total, cells)):
            builder.note(f"Passed over the row of totals on line {lines[-1]} of {table.file.name}.")
            yield lines[:-1], [column[:-1] for column in columns]
        else:
            yield lines, columns


def _composed(builder: Builder, file: File) -> File:
    """An accent may be stored with its letter or after it, and two tables need not agree."""
    if unicodedata.is_normalized("NFC", file.text):
        return file
    builder.note(f"Accents in {file.name} were joined to their letters (Unicode's form NFC).")
    return replace(file, text=unicodedata.normalize("NFC", file.text))


def _doubtful(file: File, line: int, cells: list[str]) -> BadInputError:
    cause = f"no columns are called source and target, and {listed(cells)} may be a header or an edge."
    return file.error(line, f"{cause} Give the table a header that names those two.")


def _ends(headings: list[str], pairs: Sequence[tuple[str, str]] = _ENDS) -> tuple[int, int] | None:
    """Which columns hold the source and the target. `From node` and `source_id` count."""
    bare = [
        _FILLER.sub("", each) if each.startswith(("node", "state", "vertex", "position")) else None for each in headings
    ]
    stems = [_FILLER.sub("", each) if each[:1].isalpha() else None for each in headings]
    for source, target in pairs:
        for words in (headings, stems) if source.isalpha() else (bare if source else stems,):
            if source in words and target in words:
                return words.index(source), words.index(target)
    return None


def _without_header(builder: Builder) -> tuple[CsvTable, Row]:
    """A header for a table that has none, if its first row is plainly an edge."""
    refuse_other_formats(builder.file)
    file = builder.file = replace(builder.file, text=_COMMENT.sub("", builder.file.text))
    tops = [(table, [row for row in table.top if not row[1][0].startswith(("#", "%"))]) for table in previews(file)]
    split = [(table, rows) for table, rows in tops if rows and len(rows[0][1]) > 1]
    if not split:
        for _ in CsvTable(file, ",").rows():  # An unclosed quote is the likelier cause.
            pass
        line = tops[0][1][0][0] if tops[0][1] else 1
        raise file.error(line, "this is no graph format that Statefold reads, nor a table with a source and a target.")
    preview, rows = max(split, key=lambda each: (each[0].separator != " ", sum(len(row[1]) > 1 for row in each[1])))
    table, (line, cells) = CsvTable(file, preview.separator), rows[0]
    first = {cell.strip() for cell in cells[:2]}
    if not all(map(str.isdecimal, first)) and not any(
        cell.strip() in first for _, row in table.rows(after=line) for cell in row[:2]
    ):
        if find_node_header(file):
            cause = "this is a node table: no columns are called source and target. Give it with its edge list."
            raise file.error(line, cause)
        raise _doubtful(file, line, cells)
    refuse_doubtful_rows(table, rows)
    builder.note(f"{file.name} has no header, so its first two columns were read as source and target.")
    return table, (line - 1, ["source", "target", *[""] * (max(len(row) for _, row in rows) - 2)])


def _direction_column(table: CsvTable, header: Row) -> int | None:
    """The column that says whether edges are directed. One called `type` may as well be about something else."""
    for i, name in enumerate(table.names(header)):
        if words := _DIRECTION_COLUMNS.get(name):
            cells = (row[i].strip().lower() for _, row in table.rows(after=header[0]) if i < len(row))
            if next(filter(None, cells), "") in words:
                return i
    return None


def _directed(file: File, name: str, cells: Sequence[str], lines: Sequence[int]) -> list[bool]:
    words = _DIRECTION_COLUMNS[name] | {"": True}
    try:
        return [words[cell.lower()] for cell in cells]
    except KeyError:
        line, cell = next((line, cell) for line, cell in zip(lines, cells, strict=True) if cell.lower() not in words)
        raise file.error(
            line, f"{quoted(name)} says {quoted(cell)}, which is neither directed nor undirected."
        ) from None

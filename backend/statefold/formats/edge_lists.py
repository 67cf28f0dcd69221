"""Reading a table of edges."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace

from statefold.errors import BadInputError, quoted
from statefold.formats.ambiguous_tables import refuse_ambiguous_rows, refuse_matrix, refuse_other_formats
from statefold.formats.csv_tables import CsvTable, Row, find_header, normalise_heading, preview_tables
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import DIRECTIONS, TRUTHS, GraphBuilder
from statefold.formats.node_tables import clean_node_table, find_node_header, read_nodes
from statefold.formats.spreadsheets import is_called_total, normalise_numbers
from statefold.formats.text import File, quote_list

_END_HEADINGS = (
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
"""What the source and target columns may be called, the least ambiguous first."""
_FILLER_WORDS = re.compile(r"(?:[\W_]|node|state|vertex|position|name|id)+")
_COMMENT = re.compile(r"(?m)^[#%]+[ \t].*")
_DIRECTION_COLUMNS = {"type": DIRECTIONS, "direction": DIRECTIONS, "directed": TRUTHS | DIRECTIONS}


def read_edge_list(file: File, limits: Limits, nodes: File | None = None) -> Graph:
    """Read a CSV or TSV table with a row for each edge. If a node table is given, it must list every node."""
    builder = GraphBuilder(file, limits)
    builder.file = file = _normalise_accents(builder, file)
    node_table = read_nodes(builder, _normalise_accents(builder, nodes)) if nodes else None
    refuse_matrix(file)
    table, header = _find_edge_header(file) or _assume_header(builder)
    names = table.names(header)
    ends = _find_end_columns(names)
    assert ends
    for note in table.notes(header):
        builder.note(note)
    direction = _find_direction_column(table, header)
    for lines, columns in _batches_without_totals(builder, table, header, ends):
        builder.check_memory(4 * (len(names) - 2) * builder.edge_count, "its attributes")
        for end, word in zip(ends, ("source", "target"), strict=True):
            if "" in columns[end]:
                cause = f"this row has no {word}. A node without edges belongs in a node table."
                raise file.error(lines[columns[end].index("")], cause)
        for i, name in enumerate(names):
            if i not in ends and i != direction:
                builder.edge_attributes.extend(name, builder.edge_count, columns[i])
        directed = [True] * len(lines)
        if direction is not None:
            directed = _parse_directions(file, names[direction], columns[direction], lines)
        builder.add_edges(columns[ends[0]], columns[ends[1]], directed, lines)
    graph = builder.finish(declared=f"in the node table, {nodes.name}" if nodes else None)
    words = [header[1][end].strip() for end in ends]
    is_usual_header = (names[ends[0]], names[ends[1]]) in _END_HEADINGS[:3]
    if not is_usual_header and any(word in builder.node_numbers for word in words):
        raise _ambiguous_header_error(file, header[0], words)
    attributes, notes = normalise_numbers(graph.edge_attributes, table)
    graph = replace(graph, edge_attributes=attributes).noting(*notes)
    return clean_node_table(graph, node_table) if node_table else graph


def are_swapped(edges: File, nodes: File) -> bool:
    """Whether the headers show that `edges` is the node table, and `nodes` the edge list."""
    return find_node_header(edges) is not None and _edge_header_rank(nodes) < _edge_header_rank(edges)


def _edge_header_rank(file: File) -> int:
    """Lower for a header that is more clearly an edge list's. A node table may have a start and an end too."""
    if found := _find_edge_header(file):
        _, (_, cells) = found
        headings = list(map(normalise_heading, cells))
        return next(rank for rank, pair in enumerate(_END_HEADINGS) if _find_end_columns(headings, [pair]))
    return len(_END_HEADINGS) + (find_node_header(file) is not None)


def _find_edge_header(file: File) -> tuple[CsvTable, Row] | None:
    return find_header(file, lambda headings: _find_end_columns(headings) is not None)


def _batches_without_totals(
    builder: GraphBuilder, table: CsvTable, header: Row, ends: tuple[int, int]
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


def _normalise_accents(builder: GraphBuilder, file: File) -> File:
    """The file in Unicode's form NFC, so that two tables spell an accented name alike."""
    if unicodedata.is_normalized("NFC", file.text):
        return file
    builder.note(f"Accents in {file.name} were joined to their letters (Unicode's form NFC).")
    return replace(file, text=unicodedata.normalize("NFC", file.text))


def _ambiguous_header_error(file: File, line: int, cells: list[str]) -> BadInputError:
    cause = f"no columns are called source and target, and {quote_list(cells)} may be a header or an edge."
    return file.error(line, f"{cause} Give the table a header that names those two.")


def _find_end_columns(headings: list[str], pairs: Sequence[tuple[str, str]] = _END_HEADINGS) -> tuple[int, int] | None:
    """The columns of the source and the target, by the first of `pairs` that the headings match."""
    # "from node" and "source_id" become "from" and "source". "state" becomes "", and "node 1" becomes "1".
    stems = [_FILLER_WORDS.sub("", each) if each[:1].isalpha() else None for each in headings]
    node_words = ("node", "state", "vertex", "position")
    node_stems = [stem if each.startswith(node_words) else None for each, stem in zip(headings, stems, strict=True)]
    for source, target in pairs:
        spellings = (headings, stems) if source.isalpha() else (node_stems if source else stems,)
        for words in spellings:
            if source in words and target in words:
                return words.index(source), words.index(target)
    return None


def _assume_header(builder: GraphBuilder) -> tuple[CsvTable, Row]:
    """Make a header for a table that has none. Raises `BadInputError` unless its first row is clearly an edge."""
    refuse_other_formats(builder.file)
    file = builder.file = replace(builder.file, text=_COMMENT.sub("", builder.file.text))
    table, rows = _guess_separator(file)
    line, cells = rows[0]
    first_ends = {cell.strip() for cell in cells[:2]}
    later_ends = (cell.strip() for _, row in table.rows(after=line) for cell in row[:2])
    if not all(map(str.isdecimal, first_ends)) and first_ends.isdisjoint(later_ends):
        if find_node_header(file):
            cause = "this is a node table: no columns are called source and target. Give it with its edge list."
            raise file.error(line, cause)
        raise _ambiguous_header_error(file, line, cells)
    refuse_ambiguous_rows(table, rows)
    builder.note(f"{file.name} has no header, so its first two columns were read as source and target.")
    width = max(len(row) for _, row in rows)
    return table, (line - 1, ["source", "target", *[""] * (width - 2)])


def _guess_separator(file: File) -> tuple[CsvTable, list[Row]]:
    """The table by the separator that splits the most rows, and its first rows. Spaces are the last resort."""
    top_rows = {
        table.separator: [(line, cells) for line, cells in table.top if not cells[0].startswith(("#", "%"))]
        for table in preview_tables(file)
    }
    usable = [separator for separator, rows in top_rows.items() if rows and len(rows[0][1]) > 1]
    if not usable:
        for _ in CsvTable(file, ",").rows():  # Raises for an unclosed quote, which is the likelier cause.
            pass
        line = top_rows[","][0][0] if top_rows[","] else 1
        raise file.error(line, "this is no graph format that Statefold reads, nor a table with a source and a target.")
    best = max(usable, key=lambda each: (each != " ", sum(len(cells) > 1 for _, cells in top_rows[each])))
    return CsvTable(file, best), top_rows[best]


def _find_direction_column(table: CsvTable, header: Row) -> int | None:
    """The column that says whether edges are directed. One called `type` may as well be about something else."""
    for i, name in enumerate(table.names(header)):
        if words := _DIRECTION_COLUMNS.get(name):
            cells = (row[i].strip().lower() for _, row in table.rows(after=header[0]) if i < len(row))
            if next(filter(None, cells), "") in words:
                return i
    return None


def _parse_directions(file: File, name: str, cells: Sequence[str], lines: Sequence[int]) -> list[bool]:
    words = _DIRECTION_COLUMNS[name] | {"": True}
    for line, cell in zip(lines, cells, strict=True):
        if cell.lower() not in words:
            raise file.error(line, f"{quoted(name)} says {quoted(cell)}, which is neither directed nor undirected.")
    return [words[cell.lower()] for cell in cells]

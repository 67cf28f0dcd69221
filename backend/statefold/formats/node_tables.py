"""Reading the table of nodes that may go with an edge list."""

from dataclasses import replace

import numpy as np

from statefold.errors import quoted
from statefold.formats.csv_tables import CsvTable, Row, find_header
from statefold.formats.graph import Graph
from statefold.formats.graph_builder import GraphBuilder
from statefold.formats.spreadsheets import ends_in_a_sum, is_called_total, normalise_numbers
from statefold.formats.text import File

_ID_HEADINGS = ("id", "node id", "node_id", "node", "key", "state", "position", "name", "label")
_ROWS_COMPARED = 2


def find_node_header(file: File) -> tuple[CsvTable, Row] | None:
    return find_header(file, lambda headings: any(each in _ID_HEADINGS for each in headings))


def read_nodes(builder: GraphBuilder, file: File) -> CsvTable:
    """Add a node for each row, and return the table."""
    found = find_node_header(file)
    if not found:
        raise file.error(1, "a node table needs a header with a column called id, for the names that the edges use.")
    table, header = found
    names = table.names(header)
    id_column = next(names.index(name) for name in _ID_HEADINGS if name in names)
    for note in (*file.notes, *table.notes(header)):
        builder.note(note)
    edge_file = builder.file
    builder.file = file  # So that errors name the node table.
    for lines, columns in table.batches(header):
        for i, name in enumerate(names):
            if i != id_column:
                builder.node_attributes.extend(name, len(builder.node_numbers), columns[i])
        for line, name in zip(lines, columns[id_column], strict=True):
            if not name:
                raise file.error(line, f"this row has no {names[id_column]}.")
            builder.add_node(name, line, {})
    builder.file = edge_file
    return table


def clean_node_table(graph: Graph, table: CsvTable) -> Graph:
    """The graph with its nodes' numbers normalised, and without a row of totals at the foot of the table."""
    attributes, notes = normalise_numbers(graph.node_attributes, table)
    graph = replace(graph, node_attributes=attributes).noting(*notes)
    last = len(graph.names) - 1
    if not last or last in graph.sources or last in graph.targets:
        return graph
    name = graph.names[last]
    is_a_sum = any(map(ends_in_a_sum, attributes.values()))
    if is_a_sum and is_called_total(name):
        note = f"Passed over the row of totals at the foot of {table.file.name}."
        return graph.subgraph(np.arange(last + 1) < last).noting(note)
    if is_a_sum or is_called_total(name) or _ends_in_a_remark(table):
        line, _ = max(table.rows())
        cause = f"{quoted(name)} has no edges, and may be a row of totals or a remark."
        raise table.file.error(line, f"{cause} Remove it, or if it is a node, move it up.")
    return graph


def _ends_in_a_remark(table: CsvTable) -> bool:
    """Whether the last row is a single cell, and those just above it have several."""
    widths = [len(cells) for _, cells in table.rows()]
    return widths[-1] == 1 and min(widths[-_ROWS_COMPARED - 1 : -1]) > 1

"""Writing a graph's edges or nodes as CSV, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

from statefold.formats.graph import Column, Graph

_FORMULA = re.compile(r"(?:\A(?!-[0-9]+(?:\.[0-9]+)?\Z)|(?<=[;\t\r\n]))(?=[^\S\t\r\n]*[=+\-@])|\A(?=[\t\r])")
_ESCAPE = re.compile(r"(?:\A|(?<=[;\t\r\n]))'(?=\s*[=+\-@])")


def edge_sheet(graph: Graph) -> bytes:
    sources, targets = (map(graph.names.__getitem__, ends.tolist()) for ends in (graph.sources, graph.targets))
    kinds = ("directed" if directed else "undirected" for directed in graph.directed.tolist())
    return _write_csv({"source": sources, "target": targets, "type": kinds}, graph.edge_attributes)


def node_sheet(graph: Graph) -> bytes:
    return _write_csv({"id": graph.names}, graph.node_attributes)


def escape_formula(text: str | None) -> str:
    """A spreadsheet would run text that starts like a formula, and may take a semicolon or a tab to start a cell."""
    return _FORMULA.sub("'", text or "")


def unescape_formula(text: str) -> str:
    """The text that `escape_formula` made this from."""
    return _ESCAPE.sub("", text)


def _write_csv(leading: dict[str, Iterable[str]], attributes: dict[str, Column]) -> bytes:
    headings = [*leading, *(f"own_{name}" if name.lower() in leading else name for name in attributes)]
    columns = [*leading.values(), *(column.texts() for column in attributes.values())]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(escape_formula, headings))
    writer.writerows(zip(*(map(escape_formula, column) for column in columns), strict=True))
    return text.getvalue().encode()

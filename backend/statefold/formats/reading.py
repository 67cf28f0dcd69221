"""Reading a graph from a file in any of the formats."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from statefold.errors import BadInputError
from statefold.formats.aldebaran import read_aldebaran
from statefold.formats.dot import COMMENTS, read_dot
from statefold.formats.edge_dicts import EDGE_DICTS_OPENING, read_edge_dicts
from statefold.formats.edge_lists import are_swapped, read_edge_list
from statefold.formats.gambit import read_gambit
from statefold.formats.gexf import read_gexf
from statefold.formats.gml import read_gml
from statefold.formats.graph import Graph, Limits
from statefold.formats.graphml import read_graphml
from statefold.formats.node_link import read_node_link
from statefold.formats.text import File, check_size, decode_file

Reader = Callable[[File, Limits], Graph]

_BY_SUFFIX: dict[str, Reader] = {
    ".graphml": read_graphml,
    ".gexf": read_gexf,
    ".gml": read_gml,
    ".dot": read_dot,
    ".gv": read_dot,
    ".json": read_node_link,
    ".cyjs": read_node_link,
    ".csv": read_edge_list,
    ".tsv": read_edge_list,
    ".aut": read_aldebaran,
    ".efg": read_gambit,
}
SUFFIXES = tuple(_BY_SUFFIX)
"""Each may be followed by `.gz`."""

_GAP = rf"(?:\s|{COMMENTS})*+"
_BEFORE_ROOT = r"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+"
_BY_OPENING: dict[str, Reader] = {
    rf"{_BEFORE_ROOT}<(?:\w+:)?gexf\b": read_gexf,
    r"\s*<(?:\?xml|!|(?:\w+:)?graphml\b)": read_graphml,
    r"""\s*(?:\{\s*["}]|\[\s*[\[{])""": read_node_link,
    rf'(?i){_GAP}(?:strict\b{_GAP})?(?:di)?graph\b{_GAP}(?:"(?:[^"\\]|\\.)*+"|[\w.]++)?{_GAP}\{{': read_dot,
    rf'(?i){_GAP}(?:(?:creator|version)\s+(?:"[^"]*"|\S++){_GAP})*+graph\s*\[': read_gml,
    r"(?i)\s*des\s*\(\s*\d": read_aldebaran,
    r"(?i)\s*[EN]FG\s+\d\s+[RD]\s": read_gambit,
    EDGE_DICTS_OPENING: read_edge_dicts,
}


def read_graph(data: bytes, name: str, *, nodes: tuple[bytes, str] | None = None, limits: Limits = Limits()) -> Graph:
    """Read a file's content. How it opens decides the format, or failing that its `name`.

    `nodes` is the content and name of a node table, to go with an edge list. Their headers tell which is which,
    so the two may come in either order.
    """
    file = decode_file(data, name, limits)
    reader = _choose_reader(file)
    if nodes is None:
        return reader(file, limits)
    if reader is not read_edge_list:
        raise BadInputError(f"A node table goes with a CSV or TSV edge list, and {name} is not one.", field="nodes")
    node_file = decode_file(*nodes, limits)
    if not are_swapped(file, node_file):
        return read_edge_list(file, limits, node_file)
    graph = read_graph(*nodes, nodes=(data, name), limits=limits)
    return replace(graph, title=Path(node_file.name.removesuffix(".gz")).stem)


def read_graph_file(path: Path, *, nodes: Path | None = None, limits: Limits = Limits()) -> Graph:
    table = (read_limited(nodes, limits), str(nodes)) if nodes else None
    return read_graph(read_limited(path, limits), str(path), nodes=table, limits=limits)


def read_limited(path: Path, limits: Limits) -> bytes:
    try:
        check_size(path.stat().st_size, str(path), limits)
        with path.open("rb") as file:
            return file.read(limits.file + 1)  # A pipe has no size.
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None


def _choose_reader(file: File) -> Reader:
    for opening, reader in _BY_OPENING.items():
        if re.match(opening, file.text[:100_000]):
            return reader
    return _BY_SUFFIX.get(Path(file.name.lower().removesuffix(".gz")).suffix, read_edge_list)

"""A graph as it is stored, and named by its hash. The bytes of a given graph never change, or links would break.

They are a line of JSON, then little-endian 32-bit columns: the edges' sources, targets and directions, and the codes
of each attribute of the nodes and then of the edges. A graph with a board also has `grid` in its JSON, and ends with
a byte for each point of each node.
"""

import hashlib
import json
from dataclasses import asdict
from typing import Any

import numpy as np

from statefold.formats.graph import Column, Graph, GraphGrid, GridPoint


def as_bytes(graph: Graph) -> bytes:
    tables = (graph.node_attributes, graph.edge_attributes)
    head = {
        "format": 1,
        "names": graph.names,
        "edges": len(graph.sources),
        "attributes": [{name: column.values for name, column in table.items()} for table in tables],
        "title": graph.title,
        "starts": graph.starts,
        "players": graph.players,
        "notes": graph.notes,
    }
    if graph.grid:
        head["grid"] = asdict(graph.grid)
    codes = [column.codes for table in tables for column in table.values()]
    columns = [column.astype("<i4").tobytes() for column in (graph.sources, graph.targets, graph.directed, *codes)]
    return b"".join([json.dumps(head).encode(), b"\n", *columns, graph.cells.tobytes()])


def _read_grid(stored: dict[str, Any]) -> GraphGrid:
    return GraphGrid(
        points=tuple(GridPoint(*point) for point in stored["points"]),
        symbols=stored["symbols"],
        pieces=tuple(stored["pieces"]),
        counters=tuple(stored["counters"]),
        hexagonal=stored["hexagonal"],
        borders=tuple((player, tuple(points)) for player, points in stored["borders"]),
    )


def from_bytes(data: bytes) -> Graph:
    line, _, rest = data.partition(b"\n")
    head = json.loads(line)
    node_values, edge_values = head["attributes"]
    nodes = len(head["names"])
    lengths = [head["edges"]] * 3 + [nodes] * len(node_values) + [head["edges"]] * len(edge_values)
    numbers = np.frombuffer(rest, "<i4", sum(lengths)).astype(np.int32)
    columns = iter(np.split(numbers, np.cumsum(lengths)[:-1]))
    grid = _read_grid(head["grid"]) if "grid" in head else None
    cells = np.frombuffer(rest[numbers.nbytes :], np.uint8)
    return Graph(
        names=head["names"],
        sources=next(columns),
        targets=next(columns),
        directed=next(columns) != 0,
        node_attributes={name: Column(tuple(values), next(columns)) for name, values in node_values.items()},
        edge_attributes={name: Column(tuple(values), next(columns)) for name, values in edge_values.items()},
        title=head["title"],
        starts=tuple(head["starts"]),
        players=tuple(head["players"]),
        notes=tuple(head["notes"]),
        grid=grid,
        cells=cells.reshape(nodes, len(grid.points) if grid else 0),
    )


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]

"""A graph as it is stored, and named by its hash. This layout never changes, or links would break.

It is a line of JSON, then little-endian 32-bit columns: the edges' sources, targets and directions, and the codes
of each attribute of the nodes and then of the edges.
"""

import hashlib
import json

import numpy as np

from statefold.formats.graph import Column, Graph


def as_bytes(graph: Graph) -> bytes:
    tables = (graph.node_attributes, graph.edge_attributes)
    head = {
        "format": 1,
        "names": graph.names,
        "edges": len(graph.sources),
        "attributes": [{name: column.values for name, column in table.items()} for table in tables],
        **{field: getattr(graph, field) for field in ("title", "starts", "players", "notes")},
    }
    columns = [graph.sources, graph.targets, graph.directed, *(c.codes for table in tables for c in table.values())]
    return b"".join([json.dumps(head).encode(), b"\n", *(column.astype("<i4").tobytes() for column in columns)])


def from_bytes(data: bytes) -> Graph:
    line, _, rest = data.partition(b"\n")
    head = json.loads(line)
    (of_nodes, of_edges), nodes, edges = head["attributes"], len(head["names"]), head["edges"]
    lengths = [edges] * 3 + [nodes] * len(of_nodes) + [edges] * len(of_edges)
    sources, targets, directed, *codes = np.split(np.frombuffer(rest, "<i4").astype(np.int32), np.cumsum(lengths)[:-1])
    left = iter(codes)
    tables = (
        {name: Column(tuple(values), next(left)) for name, values in table.items()} for table in (of_nodes, of_edges)
    )
    told = {field: tuple(head[field]) for field in ("starts", "players", "notes")}
    return Graph(head["names"], sources, targets, directed != 0, next(tables), next(tables), head["title"], **told)


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]

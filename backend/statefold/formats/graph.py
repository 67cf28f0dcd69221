"""A graph as a file gives it. Every name and value is text, exactly as it was written."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from statefold.kernels import I32, U8, Flags


@dataclass(frozen=True)
class Column:
    """An attribute of the nodes or the edges. Item i has `values[codes[i]]`, or none if its code is -1."""

    values: tuple[str, ...]
    codes: I32

    @classmethod
    def of(cls, texts: Iterable[str | None]) -> "Column":
        found: dict[str, int] = {}
        codes = np.fromiter((-1 if text is None else found.setdefault(text, len(found)) for text in texts), np.int32)
        return cls(tuple(found), codes)

    def text(self, item: int) -> str:
        """One item's value, or nothing."""
        return self.values[self.codes[item]] if self.codes[item] >= 0 else ""

    def texts(self) -> list[str | None]:
        """Each item's value."""
        return list(map((*self.values, None).__getitem__, self.codes.tolist()))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Column) and self.texts() == other.texts()


def _selected(columns: dict[str, Column], items: Flags) -> dict[str, Column]:
    selected = {name: Column.of(compress(column.texts(), items)) for name, column in columns.items()}
    return {name: column for name, column in selected.items() if column.values}


class GridPoint(NamedTuple):
    name: str
    column: int
    row: int
    """Rows are counted downwards."""


@dataclass(frozen=True)
class GraphGrid:
    """The board that a graph's nodes are positions on."""

    points: tuple[GridPoint, ...]
    symbols: str
    """What a point can hold. The first is a dot, for nothing."""
    pieces: tuple[str, str]
    """The first player's symbols, and the second's."""
    counters: tuple[str, ...] = ()
    """The attributes of the nodes that are whole numbers beside the board."""
    hexagonal: bool = False
    """If so, each row lies half a point further right than the one above."""
    borders: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """Each edge that a player must reach: the player, and the points along it."""


@dataclass(frozen=True)
class Graph:
    """Edge i leads from `names[sources[i]]` to `names[targets[i]]`. Nodes and edges are in the file's order."""

    names: list[str]
    """No two are equal."""
    sources: I32
    targets: I32
    directed: Flags
    """For each edge. An undirected one is listed once."""
    node_attributes: dict[str, Column] = field(default_factory=dict)
    edge_attributes: dict[str, Column] = field(default_factory=dict)
    title: str = ""
    starts: tuple[int, ...] = ()
    """The nodes that the file itself calls starts."""
    players: tuple[str, ...] = ()
    """The players' names, if the file gives them."""
    notes: tuple[str, ...] = ()
    """What the reader assumed or passed over, in sentences."""
    grid: GraphGrid | None = None
    cells: U8 = field(default_factory=lambda: np.empty((0, 0), np.uint8))
    """With a grid, a row for each node, with the number of the symbol on each point."""

    def subgraph(self, nodes: Flags) -> "Graph":
        """The chosen nodes, and the edges among them."""
        edges = nodes[self.sources] & nodes[self.targets]
        numbers = np.cumsum(nodes, dtype=np.int32) - 1
        return replace(
            self,
            names=list(compress(self.names, nodes)),
            sources=numbers[self.sources[edges]],
            targets=numbers[self.targets[edges]],
            directed=self.directed[edges],
            node_attributes=_selected(self.node_attributes, nodes),
            edge_attributes=_selected(self.edge_attributes, edges),
            starts=tuple(int(numbers[start]) for start in self.starts if nodes[start]),
            cells=self.cells[nodes] if self.grid else self.cells,
        )

    def noting(self, *notes: str) -> "Graph":
        return replace(self, notes=(*self.notes, *notes))

    def __eq__(self, other: object) -> bool:
        """Notes are about a file, not its graph, and are not compared."""
        return isinstance(other, Graph) and self._content() == other._content()

    def _content(self) -> tuple[object, ...]:
        edges = self.sources.tolist(), self.targets.tolist(), self.directed.tolist()
        attributes = [
            {name: column for name, column in columns.items() if (column.codes >= 0).any()}
            for columns in (self.node_attributes, self.edge_attributes)
        ]
        return self.names, edges, attributes, self.title, self.starts, self.players, self.grid, self.cells.tobytes()


@dataclass(frozen=True)
class Limits:
    file: int = 100_000_000
    unpacked: int = 500_000_000
    """Bytes, after gzip."""
    positions: int = 10_000_000

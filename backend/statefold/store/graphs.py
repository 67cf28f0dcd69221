"""Imported graphs. Each is kept under its hash, so it is never overwritten, and a link to it keeps its meaning."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import zstandard
from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError

from statefold.errors import NotFoundError, quoted
from statefold.games.game import Game
from statefold.games.imported.choices import PREFIX, parts_of
from statefold.games.imported.game import GraphGame
from statefold.games.loading import linked_game
from statefold.graphs.graph import Graph
from statefold.graphs.keeping import as_bytes, from_bytes, hash_of
from statefold.store.database import Database
from statefold.store.tables import GRAPHS


@dataclass(frozen=True)
class KeptGraph:
    id: str
    title: str
    nodes: int
    edges: int


def row_for(graph: Graph) -> dict[str, Any]:
    data = as_bytes(graph)
    return {
        "hash": hash_of(data),
        "title": graph.title[:100],
        "nodes": len(graph.names),
        "edges": len(graph.sources),
        "data": zstandard.ZstdCompressor(write_checksum=True).compress(data),
        "saved_at": time.time(),
    }


class Graphs:
    def __init__(self, database: Database):
        self._database = database
        self._graph, self._game = lru_cache(2)(self._read), lru_cache(4)(self._played)

    def keep(self, graph: Graph) -> str:
        """Gives its id."""
        row = row_for(graph)
        with suppress(IntegrityError), self._database.transaction() as connection:
            connection.execute(insert(GRAPHS), row)
        return f"{PREFIX}{row['hash']}"

    def listing(self) -> list[KeptGraph]:
        """The newest first."""
        columns = select(GRAPHS.c.hash, GRAPHS.c.title, GRAPHS.c.nodes, GRAPHS.c.edges)
        with self._database.transaction() as connection:
            rows = connection.execute(columns.order_by(GRAPHS.c.saved_at.desc())).all()
        return [KeptGraph(PREFIX + row.hash, row.title, row.nodes, row.edges) for row in rows]

    def _check(self, reference: str) -> str:
        hashed = reference.removeprefix(PREFIX).partition("-")[0]
        with self._database.transaction() as connection:
            if (
                hashed.isascii()
                and hashed.isalnum()
                and connection.scalar(select(GRAPHS.c.nodes).filter_by(hash=hashed))
            ):
                return hashed
        raise NotFoundError(
            f"There is no graph {quoted(PREFIX + hashed)} here. Import its file, and this link will work.",
            field="game",
        )

    def delete(self, reference: str) -> None:
        hashed = self._check(reference)
        with self._database.transaction() as connection:
            connection.execute(delete(GRAPHS).filter_by(hash=hashed))

    def _read(self, hashed: str) -> Graph:
        with self._database.transaction() as connection:
            data = connection.scalars(select(GRAPHS.c.data).filter_by(hash=hashed)).one()
        return from_bytes(zstandard.decompress(data))

    def _played(self, reference: str) -> GraphGame:
        hashed, choices = parts_of(reference)
        return GraphGame(self._graph(hashed), choices, hashed)

    def game(self, reference: str) -> GraphGame:
        self._check(reference)
        return self._game(reference)

    def any_game(self, reference: str) -> Game:
        """The game that an address names or carries."""
        return self.game(reference) if reference.startswith(PREFIX) else linked_game(reference)

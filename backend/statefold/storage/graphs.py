"""Imported graphs. Each is kept under its hash, so it is never overwritten, and a link to it keeps its meaning."""

import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, get_args

import zstandard
from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from statefold.errors import NotFoundError, StoreError, quoted
from statefold.formats.graph import Graph
from statefold.formats.stored_graphs import as_bytes, from_bytes, hash_of
from statefold.rules.game import Game
from statefold.rules.graphs.choices import PREFIX, Choices, parts_of, reference_to
from statefold.rules.graphs.game import GraphGame
from statefold.rules.registry import linked_game
from statefold.storage.database import Database
from statefold.storage.tables import GRAPHS
from statefold.views.memo import Memo

Visibility = Literal["temporary", "unlisted", "listed"]
"""From the narrowest. A temporary graph is only being looked at: it is in no list or backup, and a shared server does
not open it. An unlisted one opens for whoever has its link. Only a listed one is listed to visitors."""

TEMPORARY_SECONDS = 24 * 3600
"""How long a temporary graph outlasts its last use."""
_RENEWAL_SECONDS = 600
_MOST_OPEN = 32
_NODE_BYTES = 200
_EDGE_BYTES = 30
_TEXT_BYTES = 60
"""What Python holds for a string, beside its characters."""
_IS_TEMPORARY = GRAPHS.c.visibility == "temporary"


@dataclass(frozen=True)
class KeptGraph:
    id: str
    title: str
    nodes: int
    edges: int
    game: str
    """Its name with the starts, mover, outcome and caption that were last chosen for it."""
    listed: bool
    """Whether visitors see it in the list."""


def make_graph_row(graph: Graph) -> dict[str, Any]:
    data = as_bytes(graph)
    return {
        "hash": hash_of(data),
        "title": graph.title[:100],
        "nodes": len(graph.names),
        "edges": len(graph.sources),
        "data": zstandard.ZstdCompressor(write_checksum=True).compress(data),
        "saved_at": time.time(),
    }


def estimate_open_bytes(graph: Graph) -> int:
    """The memory that a graph takes once it is open as a game, with its indexes."""
    columns = [*graph.node_attributes.values(), *graph.edge_attributes.values()]
    texts = chain(graph.names, *(column.values for column in columns))
    return (
        _NODE_BYTES * len(graph.names)
        + _EDGE_BYTES * len(graph.sources)
        + sum(column.codes.nbytes for column in columns)
        + sum(_TEXT_BYTES + len(text) for text in texts)
    )


class Graphs:
    def __init__(self, database: Database, most_open_bytes: int):
        self._database = database
        self._open = Memo(entries=_MOST_OPEN, budget=most_open_bytes)
        self._opens_temporary = True

    def hide_temporary(self) -> None:
        """From now on, answer as though temporary graphs were not there."""
        self._opens_temporary = False

    def keep(self, graph: Graph, visibility: Visibility = "unlisted") -> str:
        """Gives its id. A graph that is already kept keeps its choices, and never becomes less visible."""
        row = make_graph_row(graph) | {"visibility": visibility}
        self.forget_expired()
        with suppress(IntegrityError), self._database.transaction() as connection:
            connection.execute(insert(GRAPHS), row)
        levels = get_args(Visibility)
        no_wider = GRAPHS.c.visibility.in_(levels[: levels.index(visibility) + 1])
        with self._database.transaction() as connection:
            same = update(GRAPHS).filter_by(hash=row["hash"]).where(no_wider)
            connection.execute(same.values(visibility=visibility, saved_at=row["saved_at"]))
        return f"{PREFIX}{row['hash']}"

    def forget_expired(self) -> None:
        """Delete the temporary graphs that have not been used for `TEMPORARY_SECONDS`."""
        expired = _IS_TEMPORARY, GRAPHS.c.saved_at < time.time() - TEMPORARY_SECONDS
        with self._database.transaction() as connection:
            if connection.scalar(select(GRAPHS.c.hash).where(*expired).limit(1)):  # which takes no write lock
                connection.execute(delete(GRAPHS).where(*expired))

    def _update(self, reference: str, **values: str) -> None:
        hashed = self.check(reference)
        with self._database.transaction() as connection:
            connection.execute(update(GRAPHS).filter_by(hash=hashed).where(~_IS_TEMPORARY).values(**values))

    def set_listed(self, reference: str, *, listed: bool) -> None:
        self._update(reference, visibility="listed" if listed else "unlisted")

    def remember_choices(self, reference: str) -> None:
        """Have the list open the graph with the choices that `reference` carries."""
        self._update(reference, choices=parts_of(reference)[1].model_dump_json(exclude_defaults=True))

    def listing(self, *, with_unlisted: bool = False) -> list[KeptGraph]:
        """The newest first."""
        self.forget_expired()
        columns = select(*(column for column in GRAPHS.c if column is not GRAPHS.c.data))
        shown = ~_IS_TEMPORARY if with_unlisted else GRAPHS.c.visibility == "listed"
        with self._database.transaction() as connection:
            rows = connection.execute(columns.where(shown).order_by(GRAPHS.c.saved_at.desc())).all()
        return [
            KeptGraph(
                PREFIX + row.hash,
                row.title,
                row.nodes,
                row.edges,
                game=reference_to(row.hash, Choices.model_validate_json(row.choices)),
                listed=row.visibility == "listed",
            )
            for row in rows
        ]

    def check(self, reference: str) -> str:
        """The graph's hash. Raises `NotFoundError` unless it may be opened. Asking counts as using it."""
        hashed = reference.removeprefix(PREFIX).partition("-")[0]
        row = None
        if hashed.isascii() and hashed.isalnum():
            with self._database.transaction() as connection:
                row = connection.execute(select(GRAPHS.c.visibility, GRAPHS.c.saved_at).filter_by(hash=hashed)).first()
        if row is None or (row.visibility == "temporary" and not self._opens_temporary):
            raise NotFoundError(
                f"There is no graph {quoted(PREFIX + hashed)} here. Import its file, and this link will work.",
                field="game",
            )
        if row.visibility == "temporary" and row.saved_at < time.time() - _RENEWAL_SECONDS:
            with suppress(StoreError), self._database.transaction() as connection:
                connection.execute(update(GRAPHS).filter_by(hash=hashed).values(saved_at=time.time()))
        return hashed

    def delete(self, reference: str) -> None:
        hashed = self.check(reference)
        with self._database.transaction() as connection:
            connection.execute(delete(GRAPHS).filter_by(hash=hashed))

    def _read(self, hashed: str) -> Graph:
        with self._database.transaction() as connection:
            data = connection.scalars(select(GRAPHS.c.data).filter_by(hash=hashed)).one()
        return from_bytes(zstandard.decompress(data))

    def _open_game(self, reference: str) -> GraphGame:
        hashed, choices = parts_of(reference)
        return GraphGame(self._open.get(hashed, lambda: self._read(hashed), estimate_open_bytes), choices, hashed)

    def game(self, reference: str) -> GraphGame:
        self.check(reference)
        return self._open.get(
            reference, lambda: self._open_game(reference), lambda game: estimate_open_bytes(game.graph)
        )

    def any_game(self, reference: str) -> Game:
        """The game that an address names or carries."""
        return self.game(reference) if reference.startswith(PREFIX) else linked_game(reference)

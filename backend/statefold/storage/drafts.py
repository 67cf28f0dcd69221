"""Writing, reading and deleting a result's chunks, in transactions so short that others get their turn."""

import time
import uuid
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from statefold.errors import StoreError
from statefold.files import ABANDONED_SECONDS
from statefold.kernels import U8, AnyArray
from statefold.parallel import cores
from statefold.storage.chunks import Chunk, compress, decompress
from statefold.storage.database import Database
from statefold.storage.tables import CHUNKS, DRAFTS

_BATCH_BYTES = 4 << 20
_BATCH_SECONDS = 30
_BATCHES_AHEAD = 3
"""So that compressing goes on while a commit waits for the disk."""
_BATCH_CHUNKS = 16
_MOST_THREADS = 4


class Draft:
    """Nobody reads it until `finish` gives it to a result, so any number may be written for one key at once."""

    def __init__(self, database: Database, title: str):
        self._database = database
        self._title = title
        self._id = uuid.uuid4().hex
        self._waiting: list[Chunk] = []
        self._written = 0
        self._stored_bytes = 0

    def write_through(self, blocks: Iterable[AnyArray]) -> Generator[AnyArray, None, None]:
        """Hands each block on, and meanwhile compresses and writes it. The last few wait for `finish`."""
        threads = min(cores(), _MOST_THREADS)
        with ThreadPoolExecutor(threads) as compressors, ThreadPoolExecutor(1) as writer:
            compressing = deque[Future[Chunk]]()
            writing = deque[Future[None]]()
            due = time.monotonic() + _BATCH_SECONDS
            for block in blocks:
                compressing.append(compressors.submit(compress, block))
                yield block
                if len(compressing) > 2 * threads:
                    self._waiting.append(compressing.popleft().result())
                if self._waiting and (_size(self._waiting) >= _BATCH_BYTES or time.monotonic() > due):
                    while writing and (writing[0].done() or len(writing) >= _BATCHES_AHEAD):
                        writing.popleft().result()
                    writing.append(writer.submit(self._commit, self._waiting))
                    self._waiting = []
                    due = time.monotonic() + _BATCH_SECONDS
            self._waiting += [future.result() for future in compressing]
            for batch in writing:
                batch.result()

    @property
    def total_bytes(self) -> int:
        return self._stored_bytes + _size(self._waiting)

    def finish(self, connection: Connection, result: str) -> None:
        """In the transaction that adds the result."""
        self._write(connection, self._waiting, result=result, alive_at=0)

    def abandon(self) -> None:
        """Let it be cleared without the wait that a killed writer's draft gets."""
        if self._written:
            with suppress(StoreError), self._database.transaction() as connection:
                connection.execute(update(DRAFTS).where(DRAFTS.c.id == self._id).values(alive_at=0))

    def _commit(self, chunks: list[Chunk]) -> None:
        with self._database.transaction() as connection:
            self._write(connection, chunks, alive_at=time.time())

    def _write(self, connection: Connection, chunks: list[Chunk], **state: object) -> None:
        self._stored_bytes += _size(chunks)
        state["stored_bytes"] = self._stored_bytes
        ours = update(DRAFTS).where(DRAFTS.c.id == self._id, DRAFTS.c.alive_at > 0).values(state)
        if not self._written:
            connection.execute(insert(DRAFTS).values(id=self._id, title=self._title, **state))
        elif not connection.execute(ours).rowcount:
            raise StoreError("Storing stood still for so long that its first parts were cleared away. Try again.")
        rows = [{"draft": self._id, "number": n, **chunk._asdict()} for n, chunk in enumerate(chunks, self._written)]
        connection.execute(insert(CHUNKS), rows)
        self._written += len(chunks)


def _size(chunks: list[Chunk]) -> int:
    return sum(len(chunk.data) for chunk in chunks)


def read_chunks(database: Database, result: str) -> Iterator[U8]:
    """A result's bytes. One long read would keep SQLite from reusing its log."""
    chunks = select(CHUNKS.c.bits, CHUNKS.c.data).join(DRAFTS).where(DRAFTS.c.result == result)
    for first in count(0, _BATCH_CHUNKS):
        batch = chunks.where(CHUNKS.c.number.between(first, first + _BATCH_CHUNKS - 1)).order_by(CHUNKS.c.number)
        with database.transaction() as connection:
            rows = connection.execute(batch).all()
        yield from (decompress(Chunk(*row)) for row in rows)
        if len(rows) < _BATCH_CHUNKS:
            return


def list_unfinished(database: Database) -> list[Row[Any]]:
    """The drafts that belong to no result."""
    with database.transaction() as connection:
        return list(connection.execute(select(DRAFTS).where(DRAFTS.c.result.is_(None))))


def clear_abandoned(database: Database) -> list[Row[Any]]:
    """Delete the drafts that belong to no result and that nobody is writing, and give them."""
    long_ago = time.time() - ABANDONED_SECONDS
    return [row for row in list_unfinished(database) if row.alive_at < long_ago and _clear(database, row.id, long_ago)]


def _clear(database: Database, draft: str, long_ago: float) -> bool:
    still = DRAFTS.c.id == draft, DRAFTS.c.result.is_(None), DRAFTS.c.alive_at < long_ago
    some = select(CHUNKS.c.number).where(CHUNKS.c.draft == draft).order_by(CHUNKS.c.number).limit(_BATCH_CHUNKS)
    while True:
        began = time.monotonic()
        with database.transaction() as connection:
            execute = connection.execute
            # A writer that wakes up after this must fail, rather than finish a result with a hole in it.
            if not execute(update(DRAFTS).where(*still).values(alive_at=0)).rowcount:
                return False
            deleted = execute(delete(CHUNKS).where(CHUNKS.c.draft == draft, CHUNKS.c.number.in_(some))).rowcount
            if deleted < _BATCH_CHUNKS:
                execute(delete(DRAFTS).where(DRAFTS.c.id == draft))
                return True
        time.sleep(min(time.monotonic() - began, 1))  # SQLite's waiting writers do not queue, but only try again

"""Results in the database, and the local copies that they are read from."""

import os
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TypeVar

import numpy as np
import zstandard
from sqlalchemy import delete, insert, select
from sqlalchemy.exc import IntegrityError

from statefold.kernels import U8, cores
from statefold.store.database import Database, StoreError
from statefold.store.outlines import Packer, rebuild
from statefold.store.tables import ChunkRow, LabelRow, ResultRow, StepRow

T = TypeVar("T")
_CHUNK_BYTES = 4 << 20
_TABLES: dict[str, type[StepRow | LabelRow]] = {"steps": StepRow, "labels": LabelRow}


class _DamagedError(Exception):
    pass


def _compress(piece: U8) -> bytes:
    return zstandard.ZstdCompressor(level=1, write_checksum=True).compress(piece.data)


class Results:
    """A result appears whole or not at all: it is one transaction, and its copy is one rename."""

    def __init__(self, database: Database, home: Path):
        self._database = database
        self._copies = home / "copies"

    def __contains__(self, key: str) -> bool:
        with self._database.session() as session:
            return session.scalar(select(ResultRow.key).where(ResultRow.key == key)) is not None

    def latest(self, space: str, count: int) -> list[str]:
        """The keys of the newest foldings of a space."""
        foldings = select(ResultRow.key).where(ResultRow.space == space, ResultRow.key != space)
        with self._database.session() as session:
            return list(session.scalars(foldings.order_by(ResultRow.created_at.desc()).limit(count)))

    def save(self, key: str, title: str, space: str, result: object, on_progress: Callable[[float], None]) -> None:
        packer = Packer()
        outline = packer.outline(result)
        tables = {name: outline.pop(name) for name in _TABLES if isinstance(outline.get(name), list)}
        pieces = [piece[i : i + _CHUNK_BYTES] for piece in packer.pieces for i in range(0, len(piece), _CHUNK_BYTES)]
        chunks = []
        with ThreadPoolExecutor(cores()) as threads:
            for chunk in threads.map(_compress, pieces):
                chunks.append(chunk)
                on_progress(len(chunks) / len(pieces))
            copying = threads.submit(self._write_copy, key, (piece.data for piece in pieces), packer.size)
            # If somebody else stored it first, theirs is the same.
            with suppress(IntegrityError), self._database.session() as session:
                stored = {"size": packer.size, "fields": outline}
                size = sum(map(len, chunks))
                session.execute(
                    insert(ResultRow).values(
                        key=key, title=title, space=space, outline=stored, stored_bytes=size, created_at=time.time()
                    )
                )
                session.execute(
                    insert(ChunkRow), [{"result": key, "number": i, "data": c} for i, c in enumerate(chunks)]
                )
                for name, rows in tables.items():
                    session.execute(
                        insert(_TABLES[name]), [{"result": key, "number": i, "fields": r} for i, r in enumerate(rows)]
                    )
            copying.result()

    def load(self, key: str, kind: type[T]) -> T | None:
        """The result, mapped from its local copy. A damaged one is forgotten, to be computed again."""
        with self._database.session() as session:
            row = session.get(ResultRow, key)
            if row is None:
                return None
            outline = row.outline["fields"] | {
                name: session.scalars(select(table.fields).where(table.result == key).order_by(table.number)).all()
                for name, table in _TABLES.items()
                if name not in row.outline["fields"]
            }
        copy, size = self._copies / key, row.outline["size"]
        try:
            if not copy.is_file() or copy.stat().st_size != size:
                self._restore_copy(key, size)
        except (zstandard.ZstdError, _DamagedError):
            with self._database.session() as session:
                session.execute(delete(ResultRow).where(ResultRow.key == key))
            return None
        return rebuild(kind, outline, np.asarray(np.memmap(copy, np.uint8, "r")))

    def _restore_copy(self, key: str, size: int) -> None:
        chunks = select(ChunkRow.data).where(ChunkRow.result == key).order_by(ChunkRow.number)
        with self._database.session() as session:
            frames = session.scalars(chunks.execution_options(yield_per=8))
            self._write_copy(key, map(zstandard.decompress, frames), size)

    def _write_copy(self, key: str, pieces: Iterable[bytes | memoryview], size: int) -> None:
        try:
            self._copies.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=self._copies, suffix=".part", delete=False) as file:
                partial = Path(file.name)
                try:
                    if sum(map(file.write, pieces)) != size:
                        raise _DamagedError
                    file.close()
                    os.replace(partial, self._copies / key)
                finally:
                    partial.unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot write to {self._copies}: {error.strerror}.") from error

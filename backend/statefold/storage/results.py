"""Results in the database: storing them, reading them back, and keeping them under a size."""

import json
import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import zstandard
from cachetools.func import ttl_cache
from sqlalchemy import Row, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from statefold.errors import StoreError
from statefold.kernels import U8
from statefold.logs import event
from statefold.settings import Settings
from statefold.storage.copies import Copies, checksum
from statefold.storage.database import Database
from statefold.storage.drafts import Draft, clear_abandoned, list_unfinished, read_chunks
from statefold.storage.packing import Packer, unpack_result
from statefold.storage.tables import LABELS, RESULTS, STEPS
from statefold.storage.working_files import is_in_use, measure_all, remove_if_stopped

T = TypeVar("T")
_TABLES = {"steps": STEPS, "labels": LABELS}
_TOUCH_SECONDS = 10
_MOST_TOUCHED = 1_000
_JOB_SECONDS = 300
_WORKING = "working files"
_KINDS = {"SolvedSpace": "space", "FoldingResult": "folding"}


@dataclass(frozen=True)
class Cached:
    key: str
    title: str
    kind: str
    """space, folding or study; or unfinished, if it is being stored or a stop has left it; or the working
    files of a cut space."""
    bytes: int
    """In the database, and again as a local copy."""
    used_at: float
    within: str | None
    """The key of the space or folding that it belongs to."""


def _describe_draft(draft: Row[Any]) -> Cached:
    return Cached(draft.id, draft.title, "unfinished", draft.stored_bytes, draft.alive_at or time.time(), None)


def _checksum_metadata(metadata: dict[str, Any]) -> str:
    return checksum([json.dumps(metadata, sort_keys=True).encode()])


class Results:
    """A result appears whole or not at all: one transaction gives it its draft, and its copy is one rename."""

    def __init__(self, database: Database, settings: Settings):
        self._database = database
        self._most_bytes = settings.max_cache
        self._working_folder = settings.working_folder
        self.copies = Copies(settings.copies)
        self._restoring = threading.Lock()
        self.touch = ttl_cache(_MOST_TOUCHED, _TOUCH_SECONDS)(self._touch)  # which spares most uses a write

    def __contains__(self, key: str) -> bool:
        with self._database.transaction() as connection:
            return connection.scalar(select(RESULTS.c.key).where(RESULTS.c.key == key)) is not None

    def latest(self, space: str, count: int) -> list[str]:
        """The keys of the newest foldings of a space."""
        foldings = select(RESULTS.c.key).where(RESULTS.c.space == space, RESULTS.c.key != space)
        with self._database.transaction() as connection:
            return list(connection.scalars(foldings.order_by(RESULTS.c.created_at.desc()).limit(count)))

    def save(self, key: str, title: str, space: str, result: object, on_progress: Callable[[float], None]) -> None:
        """Reads each array once, and holds little of it. If `on_progress` raises, nothing is stored."""
        self._tidy()  # its room may be needed
        packer = Packer()
        draft = Draft(self._database, title)
        metadata = packer.pack(result)
        metadata_checksum = _checksum_metadata(metadata)
        tables = {name: metadata.pop(name) for name in _TABLES if isinstance(metadata.get(name), list)}
        row = {"key": key, "title": title, "space": space, "kind": _KINDS.get(type(result).__name__, "study")}
        try:
            with closing(draft.write_through(packer.blocks(on_progress))) as blocks:
                header = {"checksum": self.copies.write(key, blocks), "seal": metadata_checksum, "fields": metadata}
            sizes = {"size": packer.size, "stored_bytes": draft.total_bytes + len(json.dumps([header, tables]))}
            self._add(key, row | sizes | {"outline": header}, tables, draft)
        except BaseException:
            draft.abandon()
            raise
        self.trim(self._most_bytes, sparing=key)

    def _add(self, key: str, row: dict[str, Any], tables: dict[str, Any], draft: Draft) -> None:
        try:
            with self._database.transaction() as connection:
                now = time.time()
                connection.execute(insert(RESULTS).values(**row, created_at=now, used_at=now))
                draft.finish(connection, key)
                for name, rows in tables.items():
                    connection.execute(
                        insert(_TABLES[name]), [{"result": key, "number": i, "fields": r} for i, r in enumerate(rows)]
                    )
        except IntegrityError:
            draft.abandon()  # somebody else stored it first
        except StoreError:
            self.copies.discard(key)
            raise

    def load(self, key: str, kind: type[T], *, is_use: bool = True) -> T | None:
        """The result, read from its local copy. A damaged one is forgotten, to be computed again."""
        try:
            with self._database.transaction() as connection:
                row = connection.execute(select(RESULTS).filter_by(key=key)).first()
                if row is None:
                    return None
                metadata = dict(row.outline["fields"])
                for name, table in _TABLES.items():
                    rows = select(table.c.fields).filter_by(result=key).order_by(table.c.number)
                    listed = list(connection.scalars(rows))
                    if listed:
                        metadata[name] = listed
            is_intact = _checksum_metadata(metadata) == row.outline["seal"]
            data = self._read_bytes(key, row.outline["checksum"]) if is_intact else None
        except (zstandard.ZstdError, ValueError, KeyError, TypeError):
            data = None
        if data is None:
            event("damaged result forgotten", logging.WARNING, result=key)
            self._forget(key)
            return None
        if is_use:
            self.touch(key)
        return unpack_result(kind, metadata, data)

    def _read_bytes(self, key: str, expected: str) -> U8 | None:
        """From the local copy, which is written again from the database if it is missing or damaged."""
        data = self.copies.read(key, expected)
        if data is None:
            with self._restoring:
                data = self.copies.read(key, expected)  # another thread may have restored it
                if data is None:
                    self.copies.write(key, read_chunks(self._database, key))
                    data = self.copies.read(key, expected)
        return data

    def _touch(self, key: str) -> None:
        """Note that a result is in use, so that it is trimmed last. Reading goes on if that cannot be written."""
        with suppress(StoreError), self._database.transaction(wait=False) as connection:
            connection.execute(update(RESULTS).where(RESULTS.c.key == key).values(used_at=time.time()))

    def listing(self) -> list[Cached]:
        """The most recently used first, and then what is unfinished."""
        return (
            self._list_finished()
            + self._list_working_files()
            + list(map(_describe_draft, list_unfinished(self._database)))
        )

    def _list_working_files(self) -> list[Cached]:
        return [
            Cached(files.folder.name, files.title, _WORKING, files.bytes, files.written_at, files.space)
            for files in measure_all(self._working_folder)
        ]

    def _list_finished(self) -> list[Cached]:
        size = RESULTS.c.size + RESULTS.c.stored_bytes
        rows = select(RESULTS.c.key, RESULTS.c.title, RESULTS.c.kind, size, RESULTS.c.used_at, RESULTS.c.space)
        with self._database.transaction() as connection:
            return [Cached(*row) for row in connection.execute(rows.order_by(RESULTS.c.used_at.desc(), RESULTS.c.key))]

    def trim(self, most_bytes: int, *, sparing: str | None = None) -> list[Cached]:
        """Forget the results used longest ago until the rest fit, and give those. One result may be spared, with
        the folding and space that it belongs to, and that folding's latest studies, which one job may need together.
        Working files count too. Stopped ones go in their turn, and those in use stay, with the space that they make.
        What is unfinished pushes nothing out, and goes once nobody is writing it."""
        gone = self._tidy()
        cached = {each.key: each for each in self._list_finished()}
        spared: set[str] = set()
        while sparing in cached and sparing not in spared:
            spared.add(sparing)
            sparing = cached[sparing].within
        lately = time.time() - _JOB_SECONDS
        spared |= {c.key for c in cached.values() if c.kind == "study" and c.within in spared and c.used_at > lately}
        working = self._list_working_files()
        for each in working:
            if is_in_use(self._working_folder / each.key):
                spared |= {each.key, each.within or each.key}
        entries = [*cached.values(), *working]
        excess = sum(each.bytes for each in entries) - most_bytes

        def recency(each: Cached) -> tuple[float, bool, float]:
            """A study lasts as long as its folding is in use, and goes just before it."""
            folding = cached.get(each.within or "", each) if each.kind == "study" else each
            return max(each.used_at, folding.used_at), each.kind != "study", each.used_at

        for each in sorted(entries, key=recency):
            if excess <= 0 or each.key in spared:
                continue
            if each.kind != _WORKING:
                self._forget(each.key)
            elif not remove_if_stopped(self._working_folder / each.key):
                continue
            gone.append(each)
            excess -= each.bytes
        clear_abandoned(self._database)
        return gone

    def _tidy(self) -> list[Cached]:
        with self._database.transaction() as connection:
            keys = set(connection.scalars(select(RESULTS.c.key)))
        self.copies.sweep(keys)
        return list(map(_describe_draft, clear_abandoned(self._database)))

    def _forget(self, key: str) -> None:
        """Its chunks are left for `clear_abandoned`, which may take a while."""
        with self._database.transaction() as connection:
            connection.execute(delete(RESULTS).where(RESULTS.c.key == key))
        self.copies.discard(key)

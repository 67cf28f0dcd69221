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
from sqlalchemy import Row, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from statefold.errors import StoreError
from statefold.kernels import U8
from statefold.logs import event
from statefold.settings import Settings
from statefold.storage.copies import Copies, checksum
from statefold.storage.database import Database
from statefold.storage.drafts import Draft, clear_abandoned, stored, unfinished
from statefold.storage.packing import Packer, rebuild
from statefold.storage.tables import LABELS, RESULTS, STEPS
from statefold.storage.working_files import is_in_use, measure_all, remove_if_stopped

T = TypeVar("T")
_TABLES = {"steps": STEPS, "labels": LABELS}
_TOUCH_SECONDS = 10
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


def _left_over(draft: Row[Any]) -> Cached:
    return Cached(draft.id, draft.title, "unfinished", draft.stored_bytes, draft.alive_at or time.time(), None)


def _seal(outline: dict[str, Any]) -> str:
    return checksum([json.dumps(outline, sort_keys=True).encode()])


class Results:
    """A result appears whole or not at all: one transaction gives it its draft, and its copy is one rename."""

    def __init__(self, database: Database, settings: Settings):
        self._database, self._most_bytes = database, settings.max_cache
        self._working_folder = settings.working_folder
        self.copies = Copies(settings.copies)
        self._restoring = threading.Lock()
        self._touched: dict[str, float] = {}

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
        packer, draft = Packer(), Draft(self._database, title)
        outline = packer.outline(result)
        seal = _seal(outline)
        tables = {name: outline.pop(name) for name in _TABLES if isinstance(outline.get(name), list)}
        row = {"key": key, "title": title, "space": space, "kind": _KINDS.get(type(result).__name__, "study")}
        try:
            with closing(draft.storing(packer.stretches(on_progress))) as stretches:
                sealed = {"checksum": self.copies.write(key, stretches), "seal": seal, "fields": outline}
            sizes = {"size": packer.size, "stored_bytes": draft.total_bytes + len(json.dumps([sealed, tables]))}
            self._add(key, row | sizes | {"outline": sealed}, tables, draft)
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
                if (row := connection.execute(select(RESULTS).filter_by(key=key)).first()) is None:
                    return None
                outline = dict(row.outline["fields"])
                for name, table in _TABLES.items():
                    rows = select(table.c.fields).filter_by(result=key).order_by(table.c.number)
                    if name not in outline and (listed := list(connection.scalars(rows))):
                        outline[name] = listed
            data = self._bytes(key, row.outline["checksum"]) if _seal(outline) == row.outline["seal"] else None
        except (zstandard.ZstdError, ValueError, KeyError, TypeError):
            data = None
        if data is None:
            event("damaged result forgotten", logging.WARNING, result=key)
            self._forget(key)
            return None
        if is_use:
            self.touch(key)
        return rebuild(kind, outline, data)

    def _bytes(self, key: str, expected: str) -> U8 | None:
        if (data := self.copies.read(key, expected)) is not None:
            return data
        with self._restoring:
            if (data := self.copies.read(key, expected)) is None:
                self.copies.write(key, stored(self._database, key))
                data = self.copies.read(key, expected)
        return data

    def touch(self, key: str) -> None:
        """Note that a result is in use, so that it is trimmed last. Reading goes on if that cannot be written."""
        if (now := time.time()) - self._touched.get(key, 0) > _TOUCH_SECONDS:
            self._touched = {k: at for k, at in self._touched.items() if now - at <= _TOUCH_SECONDS} | {key: now}
            with suppress(StoreError), self._database.transaction(patient=False) as connection:
                connection.execute(update(RESULTS).where(RESULTS.c.key == key).values(used_at=now))

    def listing(self) -> list[Cached]:
        """The most recently used first, and then what is unfinished."""
        return self._finished() + self._working() + list(map(_left_over, unfinished(self._database)))

    def _working(self) -> list[Cached]:
        return [
            Cached(files.folder.name, files.title, _WORKING, files.bytes, files.written_at, files.space)
            for files in measure_all(self._working_folder)
        ]

    def _finished(self) -> list[Cached]:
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
        cached = {each.key: each for each in self._finished()}
        spared: set[str] = set()
        while sparing in cached and sparing not in spared:
            spared.add(sparing)
            sparing = cached[sparing].within
        lately = time.time() - _JOB_SECONDS
        spared |= {c.key for c in cached.values() if c.kind == "study" and c.within in spared and c.used_at > lately}
        working = self._working()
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
        return list(map(_left_over, clear_abandoned(self._database)))

    def _forget(self, key: str) -> None:
        """Its chunks are left for `clear_abandoned`, which may take a while."""
        with self._database.transaction() as connection:
            connection.execute(delete(RESULTS).where(RESULTS.c.key == key))
        self.copies.discard(key)

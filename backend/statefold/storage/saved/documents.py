"""Work that is saved by name. A change names the revision that it was made to, so none is overwritten unseen."""

import json
import time
import uuid
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import Connection, delete, insert, select
from sqlalchemy.exc import IntegrityError

from statefold.documents import Document, as_data
from statefold.errors import StatefoldError
from statefold.storage.database import Database
from statefold.storage.saved.kinds import MODELS, Kind, SavedConcept, SavedTactic, Work, built_in
from statefold.storage.tables import SAVED_DOCUMENTS

N = TypeVar("N", SavedConcept, SavedTactic)


class ConflictError(StatefoldError):
    code = "conflict"


@dataclass(frozen=True)
class Saved:
    work: Work
    revision: str


class Names(Document):
    """What people have named."""

    concepts: list[SavedConcept] = []
    tactics: list[SavedTactic] = []


def new_revision() -> str:
    return uuid.uuid4().hex[:12]


class SavedDocuments:
    def __init__(self, database: Database):
        self._database = database

    def entries(self, kind: Kind) -> list[Saved]:
        """In order of name. Concepts and tactics of different games may share one."""
        with self._database.transaction() as connection:
            rows = connection.execute(select(SAVED_DOCUMENTS).where(SAVED_DOCUMENTS.c.kind == kind)).all()
        rows = sorted(rows, key=lambda row: (row.name, row.game))  # databases differ in their order
        return [Saved(MODELS[kind].model_validate_json(row.document), row.revision) for row in rows]

    def listing(self, kind: Kind) -> dict[str, Saved]:
        """By name, for the kinds of work whose names are unique."""
        return {entry.work.name: entry for entry in self.entries(kind)}

    def names(self, game: str, own: Names | None = None) -> Names:
        """A game's names. Of those spelt the same, one for this game hides one for any, and a visitor's a saved one."""
        with self._database.transaction() as connection:
            rows = connection.execute(
                select(SAVED_DOCUMENTS.c.kind, SAVED_DOCUMENTS.c.document).where(
                    SAVED_DOCUMENTS.c.kind.in_(["concept", "tactic"])
                )
            ).all()

        def fitting(kind: str, model: type[N], first: list[N]) -> list[N]:
            saved: list[N] = sorted(
                (model.model_validate_json(text) for each, text in rows if each == kind), key=lambda w: w.name
            )
            works: list[N] = [work for work in first + saved if work.game in (None, game)]
            works.sort(key=lambda work: work.game is None)
            return [work for i, work in enumerate(works) if all(work.name != other.name for other in works[:i])]

        own = own or Names()
        return Names(
            concepts=fitting("concept", SavedConcept, own.concepts), tactics=fitting("tactic", SavedTactic, own.tactics)
        )

    @staticmethod
    def _take(connection: Connection, kind: Kind, name: str, revision: str) -> None:
        removal = delete(SAVED_DOCUMENTS).where(
            SAVED_DOCUMENTS.c.kind == kind, SAVED_DOCUMENTS.c.name == name, SAVED_DOCUMENTS.c.revision == revision
        )
        if not connection.execute(removal).rowcount:
            raise ConflictError(
                f"The {kind} {name!r} has been changed or deleted since you opened it, and is left as it is."
            )

    def save(self, kind: Kind, work: Work, *, replacing: tuple[str, str] | None = None) -> Saved:
        """Add a work, perhaps in place of a name and revision. With another name, that is a renaming."""
        if work.name in built_in(kind):
            raise ConflictError(f"{work.name!r} is a built-in {kind}. Give yours another name.", field="name")
        revision = new_revision()
        document = json.dumps(as_data(work))
        row = {"kind": kind, "name": work.name, "revision": revision, "document": document, "saved_at": time.time()}
        row["game"] = getattr(work, "game", None) or ""
        try:
            with self._database.transaction() as connection:
                if replacing:
                    self._take(connection, kind, *replacing)
                connection.execute(insert(SAVED_DOCUMENTS), row)
        except IntegrityError:
            raise ConflictError(
                f"There is already a {kind} called {work.name!r}. Give yours another name.", field="name"
            ) from None
        return Saved(work, revision)

    def delete(self, kind: Kind, name: str, revision: str) -> None:
        with self._database.transaction() as connection:
            self._take(connection, kind, name, revision)

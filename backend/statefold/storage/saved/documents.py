"""Documents that are saved by name. A change names the revision that it was made to, so none is overwritten unseen."""

import json
import time
import uuid
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, delete, insert, select
from sqlalchemy.exc import IntegrityError

from statefold.documents import Document, as_data
from statefold.errors import StatefoldError
from statefold.storage.database import Database
from statefold.storage.saved.kinds import AnyDocument, Kind, SavedConcept, SavedTactic, built_in, model_for
from statefold.storage.tables import SAVED_DOCUMENTS

N = TypeVar("N", SavedConcept, SavedTactic)


class ConflictError(StatefoldError):
    code = "conflict"


@dataclass(frozen=True)
class Saved:
    document: AnyDocument
    revision: str


class Names(Document):
    """What people have named."""

    concepts: list[SavedConcept] = []
    tactics: list[SavedTactic] = []


def new_revision() -> str:
    return uuid.uuid4().hex[:12]


def make_document_row(kind: Kind, document: AnyDocument) -> dict[str, Any]:
    game = getattr(document, "game", None) or ""
    return {"kind": kind, "name": document.name, "game": game, "document": json.dumps(as_data(document))}


def _read(kind: Kind, text: str) -> AnyDocument:
    return model_for(kind, json.loads(text)).model_validate_json(text)


class SavedDocuments:
    def __init__(self, database: Database):
        self._database = database

    def entries(self, kind: Kind) -> list[Saved]:
        """In order of name. Concepts and tactics of different games may share one."""
        with self._database.transaction() as connection:
            rows = connection.execute(select(SAVED_DOCUMENTS).where(SAVED_DOCUMENTS.c.kind == kind)).all()
        rows = sorted(rows, key=lambda row: (row.name, row.game))  # databases differ in their order
        return [Saved(_read(kind, row.document), row.revision) for row in rows]

    def listing(self, kind: Kind) -> dict[str, Saved]:
        """By name, for the kinds whose names are unique."""
        return {entry.document.name: entry for entry in self.entries(kind)}

    def names(self, game: str, own: Names | None = None) -> Names:
        """A game's names. Of those spelt the same, one for this game hides one for any, and a visitor's a saved one."""
        query = select(SAVED_DOCUMENTS).where(SAVED_DOCUMENTS.c.kind.in_(["concept", "tactic"]))
        with self._database.transaction() as connection:
            rows = connection.execute(query).all()

        def for_game(kind: str, model: type[N], first: list[N]) -> list[N]:
            saved: list[N] = [model.model_validate_json(row.document) for row in rows if row.kind == kind]
            saved.sort(key=lambda each: each.name)
            by_name: dict[str | None, N] = {}
            for each in sorted(first + saved, key=lambda each: each.game is None):
                if each.game in (None, game):
                    by_name.setdefault(each.name, each)
            return list(by_name.values())

        own = own or Names()
        return Names(
            concepts=for_game("concept", SavedConcept, own.concepts),
            tactics=for_game("tactic", SavedTactic, own.tactics),
        )

    @staticmethod
    def _remove(connection: Connection, kind: Kind, name: str, revision: str) -> None:
        removal = delete(SAVED_DOCUMENTS).filter_by(kind=kind, name=name, revision=revision)
        if not connection.execute(removal).rowcount:
            raise ConflictError(
                f"The {kind} {name!r} has been changed or deleted since you opened it, and is left as it is."
            )

    def save(self, kind: Kind, document: AnyDocument, *, replacing: tuple[str, str] | None = None) -> Saved:
        """Add a document, perhaps in place of a name and revision. With another name, that is a renaming.

        A document keeps its name even if a later release has built in another of that name.
        """
        keeps_name = replacing is not None and replacing[0] == document.name
        if not keeps_name and document.name in built_in(kind):
            raise ConflictError(f"{document.name!r} is a built-in {kind}. Give yours another name.", field="name")
        revision = new_revision()
        row = make_document_row(kind, document) | {"revision": revision, "saved_at": time.time()}
        try:
            with self._database.transaction() as connection:
                if replacing:
                    self._remove(connection, kind, *replacing)
                connection.execute(insert(SAVED_DOCUMENTS), row)
        except IntegrityError:
            raise ConflictError(
                f"There is already a {kind} called {document.name!r}. Give yours another name.", field="name"
            ) from None
        return Saved(document, revision)

    def delete(self, kind: Kind, name: str, revision: str) -> None:
        with self._database.transaction() as connection:
            self._remove(connection, kind, name, revision)

"""Work that is saved by name. A change names the revision that it was made to, so none is overwritten unseen."""

import json
import time
import uuid
from dataclasses import dataclass
from typing import Any, cast

from sqlalchemy import CursorResult, delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from statefold.documents import as_data
from statefold.errors import StatefoldError
from statefold.store.database import Database
from statefold.store.tables import WorkRow
from statefold.works.kinds import MODELS, Kind, SavedConcept, SavedTactic, Work, built_in


class ConflictError(StatefoldError):
    code = "conflict"


@dataclass(frozen=True)
class Saved:
    work: Work
    revision: str


@dataclass(frozen=True)
class Names:
    """What people have named in one game."""

    concepts: list[SavedConcept]
    tactics: list[SavedTactic]


class Shelf:
    def __init__(self, database: Database):
        self._database = database

    def listing(self, kind: Kind) -> dict[str, Saved]:
        with self._database.session() as session:
            rows = session.scalars(select(WorkRow).where(WorkRow.kind == kind).order_by(WorkRow.name)).all()
        return {row.name: Saved(MODELS[kind].model_validate_json(row.document), row.revision) for row in rows}

    def names(self, game: str) -> Names:
        works = [each.work for kind in ("concept", "tactic") for each in self.listing(kind).values()]
        own = [work for work in works if getattr(work, "game", None) in (None, game)]
        return Names([w for w in own if isinstance(w, SavedConcept)], [w for w in own if isinstance(w, SavedTactic)])

    @staticmethod
    def _take(session: Session, kind: Kind, name: str, revision: str) -> None:
        removal = delete(WorkRow).where(WorkRow.kind == kind, WorkRow.name == name, WorkRow.revision == revision)
        if not cast("CursorResult[Any]", session.execute(removal)).rowcount:
            raise ConflictError(
                f"The {kind} {name!r} has been changed or deleted since you opened it, and is left as it is."
            )

    def save(self, kind: Kind, work: Work, *, replacing: tuple[str, str] | None = None) -> Saved:
        """Add a work, perhaps in place of a name and revision. With another name, that is a renaming."""
        if work.name in built_in(kind):
            raise ConflictError(f"{work.name!r} is a built-in {kind}. Give yours another name.", field="name")
        row = WorkRow(
            kind=kind,
            name=work.name,
            revision=uuid.uuid4().hex[:12],
            document=json.dumps(as_data(work)),
            saved_at=time.time(),
        )
        try:
            with self._database.session() as session:
                if replacing:
                    self._take(session, kind, *replacing)
                session.add(row)
        except IntegrityError:
            raise ConflictError(
                f"There is already a {kind} called {work.name!r}. Give yours another name.", field="name"
            ) from None
        return Saved(work, row.revision)

    def delete(self, kind: Kind, name: str, revision: str) -> None:
        with self._database.session() as session:
            self._take(session, kind, name, revision)

"""All users' work as one JSON file, which any later Statefold restores into either kind of database."""

import json
import os
import time
from base64 import b64decode, b64encode
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import zstandard
from pydantic import Field, ValidationError
from sqlalchemy import delete, insert, select

from statefold.documents import Document, Part, as_data, parse_document
from statefold.errors import BadInputError, StoreError, quoted
from statefold.files import replacing, sync
from statefold.graphs.keeping import from_bytes
from statefold.store.database import Database
from statefold.store.graphs import row_for
from statefold.store.tables import GRAPHS, WORKS
from statefold.works.kinds import MODELS, Kind, Work
from statefold.works.shelf import new_revision

OnConflict = Literal["refuse", "keep", "replace"]


class _Entry(Part):
    kind: Kind
    name: str
    revision: str = Field(pattern=r"^\w{1,32}$", default_factory=new_revision)
    saved_at: float = Field(default_factory=time.time)
    document: dict[str, Any]


class _Backup(Document):
    statefold: Literal["backup"]
    works: list[_Entry]
    graphs: dict[str, str] = {}
    """By hash, as they are stored, in base 64."""


@dataclass(frozen=True)
class Restored:
    added: int
    replaced: int
    kept: int
    """Already there, or there in another form that was kept."""


def _read(path: Path) -> _Backup:
    try:
        return _Backup.model_validate(json.loads(path.read_bytes()))
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise BadInputError(f"{path}, line {error.lineno}: this is not a whole backup. {error.msg}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the file"
        raise BadInputError(f"{path} is not a backup that this Statefold reads. At {place}: {first['msg']}.") from None
    except (ValueError, RecursionError):
        raise BadInputError(f"{path} is not a backup: it is not JSON text.") from None


def back_up(database: Database, path: Path) -> int:
    """Gives how many works were written. An earlier backup there is replaced whole; any other file is left alone."""
    try:
        earlier = _read(path) if os.path.exists(path) else None
    except BadInputError:
        raise BadInputError(f"{path} is there already, and is not a backup. Choose another name.") from None
    with database.transaction() as connection:
        rows = sorted(connection.execute(select(WORKS)), key=lambda row: (row.kind, row.name))
        graphs = {row.hash: b64encode(row.data).decode() for row in connection.execute(select(GRAPHS).order_by("hash"))}
    if earlier and (earlier.works or earlier.graphs) and not (rows or graphs):  # most likely a slip in the settings
        raise BadInputError(f"The database has no saved work, so {path}, which has, is left as it is.")
    works = [
        {
            "kind": r.kind,
            "name": r.name,
            "revision": r.revision,
            "saved_at": r.saved_at,
            "document": json.loads(r.document),
        }
        for r in rows
    ]
    backup = {"statefold": "backup", "format": 1, "works": works, "graphs": graphs}
    try:
        with replacing(path) as file:
            file.write(json.dumps(backup, indent=1).encode())
            sync(file)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None
    return len(works) + len(graphs)


def _graph_row(path: Path, hashed: str, text: str) -> dict[str, Any]:
    try:
        row = row_for(from_bytes(zstandard.decompress(b64decode(text))))
    except (ValueError, KeyError, TypeError, zstandard.ZstdError):
        row = None
    if row is None or row["hash"] != hashed:
        raise BadInputError(f"{path} is damaged: the graph {quoted(hashed)} is not as it was written.")
    return row


def restore(database: Database, path: Path, on_conflict: OnConflict = "refuse") -> Restored:
    """All or nothing. Work that the backup lacks stays as it is."""
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    backup = _read(path)
    graphs = [_graph_row(path, *item) for item in backup.graphs.items()]
    for entry in backup.works:
        work = parse_document(
            json.dumps(entry.document).encode(), MODELS[entry.kind], f"{path}: the {entry.kind} {entry.name!r}"
        )
        assert isinstance(work, Work)
        row = entry.model_dump(include={"kind", "revision", "saved_at"})
        row |= {"name": work.name, "document": json.dumps(as_data(work))}
        if rows.setdefault((entry.kind, work.name), row) is not row:
            raise BadInputError(f"{path} holds the {entry.kind} {work.name!r} twice.")
    with database.transaction() as connection:
        there = {(row.kind, row.name): row.document for row in connection.execute(select(WORKS))}
        differing = [key for key in rows if key in there and there[key] != rows[key]["document"]]
        if differing and on_conflict == "refuse":
            listed = ", ".join(f"the {kind} {name!r}" for kind, name in differing[:10])
            raise BadInputError(
                f"Nothing was restored, because the database has other work under {len(differing)} of the backup's "
                f"names: {listed}. Choose with --on-conflict keep or --on-conflict replace."
            )
        added, replaced = [key for key in rows if key not in there], differing if on_conflict == "replace" else []
        for kind, name in replaced:
            connection.execute(delete(WORKS).filter_by(kind=kind, name=name))
        for key in (*added, *replaced):
            connection.execute(insert(WORKS), rows[key])
        kept = set(connection.scalars(select(GRAPHS.c.hash)))
        for row in (new := [row for row in graphs if row["hash"] not in kept]):
            connection.execute(insert(GRAPHS), row)
    count = len(added) + len(new)
    return Restored(count, len(replaced), len(rows) + len(graphs) - count - len(replaced))

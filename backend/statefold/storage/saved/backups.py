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
from sqlalchemy import Connection, RowMapping, Table, delete, insert, inspect, select, text

from statefold.documents import Document, Part, parse_document
from statefold.errors import BadInputError, StoreError, quoted
from statefold.files import replacing, sync
from statefold.formats.stored_graphs import from_bytes
from statefold.rules.graphs.choices import Choices
from statefold.storage.database import Database
from statefold.storage.graphs import make_graph_row
from statefold.storage.saved.documents import make_document_row, new_revision
from statefold.storage.saved.kinds import AnyDocument, Kind, model_for
from statefold.storage.tables import GRAPHS, SAVED_DOCUMENTS

OnConflict = Literal["refuse", "keep", "replace"]


class _BackupEntry(Part):
    kind: Kind
    name: str
    revision: str = Field(pattern=r"^\w{1,32}$", default_factory=new_revision)
    saved_at: float = Field(default_factory=time.time)
    document: dict[str, Any]


class _GraphSettings(Part):
    listed: bool = False
    choices: Choices = Choices()


class _Backup(Document):
    statefold: Literal["backup"]
    works: list[_BackupEntry]
    graphs: dict[str, str] = {}
    """By hash, as they are stored, in base 64."""
    graph_settings: dict[str, _GraphSettings] = {}
    """By hash. A graph with none is unlisted."""


@dataclass(frozen=True)
class Restored:
    added: int
    replaced: int
    kept: int
    """Already there, or there in another form that was kept."""


def _read_backup(path: Path) -> _Backup:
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


def _read_rows(connection: Connection, table: Table) -> list[RowMapping]:
    """With the columns that the database has, which may be an earlier release's."""
    if not inspect(connection).has_table(table.name):
        return []
    return list(connection.execute(select(text("*")).select_from(table)).mappings())


def back_up(database: Database, path: Path) -> int:
    """Gives how many documents and graphs it wrote. It replaces an earlier backup whole, and no other file."""
    try:
        earlier = _read_backup(path) if os.path.exists(path) else None
    except BadInputError:
        raise BadInputError(f"{path} is there already, and is not a backup. Choose another name.") from None
    with database.transaction() as connection:
        rows = _read_rows(connection, SAVED_DOCUMENTS)
        graphs = [row for row in _read_rows(connection, GRAPHS) if row.get("visibility") != "temporary"]
    rows.sort(key=lambda row: (row["kind"], row["name"], row.get("game")))
    graphs.sort(key=lambda row: row["hash"])
    if earlier and (earlier.works or earlier.graphs) and not (rows or graphs):  # most likely a slip in the settings
        raise BadInputError(f"The database has no saved work, so {path}, which has, is left as it is.")
    entries = [
        {
            "kind": row["kind"],
            "name": row["name"],
            "revision": row["revision"],
            "saved_at": row["saved_at"],
            "document": json.loads(row["document"]),
        }
        for row in rows
    ]
    backup = {
        "statefold": "backup",
        "format": 1,
        "works": entries,
        "graphs": {row["hash"]: b64encode(row["data"]).decode() for row in graphs},
        "graph_settings": {
            row["hash"]: {"listed": row["visibility"] == "listed", "choices": json.loads(row["choices"])}
            for row in graphs
            if "visibility" in row
        },
    }
    try:
        with replacing(path) as file:
            file.write(json.dumps(backup, indent=1).encode())
            sync(file)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from None
    return len(entries) + len(graphs)


def _graph_row(path: Path, backup: _Backup, hashed: str) -> dict[str, Any]:
    try:
        row = make_graph_row(from_bytes(zstandard.decompress(b64decode(backup.graphs[hashed]))))
    except (ValueError, KeyError, TypeError, zstandard.ZstdError):
        row = None
    if row is None or row["hash"] != hashed:
        raise BadInputError(f"{path} is damaged: the graph {quoted(hashed)} is not as it was written.")
    settings = backup.graph_settings.get(hashed, _GraphSettings())
    return row | {
        "visibility": "listed" if settings.listed else "unlisted",
        "choices": settings.choices.model_dump_json(exclude_defaults=True),
    }


def restore(database: Database, path: Path, on_conflict: OnConflict = "refuse") -> Restored:
    """All or nothing. Work that the backup lacks stays as it is."""
    rows: dict[tuple[str, str, str], dict[str, Any]] = {}
    backup = _read_backup(path)
    graphs = [_graph_row(path, backup, hashed) for hashed in backup.graphs]
    for entry in backup.works:
        document = parse_document(
            json.dumps(entry.document).encode(),
            model_for(entry.kind, entry.document),
            f"{path}: the {entry.kind} {entry.name!r}",
        )
        assert isinstance(document, AnyDocument)
        row = make_document_row(entry.kind, document) | entry.model_dump(include={"revision", "saved_at"})
        key: tuple[str, str, str] = entry.kind, row["name"], row["game"]
        if key in rows:
            raise BadInputError(f"{path} holds the {entry.kind} {document.name!r} twice.")
        rows[key] = row
    with database.transaction() as connection:
        stored = {(row.kind, row.name, row.game): row.document for row in connection.execute(select(SAVED_DOCUMENTS))}
        differing = [key for key in rows if key in stored and stored[key] != rows[key]["document"]]
        if differing and on_conflict == "refuse":
            listed = ", ".join(f"the {kind} {name!r}" for kind, name, _ in differing[:10])
            raise BadInputError(
                f"Nothing was restored, because the database has other work under {len(differing)} of the backup's "
                f"names: {listed}. Choose with --on-conflict keep or --on-conflict replace."
            )
        added = [key for key in rows if key not in stored]
        replaced = differing if on_conflict == "replace" else []
        for kind, name, game in replaced:
            connection.execute(delete(SAVED_DOCUMENTS).filter_by(kind=kind, name=name, game=game))
        for key in (*added, *replaced):
            connection.execute(insert(SAVED_DOCUMENTS), rows[key])
        connection.execute(delete(GRAPHS).filter_by(visibility="temporary").where(GRAPHS.c.hash.in_(backup.graphs)))
        kept = set(connection.scalars(select(GRAPHS.c.hash)))
        new = [row for row in graphs if row["hash"] not in kept]
        for row in new:
            connection.execute(insert(GRAPHS), row)
    count = len(added) + len(new)
    return Restored(count, len(replaced), len(rows) + len(graphs) - count - len(replaced))

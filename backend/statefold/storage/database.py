"""Opening the database, and bringing it up to date."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from statefold.errors import BadInputError, StoreError
from statefold.settings import Settings

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the migrations inside the package; a checkout has them at its top.
MIGRATIONS = next(path for path in (_PACKAGE / "migrations", _PACKAGE.parent.parent / "migrations") if path.is_dir())
_MIGRATION_LOCK = int.from_bytes(b"statefol")
_SQLITE_TIMEOUT = "busy_timeout=60000"
_alembic_lock = threading.Lock()
"""Alembic keeps the running migration in a global, and threads may be opening different databases."""


def _tune_sqlite(connection: Any, _: object) -> None:
    for pragma in (
        _SQLITE_TIMEOUT,
        "page_size=16384",
        "journal_mode=WAL",
        "synchronous=FULL",
        "foreign_keys=ON",
        "secure_delete=FAST",  # some builds would write zeros over every trimmed result
        "journal_size_limit=16777216",
    ):
        connection.execute(f"PRAGMA {pragma}")


@cache
def _known_revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory(str(MIGRATIONS)).walk_revisions()]


def _read_revision(connection: Connection) -> str | None:
    """None for an empty database. Raises `StoreError` if a newer Statefold wrote it."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in _known_revisions():
        raise StoreError(
            "The database was written by a newer Statefold, and is untouched. Upgrade Statefold to open it."
        )
    return revision


def _migrate(connection: Connection) -> None:
    if connection.dialect.name == "postgresql":  # whose other users may be on other machines
        connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    if _read_revision(connection) == _known_revisions()[0]:
        return
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")  # the driver would commit each table by itself
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _alembic_lock:
        command.upgrade(config, "head")
    connection.commit()


def _connect_read_only(file: Path) -> sqlite3.Connection:
    """A connection that works in a read-only folder, where SQLite cannot make the index of its write-ahead log."""
    if not file.exists():
        return sqlite3.connect(":memory:")
    uri = file.absolute().as_uri()
    if os.access(file.parent, os.W_OK) or Path(f"{file}-shm").exists():
        return sqlite3.connect(f"{uri}?mode=rw", uri=True, timeout=60)  # which reads what it may not write
    # With no index, no process has the database open, so it needs no locks.
    if not Path(f"{file}-wal").exists():
        return sqlite3.connect(f"{uri}?immutable=1", uri=True)
    connection = sqlite3.connect(f"{uri}?mode=ro&vfs={'win32' if os.name == 'nt' else 'unix'}-none", uri=True)
    connection.execute("PRAGMA locking_mode=EXCLUSIVE")  # which builds the index in memory
    return connection


def _create_engine(settings: Settings) -> Engine:
    default = URL.create("sqlite", database=str(settings.home / "statefold.sqlite"))
    try:
        url = make_url(settings.database_url or default)
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() not in ("sqlite", "postgresql"):
            raise ValueError("it must begin with sqlite:/// or postgresql://")
        if "@" in f"{url.host}{url.database if url.host else ''}":
            raise ValueError("write each @ in its password as %40, or give the password in PGPASSWORD")
        is_remote = url.get_backend_name() == "postgresql"
        if is_remote:
            url = url.update_query_dict({"connect_timeout": url.query.get("connect_timeout", "5")})
        return create_engine(url, pool_size=8, max_overflow=12, pool_pre_ping=is_remote)
    except (ArgumentError, ImportError, TypeError, ValueError) as error:
        raise BadInputError(f"STATEFOLD_DATABASE_URL cannot be used: {error}.") from None


class Database:
    def __init__(self, settings: Settings, *, read_only: bool = False):
        """With `read_only`, nothing is created or migrated, so the tables may be an earlier release's, or missing."""
        self._home = settings.home
        self._read_only = read_only
        self._engine = _create_engine(settings)
        url = self._engine.url
        self._name = url.set(query={}).render_as_string()
        self._file = Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None
        if self._file and read_only:
            event.listen(self._engine, "do_connect", lambda *_: _connect_read_only(Path(url.database or "")))
        elif self._file:
            event.listen(self._engine, "connect", _tune_sqlite)
        self._preparing = threading.Lock()
        self._prepared: object = None
        self.check()

    def _identity(self) -> object:
        """Changes if somebody deletes the data folder while we run."""
        return self._file.stat().st_ino if self._file and self._file.exists() else not self._file

    def _prepare(self) -> None:
        with self._preparing:
            if self._prepared == self._identity():
                return
            self._engine.dispose()
            if self._read_only:
                with self._engine.connect() as connection:
                    _read_revision(connection)
            else:
                self._home.mkdir(parents=True, exist_ok=True)
                with FileLock(f"{self._file or self._home / 'migration'}.lock"), self._engine.connect() as connection:
                    _migrate(connection)
            self._prepared = self._identity()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            self._prepare()
            with self._engine.connect() as connection:
                yield connection
        except IntegrityError:
            raise
        except DBAPIError as error:
            raise StoreError(f"The database {self._name} failed: {str(error.orig).splitlines()[0]}.") from error
        except PoolTimeoutError as error:
            raise StoreError(f"The database {self._name} is too busy to answer.") from error
        except OSError as error:
            action = "read" if self._read_only else "write to"
            raise StoreError(f"Cannot {action} the data folder {self._home}: {error.strerror}.") from error

    @contextmanager
    def transaction(self, *, wait: bool = True) -> Iterator[Connection]:
        """It is committed if the block ends well. Without `wait`, it fails rather than wait for SQLite's writer."""
        with self._connection() as connection:
            driver: Any = connection.connection.driver_connection if self._file and not wait else None
            if driver:
                driver.execute("PRAGMA busy_timeout=0")
            try:
                with connection.begin():
                    yield connection
            finally:
                if driver:
                    driver.execute(f"PRAGMA {_SQLITE_TIMEOUT}")

    def compact(self) -> None:
        """Give the room of deleted results back to the disk."""
        with self._connection() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")
            for statement in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)") if self._file else ("VACUUM FULL chunks",):
                connection.exec_driver_sql(statement)

    def check(self) -> None:
        """Raise `StoreError` unless the database answers."""
        with self.transaction() as connection:
            connection.execute(text("SELECT 1"))

    def close(self) -> None:
        self._engine.dispose()

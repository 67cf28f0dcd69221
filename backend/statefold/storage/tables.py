"""The database's tables. A change here needs a migration in `migrations/versions`."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Dialect,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
)

METADATA = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


class _AnyText(TypeDecorator[str]):
    """Text for display, less what PostgreSQL cannot hold."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\0", "").encode(errors="replace").decode()


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _part_of_result(name: str) -> Table:
    return Table(
        name,
        METADATA,
        Column("result", String(64), ForeignKey("results.key", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True, autoincrement=False),
        _required("fields", JSON),
    )


RESULTS = Table(
    "results",
    METADATA,
    Column("key", String(64), primary_key=True),
    _required("title", _AnyText),
    # The key of the space that it is or is a folding of, or of the folding that it is a study of.
    Column("space", String(64), index=True),
    # The result's small fields, with a description in place of each array, and checksums.
    _required("outline", JSON),
    _required("stored_bytes", BigInteger),
    _required("created_at", Double),
    _required("kind", String(16), server_default=""),
    _required("size", BigInteger, server_default="0"),  # of a local copy
    _required("used_at", Double, server_default="0"),
)
"""A space, a folding or a study. It can always be computed again."""

DRAFTS = Table(
    "drafts",
    METADATA,
    Column("id", String(32), primary_key=True),
    # None until it is whole, and again once the result is forgotten.
    Column("result", String(64), ForeignKey("results.key", ondelete="SET NULL"), index=True),
    _required("title", _AnyText),
    _required("stored_bytes", BigInteger),
    _required("alive_at", Double),  # when it was last written to, or 0 once nobody may write to it
)
"""One attempt to store a result. It holds the chunks, which are too many for one transaction."""

CHUNKS = Table(
    "chunks",
    METADATA,
    Column("draft", String(32), ForeignKey("drafts.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    _required("bits", Integer),  # of each item: see `statefold.storage.chunks`
    _required("data", LargeBinary),  # a Zstandard frame
)
"""A block of one of a result's arrays."""

STEPS = _part_of_result("steps")
LABELS = _part_of_result("labels")

JOBS = Table(
    "jobs",
    METADATA,
    Column("id", String(64), primary_key=True),
    _required("request", JSON),
    _required("title", _AnyText),
    _required("state", String(16), index=True),
    _required("stage", String(32)),
    _required("fraction", Double),
    _required("detail", _AnyText),
    Column("error", JSON(none_as_null=True)),
    _required("attempts", Integer),
    Column("claim", String(32)),  # names the run that owns the job; a run whose claim is gone must stop
    _required("lane", String(16)),
    _required("max_positions", Integer),  # the largest space that any of its askers may start
    Column("share", _AnyText),  # whose share of the queue it takes; none for the server's owner
    _required("address", _AnyText),
    _required("asked_at", Double),
    _required("alive_at", Double),  # when its worker last reported
    _required("polled_at", Double),
    _required("patience", Double),  # for how many seconds after a poll it goes on
)
"""The latest attempt to compute a result. Its id is the result's key, so askers share it."""

ASKERS = Table(
    "askers",
    METADATA,
    Column("job", String(64), ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True),
    Column("visitor", String(32), primary_key=True),
)
"""Who has asked for a job, and has not cancelled."""

SAVED_DOCUMENTS = Table(
    "works",
    METADATA,
    Column("kind", String(16), primary_key=True),
    Column("name", String(60), primary_key=True),
    Column("game", String(60), primary_key=True, server_default=""),  # of a document that is for one game
    _required("revision", String(32)),  # new at each save; a change must name the one that it was made to
    _required("document", Text),  # JSON, kept as text because the order of its fields matters
    _required("saved_at", Double),
)
"""A document that a user has saved. It is never evicted."""

GRAPHS = Table(
    "graphs",
    METADATA,
    Column("hash", String(64), primary_key=True),
    _required("title", _AnyText),
    _required("nodes", Integer),
    _required("edges", Integer),
    _required("data", LargeBinary),  # a Zstandard frame of what `statefold.formats.stored_graphs` writes
    _required("saved_at", Double),  # or for a temporary graph, when it was last used
    _required("visibility", String(16), server_default="unlisted"),  # see `statefold.storage.graphs.Visibility`
    _required("choices", Text, server_default="{}"),  # JSON: the `Choices` that a list opens it with
)
"""An imported graph. Its data never changes, and only a temporary one is ever evicted."""

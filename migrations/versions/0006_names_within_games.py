"""A concept's or tactic's name is unique within its game."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    # SQLite cannot change a primary key, so the table is made again.
    saved = op.get_bind().execute(sa.text("SELECT kind, name, revision, document, saved_at FROM works")).all()
    op.drop_table("works")
    works = op.create_table(
        "works",
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("name", sa.String(60), primary_key=True),
        sa.Column("game", sa.String(60), primary_key=True, server_default=""),
        sa.Column("revision", sa.String(32), nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
    )
    op.bulk_insert(works, [row._asdict() | {"game": _game_of(row.kind, row.document)} for row in saved])


def _game_of(kind: str, document: str) -> str:
    return (json.loads(document).get("game") or "") if kind in ("concept", "tactic") else ""

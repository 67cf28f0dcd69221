"""Saved patterns, recipes and tours; and finding the foldings of a space."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("results", sa.Column("space", sa.String(64)))
    op.create_index("ix_results_space", "results", ["space"])
    op.create_table(
        "works",
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("name", sa.String(60), primary_key=True),
        sa.Column("revision", sa.String(32), nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Column("saved_at", sa.Double, nullable=False),
    )

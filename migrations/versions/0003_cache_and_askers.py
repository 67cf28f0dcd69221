"""What trimming the cache needs to know of a result, and whether a job is shared."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("results", sa.Column("kind", sa.String(16), nullable=False, server_default=""))
    op.add_column("results", sa.Column("size", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column("results", sa.Column("used_at", sa.Double, nullable=False, server_default="0"))
    op.add_column("jobs", sa.Column("askers", sa.Integer, nullable=False, server_default="1"))

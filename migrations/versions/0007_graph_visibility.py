"""Who sees a graph, and what its attributes were said to mean.

Nothing tells whether an earlier graph was imported or only shown, so each becomes unlisted: it stays, and its links
open, but visitors cannot find it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("graphs", sa.Column("visibility", sa.String(16), nullable=False, server_default="unlisted"))
    op.add_column("graphs", sa.Column("choices", sa.Text, nullable=False, server_default="{}"))

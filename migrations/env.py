"""Alembic's entry point. Statefold runs it at start, and hands it the connection."""

from alembic import context

from statefold.storage.tables import METADATA

context.configure(connection=context.config.attributes["connection"], target_metadata=METADATA, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()

"""Alembic's entry point. Statefold runs it at start, and hands it the connection."""

from alembic import context

from statefold.store.tables import Base

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True
)
with context.begin_transaction():
    context.run_migrations()

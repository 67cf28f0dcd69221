import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from statefold.settings import Settings
from statefold.store.database import MIGRATIONS, Database, StoreError
from statefold.store.tables import REVISION, Base


def test_the_migrations_build_the_tables_that_the_code_expects(tmp_path):
    assert ScriptDirectory(str(MIGRATIONS)).get_heads() == [REVISION]
    with closing(Database(Settings(tmp_path))) as database, database.session() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), Base.metadata) == []


def test_a_newer_database_is_refused(tmp_path):
    Database(Settings(tmp_path)).close()
    with closing(sqlite3.connect(tmp_path / "statefold.sqlite")) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer Statefold"):
        Database(Settings(tmp_path))

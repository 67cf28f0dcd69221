import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from statefold.storage.database import MIGRATIONS
from statefold.storage.saved.documents import SavedDocuments
from statefold.storage.tables import METADATA


def migrate(store, revision):
    with store.connection() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, revision)


def test_the_migrations_build_the_tables(store):
    with store.library(), store.connection() as connection:
        assert compare_metadata(MigrationContext.configure(connection), METADATA) == []


def test_an_older_database_keeps_its_work(store):
    migrate(store, "0002")
    store.sql("""INSERT INTO works VALUES ('recipe', 'old', 'r1', '{"name": "old"}', 0)""")
    with store.library() as library:
        assert SavedDocuments(library.database).listing("recipe")["old"].revision == "r1"
    assert store.sql("SELECT * FROM alembic_version") == [(ScriptDirectory(str(MIGRATIONS)).get_current_head(),)]


@pytest.mark.parametrize("arguments", [("serve", "--port", "0"), ("cache", "--trim", "0")])
def test_a_newer_database_is_refused_untouched(store, arguments):
    def contents():
        with store.connection() as connection:
            tables = inspect(connection).get_table_names()
        file = b"" if store.url else (store.home / "statefold.sqlite").read_bytes()
        return {table: store.sql(f"SELECT * FROM {table}") for table in tables}, file

    with store.library() as library:
        library.results.save("key", "A game", "key", {"size": 1}, print)
    store.sql("UPDATE alembic_version SET version_num = '9999'")
    before, refused = contents(), store.run(*arguments)
    assert (refused.returncode, "newer Statefold" in refused.stderr) == (1, True)
    assert contents() == before

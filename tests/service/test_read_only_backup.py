"""A backup only reads the database."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest

from support.databases import Store
from support.release import RELEASES

OLD = RELEASES / "0.1.0"


def back_up_unprivileged(home, file, url=""):
    """Root may write anywhere, unless it gives up that capability."""
    limited = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*limited, sys.executable, "-m", "statefold", "backup", file]
    environment = os.environ | Store(home, url).environment
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(file.read_text())


@pytest.mark.thorough
@pytest.mark.parametrize("state", ["closed", "in use", "copied with its log"])
def test_a_read_only_folder_of_an_earlier_release_is_backed_up_whole(tmp_path, state):
    home = tmp_path / "home"
    home.mkdir()
    shutil.copy(OLD / "statefold.sqlite", home)
    with ExitStack() as stack:
        writer = stack.enter_context(closing(sqlite3.connect(home / "statefold.sqlite", isolation_level=None)))
        writer.execute("PRAGMA journal_mode=WAL")
        writer.execute("UPDATE works SET revision = 'latest'")
        if state == "copied with its log":
            home = shutil.copytree(home, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
        if state != "in use":
            writer.close()
        for path in home.iterdir():
            path.chmod(0o444)
        home.chmod(0o555)
        stack.callback(home.chmod, 0o755)
        backup = back_up_unprivileged(home, tmp_path / "backup.json")
    expected = json.loads((OLD / "backup.json").read_text())
    assert backup["works"] == [work | {"revision": "latest"} for work in expected["works"]]
    assert backup["graphs"] == expected["graphs"]


def test_postgresql_is_backed_up_with_no_data_folder_to_write_in(tmp_path, postgres):
    store = Store(tmp_path / "home", postgres.new_database())
    store.run("restore", OLD / "backup.json").check_returncode()
    (tmp_path / "locked").mkdir(0o555)
    backup = back_up_unprivileged(tmp_path / "locked/home", tmp_path / "backup.json", store.url)
    assert backup["works"] == json.loads((OLD / "backup.json").read_text())["works"]


def test_a_backup_migrates_nothing_and_refuses_a_newer_database(tmp_path):
    store = Store(tmp_path)
    shutil.copy(OLD / "statefold.sqlite", tmp_path)
    store.run("backup", tmp_path / "backup.json").check_returncode()
    assert store.sql("SELECT * FROM alembic_version") == [("0005",)]
    store.sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Statefold" in store.run("backup", tmp_path / "backup.json").stderr

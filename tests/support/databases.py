"""A real PostgreSQL of the tests' own, and a data folder with either kind of database."""

import os
import runpy
import shutil
import subprocess
import tempfile
import uuid
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg
from sqlalchemy import create_engine, text

from statefold.settings import Settings
from statefold.storage.foldings import FoldingStore
from support.commands import run
from support.server import free_port, serving

PASSWORD = "the-database-s-secret"
_find = runpy.run_path(str(Path(__file__).parents[2] / "scripts/postgres.py"))["find"]


class Cluster:
    def __init__(self, folder):
        self.programs, self._folder, self.port = _find(), folder, free_port()
        assert self.programs, "PostgreSQL is not installed. `make postgres` installs it."
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
        self._run(
            "initdb",
            "--no-sync",
            "--username=statefold",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--no-locale",
        )

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        done = subprocess.run(command, cwd=self._folder, user=self._user, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", f"-p {self.port} -h 127.0.0.1 -k '' -F")

    def stop(self):
        """As a crash would."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    @classmethod
    @contextmanager
    def running(cls):
        with tempfile.TemporaryDirectory() as folder:
            cluster = cls(Path(folder))
            cluster.start()
            try:
                yield cluster
            finally:
                cluster.stop()

    def url(self, name):
        return f"postgresql://statefold:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self, name=None):
        name = name or f"test_{uuid.uuid4().hex}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@dataclass
class Store:
    home: Path
    url: str | None = None

    @property
    def environment(self):
        return {"STATEFOLD_HOME": str(self.home), "STATEFOLD_DATABASE_URL": self.url or ""}

    def library(self, **settings):
        return closing(FoldingStore(Settings(home=self.home, database_url=self.url, **settings)))

    def serving(self, **options):
        return serving(self.home, **self.environment, **options)

    def run(self, *arguments, **environment):
        return run(*arguments, **self.environment, **environment)

    @contextmanager
    def connection(self):
        self.home.mkdir(exist_ok=True)
        url = self.url.replace("://", "+psycopg://") if self.url else f"sqlite:///{self.home}/statefold.sqlite"
        engine = create_engine(url)
        with engine.begin() as connection:
            yield connection
        engine.dispose()

    def sql(self, statement, **values):
        with self.connection() as connection:
            result = connection.execute(text(statement), values)
            return [tuple(row) for row in result] if result.returns_rows else result.rowcount

"""The compose file's own commands and settings, run as plain processes."""

import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx
import psycopg
import pytest
import yaml
from psycopg import sql

from support.server import KEEPER, TOKEN, Server, free_port, wait_for

ROOT = Path(__file__).parents[2]
GIVEN = {"STATEFOLD_TOKEN": TOKEN, "POSTGRES_PASSWORD": 'p@ss:w/rd #?%41 $x"é'}


def interpolated(environment):
    """As compose does it: within each value, once the file is parsed."""
    variable = re.compile(r"\$\{(\w+):(?:-([^}]*)|\?[^}]*)\}")
    return {name: variable.sub(lambda m: GIVEN.get(m[1], m[2]), value) for name, value in environment.items()}


@pytest.mark.thorough
def test_the_app_a_worker_and_postgresql_serve_together(postgres, tmp_path):
    port = free_port()
    text = (ROOT / "docker-compose.yml").read_text()
    # In place of the containers' own network.
    for inside, here in (("database:5432", f"127.0.0.1:{postgres.port}"), ("5432", postgres.port), ("8000", port)):
        text = text.replace(inside, str(here))
    services = {name: each for name, each in yaml.safe_load(text)["services"].items() if "profiles" not in each}
    database = services.pop("database")
    initial = interpolated(database["environment"])
    user = f"user_{port}"  # as the tests' cluster has its own `statefold`, with a plain password
    with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
        names = sql.Identifier(user), sql.Identifier(initial["POSTGRES_DB"])
        connection.execute(sql.SQL("CREATE USER {} PASSWORD {}").format(names[0], initial["POSTGRES_PASSWORD"]))
        connection.execute(sql.SQL("CREATE DATABASE {1} OWNER {0}").format(*names))
    _, program, *arguments = database["healthcheck"]["test"]
    subprocess.run([postgres.programs / program, *arguments], check=True)

    with ExitStack() as stack, httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        processes = {}
        for name, service in services.items():
            settings = interpolated(service["environment"])
            url = settings["STATEFOLD_DATABASE_URL"]
            settings["STATEFOLD_DATABASE_URL"] = url.replace(f"//{initial['POSTGRES_USER']}", f"//{user}")
            program, *arguments = service["command"]
            processes[name] = stack.enter_context(
                subprocess.Popen(
                    [Path(sys.executable).parent / program, *arguments],
                    env=os.environ | settings | {"STATEFOLD_HOME": str(tmp_path / name)},
                    stderr=stack.enter_context((tmp_path / f"{name}.log").open("w")),
                )
            )
            stack.callback(processes[name].terminate)

        def healthy():
            with suppress(httpx.TransportError):
                return client.get("/api/health").is_success

        wait_for(healthy)
        app, worker = (Server(processes[name], "", client, tmp_path / f"{name}.log") for name in ("app", "worker"))
        assert app.compute(game="tic-tac-toe")["state"] == "done"
        assert len(client.get("/api/games/tic-tac-toe/picture?step=7").json()["nodes"]) == 39
        assert (len(app.events("job started")), len(worker.events("job started"))) == (0, 1)
        saving = {"document": {"name": "mine"}}
        assert [client.post("/api/works/recipe", json=saving, headers=h).status_code for h in ({}, KEEPER)] == [
            401,
            200,
        ]

        job = client.post("/api/jobs", json={"game": "five-mens-morris"}).json()
        app.job_when(job, lambda now: now["state"] == "running")
        worker.process.send_signal(signal.SIGTERM)
        assert (worker.process.wait(), client.get(f"/api/jobs/{job['id']}").json()["state"]) == (0, "queued")
    assert not list(tmp_path.glob("*/*.sqlite"))

"""Whatever breaks, saved work stays, and a result is served whole or not at all."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest

from support.databases import PASSWORD, Store
from support.server import wait_for

START = "BWBW.B.W..WB....:b"
"""From here five men's morris takes long enough to be caught in the middle."""
SLOW, FOLDING = {"game": "five-mens-morris", "from": START}, f"/api/games/five-mens-morris/folding?from={START}"
MINE = {"document": {"name": "mine"}}


@pytest.fixture(scope="module")
def sizes(folded):
    return [step.positions for step in folded("five-mens-morris", START).steps()]


def served(server):
    return [step["positions"] for step in server.client.get(FOLDING).raise_for_status().json()["steps"]]


def saved(server):
    return [work["name"] for work in server.client.get("/api/works/recipe").json()["works"] if work["revision"]]


def caught_midway(server):
    server.client.post("/api/works/recipe", json=MINE).raise_for_status()
    job = server.client.post("/api/jobs", json=SLOW).json()
    server.job_when(job, lambda now: now["stage"] in ("enumerating", "folding"))
    return job


@pytest.mark.thorough
def test_the_worker_is_killed(store, sizes):
    with store.serving() as server:
        job = caught_midway(server)
        server.worker().kill()
        assert server.client.get(FOLDING).status_code == 409
        assert server.job_when(job, lambda now: now["state"] != "running")["state"] == "done"
        assert (served(server), saved(server), store.sql("SELECT attempts FROM jobs")) == (sizes, ["mine"], [(2,)])


@pytest.mark.thorough
def test_the_server_is_killed(store, sizes):
    with store.serving() as server:
        job, worker = caught_midway(server), server.worker()
        server.process.kill()
        wait_for(lambda: store.sql("SELECT state FROM jobs") == [("queued",)])
        wait_for(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    with store.serving() as server:
        assert server.job_when(job, lambda now: now["state"] not in ("queued", "running"))["state"] == "done"
        assert (served(server), saved(server)) == (sizes, ["mine"])


@pytest.mark.thorough
def test_a_command_is_killed_while_it_stores_and_then_a_copy_in_use_is_damaged(store, sizes):
    command = [sys.executable, "-m", "statefold", "steps", "five-mens-morris", "--from", START]
    with store.serving() as server:
        server.client.post("/api/works/recipe", json=MINE).raise_for_status()
        with subprocess.Popen(command, env=os.environ | store.environment, stderr=subprocess.DEVNULL) as process:
            wait_for(lambda: list(store.home.glob("copies/*")))
            process.kill()
        assert server.client.get(FOLDING).status_code == 409 or served(server) == sizes
        assert server.compute(**SLOW)["state"] == "done"
        assert (served(server), saved(server)) == (sizes, ["mine"])

        boards = f"/api/games/five-mens-morris/gallery/boards?from={START}&step=9&offset=999"
        before, copies = server.client.get(boards).json(), [p for p in store.home.glob("copies/*") if not p.suffix]
        assert max(copy.stat().st_size for copy in copies) > 8 << 20, "so small a copy is read, not mapped"
        for copy in copies:
            with copy.open("r+b") as file:
                file.write(bytes(copy.stat().st_size))
        assert server.client.get(boards).json() == before
        for copy in copies:
            os.truncate(copy, 10)
        assert server.client.get(boards).json() == before


@pytest.mark.thorough
def test_the_database_is_restarted(tmp_path, postgres, sizes):
    with Store(tmp_path / "home", postgres.new_database()).serving() as server:
        job = caught_midway(server)
        postgres.stop()
        try:
            for reply in (server.client.get("/api/health"), server.client.post("/api/works/recipe", json=MINE)):
                assert (reply.status_code, reply.json()["error"]["code"]) == (503, "store-failed")
                assert PASSWORD not in reply.text
            wait_for(lambda: server.events("store failed"))
        finally:
            postgres.start()
        assert server.job_when(job, lambda now: now["state"] not in ("queued", "running"))["state"] == "done"
        assert (served(server), saved(server)) == (sizes, ["mine"])
    assert PASSWORD not in server.log.read_text()


@pytest.mark.thorough
@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="only Linux can limit a running process's files")
def test_the_disk_is_full(store):
    """A limit on the size of files fails writes as a full disk does, and needs no privilege."""

    def limit(process, size):
        process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

    with store.serving() as server:
        client, processes = server.client, [server.worker(), psutil.Process(server.process.pid)]
        client.post("/api/works/recipe", json=MINE).raise_for_status()
        server.compute(game="pong-hau-ki")
        limit(processes[0], 4_000_000)
        failed = server.compute(**SLOW)
        assert (failed["state"], failed["error"]["code"]) == ("failed", "store-failed")
        assert "File too large" in failed["error"]["message"]
        assert client.get(FOLDING).status_code == 409
        assert not list(store.home.glob("copies/*.part"))

        limit(processes[1], 20_000)
        if store.url:  # its disk is not ours to fill, so a division by zero fails the write
            store.sql("ALTER TABLE works ADD CONSTRAINT no_room CHECK (1 / (length(name) - 5) <> 9)")
        renaming = {"document": {"name": "other"}, "replacing": client.get("/api/works/recipe").json()["works"][0]}
        assert client.post("/api/works/recipe", json=renaming).status_code == 503
        assert (saved(server), client.get("/api/games/pong-hau-ki/picture").status_code) == (["mine"], 200)

        for process in processes:
            limit(process, psutil.RLIM_INFINITY)
        assert server.compute(**SLOW)["state"] == "done"


@pytest.mark.thorough
def test_servers_and_commands_migrate_at_once_and_thirty_people_share_one_computation(store, tmp_path):
    # Machines that share a PostgreSQL share no folder, and so no lock file.
    stores = [Store(tmp_path / f"home-{i}", store.url) if store.url else store for i in range(4)]
    with ExitStack() as stack, ThreadPoolExecutor(30) as threads:
        commands = [threads.submit(each.run, "cache") for each in stores[2:]]
        servers = list(
            threads.map(lambda each: stack.enter_context(each.serving(STATEFOLD_LOG_LEVEL="info")), stores[:2])
        )
        assert [command.result().stderr for command in commands] == ["", ""]

        def person(number):
            server = servers[number % 2]
            assert (
                server.compute(game="lose-tic-tac-toe", symmetry=["on", "off", "simple"][number % 3])["state"] == "done"
            )
            return len(server.client.get("/api/games/lose-tic-tac-toe/picture?step=9").json()["nodes"])

        assert list(threads.map(person, range(30))) == [52] * 30
        assert sum(len(server.events("folding")) for server in servers) == 1

import shutil

import psutil
import pytest

from support.server import serving, wait_for

FIVE = {"game": "five-mens-morris"}


def under_way(job):
    return job["stage"] in ("enumerating", "folding")


@pytest.mark.thorough
def test_a_job_is_shared_reports_progress_and_can_be_cancelled(store):
    with store.serving() as server:
        job = server.client.post("/api/jobs", json={"game": "six-mens-morris"}).json()
        assert (
            server.client.post("/api/jobs", json={"game": "six-mens-morris", "symmetry": "off"}).json()["id"]
            == job["id"]
        )
        assert server.job_when(job, under_way)["detail"]
        assert server.compute(game="pong-hau-ki")["state"] == "done"
        assert server.client.delete(f"/api/jobs/{job['id']}").json()["state"] == "cancelled"
        worker = server.worker()
        wait_for(lambda: worker.cpu_percent(0.5) < 10)
        assert server.client.get("/api/games/six-mens-morris/folding").status_code == 409
        assert server.client.post("/api/jobs", json={"game": "six-mens-morris"}).json()["state"] in (
            "queued",
            "running",
        )
    assert not psutil.pid_exists(worker.pid)


@pytest.mark.usually_on("sqlite")
def test_a_space_past_the_limit_fails_its_job_with_advice(store):
    with store.serving(STATEFOLD_MAX_POSITIONS="1000") as server:
        job = server.compute(game="tic-tac-toe", symmetry="off", **{"from": "XO......."})
        assert job["state"] == "done"
        job = server.compute(**FIVE)
        assert (job["state"], job["error"]["code"]) == ("failed", "too-large")
        assert "Start from a later position" in job["error"]["message"]


@pytest.mark.thorough
def test_results_outlive_a_restart_and_their_local_copies(store):
    home, path = store.home, "/api/games/tic-tac-toe/picture?step=7"
    with store.serving() as server:
        server.compute(game="tic-tac-toe")
        before = server.client.get(path).json()
    shutil.rmtree(home / "copies")
    with store.serving() as server:
        assert server.client.get(path).json() == before


def test_the_data_folder_can_be_deleted_while_the_server_runs(tmp_path):
    with serving(tmp_path / "home") as server:
        server.compute(game="tic-tac-toe")
        shutil.rmtree(tmp_path / "home", ignore_errors=True)
        assert server.compute(game="pong-hau-ki")["state"] == "done"
        assert server.client.get("/api/games/pong-hau-ki/folding").status_code == 200

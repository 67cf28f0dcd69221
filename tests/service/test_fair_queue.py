"""One visitor cannot take the server from a class. Every visitor here has the same address unless it is said."""

import itertools
from contextlib import ExitStack

import httpx
import pytest

from statefold.storage.jobs.claims import JobClaims
from statefold.storage.jobs.lanes import Lanes
from statefold.storage.jobs.queue import Queue, Request
from support.databases import Store
from support.server import KEEPER, PATIENCE, TOKEN, wait_for

HUGE = {"game": "connect-four-5x5"}
TTT = {"game": "tic-tac-toe"}


def small_jobs():
    """Each is a job of its own."""
    return (TTT | {"study": {"kind": "offence", "lookahead": number}} for number in itertools.count())


def long_job(seed):
    """A small space, but minutes of work."""
    schooling = {"learner": "hoyle", "seed": seed, "contests": 2000}
    return {"game": "mnk-4-3-3", "study": {"kind": "training", "schooling": schooling}}


@pytest.fixture
def visitor():
    """Opens a server as a new browser does."""
    with ExitStack() as stack:

        def arrive(server, **headers):
            client = httpx.Client(base_url=server.url, headers=headers, timeout=PATIENCE, trust_env=False)
            stack.enter_context(client).get("/api/access")
            return client

        yield arrive


def ask(client, request, **options):
    return client.post("/api/jobs", json=request, **options).raise_for_status().json()


def listed(server):
    return server.client.get("/api/jobs", headers=KEEPER).raise_for_status().json()["jobs"]


def lanes(server):
    return sorted((job["lane"], job["state"]) for job in listed(server))


@pytest.mark.thorough
def test_a_small_job_passes_large_and_long_ones(tmp_path, visitor):
    with Store(tmp_path / "home").serving(STATEFOLD_TOKEN=TOKEN, STATEFOLD_JOB_PATIENCE="600") as server:
        for game in ("connect-four-5x5", "connect-four-6x4"):
            ask(server.client, {"game": game}, headers=KEEPER)
        greedy = visitor(server)
        for seed in range(2):
            ask(greedy, long_job(seed))
        busy = [("large", "queued"), ("large", "running"), ("medium", "queued"), ("medium", "running")]
        wait_for(lambda: lanes(server) == busy)
        assert server.compute(game="pong-hau-ki")["state"] == "done"
        assert lanes(server) == busy


@pytest.mark.thorough
def test_a_job_that_nobody_polls_stops_and_a_late_poll_starts_it_again(store):
    with store.serving(STATEFOLD_JOB_PATIENCE="1") as server:
        job = ask(server.client, HUGE)
        server.job_when(job, lambda now: now["stage"] == "enumerating")
        wait_for(lambda: store.sql("SELECT state FROM jobs") == [("queued",)] and listed(server) == [])
        worker = server.worker()
        wait_for(lambda: worker.cpu_percent(0.5) < 10)
        server.job_when(job, lambda now: now["state"] == "running")


def test_a_program_that_polls_seldom_is_waited_for(store):
    with store.library() as library:
        queue = Queue(library)
        job = queue.ask(Request("tic-tac-toe")).id
        for waiting in ([], [job], [job]):
            store.sql("UPDATE jobs SET polled_at = polled_at - 300")
            assert [each.id for each in queue.listing()] == waiting
            assert queue.poll(job).state == "queued"
        assert JobClaims(library.database).take(Lanes()).job == job


@pytest.mark.thorough
def test_a_visitor_and_an_address_each_have_a_share_of_the_queue(store, visitor):
    settings = {"STATEFOLD_TOKEN": TOKEN, "STATEFOLD_MAX_JOBS": "16", "STATEFOLD_JOB_PATIENCE": "600"}
    with store.serving(arguments=["--no-worker"], **settings) as server:
        jobs = small_jobs()

        def admitted(post):
            return [post("/api/jobs", json=next(jobs)).status_code for _ in range(3)].count(200)

        greedy = visitor(server)
        assert admitted(greedy.post) == 2
        assert admitted(lambda path, json: httpx.post(server.url + path, json=json, trust_env=False)) == 2
        assert [admitted(visitor(server).post) for _ in range(5)] == [2, 2, 2, 2, 0]
        assert greedy.post("/api/jobs", json=next(small_jobs())).status_code == 200, "joining takes no place"
        assert admitted(visitor(server, **KEEPER).post) == 3
        assert admitted(visitor(server, **{"x-forwarded-for": "192.0.2.7"}).post) == 1


def test_only_those_who_asked_cancel_a_job_and_the_token_stops_any(store, visitor):
    with store.serving(arguments=["--no-worker"], STATEFOLD_TOKEN=TOKEN, STATEFOLD_JOB_PATIENCE="600") as server:
        ann, ben, stranger = (visitor(server) for _ in range(3))
        teacher = visitor(server, **KEEPER)

        def cancelling(job, *clients, **query):
            return [client.delete(f"/api/jobs/{job['id']}", params=query).json()["state"] for client in clients]

        assert cancelling(ask(ann, TTT), stranger, ann) == ["queued", "cancelled"]
        ask(ann, TTT)
        assert cancelling(ask(ann, TTT), ann) == ["cancelled"]
        ask(ann, TTT)
        assert cancelling(ask(ben, TTT), ann, ann, stranger, ben) == ["queued", "queued", "queued", "cancelled"]

        ask(ann, TTT)
        ask(teacher, TTT)
        (job,) = listed(server)
        assert (job["title"], job["askers"], job["address"]) == ("Tic-tac-toe", 2, "127.0.0.1")
        assert ann.get("/api/jobs").status_code == 401
        assert cancelling(job, teacher, only_mine=True) == ["queued"]
        assert cancelling(job, teacher) == ["cancelled"]
        assert "has stopped this work" in ann.get(f"/api/jobs/{job['id']}").json()["error"]["message"]
        assert listed(server) == []


def test_a_large_catalogue_game_needs_the_token_by_default_but_not_on_ones_own_computer(tmp_path):
    store = Store(tmp_path / "home")
    with store.serving(arguments=["--no-worker"], STATEFOLD_TOKEN=TOKEN) as server:
        assert ask(server.client, HUGE)["error"]["code"] == "needs-token"
        assert ask(server.client, {"game": "six-mens-morris"})["state"] == "queued"
        assert [ask(server.client, HUGE, headers=headers)["state"] for headers in (KEEPER, {})] == ["queued"] * 2
    with store.serving(arguments=["--no-worker"]) as own:
        assert ask(own.client, {"game": "connect-four-6x4"})["state"] == "queued"
        assert {ask(own.client, job)["state"] for job in itertools.islice(small_jobs(), 50)} == {"queued"}


@pytest.mark.usually_on("postgresql")
def test_a_space_that_proves_large_needs_the_token_and_is_then_everybodys(store):
    request = TTT | {"from": "X........"}
    with store.serving(STATEFOLD_TOKEN=TOKEN, STATEFOLD_MAX_VISITOR_POSITIONS="300") as server:
        refusal = server.compute(**request)["error"]
        assert (refusal["code"], "more than 300 positions" in refusal["message"]) == ("needs-token", True)
        job = ask(server.client, request, headers=KEEPER)
        assert server.job_when(job, lambda now: now["state"] not in ("queued", "running"))["state"] == "done"
        assert server.compute(**request, study={"kind": "offence"})["state"] == "done"
        assert server.compute(**request, recipe="selective")["error"]["code"] == "needs-token"

"""One visitor's requests must not take the server's memory, or its threads, from the others."""

import gc
import json
import socket
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import combinations, pairwise
from threading import Event

import anyio
import pytest
import uvicorn
from httpx import Client

from statefold.documents import as_data
from statefold.engine.folding.loading import built_in_recipe
from statefold.explain.questions import Selection
from statefold.formats.reading import read_graph
from statefold.progress import silent
from statefold.server.app import routed_app
from statefold.server.concurrency import AT_ONCE, KINDS, FairLimiter
from statefold.server.routes import exports, foldings
from statefold.server.service import Service
from statefold.settings import Settings
from statefold.storage.jobs.queue import Request, resolve_request
from statefold.storage.studies import Studies
from statefold.views.inspection import inspect_position
from statefold.views.memo import Memo
from support.server import packed, wait_for

TTT = "/api/games/tic-tac-toe"


def painted(points, size=9):
    cells = "".join("m" if point in points else "?" for point in range(size))
    return packed(json.dumps({"signs": [{"cells": cells}]}).encode())


@contextmanager
def traced():
    """Gives a function for the bytes held, and the most that were. Cycles count as held."""
    gc.disable()
    tracemalloc.start()
    try:
        yield tracemalloc.get_traced_memory
    finally:
        tracemalloc.stop()
        gc.enable()


@pytest.fixture
def service(home):
    service = Service(Settings(home=home, max_memory=320_000_000), worker=False, public=False)
    yield service
    service.close()


@pytest.fixture
def client(home, folded):
    """Of a server in this process, whose routes a test can hold up."""
    folded("tic-tac-toe")
    server = uvicorn.Server(uvicorn.Config(routed_app(Settings(home=home), worker=False), log_config=None))
    with socket.create_server(("127.0.0.1", 0), backlog=128) as listener, ThreadPoolExecutor(1) as thread:
        thread.submit(server.run, [listener])
        try:
            with Client(base_url=f"http://127.0.0.1:{listener.getsockname()[1]}", timeout=20, trust_env=False) as http:
                yield http
        finally:
            server.should_exit = True


def send(client, target):
    """Gives the connection, with the reply unread."""
    connection = socket.create_connection((client.base_url.host, client.base_url.port), timeout=60)
    connection.sendall(f"GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return connection


class Gate:
    """Holds up the calls of a function until it is opened, and counts them."""

    def __init__(self, monkeypatch, owner, name):
        self.calls = []
        self.opened = Event()
        function = getattr(owner, name)

        def held(*arguments, **options):
            self.calls.append(arguments)
            self.opened.wait(60)
            return function(*arguments, **options)

        monkeypatch.setattr(owner, name, held)


@pytest.mark.parametrize(
    ("kind", "target", "owner", "name"),
    [
        ("exporting", f"{TTT}/export?step=9", exports, "export_file"),
        ("filtering", f"{TTT}/gallery/boards?has={painted([0])}", foldings.Selection, "gallery"),
    ],
    ids=["exports", "filters"],
)
def test_45_slow_requests_take_turns_and_delay_no_other_kind(client, monkeypatch, kind, target, owner, name):
    gate = Gate(monkeypatch, owner, name)
    with ExitStack() as stack:
        stack.callback(gate.opened.set)
        waiting = [stack.enter_context(send(client, target)) for _ in range(45)]
        wait_for(lambda: len(gate.calls) >= AT_ONCE[kind])
        assert client.get("/api/health").status_code == 200
        assert client.get(f"{TTT}/picture", params={"step": 9}).status_code == 200
        assert len(gate.calls) == AT_ONCE[kind]
        gate.opened.set()
        assert {connection.recv(12) for connection in waiting} == {b"HTTP/1.1 200"}


def test_work_is_not_begun_for_a_client_that_has_hung_up(client, monkeypatch):
    gate = Gate(monkeypatch, exports, "export_file")
    with send(client, f"{TTT}/export?step=9"):
        wait_for(lambda: gate.calls)
        for _ in range(5):
            send(client, f"{TTT}/export?step=9").close()
        client.get(f"{TTT}/folding")
        gate.opened.set()
        client.get(f"{TTT}/export?step=9").raise_for_status()
    assert len(gate.calls) == 2


def test_a_second_address_does_not_wait_for_all_that_the_first_has_asked():
    served = []

    async def ask(limiter, address):
        async with limiter.turn(address):
            served.append(address)
            await anyio.wait_all_tasks_blocked()

    async def crowd():
        limiter = FairLimiter(1)
        async with anyio.create_task_group() as tasks:
            for address in ["greedy"] * 4 + ["other"]:
                tasks.start_soon(ask, limiter, address)

    anyio.run(crowd)
    assert served == ["greedy", "other", "greedy", "greedy", "greedy"]


def test_every_route_that_is_given_a_kind_exists(home):
    paths = routed_app(Settings(home=home)).openapi()["paths"]
    documented = {operation["operationId"] for path in paths.values() for operation in path.values()}
    assert set(KINDS) - documented == {"preview_image"}


def test_the_end_of_a_long_chain_is_inspected_in_little_memory(service):
    chain = "".join(f"n{a},n{b}\n" for a, b in pairwise(range(5_000)))
    request = Request(service.store.graphs.keep(read_graph(f"source,target\n{chain}".encode(), "chain.csv")))
    folded = service.store.fold(resolve_request(request, service.store.graphs))
    with traced() as memory:
        found = inspect_position(folded, "n4999", folded.last_step)
        assert memory()[1] < 5_000_000  # a path for each node is 100 MB
    assert [holder.board.notation for holder in found.whereabouts.holders] == ["n0"]
    assert (len(found.way), found.way_length) == (300, 5_000)


def test_filters_on_several_foldings_share_one_budget(service, folded):
    filters = [painted(points, 16) for points in combinations(range(4), 2)]
    requests = [Request("five-mens-morris", symmetry=symmetry) for symmetry in ("on", "simple", "off")]
    folded("five-mens-morris")
    with traced() as memory:
        for request in requests:
            for has in filters:
                assert service.studies(request).contrast(Selection(scope="positions", has=has)).roots.size
        assert memory()[0] < 320_000_000 / 8 + 5_000_000


def test_a_folding_is_freed_as_soon_as_newer_ones_push_it_out(service, folded):
    def opened(number):
        """A recipe's name is no part of its result, so nothing is folded."""
        recipe = as_data(built_in_recipe("default")) | {"name": f"take-{number}"}
        return service.folded(Request("tic-tac-toe", recipe=packed(json.dumps(recipe).encode())))

    folded("tic-tac-toe")
    with traced():
        alive = weakref.WeakSet(opened(number) for number in range(30))
        assert len(alive) == 24


@pytest.mark.parametrize(("name_length", "most_held"), [(4, 6), (4_000, 3)], ids=["small", "large"])
def test_imported_graphs_stay_open_only_while_their_bytes_fit(home, name_length, most_held):
    """The budget is 1 MB, and a large graph's names take 0.3 MB."""

    def study(service, number):
        names = [f"{number}-{node}".ljust(name_length, "x") for node in range(75)]
        edges = "".join(f"{a},{b}\n" for a, b in pairwise(names))
        request = Request(service.store.graphs.keep(read_graph(f"source,target\n{edges}".encode(), "chain.csv")))
        spec = resolve_request(request, service.store.graphs)
        Studies(service.store, spec, service.store.fold(spec), silent).primer()
        return weakref.ref(service.folded(request).game.graph)

    with closing(Service(Settings(home=home, max_memory=8_000_000), worker=False, public=False)) as service:
        graphs = [study(service, number) for number in range(6)]
        gc.collect()
        assert sum(graph() is not None for graph in graphs) == most_held


def test_a_memo_keeps_the_latest_values_that_fit_and_one_that_does_not():
    memo = Memo(entries=4, budget=100)
    made = []
    for size in (40, 41, 40, 42, 40, 41, 500, 500, 41):
        memo.get(size, lambda size=size: made.append(size) or size, int)
    assert made == [40, 41, 42, 41, 500, 41]

"""Fifty people browsing six men's morris on PostgreSQL for ten minutes, while jobs run; and then one visitor's
bursts of costly requests.

Each person acts every one to three seconds, as the pages would, and seldom asks what another has.
`LOAD_SECONDS` shortens it.

The server keeps its latest foldings open, and the jobs would take minutes to fill that cache. So it is filled first,
and what that costs is reported. The run then shows whether memory stays level as new foldings replace the old.
"""

import asyncio
import gzip
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Awaitable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

import httpx
import numpy as np
import psutil

from benchmarks.bursts import GAME, measure_bursts, new_recipe, own_megabytes, report_growth
from benchmarks.harness import environment, postgresql, report, running
from statefold.engine.folding.loading import built_in_recipe
from statefold.links import packed
from statefold.server.service import MOST_OPEN_FOLDINGS

PEOPLE = 50
SECONDS = float(os.environ.get("LOAD_SECONDS", "600"))

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class Crowd:
    def __init__(self, url: str, labels: list[str]):
        self.url = url
        self.labels = labels
        self.until = time.monotonic() + SECONDS
        self.times: list[float] = []
        self.outcomes: Counter[str] = Counter()

    async def _get(self, idle: list[Connection], path: str, **parameters: Any) -> bytes:
        """By hand, because a client library here took over half as much processor as the server that it measured."""
        began = time.perf_counter()
        address = urlsplit(self.url)
        reader, writer = idle.pop() if idle else await asyncio.open_connection(address.hostname, address.port)
        target = f"/api/games/{GAME}/{path}?{urlencode(parameters, doseq=True)}"
        writer.write(f"GET {target} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        body = await reader.readexactly(int(head.partition(b"content-length:")[2].split()[0]))
        self.times.append(1000 * (time.perf_counter() - began))
        idle.append((reader, writer))
        if not head.startswith(b"http/1.1 200"):
            raise ConnectionError(f"{target}: {body!r}")
        return gzip.decompress(body) if b"content-encoding: gzip" in head else body

    async def _browse(self, idle: list[Connection], chance: random.Random) -> None:
        async def act(*requests: Awaitable[bytes]) -> bytes:
            replies = await asyncio.gather(*requests)
            await asyncio.sleep(chance.uniform(1, 3))
            return replies[0]

        get = partial(self._get, idle)
        view = {"step": chance.randint(1, 42)}
        label = {"step": 42, "scope": "made", "where": chance.choice(self.labels)}
        await act(get("gallery/table", scope="positions", split=["stage", "pattern", "winner"], **view))
        total = json.loads(await act(get("gallery/table", split="label", **label), get("concepts", **label)))["total"]
        page = json.loads(await act(get("gallery/boards", offset=chance.randrange(total["on"]), limit=120, **label)))
        position = page["exhibits"][0]["board"]["notation"]
        made = page["exhibits"][0]["made"]
        group = f"{position}@{made}"
        await act(
            get("picture", focus=position, at=position, step=made),
            get("position", at=position, step=made),
            get("sequence", group=group),
            get("offence", at=position),
        )
        await act(get("picture", step=made, **{"in": group}), get("position", at=position, **view))

    async def person(self, seed: int) -> None:
        chance = random.Random(seed)
        idle = list[Connection]()
        await asyncio.sleep(chance.uniform(0, 10))
        while time.monotonic() < self.until:
            try:
                await self._browse(idle, chance)
            except (OSError, EOFError) as error:
                self.outcomes["errors"] += 1
                if self.outcomes["errors"] < 5:
                    print(f"  {error!r}")
                await asyncio.sleep(1)
        for _, writer in idle:
            writer.close()

    async def fold(self) -> None:
        """One new recipe after another, each folded from the first step and then opened."""
        async with httpx.AsyncClient(base_url=self.url, timeout=60, trust_env=False) as client:
            for number in count():
                recipe = new_recipe(number)
                job = (await client.post("/api/jobs", json={"game": GAME, "recipe": recipe})).json()
                while job["state"] in ("queued", "running"):
                    if time.monotonic() > self.until:
                        return
                    await asyncio.sleep(0.4)
                    job = (await client.get(f"/api/jobs/{job['id']}")).json()
                opened = await client.get(f"/api/games/{GAME}/gallery/table", params={"recipe": recipe, "step": 42})
                self.outcomes["jobs done" if opened.is_success else "errors"] += 1

    async def watch(self, server: psutil.Process) -> list[list[float]]:
        """The server's and the worker's own memory, apart from mapped results, in MB."""
        samples = []
        while time.monotonic() < self.until:
            samples.append([own_megabytes(process) for process in (server, *server.children())])
            await asyncio.sleep(1)
        return samples

    async def gather(self, server: psutil.Process) -> list[list[float]]:
        watching = asyncio.create_task(self.watch(server))
        await asyncio.gather(self.fold(), *map(self.person, range(PEOPLE)))
        return await watching


def _fill_open_foldings(server: psutil.Process, client: httpx.Client) -> None:
    """Under each new name, the default recipe is opened again without being folded again."""

    def open_copy(number: int) -> None:
        recipe = packed(built_in_recipe("default").model_copy(update={"name": f"copy-{number}"}))
        client.get(f"/api/games/{GAME}/gallery/table", params={"recipe": recipe, "step": 42}).raise_for_status()

    before = own_megabytes(server)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(open_copy, range(MOST_OPEN_FOLDINGS)))
    after = own_megabytes(server)
    print(f"  opening {MOST_OPEN_FOLDINGS} foldings takes the server from {before:.0f} to {after:.0f} MB")


def measure_crowd(home: Path, settings: dict[str, str]) -> None:
    with running(home, hosted=True, **settings) as (process, client):
        server = psutil.Process(process.pid)
        chapters = client.get(f"/api/games/{GAME}/guide").json()["labels"]
        _fill_open_foldings(server, client)
        crowd = Crowd(str(client.base_url), [chapter["gallery"]["where"][0] for chapter in chapters])
        memory = np.array(asyncio.run(crowd.gather(server)))
    report("a request, median", crowd.times, "ms")
    report("a request, 95th percentile", crowd.times, "ms", 150, percentile=95)
    report("errors", [crowd.outcomes["errors"]], "", 0)
    print(f"  {crowd.outcomes['jobs done']} foldings finished meanwhile")
    for name, column in zip(("server", "worker"), memory.T, strict=True):
        report_growth(name, column)


def run(folder: Path) -> None:
    home = folder / "load"
    with postgresql() as url:
        settings = {"STATEFOLD_DATABASE_URL": url, "STATEFOLD_MAX_CACHE": "2GB"}
        warming = [sys.executable, "-m", "statefold", "warm", GAME]
        subprocess.run(warming, env=environment(home, **settings), check=True, capture_output=True)
        measure_crowd(home, settings)
        measure_bursts(home, settings)

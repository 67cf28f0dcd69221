"""Fifty people browsing six men's morris on PostgreSQL for ten minutes, while jobs run.

Each acts every one to three seconds, as the pages would, and seldom asks what another has. `LOAD_SECONDS` shortens it.
"""

import asyncio
import base64
import json
import os
import random
import subprocess
import sys
import time
import zlib
from collections import Counter
from itertools import count
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import psutil

from benchmarks.harness import environment, postgresql, report, running
from statefold.documents import as_data
from statefold.folding.loading import built_in_recipe

GAME, PEOPLE = "six-mens-morris", 50
SECONDS = float(os.environ.get("LOAD_SECONDS", "600"))


class Crowd:
    def __init__(self, url: str, labels: list[str]):
        self.url, self.labels, self.until = url, labels, time.monotonic() + SECONDS
        self.times: list[float] = []
        self.outcomes: Counter[str] = Counter()

    async def _get(self, client: httpx.AsyncClient, path: str, **parameters: Any) -> Any:
        began = time.perf_counter()
        reply = await client.get(f"/api/games/{GAME}/{path}", params=parameters)
        self.times.append(1000 * (time.perf_counter() - began))
        return reply.raise_for_status().json()

    async def _browse(self, client: httpx.AsyncClient, chance: random.Random) -> None:
        async def act(*requests: Any) -> list[Any]:
            replies = await asyncio.gather(*requests)
            await asyncio.sleep(chance.uniform(1, 3))
            return replies

        view = {"step": chance.randint(1, 42)}
        label = {"step": 42, "scope": "made", "where": chance.choice(self.labels)}
        await act(self._get(client, "gallery/table", scope="positions", split=["stage", "pattern", "winner"], **view))
        table, _ = await act(
            self._get(client, "gallery/table", split="label", **label), self._get(client, "concepts", **label)
        )
        (page,) = await act(
            self._get(client, "gallery/boards", offset=chance.randrange(table["total"]["on"]), limit=120, **label)
        )
        position, made = page["exhibits"][0]["board"]["notation"], page["exhibits"][0]["made"]
        group = f"{position}@{made}"
        await act(
            self._get(client, "picture", focus=position, at=position, step=made),
            self._get(client, "position", at=position, step=made),
            self._get(client, "sequence", group=group),
            self._get(client, "offence", at=position),
        )
        await act(
            self._get(client, "picture", step=made, **{"in": group}), self._get(client, "position", at=position, **view)
        )

    async def person(self, seed: int) -> None:
        chance = random.Random(seed)
        await asyncio.sleep(chance.uniform(0, 10))
        async with httpx.AsyncClient(base_url=self.url, timeout=60, trust_env=False) as client:
            while time.monotonic() < self.until:
                try:
                    await self._browse(client, chance)
                except httpx.HTTPError as error:
                    self.outcomes["errors"] += 1
                    print(f"  {error!r}")

    async def fold(self) -> None:
        """One new recipe after another, each folded from the first step."""
        async with httpx.AsyncClient(base_url=self.url, timeout=60, trust_env=False) as client:
            for number in count():
                recipe = as_data(built_in_recipe("default"))
                recipe["patterns"]["goal"]["caption"] = f"Take {number}"
                packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(recipe).encode(), wbits=-15)).decode()
                job = (await client.post("/api/jobs", json={"game": GAME, "recipe": f"1.{packed}"})).json()
                while job["state"] in ("queued", "running"):
                    if time.monotonic() > self.until:
                        return
                    await asyncio.sleep(0.4)
                    job = (await client.get(f"/api/jobs/{job['id']}")).json()
                self.outcomes["jobs done" if job["state"] == "done" else "errors"] += 1

    async def watch(self, server: psutil.Process) -> list[list[float]]:
        """The server's and the worker's own memory, apart from mapped results, in MB."""
        samples = []
        while time.monotonic() < self.until:
            readings = (process.memory_info() for process in (server, *server.children()))
            samples.append([(memory.rss - memory.shared) / 1e6 for memory in readings])
            await asyncio.sleep(1)
        return samples

    async def gather(self, server: psutil.Process) -> list[list[float]]:
        watching = asyncio.create_task(self.watch(server))
        await asyncio.gather(self.fold(), *map(self.person, range(PEOPLE)))
        return await watching


def run(folder: Path) -> None:
    with postgresql() as url:
        settings = {"STATEFOLD_DATABASE_URL": url, "STATEFOLD_MAX_CACHE": "2GB"}
        warming = [sys.executable, "-m", "statefold", "warm", GAME]
        subprocess.run(warming, env=environment(folder / "load", **settings), check=True, capture_output=True)
        with running(folder / "load", hosted=True, **settings) as (process, client):
            labels = [
                chapter["gallery"]["where"][0] for chapter in client.get(f"/api/games/{GAME}/guide").json()["labels"]
            ]
            crowd = Crowd(str(client.base_url), labels)
            memory = np.array(asyncio.run(crowd.gather(psutil.Process(process.pid))))
    report("a request, median", crowd.times, "ms")
    report("a request, 95th percentile", crowd.times, "ms", 150, percentile=95)
    report("errors", [crowd.outcomes["errors"]], "", 0)
    print(f"  {crowd.outcomes['jobs done']} foldings finished meanwhile")
    for name, column in zip(("server", "worker"), memory.T, strict=True):
        peaks = [round(part.max()) for part in np.array_split(column, 5)]
        print(f"  the {name}'s memory, the most in each fifth of the run: {peaks} MB")

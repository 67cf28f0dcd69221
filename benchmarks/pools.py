"""Six men's morris as pools, over HTTP: counting the moves once, and then a seeded walk down from random views."""

import random
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

import httpx

from benchmarks.harness import compute, report, running

GAME = "six-mens-morris"
ROUNDS = 60
CUT = {"STATEFOLD_MAX_MEMORY": "300MB"}


def count_moves(client: httpx.Client) -> None:
    countings = []
    for symmetry in ("on", "off"):
        began = time.perf_counter()
        compute(client, game=GAME, symmetry=symmetry, study={"kind": "pools"})
        countings.append(time.perf_counter() - began)
    report("counting the moves between pools, once", countings, "s")


def walk(client: httpx.Client) -> None:
    chance = random.Random(1)
    times: defaultdict[str, list[float]] = defaultdict(list)

    def timed(kind: str, path: str, **parameters: Any) -> Any:
        began = time.perf_counter()
        reply = client.get(f"/api/games/{GAME}/{path}", params=parameters).raise_for_status()
        times[kind].append(1000 * (time.perf_counter() - began))
        return reply.json()

    for _ in range(ROUNDS):
        view = {"step": chance.randint(0, 42), "symmetry": chance.choice(["on", "off"])}
        graph = timed("the whole view", "pools", by=chance.choice(["stage", "label"]), **view)
        while graph["by"] != "boards":
            path = chance.choice([pool for pool in graph["pools"] if pool["size"]])["path"]
            timed("a pool in the inspector", "pool", pool=path, **view)
            by = {"by": "boards"} if path[-1].startswith("label:") else {}  # concepts are a job of their own
            graph = timed("a pool's finer pools", "pools", pool=path, **by, **view)
        timed("a pool's boards", "picture", pool=path, offset=chance.randrange(graph["total"]), **view)
    for kind, samples in times.items():
        report(f"{kind}, 95th percentile", samples, "ms", 200, percentile=95)


def run(folder: Path) -> None:
    for name, settings in (("whole", {}), ("cut", CUT)):
        print(f"  The space {name}:")
        with running(folder / f"pools-{name}", hosted=False, **settings) as (_, client):
            compute(client, game=GAME)
            count_moves(client)
            walk(client)

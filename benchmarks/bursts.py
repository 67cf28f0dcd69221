"""What one visitor can do to a server's memory, and to its other visitors. Each case has a new server."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice, pairwise
from pathlib import Path
from typing import Any

import httpx
import numpy as np
import psutil

from benchmarks.harness import TOKEN, compute, report, running
from statefold.documents import as_data
from statefold.engine.folding.language import Recipe
from statefold.engine.folding.loading import built_in_recipe
from statefold.explain.questions import LinkedConcept
from statefold.links import packed

GAME = "six-mens-morris"
RECIPES = 400
Ask = tuple[str, dict[str, Any]]
"""A path and its parameters."""


def own_megabytes(process: psutil.Process) -> float:
    """Resident memory, apart from mapped results."""
    memory = process.memory_info()
    return float(memory.rss - memory.shared) / 1e6


def new_recipe(number: int) -> str:
    """The default recipe, packed, with a change that makes it fold again from the first step."""
    recipe = as_data(built_in_recipe("default"))
    recipe["patterns"]["goal"]["caption"] = f"Take {number}"
    return packed(Recipe.model_validate(recipe))


def report_growth(name: str, megabytes: Iterable[float]) -> None:
    """The first fifth of a run loads code and fills caches, so growth is counted from the second."""
    peaks = [round(part.max()) for part in np.array_split(np.fromiter(megabytes, float), 5)]
    print(f"  the {name}'s memory, the most in each fifth of the run: {peaks} MB")
    report(f"the {name}'s last fifth over its second", [peaks[-1] / peaks[1]], "x", 1.1)


def _end_of_a_chain(client: httpx.Client) -> list[Ask]:
    edges = "source,target\n" + "".join(f"n{a},n{b}\n" for a, b in pairwise(range(20_000)))
    keeper = {"authorization": f"Bearer {TOKEN}"}
    game = client.post("/api/graphs", params={"name": "chain.csv"}, content=edges, headers=keeper).json()["game"]
    compute(client, game=game)
    return [(f"/api/games/{game}/position", {"at": "n19999", "step": 1})]


def _painted_filters(_: httpx.Client) -> list[Ask]:
    asks = []
    for points in islice(combinations(range(16), 2), 30):
        cells = "".join("m" if point in points else "?" for point in range(16))
        concept = packed(LinkedConcept.model_validate({"signs": [{"cells": cells}]}))
        asks.append((f"/api/games/{GAME}/gallery/table", {"scope": "positions", "has": concept}))
    return asks


def _exports(client: httpx.Client) -> list[Ask]:
    compute(client, game="tic-tac-toe", symmetry="off")
    return [("/api/games/tic-tac-toe/export", {"symmetry": "off"})] * 45


BURSTS: dict[str, Callable[[httpx.Client], list[Ask]]] = {
    "the end of a 20,000-node chain": _end_of_a_chain,
    "30 painted filters at once": _painted_filters,
    "45 exports at once": _exports,
}


def _burst(name: str, server: psutil.Process, client: httpx.Client, asks: list[Ask]) -> None:
    """Meanwhile another visitor asks for the server's health, and for a page of boards."""
    others = ("/api/health", f"/api/games/{GAME}/gallery/boards?step=42")
    client.get(others[1]).raise_for_status()
    memory = [own_megabytes(server)]
    waits: dict[str, list[float]] = {path: [] for path in others}
    with ThreadPoolExecutor(len(asks) + 1) as threads:
        replies = [threads.submit(client.get, path, params=query, timeout=200) for path, query in asks]

        def is_over() -> bool:
            return all(reply.done() for reply in replies)

        def watch() -> None:
            while not is_over():
                memory.append(own_megabytes(server))
                time.sleep(0.005)

        threads.submit(watch)
        while not waits[others[0]] or not is_over():
            for path in others:
                waits[path].append(client.get(path).raise_for_status().elapsed.total_seconds())
            time.sleep(0.05)
    for reply in replies:
        reply.result().raise_for_status()
    report(f"{name}: memory added", [max(memory) - memory[0]], "MB", 500)
    report(f"{name}: slowest health", waits[others[0]], "s", 1, percentile=100)
    report(f"{name}: slowest other page", waits[others[1]], "s", 1, percentile=100)


def _stream_of_recipes(server: psutil.Process, client: httpx.Client) -> None:
    """Each is folded, and then read as the explorer would."""
    memory = []
    for number in range(RECIPES):
        recipe = new_recipe(number)
        compute(client, game="tic-tac-toe", recipe=recipe)
        for path in ("folding", "picture", "gallery/table"):
            client.get(f"/api/games/tic-tac-toe/{path}", params={"recipe": recipe, "step": 5}).raise_for_status()
        memory.append([own_megabytes(process) for process in (server, *server.children())])
    print(f"  {RECIPES} new recipes of tic-tac-toe:")
    for name, column in zip(("server", "worker"), zip(*memory, strict=True), strict=True):
        report_growth(name, column)


def measure_bursts(home: Path, settings: dict[str, str]) -> None:
    """`GAME` must be in the cache."""
    for name, prepare in BURSTS.items():
        with running(home, hosted=True, **settings) as (process, client):
            _burst(name, psutil.Process(process.pid), client, prepare(client))
    with running(home, hosted=True, **settings) as (process, client):
        _stream_of_recipes(psutil.Process(process.pid), client)

"""Reading six men's morris over HTTP: reopening it, and a seeded walk of requests that seldom repeat."""

import random
import time
from collections import defaultdict
from pathlib import Path
from typing import Any

from benchmarks.harness import compute, report, serving

GAME = "/api/games/six-mens-morris"
ROUNDS = 150
SPLITS = [["label"], ["depth"], ["pieces"], ["stage", "pattern", "winner"], ["depth", "winner", "win_kind"]]


def run(folder: Path) -> None:
    home = folder / "service"
    chance = random.Random(1)
    with serving(home) as client:
        compute(client, game="six-mens-morris")

    reopenings = []
    for _ in range(3):
        with serving(home) as client:
            began = time.perf_counter()
            client.get(f"{GAME}/folding").raise_for_status()
            client.get(f"{GAME}/gallery/table", params={"scope": "positions", "split": SPLITS[3]}).raise_for_status()
            reopenings.append(time.perf_counter() - began)
    report("opening it, from the moment a restarted server answers", reopenings, "s", 1)

    times: defaultdict[str, list[float]] = defaultdict(list)
    with serving(home) as client:
        client.get(f"{GAME}/picture")
        time.sleep(2)  # for the worker to finish starting

        def timed(kind: str, path: str, **parameters: Any) -> Any:
            began = time.perf_counter()
            reply = client.get(f"{GAME}/{path}", params=parameters).raise_for_status()
            times[kind].append(1000 * (time.perf_counter() - began))
            return reply.json()

        for _ in range(ROUNDS):
            view = {"step": chance.randint(1, 42), "symmetry": chance.choice(["on", "simple", "off"])}
            gallery = view | {"scope": chance.choice(["visible", "made", "positions"])}
            table = timed("a gallery's counts", "gallery/table", split=chance.choice(SPLITS), **gallery)
            offset = chance.randrange(table["total"][view["symmetry"]])
            exhibit = timed("a page of 120 boards", "gallery/boards", offset=offset, limit=120, **gallery)["exhibits"][
                0
            ]
            position = exhibit["board"]["notation"]
            timed("the inspector", "position", at=position, **view)
            timed("a view around a focus", "picture", focus=position, at=position, **view)
            if exhibit["made"]:
                group = {"in": f"{position}@{exhibit['made']}"}
                timed("a group's contents", "picture", **view, **group)
                timed("a group, fully expanded", "picture", full=group["in"], **view, **group)
    for kind, samples in times.items():
        report(f"{kind}, 95th percentile", samples, "ms", 50, percentile=95)

"""Finding concepts, tactics and offence as jobs, and how many tactics it takes to cover morris."""

import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from typing import Any

import httpx

from benchmarks.harness import compute, environment, report, serving

WHITE = ["winner=second", "variant=forced", "win_kind=capture"]
FIVE = "five-mens-morris"
SIX = "six-mens-morris"


def _timed(client: httpx.Client, game: str, **study: Any) -> float:
    began = time.perf_counter()
    compute(client, game=game, study=study)
    return time.perf_counter() - began


def _tic_tac_toe(folder: Path) -> None:
    times = []
    for attempt in range(5):
        command = [sys.executable, "-m", "statefold"]
        home = environment(folder / f"concepts-{attempt}")
        subprocess.run([*command, "steps", "tic-tac-toe"], env=home, capture_output=True, check=True)
        began = time.perf_counter()
        subprocess.run([*command, "concepts", "tic-tac-toe"], env=home, capture_output=True, check=True)
        times.append(time.perf_counter() - began)
    report("the whole `concepts tic-tac-toe` command, once folded", times, "s", 3)


def _verdicts(client: httpx.Client, game: str, step: int, labels: list[str]) -> None:
    address = f"/api/games/{game}/concepts"
    replies = (client.get(address, params={"step": step, "scope": "made", "where": f"label={each}"}) for each in labels)
    verdicts = Counter(reply.json()["verdict"] for reply in replies)
    print(f"  {game}, the verdicts of those {len(labels)} labels: {dict(verdicts.most_common())}")


def _tactics(client: httpx.Client, game: str, step: int, name: str, where: list[str]) -> None:
    seconds = _timed(client, game, kind="tactics", where=where)
    found = client.get(f"/api/games/{game}/tactics", params={"step": step, "where": where}).json()
    tactics = found["tactics"]

    def mean(part: str, field: str) -> float:
        return float(sum(each["count"] * each[f"{part}_check"][field] for each in tactics) / found["covered"])

    rates = (f"{part} {mean(part, 'wrong'):.0%} ({mean(part, 'wrong_anywhere'):.0%})" for part in ("attack", "defence"))
    print(
        f"  {game}, {name}: {len(tactics)} tactics for {found['covered']:,} of {found['groups']:,} in {seconds:.1f} s;"
        f" largest {[each['count'] for each in tactics[:4]]}; wrong, {', '.join(rates)}"
    )


def run(folder: Path) -> None:
    _tic_tac_toe(folder)
    with serving(folder / "concepts") as client:
        compute(client, game=FIVE)
        table = client.get(f"/api/games/{FIVE}/gallery/table", params={"step": 34, "scope": "made", "split": "label"})
        labels = [row["values"][0] for row in table.json()["rows"]][::-8]
        first, *rest = (_timed(client, FIVE, kind="concepts", scope="made", where=[f"label={name}"]) for name in labels)
        report("the first label asked of five men's morris", [first], "s", 10)
        report("every eighth label after it, the slowest", rest, "s", 10, percentile=100)
        _verdicts(client, FIVE, 34, labels)
        report("offence at one lookahead", [_timed(client, FIVE, kind="offence", lookahead=n) for n in (3, 4, 5)], "s")
        report("the rest of its guide", [_timed(client, FIVE, kind="guide")], "s")
        for game, step in ((FIVE, 34), (SIX, 42)):
            compute(client, game=game)
            for deepest in (5, 14):
                where = [*WHITE, *(f"depth={depth}" for depth in range(3, deepest + 1))]
                _tactics(client, game, step, f"depths 3 to {deepest}", where)
            _tactics(client, game, step, "the whole last view", [])
        for where in (["depth=3", "stage=4v5"], ["depth=5", "stage=5v4"], ["depth=5", "placed=8", "pieces=4v4"]):
            _tactics(client, FIVE, 34, " ".join(where), [*WHITE, *where])

"""Six men's morris from an empty data folder, by turns with release 0.1.0, which is taken from the git history."""

import io
import shutil
import subprocess
import tarfile
import time
from pathlib import Path

import numpy as np

from benchmarks.commands import command, megabytes_in
from benchmarks.harness import compute, report, running

RUNS = 7
RELEASE = "3e9a980"
GAME = "six-mens-morris"


def _release_in(folder: Path) -> dict[str, str]:
    """The environment in which `statefold` is that release."""
    archive = subprocess.check_output(
        ["git", "archive", RELEASE, "backend", "migrations"], cwd=Path(__file__).parent.parent
    )
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return {"PYTHONPATH": str(folder / "backend")}


def _job_seconds(home: Path, settings: dict[str, str]) -> float:
    """On a server whose worker has already done a job."""
    shutil.rmtree(home, ignore_errors=True)
    with running(home, hosted=False, **settings) as (_, client):
        compute(client, game="five-mens-morris")
        began = time.perf_counter()
        compute(client, game=GAME)
        return time.perf_counter() - began


def run(folder: Path) -> None:
    home = folder / "engine"
    versions = [_release_in(folder / "release"), {}]
    for settings in versions:
        command(home, "steps", GAME, fresh=True, **settings)  # which may compile
    runs = [[command(home, "steps", GAME, fresh=True, **each) for each in versions] for _ in range(RUNS)]
    assert all(len(each.answer["steps"]) == 43 for pair in runs for each in pair)
    report("the whole command", [now.seconds for _, now in runs], "s")
    report("the whole command, over 0.1.0's", [now.seconds / then.seconds for then, now in runs], "x")
    report("the whole command, less 0.1.0's", [now.seconds - then.seconds for then, now in runs], "s", 1.5)
    report("peak memory", [now.megabytes for _, now in runs], "MB", 700)
    report("size of the database", [megabytes_in(home, "*.sqlite*")], "MB")
    report("size of the local copies", [megabytes_in(home, "copies/*")], "MB")
    report("the same command, once cached", [command(home, "steps", GAME).seconds for _ in range(3)], "s")
    jobs = np.array([[_job_seconds(home, each) for each in versions] for _ in range(RUNS)])
    report("a warm worker's job", jobs[:, 1].tolist(), "s")
    report("a warm worker's job, over 0.1.0's", (jobs[:, 1] / jobs[:, 0]).tolist(), "x", 1)
    first = command(home, "steps", "pong-hau-ki", fresh=True, NUMBA_CACHE_DIR=str(folder / "no-kernels"))
    report("the very first command, which compiles", [first.seconds], "s")

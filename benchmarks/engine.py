"""`statefold steps six-mens-morris` from nothing, each time in a new process with an empty data folder."""

from pathlib import Path

import psutil

from benchmarks.commands import command, megabytes_in
from benchmarks.harness import report

RUNS = 9
STEPS = ("steps", "six-mens-morris")


def stolen_seconds() -> float:
    """What a virtual machine's host has given to others. Only Linux counts it."""
    return float(getattr(psutil.cpu_times(), "steal", 0))


def run(folder: Path) -> None:
    home = folder / "engine"
    first = command(home, "steps", "pong-hau-ki", fresh=True, NUMBA_CACHE_DIR=str(folder / "no-kernels"))
    report("the very first command, which compiles", [first.seconds], "s", 30)
    command(home, *STEPS, fresh=True)
    before = stolen_seconds()
    runs = [command(home, *STEPS, fresh=True) for _ in range(RUNS)]
    stolen = stolen_seconds() - before
    assert all(len(each.answer["steps"]) == 43 for each in runs)
    report("solving, folding and storing: the whole command", [each.seconds for each in runs], "s", 4)
    report("processor time that the host took away, for each run", [stolen / RUNS], "s")
    report("peak memory", [each.megabytes for each in runs], "MB", 500)
    report("size of the database", [megabytes_in(home, "*.sqlite*")], "MB")
    report("size of the local copies", [megabytes_in(home, "copies/*")], "MB")
    report("the same command, once cached", [command(home, *STEPS).seconds for _ in range(RUNS)], "s")

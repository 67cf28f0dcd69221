"""Six men's morris from nothing, each time in a new process with an empty data folder."""

import json
import resource
import shutil
import subprocess
import sys
import time
from pathlib import Path

RUNS = 5


def _fold_once(game: str) -> None:
    import statefold

    began: dict[str, float] = {}

    def note(stage: str, fraction: float, detail: str = "") -> None:
        began.setdefault(stage, time.perf_counter())

    statefold.fold(game, progress=note)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    figures = {
        "compile": began["enumerating"] - began["compiling"],
        "compute": began["storing"] - began["enumerating"],
        "store": time.perf_counter() - began["storing"],
        "memory": peak / 1e9,
    }
    print(json.dumps(figures))


def run(folder: Path) -> None:
    from benchmarks.harness import environment, report

    home = folder / "engine"

    def fresh(game: str, **more: str) -> dict[str, float]:
        shutil.rmtree(home, ignore_errors=True)
        output = subprocess.check_output([sys.executable, __file__, game], env=environment(home, **more))
        figures: dict[str, float] = json.loads(output)
        return figures

    report(
        "compiling on the very first run",
        [fresh("pong-hau-ki", NUMBA_CACHE_DIR=str(home / "kernels"))["compile"]],
        "s",
        30,
    )
    runs = [fresh("six-mens-morris") for _ in range(RUNS)]
    report("enumerating, solving and folding", [figures["compute"] for figures in runs], "s", 8)
    report("storing", [figures["store"] for figures in runs], "s", 4)
    report("peak memory", [figures["memory"] for figures in runs], "GB", 1.5)
    report("size of the database", [sum(path.stat().st_size for path in home.glob("*.sqlite*")) / 1e6], "MB")
    report("size of the local copies", [sum(path.stat().st_size for path in home.glob("copies/*")) / 1e6], "MB")

    def command_time() -> float:
        began = time.perf_counter()
        subprocess.check_output(
            [sys.executable, "-m", "statefold", "steps", "six-mens-morris", "--json"], env=environment(home)
        )
        return time.perf_counter() - began

    report("the whole `statefold steps` command, once cached", [command_time() for _ in range(RUNS)], "s")


if __name__ == "__main__":
    _fold_once(sys.argv[1])

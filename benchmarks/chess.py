"""The chess endings from nothing, each in a new process, held to the published figures and the catalogue."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.peaks import peak_bytes

LONGEST_MATES = {"chess-kqk": 10, "chess-krk": 16, "chess-kpk": 28, "chess-kbnk": 33, "chess-kqkr": 35}
TARGETS = {"chess-kqkr": (120, 4)}


def _measure(name: str) -> dict[str, float]:
    import numpy as np

    from statefold.engine.folding.loading import built_in_recipe
    from statefold.outcomes import FIRST_WINS
    from statefold.rules.registry import load_game
    from statefold.settings import Settings
    from statefold.storage.foldings import FoldingSpec, FoldingStore

    library = FoldingStore(Settings.from_environment())
    subject = FoldingSpec.of(load_game(name), None, "on", built_in_recipe("default"))
    began = time.perf_counter()
    library.fold(subject)
    seconds = time.perf_counter() - began
    processor = time.process_time()
    peak = peak_bytes()

    folded = library.open(subject)
    assert folded
    space = folded.space
    solution = folded.positions.solution
    groups = folded.folding.groups
    labels = folded.folding.labels
    roots = np.repeat(np.arange(len(space)), np.diff(groups.offsets))
    winners = np.array([{"first": 1, "second": 2}.get(label.outcome or "", 0) for label in labels])[groups.labels]
    depths = np.array([label.depth or 0 for label in labels])[groups.labels]
    won = winners > 0
    leaves = np.array([label.collapse == "leaf" for label in labels])[groups.labels]
    assert (winners == solution.winners[roots])[leaves].all(), "a group's outcome is not the solver's"
    assert (depths == (solution.plies[roots] + 1) // 2)[won].all(), "a group's depth is not the solver's"
    return {
        "seconds": seconds,
        "processor": processor,
        "memory": peak / 1e9,
        "mate": int(solution.plies[solution.winners == FIRST_WINS].max() + 1) // 2,
        "classes": len(space),
        "positions": int(space.countings["off"].weights.sum()),
    }


def run(folder: Path) -> None:
    from benchmarks.harness import environment, report
    from statefold.rules.registry import listings

    home = folder / "chess"
    for name, longest in LONGEST_MATES.items():
        shutil.rmtree(home, ignore_errors=True)
        figures = json.loads(subprocess.check_output([sys.executable, "-m", __name__, name], env=environment(home)))
        listed = listings()[name]
        (seconds, memory) = TARGETS.get(name, (None, None))
        found = figures["mate"], figures["classes"], figures["positions"]
        assert found == (longest, listed.classes, listed.positions), (name, figures)
        report(f"{name}, mate in {longest}: solving, folding and storing", [figures["seconds"]], "s", seconds)
        report(f"{name}: processor time", [figures["processor"]], "s")
        report(f"{name}: peak memory", [figures["memory"]], "GB", memory)


if __name__ == "__main__":
    print(json.dumps(_measure(sys.argv[1])))

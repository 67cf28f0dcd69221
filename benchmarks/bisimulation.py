"""Folding a million transitions by each bisimulation: the whole command, from the `.aut` file to the stored result."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import environment, report
from statefold.kernels import I64

TRANSITIONS = 1_000_000
LABELS = ("tau", "a", "b", "c", "d")


def _systems() -> Iterator[tuple[str, I64, I64, I64]]:
    """Each one's name, sources, labels and targets. Naive refinement takes a round for each link of a chain."""
    random = np.random.default_rng(0)
    each = np.arange(TRANSITIONS)
    states = TRANSITIONS // 4
    yield "random", each // 4, random.integers(0, 5, TRANSITIONS), random.integers(0, states, TRANSITIONS)
    yield "a chain", each, np.ones_like(each), each + 1
    yield "a chain, every other link silent", each, each % 2, each + 1
    half = each[: TRANSITIONS // 2]
    # Each state of a silent chain can step to a different place in a visible one.
    third = each[: TRANSITIONS // 3]
    other = third + len(third) + 1
    yield "a ladder", np.r_[third, third, other], np.repeat([0, 1, 2], len(third)), np.r_[third + 1, other, other + 1]
    yield "a binary tree", each // 2, random.integers(0, 3, TRANSITIONS), each + 1
    yield "a star over a chain", np.r_[half * 0, half + 1], np.repeat([0, 1], len(half)), np.r_[half + 1, half + 2]


def _seconds(path: Path, recipe: str, home: Path) -> tuple[float, int]:
    command = [sys.executable, "-m", "statefold", "steps", str(path), "--recipe", recipe, "--json"]
    began = time.perf_counter()
    printed = subprocess.check_output(command, env=environment(home), stderr=subprocess.DEVNULL)
    return time.perf_counter() - began, json.loads(printed)["steps"][-1]["positions"]


def run(folder: Path) -> None:
    path = folder / "system.aut"
    path.write_text('des (0,2,2)\n(0,"a",1)\n(1,"a",0)\n')
    _seconds(path, "bisimulation", folder / "compiling")
    for number, (name, sources, labels, targets) in enumerate(_systems()):
        rows = zip(sources.tolist(), labels.tolist(), targets.tolist(), strict=True)
        header = f"des (0,{len(sources)},{max(sources.max(), targets.max()) + 1})\n"
        path.write_text(header + "".join(f'({a},"{LABELS[label]}",{b})\n' for a, label, b in rows))
        for recipe in ("bisimulation", "branching-bisimulation"):
            seconds, classes = _seconds(path, recipe, folder / f"{recipe}-{number}")
            report(f"{name}, {recipe}: {classes:,} classes", [seconds], "s", 20)

"""Whole commands, measured from outside."""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.harness import environment


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """Resident at the peak, mapped files included."""
    answer: Any


def command(home: Path, *arguments: str, fresh: bool = False, **more: str) -> Cost:
    """Run `statefold`, with `fresh` from an empty data folder."""
    if fresh:
        shutil.rmtree(home, ignore_errors=True)
    cost = text_command(home, *arguments, "--json", **more)
    return Cost(cost.seconds, cost.megabytes, json.loads(cost.answer))


def text_command(home: Path, *arguments: str, **more: str) -> Cost:
    """The answer is what `statefold` printed."""
    line = [sys.executable, "-m", "benchmarks.peaks", sys.executable, "-m", "statefold", *arguments]
    done = subprocess.run(line, env=environment(home, **more), capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    seconds, peak = map(float, done.stderr.split()[-2:])
    return Cost(seconds, peak / 1e6, done.stdout)


def megabytes_in(home: Path, pattern: str = "**/*") -> float:
    return sum(path.stat().st_size for path in home.glob(pattern) if path.is_file()) / 1e6

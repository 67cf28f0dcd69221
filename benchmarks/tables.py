"""Writing the table of six men's morris: its time, and its memory beyond that of opening the folding."""

import subprocess
import sys
from pathlib import Path

from benchmarks.harness import environment, report

GAME = "six-mens-morris"


def _measure(home: Path, *arguments: str) -> tuple[float, float]:
    """A command's seconds and megabytes."""
    command = [sys.executable, "-m", "benchmarks.peaks", sys.executable, "-m", "statefold", *arguments]
    done = subprocess.run(command, env=environment(home), capture_output=True, text=True, check=True)
    seconds, peak = done.stderr.split()[-2:]
    return float(seconds), int(peak) / 1e6


def run(folder: Path) -> None:
    home = folder / "tables"
    _measure(home, "steps", GAME)
    _, opened = _measure(home, "steps", GAME)
    for suffix in ("parquet", "csv"):
        output = folder / f"table.{suffix}"
        seconds, peak = _measure(home, "table", GAME, "--output", str(output))
        report(f"{GAME} as {suffix}, {output.stat().st_size / 1e6:.0f} MB", [seconds], "s", 20)
        report("  memory beyond the opened folding's", [peak - opened], "MB", 500)
        output.unlink()

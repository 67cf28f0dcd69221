"""Keeping a search of somebody's space, which may be endless, within the limits."""

import sys
import time
from dataclasses import dataclass

import psutil

from statefold.errors import TooLargeError
from statefold.progress import Progress

_CHECK_SECONDS = 0.02
_FIRST_LINE_SECONDS = 2
_LINE_SECONDS = 5


@dataclass(frozen=True)
class SearchLimits:
    positions: int
    memory: int
    """How many bytes the process may grow by. Positions are the caller's objects, so nothing else tells their size."""


class _PrintedProgress:
    """A line on standard error now and then, once the search has proved slow."""

    def __init__(self) -> None:
        self._due = time.monotonic() + _FIRST_LINE_SECONDS

    def __call__(self, stage: str, fraction: float, detail: str = "") -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _LINE_SECONDS
            print(f"Finding positions: {detail} ({fraction:.0%} of the limit)", file=sys.stderr, flush=True)


class Budget:
    """Reports a search's progress, and stops it at a limit."""

    def __init__(self, limits: SearchLimits, progress: Progress | None = None):
        self._limits = limits
        self._progress = progress or _PrintedProgress()
        self._process = psutil.Process()
        self._memory_at_start = self._process.memory_info().rss
        self._due = 0.0

    def check(self, positions: int, moves: int) -> None:
        """Call it at every move, with the counts so far. It raises `TooLargeError` past a limit."""
        limits = self._limits
        if positions > limits.positions:
            raise TooLargeError(
                f"This space is too large, or endless: it has more than {limits.positions:,} positions. The search "
                f"stopped after following {moves:,} moves. Start from a later position, or raise "
                "STATEFOLD_MAX_POSITIONS, or past ten million STATEFOLD_MAX_MEMORY."
            )
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + _CHECK_SECONDS
        memory = max(self._process.memory_info().rss - self._memory_at_start, 0)
        if memory > limits.memory:
            raise TooLargeError(
                f"This space is too large, or endless: the search stopped at {memory // 10**6:,} MB, after "
                f"{positions:,} positions and {moves:,} moves. Start from a later position, or raise "
                "STATEFOLD_MAX_MEMORY."
            )
        used = max(positions / limits.positions, memory / limits.memory)
        self._progress("enumerating", used, f"{positions:,} so far, in {memory // 10**6:,} MB")

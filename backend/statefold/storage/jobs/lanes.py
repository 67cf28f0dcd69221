"""Keeping jobs of each size from waiting for larger ones.

A job's size is seldom known beforehand. So it starts in the small lane, and moves on when it has run for
`SMALL_SECONDS`, or when its space proves large.
"""

import threading
from typing import Literal

from statefold.settings import LARGE_POSITIONS, Settings

Lane = Literal["small", "medium", "large"]

CAPACITY: dict[Lane, int] = {"small": 2, "medium": 2, "large": 1}
"""How many jobs a worker runs at once."""
SMALL_SECONDS = 3.0


def ordinary_positions(settings: Settings) -> int:
    """A space with more positions than this is large, even on a server that lets visitors start it."""
    return min(LARGE_POSITIONS, settings.max_visitor_positions, settings.max_positions)


class Lanes:
    """The jobs that one worker is running. A visitor has at most one in each lane."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[str, tuple[Lane, str | None]] = {}

    def enter(self, run: str, lane: Lane, share: str | None) -> bool:
        """Move a run to a lane, if there is room for it. `share` names its visitor, or is None for the owner."""
        with self._lock:
            shares = [other for its_lane, other in self._running.values() if its_lane == lane]
            if len(shares) >= CAPACITY[lane] or (share is not None and share in shares):
                return False
            self._running[run] = lane, share
            return True

    def leave(self, run: str) -> None:
        with self._lock:
            del self._running[run]

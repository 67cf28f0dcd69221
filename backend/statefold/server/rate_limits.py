"""Limiting how often each client may ask, by the generic cell rate algorithm."""

import time
from math import ceil

from cachetools import LRUCache

from statefold.errors import BusyError

_MOST_CLIENTS = 10_000


class RateLimit:
    """Each client's budget for a minute, which refills evenly. It is used on the event loop only."""

    def __init__(self, per_minute: int, refusal: str):
        self._per_minute = per_minute
        self._refusal = refusal
        self._full_at = LRUCache[str, float](_MOST_CLIENTS)

    def check(self, client: str, cost: int = 1) -> float:
        """When the client's budget would be full again after this cost. Raises `BusyError` if it cannot pay."""
        now = time.monotonic()
        full_at = max(self._full_at.get(client, now), now) + 60 * min(cost / self._per_minute, 1)
        if full_at - now > 60.001:
            wait = ceil(full_at - now - 60)
            raise BusyError(f"{self._refusal} Try again in {wait} s.", retry_after=wait)
        return full_at

    def charge(self, client: str, cost: int = 1) -> None:
        self._full_at[client] = self.check(client, cost)

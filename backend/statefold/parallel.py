"""Spreading a kernel over the cores.

Kernels release the GIL, so plain threads do. Numba's own parallel mode compiles several times slower, and is not safe
to enter from two threads.
"""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")

_SMALLEST_SHARE = 20_000


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(cores(), thread_name_prefix="kernel")


def in_shares(length: int, work: Callable[[slice], T], *, weight: float = 1) -> list[T]:
    """Call `work` on consecutive slices of `range(length)`, in parallel where that pays.

    `weight` is how many times more work an item is than a node or a move.
    """
    shares = min(4 * cores(), length, int(length * weight) // _SMALLEST_SHARE)
    if shares < 2:
        return [work(slice(0, length))]
    bounds = [length * share // shares for share in range(shares + 1)]
    waiting = deque(enumerate(pairwise(bounds)))
    results: dict[int, T] = {}

    def take_shares() -> None:
        while True:
            try:
                index, ends = waiting.popleft()
            except IndexError:
                return
            results[index] = work(slice(*ends))

    others = [_threads().submit(take_shares) for _ in range(min(cores(), shares) - 1)]
    try:
        take_shares()  # so that the work goes on even if the pool is busy with another job
    finally:
        waiting.clear()
        begun = [other for other in others if not other.cancel()]
        wait(begun)
    for other in begun:
        other.result()
    return [results[index] for index in range(shares)]

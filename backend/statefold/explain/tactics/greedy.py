"""Lazy greedy selection (Minoux 1978)."""

import heapq
from collections.abc import Callable, Iterable, Iterator


def greedily(bounds: Iterable[float], gain: Callable[[int], float], least: float) -> Iterator[int]:
    """Each candidate in turn that gains most, while that is more than `least`. Gains may only fall."""
    heap = [(-bound, index) for index, bound in enumerate(bounds) if bound > least]
    heapq.heapify(heap)
    while heap:
        index = heapq.heappop(heap)[1]
        if (now := gain(index)) <= least:
            continue
        if heap and now < -heap[0][0]:
            heapq.heappush(heap, (-now, index))
        else:
            yield index

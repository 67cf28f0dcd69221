"""Keeping what is slow to make, and what a whole class asks for at once, within a memory budget."""

from collections.abc import Callable, Hashable
from threading import Condition
from typing import Any, NamedTuple, TypeVar, cast

from cachetools import LRUCache, cached

T = TypeVar("T")


class _Memoised(NamedTuple):
    value: Any
    size: int


def _key_of(key: Hashable, _make: Callable[[], _Memoised]) -> Hashable:
    return key


def _made(_key: Hashable, make: Callable[[], _Memoised]) -> _Memoised:
    return make()


class Memo:
    """An LRU cache of at most `entries` values and `budget` bytes. A value larger than the budget is kept alone.

    Values that are given no size need no budget. A thread that asks for a value while it is being made waits for it,
    and failures are not kept. Unlike an `lru_cache` of a bound method, a memo makes no reference cycle.
    """

    def __init__(self, *, entries: int, budget: int = 0):
        self._least = max(budget // entries, 1)
        self._budget = self._least * entries
        self._lock = Condition()
        self._cache = LRUCache[Hashable, _Memoised](self._budget, getsizeof=lambda entry: entry.size)
        self._lookup = cached(self._cache, key=_key_of, condition=self._lock)(_made)

    def get(self, key: Hashable, make: Callable[[], T], size_of: Callable[[T], int] = lambda _: 0) -> T:
        """`size_of` gives the bytes that a value holds, or may come to hold as it is used."""

        def make_entry() -> _Memoised:
            value = make()
            return _Memoised(value, min(max(size_of(value), self._least), self._budget))

        return cast("T", self._lookup(key, make_entry).value)

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._cache.pop(key, None)

"""Keeping the C library from holding on to memory that arrays have freed. Only glibc needs it."""

import ctypes
import gc
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and hasattr(library := ctypes.CDLL(None), name):
        getattr(library, name)(*arguments)


def tune_heap() -> None:
    """For a process that is Statefold's own: what one thread frees another can use, and large arrays leave no holes."""
    _call("mallopt", _M_MMAP_THRESHOLD, 8 << 20)
    _call("mallopt", _M_TRIM_THRESHOLD, 16 << 20)
    _call("mallopt", _M_ARENA_MAX, 1)


def trim_heap() -> None:
    """Give back the holes that many small arrays have left, which no large one can use."""
    _call("malloc_trim", 0)


def give_memory_back() -> None:
    gc.collect()  # an opened folding refers to itself
    trim_heap()

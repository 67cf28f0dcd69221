"""Compiled loops, and running them on every core.

A kernel's annotations are its Numba signature, so it compiles exactly once, whether it is handed
arrays in memory or read-only mapped files. Its machine code is cached on disk, and runs without Numba, whose import
alone costs more than folding most games. So a kernel allocates nothing: it takes `scratch`, or is handed room.
Kernels release the GIL and are spread over plain threads: Numba's own parallel mode compiles
several times slower, and is not safe to enter from two threads.
"""

import gc
import inspect
import logging
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache, partial
from itertools import pairwise
from typing import Annotated, Any, Generic, ParamSpec, TypeAlias, TypeVar, get_args, get_origin

import numpy as np
from numpy.typing import NDArray

from statefold.kernels import disk
from statefold.kernels.intrinsics import bit_count as bit_count
from statefold.kernels.intrinsics import lowest_bit as lowest_bit
from statefold.kernels.intrinsics import prefetch as prefetch
from statefold.kernels.intrinsics import scratch as scratch
from statefold.kernels.native import Parameter, UnloadableError, loaded
from statefold.progress import Progress, silent

P = ParamSpec("P")
T = TypeVar("T")

Flags: TypeAlias = NDArray[np.bool_]
U8: TypeAlias = NDArray[np.uint8]
U16: TypeAlias = NDArray[np.uint16]
U32: TypeAlias = NDArray[np.uint32]
I32: TypeAlias = NDArray[np.int32]
I64: TypeAlias = NDArray[np.int64]
U64: TypeAlias = NDArray[np.uint64]
F32: TypeAlias = NDArray[np.float32]
F64: TypeAlias = NDArray[np.float64]
AnyArray: TypeAlias = NDArray[Any]
Out: TypeAlias = Annotated[T, "written"]
"""An array that the kernel writes to. All a kernel's arrays are flat and contiguous."""

_SMALLEST_SHARE = 20_000
_GIVING_WAY = 10
_LONGEST_WAIT = 0.05
_compiling = threading.Lock()
_sharing = threading.Condition()
_sharers: list[object] = []
_kernels: list["Kernel[..., Any]"] = []


def _compiler() -> Any:
    from statefold.kernels import compiler

    return compiler


def _parameter(name: str, annotation: Any) -> Parameter:
    if annotation is int:
        return Parameter(name, None, False)
    written = get_origin(annotation) is Annotated
    array = get_args(annotation)[0] if written else annotation
    scalar = get_args(get_args(array)[-1]) or get_args(array)
    return Parameter(name, np.dtype(scalar[0]), written)


class Kernel(Generic[P, T]):
    """A function that runs compiled."""

    def __init__(self, function: Callable[P, T]):
        self._function = function
        self._compiled: Callable[..., T] | None = None
        _kernels.append(self)

    def compile(self, if_slow: Callable[[], None] = lambda: None) -> Callable[..., T]:
        """Load it from the cache, or else call `if_slow` and compile it."""
        with _compiling:
            self._compiled = self._compiled or self._prepared(if_slow)
            return self._compiled

    def _prepared(self, if_slow: Callable[[], None]) -> Callable[..., T]:
        function, name = self._function, self._function.__name__
        parameters = [_parameter(*each) for each in function.__annotations__.items() if each[0] != "return"]
        paths = disk.paths_of(function, parameters)
        try:
            if (code := disk.read(paths)) is None:
                if_slow()
                code = _compiler().machine_code(function, parameters)
                disk.write(paths, code)
            return loaded(name, code, parameters)
        except UnloadableError as error:
            logging.getLogger(__name__).info("%s needs Numba to run: %s", name, error)
            compiled: Callable[..., T] = _compiler().with_numba(function, parameters)
            return compiled

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        values = inspect.signature(self._function).bind(*args, **kwargs).args if kwargs else args
        return (self._compiled or self.compile())(*values)


def compile_all(progress: Progress) -> None:
    """Load every imported kernel. Only one that must be compiled is reported."""
    for done, kernel in enumerate(_kernels):
        kernel.compile(partial(progress, "compiling", done / len(_kernels)))


def load_kernels() -> None:
    """Get a long-lived process ready."""
    compile_all(silent)
    gc.freeze()  # or each full collection would walk every module, with every request waiting


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def give_way() -> None:
    """From now on this thread, and those that it starts, use the time that the others leave. Only Linux can do that."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_GIVING_WAY)


def wait_for_a_core() -> None:
    """Wait until `in_shares` is not using them all. A low priority alone still takes half a core from it."""
    with _sharing:
        _sharing.wait_for(lambda: not _sharers, _LONGEST_WAIT)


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
    waiting, results = deque(enumerate(pairwise(bounds))), dict[int, T]()

    def take_shares() -> None:
        while True:
            try:
                index, ends = waiting.popleft()
            except IndexError:
                return
            results[index] = work(slice(*ends))

    _sharers.append(work)
    helpers = [_threads().submit(take_shares) for _ in range(min(cores(), shares) - 1)]
    try:
        take_shares()  # rather than sleep while another thread wakes
    finally:
        waiting.clear()
        begun = [helper for helper in helpers if not helper.cancel()]
        wait(begun)
        with _sharing:
            _sharers.remove(work)
            _sharing.notify_all()
    for helper in begun:
        helper.result()
    return [results[index] for index in range(shares)]

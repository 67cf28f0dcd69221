"""Kernels: loops that Numba compiles, and keeps compiled on disk.

A kernel's annotations are its Numba signature. So it is compiled once, whether it is handed arrays in memory or
read-only mapped files. Numba compiles it again when its own file changes, but not when a helper or a constant in
another file does: `make` then clears the cache.
"""

import threading
from collections.abc import Callable
from functools import cached_property
from operator import call
from typing import Annotated, Any, Generic, ParamSpec, TypeAlias, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.extending import intrinsic
from numpy.typing import NDArray

from statefold.progress import Progress, silent

P = ParamSpec("P")
T = TypeVar("T")

Flags: TypeAlias = NDArray[np.bool_]
U8: TypeAlias = NDArray[np.uint8]
U16: TypeAlias = NDArray[np.uint16]
U32: TypeAlias = NDArray[np.uint32]
I16: TypeAlias = NDArray[np.int16]
I32: TypeAlias = NDArray[np.int32]
I64: TypeAlias = NDArray[np.int64]
U64: TypeAlias = NDArray[np.uint64]
F32: TypeAlias = NDArray[np.float32]
F64: TypeAlias = NDArray[np.float64]
AnyArray: TypeAlias = NDArray[Any]
Out: TypeAlias = Annotated[T, "written"]
"""An array that the kernel writes to."""

_compiling = threading.Lock()
_kernels: list["kernel[..., Any]"] = []


def _is_named_tuple(annotation: Any) -> bool:
    return hasattr(annotation, "_fields")


def _is_written(annotation: Any) -> bool:
    return get_origin(annotation) is Annotated


def _numba_type(annotation: Any) -> Any:
    if annotation is int:
        return numba.int64
    if _is_named_tuple(annotation):
        fields = [_numba_type(field) for field in annotation.__annotations__.values()]
        return numba.types.BaseTuple.from_types(fields, annotation)
    array = get_args(annotation)[0] if _is_written(annotation) else annotation
    (scalar,) = get_args(get_args(array)[-1]) or get_args(array)
    return numba.types.Array(numba.from_dtype(scalar), 1, "C", readonly=not _is_written(annotation))


def _read_only(array: AnyArray) -> AnyArray:
    if not array.flags.writeable:
        return array
    view = array.view()
    view.flags.writeable = False
    return view


def _converter(annotation: Any) -> Callable[[Any], Any]:
    """Gives a value just the annotated type. Numba converts a kernel's arguments, but not a named tuple's fields."""
    if annotation is int:
        return int
    if _is_named_tuple(annotation):
        fields = list(map(_converter, annotation.__annotations__.values()))
        return lambda value: annotation._make(map(call, fields, value))
    return np.asarray if _is_written(annotation) else _read_only


class kernel(Generic[P, T]):  # noqa: N801  (a decorator)
    """Runs a function compiled, without the GIL.

    Each parameter is an `int`, a flat and contiguous array, or a `NamedTuple` of those.
    """

    def __init__(self, function: Callable[P, T]):
        self._function = function
        self._parameters = [each for name, each in function.__annotations__.items() if name != "return"]
        self._tuples = {place: _converter(each) for place, each in enumerate(self._parameters) if _is_named_tuple(each)}
        _kernels.append(self)

    @cached_property
    def compiled(self) -> Any:
        """Loaded from the cache if it is there."""
        signature = tuple(map(_numba_type, self._parameters))
        with _compiling:
            return numba.njit([signature], cache=True, nogil=True, error_model="numpy")(self._function)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        values = list(args)
        for place, convert in self._tuples.items():
            values[place] = convert(values[place])
        return cast("T", self.compiled(*values, **kwargs))


def helper(function: Callable[P, T]) -> Callable[P, T]:
    """Lets kernels and other helpers call a function. It is compiled into each of them."""
    return cast("Callable[P, T]", numba.njit(forceinline=True, error_model="numpy")(function))


def load_kernels(progress: Progress = silent) -> None:
    """Load or compile every imported kernel, so that no later work waits for one."""
    for done, each in enumerate(_kernels):
        progress("compiling", done / len(_kernels))
        _ = each.compiled


def compile_if_new(progress: Progress) -> None:
    """If the cache is empty, fill it, which is slow enough to report. Otherwise each kernel loads when first called."""
    is_loaded = all("compiled" in vars(each) for each in _kernels)
    if not is_loaded and _kernels[0].compiled.stats.cache_misses:
        load_kernels(progress)


@helper
def bit_count(number: Any) -> int:
    """How many of an integer's 64 bits are set. The compiler knows this idiom, and makes one instruction of it."""
    bits = np.uint64(number)
    bits -= bits >> np.uint64(1) & np.uint64(0x5555555555555555)
    bits = (bits & np.uint64(0x3333333333333333)) + (bits >> np.uint64(2) & np.uint64(0x3333333333333333))
    bits = (bits + (bits >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64(bits * np.uint64(0x0101010101010101) >> np.uint64(56))  # type: ignore[return-value]


@helper
def lowest_bit(number: Any) -> int:
    """The place of the lowest bit that is set, or 64 if none is."""
    bits = np.int64(number)
    return bit_count(~bits & (bits - 1))


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch_address(_: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer = builder.inttoptr(arguments[0], ir.IntType(8).as_pointer())
        options = [ir.IntType(32)(each) for each in (0, 3, 1)]  # for reading, into every level, as data
        kind = ir.FunctionType(ir.VoidType(), [each.type for each in (pointer, *options)])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind), [pointer, *options])

    return numba.void(numba.int64), emit


@helper
def prefetch(array: AnyArray, index: Any) -> None:
    """Start to bring an item into the processor's cache. An index past either end does no harm."""
    _prefetch_address(np.int64(array.ctypes.data) + np.int64(index) * array.itemsize)

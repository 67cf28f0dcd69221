"""Splitting a result into its arrays and an outline that JSON can hold, and joining them again.

Results are trees of dataclasses, whose annotations say how to rebuild them. Nothing is pickled.
"""

from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from statefold.arrays import Joined
from statefold.kernels import U8, AnyArray
from statefold.storage.chunks import CHUNK_BYTES

T = TypeVar("T")
_ALIGNMENT = 64
"""In items, and so in bytes too."""


class Packer:
    """Lays a result's arrays end to end, as the bytes of one file."""

    def __init__(self) -> None:
        self._arrays: list[AnyArray | Joined] = []
        self.size = 0
        self.outline(np.zeros(1, np.uint8))  # an empty file cannot be mapped

    def outline(self, value: Any) -> Any:
        if isinstance(value, np.ndarray | Joined):
            return self._add(value)
        if is_dataclass(value):
            return {field.name: self.outline(getattr(value, field.name)) for field in fields(value)}
        if isinstance(value, dict):
            return {name: self.outline(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.outline(item) for item in value]
        return value

    def _add(self, array: AnyArray | Joined) -> dict[str, Any]:
        dtype, length = np.dtype(array.dtype), int(array.length) if isinstance(array, Joined) else len(array)
        described = {"dtype": dtype.str, "start": self.size, "length": length}
        self._arrays.append(array)
        self.size += _padded(length) * dtype.itemsize
        return described

    def stretches(self, on_progress: Callable[[float], None]) -> Iterator[AnyArray]:
        """The file, a chunk's worth at a time. A part is copied, so its memory may be used again."""
        done = 0
        for array in self._arrays:
            for stretch in _stretches(array):
                yield stretch
                done += stretch.nbytes
                on_progress(done / self.size)


def _padded(length: int) -> int:
    return length + -length % _ALIGNMENT


def _stretches(array: AnyArray | Joined) -> Iterator[AnyArray]:
    most = CHUNK_BYTES // np.dtype(array.dtype).itemsize // _ALIGNMENT * _ALIGNMENT
    if not isinstance(array, Joined):
        whole, rest = np.split(array, [len(array) // most * most])
        yield from map(np.ascontiguousarray, whole.reshape(-1, most))
        array = Joined(rest.dtype, len(rest), lambda: iter([rest]))
    left, filled = array.length, 0
    for part in array.parts():
        if len(part) > left:
            raise ValueError(f"An array's parts have more than its {array.length:,} items.")
        taken = 0
        while taken < len(part):
            if not filled:
                stretch = np.empty(min(most, _padded(left)), array.dtype)
            count = min(len(stretch) - filled, len(part) - taken)
            np.copyto(stretch[filled : filled + count], part[taken : taken + count], casting="safe")
            filled, taken, left = filled + count, taken + count, left - count
            if filled == len(stretch) or not left:
                stretch[filled:].view(np.uint8).fill(0)
                yield stretch
                filled = 0
        del part  # before the next is made
    if left:
        raise ValueError(f"An array's parts lack {left:,} of its {array.length:,} items.")


_hints = cache(get_type_hints)


def rebuild(kind: type[T], outline: Any, data: U8) -> T:
    """The result with this outline. Its arrays are views of `data`."""
    return cast("T", _rebuild(kind, outline, data))


def _rebuild(kind: Any, outline: Any, data: U8) -> Any:
    if not isinstance(outline, dict | list):
        return outline
    if isinstance(kind, UnionType):
        kind = get_args(kind)[0]  # the other is None
    if isinstance(kind, type) and is_dataclass(kind):
        assert isinstance(outline, dict)
        return kind(**{name: _rebuild(hint, outline[name], data) for name, hint in _hints(kind).items()})
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(outline, list):
        return origin(_rebuild(arguments[0], item, data) for item in outline)
    if origin is dict:
        return {name: _rebuild(arguments[1], item, data) for name, item in outline.items()}
    return np.frombuffer(data, outline["dtype"], outline["length"], outline["start"])

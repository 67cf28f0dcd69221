"""Splitting a result into its arrays and metadata that JSON can hold, and joining them again.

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
        self.pack(np.zeros(1, np.uint8))  # an empty file cannot be mapped

    def pack(self, value: Any) -> Any:
        """Take the value's arrays, and give it as JSON data, with each array's type and place in the file."""
        if isinstance(value, np.ndarray | Joined):
            return self._add(value)
        if is_dataclass(value):
            return {field.name: self.pack(getattr(value, field.name)) for field in fields(value)}
        if isinstance(value, dict):
            return {name: self.pack(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.pack(item) for item in value]
        return value

    def _add(self, array: AnyArray | Joined) -> dict[str, Any]:
        dtype = np.dtype(array.dtype)
        length = int(array.length) if isinstance(array, Joined) else len(array)
        described = {"dtype": dtype.str, "start": self.size, "length": length}
        self._arrays.append(array)
        self.size += _padded(length) * dtype.itemsize
        return described

    def blocks(self, on_progress: Callable[[float], None]) -> Iterator[AnyArray]:
        """The file, a chunk's worth at a time. A part is copied, so its memory may be used again."""
        done = 0
        for array in self._arrays:
            for block in _split_into_blocks(array):
                yield block
                done += block.nbytes
                on_progress(done / self.size)


def _padded(length: int) -> int:
    return length + -length % _ALIGNMENT


def _split_into_blocks(array: AnyArray | Joined) -> Iterator[AnyArray]:
    most = CHUNK_BYTES // np.dtype(array.dtype).itemsize // _ALIGNMENT * _ALIGNMENT
    if not isinstance(array, Joined):
        whole, rest = np.split(array, [len(array) // most * most])
        yield from map(np.ascontiguousarray, whole.reshape(-1, most))
        array = Joined(rest.dtype, len(rest), lambda: iter([rest]))
    left = array.length
    filled = 0
    for part in array.parts():
        if len(part) > left:
            raise ValueError(f"An array's parts have more than its {array.length:,} items.")
        taken = 0
        while taken < len(part):
            if not filled:
                block = np.empty(min(most, _padded(left)), array.dtype)
            count = min(len(block) - filled, len(part) - taken)
            np.copyto(block[filled : filled + count], part[taken : taken + count], casting="safe")
            filled += count
            taken += count
            left -= count
            if filled == len(block) or not left:
                block[filled:].view(np.uint8).fill(0)
                yield block
                filled = 0
        del part  # before the next is made
    if left:
        raise ValueError(f"An array's parts lack {left:,} of its {array.length:,} items.")


_hints = cache(get_type_hints)


def unpack_result(kind: type[T], metadata: Any, data: U8) -> T:
    """The result with this metadata. Its arrays are views of `data`."""
    return cast("T", _unpack(kind, metadata, data))


def _unpack(kind: Any, metadata: Any, data: U8) -> Any:
    if not isinstance(metadata, dict | list):
        return metadata
    if isinstance(kind, UnionType):
        kind = get_args(kind)[0]  # the other is None
    if isinstance(kind, type) and is_dataclass(kind):
        assert isinstance(metadata, dict)
        return kind(**{name: _unpack(hint, metadata[name], data) for name, hint in _hints(kind).items()})
    origin = get_origin(kind)
    arguments = get_args(kind)
    if isinstance(metadata, list):
        return origin(_unpack(arguments[0], item, data) for item in metadata)
    if origin is dict:
        return {name: _unpack(arguments[1], item, data) for name, item in metadata.items()}
    return np.frombuffer(data, metadata["dtype"], metadata["length"], metadata["start"])

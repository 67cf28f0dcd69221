"""Splitting a result into its arrays and an outline that JSON can hold, and joining them again.

Results are trees of dataclasses, whose annotations say how to rebuild them. Nothing is pickled.
"""

from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

from statefold.kernels import U8, AnyArray

T = TypeVar("T")
_ALIGNMENT = 64


class Packer:
    """Lays a result's arrays end to end, as the bytes of one file."""

    def __init__(self) -> None:
        self.pieces: list[U8] = [np.zeros(_ALIGNMENT, np.uint8)]  # an empty file cannot be mapped
        self.size = _ALIGNMENT

    def outline(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return self._add(value)
        if is_dataclass(value):
            return {field.name: self.outline(getattr(value, field.name)) for field in fields(value)}
        if isinstance(value, dict):
            return {name: self.outline(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.outline(item) for item in value]
        return value

    def _add(self, array: AnyArray) -> dict[str, Any]:
        described = {"dtype": array.dtype.str, "start": self.size, "length": len(array)}
        padding = np.zeros(-array.nbytes % _ALIGNMENT, np.uint8)
        self.pieces += [np.ascontiguousarray(array).view(np.uint8), padding]
        self.size += array.nbytes + len(padding)
        return described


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

"""A folder of records. A record is a `NamedTuple` of arrays, in a file that appears whole or not at all."""

import json
import mmap
import os
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from statefold.errors import StoreError
from statefold.files import replacing
from statefold.kernels import AnyArray

R = TypeVar("R", bound=NamedTuple)

_ALIGNMENT = 64
_LARGEST_READ_WHOLE = 1 << 16


class DamagedError(StoreError):
    """A working file is missing or cannot be read."""


def _aligned(size: int) -> int:
    return size + -size % _ALIGNMENT


def _write_arrays(path: Path, arrays: tuple[AnyArray, ...]) -> None:
    layout = []
    size = 0
    for array in arrays:
        layout.append((array.dtype.str, len(array), size))
        size += _aligned(array.nbytes)
    header = json.dumps(layout).encode()
    body = _aligned(8 + len(header))
    with replacing(path) as file:
        file.write(len(header).to_bytes(8) + header)
        for array, (_, _, place) in zip(arrays, layout, strict=True):
            file.seek(body + place)
            file.write(np.ascontiguousarray(array).data)
        file.truncate(body + size)


def _read_arrays(path: Path, *, writable: bool) -> list[AnyArray]:
    try:
        with path.open("r+b" if writable else "rb", buffering=0) as file:
            data: bytes | mmap.mmap
            if writable or os.fstat(file.fileno()).st_size > _LARGEST_READ_WHOLE:
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_WRITE if writable else mmap.ACCESS_READ)
            else:
                data = file.read()
        end = 8 + int.from_bytes(data[:8])
        layout = json.loads(data[8:end])
        return [np.frombuffer(data, dtype, length, _aligned(end) + place) for dtype, length, place in layout]
    except (FileNotFoundError, OverflowError, TypeError, ValueError) as error:
        raise DamagedError(
            f"{path} is missing or damaged. The work there is dropped: ask again to start over."
        ) from error


class Records:
    """A record is found by its class, and by a tag where there are several of one class."""

    def __init__(self, folder: Path):
        self.folder = folder

    def _path(self, kind: type[NamedTuple], tag: object) -> Path:
        return self.folder / f"{kind.__name__}-{tag}"

    def has(self, kind: type[NamedTuple], tag: object = "") -> bool:
        return self._path(kind, tag).exists()

    def save(self, record: NamedTuple, tag: object = "") -> None:
        _write_arrays(self._path(type(record), tag), record)

    def load(self, kind: type[R], tag: object = "") -> R:
        """The arrays are mapped, so only what is read takes memory, and only while one of them is held."""
        return kind._make(_read_arrays(self._path(kind, tag), writable=False))

    def load_copy(self, kind: type[R], tag: object = "") -> R:
        """For a record that is about to be replaced or discarded, which Windows refuses while it is mapped."""
        return kind._make(array.copy() for array in self.load(kind, tag))

    def edit(self, kind: type[R], tag: object = "") -> R:
        """Changes to the arrays are changes to the file."""
        return kind._make(_read_arrays(self._path(kind, tag), writable=True))

    def discard(self, kind: type[NamedTuple], tag: object = "") -> None:
        self._path(kind, tag).unlink(missing_ok=True)

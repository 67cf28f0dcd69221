"""Some named arrays as one file, which appears whole or not at all."""

import json
import mmap
import os
from pathlib import Path

import numpy as np

from statefold.errors import StoreError
from statefold.files import replacing
from statefold.pieces.workshop import Arrays

_ALIGNMENT = 64
_LARGEST_READ_WHOLE = 1 << 16


class DamagedError(StoreError):
    """A file of the work in hand."""


def _aligned(size: int) -> int:
    return size + -size % _ALIGNMENT


def write_arrays(path: Path, arrays: Arrays) -> None:
    """An array that `np.broadcast_to` has made of one zero only has its room set aside, where that can be done."""
    places, size = {}, 0
    for name, array in arrays.items():
        places[name] = (array.dtype.str, len(array), size)
        size += _aligned(array.nbytes)
    header = json.dumps(places).encode()
    body = _aligned(8 + len(header))
    with replacing(path) as file:
        file.write(len(header).to_bytes(8) + header)
        for name, array in arrays.items():
            # A mere hole would not do: a full disk kills a process that writes to one through a mapping.
            if array.strides == (0,) and len(array) and not array[0] and hasattr(os, "posix_fallocate"):
                os.posix_fallocate(file.fileno(), body + places[name][2], array.nbytes)
            else:
                file.seek(body + places[name][2])
                file.write(np.ascontiguousarray(array).data)
        file.truncate(body + size)


def read_arrays(path: Path, *, writable: bool = False) -> Arrays:
    """They are mapped, so only what is read takes memory, and only while one of them is held."""
    try:
        with path.open("r+b" if writable else "rb", buffering=0) as file:
            data: bytes | mmap.mmap
            if writable or os.fstat(file.fileno()).st_size > _LARGEST_READ_WHOLE:
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_WRITE if writable else mmap.ACCESS_READ)
            else:
                data = file.read()
        end = 8 + int.from_bytes(data[:8])
        return {
            name: np.frombuffer(data, dtype, length, _aligned(end) + place)
            for name, (dtype, length, place) in json.loads(data[8:end]).items()
        }
    except (FileNotFoundError, OverflowError, TypeError, ValueError) as error:
        raise DamagedError(
            f"{path} is missing or damaged. The work there is dropped: ask again to start over."
        ) from error

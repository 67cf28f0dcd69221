"""Compressing a block of an array.

Flags are packed eight to a byte. Wider numbers are split into all their first bytes, then all their second, and so
on. Most of those planes are nearly constant, which halves Zstandard's time and takes a third off the size. Numbers of
32 bits or more are mostly nodes and offsets, which lie near their neighbours, so their differences are kept.
"""

from typing import NamedTuple

import numpy as np
import zstandard

from statefold.kernels import U8, AnyArray, Out, kernel

CHUNK_BYTES = 1 << 20
_DIFFERENCED = (4, 8)
_EFFORT = zstandard.ZstdCompressionParameters.from_level(1, hash_log=7, min_match=7)
"""Planes gain from runs and from short codes for common bytes, and little from a search for distant repeats."""


class Chunk(NamedTuple):
    bits: int
    data: bytes


@kernel
def _split(raw: U8, width: int, planes: Out[U8]) -> None:
    count = len(raw) // width
    for byte in range(width):
        plane = planes[byte * count : (byte + 1) * count]
        first = raw[byte:]
        # Only a stride that the compiler knows becomes vector instructions.
        if width == 2:
            for i in range(len(plane)):
                plane[i] = first[np.uint64(2 * i)]
        elif width == 4:
            for i in range(len(plane)):
                plane[i] = first[np.uint64(4 * i)]
        else:
            for i in range(len(plane)):
                plane[i] = first[np.uint64(width * i)]


def _bias(width: int) -> int:
    """Added to a difference, so that a small step either way leaves the high bytes alike."""
    return int.from_bytes(b"\x80" * width)


def _differences(raw: U8, width: int) -> U8:
    numbers = raw.view(f"u{width}")
    steps: AnyArray = numbers + _bias(width)
    steps[1:] -= numbers[:-1]
    return steps.view(np.uint8)


def _sums(raw: U8, width: int) -> U8:
    steps = raw.view(f"u{width}")
    sums: AnyArray = np.cumsum(steps - _bias(width), dtype=steps.dtype)
    return sums.view(np.uint8)


def compress(items: AnyArray) -> Chunk:
    """Flags must come in whole eights."""
    raw = items.view(np.uint8)
    width = items.itemsize
    if items.dtype == np.bool_ and raw.max() <= 1:
        bits = 1
        planes = np.packbits(raw)
    else:
        bits = 8 * width
        planes = raw if width == 1 else np.empty_like(raw)
        if width > 1:
            _split(_differences(raw, width) if width in _DIFFERENCED else raw, width, planes)
    frame = zstandard.ZstdCompressor(compression_params=_EFFORT).compress(planes.data)
    return Chunk(bits, bytes(memoryview(frame)))  # the frame keeps room for the worst case


def decompress(chunk: Chunk) -> U8:
    """The items' bytes. If the chunk is damaged they are wrong, or this raises `ZstdError` or `ValueError`."""
    # A damaged header may claim any size, so the size is not taken from it.
    planes = np.frombuffer(zstandard.ZstdDecompressor().stream_reader(chunk.data).read(CHUNK_BYTES), np.uint8)
    if chunk.bits == 1:
        return np.unpackbits(planes)
    width = chunk.bits // 8
    raw = np.stack(list(planes.reshape(width, -1)), axis=1).ravel()
    return _sums(raw, width) if width in _DIFFERENCED else raw

"""The least of a key's images under a group of symmetries, which is the key that stands for its class.

A table gives, for each byte of a key, where every symmetry sends its bits. Those images lie side by side, so the
compiler turns a loop over the symmetries into vector instructions. It does so only if the indices are unsigned.
"""

from typing import NamedTuple

import numpy as np

from statefold.kernels import I64, U8, Out, helper, kernel
from statefold.parallel import in_shares

HALF_BYTES = 4
_HALF_BITS = 8 * HALF_BYTES
_WEIGHT = 0.1


class ByteImages(NamedTuple):
    images: I64
    """By byte, its value and the symmetry, for the low half of a key or for both."""
    order: int
    """How many symmetries there are."""


@helper
def _half_image(images: I64, order: int, key: int, first_byte: int, symmetry: int) -> int:
    image = 0
    for byte in range(first_byte, first_byte + HALF_BYTES):
        image |= images[np.uint64((256 * byte + (key >> 8 * byte & 255)) * order) + symmetry]
    return image


@helper
def _image(images: I64, order: int, key: int, symmetry: int) -> int:
    low = _half_image(images, order, key, 0, symmetry)
    if len(images) == HALF_BYTES * 256 * order:
        return low | key >> _HALF_BITS << _HALF_BITS
    return low | _half_image(images, order, key, HALF_BYTES, symmetry)


@kernel
def _least_images(table: ByteImages, keys: I64, least: Out[I64]) -> None:
    images, order = table
    for i in range(len(keys)):
        key = found = keys[i]
        for symmetry in range(np.uint64(order)):
            found = min(found, _image(images, order, key, symmetry))
        least[i] = found


@kernel
def _count_fixing(table: ByteImages, keys: I64, counts: Out[U8]) -> None:
    images, order = table
    for i in range(len(keys)):
        key = keys[i]
        count = 0
        for symmetry in range(np.uint64(order)):
            count += _image(images, order, key, symmetry) == key
        counts[i] = count


def least_images(table: ByteImages, keys: I64, least: I64) -> I64:
    """Fills `least`, which may be `keys` itself, and returns it."""
    if len(least) != len(keys):
        raise ValueError(f"There is room for {len(least)} images of {len(keys)} keys.")
    in_shares(len(keys), lambda share: _least_images(table, keys[share], least[share]), weight=_WEIGHT)
    return least


def count_fixing(table: ByteImages, keys: I64) -> U8:
    """How many symmetries leave each key as it is."""
    counts = np.empty(len(keys), np.uint8)
    in_shares(len(keys), lambda share: _count_fixing(table, keys[share], counts[share]), weight=_WEIGHT)
    return counts

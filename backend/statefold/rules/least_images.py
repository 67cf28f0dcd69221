"""The least of a key's images under a group of symmetries, which is the key that stands for its class.

A symmetry moves many bits of a key equally far, so a few masks and rotations apply it. Each of those is done for a
block of keys at once, which the compiler turns into vector instructions.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from statefold.arrays import offsets_of
from statefold.kernels import I64, U8, U64, Out, helper, kernel
from statefold.parallel import in_shares

_BLOCK = 512
_AT_ONCE = 4
"""Rotations in one pass over a block."""
_WEIGHT = 0.1


class Rotations(NamedTuple):
    """Symmetry i rotates the bits `masks[j]` left by `distances[j]`, for j from `offsets[i]` to `offsets[i + 1]`."""

    offsets: I64
    masks: U64
    distances: U64


@helper
def _rotated(key: np.uint64, mask: np.uint64, distance: np.uint64) -> np.uint64:
    bits = key & mask
    return bits << (distance & np.uint64(63)) | bits >> (-distance & np.uint64(63))


@helper
def _apply(rotations: Rotations, symmetry: int, keys: I64, images: Out[I64]) -> None:
    for i in range(len(keys)):
        images[i] = 0
    for first in range(rotations.offsets[symmetry], rotations.offsets[symmetry + 1], _AT_ONCE):
        mask_a, mask_b, mask_c, mask_d = rotations.masks[first : first + _AT_ONCE]
        by_a, by_b, by_c, by_d = rotations.distances[first : first + _AT_ONCE]
        for i in range(len(keys)):
            key = np.uint64(keys[i])
            images[i] |= np.int64(_rotated(key, mask_a, by_a) | _rotated(key, mask_b, by_b))
            images[i] |= np.int64(_rotated(key, mask_c, by_c) | _rotated(key, mask_d, by_d))


@kernel
def _least_images(rotations: Rotations, keys: I64, least: Out[I64]) -> None:
    """`least` may be `keys` itself."""
    images = np.empty(_BLOCK, np.int64)
    for start in range(0, len(keys), _BLOCK):
        block = keys[start : start + _BLOCK].copy()
        found = least[start : start + _BLOCK]
        for i in range(len(block)):
            found[i] = block[i]
        for symmetry in range(len(rotations.offsets) - 1):
            _apply(rotations, symmetry, block, images)
            for i in range(len(block)):
                found[i] = min(found[i], images[i])


@kernel
def _count_fixing(rotations: Rotations, keys: I64, counts: Out[U8]) -> None:
    images = np.empty(_BLOCK, np.int64)
    for start in range(0, len(keys), _BLOCK):
        block = keys[start : start + _BLOCK]
        found = counts[start : start + _BLOCK]
        for symmetry in range(len(rotations.offsets) - 1):
            _apply(rotations, symmetry, block, images)
            for i in range(len(block)):
                found[i] += images[i] == block[i]


def _rotations_of(permutation: Sequence[int]) -> list[tuple[int, int]]:
    """Masks and distances, padded to a multiple of `_AT_ONCE`."""
    masks: dict[int, int] = defaultdict(int)
    for bit, image in enumerate([*permutation, *range(len(permutation), 64)]):
        masks[(image - bit) % 64] |= 1 << bit
    return [(mask, distance) for distance, mask in masks.items()] + [(0, 0)] * (-len(masks) % _AT_ONCE)


class LeastImages:
    def __init__(self, permutations: Sequence[Sequence[int]]):
        """Each permutation says where the low bits of a key go. The first is the identity."""
        each = [_rotations_of(permutation) for permutation in permutations[1:]]
        table = np.array([row for rows in each for row in rows], np.uint64).reshape(-1, 2)
        offsets = offsets_of(np.array([len(rows) for rows in each], np.int64))
        self._rotations = Rotations(offsets, table[:, 0].copy(), table[:, 1].copy())

    def of(self, keys: I64, least: I64) -> I64:
        """Fills `least`, and returns it."""
        if len(least) != len(keys):
            raise ValueError(f"There is room for {len(least)} images of {len(keys)} keys.")
        in_shares(len(keys), lambda share: _least_images(self._rotations, keys[share], least[share]), weight=_WEIGHT)
        return least

    def fixing(self, keys: I64) -> U8:
        """How many symmetries leave each key as it is."""
        counts = np.ones(len(keys), np.uint8)
        in_shares(len(keys), lambda share: _count_fixing(self._rotations, keys[share], counts[share]), weight=_WEIGHT)
        return counts

"""The operator that compares a board with its mirror image. It works on a board of any size."""

from functools import lru_cache
from typing import Any

import numpy as np

from statefold.errors import BadInputError
from statefold.kernels import I64, AnyArray
from statefold.rules.board import Geometry, bits_of, members, point_set_type
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Number, operator
from statefold.rules.symmetry import Permutation


def write_mirror(mirror: Permutation) -> str:
    """A symmetry, as the number of the point that it sends each point to."""
    return " ".join(map(str, mirror))


def read_mirror(geometry: Geometry, text: str) -> Permutation:
    for symmetry in geometry.symmetries:
        if write_mirror(symmetry) == text:
            return symmetry
    raise BadInputError("The mirror in this concept is not a symmetry of this game's board.")


def conjugates(geometry: Geometry, mirror: Permutation) -> list[Permutation]:
    """A mirror, and the others that a turn of the board makes of it."""
    points = range(len(mirror))
    return sorted({tuple(turn[mirror[turn.index(point)]] for point in points) for turn in geometry.symmetries})


@lru_cache(64)
def _byte_images(mirror: Permutation) -> AnyArray:
    """For each value of each byte of a set of points, the points that face those."""
    faces = {image: point for point, image in enumerate(mirror)}
    rows = [
        [bits_of(faces[first + bit] for bit in members(value) if first + bit in faces) for value in range(256)]
        for first in range(0, len(mirror), 8)
    ]
    return np.array(rows, point_set_type(len(mirror)))


def _facing(pieces: AnyArray, mirror: Permutation) -> AnyArray:
    parts = [table[(pieces >> 8 * byte & 255).astype(np.uint8)] for byte, table in enumerate(_byte_images(mirror))]
    images: AnyArray = np.bitwise_or.reduce(parts)
    return images


def _unmatched_by_mirror(reading: Reading, text: str) -> tuple[list[Permutation], I64]:
    """The mirrors like this one, and for each a row of counts."""
    geometry = reading.tables.geometry
    mirrors = conjugates(geometry, read_mirror(geometry, text))
    first, second, _ = reading.remember("occupancy", lambda: reading.board.occupancy(reading.keys))
    counts = np.empty((len(mirrors), len(reading.keys)), np.int64)
    for row, mirror in zip(counts, mirrors, strict=True):
        off_axis = bits_of(point for point, image in enumerate(mirror) if image != point)
        lonely = (first & ~_facing(second, mirror)) | (second & ~_facing(first, mirror))
        row[:] = np.bitwise_count(lonely & off_axis)
    return mirrors, counts


def _facing_pairs(reading: Reading, text: str) -> list[tuple[int, ...]]:
    mirrors, counts = _unmatched_by_mirror(reading, text)
    occupancy = reading.board.occupancy(reading.keys[:1])
    mine = int(occupancy[reading.player][0])
    theirs = int(occupancy[1 - reading.player][0])
    return [(a, b) for a, b in enumerate(mirrors[counts[:, 0].argmin()]) if mine >> a & theirs >> b & 1]


def mirror_noun(geometry: Geometry, text: str) -> str:
    mirror = read_mirror(geometry, text)
    if mirror == geometry.centre_mirror:
        return "reflection through the centre"
    a, b = next(((a, b) for a, b in enumerate(mirror) if a != b), (0, 0))
    return f"a reflection like the one that swaps {geometry.names[a]} and {geometry.names[b]}"


def _noun(words: Any, text: str) -> str:
    return f"the number of {words.piece}s that face no enemy by {mirror_noun(words.tables.geometry, text)}"


@operator(
    noun=_noun,
    note="A {piece} on a mirror's axis does not count. Of several such mirrors, take the one that leaves fewest.",
    strokes=_facing_pairs,
    cost=1.5,
)
def unmatched(reading: Reading, mirror: str) -> Number:
    return np.asarray(_unmatched_by_mirror(reading, mirror)[1].min(axis=0))

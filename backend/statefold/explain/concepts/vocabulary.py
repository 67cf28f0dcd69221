"""The figures that a board's own lines, links, symmetries and attributes give rise to.

Each has a cost in bits: a family's share of the total, split evenly among its figures. The shares sum to
less than one, so a description's cost bounds the chance that it fits by luck.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product
from math import comb, log2
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from statefold.arrays import offsets_of
from statefold.errors import TooLargeError
from statefold.kernels import I32, I64, AnyArray
from statefold.rules.attributes import as_number
from statefold.rules.board import Geometry, point_set_type
from statefold.rules.features.board_features import BoardFeatures
from statefold.rules.features.signs import Figure, Spot
from statefold.rules.measures.mirrors import conjugates
from statefold.rules.measures.shapes import MARKS

_MOST_IN_FAMILY = 2_000
_MOST_PLACEMENTS_IN_FAMILY = 60_000
_MOST_VALUES, _MOST_BOUNDS, LONGEST_VALUE = 200, 32, 200


@dataclass(frozen=True)
class Vocabulary:
    """Figure i's placements are `offsets[i]` to `offsets[i + 1]`; placement j needs the planes
    `needs[need_offsets[j]:need_offsets[j + 1]]`, where a plane is 4 * a point + a field of `Placement`."""

    figures: list[Figure]
    bits: list[float]
    offsets: I64
    need_offsets: I64
    needs: I32
    tallies: list[Figure]
    """Figures whose exact number may matter."""
    facts: list[tuple[Figure, float]]
    """Figures that test an attribute, and their bits."""


def has_figures(geometry: Geometry) -> bool:
    """Whether the search tries figures of points, and not only measures and attributes."""
    return bool(geometry.names) and not geometry.pieces_differ


def share_of_measures(sight: BoardFeatures) -> float:
    """What the figures and attributes leave. Most figures are made of lines."""
    if has_figures(sight.geometry):
        return 1 / 16 if sight.geometry.lines else 1 / 2
    return 1 / 4 if sight.searched_attributes else 1 / 2


def _share_of_facts(sight: BoardFeatures) -> float:
    if has_figures(sight.geometry):
        return 1 / 64
    return 1 / 4 if sight.measurer else 1 / 2


def _contents(geometry: Geometry) -> list[str]:
    lengths = sorted({len(line) for line in geometry.lines})
    return ["".join(marks) for length in lengths for marks in combinations_with_replacement(MARKS, length)]


def _spots(geometry: Geometry, lines: int) -> Iterator[Spot]:
    for mark in MARKS:
        through = [content for content in _contents(geometry) if mark in content]
        for chosen in combinations_with_replacement(through, lines):
            yield Spot.model_validate({"point": mark, "lines": chosen})


def _shapes(geometry: Geometry, size: int) -> set[tuple[int, ...]]:
    """Sets of points, one of each class: all of them if they are few, and else those in one piece."""
    points = range(len(geometry.names))
    if comb(len(points), size) * 3**size <= _MOST_IN_FAMILY * len(geometry.symmetries):
        sets = set(combinations(points, size))
    else:
        pairs, sets = geometry.touching, {(point,) for point in points}
        for _ in range(size - 1):
            sets = {tuple(sorted({*s, a, b})) for s in sets for a, b in pairs if (a in s) != (b in s)}
    return {min(tuple(sorted(turn[p] for p in each)) for turn in geometry.symmetries) for each in sets}


def _templates(geometry: Geometry, size: int) -> Iterator[Figure]:
    for shape in sorted(_shapes(geometry, size)):
        turns = [turn for turn in geometry.symmetries if {turn[point] for point in shape} == set(shape)]
        for marks in product(MARKS, repeat=size):
            painted = dict(zip(shape, marks, strict=True))
            if marks == max(tuple(painted[turn[point]] for point in shape) for turn in turns):
                yield Figure(cells="".join(painted.get(point, "?") for point in range(len(geometry.names))))


def _is_solid(cells: str, touching: set[tuple[int, int]]) -> bool:
    """Whether a painted board is one player's pieces, all in one clump."""
    points = {point for point, mark in enumerate(cells) if mark != "?"}
    inner = sum(a in points and b in points for a, b in touching)
    return set(cells) - {"?"} in ({"m"}, {"t"}) and inner >= len(points) - 1


def _families(geometry: Geometry) -> Iterator[tuple[float, list[Figure]]]:
    """Each family's share, and its figures."""

    def figure(spot: Spot, beside: Spot | None = None, *, shut: bool = False) -> Figure:
        return Figure(point=spot.point, lines=spot.lines, beside=beside, shut=shut)

    lines = [Figure(lines=(content,)) for content in _contents(geometry)]
    bare, on_line, crossings, stars = (list(_spots(geometry, count)) for count in range(4))
    yield 1 / 8, lines
    yield 1 / 8, [figure(spot) for spot in crossings]
    yield 1 / 32, [figure(spot) for spot in stars]
    if geometry.links:
        yield 1 / 32, [*(figure(spot, shut=True) for spot in bare), *(Figure(lines=f.lines, shut=True) for f in lines)]
        yield 1 / 16, [figure(spot, other) for spot in on_line for other in bare]
        yield 1 / 16, [figure(*pair) for pair in combinations_with_replacement(on_line, 2)]
        yield 1 / 64, [figure(spot, other) for spot in crossings for other in bare]
    touching, solid = geometry.touching, []
    for size in (1, 2, 3, 4):
        templates = list(_templates(geometry, size))
        solid += [each for each in templates if _is_solid(each.cells or "", touching)]
        mixed = [each for each in templates if not _is_solid(each.cells or "", touching)]
        yield 1 / 4 ** (size + 2), mixed if len(mixed) <= _MOST_IN_FAMILY else []
    yield 1 / 16, solid


def attribute_facts(sight: BoardFeatures) -> Iterator[tuple[Figure, float]]:
    """Each value of each attribute, and some bounds on a number."""
    share = _share_of_facts(sight) / max(len(sight.searched_attributes), 1)
    for name, attribute in sight.searched_attributes.items():
        values = attribute.values if len(attribute.values) <= _MOST_VALUES else ()
        figures = [Figure(attribute=name, value=value) for value in values if len(value) <= LONGEST_VALUE]
        numbers = sorted({number for number in map(as_number, attribute.values) if number is not None})
        if len(numbers) >= max(len(attribute.values) - 1, 3):
            inner = numbers[1 : -1 : -(-len(numbers) // _MOST_BOUNDS)]
            figures += [Figure(attribute=name, at_least=bound) for bound in inner]
            figures += [Figure(attribute=name, at_most=bound) for bound in inner]
        yield from ((figure, log2(len(figures) / share)) for figure in figures)


def _tallies(sight: BoardFeatures) -> Iterator[Figure]:
    geometry = sight.geometry
    if not has_figures(geometry):
        return
    yield Figure(point=".")
    for side in (Figure(point="m"), Figure(point="t")):
        yield side
        if geometry.links:
            yield Figure(point=side.point, beside=Spot(point="."))
    if geometry.in_hand:
        yield from (Figure(in_hand="mine"), Figure(in_hand="theirs"))
    mirrors = (turn for turn in geometry.symmetries[1:] if all(turn[image] == p for p, image in enumerate(turn)))
    yield from (Figure(mirror=mirror) for mirror in sorted({conjugates(geometry, mirror)[0] for mirror in mirrors}))


@cached(LRUCache(8), key=lambda sight: sight.token, lock=Lock())
def vocabulary_of(sight: BoardFeatures) -> Vocabulary:
    figures: list[Figure] = []
    bits: list[float] = []
    seen: set[frozenset[tuple[int, ...]]] = {frozenset()}
    for share, family in _families(sight.geometry) if has_figures(sight.geometry) else ():
        kept, size = [], 0
        try:
            for figure in family:
                ways = frozenset(placement[:4] for placement in sight.placements(figure))
                if ways not in seen:
                    seen.add(ways)
                    kept.append(figure)
                    size += len(ways)
                if size > _MOST_PLACEMENTS_IN_FAMILY:
                    raise TooLargeError("")
        except TooLargeError:
            continue
        figures += kept
        bits += [log2(len(kept) / share) for _ in kept]
    placements = [sight.placements(figure) for figure in figures]
    set_type = point_set_type(sight.points)
    masks: AnyArray = np.array([each[:4] for ways in placements for each in ways], set_type).reshape(-1, 1, 4)
    wanted = (masks >> np.arange(sight.points, dtype=set_type)[:, None] & 1).reshape(len(masks), 4 * sight.points)
    offsets, needs = offsets_of(np.array([len(ways) for ways in placements], np.int64)), np.nonzero(wanted)[1]
    tallies, facts = list(_tallies(sight)), list(attribute_facts(sight))
    return Vocabulary(
        figures, bits, offsets, offsets_of(np.count_nonzero(wanted, axis=1)), needs.astype(np.int32), tallies, facts
    )

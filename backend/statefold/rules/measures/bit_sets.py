"""Work on many sets of points at once. A set is a 64-bit integer, with a bit for each point."""

from typing import NamedTuple

import numpy as np

from statefold.kernels import I64, U8, AnyArray, Flags, Out, bit_count, helper, kernel, lowest_bit

MOST_POINTS = 64


def as_sets(rows: Flags) -> I64:
    """The last axis has a flag for each point."""
    sets: I64 = np.bitwise_or.reduce(rows.astype(np.int64) << np.arange(rows.shape[-1]), axis=-1)
    return sets


def sizes(sets: I64) -> I64:
    return np.bitwise_count(sets.view(np.uint64)).astype(np.int64)


def points_in(one_set: int | np.integer) -> list[int]:
    return [point for point in range(MOST_POINTS) if int(one_set) >> point & 1]


@helper
def _image(points: int, images: I64) -> int:
    found = 0
    while points:
        found |= images[lowest_bit(points)]
        points &= points - 1
    return found


@kernel
def _map(sets: I64, images: I64, found: Out[I64]) -> None:
    for i in range(len(sets)):
        found[i] = _image(sets[i], images)


def related(sets: I64, relation: Flags) -> I64:
    """For each set, every q with `relation[p, q]` for some p in it."""
    found = np.empty_like(sets)
    _map(sets, as_sets(relation), found)
    return found


@kernel
def _count_pairs(sets: I64, others: I64, images: I64, counts: Out[I64]) -> None:
    for i in range(len(sets)):
        points = sets[i]
        shared = points & others[i]
        pairs = 0
        twice = 0
        while points:
            point = lowest_bit(points)
            pairs += bit_count(images[point] & others[i])
            twice += bit_count(images[point] & shared) * (shared >> point & 1)
            points &= points - 1
        counts[i] = pairs - twice // 2


def count_pairs(sets: I64, others: I64, relation: Flags) -> I64:
    """How many pairs in a symmetric relation have one point in each set."""
    counts = np.empty_like(sets)
    _count_pairs(sets, others, as_sets(relation), counts)
    return counts


@kernel
def _flood(sets: I64, allowed: I64, images: I64, found: Out[I64]) -> None:
    for i in range(len(sets)):
        reached = sets[i]
        newest = reached
        while newest:
            newest = _image(newest, images) & allowed[i] & ~reached
            reached |= newest
        found[i] = reached


def flood(sets: I64, allowed: I64, relation: Flags) -> I64:
    """Each set, with all that it reaches by steps of the relation onto allowed points."""
    found = np.empty_like(sets)
    _flood(sets, allowed, as_sets(relation), found)
    return found


@kernel
def _least(sets: I64, others: I64, table: U8, points: int, found: Out[I64]) -> None:
    for i in range(len(sets)):
        least = 255 if sets[i] and others[i] else 0
        sources = sets[i]
        while sources:
            row = lowest_bit(sources) * points
            targets = others[i]
            while targets:
                least = min(least, table[row + lowest_bit(targets)])
                targets &= targets - 1
            sources &= sources - 1
        found[i] = least


def least_between(sets: I64, others: I64, table: AnyArray) -> I64:
    """The least `table[p, q]` with p in a set and q in the other, or 0 if either is empty."""
    found = np.empty_like(sets)
    _least(sets, others, table.astype(np.uint8).ravel(), len(table), found)
    return found


@kernel
def _unblocked(sets: I64, filled: I64, images: I64, passed: I64, found: Out[I64]) -> None:
    for i in range(len(sets)):
        reached = 0
        sources = sets[i]
        while sources:
            source = lowest_bit(sources)
            targets = images[source]
            while targets:
                target = lowest_bit(targets)
                reached |= int(passed[source * len(images) + target] & filled[i] == 0) << target
                targets &= targets - 1
            sources &= sources - 1
        found[i] = reached


def related_if_clear(sets: I64, relation: Flags, passed: I64, filled: I64) -> I64:
    """As `related`, for the pairs whose set `passed[p, q]` has no filled point."""
    found = np.empty_like(sets)
    _unblocked(sets, filled, as_sets(relation), passed.ravel(), found)
    return found


class Sides(NamedTuple):
    mine: I64
    theirs: I64
    filled: I64


class LineMatches(NamedTuple):
    counts: Out[I64]
    on_one: Out[I64]
    """The points on at least one of the lines that match."""
    on_two: Out[I64]


@kernel
def _match_lines(sides: Sides, lines: I64, own: int, other: int, matches: LineMatches) -> None:
    mine, theirs, filled = sides
    counts, on_one, on_two = matches
    for i in range(len(mine)):
        count = 0
        once = 0
        twice = 0
        for line in lines:
            fits = (bit_count(line & mine[i]) == own) & (bit_count(line & theirs[i]) == other)
            points = line * (fits & (bit_count(line & filled[i]) == own + other))
            count += points != 0
            twice |= once & points
            once |= points
        counts[i] = count
        on_one[i] = once
        on_two[i] = twice


def match_lines(sides: Sides, lines: I64, own: int, other: int) -> LineMatches:
    """The lines with so many pieces of mine and of theirs, and nothing else."""
    matches = LineMatches(*np.empty((3, len(sides.mine)), np.int64))
    _match_lines(sides, lines, own, other, matches)
    return matches

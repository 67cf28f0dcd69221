"""Small array tools that several packages share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from statefold.kernels import I32, I64, U8, AnyArray, Flags, Out, kernel, prefetch

_EMPTY = -1
_SLOTS_FOR_A_KEY = 3
_DIGITS = 1 << 11


@dataclass(frozen=True)
class Joined:
    """In a result, it stands for an array that is too large to hold. The store reads it a part at a time."""

    dtype: np.dtype[Any]
    length: int
    parts: Callable[[], Iterator[AnyArray]]


def offsets_of(counts: AnyArray) -> I64:
    """Where each row starts, and the last one ends, given the rows' lengths."""
    offsets = np.zeros(len(counts) + 1, np.int64)
    np.cumsum(counts, out=offsets[1:])
    return offsets


def row_lengths(offsets: I64) -> I32:
    """`np.diff`, in a third of the memory."""
    lengths = np.empty(len(offsets) - 1, np.int32)
    return np.subtract(offsets[1:], offsets[:-1], out=lengths, casting="unsafe")


def spans(offsets: AnyArray, rows: AnyArray) -> tuple[I64, I64]:
    """Every entry of the given compressed rows: its index, and its row's place in `rows`."""
    starts = offsets[rows].astype(np.int64)
    counts = offsets[rows + 1] - starts
    owners = np.repeat(np.arange(len(rows)), counts)
    return np.arange(len(owners)) + (starts - offsets_of(counts)[:-1])[owners], owners


def common(values: AnyArray, offsets: I64, otherwise: int) -> AnyArray:
    """The value that all the entries of each row share, or `otherwise`. No row is empty."""
    least = np.minimum.reduceat(values, offsets[:-1])
    return np.where(least == np.maximum.reduceat(values, offsets[:-1]), least, otherwise).astype(values.dtype)


def distinct(values: AnyArray) -> AnyArray:
    """`np.unique`, but quicker for long arrays. It sorts its argument."""
    values.sort()
    return np.compress(np.append(True, values[1:] != values[:-1])[: len(values)], values)


def among_sorted(values: AnyArray, ascending: AnyArray) -> Flags:
    """`np.isin`, which here reads only a little of the second array for each value."""
    if not len(ascending):
        return np.zeros(len(values), np.bool_)
    found: Flags = ascending[np.minimum(ascending.searchsorted(values), len(ascending) - 1)] == values
    return found


class Growing:
    """An array that is filled from the front. Unlike a list of parts, it gives its memory back in one piece."""

    def __init__(self, dtype: type[np.generic]):
        self._room = np.empty(1024, dtype)
        self.values = self._room[:0]

    def more(self, count: int) -> AnyArray:
        """The next places, to fill."""
        filled = len(self.values)
        if filled + count > len(self._room):
            # Room that is never written takes no memory, so a large array gets plenty, and is seldom moved.
            spare = 1 << 26 if filled + count > 1 << 18 else 1 << 16
            self._room = np.empty(2 * (filled + count) + spare, self._room.dtype)
            self._room[:filled] = self.values
        self.values = self._room[: filled + count]
        return self.values[filled:]

    def extend(self, values: AnyArray) -> None:
        self.more(len(values))[:] = values


def located(offsets: I64, entries: I64) -> tuple[I64, I64]:
    """Each entry's row, and its place in that row."""
    rows = np.searchsorted(offsets, entries, side="right") - 1
    return rows, entries - offsets[rows]


def page_of(counts: AnyArray, offset: int, limit: int) -> tuple[int, I64, I64]:
    """Of rows with these lengths, laid end to end: the total, and each paged entry's row and place in it."""
    starts = offsets_of(counts)
    total = int(starts[-1])
    return total, *located(starts, np.arange(min(offset, total), min(offset + limit, total)))


@kernel
def _number(keys: I64, slots: Out[I32], known: Out[I64], count: int, numbers: Out[I32]) -> int:
    # A slot holds only a number. So the table can be sparse, and few probes meet another key.
    mask = len(slots) - 1
    last = len(keys) - 1
    for i in range(len(keys)):
        numbers[i] = ((keys[i] ^ (keys[i] >> 29)) * 0x2545F4914F6CDD1D >> 31) & mask
    for i in range(len(keys)):
        prefetch(slots, np.uint32(numbers[np.uint64(min(i + 48, last))]))
        prefetch(known, slots[np.uint32(numbers[np.uint64(min(i + 20, last))])])
        key = keys[i]
        slot = np.uint32(numbers[i])
        while True:
            number = slots[slot]
            if number == _EMPTY:
                slots[slot] = count
                known[np.uint64(count)] = key
                number = np.int32(count)
                count += 1
                break
            if known[np.uint32(number)] == key:
                break
            slot = np.uint32((slot + 1) & mask)
        numbers[i] = number
    return count


class Numbering:
    """Numbers non-negative keys 0, 1, 2, ... in the order that they are first seen."""

    _BATCH = 1 << 16

    def __init__(self) -> None:
        self._slots = np.empty(0, np.int32)
        self._known = np.empty(0, np.int64)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    @property
    def keys(self) -> I64:
        """The keys seen so far, by number."""
        return self._known[: self._count]

    def add(self, keys: I64, out: I32 | None = None) -> I32:
        """The number of each key."""
        numbers = np.empty(len(keys), np.int32) if out is None else out
        for start in range(0, len(keys), self._BATCH):
            part = slice(start, start + self._BATCH)
            self._make_room(self._count + len(keys[part]))
            self._count = _number(keys[part], self._slots, self._known, self._count, numbers[part])
        return numbers

    def _make_room(self, needed: int) -> None:
        if needed <= len(self._known):
            return
        size = 1 << (needed * _SLOTS_FOR_A_KEY).bit_length()
        seen = self.keys
        del self._slots
        self._slots = np.full(size, _EMPTY, np.int32)
        self._known = np.empty(size // _SLOTS_FOR_A_KEY + 1, np.int64)
        _number(seen, self._slots, self._known, 0, np.empty(len(seen), np.int32))


@kernel
def tally(items: I32, counts: Out[I32]) -> None:
    """Add one to the count of each item. `np.bincount` would first copy them all."""
    for item in items:
        counts[np.uint32(item)] += 1


@kernel
def _list_flags(flags: Flags, places: Out[I32]) -> None:
    count = 0
    for block in range(0, len(flags), 64):
        some = flags[block : block + 64]
        any_set = False
        for i in range(len(some)):
            any_set |= some[i]
        for i in range(len(some) if any_set else 0):
            places[np.uint64(count)] = block + i
            count += some[i]


def indices_of(flags: AnyArray) -> I32:
    """`np.flatnonzero`, in half the memory."""
    flags = np.ascontiguousarray(flags, np.bool_)
    places = np.empty(np.count_nonzero(flags) + 1, np.int32)
    _list_flags(flags, places)
    return places[:-1]


@kernel
def _pick(values: U8, places: I32, found: Out[U8]) -> None:
    for i in range(len(places)):
        found[i] = values[np.uint32(places[i])]


def picked(values: AnyArray, places: I32) -> AnyArray:
    """`values[places]` for bytes or flags, without the copy of the places that NumPy makes, or its check of them."""
    found = np.empty(len(places), np.uint8)
    _pick(values.view(np.uint8), places, found)
    return found.view(values.dtype)


@kernel
def unpack_reversed(packed: I64, mask: int, less: int, numbers: Out[I32]) -> None:
    """The numbers that are kept in the low bits as `mask - less - number`, or -1 where nothing is."""
    for i in range(len(numbers)):
        numbers[i] = mask - less - (packed[i] & mask) if packed[i] else -1


@kernel
def _place_by_bucket(buckets: I32, cursor: Out[I64], places: Out[I32]) -> None:
    for i in range(len(buckets)):
        places[i] = cursor[buckets[i]]
        cursor[buckets[i]] += 1


def sort_by_bucket(buckets: I32, bucket_count: int) -> tuple[I64, I32]:
    """A stable counting sort: where each bucket starts, and where each item goes."""
    counts = np.zeros(bucket_count, np.int32)
    places = np.empty(len(buckets), np.int32)
    tally(buckets, counts)
    offsets = offsets_of(counts)
    _place_by_bucket(buckets, offsets.copy(), places)
    return offsets, places


@kernel
def _sort_by_digit(keys: I64, tags: I32, shift: int, sorted_keys: Out[I64], sorted_tags: Out[I32]) -> None:
    cursors = np.zeros(_DIGITS, np.uint32)
    for key in keys:
        cursors[np.uint32(key >> shift & _DIGITS - 1)] += 1
    total = 0
    for each in range(_DIGITS):
        count = cursors[each]
        cursors[each] = total
        total += count
    for i in range(len(keys)):
        digit = np.uint32(keys[i] >> shift & _DIGITS - 1)
        place = cursors[digit]
        cursors[digit] = place + 1
        sorted_keys[place] = keys[i]
        sorted_tags[place] = tags[i]


def sort_tagged(keys: I64, tags: I32) -> None:
    """Sort non-negative keys in place, each with its tag. A radix sort, of only the bits in which they differ."""
    varying = int(np.bitwise_or.reduce(keys) & ~np.bitwise_and.reduce(keys))
    filled = (keys, tags)
    spare = (np.empty_like(keys), np.empty_like(tags))
    while varying:
        shift = (varying & -varying).bit_length() - 1
        _sort_by_digit(*filled, shift, *spare)
        filled, spare = spare, filled
        varying &= ~(_DIGITS - 1 << shift)
    if filled[0] is not keys:
        keys[:], tags[:] = filled


def placed(values: AnyArray, places: AnyArray) -> AnyArray:
    """`values`, each moved to its place."""
    result = np.empty_like(values)
    result[places] = values
    return result

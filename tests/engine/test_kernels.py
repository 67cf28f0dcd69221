"""Kernels: their calls, and running them on every core."""

import threading
from typing import NamedTuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from statefold import parallel
from statefold.arrays import sort_tagged
from statefold.kernels import I32, I64, Out, bit_count, kernel, lowest_bit, prefetch


class Numbers(NamedTuple):
    values: I64
    place: int


@kernel
def read_bits(numbers: Numbers, found: Out[I32]) -> None:
    prefetch(numbers.values, 1 << 40)
    found[0] = bit_count(numbers.values[numbers.place])
    found[1] = lowest_bit(numbers.values[numbers.place])


@pytest.mark.parametrize("writable", [True, False])
def test_a_kernel_reads_arrays_in_memory_and_mapped_ones_alike(writable):
    values = np.array([-8, 0, 12])
    values.flags.writeable = writable
    found = np.zeros((3, 2), np.int32)
    for place in np.arange(3, dtype=np.uint8):
        read_bits(Numbers(values, place), found[place])
    assert found.tolist() == [[61, 3], [0, 64], [2, 2]]


def test_a_kernel_refuses_arrays_of_another_kind():
    room = np.zeros(4, np.int32)
    for unfit in room[::2], room.reshape(2, 2), room.view(np.uint32), np.frombuffer(bytes(8), np.int32):
        with pytest.raises(TypeError, match="No matching definition"):
            read_bits(Numbers(np.ones(1, np.int64), 0), unfit)


@pytest.mark.parametrize("failing", ["caller", "pool"])
def test_a_share_that_fails_is_reported_once_none_is_running(failing, monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    caller, both, running = threading.current_thread(), threading.Barrier(2), []

    def work(share):
        running.append(share.start)
        try:
            if share.start < 2:
                both.wait(30)
            if (threading.current_thread() is caller) == (failing == "caller"):
                raise KeyError(failing)
        finally:
            running.remove(share.start)

    with pytest.raises(KeyError, match=failing):
        parallel.in_shares(8, work, weight=1e6)
    assert not running
    assert parallel.in_shares(8, lambda share: share.start, weight=1e6) == list(range(8))


@given(st.lists(st.integers(0, 2**63 - 1), max_size=50), st.integers(0, 2**63 - 1))
def test_keys_are_sorted_with_their_tags_whichever_bits_they_differ_in(numbers, mask):
    unsorted = np.array(numbers, np.int64) & mask
    keys, tags = unsorted.copy(), np.arange(len(numbers), dtype=np.int32)
    sort_tagged(keys, tags)
    assert (keys.tolist(), tags.tolist()) == (sorted(unsorted), unsorted.argsort(kind="stable").tolist())

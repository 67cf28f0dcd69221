"""Results that are stored a part at a time."""

import os
import tracemalloc
from dataclasses import dataclass

import numpy as np
import pytest

from statefold.arrays import Joined
from statefold.errors import StoreError
from statefold.kernels import I64, AnyArray
from statefold.storage import copies

NOISE = np.random.default_rng(0).integers(0, 1 << 62, 4_400_000)
"""It does not compress, and is more than a writer may get ahead by, so near its end a part is surely stored."""


@dataclass
class Columns:
    columns: dict[str, AnyArray]


@dataclass
class Numbers:
    numbers: I64


class CancelledError(Exception):
    pass


def save(library, result, *, near_the_end=lambda: None, key="key"):
    waiting = [near_the_end]
    library.results.save(key, "A game", key, result, lambda done: done > 0.99 and waiting and waiting.pop()())


def loaded(library):
    return library.results.load("key", Numbers).numbers


def kinds(library):
    return [each.kind for each in library.results.listing()]


def test_parts_of_any_size_load_as_one_array_from_the_copy_and_from_the_database(store, tmp_path):
    NOISE[:700_001].tofile(tmp_path / "mapped")
    columns = {str(each): NOISE[:300_001].astype(each) for each in ("u1", "u2", "i4", "f8")}
    columns |= {"mapped": np.memmap(tmp_path / "mapped", np.int64, "r"), "strided": NOISE[:999:3], "none": NOISE[:0]}
    columns |= {"flags": NOISE[:1001] % 2 == 0, "odd flags": columns["u1"].view(bool), "text": np.array(["a", "bcd"])}
    cuts = [0, 0, 1, 70, 70, 1 << 18, 300_000]
    joined = {name: Joined(a.dtype, len(a), lambda a=a: iter(np.split(a, cuts))) for name, a in columns.items()}
    with store.library() as library:
        save(library, Columns(joined))
        for _ in ("copy", "database"):
            found = library.results.load("key", Columns).columns
            for name, column in columns.items():
                assert (found[name].dtype, found[name].tobytes() == column.tobytes()) == (column.dtype, True), name
            (store.home / "copies/key").unlink()


@pytest.mark.usually_on("sqlite")
def test_parts_that_do_not_add_up_are_refused(store):
    with store.library() as library:
        for length, words in ((9, "more than its 9"), (11, "lack 1 of")):
            with pytest.raises(ValueError, match=words):
                save(library, Numbers(Joined(NOISE.dtype, length, lambda: iter([NOISE[:10]]))))
        assert (kinds(library), list(store.home.glob("copies/*"))) == ([], [])


@pytest.mark.usually_on("sqlite")
def test_little_is_held_and_a_part_may_reuse_its_memory(store):
    def parts():
        part = np.empty(100_000, np.int64)
        for number in range(160):
            part[:] = number
            yield part

    with store.library() as library:
        tracemalloc.start()
        save(library, Numbers(Joined(NOISE.dtype, 16_000_000, parts)))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 50_000_000
        (store.home / "copies/key").unlink()
        assert loaded(library)[99_999::100_000].tolist() == list(range(160))


def test_another_may_store_the_same_key_meanwhile_and_the_first_to_finish_is_kept(store):
    def overtake():
        assert (kinds(other), other.results.load("key", Numbers)) == (["unfinished"], None)
        assert other.results.trim(0) == []
        save(other, Numbers(NOISE[:5]))

    with store.library() as library, store.library() as other:
        save(library, Numbers(NOISE), near_the_end=overtake)
        assert (kinds(library), loaded(library).tolist()) == (["study"], NOISE[:5].tolist())
        assert store.sql("SELECT count(*) FROM chunks") == [(2,)]


@pytest.mark.usually_on("sqlite")
def test_what_a_cancel_leaves_is_counted_and_then_cleared(store):
    def cancel():
        raise CancelledError

    with store.library() as library:
        with pytest.raises(CancelledError):
            save(library, Numbers(NOISE), near_the_end=cancel)
        (left,) = library.results.listing()
        assert (left.kind, [(left.bytes,)]) == ("unfinished", store.sql("SELECT sum(length(data)) FROM chunks"))
        assert ("key" in library.results, list(store.home.glob("copies/*"))) == (False, [])
        assert [each.key for each in library.results.trim(10**12)] == [left.key]
        assert (kinds(library), store.sql("SELECT count(*) FROM chunks")) == ([], [(0,)])


@pytest.mark.usually_on("postgresql")
def test_a_writer_that_was_taken_for_dead_stores_nothing(store):
    def fall_silent():
        while not other.results.trim(0):  # a batch may be on its way
            store.sql("UPDATE drafts SET alive_at = 1")

    with store.library() as library, store.library() as other:
        with pytest.raises(StoreError, match="cleared away"):
            save(library, Numbers(NOISE), near_the_end=fall_silent)
        assert (kinds(library), list(store.home.glob("copies/*"))) == ([], [])


@pytest.mark.usually_on("sqlite")
def test_a_large_copy_is_read_through_only_if_it_has_changed(store, monkeypatch):
    numbers, copy, read, checksum = np.arange(1_200_000), store.home / "copies/key", [], copies.checksum
    monkeypatch.setattr(copies, "checksum", lambda pieces: checksum(read.append(len(p)) or p for p in pieces))

    def is_read_through(library):
        read.clear()
        assert np.array_equal(loaded(library), numbers)
        return sum(read) >= numbers.nbytes

    with store.library() as library, store.library() as other:
        save(library, Numbers(numbers))
        assert list(map(is_read_through, (library, other, other))) == [False, True, False]
    monkeypatch.setattr(copies, "_LARGEST_CHECKED_BY_ALL", 0)
    for damaged, expected in ((False, True), (False, False), (True, True), (False, False)):
        if damaged:
            before = copy.stat()
            with copy.open("r+b") as file:
                file.write(b"\xff" * 999)
            os.utime(copy, ns=(before.st_atime_ns, before.st_mtime_ns))
        with store.library() as library:
            assert is_read_through(library) == expected
            library.results.trim(10**12)
    with store.library() as library:
        library.results.trim(0)
    assert list(copy.parent.iterdir()) == []

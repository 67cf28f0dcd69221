"""Kernels: their calls, and their cache."""

import subprocess
import sys
import threading
from types import FunctionType, ModuleType

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from statefold import kernels
from statefold.arrays import sort_tagged
from statefold.games.loading import load_game
from statefold.kernels import I32, I64, Kernel, Out, bit_count, lowest_bit, prefetch, scratch

OFFSETS = np.array([0, 0])
other = ModuleType("other")
other.DIVIDEND = 12


def _survey(bits: I64, divisor: int, found: Out[I32]) -> tuple[int, float]:
    kept = scratch(2, np.int32)
    prefetch(bits, 1 << 40)
    kept[0], kept[1] = bit_count(bits[0]), lowest_bit(bits[0])
    found[0], found[1] = kept[0] + OFFSETS[0], kept[1]
    return other.DIVIDEND // divisor, divisor / 2


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """Gives the kernel as a new process would find it, and whether it had to be compiled."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "kernels"))
    monkeypatch.setattr("statefold.kernels.disk.user_cache_path", lambda *_, **__: tmp_path / "user")

    def load(**changed):
        monkeypatch.setattr(kernels, "_kernels", [])
        function, stages = FunctionType(_survey.__code__, globals() | changed), []
        function.__annotations__ = _survey.__annotations__
        kernel = Kernel(function)
        kernels.compile_all(lambda stage, *_: stages.append(stage))
        return kernel, stages == ["compiling"]

    return load


def answer(kernel, bits=-8, divisor=5):
    found = np.zeros(2, np.int32)
    return *kernel(np.frombuffer(np.int64(bits).tobytes(), np.int64), divisor, found=found), *found


def test_a_kernel_does_what_its_function_does_and_checks_what_it_is_given(fresh, monkeypatch, caplog):
    kernel, _ = fresh()
    monkeypatch.setattr("statefold.kernels.elf.address_in", lambda *_: None)
    with caplog.at_level("INFO", "statefold.kernels"):
        assert (answer(fresh()[0]), caplog.text) == (answer(kernel), "")  # loaded by LLVM, as on other systems
    assert answer(kernel) == answer(_survey) == (2, 2.5, 61, 3)
    assert answer(kernel, 0, np.uint8(1)) == answer(_survey, 0, 1) == (12, 0.5, 0, 64)
    with pytest.raises(RuntimeError, match="division by zero"):
        answer(kernel, divisor=0)
    bits, room = np.ones(1, np.int64), np.zeros(4, np.int32)
    for unfit in room[::2], room.reshape(2, 2), room.view(np.uint32), np.frombuffer(bytes(8), np.int32), [0, 0]:
        with pytest.raises(TypeError, match="takes found as a flat, contiguous, writable array of int32"):
            kernel(bits, 1, unfit)
    with pytest.raises(TypeError, match="3 arguments, not 2"):
        kernel(bits, 1)


def test_a_kernel_is_compiled_again_only_if_its_constants_change_or_its_file_is_damaged(fresh, tmp_path, monkeypatch):
    assert [fresh()[1], fresh()[1]] == [True, False]
    (file,) = (tmp_path / "kernels").iterdir()
    file.write_bytes(file.read_bytes()[:-100] + bytes(100))
    assert [fresh()[1], fresh()[1]] == [True, False]
    assert answer(fresh(OFFSETS=np.array([1, 0]))[0]) == (2, 2.5, 62, 3)
    monkeypatch.setattr(other, "DIVIDEND", 20)
    assert answer(fresh()[0]) == (4, 2.5, 61, 3)


def test_kernels_are_kept_with_the_user_if_their_folder_cannot_be_written(fresh, tmp_path):
    (tmp_path / "kernels").touch()
    assert [fresh()[1], fresh()[1]] == [True, False]


def test_a_kernel_that_cannot_be_loaded_runs_with_numba(fresh, monkeypatch, caplog, tmp_path):
    monkeypatch.setattr("statefold.kernels.compiler.ENTRY", "elsewhere")
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    with caplog.at_level("INFO", "statefold.kernels"):
        assert answer(fresh()[0]) == (2, 2.5, 61, 3)
    assert "needs Numba" in caplog.text


def test_a_warm_process_does_without_numba():
    game = load_game("tic-tac-toe")
    assert len(set(game.symmetries.canonical(game.expand(np.array([0])).children))) == 3
    program = """if True:
        import sys, numpy
        from statefold.games.loading import load_game
        game = load_game("tic-tac-toe")
        print(len(set(game.symmetries.canonical(game.expand(numpy.array([0])).children))), "numba" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["3", "False"]


@pytest.mark.parametrize("failing", ["caller", "helper"])
def test_a_share_that_fails_is_reported_once_none_is_running(failing, monkeypatch):
    monkeypatch.setattr(kernels, "cores", lambda: 2)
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
        kernels.in_shares(8, work, weight=1e6)
    assert not running
    assert kernels.in_shares(8, lambda share: share.start, weight=1e6) == list(range(8))


@given(st.lists(st.integers(0, 2**63 - 1), max_size=50), st.integers(0, 2**63 - 1))
def test_keys_are_sorted_with_their_tags_whichever_bits_they_differ_in(numbers, mask):
    unsorted = np.array(numbers, np.int64) & mask
    keys, tags = unsorted.copy(), np.arange(len(numbers), dtype=np.int32)
    sort_tagged(keys, tags)
    assert (keys.tolist(), tags.tolist()) == (sorted(unsorted), unsorted.argsort(kind="stable").tolist())

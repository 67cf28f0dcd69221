"""A cut space's working files count against the cache's cap."""

import json

import pytest

from statefold.errors import TooLargeError
from statefold.storage.jobs.queue import Request, resolve_request
from support.databases import Store

CUT, OTHER, SMALL = (resolve_request(Request(game)) for game in ("tic-tac-toe", "lose-tic-tac-toe", "pong-hau-ki"))
LITTLE = 100_000


def stop_at(wanted, then=lambda: None):
    def progress(stage, *_):
        if stage == wanted:
            then()
            raise KeyboardInterrupt

    return progress


def on_disk(store):
    return sum(path.stat().st_size for path in store.home.glob("pieces/*/**/*") if path.is_file())


@pytest.fixture
def stopped(tmp_path):
    """A store with nothing but stopped work."""
    store = Store(tmp_path / "home")
    with store.library(max_memory=LITTLE) as library, pytest.raises(KeyboardInterrupt):
        library.fold(CUT, stop_at("solving"))
    return store


def test_stopped_work_is_listed_and_is_trimmed_to_make_room(stopped):
    size = on_disk(stopped)
    listed = json.loads(stopped.run("cache", "--json").stdout)
    assert [(each["title"], each["kind"]) for each in listed["results"]] == [("Tic-tac-toe", "working files")]
    assert listed["bytes"] == size > 0
    with stopped.library(max_cache=size) as library:
        library.fold(SMALL)
        assert (library.has(SMALL), on_disk(stopped)) == (True, 0)


def test_work_under_way_pushes_results_out_and_is_not_trimmed(stopped):
    with stopped.library() as library:
        library.fold(OTHER)
        together = sum(each.bytes for each in library.results.listing())
    with stopped.library(max_memory=LITTLE, max_cache=together - 1000) as library:
        had = []

        def look():
            had.append(library.has(OTHER))
            library.results.trim(0)

        with pytest.raises(KeyboardInterrupt):
            library.fold(CUT, stop_at("solving", look))
    assert (had, on_disk(stopped) > 0) == ([False], True)


def test_work_that_alone_passes_the_cap_fails_and_is_deleted(stopped):
    with (
        stopped.library(max_memory=LITTLE, max_cache=on_disk(stopped) // 2) as library,
        pytest.raises(TooLargeError, match="STATEFOLD_MAX_CACHE"),
    ):
        library.fold(CUT)
    assert on_disk(stopped) == 0


def test_a_lower_limit_on_positions_leaves_stopped_work_as_it_is(stopped):
    first_partition = set(stopped.home.glob("pieces/*/0/*"))
    assert first_partition
    with stopped.library(max_memory=LITTLE, max_positions=100) as library, pytest.raises(TooLargeError):
        library.fold(CUT)
    assert set(stopped.home.glob("pieces/*/0/*")) == first_partition

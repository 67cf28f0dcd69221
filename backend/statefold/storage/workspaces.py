"""The folders where spaces too large for memory are worked on. Each lasts until its result is stored."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import Timeout

from statefold.engine.classes import Classes
from statefold.engine.limits import TooManyPositionsError
from statefold.engine.partitions.array_files import DamagedError
from statefold.engine.partitions.executors import cluster_pool, local_pool
from statefold.engine.partitions.journal import Journal
from statefold.engine.partitions.partition import Workspace
from statefold.engine.partitions.scheduler import Scheduler
from statefold.errors import BadInputError, StoreError, TooLargeError
from statefold.progress import Progress
from statefold.settings import Settings, written_size
from statefold.storage.keys import space_key_of
from statefold.storage.store import Store
from statefold.storage.working_files import describe, lock_on, measure, measure_all, remove, remove_if_stopped

KEPT_SECONDS = 7 * 24 * 3600
_WAIT_SECONDS = 0.25
_MEASURING_SECONDS = 2.0


def _clear_old_work(settings: Settings) -> None:
    for files in measure_all(settings.working_folder):
        if time.time() - files.written_at >= KEPT_SECONDS:
            remove_if_stopped(files.folder)


def within_cache(store: Store, key: str, progress: Progress) -> Progress:
    """A `progress` that also makes room in the cache as the working files under `key` grow.

    It raises `TooLargeError` if they alone pass the cap.
    """
    cap = store.settings.max_cache
    due = 0.0

    def report(stage: str, fraction: float, detail: str = "") -> None:
        nonlocal due
        if stage != "storing" and time.monotonic() >= due:  # storing makes its own room
            if measure(store.settings.working_folder / key).bytes > cap:
                raise TooLargeError(
                    f"This space's working files have passed the cache's cap of {written_size(cap)}. "
                    "Start from a later position, or raise STATEFOLD_MAX_CACHE."
                )
            store.results.trim(cap)
            due = time.monotonic() + _MEASURING_SECONDS
        progress(stage, fraction, detail)

    return report


@contextmanager
def _lock_folder(folder: Path, progress: Progress) -> Iterator[None]:
    folder.parent.mkdir(parents=True, exist_ok=True)
    lock = lock_on(folder)
    while not lock.is_locked:
        try:
            lock.acquire(timeout=_WAIT_SECONDS)
        except Timeout:
            progress("enumerating", 0, "Waiting for another process that is at the same work")
    try:
        yield
    finally:
        lock.release()


@contextmanager
def open_workspace(settings: Settings, key: str, classes: Classes, progress: Progress) -> Iterator[Scheduler]:
    """A scheduler with whatever an earlier try has done. If the block is stopped, its work is kept for the next."""
    folder = settings.working_folder / key
    workspace = Workspace(folder, classes)
    opening = cluster_pool(settings.scheduler, workspace) if settings.scheduler else local_pool(workspace)
    try:
        with opening as pool, _lock_folder(folder, progress):
            _clear_old_work(settings)
            journal = Journal(folder, f"{settings.space_limits.partition_weight} ")
            is_resumed = bool(journal.done)
            describe(folder, title=classes.game.title, space=space_key_of(classes))
            try:
                yield Scheduler(workspace, journal, pool)
            except TooManyPositionsError:
                if not is_resumed:  # or else it is the work of somebody who has a higher limit
                    remove(folder)
                raise
            except (BadInputError, DamagedError, TooLargeError):
                remove(folder)
                raise
            except BaseException:
                journal.flush()
                raise
            remove(folder)
    except OSError as error:
        raise StoreError(
            f"Cannot work in {folder}: {error.strerror or error}. What is done is kept there, so ask again to go on."
        ) from error

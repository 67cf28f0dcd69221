"""What runs the tasks: threads of this process, or a Dask cluster's workers."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from statefold.engine.partitions.partition import Workspace
from statefold.engine.partitions.tasks import TaskCall, run_task
from statefold.errors import BadInputError, StatefoldError

_THREADS = 2
"""Partitions in this process's memory at once. Their kernels use the other cores."""
_TICK_SECONDS = 0.25
_CONNECT_SECONDS = 10
_NO_WORKERS_SECONDS = 60


@dataclass(frozen=True)
class WorkerPool:
    executor: Executor
    workspace: Any
    """The `Workspace`, or a cluster's future of it."""
    check_alive: Callable[[], None] = lambda: None

    def run(
        self, tasks: Sequence[TaskCall], on_done: Callable[[TaskCall, Any], None], tick: Callable[[], None]
    ) -> None:
        """`on_done` and `tick` may raise, which drops the tasks that have not begun."""
        waiting = {self.executor.submit(run_task, task, self.workspace): task for task in tasks}
        try:
            while waiting:
                finished, _ = wait(waiting, _TICK_SECONDS, FIRST_COMPLETED)
                for future in finished:
                    on_done(waiting.pop(future), future.result())
                if not finished:
                    self.check_alive()
                tick()
        finally:
            wait([future for future in waiting if not future.cancel()])


@contextmanager
def local_pool(workspace: Workspace) -> Iterator[WorkerPool]:
    with ThreadPoolExecutor(_THREADS, thread_name_prefix="partition") as executor:
        yield WorkerPool(executor, workspace)


def _same(workspace: Workspace) -> Workspace:
    return workspace


@contextmanager
def cluster_pool(address: str, workspace: Workspace) -> Iterator[WorkerPool]:
    """Dask gives a lost worker's tasks to another."""
    try:
        import distributed  # noqa: PLC0415  (an optional extra)
    except ImportError:
        raise BadInputError("A scheduler needs Dask. Install it with: pip install 'statefold[cluster]'") from None
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # they log tracebacks, and what matters is raised
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:
        raise BadInputError(f"No Dask scheduler answers at {address}: {error}") from None
    had_workers_at = time.monotonic()

    def check_alive() -> None:
        nonlocal had_workers_at
        if client.status != "running":
            raise ConnectionError("the scheduler has gone")
        if client.nthreads():
            had_workers_at = time.monotonic()
        elif time.monotonic() - had_workers_at > _NO_WORKERS_SECONDS:
            raise ConnectionError(f"it has had no workers for {_NO_WORKERS_SECONDS} s")

    with client:
        try:
            # As a task's result it is sent once, and made again if its worker is lost.
            sent = client.submit(_same, workspace, pure=False)
            yield WorkerPool(client.get_executor(pure=False), sent, check_alive)
        except (ConnectionError, ImportError, distributed.CancelledError, distributed.KilledWorker) as error:
            raise StatefoldError(
                f"The cluster at {address} failed: {str(error).rstrip('.') or 'it dropped a task'}. Its scheduler and "
                "workers need this version of Statefold. What is done is kept, so ask again to go on."
            ) from error

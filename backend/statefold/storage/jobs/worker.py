"""The worker process. It looks for jobs four times a second.

A server that starts one also writes a byte to its standard input when there is a new job, and closes it to stop it.
"""

import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress

from statefold.errors import StatefoldError, StoreError
from statefold.kernels import load_kernels
from statefold.logs import event, start_logging
from statefold.settings import Settings
from statefold.storage.foldings import FoldingStore
from statefold.storage.jobs.claims import JobClaims
from statefold.storage.jobs.lanes import Lanes
from statefold.storage.jobs.runs import FAULT_SECONDS, JobAttempt

_IDLE_SECONDS = 0.25
_NICENESS = 15


class _Dispatcher:
    """Starts each job that a lane has room for, on a thread of its own."""

    def __init__(self, store: FoldingStore):
        self._store = store
        self._claims = JobClaims(store.database)
        self._lanes = Lanes()
        self._attempts: dict[str, JobAttempt] = {}
        self._starting = threading.Lock()
        self.wake_up = threading.Event()

    def dispatch(self) -> None:
        while True:
            self.wake_up.clear()
            try:
                if not self._start_one():
                    self.wake_up.wait(_IDLE_SECONDS)
            except StatefoldError as error:
                event("store failed", logging.WARNING, problem=error.message)
                time.sleep(FAULT_SECONDS)

    def _start_one(self) -> bool:
        with self._starting:
            claim = self._claims.take(self._lanes)
            if claim:
                self._attempts[claim.token] = JobAttempt(self._store, self._claims, self._lanes, claim)
                threading.Thread(target=self._complete, args=[claim.token], daemon=True).start()
        return claim is not None

    def _complete(self, token: str) -> None:
        try:
            self._attempts[token].complete()
        except StatefoldError as error:
            event("store failed", logging.WARNING, problem=error.message)
        finally:
            del self._attempts[token]
            self._lanes.leave(token)
            self.wake_up.set()

    def stop(self) -> None:
        """Hand back the jobs that are under way, and start no more."""
        self._starting.acquire()
        for attempt in list(self._attempts.values()):
            with suppress(StatefoldError):
                attempt.release()


def run_worker(*, supervised: bool, low_priority: bool = True) -> None:
    """Do jobs until stopped, and then hand back those that are under way.

    At low priority, it lets people who are browsing have the processor first.
    """
    settings = Settings.from_environment()
    start_logging(settings if supervised else settings.with_log_of_events())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if supervised:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    if low_priority and hasattr(os, "nice"):
        os.nice(_NICENESS)
    dispatcher = _Dispatcher(FoldingStore(settings))
    warming = threading.Thread(target=load_kernels, daemon=True)
    with suppress(KeyboardInterrupt):
        threading.Thread(target=dispatcher.dispatch, daemon=True).start()
        event("worker started", pid=os.getpid())
        while supervised and os.read(sys.stdin.fileno(), 1):
            dispatcher.wake_up.set()
            if not warming.ident:
                warming.start()
        if not supervised:
            warming.start()
        while not supervised:
            time.sleep(_IDLE_SECONDS)  # briefly, as a signal that lands on another thread does not wake this one
    dispatcher.stop()
    os._exit(0)  # without waiting for a kernel to end


if __name__ == "__main__":
    try:
        run_worker(supervised=True, low_priority="--low-priority" in sys.argv)
    except StoreError as failure:  # the server starts another
        event("store failed", logging.WARNING, problem=failure.message)

"""The worker process. Its standard input is its doorbell: a byte means look for work, and the end
means that the server has gone."""

import logging
import os
import signal
import sys
import threading
import time
from contextlib import suppress

from statefold.concepts.questions import Study
from statefold.errors import Problem, StatefoldError
from statefold.jobs.queue import Claim, Queue, subject_of
from statefold.kernels import compile_all
from statefold.progress import silent
from statefold.settings import Settings
from statefold.store.library import Library
from statefold.store.studies import Studies

_LANES = 2
"""Jobs run side by side, so that a small game never waits for a large one."""
_REPORT_SECONDS = 0.15
_IDLE_SECONDS = 1.0

log = logging.getLogger(__name__)


class _AbandonedError(Exception):
    """The job was cancelled, or given to another worker."""


class _Run:
    """One attempt at a job. A second thread reports for it, so a long kernel is not silence."""

    def __init__(self, queue: Queue, claim: Claim):
        self._queue, self._claim = queue, claim
        self._latest: dict[str, str | float] = {}
        self._over = threading.Event()

    def _progress(self, stage: str, fraction: float, detail: str = "") -> None:
        self._latest = {"stage": stage, "fraction": fraction, "detail": detail}
        if self._over.is_set():
            raise _AbandonedError

    def _keep_reporting(self) -> None:
        while not self._over.wait(_REPORT_SECONDS):
            with suppress(StatefoldError):
                if not self._queue.report(self._claim, **self._latest):
                    self._over.set()

    def complete(self, library: Library) -> None:
        threading.Thread(target=self._keep_reporting, daemon=True).start()
        problem = None
        try:
            request = self._claim.request
            folded = library.fold(subject := subject_of(request), self._progress)
            if request.study:
                Studies(library, subject, folded, self._progress).complete(Study.model_validate_json(request.study))
        except _AbandonedError:
            return
        except StatefoldError as error:
            problem = error.problem()
        except MemoryError:
            problem = Problem(
                "too-large", "The server ran out of memory. Turn symmetry on, or start from a later position."
            )
        except Exception:
            log.exception("Job %s failed", self._claim.job)
            problem = Problem("internal", "Statefold failed on this folding. The server's log has the details.")
        finally:
            self._over.set()
        self._queue.finish(self._claim, problem)


def _work(library: Library, queue: Queue, bell: threading.Semaphore, claims: set[Claim]) -> None:
    while True:
        try:
            if claim := queue.claim():
                claims.add(claim)
                _Run(queue, claim).complete(library)
                claims.discard(claim)
            else:
                bell.acquire(timeout=_IDLE_SECONDS)
        except StatefoldError as error:
            log.warning("%s", error)
            time.sleep(_IDLE_SECONDS)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle
    library = Library(Settings.from_environment())
    queue, bell, claims = Queue(library), threading.Semaphore(0), set[Claim]()
    threading.Thread(target=compile_all, args=[silent], daemon=True).start()
    for _ in range(_LANES):
        threading.Thread(target=_work, args=[library, queue, bell, claims], daemon=True).start()
    while os.read(sys.stdin.fileno(), 1):
        bell.release()
    for claim in list(claims):
        with suppress(StatefoldError):
            queue.release(claim)
    os._exit(0)  # without waiting for a kernel to end


if __name__ == "__main__":
    main()

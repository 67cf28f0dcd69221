"""One attempt at a job."""

import logging
import threading
import time
from contextlib import suppress

from statefold.engine.limits import TooManyPositionsError
from statefold.errors import Problem, StatefoldError, StoreError
from statefold.explain.questions import Study
from statefold.logs import event
from statefold.progress import Progress
from statefold.storage.foldings import FoldingStore
from statefold.storage.jobs.claims import MAX_ATTEMPTS, Claim, JobClaims
from statefold.storage.jobs.lanes import SMALL_SECONDS, Lanes, ordinary_positions
from statefold.storage.jobs.queue import Request, needs_token, resolve_request
from statefold.storage.restriction import restricted
from statefold.storage.studies import Studies

FAULT_SECONDS = 1.0
_REPORT_SECONDS = 0.15


class _SetAsideError(Exception):
    """The job was cancelled or given to another worker, nobody waits for it, or it must wait in another lane."""


def do_work(store: FoldingStore, request: Request, progress: Progress) -> None:
    """Compute a folding, and the study of it that is asked for, into the cache."""
    spec = restricted(store, resolve_request(request, store.graphs), request.strategy, progress)
    folded = store.fold(spec, progress)
    if request.study:
        Studies(store, spec, folded, progress).complete(Study.model_validate_json(request.study))


class JobAttempt:
    """A second thread reports for it, so a long kernel is not silence."""

    def __init__(self, store: FoldingStore, claims: JobClaims, lanes: Lanes, claim: Claim):
        self._store = store
        self._claims = claims
        self._lanes = lanes
        self._claim = claim
        self._lane = claim.lane
        self._latest: dict[str, str | float] = {}
        self._working_since: float | None = None
        self._over = threading.Event()

    def _progress(self, stage: str, fraction: float, detail: str = "") -> None:
        self._latest = {"stage": stage, "fraction": fraction, "detail": detail}
        if stage == "compiling":  # which says nothing of the job's size
            self._working_since = None
        elif self._working_since is None:
            self._working_since = time.monotonic()
        if self._over.is_set():
            raise _SetAsideError

    def _keep_reporting(self) -> None:
        while not self._over.wait(_REPORT_SECONDS):
            since = self._working_since
            if self._lane == "small" and since and time.monotonic() - since > SMALL_SECONDS:
                self._lane = "medium"
                if not self._lanes.enter(self._claim.token, self._lane, self._claim.share):
                    self._over.set()
            with suppress(StatefoldError):
                if not self._claims.report(self._claim, lane=self._lane, **self._latest):
                    self._over.set()

    def _compute_reporting(self, max_positions: int) -> None:
        reporter = threading.Thread(target=self._keep_reporting, daemon=True)
        reporter.start()
        try:
            do_work(self._store.limited_to(max_positions), self._claim.request, self._progress)
        finally:
            self._over.set()
            reporter.join()

    def _compute_within_lane(self) -> Problem | None:
        settings = self._store.settings
        limit = self._claims.max_positions(self._claim) if self._lane == "large" else ordinary_positions(settings)
        try:
            self._compute_reporting(limit)
        except TooManyPositionsError:
            if limit >= settings.max_positions:
                raise
            if limit >= self._claims.max_positions(self._claim):  # read again, as the owner may have asked meanwhile
                return needs_token(limit)
            self._lane = "large"
            raise _SetAsideError from None
        return None

    def release(self, *, counts: bool = False) -> None:
        self._claims.release(self._claim, self._lane, counts=counts)

    def complete(self) -> None:
        """End the job, or put it back in the queue."""
        claim = self._claim
        began = time.monotonic()
        event("job started", job=claim.job, game=claim.request.game[:60], attempt=claim.attempt, lane=claim.lane)
        try:
            problem = self._compute_within_lane()
        except _SetAsideError:
            self.release()
            event("job set aside", job=claim.job, lane=self._lane)
            return
        except StatefoldError as error:
            problem = error.problem()
            if isinstance(error, StoreError) and claim.attempt < MAX_ATTEMPTS:
                time.sleep(FAULT_SECONDS)
                self.release(counts=True)
                raise
        except MemoryError:
            problem = Problem(
                "too-large", "The server ran out of memory. Turn symmetry on, or start from a later position."
            )
        except Exception:
            event("job crashed", logging.ERROR, trace=True, job=claim.job)
            problem = Problem("internal", "Statefold failed on this folding. The server's log has the details.")
        self._claims.finish(claim, problem)
        seconds = round(time.monotonic() - began, 2)
        event("job ended", job=claim.job, problem=problem and problem.message, seconds=seconds)

"""The queue of jobs. Every change of state is one conditional update, so processes cannot race."""

import time
import uuid
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Literal, cast

from sqlalchemy import ColumnElement, CursorResult, select, update
from sqlalchemy.exc import IntegrityError

from statefold.errors import NotFoundError, Problem, quoted
from statefold.games.loading import catalogue_game
from statefold.store.library import Library, Subject, digest
from statefold.store.tables import JobRow
from statefold.works.references import linked_recipe

SILENCE_LIMIT = 10.0
"""Seconds without a sign of life after which a running job is taken up again."""
MAX_ATTEMPTS = 3

State = Literal["queued", "running", "done", "failed", "cancelled"]
_ACTIVE = JobRow.state.in_(["queued", "running"])


@dataclass(frozen=True)
class Request:
    """A folding, by the names that an address gives it."""

    game: str
    start: str | None = None
    symmetry: str = "on"
    recipe: str = "default"
    study: str | None = None
    """Further work on it: a `Study`, as JSON."""


@lru_cache(maxsize=256)
def subject_of(request: Request) -> Subject:
    return Subject.of(catalogue_game(request.game), request.start, request.symmetry, linked_recipe(request.recipe))


@dataclass(frozen=True)
class Job:
    id: str
    state: State
    stage: str
    """waiting, compiling, enumerating, folding, storing or studying."""
    fraction: float
    """How much of the stage is done."""
    detail: str
    error: Problem | None


@dataclass(frozen=True)
class Claim:
    job: str
    token: str
    request: Request


class Queue:
    def __init__(self, library: Library):
        self._library = library
        self._database = library.database

    def _update(self, *conditions: ColumnElement[bool], **values: Any) -> bool:
        with self._database.session() as session:
            change = update(JobRow).where(*conditions).values(**values).execution_options(synchronize_session=False)
            return cast("CursorResult[Any]", session.execute(change)).rowcount > 0

    def get(self, job: str) -> Job:
        with self._database.session() as session:
            row = session.get(JobRow, job)
        if row is None:
            raise NotFoundError(f"There is no job {quoted(job)}.")
        return Job(
            row.id,
            cast("State", row.state),
            row.stage,
            row.fraction,
            row.detail,
            Problem(**row.error) if row.error else None,
        )

    def ask(self, request: Request) -> Job:
        """The job for a folding: done if it is cached, the one under way if there is one, or new."""
        subject = subject_of(request)
        key = digest(subject.key, request.symmetry, request.study) if request.study else subject.key
        cached = not request.study and self._library.has(subject)
        fresh: dict[str, Any] = {
            "request": asdict(request),
            "state": "done" if cached else "queued",
            "stage": "waiting",
            "fraction": float(cached),
            "detail": "",
            "error": None,
            "attempts": 0,
            "claim": None,
            "asked_at": time.time(),
            "alive_at": time.time(),
        }
        if not self._update(JobRow.id == key, ~_ACTIVE, **fresh):
            with suppress(IntegrityError), self._database.session() as session:
                session.add(JobRow(id=key, **fresh))
        return self.get(key)

    def cancel(self, job: str) -> Job:
        self._update(JobRow.id == job, _ACTIVE, state="cancelled", claim=None)
        return self.get(job)

    def claim(self) -> Claim | None:
        """Take the oldest job that is waiting, or whose worker has gone silent."""
        free = (JobRow.state == "queued") | (
            (JobRow.state == "running") & (JobRow.alive_at < time.time() - SILENCE_LIMIT)
        )
        with self._database.session() as session:
            rows = session.scalars(select(JobRow).where(free).order_by(JobRow.asked_at).limit(8)).all()
        for row in rows:
            token = uuid.uuid4().hex
            if not self._update(
                JobRow.id == row.id,
                free,
                state="running",
                claim=token,
                attempts=JobRow.attempts + 1,
                alive_at=time.time(),
            ):
                continue
            claim = Claim(row.id, token, Request(**row.request))
            if row.attempts < MAX_ATTEMPTS:
                return claim
            message = (
                f"The worker stopped {MAX_ATTEMPTS} times on this job, perhaps for lack of memory. Try a later start."
            )
            self.finish(claim, Problem("failed", message))
        return None

    def report(self, claim: Claim, **progress: str | float) -> bool:
        """Give a sign of life. False means that the job is no longer ours."""
        return self._update(JobRow.id == claim.job, JobRow.claim == claim.token, alive_at=time.time(), **progress)

    def finish(self, claim: Claim, problem: Problem | None = None) -> None:
        outcome = {"state": "failed", "error": asdict(problem)} if problem else {"state": "done", "fraction": 1.0}
        self._update(JobRow.id == claim.job, JobRow.claim == claim.token, claim=None, **outcome)

    def release(self, claim: Claim) -> None:
        """Put a job back for the next worker."""
        self._update(
            JobRow.id == claim.job,
            JobRow.claim == claim.token,
            state="queued",
            claim=None,
            attempts=JobRow.attempts - 1,
        )

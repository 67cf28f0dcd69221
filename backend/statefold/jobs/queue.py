"""The queue of jobs. Every change of state is one conditional update, so processes cannot race."""

import time
import uuid
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Literal

from sqlalchemy import ColumnElement, delete, func, insert, select, true, update
from sqlalchemy.exc import IntegrityError

from statefold.errors import BusyError, NotFoundError, Problem, quoted
from statefold.games.imported.choices import PREFIX
from statefold.games.loading import linked_game
from statefold.store.graphs import Graphs
from statefold.store.keys import digest
from statefold.store.library import Library, Subject
from statefold.store.tables import JOBS
from statefold.works.references import linked_recipe

SILENCE_LIMIT = 10.0
"""Seconds without a sign of life after which a running job is taken up again."""
MAX_ATTEMPTS = 3
_FULL_SECONDS = 5
_REMEMBERED_SECONDS = 86_400

State = Literal["queued", "running", "done", "failed", "cancelled"]
_ACTIVE = JOBS.c.state.in_(["queued", "running"])


@dataclass(frozen=True)
class Request:
    """A folding, by the names that an address gives it."""

    game: str
    start: str | None = None
    symmetry: str = "on"
    recipe: str = "default"
    study: str | None = None
    """Further work on it: a `Study`, as JSON."""


@lru_cache(maxsize=8)
def _linked_subject(request: Request) -> Subject:
    return Subject.of(linked_game(request.game), request.start, request.symmetry, linked_recipe(request.recipe))


def subject_of(request: Request, graphs: Graphs | None = None) -> Subject:
    if graphs and request.game.startswith(PREFIX):  # which are too large to keep hundreds of
        return Subject.of(graphs.game(request.game), request.start, request.symmetry, linked_recipe(request.recipe))
    return _linked_subject(request)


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
    attempt: int


class Queue:
    def __init__(self, library: Library):
        self._library = library
        self._database = library.database

    def _update(self, *conditions: ColumnElement[bool], **values: Any) -> bool:
        with self._database.transaction() as connection:
            return connection.execute(update(JOBS).where(*conditions).values(**values)).rowcount > 0

    def get(self, job: str) -> Job:
        with self._database.transaction() as connection:
            row = connection.execute(select(JOBS).filter_by(id=job)).first()
        if row is None:
            raise NotFoundError(f"There is no job {quoted(job)}.")
        return Job(
            row.id,
            row.state,
            row.stage,
            row.fraction,
            row.detail,
            Problem(**row.error) if row.error else None,
        )

    def ask(self, request: Request) -> Job:
        """The job for a folding: done if it is cached, the one under way if there is one, or new."""
        subject = subject_of(request, self._library.graphs)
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
            "askers": 1,
            "claim": None,
            "asked_at": time.time(),
            "alive_at": time.time(),
        }
        if not self._update(JOBS.c.id == key, _ACTIVE, askers=JOBS.c.askers + 1):
            if not cached:
                self._make_room()
            if not self._update(JOBS.c.id == key, ~_ACTIVE, **fresh):
                try:
                    with self._database.transaction() as connection:
                        connection.execute(insert(JOBS).values(id=key, **fresh))
                except IntegrityError:
                    self._update(JOBS.c.id == key, askers=JOBS.c.askers + 1)
        return self.get(key)

    def _make_room(self) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(JOBS).where(~_ACTIVE, JOBS.c.alive_at < time.time() - _REMEMBERED_SECONDS))
            waiting = connection.scalar(select(func.count()).where(_ACTIVE)) or 0
        if waiting >= self._library.settings.max_jobs:
            raise BusyError(f"The server's queue is full. Try again in {_FULL_SECONDS} s.", retry_after=_FULL_SECONDS)

    def cancel(self, job: str, *, if_alone: bool = False) -> Job:
        """With `if_alone`, a job that has been asked for more than once goes on."""
        self._update(
            JOBS.c.id == job, _ACTIVE, JOBS.c.askers == 1 if if_alone else true(), state="cancelled", claim=None
        )
        return self.get(job)

    def claim(self) -> Claim | None:
        """Take the oldest job that is waiting, or whose worker has gone silent."""
        free = (JOBS.c.state == "queued") | (
            (JOBS.c.state == "running") & (JOBS.c.alive_at < time.time() - SILENCE_LIMIT)
        )
        with self._database.transaction() as connection:
            rows = connection.execute(select(JOBS).where(free).order_by(JOBS.c.asked_at).limit(8)).all()
        for row in rows:
            token = uuid.uuid4().hex
            if not self._update(
                JOBS.c.id == row.id,
                free,
                state="running",
                claim=token,
                attempts=JOBS.c.attempts + 1,
                alive_at=time.time(),
            ):
                continue
            claim = Claim(row.id, token, Request(**row.request), row.attempts + 1)
            if row.attempts < MAX_ATTEMPTS:
                return claim
            message = (
                f"The worker stopped {MAX_ATTEMPTS} times on this job, perhaps for lack of memory. Try a later start."
            )
            self.finish(claim, Problem("failed", message))
        return None

    def report(self, claim: Claim, **progress: str | float) -> bool:
        """Give a sign of life. False means that the job is no longer ours."""
        return self._update(JOBS.c.id == claim.job, JOBS.c.claim == claim.token, alive_at=time.time(), **progress)

    def finish(self, claim: Claim, problem: Problem | None = None) -> None:
        outcome = {"state": "failed", "error": asdict(problem)} if problem else {"state": "done", "fraction": 1.0}
        self._update(JOBS.c.id == claim.job, JOBS.c.claim == claim.token, claim=None, **outcome)

    def release(self, claim: Claim, *, counts: bool = False) -> None:
        """Put a job back for the next worker. `counts` says whether this was one of its attempts."""
        self._update(
            JOBS.c.id == claim.job,
            JOBS.c.claim == claim.token,
            state="queued",
            claim=None,
            attempts=JOBS.c.attempts - int(not counts),
        )

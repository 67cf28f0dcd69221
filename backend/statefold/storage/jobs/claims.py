"""The workers' side of the queue. Every change of state is one conditional update, so processes cannot race."""

import time
import uuid
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import ColumnElement, select, update

from statefold.errors import Problem
from statefold.storage.database import Database
from statefold.storage.jobs.lanes import Lane, Lanes
from statefold.storage.jobs.queue import Request, is_wanted
from statefold.storage.tables import JOBS

SILENCE_LIMIT = 10.0
"""Seconds without a sign of life after which a running job is taken up again."""
MAX_ATTEMPTS = 3
_GIVEN_UP = Problem(
    "failed", f"The worker stopped {MAX_ATTEMPTS} times on this job, perhaps for lack of memory. Try a later start."
)


@dataclass(frozen=True)
class Claim:
    job: str
    token: str
    request: Request
    attempt: int
    lane: Lane
    share: str | None


class JobClaims:
    def __init__(self, database: Database):
        self._database = database

    def _update(self, *conditions: ColumnElement[bool], **values: Any) -> bool:
        with self._database.transaction() as connection:
            return connection.execute(update(JOBS).where(*conditions).values(**values)).rowcount > 0

    def take(self, lanes: Lanes) -> Claim | None:
        """Claim the oldest job that is waiting, or whose worker has gone silent, and that its lane has room for.

        Its token has then entered `lanes`, which the caller must leave.
        """
        free = is_wanted() & ((JOBS.c.state == "queued") | (JOBS.c.alive_at < time.time() - SILENCE_LIMIT))
        with self._database.transaction() as connection:
            rows = connection.execute(select(JOBS).where(free).order_by(JOBS.c.asked_at)).all()
        for row in rows:
            claim = Claim(row.id, uuid.uuid4().hex, Request(**row.request), row.attempts + 1, row.lane, row.share)
            if not lanes.enter(claim.token, claim.lane, claim.share):
                continue
            is_ours = False
            try:
                is_ours = self._begin(claim, free)
            finally:
                if not is_ours:
                    lanes.leave(claim.token)
            if is_ours:
                return claim
        return None

    def _begin(self, claim: Claim, free: ColumnElement[bool]) -> bool:
        job = JOBS.c.id == claim.job, free
        if claim.attempt > MAX_ATTEMPTS:
            self._update(*job, state="failed", claim=None, error=asdict(_GIVEN_UP))
            return False
        return self._update(*job, state="running", claim=claim.token, attempts=claim.attempt, alive_at=time.time())

    def max_positions(self, claim: Claim) -> int:
        """The largest space that any of the job's askers may start."""
        with self._database.transaction() as connection:
            return connection.scalar(select(JOBS.c.max_positions).filter_by(id=claim.job)) or 0

    def report(self, claim: Claim, **progress: str | float) -> bool:
        """Give a sign of life. False means that the job is not ours any more, or that nobody waits for it."""
        ours = JOBS.c.id == claim.job, JOBS.c.claim == claim.token
        return self._update(*ours, is_wanted(), alive_at=time.time(), **progress)

    def finish(self, claim: Claim, problem: Problem | None = None) -> None:
        outcome = {"state": "failed", "error": asdict(problem)} if problem else {"state": "done", "fraction": 1.0}
        self._update(JOBS.c.id == claim.job, JOBS.c.claim == claim.token, claim=None, **outcome)

    def release(self, claim: Claim, lane: Lane, *, counts: bool = False) -> None:
        """Put a job back in the queue. `counts` says whether this was one of its attempts."""
        self._update(
            JOBS.c.id == claim.job,
            JOBS.c.claim == claim.token,
            state="queued",
            stage="waiting",
            fraction=0.0,
            detail="",
            claim=None,
            lane=lane,
            attempts=JOBS.c.attempts - int(not counts),
        )

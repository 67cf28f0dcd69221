"""The queue of jobs as those who ask see it. `claims.py` has the workers' side."""

import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from statefold.errors import BusyError, NotFoundError, Problem, StoreError, quoted
from statefold.explain.questions import Study
from statefold.explain.strategy.links import needs_large_effort
from statefold.explain.strategy.search import DEFAULT_EFFORT
from statefold.rules.graphs.choices import PREFIX
from statefold.rules.registry import linked_game, listings
from statefold.storage.foldings import FoldingSpec, FoldingStore
from statefold.storage.graphs import Graphs
from statefold.storage.jobs.lanes import Lane, ordinary_positions
from statefold.storage.keys import digest
from statefold.storage.saved.references import linked_recipe
from statefold.storage.tables import ASKERS, JOBS

_FULL_SECONDS = 5
_REMEMBERED_SECONDS = 86_400
_MOST_PATIENCE = 3_600
_VISITORS_SHARE = 1 / 8
_ADDRESS_SHARE = 3 / 4
"""Of the queue. A class often shares one address, so that may have most of it."""
_STOPPED = Problem("cancelled", "Whoever runs this server has stopped this work.")
_EFFORT_NEEDS_TOKEN = Problem(
    "needs-token",
    f"On this server, a search with an effort above {DEFAULT_EFFORT} needs the token. Sign in, or lower it.",
)

State = Literal["queued", "running", "done", "failed", "cancelled"]
_UNFINISHED = JOBS.c.state.in_(["queued", "running"])


def is_wanted() -> ColumnElement[bool]:
    """Whether a job is unfinished and has been polled lately. Any other takes no worker, and no place in the queue."""
    return _UNFINISHED & (JOBS.c.polled_at + JOBS.c.patience > time.time())


def needs_token(most_positions: int) -> Problem:
    return Problem(
        "needs-token",
        f"This space has more than {most_positions:,} positions, so on this server it needs the token. Sign in, ask "
        "whoever runs the server to open it once, or start from a later position.",
    )


@dataclass(frozen=True)
class Request:
    """A folding, by the names that an address gives it."""

    game: str
    start: str | None = None
    symmetry: str = "on"
    recipe: str = "default"
    study: str | None = None
    """Further work on it: a `Study`, as JSON."""
    strategy: str | None = None
    """A link to a strategy, which one player is held to."""

    @property
    def needs_large_effort(self) -> bool:
        links = [self.strategy, self.study and Study.model_validate_json(self.study).link]
        return any(map(needs_large_effort, filter(None, links)))


@lru_cache(maxsize=8)
def _resolve_link(request: Request) -> FoldingSpec:
    return FoldingSpec.of(linked_game(request.game), request.start, request.symmetry, linked_recipe(request.recipe))


def resolve_request(request: Request, graphs: Graphs | None = None) -> FoldingSpec:
    """The folding of the whole game. `restricted` holds a player to the request's strategy, which may take a search."""
    if graphs and request.game.startswith(PREFIX):  # which are too large to keep hundreds of
        return FoldingSpec.of(graphs.game(request.game), request.start, request.symmetry, linked_recipe(request.recipe))
    return _resolve_link(request)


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
    lines: list[str]
    """What it has to show so far, such as the best rules of a search."""


@dataclass(frozen=True)
class ListedJob(Job):
    title: str
    lane: Lane
    address: str
    """Where it was first asked from."""
    askers: int
    seconds: float
    """Since it was first asked for."""


@dataclass(frozen=True)
class Asker:
    """By default, the server's owner."""

    visitor: str = ""
    """A secret that only this asker knows."""
    address: str = ""
    share: str | None = None
    """Whose share of the queue their jobs take. The owner has the whole queue."""
    may_start_large: bool = True


def _read_job(row: Row[Any]) -> Job:
    detail, *lines = row.detail.split("\n")
    return Job(row.id, row.state, row.stage, row.fraction, detail, Problem(**row.error) if row.error else None, lines)


def _catalogued_positions(request: Request, spec: FoldingSpec) -> int:
    """How many positions the engine will find, or 0 if the catalogue does not say."""
    listing = None if request.start else listings().get(request.game)
    if listing is None:
        return 0
    return listing.positions if spec.classes.real else listing.classes


class Queue:
    def __init__(self, store: FoldingStore):
        self._store = store
        self._database = store.database
        self._settings = store.settings
        self._admitting = threading.Lock()  # or requests that come together would all be given the last place

    def _row(self, job: str) -> Row[Any]:
        with self._database.transaction() as connection:
            row = connection.execute(select(JOBS).filter_by(id=job)).first()
        if row is None:
            raise NotFoundError(f"There is no job {quoted(job)}.")
        return row

    def ask(self, request: Request, asker: Asker = Asker()) -> Job:
        """The job for a folding: done if it is cached, the one under way if there is one, or new.

        Raises `BusyError` if a new one would pass the queue's end, or the asker's share of it.
        """
        spec = resolve_request(request, self._store.graphs)
        is_plain = not (request.study or request.strategy)
        key = spec.key if is_plain else digest(spec.key, request.symmetry, request.study, request.strategy)
        row = self._new_row(request, spec, asker) | {"id": key}
        with self._admitting:
            try:
                self._join_or_add(row, asker)
            except IntegrityError:  # another server has just added it
                self._join_or_add(row, asker)
        return _read_job(self._row(key))

    def _new_row(self, request: Request, spec: FoldingSpec, asker: Asker) -> dict[str, Any]:
        settings = self._settings
        most = settings.max_positions
        if not asker.may_start_large:
            most = min(most, settings.max_visitor_positions)
        is_folded = self._store.has(spec)
        positions = 0 if is_folded else _catalogued_positions(request, spec)
        now = time.time()
        row = {
            "request": asdict(request),
            "title": spec.classes.game.title + (", a study" if request.study else ""),
            "state": "queued",
            "stage": "waiting",
            "fraction": 0.0,
            "detail": "",
            "attempts": 0,
            "lane": "large" if positions > ordinary_positions(settings) else "small",
            "max_positions": most,
            "share": asker.share,
            "address": asker.address,
            "asked_at": now,
            "alive_at": now,
            "polled_at": now,
            "patience": settings.job_patience,
        }
        if is_folded and not (request.study or request.strategy):
            return row | {"state": "done", "fraction": 1.0}
        if request.needs_large_effort and not asker.may_start_large:
            return row | {"state": "failed", "error": asdict(_EFFORT_NEEDS_TOKEN)}
        if most < min(positions, settings.max_positions):
            return row | {"state": "failed", "error": asdict(needs_token(most))}
        return row

    def _join_or_add(self, row: dict[str, Any], asker: Asker) -> None:
        job = JOBS.c.id == row["id"]
        with self._database.transaction() as connection:
            execute = connection.execute
            if execute(update(JOBS).where(job, is_wanted()).values(polled_at=time.time())).rowcount:
                allows_less = JOBS.c.max_positions < row["max_positions"]
                execute(update(JOBS).where(job, allows_less).values(max_positions=row["max_positions"]))
                execute(delete(ASKERS).filter_by(job=row["id"], visitor=asker.visitor))
            else:
                if row["state"] == "queued":
                    self._check_room(connection, asker.share, asker.address)
                is_old = JOBS.c.polled_at < time.time() - _REMEMBERED_SECONDS
                execute(delete(JOBS).where(job | is_old, ~is_wanted()))
                execute(insert(JOBS), row)
            execute(insert(ASKERS).values(job=row["id"], visitor=asker.visitor))

    def _check_room(self, connection: Connection, share: str | None, address: str) -> None:
        jobs = connection.execute(select(JOBS.c.share, JOBS.c.address).where(is_wanted())).all()
        visitors = [job for job in jobs if job.share is not None]
        most = self._settings.max_jobs
        if len(jobs) >= most:
            refusal = "The server's queue is full."
        elif share is None:
            return
        elif sum(job.share == share for job in visitors) >= most * _VISITORS_SHARE:
            refusal = "You have your share of the server's queue."
        elif sum(job.address == address for job in visitors) >= most * _ADDRESS_SHARE:
            refusal = "Your address has its share of the server's queue."
        else:
            return
        raise BusyError(f"{refusal} Try again in {_FULL_SECONDS} s.", retry_after=_FULL_SECONDS)

    def poll(self, job: str) -> Job:
        """The job as it is. Asking keeps it going, and starts it again if it was set aside for want of that."""
        row = self._row(job)
        silence = time.time() - row.polled_at
        if row.state in ("queued", "running") and silence > row.patience / 10:  # which spares most polls a write
            with suppress(BusyError, StoreError), self._admitting, self._database.transaction() as connection:
                patience = row.patience
                if silence >= patience:
                    self._check_room(connection, row.share, row.address)
                    patience = min(2 * silence, _MOST_PATIENCE)  # so that a program that seldom polls gets its result
                connection.execute(update(JOBS).filter_by(id=job).values(polled_at=time.time(), patience=patience))
        return _read_job(row)

    def withdraw(self, job: str, visitor: str) -> Job:
        """Take back a visitor's asking, however often they asked. The job is cancelled if they were the last."""
        with self._database.transaction() as connection:
            execute = connection.execute
            execute(select(JOBS.c.id).filter_by(id=job).with_for_update())  # so that nobody joins meanwhile
            if execute(delete(ASKERS).filter_by(job=job, visitor=visitor)).rowcount:
                is_deserted = ~select(ASKERS).filter_by(job=job).exists()
                deserted = update(JOBS).filter_by(id=job).where(_UNFINISHED, is_deserted)
                execute(deserted.values(state="cancelled", claim=None))
        return _read_job(self._row(job))

    def stop(self, job: str) -> Job:
        """Cancel a job for everybody."""
        with self._database.transaction() as connection:
            unfinished = update(JOBS).filter_by(id=job).where(_UNFINISHED)
            connection.execute(unfinished.values(state="cancelled", claim=None, error=asdict(_STOPPED)))
        return _read_job(self._row(job))

    def listing(self) -> list[ListedJob]:
        """The jobs that somebody is waiting for, the oldest first."""
        askers = select(func.count()).where(ASKERS.c.job == JOBS.c.id).scalar_subquery().label("askers")
        with self._database.transaction() as connection:
            rows = connection.execute(select(JOBS, askers).where(is_wanted()).order_by(JOBS.c.asked_at)).all()
        return [
            ListedJob(
                **vars(_read_job(row)),
                title=row.title,
                lane=row.lane,
                address=row.address,
                askers=row.askers,
                seconds=time.time() - row.asked_at,
            )
            for row in rows
        ]

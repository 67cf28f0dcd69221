"""Routes: asking for a folding, following its progress, and cancelling it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi import Request as HttpRequest
from pydantic import Field

from statefold.documents import Part
from statefold.engine.classes import Symmetry
from statefold.explain.questions import StrategyLink, Study
from statefold.links import MAX_TOKEN
from statefold.server.access import OWNER_ONLY, IsOwner, MaySave, VisitorDep
from statefold.server.service import ServiceDep
from statefold.storage.jobs.queue import Asker, Job, ListedJob, Request

router = APIRouter(prefix="/jobs")


class JobRequest(Part):
    game: str = Field(max_length=MAX_TOKEN)
    start: str | None = Field(default=None, alias="from", max_length=1000)
    symmetry: Symmetry = "on"
    recipe: str = Field(default="default", max_length=MAX_TOKEN)
    strategy: StrategyLink | None = None
    """Its player makes only the moves that it allows."""
    study: Study | None = None


@dataclass(frozen=True)
class Jobs:
    jobs: list[ListedJob]


async def _asker(request: HttpRequest, visitor: VisitorDep, may_save: MaySave, is_owner: IsOwner) -> Asker:
    address = request.client.host if request.client else ""
    # Callers that keep no cookie have one share between them at each address, rather than a new one each time.
    share = address if visitor.is_new else visitor.id
    return Asker(visitor.id, address, share=None if is_owner else share, may_start_large=may_save)


@router.post("")
def create_job(service: ServiceDep, body: JobRequest, asker: Annotated[Asker, Depends(_asker)]) -> Job:
    """Compute a folding, and perhaps a study of it. Everyone who asks for the same shares a job.

    Poll it until it ends. A large space fails as `needs-token` unless somebody who asks for it has the token.
    """
    study = body.study.model_dump_json(exclude_defaults=True) if body.study else None
    job = service.queue.ask(Request(body.game, body.start, body.symmetry, body.recipe, study, body.strategy), asker)
    if job.state == "queued":
        service.wake_worker()
    return job


@router.get("", dependencies=OWNER_ONLY)
def list_jobs(service: ServiceDep) -> Jobs:
    """The jobs that are waiting or running, the oldest first."""
    return Jobs(service.queue.listing())


@router.get("/{job}")
def read_job(service: ServiceDep, job: str) -> Job:
    """A job that nobody polls is set aside, and the next poll starts it again."""
    return service.queue.poll(job)


@router.delete("/{job}")
def cancel_job(
    service: ServiceDep,
    job: str,
    visitor: VisitorDep,
    may_save: MaySave,
    only_mine: Annotated[bool, Query(description="Act as a visitor would, even with the token.")] = False,
) -> Job:
    """With the token, stop a job for everybody. One that has ended stays as it is.

    A visitor, known by the cookie that came with the job, takes back only their own asking. The job stops if nobody
    else has asked for it.
    """
    if may_save and not only_mine:
        return service.queue.stop(job)
    return service.queue.withdraw(job, visitor.id)

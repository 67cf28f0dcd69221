"""Routes: asking for a folding, following its progress, and cancelling it."""

from fastapi import APIRouter
from pydantic import Field

from statefold.api.access import IsKeeper
from statefold.api.service import ServiceDep
from statefold.concepts.questions import Study
from statefold.documents import Part
from statefold.jobs.queue import Job, Request
from statefold.links import MAX_TOKEN
from statefold.spaces.classes import Symmetry

router = APIRouter(prefix="/jobs", tags=["jobs"])


class JobRequest(Part):
    game: str = Field(max_length=MAX_TOKEN)
    start: str | None = Field(default=None, alias="from", max_length=1000)
    symmetry: Symmetry = "on"
    recipe: str = Field(default="default", max_length=MAX_TOKEN)
    study: Study | None = None


@router.post("")
def create_job(service: ServiceDep, body: JobRequest) -> Job:
    """Compute a folding, and perhaps a study of it. Everyone who asks for the same shares a job."""
    study = body.study.model_dump_json(exclude_defaults=True) if body.study else None
    job = service.queue.ask(Request(body.game, body.start, body.symmetry, body.recipe, study))
    if job.state == "queued":
        service.wake_worker()
    return job


@router.get("/{job}")
def read_job(service: ServiceDep, job: str) -> Job:
    return service.queue.get(job)


@router.delete("/{job}")
def cancel_job(service: ServiceDep, job: str, is_keeper: IsKeeper) -> Job:
    """Stop a job. One that has ended stays as it is, and without the token, so does one that others have asked for."""
    return service.queue.cancel(job, if_alone=not is_keeper)

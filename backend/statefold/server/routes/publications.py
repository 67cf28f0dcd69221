"""Routes: a page as one HTML file that needs no server."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Header
from pydantic import Field

from statefold.documents import Part
from statefold.explain.questions import Study
from statefold.links import MAX_TOKEN, unpacked
from statefold.server.publishing.addresses import parameters_of
from statefold.server.publishing.publications import Publication, Subject, missing_work, publish
from statefold.server.routes.editing import Check
from statefold.server.routes.jobs import JobRequest
from statefold.server.service import ServiceDep
from statefold.storage.jobs.queue import Request
from statefold.storage.saved.documents import Names

router = APIRouter(prefix="/publications")


class PublicationRequest(Part):
    link: str = Field(max_length=4 * MAX_TOKEN)
    """To a view, a group, a gallery, a guide, or a stop of a tour."""
    whole: bool = False
    """Whether a group or a gallery comes with the rest of its game."""


@dataclass(frozen=True)
class MissingWork:
    jobs: list[JobRequest]


def _as_job(request: Request) -> JobRequest:
    study = Study.model_validate_json(request.study) if request.study else None
    return JobRequest.model_validate({**parameters_of(request), "study": study})


@router.post("/work")
def list_missing_work(service: ServiceDep, body: PublicationRequest) -> MissingWork:
    """The jobs that a file needs. Have them done, and ask again until there are none."""
    return MissingWork(list(map(_as_job, missing_work(service, Subject(body.link, whole=body.whole)))))


@router.post("")
def create_publication(
    service: ServiceDep,
    body: PublicationRequest,
    check: Check,
    statefold_names: Annotated[str | None, Header(description="One's own concepts and tactics, packed.")] = None,
) -> Publication:
    """The file, and its size. Nothing is kept, and the work stops if the client hangs up."""
    own = unpacked(statefold_names, Names, "list of names") if statefold_names else None
    return publish(service, Subject(body.link, whole=body.whole), lambda *_: check(), own)

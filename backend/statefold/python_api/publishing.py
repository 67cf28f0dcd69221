"""Writing a page as one HTML file, with no server running."""

from contextlib import closing

from statefold.kernels import compile_if_new
from statefold.progress import Progress
from statefold.server.publishing.page import read_built
from statefold.server.publishing.publications import Publication, Subject, missing_work, publish
from statefold.server.service import Service
from statefold.settings import Settings
from statefold.storage.jobs.queue import Request
from statefold.storage.jobs.runs import do_work


def publish_link(link: str, progress: Progress, *, whole: bool = False) -> Publication:
    """Compute whatever the link's file needs, and record it."""
    subject = Subject(link, whole=whole)
    read_built("published/page.js")  # before the work, which may take minutes
    compile_if_new(progress)
    settings = Settings.from_environment().model_copy(update={"token": None})
    with closing(Service(settings, worker=False, public=False)) as service:
        done = set[Request]()
        while missing := [each for each in missing_work(service, subject) if each not in done]:
            for request in missing:
                do_work(service.store, request, progress)
            done.update(missing)
        return publish(service, subject, progress)

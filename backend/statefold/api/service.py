"""What the routes share, and the parameters that name a folding."""

import threading
from collections import OrderedDict
from typing import Annotated

from fastapi import Depends, Query
from fastapi import Request as HttpRequest

from statefold.api.problems import NotReadyError
from statefold.jobs.queue import Job, Queue, Request, subject_of
from statefold.jobs.supervisor import Supervisor
from statefold.settings import Settings
from statefold.spaces.classes import Symmetry
from statefold.store.library import Library
from statefold.views.folded import Folded

_KEPT_OPEN = 16


class Service:
    def __init__(self, settings: Settings):
        self.library = Library(settings)
        self.queue = Queue(self.library)
        self._supervisor = Supervisor(settings)
        self._open: OrderedDict[Request, Folded] = OrderedDict()
        self._lock = threading.Lock()

    def folded(self, request: Request) -> Folded:
        with self._lock:
            if request in self._open:
                self._open.move_to_end(request)
                return self._open[request]
        folded = self.library.open(subject_of(request))
        if folded is None:
            raise NotReadyError("This folding has not been computed yet. Ask for it with POST /api/jobs.")
        with self._lock:
            self._open[request] = folded
            if len(self._open) > _KEPT_OPEN:
                self._open.popitem(last=False)
        return folded

    def ask(self, request: Request) -> Job:
        job = self.queue.ask(request)
        if job.state == "queued":
            self._supervisor.ring()
        return job

    def close(self) -> None:
        self._supervisor.stop()
        self.library.database.close()


async def _service(request: HttpRequest) -> Service:
    service: Service = request.state.service
    return service


ServiceDep = Annotated[Service, Depends(_service)]


def _folded(
    service: ServiceDep,
    game: str,
    start: Annotated[str | None, Query(alias="from", description="The start. Without it, the game's own.")] = None,
    symmetry: Symmetry = "on",
    recipe: str = "default",
) -> Folded:
    return service.folded(Request(game, start, symmetry, recipe))


FoldedDep = Annotated[Folded, Depends(_folded)]

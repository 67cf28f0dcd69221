"""What the routes share, and the parameters that name a folding."""

import threading
from typing import Annotated, NamedTuple

from fastapi import Depends, Query
from fastapi import Request as HttpRequest

from statefold.engine.classes import Symmetry
from statefold.errors import NotReadyError, TooLargeError
from statefold.kernels import load_kernels
from statefold.links import MAX_TOKEN
from statefold.rules.graphs.choices import PREFIX
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore
from statefold.storage.graphs import estimate_open_bytes
from statefold.storage.jobs.queue import Queue, Request, resolve_request
from statefold.storage.jobs.supervisor import Supervisor
from statefold.storage.restriction import restricted
from statefold.storage.saved.documents import SavedDocuments
from statefold.storage.studies import Studies
from statefold.views.folded import Folded, working_memo
from statefold.views.memo import Memo

MOST_OPEN_FOLDINGS = 24
_CELL_BYTES = 100
_LABEL_BYTES = 1_000
"""What an open folding holds for each cell of its census, and for each label. Its arrays are mapped."""
_MOST_REAL_AT_ONCE = 300_000
"""A space this small is folded within the request, when a trial needs its real positions."""


class _Opened(NamedTuple):
    spec: FoldingSpec
    version: object
    studies: Studies
    graph_bytes: int
    """Of the imported graph that it keeps open, if any."""

    def nbytes(self) -> int:
        folded = self.studies.folded
        tables = _CELL_BYTES * len(folded.folding.census.labels) + _LABEL_BYTES * len(folded.folding.labels)
        return tables + folded.index_bytes + self.graph_bytes


class Service:
    def __init__(self, settings: Settings, *, worker: bool, public: bool):
        self.store = FoldingStore(settings)
        self.is_shared = public or bool(settings.token)
        if self.is_shared:
            self.store.graphs.hide_temporary()
        self.queue = Queue(self.store)
        self.saved = SavedDocuments(self.store.database)
        self._supervisor = Supervisor(settings, low_priority=public) if worker else None
        self._open = Memo(entries=MOST_OPEN_FOLDINGS, budget=settings.space_limits.memory // 8)
        self._memo = working_memo(settings.space_limits)
        self._warmed = threading.Lock()  # taken once, and never released

    def _on_real_positions(self, shown: Folded, spec: FoldingSpec) -> FoldingSpec:
        classes = shown.classes
        if len(shown.space) * len(classes.working) > _MOST_REAL_AT_ONCE:
            raise TooLargeError(
                "Parents, loops, merges and boards as drawn need real positions, and this space has too many to try "
                "them on as you edit. Start from a later position, or add the pattern to the recipe."
            )
        return FoldingSpec(classes.on_real_positions(), spec.recipe)

    def folded(self, request: Request, *, real: bool = False) -> Folded:
        """With `real`, the same folding with no shortcut through classes."""
        return self.studies(request, real=real).folded

    def studies(self, request: Request, *, real: bool = False) -> Studies:
        is_graph = request.game.startswith(PREFIX)
        if is_graph:
            self.store.graphs.check(request.game)  # which may have been deleted since it was opened
        if real and self.folded(request).classes.real:
            return self.studies(request)

        def open_folding() -> _Opened:
            spec = restricted(self.store, resolve_request(request, self.store.graphs), request.strategy, None)
            if real:
                spec = self._on_real_positions(self.folded(request), spec)
                self.store.fold(spec, may_cut=False)
            folded = self.store.open(spec, self._memo)
            if folded is None:
                raise NotReadyError("This folding has not been computed yet. Ask for it with POST /api/jobs.")
            graph_bytes = estimate_open_bytes(self.store.graphs.game(request.game).graph) if is_graph else 0
            return _Opened(spec, self.store.version(spec), Studies(self.store, spec, folded, None), graph_bytes)

        opened = self._open.get((request, real), open_folding, _Opened.nbytes)
        if opened.version != self.store.version(opened.spec):
            self._open.forget((request, real))
            opened = self._open.get((request, real), open_folding, _Opened.nbytes)
        return opened.studies

    def wake_worker(self) -> None:
        if self._supervisor:
            self._supervisor.wake_worker()

    def warm_up(self) -> None:
        """Somebody has opened a page, so load what folding and reading need before they ask."""
        if self._warmed.acquire(blocking=False):
            threading.Thread(target=load_kernels, daemon=True).start()
            self.wake_worker()

    def close(self) -> None:
        if self._supervisor:
            self._supervisor.stop()
        self.store.close()


async def _service(request: HttpRequest) -> Service:
    service: Service = request.state.service
    return service


ServiceDep = Annotated[Service, Depends(_service)]


async def _request(
    game: str,
    start: Annotated[str | None, Query(alias="from", description="The start. Without it, the game's own.")] = None,
    symmetry: Symmetry = "on",
    recipe: Annotated[str, Query(description="A built-in recipe's name, or a recipe packed as in a link.")] = "default",
    strategy: Annotated[
        str | None, Query(max_length=MAX_TOKEN, description="A strategy's link. Its player makes only its moves.")
    ] = None,
) -> Request:
    return Request(game, start, symmetry, recipe, strategy=strategy)


RequestDep = Annotated[Request, Depends(_request)]


def _studies(service: ServiceDep, request: RequestDep) -> Studies:
    return service.studies(request)


StudiesDep = Annotated[Studies, Depends(_studies)]


async def _folded(studies: StudiesDep) -> Folded:
    return studies.folded


FoldedDep = Annotated[Folded, Depends(_folded)]

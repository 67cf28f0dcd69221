"""Routes: the pattern editor's questions about a view. Work for a client that has hung up is abandoned."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from pydantic import Field

from statefold.documents import Part, as_data
from statefold.engine.folding.language import MAX_STEPS, NamedPattern
from statefold.explain.patterns.sentences import Wording
from statefold.explain.patterns.suggestions import pattern_from, suggestions
from statefold.explain.patterns.trials import Trial, failures, try_pattern
from statefold.server.concurrency import AbandonedError
from statefold.server.routes.foldings import StepParameter
from statefold.server.routes.saved import check_document
from statefold.server.service import FoldedDep, RequestDep, Service, ServiceDep
from statefold.storage.jobs import queue
from statefold.views.folded import Folded, blaming

router = APIRouter(prefix="/games/{game}/editor")


async def _checker(request: Request) -> AsyncIterator[Callable[[], None]]:
    """Gives a function for long work to call, which raises once the client has gone."""
    gone = threading.Event()

    async def watch() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        gone.set()

    def check() -> None:
        if gone.is_set():
            raise AbandonedError

    watching = asyncio.create_task(watch())
    try:
        yield check
    finally:
        watching.cancel()


Check = Annotated[Callable[[], None], Depends(_checker)]


class Question(Part):
    pattern: dict[str, Any]


class TrialQuestion(Question):
    depth: int = Field(default=1, ge=0, le=MAX_STEPS)
    """The number of the step's round."""
    among: list[str] = Field(default=[], max_length=1_000)
    """In a view too large to draw, the nodes to say of whether they match."""
    offset: int = Field(default=0, ge=0, le=2**53)


class Example(Part):
    positions: list[str] = Field(min_length=1, max_length=60)


@dataclass(frozen=True)
class Failures:
    failures: list[str]


@dataclass(frozen=True)
class Idea:
    pattern: dict[str, Any]
    sentence: str


@dataclass(frozen=True)
class RankedIdea(Idea):
    groups: int
    positions_removed: int
    edges_removed: int


@dataclass(frozen=True)
class Ideas:
    suggestions: list[RankedIdea]


def _asked(service: Service, request: queue.Request, question: Question) -> tuple[NamedPattern, Folded]:
    pattern = check_document("pattern", question.pattern)
    assert isinstance(pattern, NamedPattern)
    return pattern, service.folded(request, real=pattern.needs_real_positions)


@router.post("/trial")
def try_a_pattern(
    service: ServiceDep, request: RequestDep, body: TrialQuestion, check: Check, step: StepParameter = 0
) -> Trial:
    """What a pattern would do as the step after this one."""
    pattern, folded = _asked(service, request, body)
    options: dict[str, Any] = body.model_dump(exclude={"pattern"})
    return try_pattern(folded, service.folded(request), step, pattern.name, pattern, check=check, **options)


@router.post("/failures")
def explain_a_node(
    service: ServiceDep, request: RequestDep, body: Question, at: str, step: StepParameter = 0
) -> Failures:
    """The tests that a node fails as the pattern's root."""
    pattern, folded = _asked(service, request, body)
    folded.check_step(step)
    with blaming("at"):
        return Failures(failures(folded, step, pattern, at))


@router.post("/example")
def make_a_pattern(folded: FoldedDep, body: Example, step: StepParameter = 0) -> Idea:
    """The pattern that some nodes are an instance of."""
    pattern = pattern_from(folded, step, body.positions)
    return Idea(as_data(pattern), Wording(folded.game).sentence(pattern))


@router.get("/suggestions")
def suggest_patterns(folded: FoldedDep, check: Check, step: StepParameter = 0) -> Ideas:
    """The view's most frequent shapes, those that would remove most first."""
    wording = Wording(folded.game)
    return Ideas(
        [
            RankedIdea(as_data(s.pattern), wording.sentence(s.pattern), s.groups, s.positions_removed, s.edges_removed)
            for s in suggestions(folded, step, check)
        ]
    )

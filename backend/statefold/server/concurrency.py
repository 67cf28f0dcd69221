"""How many requests of each kind are worked on at once.

A request waits for its turn on the event loop, where it holds no thread and no arrays. So memory is bounded by the
limits here, and a flood of one kind delays no other.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Literal
from weakref import WeakValueDictionary

from anyio import CapacityLimiter
from fastapi import Depends, Request

from statefold.errors import StatefoldError

Kind = Literal["browsing", "filtering", "editing", "playing", "exporting", "publishing", "auditing"]

AT_ONCE: dict[Kind, int] = {
    "browsing": 4,
    "filtering": 2,
    "editing": 2,
    "playing": 2,
    "exporting": 1,
    "publishing": 1,
    "auditing": 1,
}
"""Together they leave most of AnyIO's 40 threads, and of the database's 20 connections, to the other routes."""

KINDS: dict[str, Kind | None] = {
    "read_export": "exporting",
    "read_gallery_export": "exporting",
    "score_concepts": "filtering",
    "list_judged_boards": "filtering",
    "read_region": "filtering",
    "read_gallery_moves": "filtering",
    "read_map": "filtering",
    "read_map_view": "filtering",
    "read_map_colours": "filtering",
    "read_guide": "filtering",
    "read_overview": "filtering",
    "read_figures": "filtering",
    "read_tutorials": "editing",
    "try_a_pattern": "editing",
    "explain_a_node": "editing",
    "make_a_pattern": "editing",
    "suggest_patterns": "editing",
    "read_design_size": "editing",
    "read_unmade_moves": "editing",
    "choose_meanings": "editing",
    "read_document_file": "editing",
    "read_sgf_file": "editing",
    "read_level_file": "editing",
    "read_strategies": "editing",
    "check_strategies": "editing",
    "word_strategies": "editing",
    "list_measures": "editing",
    "read_advice": "playing",
    "read_drill": "playing",
    "read_reply": "playing",
    "read_training": "playing",
    "read_learner_audit": "playing",
    "audit_table": "auditing",
    "take_gomoku_turn": "playing",
    "practise_gomoku": "playing",
    "list_shapes": "playing",
    "preview_image": "exporting",
    "list_missing_work": "filtering",
    "create_publication": "publishing",
    "read_job": None,
    "cancel_job": None,
    "import_graph": None,  # its token is checked before its body is read
}
"""By name, the routes that are not browsing, whose work is in proportion to what it shows. None takes no turn."""


class AbandonedError(StatefoldError):
    code = "abandoned"

    def __init__(self) -> None:
        super().__init__("The client did not wait for the answer.")


class FairLimiter:
    """One address has no more places in the line than can be served at once, so another's turn comes soon."""

    def __init__(self, at_once: int):
        self._at_once = at_once
        self._everybody = CapacityLimiter(at_once)
        self._by_address = WeakValueDictionary[str, CapacityLimiter]()

    @asynccontextmanager
    async def turn(self, address: str) -> AsyncIterator[None]:
        own = self._by_address.setdefault(address, CapacityLimiter(self._at_once))
        async with own, self._everybody:
            yield


def new_limiters() -> dict[Kind, FairLimiter]:
    return {kind: FairLimiter(at_once) for kind, at_once in AT_ONCE.items()}


def _kind_of(request: Request) -> Kind | None:
    kind = KINDS.get(request.scope["route"].name, "browsing")
    reads_every_board = "has" in request.query_params
    return "filtering" if kind == "browsing" and reads_every_board else kind


async def take_turn(request: Request) -> AsyncIterator[None]:
    """A dependency that holds a request's turn. If the client hangs up while it waits, its work is never begun."""
    kind = _kind_of(request)
    if kind is None:
        yield
        return
    await request.body()  # so that a slow upload holds no turn
    async with request.state.limiters[kind].turn(request.client.host if request.client else ""):
        if await request.is_disconnected():
            raise AbandonedError
        yield


LIMIT_CONCURRENCY = [Depends(take_turn, scope="function")]
"""A route's dependencies. The turn ends before the reply is sent, so that a slow reader holds none."""

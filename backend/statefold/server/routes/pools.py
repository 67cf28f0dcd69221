"""Routes: a view as a graph of pools. Each answers 409 `not-ready` until a job with the study `pools` has run."""

from typing import Annotated

from fastapi import APIRouter, Query

from statefold.server.routes.foldings import PoolParameter, StepParameter, Whole
from statefold.server.service import StudiesDep
from statefold.views.pools.graphs import PoolGraph, PoolRequest, Way, build_pool_graph
from statefold.views.pools.inspection import PoolInspection, inspect_pool
from statefold.views.pools.table import PoolTable

router = APIRouter(prefix="/games/{game}")


@router.get("/pools")
def read_pools(
    studies: StudiesDep,
    step: StepParameter = 0,
    pool: PoolParameter = (),
    by: Way | None = None,
    offset: Whole = 0,
    draft: Annotated[bool, Query(description="Leave out the moves, concepts or tactics that are not ready.")] = False,
) -> PoolGraph:
    """The finer pools within a pool, and the moves between them."""
    return build_pool_graph(PoolTable(studies), PoolRequest(step, pool, by, offset, draft))


@router.get("/pool")
def read_pool(studies: StudiesDep, step: StepParameter = 0, pool: PoolParameter = ()) -> PoolInspection:
    """One pool, with its labels and some of its boards."""
    return inspect_pool(PoolTable(studies), pool, step)

"""Routes: reading a folding. Each answers 409 `not-ready` until a job has computed it."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from statefold.explain.questions import MAX_LOOKAHEAD, Conditions, Selection
from statefold.explain.region_reports import RegionReport, report_region
from statefold.links import MAX_TOKEN
from statefold.server.service import FoldedDep, StudiesDep
from statefold.views.descriptions import FoldingReply, describe_folding
from statefold.views.galleries import MAX_PAGE, Page, Scope, Table
from statefold.views.group_moves import MAX_LISTED, GroupMoves, list_group_moves
from statefold.views.inspection import Inspection, inspect_position
from statefold.views.pictures import Picture, PictureRequest, build_picture
from statefold.views.pools.graphs import pool_boards
from statefold.views.pools.table import PoolTable

router = APIRouter(prefix="/games/{game}")

StepParameter = Annotated[int, Query(description="0 is the unfolded space.")]
Whole = Annotated[int, Query(ge=0, le=2**53)]
Limit = Annotated[int, Query(ge=1, le=MAX_PAGE)]
LookaheadParameter = Annotated[int, Query(ge=0, le=MAX_LOOKAHEAD, description="How many moves ahead a player sees.")]
PoolParameter = Annotated[
    Conditions, Query(description="A pool's path: `field:value` for each split that leads to it.")
]
_GROUPS = "Groups, each named `position@step`."


@router.get("/folding")
def read_folding(folded: FoldedDep) -> FoldingReply:
    """The steps and labels."""
    return describe_folding(folded)


@router.get("/picture")
def read_picture(
    studies: StudiesDep,
    step: StepParameter = 0,
    inside: Annotated[tuple[str, ...], Query(alias="in", max_length=400, description=f"Zoomed into. {_GROUPS}")] = (),
    opened: Annotated[
        tuple[str, ...], Query(alias="open", max_length=400, description=f"Open by one level. {_GROUPS}")
    ] = (),
    full: Annotated[tuple[str, ...], Query(max_length=400, description=f"Fully open. {_GROUPS}")] = (),
    closed: Annotated[
        tuple[str, ...], Query(max_length=400, description=f"Closed within a fully open one. {_GROUPS}")
    ] = (),
    focus: Annotated[str | None, Query(description="Draw only the surroundings of this position.")] = None,
    at: Annotated[str | None, Query(description="The selected position.")] = None,
    lookahead: Annotated[int | None, Query(ge=0, le=MAX_LOOKAHEAD, description="Add each node's offence.")] = None,
    pool: PoolParameter = (),
    offset: Annotated[int | None, Query(ge=0, le=2**53, description="Draw the pool's boards, from this one.")] = None,
) -> Picture:
    """A view or a group's contents. A view too large to draw gives the surroundings of the start."""
    chances = None if lookahead is None else studies.offence(lookahead).at
    boards = () if offset is None else pool_boards(PoolTable(studies), pool, step, offset)
    request = PictureRequest(step, inside, opened, full, closed, focus, at, boards)
    return build_picture(studies.folded, request, chances)


@router.get("/position")
def read_position(
    folded: FoldedDep,
    at: str,
    step: StepParameter = 0,
    stood: Annotated[int | None, Query(ge=0, description="Give the label that it had after this step.")] = None,
) -> Inspection:
    """One position, whether or not the view shows it."""
    return inspect_position(folded, at, step, stood=stood)


@router.get("/region")
def read_region(folded: FoldedDep, at: str, step: StepParameter = 0) -> RegionReport:
    """What a merged node's positions share, and its doors: the moves between it and each neighbour."""
    return report_region(folded, at, step)


async def _selection(
    step: StepParameter = 0,
    scope: Scope = "visible",
    where: Annotated[Conditions, Query(description="`field=value`. A field may repeat.")] = (),
    has: Annotated[str | None, Query(max_length=MAX_TOKEN, description="A concept, packed as in a link.")] = None,
    against: Annotated[Conditions, Query(description="For concepts: filters that pick what to contrast.")] = (),
) -> Selection:
    return Selection(step=step, scope=scope, where=where, has=has, against=against)


SelectionDep = Annotated[Selection, Depends(_selection)]


@router.get("/gallery/table")
def read_gallery_table(
    folded: FoldedDep,
    selection: SelectionDep,
    split: Annotated[tuple[str, ...], Query(max_length=4)] = (),
    offset: Whole = 0,
) -> Table:
    """Counts under each symmetry, split by some fields. A reply has up to 2,000 rows, from `offset`."""
    return selection.gallery(folded).table(split, offset)


@router.get("/gallery/boards")
def read_gallery_boards(folded: FoldedDep, selection: SelectionDep, offset: Whole = 0, limit: Limit = 60) -> Page:
    """A page of boards, with their key moves."""
    return selection.gallery(folded).page(offset, limit)


@router.get("/gallery/moves")
def read_gallery_moves(
    folded: FoldedDep,
    step: StepParameter = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_LISTED, description="The most moves for each pair of labels.")] = 60,
) -> GroupMoves:
    """The moves that lead from one group of a view to another."""
    return list_group_moves(folded, step, limit)

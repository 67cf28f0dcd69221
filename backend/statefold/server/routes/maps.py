"""Routes: the map. Each answers 409 `not-ready` until a job with the study `map` has been done."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from statefold.server.routes.foldings import StepParameter
from statefold.server.service import StudiesDep
from statefold.views.maps.colours import MapColours, colour_map
from statefold.views.maps.extent import MAX_POINTS
from statefold.views.maps.folds import MappedView, MapView
from statefold.views.maps.points import MapBoards, MapPoints, MapReply, describe_map, find_points, list_boards

router = APIRouter(prefix="/games/{game}/map")


def _mapped_view(
    studies: StudiesDep,
    step: StepParameter = 0,
    inside: Annotated[
        tuple[str, ...], Query(alias="in", max_length=400, description="Groups zoomed into, each `position@step`.")
    ] = (),
) -> MappedView:
    return MappedView(studies.folded, studies.map_layout, step, inside)


ViewDep = Annotated[MappedView, Depends(_mapped_view)]


@router.get("")
def read_map(studies: StudiesDep) -> MapReply:
    """Where each position lies, and the moves between them. Other replies give a position as its point's number."""
    return describe_map(studies.folded, studies.map_layout())


@router.get("/view")
def read_map_view(view: ViewDep) -> MapView:
    """The groups of a view, and the points that each holds."""
    return view.describe()


@router.get("/colours")
def read_map_colours(
    view: ViewDep, by: Annotated[str, Query(description="One of the map's colourings.")]
) -> MapColours:
    """A value for each point."""
    return colour_map(view, by)


@router.get("/boards")
def read_map_boards(studies: StudiesDep, page: Annotated[int, Query(ge=0, le=MAX_POINTS)] = 0) -> MapBoards:
    """The boards of a run of points, which lie near each other."""
    return list_boards(studies.folded, studies.map_layout(), page)


@router.get("/points")
def read_map_points(studies: StudiesDep, at: Annotated[tuple[str, ...], Query(max_length=50)] = ()) -> MapPoints:
    """The point of each position."""
    return find_points(studies.folded, studies.map_layout(), at)

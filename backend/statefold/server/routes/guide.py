"""Routes: the guide. Each answers 409 `not-ready` until a job with the study of its name has been done."""

from typing import Annotated

from fastapi import APIRouter, Query

from statefold.explain.guide.figures import SpaceFigures, count_figures
from statefold.explain.guide.overview import Overview, write_overview
from statefold.explain.guide.small_games import Guide, write_guide
from statefold.explain.guide.tutorials import Tutorials
from statefold.explain.strategy.links import FOUND, read_link
from statefold.links import MAX_TOKEN
from statefold.server.routes.concepts import NamesDep
from statefold.server.service import StudiesDep
from statefold.views.folded import blaming

router = APIRouter(prefix="/games/{game}/guide")


@router.get("")
def read_guide(studies: StudiesDep, names: NamesDep) -> Guide:
    """Who wins, openings, a game of best play, traps, tactics and concepts; and a small game's strategies."""
    return write_guide(studies.folded, read_overview(studies, names), studies.strategies)


@router.get("/overview")
def read_overview(studies: StudiesDep, names: NamesDep) -> Overview:
    """The parts of the guide that do not wait for a strategy."""
    return studies.folded.remember(
        ("overview", names.model_dump_json()),
        lambda: write_overview(studies.folded, studies, names.concepts, names.tactics),
    )


@router.get("/figures")
def read_figures(studies: StudiesDep) -> SpaceFigures:
    """What a comparison shows of a puzzle or a graph."""
    return studies.folded.remember("figures", lambda: count_figures(studies.folded, studies))


@router.get("/tutorials")
def read_tutorials(
    studies: StudiesDep,
    names: NamesDep,
    link: Annotated[str, Query(max_length=MAX_TOKEN, description="As for `strategies`.")] = FOUND,
) -> Tutorials:
    """The strategies that a link names, with examples of each rule and a whole game."""
    with blaming("link"):
        return studies.tutorials(read_link(link), names.concepts)

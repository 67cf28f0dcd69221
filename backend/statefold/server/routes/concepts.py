"""Routes: concepts, tactics and offence. Those that read long work answer 409 `not-ready` until a job with that
`study` has done it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Header, Query
from pydantic import Field

from statefold.documents import Part
from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.explain.concepts.findings import assess
from statefold.explain.concepts.reports import OutlinedPage, Report, Strokes, judged_boards, outlines, report
from statefold.explain.questions import LinkedTactic
from statefold.explain.tactics.reports import LinkedTacticReport, Members, TacticEntry, TacticList, TacticsReport
from statefold.explain.tactics.sequences import ActionSequence, sequence_of
from statefold.explain.traps import Prospects, prospects
from statefold.links import MAX_TOKEN, unpacked
from statefold.rules.features.signs import Concept
from statefold.server.routes.foldings import Limit, LookaheadParameter, SelectionDep, Whole
from statefold.server.service import FoldedDep, ServiceDep, StudiesDep
from statefold.storage.saved.documents import Names
from statefold.views.folded import blaming
from statefold.views.galleries import MAX_PAGE

router = APIRouter(prefix="/games/{game}")

_TACTIC_BYTES = 160
"""What a list of tactics holds for each group."""
_MOST_SAFE_MOVES = 300


def _names(
    service: ServiceDep,
    folded: FoldedDep,
    statefold_names: Annotated[str | None, Header(description="One's own concepts and tactics, packed.")] = None,
) -> Names:
    own = unpacked(statefold_names, Names, "list of names") if statefold_names else None
    return service.saved.names(folded.game.name, own)


NamesDep = Annotated[Names, Depends(_names)]


class Concepts(Part):
    concepts: list[Concept] = Field(max_length=8)
    """A board is taken if it shows any of them."""


class ConceptsOnBoards(Concepts):
    positions: list[Annotated[str, Field(max_length=1_000)]] = Field(max_length=MAX_PAGE)


@dataclass(frozen=True)
class Outlines:
    outlines: list[Strokes | None]
    """None for a board that shows none of the concepts."""


@router.get("/concepts")
def read_concepts(studies: StudiesDep, selection: SelectionDep, names: NamesDep) -> Report:
    """The concepts that tell a gallery's boards from the other candidates."""
    return report(studies.folded.game, studies.finding(selection), names.concepts)


@router.post("/concepts/scores")
def score_concepts(studies: StudiesDep, selection: SelectionDep, names: NamesDep, body: Concepts) -> Report:
    """How well one's own concepts do that."""
    return report(studies.folded.game, assess(studies.contrast(selection), body.concepts), names.concepts)


@router.post("/concepts/boards")
def list_judged_boards(
    studies: StudiesDep,
    selection: SelectionDep,
    body: Concepts,
    which: Literal["hits", "missed", "wrong"],
    offset: Whole = 0,
    limit: Limit = 60,
) -> OutlinedPage:
    """The gallery's boards that some concepts take or miss, or the other candidates that they take."""
    return judged_boards(studies.contrast(selection), body.concepts, which, offset, limit)


@router.post("/concepts/outlines")
def outline_concepts(folded: FoldedDep, body: ConceptsOnBoards) -> Outlines:
    """Where the concepts lie on some boards, from the side of each one's mover."""
    game = folded.game
    return Outlines(outlines(game, body.concepts, game.features.look(as_keys(*map(game.parse, body.positions)))))


def tactic_list_of(studies: StudiesDep, selection: SelectionDep, names: NamesDep) -> TacticList:
    return studies.folded.remember(
        ("tactics", selection, names.model_dump_json()),
        lambda: TacticList(studies.folded, studies.sorting(selection), names.tactics, names.concepts),
        lambda _: _TACTIC_BYTES * len(studies.sorting(selection).roots),
    )


TacticListDep = Annotated[TacticList, Depends(tactic_list_of)]


@dataclass(frozen=True)
class TacticChoice:
    """The parameters that name one of a gallery's tactics."""

    tactic_plans: Annotated[
        str | None, Query(max_length=MAX_TOKEN, description="A tactic, as `{plans}` packed as in a link.")
    ] = None
    tactic_rank: Annotated[int | None, Query(ge=1, description="Or else its place in the list, from 1.")] = None


TacticChoiceDep = Annotated[TacticChoice, Depends()]


def chosen_tactic(
    studies: StudiesDep, selection: SelectionDep, names: NamesDep, choice: TacticChoiceDep
) -> TacticEntry:
    if not choice.tactic_plans:
        if choice.tactic_rank is None:
            raise BadInputError("Name a tactic, with tactic_plans or tactic_rank.", field="tactic_plans")
        return tactic_list_of(studies, selection, names).at_rank(choice.tactic_rank)
    tactics = tactic_list_of(studies, selection, names)
    with blaming("tactic_plans"):
        plans = unpacked(choice.tactic_plans, LinkedTactic, "tactic").plans
        return studies.folded.remember(
            ("tactic", selection, names.model_dump_json(), plans),
            lambda: tactics.with_plans(plans),
            lambda entry: _TACTIC_BYTES * len(entry.members),
        )


TacticDep = Annotated[TacticEntry, Depends(chosen_tactic)]


@router.get("/tactics")
def read_tactics(tactics: TacticListDep) -> TacticsReport:
    """The checked tactics of a gallery's groups."""
    return tactics.report


@router.get("/tactics/linked")
def read_linked_tactic(tactics: TacticListDep, tactic: TacticDep) -> LinkedTacticReport:
    """One tactic. If the gallery's list lacks it, it is checked against the gallery's groups."""
    return tactics.report_linked(tactic)


@router.get("/tactics/members")
def list_tactic_members(tactics: TacticListDep, tactic: TacticDep, offset: Whole = 0, limit: Limit = 60) -> Members:
    """The roots of one tactic."""
    return tactics.members(tactic, offset, limit)


@router.get("/sequence")
def read_sequence(
    folded: FoldedDep,
    names: NamesDep,
    group: Annotated[str, Query(description="`position@step`.")],
    via: Annotated[tuple[str, ...], Query(max_length=240, description="The moves to begin with.")] = (),
) -> ActionSequence:
    """A group's main line, with its branches."""
    return sequence_of(folded, group, via, names.concepts)


@router.get("/offence")
def read_offence(studies: StudiesDep, at: str, lookahead: LookaheadParameter = 0) -> Prospects:
    """A drawn position's safe moves, by the chance that the opponent then goes wrong."""
    with blaming("at"):
        key, _ = studies.folded.real.find(at)
    return prospects(studies.folded.real, studies.offence(lookahead), key, lookahead, _MOST_SAFE_MOVES)

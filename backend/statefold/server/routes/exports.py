"""Routes: a view, a group or a gallery as a file."""

import io
import re
from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import StringConstraints

from statefold.explain.questions import LinkedConcept
from statefold.links import MAX_TOKEN, unpacked
from statefold.rules.features.signs import Concept
from statefold.server.routes.concepts import NamesDep
from statefold.server.routes.foldings import SelectionDep, StepParameter, Whole
from statefold.server.service import FoldedDep
from statefold.views.export_files import GraphFormat, export_file
from statefold.views.folded import blaming

MAX_DOWNLOADED = 500_000
"""Nodes and edges together."""
_MEDIA_TYPES: dict[GraphFormat, str] = {
    "graphml": "application/graphml+xml",
    "dot": "text/vnd.graphviz",
    "json": "application/json",
    "aut": "text/plain",
}
MAX_TABLE_ROWS = 250_000
_TABLE_TYPES = {"csv": "text/csv", "parquet": "application/vnd.apache.parquet"}

router = APIRouter(prefix="/games/{game}")


def _attachment(game: str, part: str, extension: str) -> dict[str, str]:
    name = "-".join(re.findall("[A-Za-z0-9]+", f"{game[:60]}-{part[:60]}"))
    return {"Content-Disposition": f'attachment; filename="{name}.{extension}"'}


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"description": "The file.", "content": {media: {} for media in _MEDIA_TYPES.values()}}},
)
def read_export(
    folded: FoldedDep,
    format: GraphFormat = "graphml",
    step: StepParameter = 0,
    group: Annotated[str | None, Query(description="A group, `position@step`, in place of the view.")] = None,
) -> Response:
    """A whole view, or a group's contents, as GraphML, DOT, node-link JSON or Aldebaran `.aut`."""
    content = export_file(folded, format, step, group, most=MAX_DOWNLOADED).content
    part = f"step-{step}" if group is None else f"group-{group}"
    headers = _attachment(folded.game.name, part, format)
    return Response(content, media_type=_MEDIA_TYPES[format], headers=headers)


@router.get(
    "/gallery/export",
    response_class=Response,
    responses={200: {"description": "The file.", "content": {media: {} for media in _TABLE_TYPES.values()}}},
)
def read_gallery_export(
    folded: FoldedDep,
    selection: SelectionDep,
    names: NamesDep,
    format: Literal["csv", "parquet"] = "csv",
    offset: Whole = 0,
    more: Annotated[bool, Query(description="Add the cells, and a column for each named concept.")] = False,
    fits: Annotated[
        tuple[Annotated[str, StringConstraints(max_length=MAX_TOKEN)], ...],
        Query(max_length=8, description="Packed concepts. The column `fits_concept` says if a board shows any."),
    ] = (),
) -> Response:
    """Up to 250,000 of a gallery's boards, with the columns of `statefold table`."""
    from statefold.formats.table_writing import write_table  # noqa: PLC0415  (Arrow is slow to import)
    from statefold.views.position_table import PositionTable  # noqa: PLC0415

    concepts: dict[str, Sequence[Concept]] = {}
    if more:
        concepts = {each.name: [each] for each in names.concepts if folded.game.features.can_show(each)}
    with blaming("fits"):
        if fits:
            concepts["fits_concept"] = [unpacked(each, LinkedConcept, "concept") for each in fits]
        table = PositionTable(folded, cells=more, concepts=concepts)
    file = io.BytesIO()
    write_table(table.of_gallery(selection.gallery(folded), offset, MAX_TABLE_ROWS), file, format)
    headers = _attachment(folded.game.name, "gallery", format)
    return Response(file.getbuffer(), media_type=_TABLE_TYPES[format], headers=headers)

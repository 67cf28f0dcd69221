"""Routes: a view or a group as a file."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Response

from statefold.formats.writing import Format, write_graph
from statefold.server.routes.foldings import StepParameter
from statefold.server.service import FoldedDep
from statefold.views.exports import group_graph, view_graph

MAX_DOWNLOADED = 500_000
"""Nodes and edges together."""
_MEDIA_TYPES: dict[Format, str] = {
    "graphml": "application/graphml+xml",
    "dot": "text/vnd.graphviz",
    "json": "application/json",
}

router = APIRouter(prefix="/games/{game}")


@router.get(
    "/export",
    response_class=Response,
    responses={200: {"description": "The file.", "content": {media: {} for media in _MEDIA_TYPES.values()}}},
)
def read_export(
    folded: FoldedDep,
    format: Format = "graphml",
    step: StepParameter = 0,
    group: Annotated[str | None, Query(description="A group, `position@step`, in place of the view.")] = None,
) -> Response:
    """A whole view, or a group's contents, as GraphML, DOT or node-link JSON."""
    if group is None:
        graph = view_graph(folded, step, most=MAX_DOWNLOADED)
        part = f"step-{step}"
    else:
        graph = group_graph(folded, group, most=MAX_DOWNLOADED)
        part = f"group-{group}"
    content = write_graph(graph, format)
    name = "-".join(re.findall("[A-Za-z0-9]+", f"{folded.game.name[:60]}-{part[:60]}"))
    headers = {"Content-Disposition": f'attachment; filename="{name}.{format}"'}
    return Response(content, media_type=_MEDIA_TYPES[format], headers=headers)

"""Routes: importing a graph, and saying what its attributes mean."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from statefold.documents import Part
from statefold.errors import BadInputError
from statefold.formats.reading import read_graph
from statefold.rules.graphs.choices import Choices, parts_of, reference_to
from statefold.rules.graphs.previews import GraphPreview, preview
from statefold.server.access import NEEDS_SAVE_RIGHTS, OWNER_ONLY, IsOwner, MaySave
from statefold.server.routes.saved import whole_body
from statefold.server.service import ServiceDep
from statefold.storage.graphs import KeptGraph
from statefold.storage.saved.references import with_default_title

router = APIRouter(prefix="/graphs")

FileName = Annotated[str, Query(max_length=300)]
FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}}


@dataclass(frozen=True)
class KeptGraphs:
    graphs: list[KeptGraph]


class GraphListing(Part):
    listed: bool


@router.get("")
def list_graphs(service: ServiceDep, is_owner: IsOwner) -> KeptGraphs:
    """The graphs that are listed to visitors. With the token, or on one's own computer, the unlisted ones too."""
    return KeptGraphs(service.store.graphs.listing(with_unlisted=is_owner))


@router.post("", dependencies=NEEDS_SAVE_RIGHTS, openapi_extra=FILE_BODY)
def import_graph(
    service: ServiceDep,
    body: Annotated[bytes, Depends(whole_body)],
    name: FileName = "The file",
    nodes_name: FileName = "The node table",
    nodes_bytes: Annotated[int, Query(ge=0, description="The length of a node table that ends the body.")] = 0,
) -> GraphPreview:
    """Read a graph file, and keep it. The reply's `game` names it in every other route.

    It is listed to visitors only if this server is a shared one.
    """
    if nodes_bytes > len(body):
        raise BadInputError("The node table is said to be longer than the whole upload.", field="nodes_bytes")
    graphs = service.store.graphs
    end = len(body) - nodes_bytes
    nodes = (body[end:], nodes_name) if nodes_bytes else None
    graph = read_graph(body[:end], name, nodes=nodes, limits=service.store.settings.limits)
    kept = graphs.keep(with_default_title(graph, name), "listed" if service.is_shared else "unlisted")
    return preview(graphs.game(kept))


@router.get("/{graph}")
def read_graph_preview(service: ServiceDep, graph: str) -> GraphPreview:
    return preview(service.store.graphs.game(graph))


@router.post("/{graph}/choices")
def choose_meanings(service: ServiceDep, graph: str, body: Choices, may_save: MaySave) -> GraphPreview:
    """The same graph with other starts, mover, outcome or caption, which the reply's `game` carries.

    If the caller may save, the list of graphs opens it so from then on.
    """
    graphs = service.store.graphs
    graph_preview = preview(graphs.game(reference_to(parts_of(graph)[0], body)))
    if may_save:
        graphs.remember_choices(graph_preview.game)
    return graph_preview


@router.post("/{graph}/listing", dependencies=OWNER_ONLY)
def set_graph_listing(service: ServiceDep, graph: str, body: GraphListing) -> KeptGraphs:
    """List a graph to visitors, or stop doing so. Its links work either way. Gives the whole list."""
    service.store.graphs.set_listed(graph, listed=body.listed)
    return list_graphs(service, is_owner=True)


@router.delete("/{graph}", dependencies=NEEDS_SAVE_RIGHTS)
def delete_graph(service: ServiceDep, graph: str, is_owner: IsOwner) -> KeptGraphs:
    """Gives what is left. Links to it stop working until the same file is imported again."""
    service.store.graphs.delete(graph)
    return list_graphs(service, is_owner)

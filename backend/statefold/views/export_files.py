"""A view, or a group's contents, as a file in any format."""

from typing import Literal, NamedTuple

from statefold.errors import TooLargeError
from statefold.formats.aldebaran import write_aldebaran
from statefold.formats.csv_writing import edge_sheet, node_sheet
from statefold.formats.writing import Format, write_graph
from statefold.views.diagram_svg import diagram_svg
from statefold.views.exports import MAX_EXPORTED, group_graph, view_graph
from statefold.views.folded import Folded
from statefold.views.pictures import PictureRequest, build_picture
from statefold.views.svg import picture_svg

GraphFormat = Literal[Format, "aut"]
ExportFormat = Literal[GraphFormat, "csv", "node-csv", "svg"]
_MOST_DRAWN = 150


class ExportedFile(NamedTuple):
    content: bytes
    nodes: int
    edges: int


def _drawn(folded: Folded, step: int, group: str | None) -> ExportedFile:
    picture = build_picture(folded, PictureRequest(step, [group] if group else []))
    size = len(picture.nodes) if group else folded.size(step)
    if size > _MOST_DRAWN:
        raise TooLargeError(
            f"This has {size:,} nodes, and a picture here has at most {_MOST_DRAWN}. "
            "Take a later step, or open it in the browser."
        )
    title = f"{folded.game.title}: {folded.folding.steps[step].name}"
    labels = folded.folding.labels
    if picture.diagram:
        svg = diagram_svg(picture, picture.diagram, labels, title)
    else:
        svg = picture_svg(folded.game.drawing, picture, labels, title)
    return ExportedFile(svg.encode(), len(picture.nodes), len(picture.edges))


def export_file(
    folded: Folded, format: ExportFormat, step: int, group: str | None, *, most: int = MAX_EXPORTED
) -> ExportedFile:
    """The group called `position@step`, or with none, the view after a step."""
    if format == "svg":
        return _drawn(folded, folded.last_step if group else step, group)
    if group is None:
        graph = view_graph(folded, step, most=most, as_transitions=format == "aut")
    else:
        graph = group_graph(folded, group, most=most, as_transitions=format == "aut")
    match format:
        case "aut":
            content = write_aldebaran(graph)
        case "csv":
            content = edge_sheet(graph)
        case "node-csv":
            content = node_sheet(graph)
        case _:
            content = write_graph(graph, format)
    return ExportedFile(content, len(graph.names), len(graph.sources))

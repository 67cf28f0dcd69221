"""What a person says a graph's attributes mean, and the name that carries that."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from statefold.documents import Document
from statefold.errors import no_such
from statefold.formats.graph import Graph
from statefold.links import PACKED, packed, unpacked

PREFIX = "graph-"
MOST_STARTS = 1_000
Text = Annotated[str, StringConstraints(max_length=2_000)]
Numbers = Literal["winner", "first", "mover"]
"""What a numeric outcome is: the winner's name, or a score of 1, 0 or -1 for the first player or for the mover."""


class Choices(Document):
    """An attribute that is left out is found by its usual name. An empty one means that there is none."""

    starts: list[Text] = Field(default=[], max_length=MOST_STARTS)
    mover: Text | None = None
    outcome: Text | None = None
    caption: Text | None = None
    numbers: Numbers | None = None


def reference_to(hashed: str, choices: Choices) -> str:
    return PREFIX + hashed + ("" if choices == Choices() else "-" + packed(choices).removeprefix(PACKED))


def parts_of(reference: str) -> tuple[str, Choices]:
    hashed, _, rest = reference.removeprefix(PREFIX).partition("-")
    return hashed, unpacked(PACKED + rest, Choices, "graph's settings") if rest else Choices()


def find_attribute(graph: Graph, wanted: str | None, usual: str, field: str) -> str | None:
    """Letter case is overlooked, where that leaves no doubt."""
    name = usual if wanted is None else wanted
    alike = [name] if name in graph.node_attributes else [n for n in graph.node_attributes if n.lower() == name.lower()]
    if wanted and len(alike) != 1:
        raise no_such("attribute of the nodes", wanted, graph.node_attributes, field=field)
    return alike[0] if name and len(alike) == 1 else None

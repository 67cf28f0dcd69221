"""What was read from a graph's file, and what is made of it."""

from dataclasses import dataclass

import numpy as np

from statefold.formats.graph import Column
from statefold.rules.drawing import BoardPicture
from statefold.rules.graphs.choices import Choices, parts_of
from statefold.rules.graphs.game import GraphGame

_MOST_SHOWN, _LONGEST = 8, 200


@dataclass(frozen=True)
class Field:
    name: str
    given: int
    """How many nodes or edges have it."""
    distinct: int
    examples: list[str]


@dataclass(frozen=True)
class GraphPreview:
    game: str
    """Its name in addresses and commands, with the choices made."""
    title: str
    nodes: int
    edges: int
    undirected: int
    self_loops: int
    node_attributes: list[Field]
    edge_attributes: list[Field]
    choices: Choices
    mover: str | None
    outcome: str | None
    caption: str | None
    """The attributes in force, whether chosen or found."""
    unclear_outcome: str | None
    """The attribute that would be the outcome, once `numbers` says what its numbers mean."""
    players: list[str]
    recipe: str
    start_count: int
    starts: list[str]
    """The first of them."""
    reached: int
    """How many nodes the starts reach."""
    cards: list[BoardPicture]
    first_edges: list[tuple[str, str, str]]
    """From, to and label."""
    notes: list[str]


def _fields(columns: dict[str, Column]) -> list[Field]:
    return [
        Field(name, int((c.codes >= 0).sum()), len(c.values), [value[:_LONGEST] for value in c.values[:4]])
        for name, c in columns.items()
    ]


def preview(game: GraphGame) -> GraphPreview:
    graph, starts = game.graph, np.concatenate(list(game.starts()))
    reached, labels = game.reached(starts), graph.edge_attributes.get("label")
    return GraphPreview(
        game=game.reference,
        title=game.title,
        nodes=len(graph.names),
        edges=len(graph.sources),
        undirected=int((~graph.directed).sum()),
        self_loops=int(np.sum(graph.sources == graph.targets)),
        node_attributes=_fields(graph.node_attributes),
        edge_attributes=_fields(graph.edge_attributes),
        choices=parts_of(game.reference)[1],
        mover=game.mover,
        outcome=game.outcome,
        caption=game.caption,
        unclear_outcome=game.unclear_outcome,
        players=list(game.players) if game.mover else [],
        recipe=game.recipe,
        start_count=len(starts),
        starts=[graph.names[start] for start in starts[:_MOST_SHOWN].tolist()],
        reached=len(reached),
        cards=game.boards(reached[:_MOST_SHOWN]),
        first_edges=[
            (
                graph.names[graph.sources[i]][:_LONGEST],
                graph.names[graph.targets[i]][:_LONGEST],
                labels.text(i)[:_LONGEST] if labels else "",
            )
            for i in range(min(len(graph.sources), _MOST_SHOWN))
        ],
        notes=game.notes,
    )

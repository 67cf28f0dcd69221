"""What was read from a graph's file, and what is made of it."""

from dataclasses import dataclass, replace

import numpy as np

from statefold.formats.graph import Column
from statefold.rules.drawing import BoardPicture
from statefold.rules.graphs.choices import Choices, parts_of
from statefold.rules.graphs.deadlocks import Deadlocks
from statefold.rules.graphs.game import GraphGame

_MOST_SHOWN = 8
_LONGEST = 200


@dataclass(frozen=True)
class AttributeSummary:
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
    node_attributes: list[AttributeSummary]
    edge_attributes: list[AttributeSummary]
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
    deadlocks: Deadlocks
    cards: list[BoardPicture]
    first_edges: list[tuple[str, str, str]]
    """From, to and label."""
    notes: list[str]


def _summarize(columns: dict[str, Column]) -> list[AttributeSummary]:
    return [
        AttributeSummary(
            name=name,
            given=int((column.codes >= 0).sum()),
            distinct=len(column.values),
            examples=[value[:_LONGEST] for value in column.values[:4]],
        )
        for name, column in columns.items()
    ]


def _as_card(board: BoardPicture) -> BoardPicture:
    return replace(board, lines=(board.cells, *board.lines)) if board.cells else board


def preview(game: GraphGame) -> GraphPreview:
    graph = game.graph
    starts = np.concatenate(list(game.starts()))
    reached = game.moves.reach(starts)
    labels = graph.edge_attributes.get("label")
    return GraphPreview(
        game=game.reference,
        title=game.title,
        nodes=len(graph.names),
        edges=len(graph.sources),
        undirected=int((~graph.directed).sum()),
        self_loops=int(np.sum(graph.sources == graph.targets)),
        node_attributes=_summarize(graph.node_attributes),
        edge_attributes=_summarize(graph.edge_attributes),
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
        deadlocks=game.find_deadlocks().abridged(),
        cards=[_as_card(board) for board in game.boards(reached[:_MOST_SHOWN])],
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

"""The command that imports a graph."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from pydantic import TypeAdapter

import statefold
from statefold.cli.deadlocks import print_deadlocks
from statefold.cli.options import JsonOption
from statefold.cli.output import print_json, print_table
from statefold.rules.graphs.previews import GraphPreview, preview
from statefold.storage.foldings import open_store


def _attribute_option(meaning: str) -> object:
    return typer.Option(metavar="ATTRIBUTE", help=f"The attribute of the nodes that {meaning}.")


def import_graph(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A graph file.")],
    nodes: Annotated[Path | None, typer.Option(metavar="FILE", help="A node table, for an edge list.")] = None,
    start: Annotated[list[str] | None, typer.Option(metavar="NODE", help="A start. It may repeat.")] = None,
    mover: Annotated[str | None, _attribute_option("says who moves")] = None,
    outcome: Annotated[str | None, _attribute_option("says how play ends")] = None,
    caption: Annotated[str | None, _attribute_option("heads a card")] = None,
    numbers: Annotated[
        Literal["winner", "first", "mover"] | None,
        typer.Option(help="A numeric outcome is the winner, or the score of the first player or of the mover."),
    ] = None,
    json: JsonOption = False,
) -> None:
    game = statefold.graph(
        file, nodes=nodes, starts=start or (), mover=mover, outcome=outcome, caption=caption, numbers=numbers
    )._game
    with open_store() as store:
        kept = store.graphs.keep(game.graph, "listed")
        if game.reference != kept:
            store.graphs.remember_choices(game.reference)
    print("It is kept, and a server on this data folder lists it to every visitor.", file=sys.stderr)
    found = replace(preview(game), deadlocks=game.find_deadlocks())  # a page's traces are abridged
    if json:
        print_json(TypeAdapter(GraphPreview).dump_python(found, mode="json"))
        return
    more = ", ..." if found.start_count > len(found.starts) else ""
    facts = {
        "Nodes": f"{found.nodes:,}",
        "Edges": f"{found.edges:,} ({found.undirected:,} undirected, {found.self_loops:,} self-loops)",
        "Starts": f"{found.start_count:,}, reaching {found.reached:,}: {', '.join(found.starts)}{more}",
        "Node attributes": ", ".join(each.name for each in found.node_attributes),
        "Edge attributes": ", ".join(each.name for each in found.edge_attributes),
        "Mover": found.mover,
        "Outcome": found.outcome,
        "Caption": found.caption,
    }
    print_table([found.title, ""], [(name, text or "none") for name, text in facts.items()])
    print_deadlocks(found.deadlocks.listed, found.deadlocks.total)
    for note in found.notes:
        print(note, file=sys.stderr)
    print(found.game)

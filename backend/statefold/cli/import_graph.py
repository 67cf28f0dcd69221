"""The commands for a game or graph of one's own."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

import statefold
from statefold.cli.options import (
    GameArgument,
    JsonOption,
    RecipeOption,
    SchedulerOption,
    StartOption,
    SymmetryOption,
    load_game_and_print_notes,
)
from statefold.cli.output import print_json, print_table

app = typer.Typer()


def _attribute(meaning: str) -> object:
    return typer.Option(metavar="ATTRIBUTE", help=f"The attribute of the nodes that {meaning}.")


@app.command("import")
def import_graph(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A graph file.")],
    nodes: Annotated[Path | None, typer.Option(metavar="FILE", help="A node table, for an edge list.")] = None,
    start: Annotated[list[str] | None, typer.Option(metavar="NODE", help="A start. It may repeat.")] = None,
    mover: Annotated[str | None, _attribute("says who moves")] = None,
    outcome: Annotated[str | None, _attribute("says how play ends")] = None,
    caption: Annotated[str | None, _attribute("heads a card")] = None,
    numbers: Annotated[
        Literal["winner", "first", "mover"] | None,
        typer.Option(help="A numeric outcome is the winner, or the score of the first player or of the mover."),
    ] = None,
    json: JsonOption = False,
) -> None:
    """Keep a graph for the server, show what was read, and give the name that other commands take as GAME."""
    from pydantic import TypeAdapter

    from statefold.rules.graphs.previews import GraphPreview, preview
    from statefold.storage.foldings import open_store

    game = statefold.graph(
        file, nodes=nodes, starts=start or (), mover=mover, outcome=outcome, caption=caption, numbers=numbers
    )._game
    with open_store() as store:
        kept = store.graphs.keep(game.graph, "listed")
        if game.reference != kept:
            store.graphs.remember_choices(game.reference)
    print("It is kept, and a server on this data folder lists it to every visitor.", file=sys.stderr)
    found = preview(game)
    if json:
        return print_json(TypeAdapter(GraphPreview).dump_python(found, mode="json"))
    more = ", ..." * (found.start_count > len(found.starts))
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
    for note in found.notes:
        print(note, file=sys.stderr)
    return print(found.game)


@app.command("open")
def open_game(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    scheduler: SchedulerOption = None,
) -> None:
    """Open a game or graph in the browser, and serve it until Ctrl+C."""
    statefold.show(load_game_and_print_notes(game), start=start, symmetry=symmetry, recipe=recipe, wait=True)

"""The commands."""

import io
import os
import sys
from typing import Annotated

import typer

import statefold
from statefold.cli import export as exporting
from statefold.cli import hosting
from statefold.cli import import_graph as bringing
from statefold.cli import learn as learning
from statefold.cli.options import (
    GameArgument,
    JsonOption,
    RecipeOption,
    SchedulerOption,
    StartOption,
    SymmetryOption,
    WhereOption,
    folding_of,
    load_game_and_print_notes,
)
from statefold.cli.output import print_concepts, print_json, print_table, print_tactics, progress_shown
from statefold.cli.values import print_value

app = typer.Typer(
    help="Fold a game's state space into something a person can read.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

for commands in (learning, bringing, exporting, hosting):
    app.add_typer(commands.app)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"statefold {statefold.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def games(json: JsonOption = False) -> None:
    """List the built-in games."""
    entries = statefold.catalogue()
    if json:
        print_json({"games": entries})
    else:
        print_table(
            ["Name", "Title", "Positions", "Classes"], [(e.name, e.title, e.positions, e.classes) for e in entries]
        )


@app.command()
def steps(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    """Fold a game, and give the size of the view after each step."""
    taken = folding_of(game, start, symmetry, recipe).steps
    if json:
        print_json({"steps": taken})
    else:
        rows = [(i, step.name, step.positions, step.edges, step.groups) for i, step in enumerate(taken)]
        print_table(["", "Step", "Positions", "Edges", "Groups made"], rows)


@app.command()
def labels(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    visible: Annotated[bool, typer.Option("--visible", help="Only the outermost groups of the last view.")] = False,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    """Fold a game, and count the groups with each label."""
    counts = folding_of(game, start, symmetry, recipe).labels(visible=visible)
    if json:
        print_json({"labels": counts})
    else:
        print_table(["Groups", "Label"], [(label.count, label.text) for label in counts])


@app.command()
def concepts(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    where: WhereOption = None,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    """Find what the boards behind each label have in common."""
    folding = folding_of(game, start, symmetry, recipe)
    with progress_shown() as progress:
        found = folding.concepts(where=where or (), progress=progress)
        last_view = [] if where else folding.last_view(progress=progress)
    if json:
        print_json({"labels": found, "last_view": last_view})
    else:
        print_concepts([*((each.text, each) for each in found), *((each.text, each) for each in last_view)])


@app.command()
def tactics(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    where: WhereOption = None,
    made: Annotated[bool, typer.Option("--made", help="Every group made, not only those of the last view.")] = False,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    """Sort the wins and avoidances of the last view into checked tactics."""
    folding = folding_of(game, start, symmetry, recipe)
    with progress_shown() as progress:
        found = folding.tactics(where=where or (), made=made, progress=progress)
    if json:
        print_json(found)
    else:
        print_tactics(found)
    if not found.groups and not made:
        print("No such group with a winner is left in the last view. --made takes every group made.", file=sys.stderr)


@app.command()
def value(
    game: GameArgument,
    position: Annotated[str | None, typer.Argument(metavar="[POSITION]", help="Without it, the game's start.")] = None,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    """Say who wins a position with best play, and what each move is worth."""
    source = load_game_and_print_notes(game)
    with progress_shown() as progress:
        found = statefold.value(source, position, progress=progress)
    if json:
        print_json(found)
    else:
        print_value(source, found)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # whose idle threads would spin, and no matrix here is large
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Windows would use a local code page
    try:
        app(prog_name="statefold")
    except statefold.StatefoldError as error:
        print(f"statefold: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, statefold.BadInputError | statefold.TooLargeError) else 1)

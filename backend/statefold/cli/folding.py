"""The commands that list games, and fold or open one."""

from typing import Annotated

import typer

import statefold
from statefold.cli.options import (
    GAME_OR_LINK,
    GameArgument,
    JsonOption,
    RecipeOption,
    SchedulerOption,
    StartOption,
    SymmetryOption,
    link_in,
    load_game_and_print_notes,
    views_of,
)
from statefold.cli.output import print_json, print_table, progress_shown
from statefold.cli.values import print_value
from statefold.errors import BadInputError
from statefold.python_api.browser import open_in_browser
from statefold.views.galleries import Gallery


def list_games(json: JsonOption = False) -> None:
    entries = statefold.catalogue()
    if json:
        print_json({"games": entries})
    else:
        print_table(
            ["Name", "Title", "Positions", "Classes"], [(e.name, e.title, e.positions, e.classes) for e in entries]
        )


def list_steps(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    sizes = views_of(game, start, symmetry, recipe).steps()
    if json:
        print_json({"steps": sizes})
    else:
        rows = [(i, step.name, step.positions, step.edges, step.groups) for i, step in enumerate(sizes)]
        print_table(["", "Step", "Positions", "Edges", "Groups made"], rows)


def list_labels(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    visible: Annotated[bool, typer.Option("--visible", help="Only the outermost groups of the last view.")] = False,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    folded = views_of(game, start, symmetry, recipe)
    counts = Gallery(folded, folded.last_step, "visible" if visible else "made", {}).labels()
    if json:
        print_json({"labels": counts})
    else:
        print_table(["Groups", "Label"], [(label.count, label.text) for label in counts])


def show_value(
    game: GameArgument,
    position: Annotated[str | None, typer.Argument(metavar="[POSITION]", help="Without it, the game's start.")] = None,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    source = load_game_and_print_notes(game)
    with progress_shown() as progress:
        found = statefold.value(source, position, progress=progress)
    if json:
        print_json(found)
    else:
        print_value(source, found)


def open_game(
    game: Annotated[str, typer.Argument(metavar="GAME|LINK", help=GAME_OR_LINK)],
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    scheduler: SchedulerOption = None,
) -> None:
    if link := link_in(game):
        if (start, symmetry, recipe) != (None, "on", "default"):
            raise BadInputError("A link says what to show, so it takes no option that does.")
        open_in_browser(link, wait=True)
    else:
        statefold.show(load_game_and_print_notes(game), start=start, symmetry=symmetry, recipe=recipe, wait=True)

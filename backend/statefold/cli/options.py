"""The arguments and options that commands share."""

import os
import sys
from typing import Annotated, Literal

import typer

import statefold
from statefold.cli.output import progress_shown
from statefold.errors import BadInputError, quoted
from statefold.links import local_link
from statefold.python_api.sources import game_of
from statefold.rules.game import Game
from statefold.settings import read_scheduler
from statefold.storage.foldings import FoldingSpec, open_store
from statefold.storage.saved.references import find_recipe
from statefold.views.folded import Folded

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="A catalogue name, or a game or graph file.")]
GAME_OR_LINK = "A catalogue name, a game or graph file, or a link from any Statefold."
StartOption = Annotated[str | None, typer.Option("--from", metavar="POSITION", help="Start from this position.")]
Setting = Literal["on", "simple", "off"]
SymmetryOption = Annotated[Setting, typer.Option(help="Which symmetries count as one: all, turns and flips, or none.")]
RecipeOption = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="A built-in or saved recipe or pattern, or a file.")
]
WhereOption = Annotated[list[str] | None, typer.Option(metavar="FIELD=VALUE", help="Only some groups. It may repeat.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
SeedOption = Annotated[int, typer.Option(metavar="S", help="The same seed and effort always find the same strategy.")]
EffortOption = Annotated[int, typer.Option(metavar="N", help="How many thousand lists of rules the search tries.")]


def _use_scheduler(address: str | None) -> str | None:
    """As a setting, it reaches whatever the command opens or starts."""
    if address is not None:
        try:
            os.environ["STATEFOLD_SCHEDULER"] = read_scheduler(address)
        except ValueError as error:
            raise BadInputError(f"--scheduler must be {error}.") from None
    return address


SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", callback=_use_scheduler, help="Compute on this Dask cluster.")
]


def link_in(argument: str) -> str | None:
    """The page that an argument links to, or None if it names a game."""
    link = None if os.path.exists(argument) else local_link(argument)
    if not link and argument.lower().startswith(("http://", "https://", "file://")):
        raise BadInputError(f"{quoted(argument)} is not a link to a page of Statefold. Copy the whole link again.")
    return link


def load_game_and_print_notes(name: str) -> Game:
    """The game, once what its reader assumed has been told."""
    game = game_of(name)
    for note in game.notes:
        print(note, file=sys.stderr)
    return game


def _fold(game: Game, start: str | None, symmetry: Setting, recipe: str) -> tuple[FoldingSpec, Folded]:
    with progress_shown() as progress, open_store() as store:
        spec = FoldingSpec.of(game, start, symmetry, find_recipe(recipe, store))
        folded = store.fold(spec, progress)
    if folded.classes.symmetry != symmetry and game.symmetries:
        print("This recipe runs on real positions, so the counts are with symmetry off.", file=sys.stderr)
    if folded.folding.note:
        print(folded.folding.note, file=sys.stderr)
    return spec, folded


def views_of(name: str, start: str | None, symmetry: Setting, recipe: str) -> Folded:
    """For a command that only reads views, and so need not load the studies that a `Folding` offers."""
    _, folded = _fold(load_game_and_print_notes(name), start, symmetry, recipe)
    return folded


def folding_of(name: str, start: str | None, symmetry: Setting, recipe: str) -> "statefold.Folding":
    return fold_and_print_notes(load_game_and_print_notes(name), start, symmetry, recipe)


def fold_and_print_notes(game: Game, start: str | None, symmetry: Setting, recipe: str) -> "statefold.Folding":
    return statefold.Folding(*_fold(game, start, symmetry, recipe), scheduler=None)

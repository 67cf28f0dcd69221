"""The command that audits a policy's table."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated, Literal

import typer

from statefold.cli.options import (
    GameArgument,
    JsonOption,
    RecipeOption,
    SchedulerOption,
    StartOption,
    SymmetryOption,
    folding_of,
)
from statefold.cli.output import print_json, progress_shown
from statefold.players.audit.results import Audit


def audit_table(
    game: GameArgument,
    policy: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV or Parquet table of position and move.")],
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    player: Annotated[
        Literal["first", "second"] | None, typer.Option(help="Whom the policy plays. Without it, both.")
    ] = None,
    greedy: Annotated[bool, typer.Option("--greedy", help="Play only each position's heaviest moves.")] = False,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    folding = folding_of(game, start, symmetry, recipe)
    with progress_shown() as progress:
        audit = folding.audit(policy, player=player, greedy=greedy, progress=progress)
    if json:
        print_json({each.name: getattr(audit, each.name) for each in fields(Audit)})
    else:
        print(audit)

"""The command that writes a table of every position."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from statefold.cli.options import GameArgument, RecipeOption, SchedulerOption, StartOption, SymmetryOption, folding_of
from statefold.cli.output import progress_shown
from statefold.cli.output_files import refuse_to_overwrite
from statefold.errors import BadInputError
from statefold.python_api.tables import table_format
from statefold.wording import counted


def write_positions(
    game: GameArgument,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="It ends in .parquet or .csv.")],
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    cells: Annotated[bool, typer.Option("--cells", help="Add a column for each point of the board.")] = False,
    concept: Annotated[
        list[str] | None, typer.Option(metavar="NAME|FILE", help="Add a column for this concept. It may repeat.")
    ] = None,
    concepts: Annotated[bool, typer.Option("--concepts", help="Add a column for every saved concept.")] = False,
    scheduler: SchedulerOption = None,
) -> None:
    table_format(output)  # to refuse before a long fold
    if concept and concepts:
        raise BadInputError("Give --concept for some concepts or --concepts for all, not both.")
    refuse_to_overwrite(game, output)
    folding = folding_of(game, start, symmetry, recipe)
    with progress_shown() as progress:
        rows = folding.write_table(output, cells=cells, concepts=concept or concepts, progress=progress)
    print(f"Wrote {counted(rows, 'row')} to {output}.", file=sys.stderr)

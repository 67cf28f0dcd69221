"""The command that writes a view or a group to a file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from statefold.cli.options import GameArgument, RecipeOption, SchedulerOption, StartOption, SymmetryOption, views_of
from statefold.cli.output_files import refuse_to_overwrite
from statefold.python_api.exporting import choose_format, write_export
from statefold.views.export_files import ExportFormat, export_file


def export_graph(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    step: Annotated[
        int | None,
        typer.Option(metavar="N", help="The view after this step: 0, the default, is unfolded, -1 the last."),
    ] = None,
    group: Annotated[
        str | None, typer.Option(metavar="POSITION@STEP", help="This group's contents, in place of a view.")
    ] = None,
    format: Annotated[
        ExportFormat | None, typer.Option(help="Without it, what the output's name says, or else GraphML.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Without it, standard output. It may end in .gz."),
    ] = None,
    scheduler: SchedulerOption = None,
) -> None:
    output = None if output == Path("-") else output
    format = format or choose_format(output)
    if output:
        refuse_to_overwrite(game, output)
    folded = views_of(game, start, symmetry, recipe)
    file = export_file(folded, format, folded.last_step if step == -1 else step or 0, group)
    if output is None:
        sys.stdout.buffer.write(file.content)
        return
    write_export(output, file.content)
    print(f"Wrote {file.nodes:,} nodes and {file.edges:,} edges to {output}.", file=sys.stderr)

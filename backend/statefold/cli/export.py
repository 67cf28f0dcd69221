"""The command that writes a view or a group to a file."""

import gzip
import os
import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from statefold.cli.options import GameArgument, RecipeOption, SchedulerOption, StartOption, SymmetryOption, folding_of
from statefold.errors import BadInputError, quoted
from statefold.formats.csv_writing import edge_sheet, node_sheet
from statefold.formats.writing import write_graph
from statefold.views.exports import group_graph, view_graph

Format = Literal["graphml", "dot", "json", "csv", "node-csv"]
_BY_SUFFIX: dict[str, Format] = {".graphml": "graphml", ".dot": "dot", ".gv": "dot", ".json": "json", ".csv": "csv"}


def _choose_format(output: Path | None) -> Format:
    if output is None:
        return "graphml"
    suffix = Path(output.name.lower().removesuffix(".gz")).suffix
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    raise BadInputError(f"{quoted(output.name)} names no format. End it in {', '.join(_BY_SUFFIX)}, or give --format.")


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
        Format | None, typer.Option(help="Without it, what the output's name says, or else GraphML.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Without it, standard output. It may end in .gz."),
    ] = None,
    scheduler: SchedulerOption = None,
) -> None:
    output = None if output == Path("-") else output
    format = format or _choose_format(output)
    if output and os.path.exists(output) and os.path.exists(game) and output.samefile(game):
        raise BadInputError(f"{output} is the file being read. Give the output another name.")
    folded = folding_of(game, start, symmetry, recipe)._folded
    if group is None:
        graph = view_graph(folded, folded.last_step if step == -1 else step or 0)
    else:
        graph = group_graph(folded, group)
    if format == "csv" or format == "node-csv":
        content = edge_sheet(graph) if format == "csv" else node_sheet(graph)
    else:
        content = write_graph(graph, format)
    if output is None:
        sys.stdout.buffer.write(content)
        return
    try:
        output.write_bytes(gzip.compress(content, 6, mtime=0) if output.suffix.lower() == ".gz" else content)
    except OSError as error:
        raise BadInputError(f"Cannot write {output}: {error.strerror}.") from None
    print(f"Wrote {len(graph.names):,} nodes and {len(graph.sources):,} edges to {output}.", file=sys.stderr)

"""The commands that look after a server's jobs and data."""

import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from statefold.cli.options import GameArgument, JsonOption, RecipeOption, SchedulerOption, StartOption, SymmetryOption
from statefold.cli.output import print_json, print_table, progress_shown
from statefold.errors import BadInputError
from statefold.explain.questions import Study
from statefold.python_api.sources import game_of
from statefold.settings import Settings, read_size, written_size
from statefold.storage.database import Database
from statefold.storage.foldings import FoldingSpec, open_store
from statefold.storage.jobs.worker import run_worker
from statefold.storage.saved.backups import OnConflict, back_up, restore
from statefold.storage.saved.references import find_recipe
from statefold.storage.studies import Studies
from statefold.views.pictures import MAX_NODES

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A JSON file.")]


def start_worker(scheduler: SchedulerOption = None) -> None:
    run_worker(supervised=False)


def warm_cache(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    scheduler: SchedulerOption = None,
) -> None:
    rules = game_of(game)
    with open_store() as store, progress_shown() as progress:
        spec = FoldingSpec.of(rules, start, symmetry, find_recipe(recipe, store))
        folded = store.fold(spec, progress)
        studies = Studies(store, spec, folded, progress)
        if folded.size(0) > MAX_NODES:
            studies.complete(Study(kind="pools"))
        studies.complete(Study(kind="guide"))
    print(f"{rules.title} is ready: {folded.size(0):,} positions, {folded.last_step} steps, and its guide.")


def list_cache(
    trim: Annotated[
        str | None, typer.Option(metavar="SIZE", help="First cut it to this size, such as 2GB, or 0.")
    ] = None,
    json: JsonOption = False,
) -> None:
    try:
        most = None if trim is None else read_size(trim)
    except ValueError as error:
        raise BadInputError(f"--trim must be {error}.") from None
    with open_store() as store:
        trimmed = [] if most is None else store.results.trim(most)
        if trimmed:
            store.database.compact()
        results = store.results.listing()
        cap = store.settings.max_cache
    total = sum(each.bytes for each in results)
    if json:
        print_json({"results": results, "bytes": total, "max_bytes": cap, "trimmed": trimmed})
        return
    rows = []
    for title, kind in dict.fromkeys((each.title, each.kind) for each in results):
        own = [each for each in results if (each.title, each.kind) == (title, kind)]
        used = datetime.fromtimestamp(own[0].used_at).strftime("%Y-%m-%d %H:%M")
        rows.append((title, kind, len(own), written_size(sum(each.bytes for each in own)), used))
    print_table(["Game", "Kind", "Results", "Size", "Last used"], rows)
    freed = "" if most is None else f" Trimming freed {written_size(sum(each.bytes for each in trimmed))}."
    print(f"{written_size(total)} in all, under a cap of {written_size(cap)}.{freed}")


def write_backup(file: FileArgument) -> None:
    with closing(Database(Settings.from_environment(), read_only=True)) as database:
        print(f"Documents and graphs written to {file}: {back_up(database, file):,}.", file=sys.stderr)


def restore_backup(
    file: FileArgument,
    on_conflict: Annotated[OnConflict, typer.Option(help="Where a name is taken by other work.")] = "refuse",
) -> None:
    with open_store() as store:
        done = restore(store.database, file, on_conflict)
    print(f"Added {done.added:,}, replaced {done.replaced:,}, and left {done.kept:,} as they were.")

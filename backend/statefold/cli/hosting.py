"""The commands that run a server and look after its data."""

import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from statefold.cli.options import GameArgument, JsonOption, RecipeOption, SchedulerOption, StartOption, SymmetryOption
from statefold.cli.output import print_json, print_table, progress_shown
from statefold.errors import BadInputError

if TYPE_CHECKING:
    from statefold.storage.foldings import FoldingStore

app = typer.Typer()

FileArgument = Annotated[Path, typer.Argument(metavar="FILE", help="A JSON file.")]


@contextmanager
def _store() -> Iterator["FoldingStore"]:
    from statefold.settings import Settings
    from statefold.storage.foldings import FoldingStore

    with closing(FoldingStore(Settings.from_environment())) as store:
        yield store


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port. 0 picks a free one.")] = 8000,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    no_token: Annotated[bool, typer.Option("--no-token", help="Let anyone who can reach it save and delete.")] = False,
    no_worker: Annotated[bool, typer.Option("--no-worker", help="Leave jobs to `statefold worker`.")] = False,
    scheduler: SchedulerOption = None,
) -> None:
    """Serve the pages and the API."""
    import webbrowser

    from statefold.server import running as server
    from statefold.settings import Settings

    def open_browser(address: str) -> None:
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    server.serve(Settings.from_environment(), host, port, open_browser, no_token=no_token, worker=not no_worker)


@app.command()
def worker(scheduler: SchedulerOption = None) -> None:
    """Do the jobs of every server that shares this database."""
    from statefold.storage.jobs.worker import work

    work(supervised=False)


@app.command()
def warm(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    scheduler: SchedulerOption = None,
) -> None:
    """Compute a game's folding and guide ahead, so that nobody waits for them."""
    from statefold.engine.limits import OutgrownError
    from statefold.explain.questions import Study
    from statefold.python_api.sources import game_of
    from statefold.storage.foldings import FoldingSpec
    from statefold.storage.saved.references import find_recipe
    from statefold.storage.studies import Studies

    rules = game_of(game)
    with _store() as store, progress_shown() as progress:
        spec = FoldingSpec.of(rules, start, symmetry, find_recipe(recipe, store))
        folded = store.fold(spec, progress)
        guide = ""
        with suppress(OutgrownError):
            Studies(store, spec, folded, progress).complete(Study(kind="guide"))
            guide = ", and its guide"
    print(f"{rules.title} is ready: {folded.size(0):,} positions, {folded.last_step} steps{guide}.")


@app.command()
def cache(
    trim: Annotated[
        str | None, typer.Option(metavar="SIZE", help="First cut it to this size, such as 2GB, or 0.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """List the computed results and working files. Saved work is not among them, and is never trimmed."""
    from statefold.settings import read_size, written_size

    try:
        most = None if trim is None else read_size(trim)
    except ValueError as error:
        raise BadInputError(f"--trim must be {error}.") from None
    with _store() as store:
        trimmed = [] if most is None else store.results.trim(most)
        if trimmed:
            store.database.compact()
        results, cap = store.results.listing(), store.settings.max_cache
    total = sum(each.bytes for each in results)
    if json:
        return print_json({"results": results, "bytes": total, "max_bytes": cap, "trimmed": trimmed})
    rows = []
    for title, kind in dict.fromkeys((each.title, each.kind) for each in results):
        own = [each for each in results if (each.title, each.kind) == (title, kind)]
        used = datetime.fromtimestamp(own[0].used_at).strftime("%Y-%m-%d %H:%M")
        rows.append((title, kind, len(own), written_size(sum(each.bytes for each in own)), used))
    print_table(["Game", "Kind", "Results", "Size", "Last used"], rows)
    freed = f" Trimming freed {written_size(sum(each.bytes for each in trimmed))}." * (most is not None)
    return print(f"{written_size(total)} in all, under a cap of {written_size(cap)}.{freed}")


@app.command()
def backup(file: FileArgument) -> None:
    """Write all saved work to a file. The server may go on running, and the data folder may be read-only."""
    from statefold.settings import Settings
    from statefold.storage.database import Database
    from statefold.storage.saved.backups import back_up

    with closing(Database(Settings.from_environment(), read_only=True)) as database:
        print(f"Saved works written to {file}: {back_up(database, file):,}.", file=sys.stderr)


@app.command()
def restore(
    file: FileArgument,
    on_conflict: Annotated[
        Literal["refuse", "keep", "replace"], typer.Option(help="Where a name is taken by other work.")
    ] = "refuse",
) -> None:
    """Add a backup's work to the database, all or nothing."""
    from statefold.storage.saved import backups

    with _store() as store:
        done = backups.restore(store.database, file, on_conflict)
    print(f"Added {done.added:,}, replaced {done.replaced:,}, and left {done.kept:,} as they were.")

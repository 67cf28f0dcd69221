"""The `statefold` command.

A command's module is imported only when the command is chosen. So `--help` loads no engine, and a command that folds
loads no web server.
"""

import io
import os
import sys
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import statefold

COMMANDS = {
    "games": ("folding:list_games", "List the built-in games."),
    "steps": ("folding:list_steps", "Fold a game, and give the size of the view after each step."),
    "labels": ("folding:list_labels", "Fold a game, and count the groups with each label."),
    "concepts": ("studies:list_concepts", "Find what the boards behind each label have in common."),
    "tactics": ("studies:list_tactics", "Sort the wins and avoidances of the last view into checked tactics."),
    "strategy": (
        "strategy:find_strategies",
        "Find rules that a person can play by, and prove them. Or check or mend your own.",
    ),
    "guide": ("guide:write_guide", "Say who wins and how to play, with a whole game, or write the guide as HTML."),
    "value": ("folding:show_value", "Say who wins a position with best play, and what each move is worth."),
    "learn": ("learn:train_learner", "Train a learner, and test it against the exact values as it goes."),
    "audit": ("audit:audit_table", "Say where a table of position and move gives up the value, and how to beat it."),
    "import": (
        "import_graph:import_graph",
        "Keep a graph for the server, show what was read, and give the name that other commands take as GAME.",
    ),
    "levels": ("levels:list_levels", "List a file's Sokoban, Rush Hour or block levels, or write one as a game file."),
    "open": ("folding:open_game", "Open a game, a graph or a link in the browser, and serve it until Ctrl+C."),
    "export": ("export:export_graph", "Write a view or a group as GraphML, DOT, JSON, .aut, CSV or SVG."),
    "table": ("table:write_positions", "Write every position's value, best moves and label as Parquet or CSV."),
    "publish": ("publish:publish_page", "Write a view, group, gallery or tour as one HTML file that needs no server."),
    "serve": ("serve:run_server", "Serve the pages and the API."),
    "worker": ("hosting:start_worker", "Do the jobs of every server that shares this database."),
    "warm": ("hosting:warm_cache", "Compute a game's folding and guide ahead, so that nobody waits for them."),
    "cache": (
        "hosting:list_cache",
        "List the computed results and working files. Saved work is not among them, and is never trimmed.",
    ),
    "backup": (
        "hosting:write_backup",
        "Write all saved work to a file. The server may go on running, and the data folder may be read-only.",
    ),
    "restore": ("hosting:restore_backup", "Add a backup's work to the database, all or nothing."),
}
"""Each command's `module:function` in this package, and its help."""


def load_command(name: str) -> Any:
    """Import a command, with its arguments and options."""
    function, summary = COMMANDS[name]
    single = typer.Typer(add_completion=False)
    single.command(name, help=summary)(resolve_name(f"statefold.cli.{function}"))
    return typer.main.get_command(single)


class _LazyGroup(TyperGroup):
    """Lists placeholders that hold only the help, and replaces the one that is chosen."""

    def __init__(self, **options: Any):
        super().__init__(**options)
        self.commands = {name: TyperCommand(name, help=summary) for name, (_, summary) in COMMANDS.items()}

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, _, arguments = super().resolve_command(ctx, args)
        return name, name and load_command(name), arguments


app = typer.Typer(
    cls=_LazyGroup,
    help="Fold a game's state space into something a person can read.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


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

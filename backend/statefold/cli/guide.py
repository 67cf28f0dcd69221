"""The command that writes a game's guide."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from statefold.cli.options import (
    EffortOption,
    GameArgument,
    JsonOption,
    RecipeOption,
    SchedulerOption,
    SeedOption,
    StartOption,
    SymmetryOption,
    fold_and_print_notes,
    load_game_and_print_notes,
)
from statefold.cli.output import print_json, progress_shown
from statefold.cli.strategy import print_strategy
from statefold.errors import BadInputError, quoted
from statefold.explain.strategy.search import DEFAULT_EFFORT
from statefold.explain.strategy.sentences import METHOD
from statefold.python_api.guides import GuideSummary
from statefold.rules.game import Game


def _check_output(output: Path) -> None:
    """Before the work, which may take minutes."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise BadInputError(f"The guide is written as HTML, so {quoted(output.name)} must end in .html.")
    if not output.parent.is_dir():
        raise BadInputError(f"Cannot write {output}: there is no such folder.")


def _print_guide(guide: GuideSummary, game: Game) -> None:
    if guide.who_wins:
        print("Who wins, and how to tell")
        for rule in guide.who_wins:
            print(f"  {rule.phase}: {rule.text}" if rule.phase else f"  {rule.text}")
        for note in dict.fromkeys(note for rule in guide.who_wins for note in rule.notes):
            print(f"  Note: {note}")
        print()
    print("How to play")
    if guide.strategies:
        print(f"  {METHOD}")
    for report in guide.strategies:
        print()
        print_strategy(report, game)
    for absence in guide.absences:
        print(f"  {absence}")
    if guide.line:
        print(f"\nA whole game, from {guide.start}")
        for number, each in enumerate(guide.line, 1):
            print(f"  {number}. {each.move}  {each.reason}")
        print(f"  {guide.ending}")


def write_guide(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    seed: SeedOption = 0,
    effort: EffortOption = DEFAULT_EFFORT,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE.html", help="Write the whole guide, with its boards."),
    ] = None,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    if output:
        _check_output(output)
    rules = load_game_and_print_notes(game)
    folding = fold_and_print_notes(rules, start, symmetry, recipe)
    with progress_shown() as progress:
        guide = folding.guide(seed=seed, effort=effort, progress=progress)
        page = folding.guide_html(seed=seed, effort=effort, progress=progress) if output else ""
    if output:
        try:
            output.write_text(page, "utf-8")
        except OSError as error:
            raise BadInputError(f"Cannot write {output}: {error.strerror}.") from None
        print(f"Wrote the guide to {output}.", file=sys.stderr)
    if json:
        print_json(guide)
    elif not output:
        _print_guide(guide, rules)

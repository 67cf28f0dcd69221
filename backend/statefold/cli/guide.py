"""The command that writes a game's guide."""

import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from statefold.cli.deadlocks import print_deadlocks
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
from statefold.cli.output_files import check_html_output, write_html
from statefold.cli.strategy import print_strategy
from statefold.explain.strategy.search import DEFAULT_EFFORT
from statefold.explain.strategy.sentences import METHOD
from statefold.explain.who_wins import ValueRule
from statefold.python_api.guides import GuideSummary, PuzzleSummary
from statefold.rules.game import Game
from statefold.wording import counted

_WIDTH = 100
_MOST_BOTTLENECKS = 12


def _print_wrapped(text: str, indent: str) -> None:
    print(textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False))


def _print_solution(guide: GuideSummary, puzzle: PuzzleSummary) -> None:
    print(f"The shortest solution, from {guide.start}" if guide.start else "Solutions")
    print(f"  {puzzle.solutions_text}")
    for number, subgoal in enumerate(puzzle.subgoals, 1):
        print(f"  {number}. {subgoal.text} ({counted(len(subgoal.moves), 'move')}, to {subgoal.position})")
        _print_wrapped(", ".join(subgoal.moves), "     ")
    if guide.line and not puzzle.subgoals:
        _print_wrapped(f"{', '.join(each.move for each in guide.line)}. {guide.ending}", "  ")


def _print_puzzle(guide: GuideSummary, puzzle: PuzzleSummary) -> None:
    _print_solution(guide, puzzle)
    if puzzle.bottlenecks_text:
        print(f"\nBottlenecks\n  {puzzle.bottlenecks_text}")
        for position in puzzle.bottlenecks[:_MOST_BOTTLENECKS]:
            print(f"    {position}")
        if len(puzzle.bottlenecks) > _MOST_BOTTLENECKS:
            print(f"    and {len(puzzle.bottlenecks) - _MOST_BOTTLENECKS:,} more, which --json lists")
    if puzzle.fatal_text:
        print(f"\nFatal moves\n  {puzzle.fatal_text}")
        for concept in puzzle.fatal_concepts:
            print(f"  {concept.text}: {concept.count_text}")
            print(f"     For example, {concept.examples[0].move} from {concept.examples[0].position}")
    print()


def _print_who_wins(rules: list[ValueRule], heading: str) -> None:
    if rules:
        print(heading)
        for rule in rules:
            print(f"  {rule.phase}: {rule.text}" if rule.phase else f"  {rule.text}")
        for note in dict.fromkeys(note for rule in rules for note in rule.notes):
            print(f"  Note: {note}")
        print()


def _print_strategies(guide: GuideSummary, game: Game) -> None:
    print("How to play" if game.has_players else "Rules that solve it")
    if guide.strategies:
        print(f"  {METHOD}")
    for report in guide.strategies:
        print()
        print_strategy(report, game)
    for absence in guide.absences:
        print(f"  {absence}")


def _print_guide(guide: GuideSummary, game: Game) -> None:
    if guide.deadlock_count or not game.player_count:
        print_deadlocks(guide.deadlocks, guide.deadlock_count)
        if not game.player_count:
            return
        print()
    if guide.puzzle:
        _print_puzzle(guide, guide.puzzle)
        exact = [rule for rule in guide.who_wins if rule.clauses and rule.precision == rule.recall == 1]
        _print_who_wins(exact, "What can be solved, and how to tell")
        _print_strategies(guide, game)
        return
    _print_who_wins(guide.who_wins, "Who wins, and how to tell")
    _print_strategies(guide, game)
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
        check_html_output(output)
    rules = load_game_and_print_notes(game)
    folding = fold_and_print_notes(rules, start, symmetry, recipe)
    with progress_shown() as progress:
        guide = folding.guide(seed=seed, effort=effort, progress=progress)
        page = folding.guide_html(seed=seed, effort=effort, progress=progress) if output else ""
    if output:
        write_html(output, page)
        print(f"Wrote the guide to {output}.", file=sys.stderr)
    if json:
        sys.set_int_max_str_digits(0)  # a count of solutions may be of any length
        print_json(guide)
    elif not output:
        _print_guide(guide, rules)

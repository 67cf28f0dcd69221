"""The command that finds, checks and mends strategies."""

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
from statefold.errors import BadInputError
from statefold.explain.strategy.reports import Failure, StrategyReport
from statefold.explain.strategy.results import why_no_aim
from statefold.explain.strategy.search import DEFAULT_EFFORT
from statefold.explain.strategy.sentences import METHOD
from statefold.outcomes import SIDES, Side
from statefold.python_api.strategies import StrategySummary, source_of, strategy
from statefold.rules.game import Game
from statefold.wording import counted

_MOST_BOARDS_SHOWN = 20
_ENDS = {"loss": "is lost", "draw": "is only drawn", "repetition": "comes back to an earlier position"}


def _print_failure(failure: Failure) -> None:
    if not failure.moves:
        print(f"  Not proved. The game {_ENDS[failure.end]} at its start, {failure.start}.")
        return
    print(f"  Not proved. From {failure.start} it allows this game, which {_ENDS[failure.end]}:")
    print(f"    {', '.join(failure.moves)}")
    if failure.mistake is not None:
        print(f"  The mistake is move {failure.mistake + 1} of these, {failure.moves[failure.mistake]}.")


def print_strategy(report: StrategyReport, game: Game) -> None:
    aim = "To win" if report.aim == "win" else "Never to lose"
    print(f"{aim} as {game.players[SIDES.index(report.player)]}" if game.has_players else "To solve it")
    if report.boards:
        print(f"  First, {counted(len(report.boards), 'board')} to learn by sight:")
        for board in report.boards[:_MOST_BOARDS_SHOWN]:
            print(f"    In {board.position}, play {board.move}")
        if len(report.boards) > _MOST_BOARDS_SHOWN:
            print(f"    and {len(report.boards) - _MOST_BOARDS_SHOWN:,} more, which --json lists.")
    if report.lookahead_text:
        print(f"  Lookahead: {report.lookahead_text}")
    for number, rule in enumerate(report.rules, 1):
        print(f"  {number}. {rule.text}")
    if not (report.boards or report.lookahead or report.rules):
        print("  Play any move.")
    for note in report.notes:
        print(f"  Note: {note}")
    if report.failure:
        _print_failure(report.failure)
    else:
        longest = f" It makes at most {counted(report.longest, 'move')}." if report.longest is not None else ""
        print(f"  Proved against every reply, in {counted(report.positions, 'position')}.{longest}")


def _print_summaries(summaries: list[StrategySummary], game: Game) -> None:
    if summaries:
        print(METHOD)
    for summary in summaries:
        print()
        print_strategy(summary, game)
        if summary.board_count > len(summary.boards):
            print(f"  It needs {summary.board_count:,} boards to learn by sight, which is more than a file holds.")
        others = [each for each in summary.alternatives if not each.chosen]
        if others:
            trades = (f"{counted(each.rules, 'rule')} and {counted(each.boards, 'board')}" for each in others)
            print(f"  Also found: {'; '.join(trades)}.")


def find_strategies(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    player: Annotated[Side | None, typer.Option(help="Without it, each player who need not lose.")] = None,
    seed: SeedOption = 0,
    effort: EffortOption = DEFAULT_EFFORT,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the strategies, as YAML or JSON.")
    ] = None,
    check: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Prove this file's, or find the games that beat them.")
    ] = None,
    mend: Annotated[Path | None, typer.Option(metavar="FILE", help="Search on from this file's rules.")] = None,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    # What can be refused is refused before the work, which may take minutes.
    source_of(player, seed, effort, check, mend)
    if output and not output.parent.is_dir():
        raise BadInputError(f"Cannot write {output}: there is no such folder.")
    if output and output.exists() and Path(game).exists() and output.samefile(game):
        raise BadInputError(f"{output} is the game's own file. Give the output another name.")
    rules = load_game_and_print_notes(game)
    rules.required_measurer()
    given = check or mend
    if given:
        strategy(given, rules)

    folding = fold_and_print_notes(rules, start, symmetry, recipe)
    with progress_shown() as progress:
        summaries = folding.strategies(
            player=player, seed=seed, effort=effort, output=output, check=check, mend=mend, progress=progress
        )
    if output:
        print(f"Wrote the {'strategy' if len(summaries) == 1 else 'strategies'} to {output}.", file=sys.stderr)
    if json:
        print_json({"strategies": summaries})
        return
    _print_summaries(summaries, rules)
    if not (player or given):
        for side in sorted(set(range(rules.player_count)) - {SIDES.index(each.player) for each in summaries}):
            print("\n" * bool(summaries) + why_no_aim(rules, side))

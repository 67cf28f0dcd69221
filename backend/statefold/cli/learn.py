"""The command that trains a learner."""

from typing import Annotated, Literal

import typer

from statefold.cli import hoyle, human, slim
from statefold.cli.options import GameArgument, JsonOption, SchedulerOption, folding_of
from statefold.cli.output import print_json, print_table, progress_shown
from statefold.errors import BadInputError, quoted
from statefold.explain.questions import schooling_of
from statefold.players.training import Training, create_learner
from statefold.python_api.sources import game_of
from statefold.wording import counted


def _print_training(training: Training) -> None:
    shown = sorted({0, len(training.experience) // 3, 2 * len(training.experience) // 3, len(training.experience) - 1})
    print_table(
        ["Keeps the value in", "Positions", "At random", *(f"After {training.experience[i]}" for i in shown)],
        [(c.title, c.positions, f"{c.chance:.0%}", *(f"{c.shares[i]:.0%}" for i in shown)) for c in training.curves],
    )
    print_table(["Against", "Wins", "Draws", "Losses"], [tuple(vars(each).values()) for each in training.records])
    for each in training.patterns:
        print(f"\n{each.name}: {each.text}")
        if each.own:
            print(f"  {each.own.title}: precision {each.own.told.precision:.0%}, recall {each.own.told.recall:.0%}")
        if each.nearest:
            print(f"  Nearest found, with {each.overlap:.0%} overlap: {each.nearest.told.text}")
    print()
    size = training.concepts
    if size:
        print(
            f"{counted(size.tactics, 'rule')} and {counted(size.boards, 'board')} take {size.bytes:,} bytes. "
            f"The full table has {size.table_entries:,} entries, and takes {size.table_bytes:,}."
        )
    elif training.slim:
        slim.print_report(training.slim)
    elif training.hoyle:
        hoyle.print_report(training.hoyle)
    elif training.human:
        human.print_report(training.human)


def train_learner(
    learner: Annotated[
        Literal["slim", "hoyle", "human", "concepts"],
        typer.Argument(metavar="LEARNER", help="slim, hoyle, human or concepts."),
    ],
    game: GameArgument,
    seed: Annotated[int, typer.Option(help="The same seed gives the same run.")] = 0,
    contests: Annotated[int | None, typer.Option(help="How much practice it gets.")] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="The learner's own. It may repeat.")
    ] = None,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    for each in option or ():
        if "=" not in each:
            raise BadInputError(f"An option is written NAME=VALUE, not {quoted(each)}.")
    options = dict(each.split("=", 1) for each in option or ())
    if (learner, game) == ("human", "gomoku"):  # which has no space to test it against
        human.learn_gomoku(seed, contests, options, json=json)
        return

    create_learner(game_of(game), schooling_of(learner, seed, contests, options))  # to refuse before a long fold
    folding = folding_of(game, None, "on", "default")
    with progress_shown() as progress:
        training = folding.learn(learner, seed=seed, contests=contests, options=options, progress=progress)
    if json:
        print_json(training)
    else:
        _print_training(training)

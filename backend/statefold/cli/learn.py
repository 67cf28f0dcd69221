"""The command that trains a learner."""

from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from statefold.cli.options import GameArgument, JsonOption, SchedulerOption, folding_of
from statefold.cli.output import print_json, print_table, progress_shown
from statefold.errors import BadInputError, quoted

if TYPE_CHECKING:
    from statefold.players.training import Training

app = typer.Typer()


def _print(training: "Training") -> None:
    shown = sorted({0, len(training.experience) // 3, 2 * len(training.experience) // 3, len(training.experience) - 1})
    print_table(
        ["Keeps the value in", "Positions", "At random", *(f"After {training.experience[i]}" for i in shown)],
        [(c.title, c.positions, f"{c.chance:.0%}", *(f"{c.shares[i]:.0%}" for i in shown)) for c in training.curves],
    )
    print_table(["Against", "Wins", "Draws", "Losses"], [tuple(vars(each).values()) for each in training.records])
    for each in training.patterns:
        print(f"\n{each.name}: {each.text}")
        if own := each.own:
            print(f"  {own.title}: precision {own.told.precision:.0%}, recall {own.told.recall:.0%}")
        if each.nearest:
            print(f"  Nearest found, with {each.overlap:.0%} overlap: {each.nearest.told.text}")
    print()
    if size := training.concepts:
        print(
            f"{size.concepts} concepts and {size.tactics} tactics take {size.bytes:,} bytes. "
            f"The full table has {size.table_entries:,} entries, and takes {size.table_bytes:,}."
        )
    else:
        import_module(f"statefold.cli.{training.learner}").print_report(getattr(training, training.learner))


@app.command()
def learn(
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
    """Train a learner, and test it against the exact values as it goes."""
    if bare := [each for each in option or () if "=" not in each]:
        raise BadInputError(f"An option is written NAME=VALUE, not {quoted(bare[0])}.")
    options = dict(each.split("=", 1) for each in option or ())
    if (learner, game) == ("human", "gomoku"):  # which has no space to test it against
        from statefold.cli.human import learn_gomoku

        return learn_gomoku(seed, contests, options, json=json)
    from statefold.explain.questions import schooling_of
    from statefold.players.training import novice
    from statefold.python_api.sources import game_of

    novice(game_of(game), schooling_of(learner, seed, contests, options))  # to refuse before a long fold
    folding = folding_of(game, None, "on", "default")
    with progress_shown() as progress:
        training = folding.learn(learner, seed=seed, contests=contests, options=options, progress=progress)
    return print_json(training) if json else _print(training)

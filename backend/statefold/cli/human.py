"""What `statefold learn human` prints, beyond what every learner has."""

from collections import Counter
from collections.abc import Mapping
from random import Random

from statefold.cli.output import print_json, print_table, progress_shown
from statefold.errors import BadInputError
from statefold.explain.questions import MAX_CONTESTS
from statefold.players.contests import value_for
from statefold.players.human.gomoku import LARGEST, SMALLEST, WIDEST_PAINTING, grid_of, practise
from statefold.players.human.knowledge import LongTermMemory, parse_int_option
from statefold.players.human.learner import HumanReport

_GOMOKU_CONTESTS = 30


def print_report(report: HumanReport) -> None:
    for lookback in report.lookbacks:
        print(f"Contest {lookback.contest}: {' '.join(thought.text for thought in lookback.thoughts)}")


def learn_gomoku(seed: int, contests: int | None, options: Mapping[str, str], *, json: bool) -> None:
    """Practice against the sparring partner, with each colour in turn."""
    contests = _GOMOKU_CONTESTS if contests is None else contests
    own = dict(options)
    if not 0 <= contests <= MAX_CONTESTS:
        raise BadInputError(f"It plays from 0 to {MAX_CONTESTS:,} contests, not {contests:,}.", field="contests")
    grid = grid_of(parse_int_option("size", own.pop("size", str(LARGEST)), SMALLEST, LARGEST))
    knowledge = LongTermMemory.of(grid, own)
    random = Random(seed)
    results = []
    diagonal = 0
    with progress_shown() as progress:
        for done in range(contests):
            progress("studying", done / contests, f"Practising: {done} of {contests}")
            contest = practise(knowledge, done % 2, random)
            results.append(value_for(done % 2, contest.winner))
            diagonal += results[-1] == "loss" and grid.is_diagonal(contest.position.five)
    known = knowledge.listed(grid_of(WIDEST_PAINTING))
    tally = Counter(results)
    if json:
        run = {"learner": "human", "seed": seed, "contests": contests, "size": grid.size, "results": results}
        print_json(run | {"diagonal_losses": diagonal, "known": known})
        return
    print_table(
        ["Against", "Wins", "Draws", "Losses", "Losses on a diagonal"],
        [("the sparring partner", tally["win"], tally["draw"], tally["loss"], diagonal)],
    )
    for each in known:
        print(f"\n{each.name}: {each.advice}")

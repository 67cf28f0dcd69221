"""What `statefold learn slim` prints, beyond what every learner has."""

from statefold.cli.output import print_table
from statefold.players.slim.learner import SlimReport

_MOST_GAMES = 8


def _list_games(games: tuple[str, ...]) -> str:
    return " ".join(games[:_MOST_GAMES]) + (" ..." if len(games) > _MOST_GAMES else "")


def print_report(report: SlimReport) -> None:
    opponent = report.opponent.replace("-", " ")
    comparison = report.comparison
    print(f"It began with [{report.strategies[0].plan}], against {opponent} REO. Cells are 1 to 9, row by row.")
    if report.discoveries:
        rows = [(each.contest, each.insight.game, str(each.insight)) for each in report.discoveries]
        print_table(["Contest", "Game", "What it made of it"], rows)

    print(f"\nEach corner strategy alone, against {opponent} REO:")
    (network,) = (each for each in report.networks if each.opponent == report.opponent)
    print_table(
        ["GAC", "Plan", "Kind", "Games", "Wins", "Losses", "Draws", "New GACs", "Constraints", "Space"],
        [
            (
                each.number,
                each.plan,
                each.kinship,
                *(getattr(each, field) for field in comparison.summary),
                each.space,
            )
            for each in network.strategies
        ],
    )

    print(f"\nOf {comparison.checked} figures, rows and statements in the paper, {len(comparison.differences)} differ:")
    print_table(
        ["Where", "Printed", "By the rules", "Decided by"],
        [(each.where, each.printed, each.computed, _list_games(each.games)) for each in comparison.differences],
    )

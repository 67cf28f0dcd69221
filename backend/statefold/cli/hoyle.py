"""What `statefold learn hoyle` prints, beyond what every learner has."""

from statefold.cli.output import print_table
from statefold.players.hoyle.learner import HoyleReport


def print_report(report: HoyleReport) -> None:
    print_table(["Advisor", "Weight", "What it does"], [(a.name, f"{a.weight:.2f}", a.text) for a in report.advisors])
    run = f"{report.standard} contests in a row without a loss"
    print(
        f"\nIt first played {run} by contest {report.learned_after}."
        if report.learned_after
        else f"\nIt never played {run}."
    )
    print(f"Significant states: {report.significant_states:,}.")
    if report.patterns:
        print(f"Patterns: {report.waiting:,} waiting, {report.cached:,} cached.")
        print(f"Spatial Advisors: {len(report.concepts):,}.")
    best = next((each for each in report.concepts if each.reflects), None)
    if best:
        print(f"{best.name}, of weight {best.weight:.2f}, reflects through the centre. {best.text}")

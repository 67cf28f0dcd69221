"""The commands that find concepts and tactics."""

import sys
from collections.abc import Iterable
from typing import Annotated

import typer

from statefold.cli.options import (
    GameArgument,
    JsonOption,
    RecipeOption,
    SchedulerOption,
    StartOption,
    SymmetryOption,
    WhereOption,
    folding_of,
)
from statefold.cli.output import print_json, progress_shown
from statefold.explain.tactics.reports import Check, TacticsReport
from statefold.python_api.studies import GalleryConcepts, LabelConcepts

_ESTIMATED = "; counts and scores are estimated from a sample"


def _print_concepts(reports: Iterable[LabelConcepts | GalleryConcepts]) -> None:
    for report in reports:
        sampled = _ESTIMATED if report.estimated else ""
        print(f"{report.text} ({report.roots:,} of {report.roots + report.others:,} candidates{sampled})")
        if report.verdict in ("none", "unopposed"):
            print(f"  {report.summary}")
        for lead, concepts in (("", report.concepts), ("All have: ", report.shared)):
            for each in concepts:
                name = f"{each.name}: " if each.name else ""
                print(f"  precision {each.precision:.3f}  recall {each.recall:.3f}  {lead}{name}{each.text}")


def _describe_check(check: Check) -> str:
    return f"({check.wrong:.0%} of the moves that fit are wrong, against {check.wrong_anywhere:.0%} of all)"


def _print_tactics(report: TacticsReport) -> None:
    sampled = _ESTIMATED if report.estimated else ""
    print(f"{len(report.tactics):,} tactics cover {report.covered:,} of {report.groups:,} groups{sampled}.")
    for number, tactic in enumerate(report.tactics, 1):
        print(f"\n{number}. {tactic.name or 'Tactic'}, {tactic.count:,} groups\n  Context: {tactic.context}")
        print(f"  Attack:  {tactic.attack} {_describe_check(tactic.attack_check)}")
        if tactic.defence_check:
            print(f"  Defence: {tactic.defence} {_describe_check(tactic.defence_check)}")
    for note in dict.fromkeys(note for tactic in report.tactics for note in tactic.notes):
        print(f"\n{note}")


def list_concepts(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    where: WhereOption = None,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    folding = folding_of(game, start, symmetry, recipe)
    with progress_shown() as progress:
        found = folding.concepts(where=where or (), progress=progress)
        last_view = [] if where else folding.last_view(progress=progress)
    if json:
        print_json({"labels": found, "last_view": last_view})
    else:
        _print_concepts([*found, *last_view])


def list_tactics(
    game: GameArgument,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    where: WhereOption = None,
    made: Annotated[bool, typer.Option("--made", help="Every group made, not only those of the last view.")] = False,
    scheduler: SchedulerOption = None,
    json: JsonOption = False,
) -> None:
    folding = folding_of(game, start, symmetry, recipe)
    with progress_shown() as progress:
        found = folding.tactics(where=where or (), made=made, progress=progress)
    if json:
        print_json(found)
    else:
        _print_tactics(found)
    if not found.groups and not made:
        print("No such group with a winner is left in the last view. --made takes every group made.", file=sys.stderr)

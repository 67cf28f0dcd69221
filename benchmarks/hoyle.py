"""Hoyle on lose tic-tac-toe, over 20 seeds: how soon it draws 20 in a row, and whether it finds reflection."""

import time
from pathlib import Path
from random import Random
from statistics import mean, stdev

from benchmarks.harness import report
from statefold.engine.folding.loading import built_in_recipe
from statefold.players.hoyle.learner import Hoyle, HoyleReport
from statefold.players.navigator import Navigator
from statefold.players.plain import Lookahead
from statefold.rules.registry import load_game
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore

SEEDS = range(20)


def _trial(rules: Navigator, expert: Lookahead, patterns: str, seed: int) -> tuple[HoyleReport, int]:
    """Its usual training, and how many contests it lost."""
    hoyle = Hoyle(rules, {"patterns": patterns})
    random = Random(seed)
    results = [hoyle.practise(expert, random) for _ in range(hoyle.contests)]
    return hoyle.report(), results.count("loss")


def _reflection(reports: list[HoyleReport]) -> None:
    found = [(each, own) for each in reports if (own := [concept for concept in each.concepts if concept.reflects])]
    in_time = sum(min(concept.born for concept in own) <= (each.learned_after or Hoyle.contests) for each, own in found)
    print(f"  Reflection through the centre: found in {len(found)} of {len(reports)} runs, {in_time} by the 20th draw")
    for name, points in (("a row or column", (1, 3, 5, 7)), ("a diagonal", (0, 2, 6, 8))):
        runs = sum(any(concept.cells[point] == "t" for concept in own for point in points) for _, own in found)
        print(f"    along {name}: {runs}")
    if found:
        report("its weight at the end", [own[0].weight for _, own in found], "")
        report("its rank among the spatial Advisors", [each.concepts.index(own[0]) + 1 for each, own in found], "")
    report("spatial Advisors", [len(each.concepts) for each in reports], "")


def run(folder: Path) -> None:
    library = FoldingStore(Settings.model_construct(home=folder / "hoyle"))
    subject = FoldingSpec.of(load_game("lose-tic-tac-toe"), None, "on", built_in_recipe("default"))
    library.fold(subject)
    folded = library.open(subject)
    assert folded
    rules = Navigator(folded.game)
    expert = Lookahead(folded.real)
    for patterns in ("off", "on"):
        began = time.process_time()
        reports, losses = zip(*(_trial(rules, expert, patterns, seed) for seed in SEEDS), strict=True)
        needed = [each.learned_after for each in reports if each.learned_after]
        print(f"  Patterns {patterns}: {len(needed)} of {len(SEEDS)} runs draw 20 in a row within {Hoyle.contests}")
        print(f"    by seed: {', '.join(str(each.learned_after) for each in reports)}")
        print(f"    mean {mean(needed):.1f}, standard deviation {stdev(needed):.1f}")
        report("contests needed, those 20 included", needed, "")
        report(f"losses in {Hoyle.contests} contests", losses, "")
        report("processor time for a run, on average", [(time.process_time() - began) / len(SEEDS)], "s")
    _reflection(list(reports))
    library.close()

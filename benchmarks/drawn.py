"""The catalogue's games with drawn moves: how quickly they fold, and how well they explain themselves.

`python -m benchmarks.drawn GAME...` runs some of them.
"""

import os
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import statefold
from benchmarks.commands import command
from benchmarks.harness import report
from statefold.engine.folding.loading import built_in_recipe
from statefold.explain.who_wins import find_who_wins
from statefold.rules.registry import catalogue_game, listings
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore

TARGETS = {"fox-and-hounds": (15, 1_000), "klotski": (3, None)}
"""Seconds and megabytes, for the whole command."""
EXPLAINED = ("nim-3-4-5", "chomp-5x3", "domineering-4x4", "hex-3", "clobber-4x3", "hex-4", "fox-and-hounds")


def _fold(home: Path, name: str) -> None:
    costs = [command(home, "steps", name, fresh=True) for _ in range(3)]
    assert costs[0].answer["steps"][0]["positions"] == listings()[name].classes
    seconds, megabytes = TARGETS[name]
    report(f"{name}: solve and fold", [cost.seconds for cost in costs], "s", seconds)
    report(f"{name}: peak memory", [cost.megabytes for cost in costs], "MB", megabytes)


def _who_wins(home: Path, name: str) -> None:
    spec = FoldingSpec.of(catalogue_game(name), None, "on", built_in_recipe("default"))
    with closing(FoldingStore(Settings(home=home))) as store:
        store.fold(spec)
        folded = store.open(spec)
        assert folded
        began = time.perf_counter()
        rules = find_who_wins(folded).rules
    report(f"{name}: who wins, in {len(rules)} rules", [time.perf_counter() - began], "s")
    for rule in rules:
        print(f"      precision {rule.precision:.3f}, recall {rule.recall:.3f} of {rule.positions:,}: {rule.text}")


def _strategy(name: str) -> None:
    folding = statefold.fold(name)
    assert folding.steps[0].positions == listings()[name].classes
    began = time.perf_counter()
    (found,) = folding.strategies()
    assert found.proved, found.failure
    report(f"{name}: the {found.player} player's win", [time.perf_counter() - began], "s")
    trade = ", ".join(f"{each.rules}: {each.boards}" for each in found.alternatives)
    print(f"      lookahead {found.lookahead}, {found.board_count} boards. Trade: {trade}")
    print(*(f"      {rule.text}" for rule in found.rules), sep="\n", flush=True)


def run(folder: Path, names: list[str] | None = None) -> None:
    home = folder / "drawn"
    os.environ["STATEFOLD_HOME"] = str(home)
    statefold.fold("hex-2").strategies(effort=1)  # which compiles the kernels
    for name in names or dict.fromkeys([*EXPLAINED, *TARGETS]):
        if name in TARGETS:
            _fold(folder / "drawn-afresh", name)
        if name in EXPLAINED:
            _who_wins(home, name)
            _strategy(name)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        run(Path(temporary), sys.argv[1:])

"""The rules for who wins: how long the search takes, and how well its rules tell."""

import time
from pathlib import Path

import statefold
from benchmarks.harness import report
from statefold.engine.folding.loading import built_in_recipe
from statefold.explain.who_wins import find_who_wins
from statefold.python_api.sources import Source, game_of
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore

Heaps = tuple[int, ...]


def _nim_moves(position: tuple[Heaps, int]) -> list[tuple[Heaps, int]]:
    heaps, mover = position
    return [
        ((*heaps[:place], left, *heaps[place + 1 :]), 1 - mover)
        for place, size in enumerate(heaps)
        for left in range(size)
    ]


def _nim(heaps: Heaps) -> Source:
    return statefold.space(
        (heaps, 0),
        _nim_moves,
        mover=lambda position: ("first", "second")[position[1]],
        outcome=lambda position: None if any(position[0]) else "loss",
        counters=lambda position: position[0],
        title="Nim from Python",
    )


def run(folder: Path) -> None:
    store = FoldingStore(Settings(home=folder / "who-wins"))
    games: list[tuple[Source, float]] = [
        (_nim((1, 3, 5, 7)), 5),
        ("chess-kpk", 5),
        ("connect-four-4x4", 5),
        ("five-mens-morris", 20),
    ]
    for game, target in games:
        spec = FoldingSpec.of(game_of(game), None, "on", built_in_recipe("default"))
        store.fold(spec)
        folded = store.open(spec)
        assert folded
        began = time.perf_counter()
        rules = find_who_wins(folded).rules
        report(folded.game.title, [time.perf_counter() - began], "s", target)
        for rule in rules:
            figures = f"precision {rule.precision:.3f}, recall {rule.recall:.3f} of {rule.positions:,}"
            print(f"    {rule.phase or 'all'}; {figures}: {rule.text}")
    store.close()

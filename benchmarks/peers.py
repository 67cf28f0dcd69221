"""Statefold beside OpenSpiel's value iteration and a plain NetworkX solver, which must agree on every position.

Each starts from nothing in a process of its own. Times include imports, and not the compiling of kernels.
"""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.harness import environment, report
from statefold.engine.classes import Classes
from statefold.outcomes import FIRST_WINS, SECOND_WINS
from statefold.rules.registry import catalogue_game
from statefold.settings import Settings
from statefold.storage.foldings import FoldingStore

# A game, its start, and the peers that take it. OpenSpiel has no six men's morris, and needs minutes for 4x5.
CONTESTS = [
    ("tic-tac-toe", "", ["OpenSpiel", "NetworkX"]),
    ("connect-four-4x4", "", ["OpenSpiel", "NetworkX"]),
    ("connect-four-4x5", "", ["NetworkX"]),
    ("six-mens-morris", "B.W.B..W..B...W.:b", ["NetworkX"]),
]


def _solve(home: Path, solver: str, game: str, start: str) -> tuple[float, float, dict[str, int]]:
    """Its seconds, megabytes and answers."""
    home.mkdir(parents=True, exist_ok=True)
    answers = home / "answers.json"
    command = [sys.executable, "-m", "benchmarks.solvers", solver, game, str(answers), start]
    seconds, memory = json.loads(subprocess.check_output(command, env=environment(home), cwd=Path(__file__).parents[1]))
    return seconds, memory, json.loads(answers.read_text())


def _stored_values(home: Path, name: str, start: str) -> dict[str, int]:
    game = catalogue_game(name)
    with closing(FoldingStore(Settings.model_construct(home=home))) as library:
        positions = library.solve(Classes(game, game.parse(start) if start else None, "off"))
    keys = np.unique(positions.working.images(positions.keys))
    winners = positions.solution.winners[positions.nodes(keys)]
    values = np.select([winners == FIRST_WINS, winners == SECOND_WINS], [1, -1], 0)
    return {board.notation: value for board, value in zip(game.boards(keys), values.tolist(), strict=True)}


def run(folder: Path) -> None:
    _solve(folder / "peers/compiling", "Statefold", *CONTESTS[0][:2])
    for game, start, peers in CONTESTS:
        home = folder / "peers" / game
        our_seconds, our_memory, _ = _solve(home, "Statefold", game, start)
        ours = _stored_values(home, game, start)
        print(f"{game}{f' from {start}' * bool(start)}: {len(ours):,} positions")
        report("Statefold: solving, folding and storing", [our_seconds], "s")
        report("Statefold: peak memory", [our_memory / 1000], "GB")
        for peer in peers:
            seconds, memory, theirs = _solve(home, peer, game, start)
            if theirs != ours:
                text, _ = min(ours.items() ^ theirs.items())
                raise SystemExit(f"{game}: {text} is {ours.get(text)} to Statefold, and {theirs.get(text)} to {peer}.")
            report(f"{peer}: solving, in {seconds / our_seconds:.1f} times the time", [seconds], "s")
            report(f"{peer}: peak memory, {memory / our_memory:.1f} times as much", [memory / 1000], "GB")
    print("They agree on the value of every position.")

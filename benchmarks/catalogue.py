"""The board games that are too large for the tests, against published results, and the designer's estimates."""

import json
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.harness import environment, report
from statefold.engine.classes import Classes
from statefold.engine.estimates import size_of
from statefold.outcomes import FIRST_WINS
from statefold.rules.game_files.game import BoardGame
from statefold.rules.registry import catalogue_game, listings
from statefold.settings import Settings
from statefold.storage.foldings import FoldingStore

# John Tromp's counts and values for Connect Four, and the thesis's for morris.
POSITIONS = {
    "connect-four-4x5": 1_706_255,
    "connect-four-5x4": 3_945_711,
    "connect-four-5x5": 69_763_700,
    "connect-four-6x4": 94_910_577,
    "five-mens-morris": 17_844_721,
    "six-mens-morris": 42_372_745,
}
DRAWS = ["connect-four-4x5", "connect-four-5x4"]


def _ask(home: Path, *arguments: str) -> Any:
    command = [sys.executable, "-m", "statefold", *arguments, "--json"]
    return json.loads(subprocess.run(command, env=environment(home), capture_output=True, check=True).stdout)


def _wins(home: Path, name: str, black: int, white: int) -> tuple[float, int]:
    """Of an endgame's starts with black to move: the share that black wins, and the most plies that it takes."""
    game = catalogue_game(name)
    with closing(FoldingStore(Settings.model_construct(home=home))) as library:
        solved = library.solve(Classes(game, None, "on"))
    keys = solved.keys
    listing = listings()[name]
    assert (solved.space.countings["off"].weights.sum(), len(keys)) == (listing.positions, listing.classes), name
    assert game.board
    counts = game.board.piece_counts
    starts = (counts(keys, 0) == black) & (counts(keys, 1) == white) & (game.movers(keys) == 0)
    won = solved.solution.winners[starts] & FIRST_WINS != 0
    return float(np.mean(won)), int(solved.solution.plies[starts][won].max())


def run(folder: Path) -> None:
    home = folder / "catalogue"
    # As reported of Gasser's databases: three against three wins 83%, and four against three only by a mill at once.
    (share, _) = _wins(home, "nine-mens-morris-3v3", 3, 3)
    (_, plies) = _wins(home, "nine-mens-morris-4v3", 4, 3)
    assert (round(100 * share), plies) == (83, 1), (share, plies)
    for name in DRAWS:
        began = time.perf_counter()
        listing = listings()[name]
        real = _ask(home, "steps", name, "--symmetry", "off")["steps"][0]["positions"]
        report(f"{name}: solve and fold", [time.perf_counter() - began], "s")
        classes = _ask(home, "steps", name)["steps"][0]["positions"]
        assert (real, real, classes) == (POSITIONS[name], listing.positions, listing.classes), (name, real, classes)
        assert _ask(home, "value", name)["value"] == "draw", name
    for name, positions in POSITIONS.items():
        game = catalogue_game(name)
        began = time.perf_counter()
        assert isinstance(game, BoardGame)
        estimate = size_of(game).positions
        report(f"{name}: estimate, in {time.perf_counter() - began:.1f} s, over the truth", [estimate / positions], "x")

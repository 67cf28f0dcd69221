"""Whether the human-like player's losses at Gomoku fall on diagonals, as 67% of Eisenstadt and Kareev's subjects' did.

As in their note 5, each beginner plays six games on a 9 by 9 board. The paper assumes that a scan meets near points
first, and that a diagonal neighbour is further away. The control takes that away and nothing else: all eight neighbours
are equally near. No opponent's eye favours a direction.
"""

from pathlib import Path
from random import Random

import numpy as np

from statefold.players.human.gomoku import GomokuContest, GomokuGrid, Opponent, practise, sparring_partner
from statefold.players.human.knowledge import LongTermMemory

SIZE = 9
GAMES = 6
BEGINNERS = 150
RESAMPLES = 10_000
PAPER = GomokuGrid(SIZE)
CONTROL = GomokuGrid(SIZE, lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1])))


def _even_eyed_beginner(contest: GomokuContest, random: Random) -> int:
    return contest.decide(LongTermMemory(CONTROL), random).child


def _losses(grid: GomokuGrid, opponent: Opponent) -> np.ndarray:
    """For each beginner: losses on a diagonal, and all losses."""
    tallies = np.zeros((BEGINNERS, 2))
    for seed in range(BEGINNERS):
        knowledge = LongTermMemory(grid)
        random = Random(seed)
        for game in range(GAMES):
            side = (seed + game) % 2
            if (contest := practise(knowledge, side, random, opponent)).winner == 1 - side:
                tallies[seed] += grid.is_diagonal(contest.position.five), 1
    return tallies


def _resampled(tallies: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """One beginner's games are not independent, so it is beginners that are drawn."""
    sums = tallies[random.integers(BEGINNERS, size=(RESAMPLES, BEGINNERS))].sum(axis=1)
    return np.asarray(sums[:, 0] / sums[:, 1])


def _told(share: float, samples: np.ndarray) -> str:
    low, high = np.percentile(samples, [2.5, 97.5])
    return f"{100 * share:5.1f} ({100 * low:.1f} to {100 * high:.1f})"


def _compare(name: str, opponent: Opponent) -> None:
    both = [_losses(grid, opponent) for grid in (PAPER, CONTROL)]
    random = np.random.default_rng(0)
    shares = [t[:, 0].sum() / t[:, 1].sum() for t in both]
    samples = [_resampled(t, random) for t in both]
    print(f"  Against a {name}")
    for scan, tallies, share, drawn in zip(("the paper's scan", "no bias"), both, shares, samples, strict=True):
        print(f"    {scan:<18}{_told(share, drawn)} of {tallies[:, 1].sum():.0f} losses")
    print(f"    {'difference':<18}{_told(shares[0] - shares[1], samples[0] - samples[1])}", flush=True)


def run(folder: Path) -> None:
    diagonals = sum(PAPER.is_diagonal(line) for line, _ in PAPER.fives)
    print(f"  {diagonals} of the {len(PAPER.fives)} fives are diagonal. Per cent of losses, with 95% intervals:")
    _compare("sparring partner", sparring_partner)
    _compare("beginner", _even_eyed_beginner)

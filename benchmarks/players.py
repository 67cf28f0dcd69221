"""The player that knows only the found strategies: its score, and its size against the full table."""

import os
from pathlib import Path

import statefold

GAMES = ("tic-tac-toe", "lose-tic-tac-toe", "achi", "connect-four-4x4", "five-mens-morris")


def run(folder: Path) -> None:
    os.environ["STATEFOLD_HOME"] = str(folder / "players")
    for game in GAMES:
        training = statefold.fold(game).learn("concepts")
        size = training.concepts
        curves = training.curves
        total = sum(curve.positions for curve in training.curves)
        assert size
        kept = sum(curve.positions * curve.shares[-1] for curve in curves) / total
        chance = sum(curve.positions * curve.chance for curve in curves) / total
        records = "; ".join(f"{r.wins}-{r.draws}-{r.losses} against {r.opponent}" for r in training.records)
        print(
            f"{game}: keeps the value in {kept:.0%} (at random, {chance:.0%}); {records}; {size.tactics} rules and "
            f"{size.boards} boards in {size.bytes:,} bytes, against {size.table_entries:,} in {size.table_bytes:,}"
        )

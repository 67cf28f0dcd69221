"""Spaces over a wide range of sizes, with the default limits: the whole `statefold steps` command for each.

It needs 45 GB of disk. Every count is held to the catalogue, and every value to the published one.
"""

import shutil
from pathlib import Path

from benchmarks.commands import command, megabytes_in
from benchmarks.harness import report
from statefold.rules.registry import listings

GAMES = (
    "connect-four-4x4",
    "connect-four-4x5",
    "connect-four-5x4",
    "connect-four-5x5",
    "connect-four-6x4",
    "five-mens-morris",
    "six-mens-morris",
    "nine-mens-morris-4v3",
    "nine-mens-morris-4v4",
    "nine-mens-morris-5v4",
    "nine-mens-morris-5v5",
)
CUT_SMALL = {"connect-four-4x5": "100MB", "five-mens-morris": "200MB", "six-mens-morris": "300MB"}
VALUES = {"connect-four-5x5": "draw", "connect-four-6x4": "loss"}
"""For the first player, from Tromp's tables. These two have targets."""


def measure(home: Path, game: str, miscounted: list[str], **more: str) -> object:
    cost = command(home, "steps", game, fresh=True, **more)
    steps = cost.answer["steps"]
    disk = megabytes_in(home)
    classes = steps[0]["positions"]
    edges = steps[0]["edges"]
    positions = command(home, "steps", game, "--symmetry", "off").answer["steps"][0]["positions"]
    print(
        f"  | {game} | {positions:,} | {classes:,} | {edges:,} | {len(steps) - 1} | {cost.seconds:.1f} s "
        f"| {cost.megabytes:,.0f} MB | {disk:,.0f} MB | {cost.seconds / edges * 1e9:.0f} ns "
        f"| {cost.megabytes / edges * 1e6:.1f} B |",
        flush=True,
    )
    if (positions, classes) != (listings()[game].positions, listings()[game].classes):
        miscounted.append(game)
    if game in VALUES:
        assert command(home, "value", game).answer["value"] == VALUES[game]
        report("    time", [cost.seconds], "s", 600)
        report("    memory", [cost.megabytes], "MB", 4000)
    return steps


def run(folder: Path) -> None:
    home = folder / "scale"
    miscounted = list[str]()
    command(home, "steps", "tic-tac-toe")  # compiles, as does the next
    command(home, "steps", "tic-tac-toe", fresh=True, STATEFOLD_MAX_MEMORY="100KB")
    print("  | Game | Positions | Classes | Edges | Steps | Time | Memory | Disk | Time an edge | Memory an edge |")
    found = {game: measure(home, game, miscounted) for game in GAMES}
    for game, memory in CUT_SMALL.items():
        print(f"  In pieces, with STATEFOLD_MAX_MEMORY={memory}:")
        assert measure(home, game, miscounted, STATEFOLD_MAX_MEMORY=memory) == found[game]
    shutil.rmtree(home)
    assert not miscounted, f"The catalogue has other counts for {miscounted}."

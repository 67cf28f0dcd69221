"""Spaces over a wide range of sizes, with the default limits: the whole `statefold steps` command for each.

It needs 45 GB of disk. Every count is held to the catalogue, and every value to the published one.
`python -m benchmarks.scale` runs only the last part, the concepts and guide of a cut space, which needs 7 GB.
"""

import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import command, megabytes_in, text_command
from benchmarks.harness import report, serving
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
STUDIED = "connect-four-5x5"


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


def measure_studies(home: Path) -> None:
    """Folds a cut space, finds concepts and writes the guide, each from what the one before stored."""
    for what, arguments in (
        ("folding", ["steps", STUDIED]),
        ("the first concept", ["concepts", STUDIED, "--where", "label=avoidance.forced.first.1"]),
        ("the rest of the guide", ["warm", STUDIED]),
    ):
        cost = text_command(home, *arguments)
        print(f"  {STUDIED}, {what}: {cost.seconds:.1f} s, {cost.megabytes:,.0f} MB", flush=True)
    with serving(home) as client:
        began = time.perf_counter()
        guide = client.get(f"/api/games/{STUDIED}/guide").raise_for_status().json()
        print(f"  A new server reads the guide in {time.perf_counter() - began:.1f} s. It says:")
    assert guide["value"] == VALUES[STUDIED]
    assert guide["labels"][0]["report"]["estimated"]
    for chapter in guide["labels"]:
        found = chapter["report"]
        concepts = "; or ".join(concept["text"] for concept in found["concepts"])
        print(f"    {chapter['title']} ({found['precision']:.2f}, {found['recall']:.2f}): {concepts or 'no concept'}")
    tactics = guide["tactics"]
    print(f"    {len(tactics['tactics'])} tactics for about {tactics['covered']:,} of {tactics['groups']:,} groups")
    for tactic in tactics["tactics"][:3]:
        print(f"    About {tactic['count']:,}: {tactic['context']} {tactic['attack']} {tactic['defence'] or ''}")


def run(folder: Path) -> None:
    home = folder / "scale"
    miscounted = list[str]()
    command(home, "steps", "tic-tac-toe")  # compiles, as does the next
    command(home, "steps", "tic-tac-toe", fresh=True, STATEFOLD_MAX_MEMORY="100KB")
    print("  | Game | Positions | Classes | Edges | Steps | Time | Memory | Disk | Time an edge | Memory an edge |")
    found = {game: measure(home, game, miscounted) for game in GAMES}
    for game, memory in CUT_SMALL.items():
        print(f"  In partitions, with STATEFOLD_MAX_MEMORY={memory}:")
        assert measure(home, game, miscounted, STATEFOLD_MAX_MEMORY=memory) == found[game]
    measure_studies(home)
    shutil.rmtree(home)
    assert not miscounted, f"The catalogue has other counts for {miscounted}."


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        measure_studies(Path(scratch, "home"))

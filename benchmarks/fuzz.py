"""Schemathesis against a server of our own, on each database. Any 5xx is a failure.

It is given real names for most parameters, or nearly every request would stop at "no such game".
"""

import subprocess
import sys
from pathlib import Path

from benchmarks.harness import TOKEN, compute, postgresql, running

REAL = """
[dictionaries]
games.values = ["tic-tac-toe", "pong-hau-ki"]
recipes.values = ["default", "motion"]
positions.values = [".........", "XOXO.....", "X...O...X", "XXXOO....", "BB.WW:b", "BB.WW:b~3"]
groups.values = [".........@9", "XX..O....@2", "X........@8", "BB.WW:b~3@3"]
steps.values = [0, 1, 2, 3, 9]
filters.values = ["pattern=fork", "depth=1", "mover=first", "winner=second", "pattern=position"]

[parameters]
"path.game" = { dictionary = "games", probability = 0.95 }
"query.recipe" = { dictionary = "recipes", probability = 0.95 }
"query.at" = { dictionary = "positions", probability = 0.8 }
"query.focus" = { dictionary = "positions", probability = 0.8 }
"query.group" = { dictionary = "groups", probability = 0.8 }
"query.step" = { dictionary = "steps", probability = 0.8 }
"body.game" = { dictionary = "games", probability = 0.8 }
"""


def run(folder: Path) -> None:
    (folder / "schemathesis.toml").write_text(REAL)
    with postgresql() as url:
        for name, database in (("SQLite", ""), ("PostgreSQL", url)):
            settings = {"STATEFOLD_DATABASE_URL": database, "STATEFOLD_RATE_LIMIT": "100000000"}
            with running(folder / f"fuzz-{name}", hosted=True, **settings) as (_, client):
                for game, recipe in (("tic-tac-toe", "default"), ("pong-hau-ki", "default"), ("pong-hau-ki", "motion")):
                    for symmetry in ("on", "simple", "off"):
                        compute(client, game=game, recipe=recipe, symmetry=symmetry, study={"kind": "guide"})
                command = [
                    str(Path(sys.executable).with_name("schemathesis")),
                    "run",
                    f"{client.base_url}/openapi.json",
                ]
                options = [
                    "--checks",
                    "not_a_server_error",
                    "--max-examples",
                    "150",
                    "--seed",
                    "1",
                    "--continue-on-failure",
                ]
                print(f"  {name}", flush=True)
                subprocess.run(
                    [*command, *options, "--header", f"Authorization: Bearer {TOKEN}"], cwd=folder, check=True
                )

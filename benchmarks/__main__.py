"""Run some or all of the benchmarks: `python -m benchmarks [NAME]...`."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

NAMES = [
    "engine",
    "peers",
    "scale",
    "catalogue",
    "chess",
    "imports",
    "bisimulation",
    "service",
    "pools",
    "pages",
    "maps",
    "editor",
    "concepts",
    "strategies",
    "who_wins",
    "drawn",
    "players",
    "tables",
    "publishing",
    "hoyle",
    "gomoku",
    "tsumego",
    "renderers",
    "load",
    "fuzz",
]

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"No benchmark called {unknown.pop()}. Choose from {', '.join(NAMES)}.")
with TemporaryDirectory() as folder:
    for name in sys.argv[1:] or NAMES:
        print(f"\n{name}")
        import_module(f"benchmarks.{name}").run(Path(folder))

"""Print the folder of PostgreSQL's server programs, which the tests need. They are installed if they are missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_OWN = Path(sys.prefix) / "postgres"
_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def find() -> Path | None:
    on_path = [Path(found).resolve().parent for found in filter(None, [shutil.which("initdb")])]
    usual = (folder for place in _PLACES for folder in sorted(Path("/").glob(place), reverse=True))
    return next((folder for folder in (*on_path, *usual, _OWN / "bin") if (folder / "postgres").exists()), None)


def _installers() -> list[list[list[str]]]:
    root = [] if os.geteuid() == 0 else ["sudo"]
    apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    conda = ["create", "--yes", "--prefix", str(_OWN), "--override-channels", "--channel", "conda-forge", "postgresql"]
    ways = {
        "apt-get": [[*apt, "update"], [*apt, "install", "--yes", "--no-install-recommends", "postgresql"]],
        "brew": [["brew", "install", "postgresql@17"]],
        "micromamba": [["micromamba", *conda]],
        "conda": [["conda", *conda]],
    }
    return [commands for tool, commands in ways.items() if shutil.which(tool)]


def find_or_install() -> Path:
    for commands in _installers():
        if not find():
            print(f"The tests need PostgreSQL. Running: {' '.join(commands[-1])}", file=sys.stderr)
            for command in commands:
                if not shutil.which(command[0]) or subprocess.run(command, stdout=sys.stderr).returncode:
                    break
    return find() or sys.exit("The tests need PostgreSQL's server. Install it, and put its initdb on PATH.")


if __name__ == "__main__":
    print(find_or_install())

"""Keep what this version writes, for every later one to open: `PYTHONPATH=tests python -m support.release`.

It adds a folder to `tests/releases`, and never changes one that is there. Then write that folder's `links.json`.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import statefold
from statefold.documents import as_data
from statefold.storage.saved.kinds import built_in
from support.databases import Cluster, Store

RELEASES = Path(__file__).parents[1] / "releases"
GRAPH = 'digraph { "hall, west" [turn=Ann]; "hall, west" -> é [label=go]; é [result=Ann] }'.encode()
SIGNS = [
    {"point": ".", "lines": ["m..", "m.."]},
    {"cells": "t????????", "count": {"max": 3}},
    {"mirror": [8, 7, 6, 5, 4, 3, 2, 1, 0], "count": {"min": 1}},
]
MORRIS_SIGNS = [
    {"point": "m", "lines": ["mmm"], "beside": {"point": "t"}, "shut": True},
    {"in_hand": "mine", "count": 0},
]
PLAN = {
    "context": SIGNS[:1],
    "unless": [{"lines": ["mm."]}],
    "depth": 2,
    "attack": [{"roles": ["forks", "closes"], "repeats": True}],
}


def backup_with_work_renamed(folder, kind, old, new):
    """A backup of one of the first release's works, as if it had been saved under another name."""
    backup = json.loads((RELEASES / "0.1.0" / "backup.json").read_text())
    (work,) = [each for each in backup["works"] if (each["kind"], each["name"]) == (kind, old)]
    work["name"] = work["document"]["name"] = new
    file = folder / "renamed.json"
    file.write_text(json.dumps(backup | {"works": [work], "graphs": {}}))
    return file


def samples():
    """Every built-in work under another name, and what those do not use of each format."""
    for kind in ("pattern", "recipe", "tour", "game"):
        yield from ((kind, as_data(work) | {"name": f"my-{name}"}) for name, work in built_in(kind).items())
    tactic = {
        "name": "Zwickmühle",
        "note": "Two lines.\n«Both» at once.",
        "plans": [PLAN, PLAN | {"defence": ["cuts"]}],
    }
    yield "tactic", tactic | {"game": "tic-tac-toe"}
    yield "concept", {"name": "open crossing / 十", "game": "tic-tac-toe", "note": "<b>Fork</b> here.", "signs": SIGNS}
    yield "concept", {"name": "blocked mill", "game": "five-mens-morris", "signs": MORRIS_SIGNS}
    yield (
        "pattern",
        {"name": "crossing", "root": {"concept": {"signs": SIGNS}}, "collapse": "mark", "label": "Crossing"},
    )
    yield "recipe", as_data(built_in("recipe")["default"]) | {"name": "with-tactics", "tactics": [tactic]}


def write(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, Cluster.running() as cluster:
        local, remote = Store(Path(scratch, "a")), Store(Path(scratch, "b"), cluster.new_database())
        with local.serving() as server:
            for kind, document in samples():
                server.client.post(f"/api/works/{kind}", json={"document": document}).raise_for_status()
            server.client.post("/api/graphs", params={"name": "doors.dot"}, content=GRAPH).raise_for_status()
            server.compute(game="pong-hau-ki")
            (folder / "openapi.json").write_text(json.dumps(server.client.get("/openapi.json").json(), indent=1))
        local.run("backup", folder / "backup.json").check_returncode()
        with local.library() as library:
            library.database.compact()
        shutil.copy(local.home / "statefold.sqlite", folder)

        remote.run("restore", folder / "backup.json").check_returncode()
        remote.run("steps", "pong-hau-ki").check_returncode()
        dump = subprocess.check_output([cluster.programs / "pg_dump", "--inserts", "--no-owner", remote.url], text=True)
        (folder / "postgresql.sql").write_text(re.sub(r"^(--|\\|SET |SELECT pg_catalog|$).*\n", "", dump, flags=re.M))


if __name__ == "__main__":
    write(RELEASES / statefold.__version__)

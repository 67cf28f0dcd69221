"""What each release wrote still opens, whole, and its routes for programs still answer as they did."""

import json
import shutil
from dataclasses import replace

import psycopg
import pytest

from statefold.documents import as_data
from statefold.formats.reading import read_graph
from statefold.storage.jobs.queue import Request, resolve_request
from statefold.storage.saved.documents import SavedDocuments
from statefold.storage.saved.references import find_recipe
from support.compatibility import breaks
from support.databases import Store
from support.release import GRAPH, RELEASES, backup_with_work_renamed

releases = pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
DOCUMENTED_IN_0_1_0 = {
    *(f"/api/{path}" for path in ("health", "jobs", "jobs/{job}", "schemas/{kind}", "gomoku/turn", "gomoku/practice")),
    *(f"/api/games/{{game}}/{path}" for path in ("folding", "position", "export", "offence", "guide", "training")),
    *(f"/api/games/{{game}}/{path}" for path in ("concepts", "tactics", "tactics/members")),
}
"""That release's OpenAPI document does not mark its routes for programs. These are the ones that its docs show."""
ANNOUNCED = [
    "GET /api/games/{game}/guide.200 application/json.value was string, and is null",
    "GET /api/games/{game}/position.200 application/json.moves[].value was string, and is null",
]
"""Breaks that the changelog gives an upgrade step for: a graph with no outcomes has no value, where it was a draw."""


def paths_tagged(document, tag):
    return {
        path for path, methods in document["paths"].items() if all(tag in each["tags"] for each in methods.values())
    }


def assert_whole(store, release):
    backup = json.loads((release / "backup.json").read_text())
    works = backup["works"]
    assert len(works) > 20
    with store.library() as library:
        for work in works:
            found = SavedDocuments(library.database).listing(work["kind"])[work["name"]]
            assert (found.revision, as_data(found.document)) == (work["revision"], work["document"])
        (hashed,) = backup["graphs"]
        assert library.graphs.game(f"graph-{hashed}").graph == replace(read_graph(GRAPH, "doors.dot"), title="doors")
        assert library.fold(resolve_request(Request("pong-hau-ki"))).size(0) == 30


@releases
def test_its_database_opens(store, release):
    if store.url:
        with psycopg.connect(store.url) as connection:
            connection.execute((release / "postgresql.sql").read_text())
    else:
        store.home.mkdir()
        shutil.copy(release / "statefold.sqlite", store.home)
    assert_whole(store, release)


@releases
def test_its_backup_restores(store, release):
    store.run("restore", release / "backup.json").check_returncode()
    assert_whole(store, release)


def test_a_saved_recipe_is_not_hidden_by_a_newer_built_in_one(tmp_path):
    store = Store(tmp_path / "home")
    store.run("restore", backup_with_work_renamed(tmp_path, "recipe", "my-same-board", "regions")).check_returncode()
    with store.library() as library:
        assert list(find_recipe("regions", library).patterns) == ["same-board"]


@releases
def test_the_routes_for_programs_have_only_been_added_to(server, release):
    then = json.loads((release / "openapi.json").read_text())
    now = server.client.get("/openapi.json").json()
    promised = DOCUMENTED_IN_0_1_0 | paths_tagged(then, "For programs")
    assert promised <= paths_tagged(now, "For programs")
    assert sorted(breaks(then | {"paths": {path: then["paths"][path] for path in promised}}, now)) == ANNOUNCED


def test_every_other_route_is_marked_as_the_pages_own(server):
    document = server.client.get("/openapi.json").json()
    own = paths_tagged(document, "The pages' own")
    assert own == document["paths"].keys() - paths_tagged(document, "For programs")
    assert "/api/games/{game}/picture" in own


def schema(document, name):
    return document["components"]["schemas"][name]


def picture(document):
    return document["paths"]["/api/games/{game}/picture"]["get"]["parameters"]


@pytest.mark.parametrize(
    ("change", "is_break"),
    [
        (lambda d: d["paths"].pop("/api/health"), True),
        (lambda d: schema(d, "Board")["properties"].pop("cells"), True),
        (lambda d: schema(d, "Board")["properties"]["mover"].update(type="string"), True),
        (
            lambda d: schema(d, "Job")["properties"].update(stage={"anyOf": [{"type": "string"}, {"type": "null"}]}),
            True,
        ),
        (lambda d: schema(d, "JobRequest")["required"].append("recipe"), True),
        (lambda d: schema(d, "JobRequest")["properties"]["symmetry"]["enum"].pop(), True),
        (lambda d: schema(d, "JobRequest")["properties"]["game"].update(maxLength=3), True),
        (lambda d: picture(d).pop(), True),
        (lambda d: picture(d).append({"name": "new", "in": "query", "required": True, "schema": {}}), True),
        (lambda d: picture(d).append({"name": "new", "in": "query", "schema": {}}), False),
        (lambda d: schema(d, "Board")["properties"].update(new={"type": "string"}), False),
        (lambda d: schema(d, "JobRequest")["properties"]["symmetry"]["enum"].append("new"), False),
    ],
)
def test_a_break_would_be_noticed(change, is_break):
    old, new = (json.loads((RELEASES / "0.1.0/openapi.json").read_text()) for _ in range(2))
    change(new)
    assert bool(breaks(old, new)) == is_break

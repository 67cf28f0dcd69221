"""Visitors see only the graphs that were imported for the server, and a list opens each as its owner left it."""

import json
import shutil
from urllib.parse import urlsplit

import networkx as nx
import pytest

import statefold
from statefold.storage.graphs import TEMPORARY_SECONDS
from support.databases import Store
from support.release import RELEASES
from support.server import KEEPER, TOKEN

EDGES = b"source,target\na,b\nb,c\n"
NODES = b"id,turn,result\na,Left,\nb,Right,\nc,,Left\n"


def listed(server, headers=None):
    return {each["title"]: each for each in server.client.get("/api/graphs", headers=headers).json()["graphs"]}


@pytest.fixture
def show(store, monkeypatch):
    """Calls `statefold.show`, less its server, and gives the graph's name."""
    monkeypatch.setattr("statefold.python_api.foldings.open_in_browser", lambda path, wait: path)
    for name, value in store.environment.items():
        monkeypatch.setenv(name, value)
    return lambda source: urlsplit(statefold.show(source)).path.removeprefix("/games/")


@pytest.mark.thorough
def test_a_shown_graph_is_in_no_list_or_backup_and_visitors_cannot_open_it(store, show, tmp_path):
    secret = show(nx.DiGraph([("secret", "plan")]))
    statefold.fold(secret)
    for name in ("lesson", "both"):
        (tmp_path / f"{name}.csv").write_bytes(EDGES)
    show(tmp_path / "both.csv")
    for name in ("lesson", "both"):
        store.run("import", tmp_path / f"{name}.csv").check_returncode()
    show(tmp_path / "lesson.csv")

    with store.serving(STATEFOLD_TOKEN=TOKEN) as server:
        assert listed(server).keys() == listed(server, KEEPER).keys() == {"lesson", "both"}
        for path in (f"graphs/{secret}", f"games/{secret}", f"games/{secret}/picture"):
            assert server.client.get(f"/api/{path}").status_code == 404
        assert server.client.post("/api/jobs", json={"game": secret}).status_code == 404
        assert server.client.get("/api/jobs").status_code == 401
    store.run("backup", tmp_path / "backup.json").check_returncode()
    assert len(json.loads((tmp_path / "backup.json").read_text())["graphs"]) == 2

    store.sql("UPDATE graphs SET saved_at = saved_at - :age", age=TEMPORARY_SECONDS + 1)
    with store.library() as library:
        assert len(library.graphs.listing()) == 2
    assert store.sql("SELECT count(*) FROM graphs") == [(2,)]


@pytest.mark.parametrize("source", ["database", "backup"])
def test_an_earlier_releases_graph_opens_but_is_unlisted_until_its_owner_lists_it(tmp_path, source):
    store = Store(tmp_path / "home")
    if source == "database":
        store.home.mkdir()
        shutil.copy(RELEASES / "0.1.0/statefold.sqlite", store.home)
    else:
        store.run("restore", RELEASES / "0.1.0/backup.json").check_returncode()
    with store.serving(STATEFOLD_TOKEN=TOKEN) as server:
        name = listed(server, KEEPER)["doors"]["id"]
        assert listed(server) == {}
        assert server.compute(game=name)["state"] == "done"
        for headers, status, titles in (({}, 401, []), (KEEPER, 200, ["doors"])):
            reply = server.client.post(f"/api/graphs/{name}/listing", json={"listed": True}, headers=headers)
            assert (reply.status_code, list(listed(server))) == (status, titles)

        picture = f"/api/games/{name}/picture"
        assert server.client.get(picture).status_code == 200
        server.client.delete(f"/api/graphs/{name}", headers=KEEPER).raise_for_status()
        assert server.client.get(picture).status_code == 404


def test_an_upload_on_ones_own_computer_is_not_listed_to_later_visitors(tmp_path):
    store = Store(tmp_path / "home")
    with store.serving(arguments=["--no-worker"]) as own:
        own.client.post("/api/graphs", params={"name": "mine.csv"}, content=EDGES).raise_for_status()
        assert list(listed(own)) == ["mine"]
    with store.serving(arguments=["--no-worker", "--no-token"], STATEFOLD_ALLOWED_HOSTS="school.example") as shared:
        upload = shared.client.post("/api/graphs", params={"name": "ours.csv"}, content=EDGES)
        assert list(listed(shared)) == ["ours"]
        assert shared.client.delete(f"/api/graphs/{upload.json()['game']}").json() == {"graphs": []}


@pytest.mark.usually_on("postgresql")
def test_a_list_and_a_backup_keep_the_owners_choices_but_not_a_visitors(store, tmp_path):
    (tmp_path / "e.csv").write_bytes(EDGES)
    (tmp_path / "n.csv").write_bytes(NODES)
    choices = ["--nodes", tmp_path / "n.csv", "--mover", "turn", "--outcome", "result"]
    store.run("import", tmp_path / "e.csv", *choices).check_returncode()
    with store.serving(arguments=["--no-worker"], STATEFOLD_TOKEN=TOKEN) as server:

        def meanings():
            found = server.client.get(f"/api/graphs/{listed(server)['e']['game']}").json()
            return found["mover"], found["outcome"]

        assert meanings() == ("turn", "result")
        path = f"/api/graphs/{listed(server)['e']['id']}/choices"
        for headers, expected in (({}, ("turn", "result")), (KEEPER, ("turn", None))):
            server.client.post(path, json={"mover": "turn"}, headers=headers).raise_for_status()
            assert meanings() == expected

    other = Store(tmp_path / "other")
    store.run("backup", tmp_path / "backup.json").check_returncode()
    other.run("restore", tmp_path / "backup.json").check_returncode()
    with store.library() as before, other.library() as after:
        assert after.graphs.listing() == before.graphs.listing() != []

"""Importing a graph, and what is kept of it."""

import gzip
import json
from urllib.parse import urlsplit

import httpx
import networkx as nx
import pytest

import statefold
from statefold.formats.reading import read_graph
from statefold.storage.saved.backups import back_up, restore
from support.commands import as_json, run
from support.server import serving

EDGES = b'source,target\n"a,b",c@1\nc@1,d~2\n"a,b",d~2\n'
NODES = b'id,turn,result\n"a,b",Left,\nc@1,Right,\nd~2,,Left\n'


def test_an_upload_folds_by_its_choices_and_its_links_work_until_it_is_deleted(server):
    client = server.client
    read = client.post("/api/graphs", params={"name": "x.csv", "nodes_bytes": len(NODES)}, content=EDGES + NODES).json()
    assert (read["nodes"], read["edges"], read["starts"], read["recipe"]) == (3, 3, ["a,b"], "graph")
    refused = client.post(f"/api/graphs/{read['game']}/choices", json={"outcome": "turn"}).json()["error"]
    assert (refused["field"], "'Left'" in refused["message"]) == ("outcome", True)
    game = client.post(f"/api/graphs/{read['game']}/choices", json={"mover": "turn", "outcome": "result"}).json()[
        "game"
    ]

    assert server.compute(game=game)["state"] == "done"
    (top,) = client.get(f"/api/games/{game}/picture", params={"step": 1}).json()["nodes"][:1]
    found = client.get(f"/api/games/{game}/position", params={"at": top["id"]}).json()
    assert (found["value"], found["plies"], found["board"]["lines"]) == ("win", 1, ["a,b", "turn: Left"])
    table = client.get(f"/api/games/{game}/gallery/table", params={"scope": "positions", "where": "node.turn=Right"})
    assert table.json()["total"]["on"] == 1
    assert as_json("value", game)["mover"] == "Left"

    assert read["game"] in [each["id"] for each in client.get("/api/graphs").json()["graphs"]]
    client.delete(f"/api/graphs/{read['game']}").raise_for_status()
    assert "Import its file" in client.get(f"/api/games/{game}").json()["error"]["message"]


def test_a_bad_upload_names_its_line_and_keeps_nothing(server):
    before = server.client.get("/api/graphs").json()
    error = server.client.post("/api/graphs", params={"name": "x.csv"}, content=b'source,target\na,"b\n').json()[
        "error"
    ]
    assert (error["line"], "quote" in error["message"]) == (2, True)
    assert server.client.get("/api/graphs").json() == before


def test_a_backup_holds_graphs(store, tmp_path):
    graph, file = read_graph(EDGES, "x.csv", nodes=(NODES, "n.csv")), tmp_path / "backup.json"
    with store.library() as library:
        name = library.graphs.keep(graph)
        assert (library.graphs.keep(graph), back_up(library.database, file)) == (name, 1)
        library.graphs.delete(name)
        assert [restore(library.database, file).added for _ in range(2)] == [1, 0]
        assert library.graphs.game(name).graph == graph
        backup = json.loads(file.read_text())
        file.write_text(json.dumps(backup | {"graphs": {key: text[:-12] for key, text in backup["graphs"].items()}}))
        with pytest.raises(statefold.BadInputError, match="damaged"):
            restore(library.database, file)


def test_the_command_line_imports_a_file_and_gives_its_name(tmp_path):
    (tmp_path / "e.csv").write_bytes(EDGES)
    done = run("import", str(tmp_path / "e.csv"), "--start", "c@1")
    assert statefold.fold(done.stdout.split()[-1]).steps[0].positions == 2


def test_one_call_opens_a_graph_in_the_browser(monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    link = statefold.show(nx.cycle_graph(4, nx.DiGraph), start="2", wait=False)
    parts = urlsplit(link)
    assert (opened, parts.query) == ([link], "from=2")
    game = httpx.get(f"http://{parts.netloc}/api{parts.path}", trust_env=False, timeout=60).json()
    assert game["rules"].startswith("A graph of 4 nodes")


def test_an_upload_past_a_limit_is_refused_with_the_setting_that_raises_it(tmp_path):
    with serving(tmp_path / "home", STATEFOLD_MAX_FILE="200", STATEFOLD_MAX_UNPACKED="1000") as server:
        for content, setting in ((EDGES * 9, "MAX_FILE"), (gzip.compress(EDGES * 99), "MAX_UNPACKED")):
            error = server.client.post("/api/graphs", content=content).json()["error"]
            assert (error["code"], f"STATEFOLD_{setting}" in error["message"]) == ("too-large", True)

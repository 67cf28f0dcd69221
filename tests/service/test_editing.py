"""The editor's questions, and saved work, over HTTP."""

import json

import pytest

import statefold
from statefold.engine.folding.language import NamedPattern
from statefold.explain.patterns.trials import effect_of
from support.drawn_games import REVERSI
from support.server import packed

EDITOR = "/api/games/tic-tac-toe/editor"
FORK = {
    "name": "mine",
    "moves": {"losing": {"to": {"winner": "opponent"}, "count": "all"}},
    "label": "Fork for {winner}",
}
FORK["collapse"] = {"leaf": "losing", "outcome": "opponent"}
CORNER = {"from": "XOXO.....", "symmetry": "off", "step": 1}


@pytest.fixture(scope="module")
def client(server):
    for request in ({}, {"from": "XOXO.....", "symmetry": "off"}):
        server.compute(game="tic-tac-toe", **request)
    return server.client


def trial(client, pattern, **params):
    return client.post(f"{EDITOR}/trial", params=params, json={"pattern": pattern}).raise_for_status().json()


def test_a_trial_gives_what_the_step_would(client):
    found = trial(client, FORK, **CORNER)
    assert (found["groups"], found["before"], found["after"]) == (
        5,
        {"positions": 58, "edges": 69},
        {"positions": 46, "edges": 54},
    )
    assert "XOXOX...." in found["lit"]
    assert {board["notation"] for board in found["boards"]} == set(found["lit"])
    assert [trial(client, FORK, step=1, symmetry=setting)["groups"] for setting in ("on", "off")] == [59, 424]


def test_a_trial_that_counts_parents_runs_on_real_positions(client):
    found = trial(
        client,
        {
            "name": "mine",
            "parents": {"in": {"count": 1}},
            "root": {"pieces": {"opponent": 1, "mover": 0}},
            "collapse": "mark",
            "label": "x",
        },
    )
    assert (found["real"], found["groups"], len(found["lit"])) == (True, 9, 3)


def test_a_node_that_does_not_match_says_which_test_failed(client):
    def failures(position):
        pattern = FORK | {"root": {"mover": "second"}}
        return client.post(f"{EDITOR}/failures", params=CORNER | {"at": position}, json={"pattern": pattern}).json()[
            "failures"
        ]

    assert failures("XOXOX....") == []
    assert failures("XOXO..X..") == [
        "“losing” needs only moves to a node that is won by the opponent, and 3 of its 4 qualify."
    ]
    assert failures("XOXO.....")[0] == "It must be a node that has O to move."


def test_suggest_proposes_the_fork_and_the_forced_avoidance(client):
    ideas = client.get(f"{EDITOR}/suggestions", params={"step": 1}).json()["suggestions"]
    assert [idea["positions_removed"] for idea in ideas] == sorted(
        (idea["positions_removed"] for idea in ideas), reverse=True
    )
    assert [(idea["groups"], idea["pattern"]["collapse"]) for idea in ideas[:2]] == [
        (74 + 50, {"absorb": ["losing"]}),
        (45 + 14, {"leaf": ["losing"], "outcome": "opponent"}),
    ]


@pytest.mark.parametrize(
    ("positions", "step", "groups", "part"),
    [
        (["XOXOX....", "XOXOXO...", "XOXOX.O.."], 1, 5, "moves"),
        (["XOXOX....", "XOXO....X"], 1, 5, "moves"),
        (["XOXO.....", "XOXOX....", "XOXOXO..."], 1, None, "moves"),
        (["XOXO.....", "XOXOX....", "XOXOXO...", "XOXOXOX..", "XOXO..X..", "XOXO.OX.."], 0, None, "shape"),
    ],
    ids=["a root and children", "like nodes", "nested", "a diamond"],
)
def test_an_example_is_an_instance_of_its_pattern(client, positions, step, groups, part):
    view = CORNER | {"step": step}
    pattern = client.post(f"{EDITOR}/example", params=view, json={"positions": positions}).json()["pattern"]
    found = trial(client, pattern, **view)
    assert pattern[part]
    assert positions[0] in found["lit"]
    assert groups in (None, found["groups"])


def test_a_loop_by_example(server):
    server.compute(game="pong-hau-ki", symmetry="off")
    loop = [".BWBW:b", "BBW.W:w", "BB.WW:b", ".BBWW:w", "WBB.W:b", "WB.BW:w"]
    reply = server.client.post("/api/games/pong-hau-ki/editor/example?symmetry=off", json={"positions": loop})
    assert reply.json()["pattern"]["loop"] == {"length": 6}


def test_every_built_in_reads_back_from_its_yaml(client):
    for kind in ("pattern", "recipe", "tour"):
        assert client.get(f"/api/schemas/{kind}").json()["json_schema"]["properties"]["name"]
        for entry in client.get(f"/api/works/{kind}").json()["works"]:
            text = client.post(f"/api/readings/{kind}", content=json.dumps(entry["document"])).json()["yaml"]
            again = client.post(f"/api/readings/{kind}", content=text.replace("\n", "\r\n").encode("utf-8-sig")).json()
            assert again["document"] == entry["document"]


def test_a_drawn_game_is_read_saved_and_opened_from_its_link(client):
    assert "moves" in client.get("/api/schemas/game?drawn=true").json()["json_schema"]["properties"]
    document = client.post("/api/readings/game", content=REVERSI).json()["document"]
    saved = client.post("/api/works/game", json={"document": document}).raise_for_status().json()
    assert saved in client.get("/api/works/game").json()["works"]
    assert (
        client.get(f"/api/games/{packed(json.dumps(saved['document']).encode())}").json()["title"] == document["title"]
    )
    client.delete("/api/works/game/reversi", params={"revision": saved["revision"]}).raise_for_status()


def test_a_pattern_in_a_sentence(client):
    assert client.post("/api/readings/pattern", content=json.dumps(FORK)).json()["sentence"] == (
        "Where a node has only moves to a node that is won by the opponent, "
        "it becomes a leaf, won by the opponent, that holds “losing”."
    )


def test_a_wrong_pattern_names_its_field_and_line(client):
    error = client.post("/api/readings/pattern", content="name: a\ncollapse: mark\nlabel: '{winer}'").json()["error"]
    assert (error["field"], error["line"]) == ("label", 3)
    assert "Did you mean 'winner'?" in error["message"]


def test_saving_renaming_and_deleting_never_overwrite_unseen(client):
    def save(document, replacing=None):
        known = replacing and {"name": replacing["name"], "revision": replacing["revision"]}
        return client.post("/api/works/pattern", json={"document": document, "replacing": known})

    def saved():
        return {
            e["name"]: e["document"]["label"]
            for e in client.get("/api/works/pattern").json()["works"]
            if e["name"].startswith("é")
        }

    first = save(FORK | {"name": "é-1"}).json()
    second = save(FORK | {"name": "é-1", "label": "no"}, first).json()
    assert [save(FORK | {"name": "é-1"}, stale).status_code for stale in (first, None)] == [409, 409]
    assert save(FORK | {"name": "fork"}, second).status_code == 409
    assert client.delete("/api/works/pattern/é-1", params={"revision": first["revision"]}).status_code == 409
    assert saved() == {"é-1": "no"}
    renamed = save(
        second["document"] | {"name": "é-2", "root": {"pattern": "position"}, "moves": {}, "collapse": "mark"}, second
    ).json()
    assert [label.text for label in statefold.fold("pong-hau-ki", recipe="é-2").labels()] == ["no"]
    assert saved() == {"é-2": "no"}
    client.delete("/api/works/pattern/é-2", params={"revision": renamed["revision"]}).raise_for_status()
    assert saved() == {}


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (packed(b'{"name": "a"}')[:-4], "cut short"),
        ("1.é", "cut short"),
        (packed(b" " * 5_000_000), "too large"),
        (packed(b'{"name": "a", "format": 2}'), "reads format 1"),
    ],
    ids=["cut", "garbled", "bomb", "newer"],
)
def test_a_bad_recipe_in_a_link_is_refused(client, recipe, message):
    error = client.get("/api/games/tic-tac-toe/folding", params={"recipe": recipe}).json()["error"]
    assert error["field"] == "recipe"
    assert message in error["message"]


def test_a_trial_that_is_checked_on_can_be_abandoned(folded):

    def gone():
        raise TimeoutError

    game, pattern = folded("tic-tac-toe"), NamedPattern.model_validate(FORK)
    with pytest.raises(TimeoutError):
        effect_of(game, 1, "mine", pattern, gone)
    assert effect_of(game, 1, "mine", pattern, lambda: None).groups == 59


def test_in_a_large_view_a_trial_lights_the_nodes_asked_about(server):
    server.compute(game="five-mens-morris")
    path, body = "/api/games/five-mens-morris/editor/trial?step=1", {"pattern": FORK}
    match = server.client.post(path, json=body).json()["boards"][0]["notation"]
    among = ["................:b:5-5", match, "no position"]
    assert server.client.post(path, json=body | {"among": among}).json()["lit"] == [match]

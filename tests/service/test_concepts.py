"""Concepts, tactics and the guide over HTTP and on the command line, with people's names for them."""

import json

import pytest

import statefold
from support.commands import as_json, run
from support.server import packed

GAME = "/api/games/tic-tac-toe"
FORCED = {"step": 9, "scope": "made", "where": ["label=avoidance.forced.first.1"]}
TWO = {"signs": [{"lines": ["tt."]}]}


@pytest.fixture(scope="module")
def client(server):
    assert server.compute(game="tic-tac-toe", study={"kind": "guide"})["state"] == "done"
    return server.client


@pytest.fixture
def saving(client):
    saved = []

    def save(kind, document):
        saved.append((kind, client.post(f"/api/works/{kind}", json={"document": document}).raise_for_status().json()))

    yield save
    for kind, entry in saved:
        client.delete(f"/api/works/{kind}/{entry['name']}", params={"revision": entry["revision"]}).raise_for_status()


def test_a_study_is_a_job(server, client):
    question = {"step": 9, "scope": "made", "where": ["pattern=fork", "depth=1"], "against": ["variant=forced"]}
    assert client.get(f"{GAME}/concepts", params=question).json()["error"]["code"] == "not-ready"
    assert server.compute(game="tic-tac-toe", study={"kind": "concepts", **question})["state"] == "done"
    report = client.get(f"{GAME}/concepts", params=question).json()
    assert (report["roots"], report["mover"], report["verdict"]) == (59, None, "exact")
    assert report["concepts"][0]["text"] == "Two lines with two enemy pieces and a blank, crossing at an enemy piece"


def test_ones_own_concept_is_scored_and_its_errors_listed(client):
    body = {"concepts": [TWO]}
    report = client.post(f"{GAME}/concepts/scores", params=FORCED, json=body).json()
    assert (report["hits"], report["missed"], report["wrong"], report["precision"]) == (74, 0, 45, 74 / 119)
    wrong = client.post(f"{GAME}/concepts/boards", params=FORCED | {"which": "wrong"}, json=body).json()["boards"]
    forks = client.get(f"{GAME}/gallery/boards", params=FORCED | {"where": "label=fork.fork.first.1"}).json()
    assert {each["board"]["notation"] for each in wrong} == {each["board"]["notation"] for each in forks["exhibits"]}
    outlines = client.post(f"{GAME}/concepts/outlines", json=body | {"positions": ["XX..O....", "X........"]}).json()
    assert outlines == {"outlines": [[[0, 1, 2]], None]}


def test_a_concept_filters_a_gallery_and_tests_in_a_pattern(client, tmp_path):
    has = packed(json.dumps(TWO).encode())
    question = {"step": 9, "scope": "made", "where": ["winner=first", "depth=1", "mover=second"], "has": has}
    assert client.get(f"{GAME}/gallery/table", params=question).json()["total"]["on"] == 74 + 45
    fork = {"signs": [{"point": "m", "lines": ["mm.", "mm."]}]}
    showing = client.get(
        f"{GAME}/gallery/table", params={"scope": "positions", "has": packed(json.dumps(fork).encode())}
    )
    (tmp_path / "p.json").write_text(
        json.dumps({"name": "p", "root": {"concept": fork}, "collapse": "mark", "label": "P"})
    )
    (label,) = statefold.fold("tic-tac-toe", recipe=tmp_path / "p.json").labels()
    assert label.count == showing.json()["total"]["on"] > 0


@pytest.mark.parametrize(
    ("path", "question", "field", "words"),
    [
        ("concepts", {"has": "1.AAAA"}, "has", "cut short"),
        ("concepts", {"has": packed(b'{"signs": [{"cells": "mm"}]}')}, "has", "has 2 points"),
        ("gallery/table", {"has": packed(b'{"signs": [{"lines": ["mx"]}]}')}, "has", "write a line as"),
        ("concepts", {"against": "label=nothing"}, "against", "no value of label"),
        ("sequence", {"group": "XX..O....@2", "via": "c3"}, "via", "not one of this group's moves"),
        ("tactics/members", {"step": 9, "scope": "made", "tactic_rank": 99}, "tactic_rank", "and no more"),
        ("drill", {"step": 9, "scope": "made", "tactic_rank": 0}, "tactic_rank", "greater than or equal to 1"),
        ("offence", {"at": "XXXXX...."}, "at", "cannot arise"),
    ],
)
def test_bad_questions(client, path, question, field, words):
    error = client.get(f"{GAME}/{path}", params=question).json()["error"]
    assert error["field"] == field
    assert words in error["message"]


def test_a_name_shows_everywhere_in_its_own_game(client, saving):
    saving(
        "concept", {"name": "open <two>/{x}", "note": "Block it.", "game": "tic-tac-toe", "signs": [{"lines": [".mm"]}]}
    )
    labels = {label["name"]: label["concepts"] for label in as_json("concepts", "tic-tac-toe")["labels"]}
    (win,), (block,) = labels["goal.decision-point.first.1"], labels["avoidance.forced.first.1"]
    assert (win["name"], win["note"], win["text"]) == ("open <two>/{x}", "Block it.", "A line with two X's and a blank")
    assert block["text"] == "Exactly one open <two>/{x} for X"
    assert "blocks an enemy open <two>/{x}" in client.get(f"{GAME}/guide").text
    assert "<two>" not in run("concepts", "lose-tic-tac-toe", "--where", "depth=0").stdout


def test_merging_and_splitting_keep_every_member(client, saving):
    def listed():
        return client.get(f"{GAME}/tactics", params={"step": 9, "scope": "made"}).json()

    before = listed()
    first, second, third = before["tactics"][:3]
    members = client.get(f"{GAME}/tactics/members", params={"step": 9, "scope": "made", "tactic_rank": 1}).json()
    assert members["total"] == first["count"] > second["count"]
    split = members["splits"][0]
    (plan,) = first["plans"]
    saving("tactic", {"name": "with", "plans": [plan | {"context": [*plan["context"], split["sign"]]}]})
    saving("tactic", {"name": "without", "plans": [plan | {"unless": [split["sign"]]}]})
    saving("tactic", {"name": "both", "plans": second["plans"] + third["plans"]})
    after = listed()
    assert after["covered"] == before["covered"]
    assert {tactic["name"]: tactic["count"] for tactic in after["tactics"] if tactic["name"]} == {
        "with": split["count"],
        "without": first["count"] - split["count"],
        "both": second["count"] + third["count"],
    }


def test_the_commands_give_what_the_guide_does(client):
    guide, concepts = client.get(f"{GAME}/guide").json(), as_json("concepts", "tic-tac-toe")
    counted = as_json("labels", "tic-tac-toe")["labels"]
    assert [{field: label[field] for field in counted[0]} for label in concepts["labels"]] == counted
    assert {label["text"]: label["concepts"] for label in concepts["labels"]} == {
        chapter["title"]: chapter["report"]["concepts"] for chapter in guide["labels"]
    }
    assert as_json("tactics", "tic-tac-toe", "--made") == guide["tactics"]
    assert [opening["action"]["move"] for opening in guide["openings"]] == ["a1", "a2", "b2"]


def test_tactics_on_the_command_line():
    done = run("tactics", "tic-tac-toe", "--json")
    assert json.loads(done.stdout)["tactics"] == []
    assert "--made" in done.stderr
    assert "Defence: The defender blocks" in run("tactics", "tic-tac-toe", "--made", "--where", "depth=1").stdout
    for where, words in [
        ("depth", "field=value"),
        ("dept=1", "Did you mean 'depth'"),
        ("depth=77", "no value of depth"),
    ]:
        refused = run("tactics", "tic-tac-toe", "--where", where)
        assert (refused.returncode, words in refused.stderr, "Traceback" in refused.stderr) == (2, True, False)

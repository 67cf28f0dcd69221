"""A link names a tactic by its plans, so it opens as the same tactic whatever the search comes to find."""

import json

import pytest

from support.server import packed

GAME = "/api/games/tic-tac-toe"
GALLERY = {"step": 9, "scope": "made", "where": ["pattern=goal"]}
TWO_IN_A_ROW = {"context": [{"lines": ["mm."]}], "depth": 1, "attack": [{"roles": ["closes", "forks"]}]}
"""True of every win in one move, and worded as no search would."""


@pytest.fixture(scope="module")
def client(server):
    assert server.compute(game="tic-tac-toe", study={"kind": "tactics", **GALLERY})["state"] == "done"
    return server.client


def linking(*plans):
    return {"tactic_plans": packed(json.dumps({"plans": plans}).encode())}


def get(client, route, **params):
    return client.get(f"{GAME}/{route}", params=GALLERY | params).json()


def test_a_listed_tactic_is_the_same_by_its_plans_as_by_its_rank(client):
    tactic = get(client, "tactics")["tactics"][1]
    link = linking(*tactic["plans"])
    assert get(client, "tactics/linked", **link) == {"tactic": tactic, "rank": 2}
    for route in ("tactics/members", "drill"):
        assert get(client, route, **link) == get(client, route, tactic_rank=2) != get(client, route, tactic_rank=1)


def test_a_tactic_that_the_search_does_not_find_is_checked_against_every_group(client):
    link = linking(TWO_IN_A_ROW)
    linked = get(client, "tactics/linked", **link)
    wins_in_one = get(client, "gallery/boards", where=["pattern=goal", "depth=1"], limit=240)["total"]
    assert linked["rank"] is None
    assert linked["tactic"]["plans"][0]["attack"] == TWO_IN_A_ROW["attack"]
    members = get(client, "tactics/members", limit=240, **link)
    assert members["total"] == linked["tactic"]["count"] == wins_in_one > 0
    assert get(client, "drill", **link)["task"]["text"].endswith("move that wins.")


@pytest.mark.parametrize(
    ("link", "status", "words"),
    [
        (linking(TWO_IN_A_ROW | {"attack": [{"roles": "spreads"}], "depth": 9}), 404, "holds for none"),
        (linking(TWO_IN_A_ROW | {"context": [{"cells": "m"}]}), 422, "has 1 points"),
        (linking(), 422, "plans"),
        ({"tactic_plans": linking(TWO_IN_A_ROW)["tactic_plans"][:20]}, 422, "cut short"),
        ({}, 422, "Name a tactic"),
    ],
)
def test_a_link_that_names_no_tactic_here_says_why(client, link, status, words):
    reply = client.get(f"{GAME}/tactics/members", params=GALLERY | link)
    assert (reply.status_code, reply.json()["error"]["field"]) == (status, "tactic_plans")
    assert words in reply.json()["error"]["message"]

"""A server that others can reach."""

import io
import json
import re

import pytest
from PIL import Image

from statefold.server.access import GUESSES_A_MINUTE
from support.commands import run
from support.server import KEEPER, TOKEN, packed, serving

PUBLIC = "https://school.example/maths/statefold"
EVERYWHERE = ("--host", "0.0.0.0")
MINE = {"document": {"name": "mine"}}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory):
    home = tmp_path_factory.mktemp("hosted") / "home"
    with serving(home, STATEFOLD_TOKEN=TOKEN, STATEFOLD_PUBLIC_URL=PUBLIC) as server:
        yield server


@pytest.mark.parametrize(
    ("arguments", "environment", "words"),
    [
        (EVERYWHERE, {}, "--no-token"),
        ((), {"STATEFOLD_PUBLIC_URL": PUBLIC}, "--no-token"),
        (EVERYWHERE, {"STATEFOLD_TOKEN": "short"}, "STATEFOLD_TOKEN must be 12 to 200"),
        ((), {"STATEFOLD_PUBLIC_URL": "school.example"}, "an address such as"),
        ((), {"STATEFOLD_MAX_CACHE": "lots"}, "a size such as"),
        ((), {"STATEFOLD_DATABASE_URL": "mysql://me:secret@db/x"}, "must begin with sqlite:/// or postgresql://"),
        ((), {"STATEFOLD_DATABASE_URL": "postgresql://me:a@secret@127.0.0.1:1/x"}, "as %40"),
    ],
)
def test_it_will_not_start_unguarded_or_set_up_wrongly(arguments, environment, words):
    refused = run("serve", "--port", "0", "--no-browser", *arguments, **environment)
    assert (refused.returncode, words in refused.stderr) == (2, True)
    assert not re.search("short|secret@", refused.stderr)


def test_a_flag_opens_it_to_all_within_its_limits(tmp_path):
    limits = {"STATEFOLD_MAX_JOBS": "1", "STATEFOLD_RATE_LIMIT": "30"}
    with serving(tmp_path / "home", arguments=[*EVERYWHERE, "--no-token", "--no-worker"], **limits) as server:
        client = server.client
        assert client.post("/api/works/recipe", json=MINE).status_code == 200
        same, other = ({"game": game} for game in ("tic-tac-toe", "pong-hau-ki"))
        assert [client.post("/api/jobs", json=job).status_code for job in (same, same)] == [200, 200]
        full = client.post("/api/jobs", json=other)
        hurried = next(reply for _ in range(99) if (reply := client.get("/api/games")).status_code != 200)
        for reply, words in ((full, "queue is full"), (hurried, "Too many requests")):
            assert (reply.status_code, reply.json()["error"]["code"]) == (429, "busy")
            assert words in reply.text
            assert 1 <= int(reply.headers["retry-after"]) <= 5
        assert client.get("/api/health").status_code == 200
        assert client.get("/api/games", headers={"x-forwarded-for": "192.0.2.7"}).status_code == 200


def test_anyone_browses_and_folds_but_only_the_token_saves(hosted):
    client = hosted.client
    recipe = packed(
        json.dumps(
            {
                "name": "r",
                "steps": [{"name": "s", "patterns": "p"}],
                "patterns": {"p": {"collapse": "mark", "label": "P"}},
            }
        ).encode()
    )
    assert hosted.compute(game="pong-hau-ki", recipe=recipe)["state"] == "done"
    assert client.post("/api/readings/recipe", content="name: mine").status_code == 200
    entry = client.post("/api/works/recipe", json=MINE, headers=KEEPER).json()
    for headers in (
        {},
        {"authorization": "Bearer wrong"},
        {"authorization": f"Basic {TOKEN}"},
        {"authorization": "Bearer é".encode()},
    ):
        assert client.get("/api/access", headers=headers).json() == {
            "guarded": True,
            "may_save": False,
            "max_file": 100_000_000,
            "is_owner": False,
        }
        assert client.post("/api/works/recipe", json={"document": {"name": "b"}}, headers=headers).status_code == 401
        assert (
            client.delete("/api/works/recipe/mine", params={"revision": entry["revision"]}, headers=headers).status_code
            == 401
        )
    assert client.get("/api/works/recipe").json()["works"][0] == entry
    assert (
        client.delete("/api/works/recipe/mine", params={"revision": entry["revision"]}, headers=KEEPER).status_code
        == 200
    )


def test_guessing_the_token_is_slowed(hosted):
    def guess(token):
        return hosted.client.get(
            "/api/access", headers={"authorization": f"Bearer {token}", "x-forwarded-for": "192.0.2.9"}
        ).status_code

    assert [guess(number) for number in range(GUESSES_A_MINUTE)] == [200] * GUESSES_A_MINUTE
    assert 429 in [guess(number) for number in range(20)]
    assert guess(TOKEN) == 429


def test_logs_are_json_and_hold_no_token(hosted):
    hosted.client.get(f"/api/jobs/{TOKEN}?token={TOKEN}", headers=KEEPER)
    assert hosted.compute(game="tic-tac-toe")["state"] == "done"
    assert all({"time", "level", "event"} <= json.loads(line).keys() for line in hosted.log.read_text().splitlines())
    assert {"path": "/api/jobs/***", "status": 404} in [
        {f: line[f] for f in ("path", "status")} for line in hosted.events("request")
    ]
    assert TOKEN not in hosted.log.read_text()


@pytest.mark.parametrize("prefix", ["", "/maths/statefold"], ids=["taken off", "passed on"])
def test_a_proxys_prefix(hosted, prefix):
    client = hosted.client
    page = client.get(f"{prefix}/games/tic-tac-toe", headers={"host": "school.example"}).text
    assert '<base href="/maths/statefold/"' in page
    assert client.get(prefix + re.search(r'src="\.(/assets/[^"]+)"', page)[1]).status_code == 200
    assert client.get(f"{prefix}/openapi.json").json()["servers"] == [{"url": "/maths/statefold"}]
    origins = ("https://school.example", "https://other.example")
    assert [client.get(f"{prefix}/api/games", headers={"origin": each}).status_code for each in origins] == [200, 403]
    assert client.get(f"{prefix}/api/games", headers={"sec-fetch-site": "cross-site"}).status_code == 403


def test_the_content_security_policy(hosted):
    for path in ("/", "/docs", "/api/games", "/api/nothing", "/games/tic-tac-toe", "/games/tic-tac-toe?embed=on"):
        policy = hosted.client.get(path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert not re.search(r"'unsafe-|\*|https?:", policy)
        assert ("frame-ancestors 'none'" in policy) != ("embed" in path)


def test_a_pasted_link_previews_with_its_title_and_board(hosted):
    def preview(path):
        return dict(re.findall(r'property="og:([^"]+)" content="([^"]*)"', hosted.client.get(path).text))

    def inked(facts, row, column):
        image = Image.open(io.BytesIO(hosted.client.get(facts["image"].removeprefix(PUBLIC)).content))
        assert image.size == (1200, 630)
        return image.getpixel((600 + 159 * (column - 1), 315 + 159 * (row - 1))) != (255, 255, 255)

    corner, centre = (preview(f"/games/tic-tac-toe?{query}&step=9") for query in ("at=X........", "in=....X....@8"))
    assert corner["title"] == "Tic-tac-toe: O to move"
    assert corner["image"].startswith(f"{PUBLIC}/")
    assert [inked(facts, *cell) for facts in (corner, centre) for cell in ((0, 0), (1, 1))] == [
        True,
        False,
        False,
        True,
    ]
    assert preview("/games/pong-hau-ki/guide")["title"] == "Pong hau k&#x27;i: a guide"
    assert "<script>" not in hosted.client.get('/games/tic-tac-toe?at="><script>').text


@pytest.mark.usually_on("postgresql")
def test_warming_and_trimming(store):
    assert "is ready" in store.run("warm", "pong-hau-ki").stdout
    with store.serving(arguments=["--no-worker"]) as server:
        guide = "/api/games/pong-hau-ki/guide"
        assert server.client.get(guide).status_code == 200
        listed = json.loads(store.run("cache", "--json", STATEFOLD_MAX_CACHE="1.5 GB").stdout)
        assert {each["kind"] for each in listed["results"]} == {"space", "folding", "study"}
        assert (listed["bytes"], listed["max_bytes"]) == (sum(each["bytes"] for each in listed["results"]), 1.5e9)
        assert "0 B in all" in store.run("cache", "--trim", "0").stdout
        assert (server.client.get(guide).status_code, list(store.home.glob("copies/*"))) == (409, [])

"""Reading other Statefolds' links, and what publishing refuses. The files themselves are tried in `journeys/`."""

import json
from pathlib import Path

import httpx
import pytest
from typer.testing import CliRunner

from statefold.cli import folding
from statefold.cli.main import app
from statefold.links import local_link
from support.commands import run

PASTED = json.loads((Path(__file__).parent.parent / "support" / "pasted_links.json").read_text())


@pytest.mark.parametrize(("pasted", "link"), PASTED)
def test_a_pasted_link_is_read_from_its_page_on(pasted, link):
    assert local_link(pasted) == link


def test_open_shows_a_link_on_its_own_server(monkeypatch):
    opened = []
    monkeypatch.setattr(folding, "open_in_browser", lambda path, wait: opened.append(path))
    done = CliRunner().invoke(app, ["open", "https://elsewhere.example/class/games/hex-3/gallery?step=2"])
    assert (done.exit_code, opened) == (0, ["/games/hex-3/gallery?step=2"])


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        (["tic-tac-toe", "--step", "99"], "no step 99"),
        (["tic-tac-toe", "--group", "X........@1"], "made no group"),
        (["tic-tac-toe", "--where", "colour=red"], "colour"),
        (["/games/tic-tac-toe", "--step", "1"], "takes no option"),
        (["https://elsewhere.example/about"], "not a link to a page"),
        (["--tour", "chapter-4"], "chapter-3"),
        ([], "Name a game"),
    ],
)
def test_the_command_says_what_is_wrong_and_writes_nothing(tmp_path, arguments, fault):
    done = run("publish", *arguments, "--output", tmp_path / "page.html")
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert fault in done.stderr


@pytest.mark.parametrize("link", ["/design", "/games/tic-tac-toe/learners", "/games/tic-tac-toe?tour=1.x", "x"])
def test_the_route_refuses_what_no_file_can_hold(server, link):
    reply = httpx.post(f"{server.url}/api/publications", json={"link": link}, trust_env=False)
    assert (reply.status_code, reply.json()["error"]["code"]) == (422, "bad-input")

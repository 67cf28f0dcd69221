"""Every command of the docs, for people and for programs."""

import json
import os
import re
import signal
from pathlib import Path

import pytest

from statefold.cli import main
from support.commands import Command, run
from support.server import wait_for

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = {name: main.load_command(name) for name in main.COMMANDS}
GAME = "pong-hau-ki"
ARGUMENTS = {
    "games": [],
    "steps": [GAME],
    "labels": [GAME],
    "concepts": ["tic-tac-toe", "--where", "pattern=fork"],
    "tactics": ["tic-tac-toe", "--made", "--where", "pattern=fork"],
    "strategy": [GAME, "--effort", "1"],
    "guide": ["tic-tac-toe", "--effort", "5"],
    "value": [GAME],
    "learn": ["slim", "tic-tac-toe", "--contests", "3"],
    "import": ["{folder}/graph.dot"],
    "levels": ["{folder}/level.xsb"],
    "export": [GAME],
    "table": [GAME, "--output", "{folder}/table.csv"],
    "audit": ["tic-tac-toe", "{folder}/policy.csv", "--from", "XOXOXO..."],
    "publish": ["tic-tac-toe", "--group", "XOXOX....@2", "--output", "{folder}/page.html"],
    "warm": [GAME],
    "cache": [],
    "backup": ["{folder}/backup.json"],
    "restore": ["{folder}/empty.json"],
}
OTHER_GAMES = {"guide": ["{folder}/graph.dot"]}
"""For fields that a game of two players does not have."""
ENDLESS = {"serve": ["--port", "0", "--no-browser"], "open": [GAME], "worker": []}


def documented(name):
    """The command's row in a table of the docs."""
    text = (DOCS / "reference.md").read_text() + (DOCS / "hosting.md").read_text()
    return re.search(rf"^\| `statefold {name}\b.*", text, re.MULTILINE)[0]


def fields(value):
    if isinstance(value, dict):
        return set(value).union(*map(fields, value.values()))
    return set().union(*map(fields, value)) if isinstance(value, list) else set()


def takes_json(name):
    return any("--json" in parameter.opts for parameter in COMMANDS[name].params)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    (folder / "graph.dot").write_text("digraph { a -> b -> c }")
    (folder / "policy.csv").write_text("position,move\nXOXOXO...,b1\nXOXOXO.X.,a1\nXOXOXOOX.,c1\n")
    (folder / "level.xsb").write_text("#####\n#@$.#\n#####\n")
    assert run("backup", folder / "empty.json", STATEFOLD_HOME=str(folder / "home")).returncode == 0
    return folder


def test_every_command_is_run_here():
    assert {*ARGUMENTS, *ENDLESS} == set(COMMANDS)


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_command_answers_with_and_without_json(name, folder):
    arguments = [name, *(each.format(folder=folder) for each in ARGUMENTS[name])]
    plain = run(*arguments)
    assert plain.returncode == 0, plain.stderr
    assert plain.stdout or name in ("backup", "table", "publish")
    done = run(*arguments, "--json")
    promised = set(re.findall(r'"(\w+)"', documented(name)))
    if takes_json(name):
        assert done.returncode == 0, done.stderr
        others = [run(name, each.format(folder=folder), "--json").stdout for each in OTHER_GAMES.get(name, [])]
        assert promised <= fields([json.loads(each) for each in (done.stdout, *others)])
    else:
        assert (done.returncode, promised) == (2, set())
        assert "No such option" in done.stderr


@pytest.mark.thorough
@pytest.mark.parametrize("name", ENDLESS)
def test_a_command_that_serves_stops_at_ctrl_c(name, tmp_path):
    log = tmp_path / "log"
    log.touch()
    environment = dict(os.environ) | {
        "STATEFOLD_HOME": str(tmp_path / "home"),
        "STATEFOLD_LOG_LEVEL": "info",
        "BROWSER": "/bin/true",
    }
    command = Command([name, *ENDLESS[name]], environment, output=log, errors=log)
    wait_for(lambda: command.poll() is not None or re.search("http://|worker started", log.read_text()))
    assert command.poll() is None, log.read_text()
    command.send_signal(signal.SIGINT)
    assert command.wait(60) in (0, 130)
    assert "Traceback" not in log.read_text()
    assert run(name, *ENDLESS[name], "--json").returncode == 2

import socket

import pytest
from typer.testing import CliRunner

import statefold
from statefold.cli.main import app
from support.commands import as_json, run


def test_games():
    names = {game["name"] for game in as_json("games")["games"]}
    assert names >= {"tic-tac-toe", "lose-tic-tac-toe", "pong-hau-ki", "five-mens-morris", "six-mens-morris"}


def test_steps():
    steps = as_json("steps", "tic-tac-toe", "--from", "xox/o../...", "--symmetry", "off", "--recipe", "default")[
        "steps"
    ]
    assert [(step["name"], step["positions"], step["edges"]) for step in steps][:2] == [
        ("Unfolded", 85, 143),
        ("Goal 1", 58, 69),
    ]


def test_labels():
    assert as_json("labels", "pong-hau-ki", "--visible", "--symmetry", "off")["labels"][0] == {
        "name": "avoidance.forced.second.1.block",
        "text": "Forced avoidance of a one-move win for white",
        "pattern": "avoidance",
        "variant": "forced",
        "winner": "second",
        "depth": 1,
        "win_kind": "block",
        "count": 2,
    }


def test_value():
    found = as_json("value", "tic-tac-toe", "XOXO.....")
    assert (found["value"], found["plies"]) == ("win", 3)
    assert found["moves"][0] == {"move": "b2", "position": "XOXOX....", "value": "win", "plies": 3, "verdict": None}
    assert [(move["value"], move["plies"]) for move in found["moves"][2:]] == [
        ("draw", None),
        ("draw", None),
        ("loss", 4),
    ]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["games"], "42,372,745"),
        (["steps", "tic-tac-toe"], "2,096"),
        (["labels", "tic-tac-toe"], "Fork to a one-move win for X"),
        (["value", "lose-tic-tac-toe"], "X to move, a draw"),
    ],
)
def test_tables_for_people(arguments, expected):
    assert expected in run(*arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["steps", "tictactoe"], {}, "Did you mean 'tic-tac-toe'?"),
        (["steps", "missing.yaml"], {}, "Cannot read missing.yaml"),
        (["steps", "long" * 100 + ".json"], {}, "Cannot read long"),
        (["export", "tic-tac-toe", "-o", "long" * 100 + ".dot"], {}, "Cannot write long"),
        (["steps", "tic-tac-toe", "--symmetry", "maybe"], {}, "maybe"),
        (["steps", "tic-tac-toe", "--recipe", "fancy"], {}, "no recipe called 'fancy'"),
        (["value", "tic-tac-toe", "XXXXXXXXX"], {}, "cannot arise"),
        (["steps", "tic-tac-toe", "--from", "X...O...."], {"STATEFOLD_MAX_POSITIONS": "10"}, "too large"),
        (["steps", "tic-tac-toe"], {"STATEFOLD_MAX_POSITIONS": "lots"}, "must be a whole number"),
        (["steps", "tic-tac-toe"], {"STATEFOLD_DATABASE_URL": "nonsense"}, "STATEFOLD_DATABASE_URL"),
    ],
)
def test_bad_input_exits_2_with_a_message(arguments, environment, message, tmp_path):
    done = run(*arguments, STATEFOLD_HOME=str(tmp_path), **environment)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr


def test_a_title_is_not_read_as_markup(tmp_path):
    (tmp_path / "g.dot").write_text('digraph "[bold]a[/b] :cat:" {1 -> 2}')
    assert "[bold]a[/b] :cat:" in run("import", tmp_path / "g.dot").stdout


def test_a_port_in_use_is_reported():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("serve", "--no-browser", "--port", str(taken.getsockname()[1]))
    assert done.returncode == 2
    assert "--port" in done.stderr


def test_a_scheduler_becomes_a_setting(monkeypatch):
    def refuse(settings, **_):
        raise statefold.StatefoldError(settings.scheduler)

    monkeypatch.setattr("statefold.storage.foldings.FoldingStore", refuse)
    monkeypatch.setenv("STATEFOLD_SCHEDULER", "overridden.invalid:1")
    for compute in statefold.fold, statefold.value:
        with pytest.raises(statefold.StatefoldError, match=r"^tls://given\.invalid:8786$"):
            compute("tic-tac-toe", scheduler="tls://given.invalid:8786")
        with pytest.raises(statefold.BadInputError, match="The scheduler must be an address such as"):
            compute("tic-tac-toe", scheduler="given.invalid:99999")
    done = CliRunner().invoke(app, ["steps", "tic-tac-toe", "--scheduler", "given.invalid:8786"])
    assert str(done.exception) == "given.invalid:8786"


def test_a_scheduler_needs_a_port():
    done = run("worker", "--scheduler", "nowhere.invalid")
    assert (done.returncode, "--scheduler must be an address such as" in done.stderr) == (2, True)

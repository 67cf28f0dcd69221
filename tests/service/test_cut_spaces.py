"""Spaces that the engine cuts: on a cluster, after a stop, and under recipes that need them whole."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import yaml

import statefold
from statefold.engine.folding.loading import built_in_recipe
from statefold.rules.registry import load_game
from statefold.settings import Settings
from statefold.storage.foldings import FoldingSpec, FoldingStore
from support.commands import Command, run
from support.partitions import plain
from support.server import free_port, wait_for

GAME, START = "achi", "B...W...."
LITTLE = "40KB"


def stored(home):
    with closing(FoldingStore(Settings(home=home))) as library:
        return arrays(library.open(FoldingSpec.of(load_game(GAME), START, "on", built_in_recipe("default"))))


def arrays(folded):
    return plain([folded.space, folded.real.keys, folded.real.solution, folded.folding])


@pytest.fixture
def expected(folded):
    return arrays(folded(GAME, START))


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("STATEFOLD_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def cluster(tmp_path):
    """The compose profile's own commands, as plain processes: the scheduler's address, and the workers."""
    services = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]
    port = str(free_port())
    with ExitStack() as stack:

        def start(service):
            program, command, *rest = services[service]["command"]
            arguments = [each.replace("scheduler", "127.0.0.1").replace("8786", port) for each in rest]
            process = subprocess.Popen(
                [Path(sys.executable).parent / program, command, *arguments],
                env=os.environ | {"STATEFOLD_HOME": str(tmp_path / "unused"), "TMPDIR": str(tmp_path)},
                stderr=stack.enter_context((tmp_path / "cluster.log").open("a")),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        start("scheduler")
        yield f"127.0.0.1:{port}", [start("pieces") for _ in range(services["pieces"]["deploy"]["replicas"])]


@pytest.mark.thorough
def test_a_cluster_that_loses_a_worker_gives_the_same_result(expected, empty_home, cluster):
    from distributed import Client

    address, (victim, survivor) = cluster
    with Client(address, timeout=60, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=60)

        def tasks_done():
            return dict(client.run(lambda dask_worker: (os.getpid(), dask_worker.state.executed_count)).values())

        at_the_kill, ticks = {}, []

        def kill_midway(stage, fraction, detail=""):
            ticks.append(detail)
            if ticks.count("Goal 2") == 2 and not at_the_kill:  # the step's tasks are under way
                at_the_kill.update(tasks_done())
                victim.kill()

        statefold.fold(GAME, start=START, scheduler=address, progress=kill_midway)
        assert victim.wait() == -signal.SIGKILL
        assert at_the_kill[victim.pid] > 0
        assert tasks_done()[survivor.pid] > at_the_kill[survivor.pid] + 50
    assert stored(empty_home) == expected


def test_work_goes_on_after_a_kill_and_after_a_cancel(expected, empty_home, monkeypatch):
    monkeypatch.setenv("STATEFOLD_MAX_MEMORY", LITTLE)
    command = Command(["steps", GAME, "--from", START], dict(os.environ))
    wait_for(lambda: list(empty_home.glob("pieces/*/*/StepGroups-1")))
    command.kill()
    assert command.wait() == -signal.SIGKILL

    def written():
        return {path: path.stat().st_mtime_ns for path in empty_home.glob("pieces/*/*/SpaceColumns-")}

    def cancel(stage, fraction, detail=""):
        if detail == "Indexing the groups":
            raise KeyboardInterrupt

    before, when_storing = written(), []
    with pytest.raises(KeyboardInterrupt):
        statefold.fold(GAME, start=START, progress=cancel)
    statefold.fold(GAME, start=START, progress=lambda stage, *_: stage == "storing" and when_storing.append(written()))
    assert len(before) > 8
    assert when_storing[0] == before
    assert not written()
    assert stored(empty_home) == expected


@pytest.mark.parametrize("victim", ["journal", "0/SpaceColumns-"])
def test_damaged_work_is_begun_again(empty_home, monkeypatch, victim):
    def stop(stage, *_):
        if stage == "solving":
            raise KeyboardInterrupt

    monkeypatch.setenv("STATEFOLD_MAX_MEMORY", "5KB")
    with pytest.raises(KeyboardInterrupt):
        statefold.value("hexapawn", progress=stop)
    (path,) = empty_home.glob(f"pieces/*/{victim}")
    path.write_bytes(path.read_bytes().replace(b"1", b"2")[:200] + b"\n")
    if victim != "journal":
        with pytest.raises(statefold.StatefoldError, match="missing or damaged"):
            statefold.value("hexapawn")
    assert statefold.value("hexapawn").value == "loss"


def test_what_needs_the_whole_space_says_so(empty_home, monkeypatch):
    monkeypatch.setenv("STATEFOLD_MAX_MEMORY", "5KB")
    for arguments, cause in (
        (["steps", "pong-hau-ki", "--recipe", "motion"], "is more than a leaf, absorb or mark over children"),
        (["steps", "go-bulky-five"], "Judging life and death"),
        (["learn", "concepts", "hexapawn"], "Training a learner"),
    ):
        done = run(*arguments)
        assert done.returncode == 2
        assert cause in done.stderr
        assert "needs a smaller space" in done.stderr
    assert statefold.value("hexapawn").value == "loss"


def test_a_space_past_the_limit_leaves_nothing_behind(empty_home):
    done = run("steps", "tic-tac-toe", STATEFOLD_MAX_MEMORY="10KB", STATEFOLD_MAX_POSITIONS="400")
    assert (done.returncode, "more than 400 positions" in done.stderr) == (2, True)
    assert not list(empty_home.glob("pieces/*/"))


def test_a_scheduler_that_is_not_there_is_named(empty_home, monkeypatch):
    monkeypatch.setattr("statefold.engine.partitions.executors._CONNECT_SECONDS", 0.2)
    address = f"127.0.0.1:{free_port()}"
    with pytest.raises(statefold.BadInputError, match=f"No Dask scheduler answers at .*{address}"):
        statefold.fold("hexapawn", scheduler=address)

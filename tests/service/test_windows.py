"""What Windows does otherwise, imitated here."""

import asyncio
import mimetypes
import os
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest

import statefold
from statefold.server.app import create_app
from statefold.settings import Settings
from statefold.storage.foldings import FoldingStore

MAPPINGS = Path("/proc/self/maps")


@pytest.fixture
def refusals(monkeypatch, tmp_path):
    """A mapped file can be neither deleted nor replaced. Gives those for which that was tried."""
    if not MAPPINGS.exists():
        pytest.skip("only Linux lists a process's mappings")
    refused = []

    def guarded(change):
        def run(*paths, dir_fd=None):
            folder = "" if dir_fd is None else os.readlink(f"/proc/self/fd/{dir_fd}")
            changed = os.path.join(folder, paths[-1])
            if f" {changed}\n" in MAPPINGS.read_text():
                refused.append(Path(changed).name)
                raise PermissionError(13, "Access is denied", changed)
            return change(*paths) if dir_fd is None else change(*paths, dir_fd=dir_fd)

        return run

    monkeypatch.setattr(os, "unlink", guarded(os.unlink))
    monkeypatch.setattr(os, "replace", guarded(os.replace))
    monkeypatch.setattr("statefold.engine.partitions.array_files._LARGEST_READ_WHOLE", 0)
    monkeypatch.setattr("statefold.storage.copies._LARGEST_READ_WHOLE", 0)
    monkeypatch.setenv("STATEFOLD_HOME", str(tmp_path))
    return refused


@pytest.mark.thorough
@pytest.mark.parametrize(("game", "memory"), [("tic-tac-toe", "60KB"), ("pong-hau-ki", "2KB"), ("hanoi-3", "2KB")])
def test_a_cut_space_changes_no_file_that_it_maps(folded, refusals, monkeypatch, tmp_path, game, memory):
    monkeypatch.setenv("STATEFOLD_MAX_MEMORY", memory)
    steps = statefold.fold(game).steps
    assert refusals == []
    assert steps[0].positions == folded(game).size(0)
    assert steps[-1].positions == folded(game).size(len(steps) - 1)
    assert [path for path in Settings(home=tmp_path).working_folder.iterdir() if path.is_dir()] == []


def test_a_result_that_is_trimmed_while_open_can_be_stored_again(refusals, tmp_path):
    statefold.fold("tic-tac-toe")
    still_open = statefold.fold("tic-tac-toe")
    with closing(FoldingStore(Settings(home=tmp_path))) as library:
        assert library.results.trim(0)
    assert refusals
    assert statefold.fold("tic-tac-toe").steps == still_open.steps


def test_scripts_and_styles_keep_their_types_whatever_the_registry_says(monkeypatch, tmp_path):
    mimetypes.init()
    for suffix in (".js", ".css", ".svg"):
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    transport = httpx.ASGITransport(create_app(Settings(home=tmp_path), worker=False))
    client = httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1")
    page = (Path(statefold.__file__).parent / "pages/index.html").read_text()
    replies = {asset: asyncio.run(client.get(asset)) for asset in re.findall(r'"\.(/assets/[^"]+)"', page)}
    types = {Path(asset).suffix: reply.headers["content-type"].split(";")[0] for asset, reply in replies.items()}
    assert types == {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@pytest.mark.thorough
def test_redirected_output_holds_any_script(tmp_path):
    (tmp_path / "g.dot").write_text('digraph "詰碁" { "始" -> "終" }', encoding="utf-8")

    def run(*arguments):
        command = [sys.executable, "-m", "statefold", *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
        )

    assert "終" in run("value", "g.dot").stdout.decode()
    assert "中" in run("value", "g.dot", "中").stderr.decode()

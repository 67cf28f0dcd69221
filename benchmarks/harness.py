"""What the benchmarks share: a server, a browser, and a way to report."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import httpx
import numpy as np
from playwright.sync_api import Browser, sync_playwright

TOKEN = "a-token-for-benchmarks"


def report(
    what: str, samples: Sequence[float], unit: str, target: float | None = None, *, percentile: int = 50
) -> None:
    value = float(np.percentile(samples, percentile))
    spread = f"{min(samples):.3g} to {max(samples):.3g}, n={len(samples)}"
    verdict = "" if target is None else f"target {target:g}: {'met' if value <= target else 'MISSED'}"
    print(f"  {what:<58}{value:8.3g} {unit:<3} ({spread}) {verdict}", flush=True)


def environment(home: Path, **more: str) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith("STATEFOLD_")}
    return kept | {"STATEFOLD_HOME": str(home)} | more


def compute(client: httpx.Client, **request: object) -> None:
    job = client.post("/api/jobs", json=request).json()
    while job["state"] in ("queued", "running"):
        time.sleep(0.02)
        job = client.get(f"/api/jobs/{job['id']}").json()
    assert job["state"] == "done", job


@contextmanager
def running(home: Path, *, hosted: bool = False, **more: str) -> Iterator[tuple[subprocess.Popen[bytes], httpx.Client]]:
    """With `hosted`, it has a token, limits and logs, as behind a proxy."""
    command = [sys.executable, "-m", "statefold", "serve", "--port", "0", "--no-browser"]
    log = home.with_suffix(".log")
    more |= {"STATEFOLD_TOKEN": TOKEN, "STATEFOLD_ALLOWED_HOSTS": "localhost"} if hosted else {}
    with log.open("w") as errors, subprocess.Popen(command, env=environment(home, **more), stderr=errors) as process:
        try:
            while not (found := re.search(r"http://[^/]+", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.01)
            with httpx.Client(base_url=found[0], timeout=60, trust_env=False) as client:
                client.get("/api/health")
                yield process, client
        finally:
            process.terminate()


@contextmanager
def serving(home: Path) -> Iterator[httpx.Client]:
    with running(home) as (_, client):
        yield client


@contextmanager
def postgresql() -> Iterator[str]:
    """The URL of an empty database, on the tests' own PostgreSQL."""
    sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
    with import_module("support.databases").Cluster.running() as cluster:
        yield cluster.new_database()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        found = shutil.which("chromium-headless-shell") or shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=found, args=["--disable-background-networking"])

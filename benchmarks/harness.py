"""What the benchmarks share: a server, a browser, and a way to report."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
from playwright.sync_api import Browser, sync_playwright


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
def serving(home: Path) -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "statefold", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, env=environment(home), stderr=subprocess.PIPE, text=True) as process:
        try:
            found = process.stderr and re.search(r"http://[^/]+", process.stderr.readline())
            assert found, "the server did not start"
            with httpx.Client(base_url=found[0], timeout=60, trust_env=False) as client:
                client.get("/api/health")
                yield client
        finally:
            process.terminate()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=found, args=["--disable-background-networking"])

"""The real server, as a process of its own."""

import base64
import os
import re
import signal
import subprocess
import sys
import time
import zlib
from contextlib import contextmanager
from dataclasses import dataclass

import httpx
import psutil

PATIENCE = 120


def packed(data):
    """A document as a link carries it."""
    return "1." + base64.urlsafe_b64encode(zlib.compress(data, wbits=-15)).decode().rstrip("=")


def wait_for(found):
    """The first truthy value of `found()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := found()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.03)
    return value


@dataclass
class Server:
    process: subprocess.Popen
    url: str
    client: httpx.Client

    def job_when(self, job, reached):
        return wait_for(lambda: reached(now := self.client.get(f"/api/jobs/{job['id']}").json()) and now)

    def compute(self, **request):
        job = self.client.post("/api/jobs", json=request).json()
        return self.job_when(job, lambda now: now["state"] not in ("queued", "running"))

    def worker(self):
        (worker,) = psutil.Process(self.process.pid).children()
        return worker


@contextmanager
def serving(home, *, command=(sys.executable, "-m", "statefold"), port=0, cwd=None, **environment):
    log = home.parent / f"{home.name}.log"
    with log.open("w") as errors:
        process = subprocess.Popen(
            [*command, "serve", "--port", str(port), "--no-browser"],
            env=os.environ | {"STATEFOLD_HOME": str(home)} | environment,
            stderr=errors,
            cwd=cwd,
        )
    try:
        wait_for(lambda: process.poll() is not None or "http://" in log.read_text())
        assert process.poll() is None, log.read_text()
        url = re.search(r"http://[^/]+", log.read_text())[0]
        with httpx.Client(base_url=url, timeout=PATIENCE, trust_env=False) as client:
            client.get("/api/health").raise_for_status()
            yield Server(process, url, client)
    finally:
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)
    assert "Traceback" not in log.read_text(), log.read_text()

"""Keeping a worker process running beside the server."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

from statefold.settings import Settings

_RESTART_SECONDS = 1.0
_STOP_SECONDS = 5.0


class Supervisor:
    def __init__(self, settings: Settings, *, low_priority: bool):
        self._low_priority = low_priority
        self._environment = os.environ | settings.environment()
        self._stopping = threading.Event()
        self._replacing = threading.Lock()
        self._process = self._spawn()
        threading.Thread(target=self._watch, daemon=True).start()

    def _spawn(self) -> subprocess.Popen[bytes]:
        # -P: a file in the user's folder that is named like one of our imports must not be run.
        command = [sys.executable, "-P", "-m", "statefold.storage.jobs.worker"]
        if self._low_priority:
            command.append("--low-priority")
        return subprocess.Popen(command, stdin=subprocess.PIPE, bufsize=0, env=self._environment)

    def _watch(self) -> None:
        while not self._stopping.wait(_RESTART_SECONDS):
            with self._replacing:
                if self._process.poll() is not None and not self._stopping.is_set():
                    self._close_input()
                    self._process = self._spawn()

    def _close_input(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def wake_worker(self) -> None:
        """Tell the worker that there is a job. One that misses this finds the job by itself."""
        with self._replacing, suppress(OSError, ValueError):
            assert self._process.stdin
            self._process.stdin.write(b".")

    def stop(self) -> None:
        self._stopping.set()
        with self._replacing:
            self._close_input()
            try:
                self._process.wait(_STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self._process.kill()
                self._process.wait()

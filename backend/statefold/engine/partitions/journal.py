"""The results of the tasks that are done, so that stopped work goes on where it was.

The engine decides everything from those results. So it resumes by starting over, and is handed the
result of each task that it has run before.
"""

import json
import os
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

_FLUSHED = "flushed"


def _boot() -> str:
    """Changes when the machine restarts."""
    with suppress(OSError):
        return Path("/proc/sys/kernel/random/boot_id").read_text()
    return str(round((time.time() - time.monotonic()) / 60))


def _checked(line: bytes) -> tuple[str, Any]:
    checksum, _, entry = line.strip().partition(b" ")
    if int(checksum) != zlib.crc32(entry):
        raise ValueError("damaged")
    name, result = json.loads(entry)
    return name, result


class Journal:
    def __init__(self, folder: Path, terms: str):
        """Work that was begun on other `terms` is begun again. So is work that a power cut stopped, since
        the journal may then be ahead of the files."""
        self._folder = folder
        self._stamp = folder / "stamp"
        self._terms = terms
        self.done: dict[str, Any] = {}
        try:
            if self._stamp.read_text() not in (terms + _boot(), terms + _FLUSHED):
                raise ValueError("not to be trusted")
            lines = (folder / "journal").read_bytes().splitlines(keepends=True)
            whole = [line for line in lines if line.endswith(b"\n")]
            os.truncate(folder / "journal", sum(map(len, whole)))
            self.done = dict(map(_checked, whole))
        except (FileNotFoundError, ValueError):
            shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        self._mark(_boot())

    def _mark(self, state: str) -> None:
        with self._stamp.open("w") as file:
            file.write(self._terms + state)
            file.flush()
            os.fsync(file.fileno())

    def record(self, name: str, result: Any) -> None:
        line = json.dumps([name, result])
        with (self._folder / "journal").open("a") as file:
            file.write(f"{zlib.crc32(line.encode())} {line}\n")
        self.done[name] = json.loads(line)[1]

    def flush(self) -> None:
        """Put everything on the disk, so that the work outlasts a restart of the machine."""
        with suppress(OSError):
            for path in filter(Path.is_file, self._folder.rglob("*")):
                with path.open("r+b") as file:
                    os.fsync(file.fileno())
            self._mark(_FLUSHED)

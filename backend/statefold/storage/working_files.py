"""The folders of working files that cut spaces leave on the disk: listing them, and deleting those not in use."""

import json
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

_ABOUT = "about.json"


@dataclass(frozen=True)
class WorkingFiles:
    folder: Path
    title: str
    space: str | None
    """The key of the space that they are for."""
    bytes: int
    written_at: float


def lock_on(folder: Path) -> FileLock:
    """Whoever works in the folder holds it."""
    return FileLock(f"{folder}.lock")


def describe(folder: Path, *, title: str, space: str) -> None:
    (folder / _ABOUT).write_text(json.dumps({"title": title, "space": space}))


def measure(folder: Path) -> WorkingFiles:
    """Files may come and go meanwhile."""
    about = {}
    with suppress(OSError, ValueError):
        about = json.loads((folder / _ABOUT).read_text())
    size = 0
    written_at = 0.0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                status = Path(parent, name).stat()
                size += status.st_size
                written_at = max(written_at, status.st_mtime)
    return WorkingFiles(folder, about.get("title", "A cut space"), about.get("space"), size, written_at)


def measure_all(parent: Path) -> list[WorkingFiles]:
    return [measure(folder) for folder in parent.glob("*") if folder.is_dir()]


def remove(folder: Path) -> None:
    (folder / "journal").unlink(missing_ok=True)  # first, so that what a stop leaves is not taken for work
    shutil.rmtree(folder, ignore_errors=True)


def remove_if_stopped(folder: Path) -> bool:
    """Says whether it did."""
    with suppress(OSError, Timeout), lock_on(folder).acquire(timeout=0):
        remove(folder)
        return True
    return False


def is_in_use(folder: Path) -> bool:
    with suppress(OSError, Timeout), lock_on(folder).acquire(timeout=0):
        return False
    return True

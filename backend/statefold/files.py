"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

ABANDONED_SECONDS = 600
"""Whatever is unfinished and has not changed for this long is not being written by anybody."""


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` if the block ends well."""
    part = path.with_name(f"{os.urandom(8).hex()}.part")
    try:
        with part.open("xb") as file:
            yield file
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def sync(file: IO[bytes]) -> None:
    """Wait until what is written would survive a loss of power."""
    file.flush()
    os.fsync(file.fileno())

"""The local copies that results are read from. Each is checked before its first use, and again if it changes."""

import os
import time
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
import xxhash

from statefold.kernels import U8
from statefold.store.database import StoreError

_LARGEST_READ_WHOLE = 8 << 20
_STRAY_SECONDS = 600
"""A file this old that belongs to no result is not being written by anybody."""


def checksum(pieces: Iterable[bytes | memoryview]) -> str:
    digest = xxhash.xxh3_64()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()


class Copies:
    def __init__(self, folder: Path):
        self._folder = folder
        self._checked: dict[str, tuple[int, ...]] = {}

    def version(self, key: str) -> tuple[int, ...]:
        """Changes if a copy is altered, replaced or deleted, after which a mapping of it must not be read."""
        try:
            status = (self._folder / key).stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def read(self, key: str, expected: str) -> U8 | None:
        """A copy's bytes, unless it is missing or damaged."""
        if not (signature := self.version(key)):
            return None
        try:
            if signature[1] <= _LARGEST_READ_WHOLE:
                data: U8 = np.frombuffer((self._folder / key).read_bytes(), np.uint8)
                return data if checksum([data.data]) == expected else None
            with (self._folder / key).open("rb") as file:
                # Read rather than mapped, so that checking does not make the whole result resident.
                if self._checked.get(key) != signature and checksum(iter(lambda: file.read(1 << 20), b"")) != expected:
                    return None
                self._checked[key] = signature
                return np.asarray(np.memmap(file, np.uint8, "r"))
        except OSError:
            return None

    def write(self, key: str, pieces: Iterable[bytes | memoryview]) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with NamedTemporaryFile(dir=self._folder, suffix=".part", delete=False) as file:
                try:
                    file.writelines(pieces)
                    file.close()
                    os.replace(file.name, self._folder / key)
                finally:
                    Path(file.name).unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot write to {self._folder}: {error.strerror}.") from error

    def discard(self, key: str) -> None:
        with suppress(OSError):
            (self._folder / key).unlink()

    def sweep(self, kept: Collection[str]) -> None:
        """Delete what a stopped process left, and the copies of results that another machine has trimmed."""
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.name not in kept and time.time() - path.stat().st_mtime > _STRAY_SECONDS:
                    self.discard(path.name)

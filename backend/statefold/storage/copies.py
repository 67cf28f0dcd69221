"""The local copies that results are read from. Each is checked before its first use, and again if it changes."""

import os
import time
from collections import deque
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO

import numpy as np
import xxhash

from statefold.errors import StoreError
from statefold.files import ABANDONED_SECONDS, replacing, sync
from statefold.kernels import U8, AnyArray

_LARGEST_READ_WHOLE = 8 << 20
_LARGEST_CHECKED_BY_ALL = 512 << 20
"""A larger copy takes too long to check in every process, so an empty file beside it says that it is sound."""
_MOST_MARKERS = 1_000
"""How many checked copies a process remembers."""
_MOST_UNSYNCED = 512 << 20
"""A commit to a database on the same disk may have to wait for all of it."""


def checksum(blocks: Iterable[bytes | memoryview]) -> str:
    digest = xxhash.xxh3_64()
    for block in blocks:
        digest.update(block)
    return digest.hexdigest()


def _file_version(status: os.stat_result) -> tuple[int, ...]:
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _marker_name(key: str, version: tuple[int, ...], contents: str) -> str:
    """The name of the empty file which records that this version of a copy has this checksum."""
    return f"{key}.{checksum([repr((version, contents)).encode()])}"


class Copies:
    def __init__(self, folder: Path):
        self._folder = folder
        self._markers = deque[str](maxlen=_MOST_MARKERS)

    def version(self, key: str) -> tuple[int, ...]:
        """Changes if a copy is altered, replaced or deleted, after which a mapping of it must not be read."""
        try:
            return _file_version((self._folder / key).stat())
        except OSError:
            return ()

    def read(self, key: str, expected: str) -> U8 | None:
        """A copy's bytes, unless it is missing or damaged."""
        try:
            with (self._folder / key).open("rb") as file:
                if os.fstat(file.fileno()).st_size > _LARGEST_READ_WHOLE:
                    return np.asarray(np.memmap(file, np.uint8, "r")) if self._is_sound(key, file, expected) else None
                data: U8 = np.frombuffer(file.read(), np.uint8)
                return data if checksum([data.data]) == expected else None
        except OSError:
            return None

    def _is_sound(self, key: str, file: IO[bytes], expected: str) -> bool:
        version = _file_version(os.fstat(file.fileno()))
        marker = _marker_name(key, version, expected)
        if marker not in self._markers and not (self._folder / marker).exists():
            # Read rather than mapped, so that checking does not make the whole result resident.
            if checksum(iter(lambda: file.read(1 << 20), b"")) != expected:
                return False
            self._mark_checked(key, version, expected)
        return True

    def _mark_checked(self, key: str, version: tuple[int, ...], contents: str) -> None:
        marker = _marker_name(key, version, contents)
        self._markers.append(marker)
        if version[1] > _LARGEST_CHECKED_BY_ALL:
            with suppress(OSError):
                (self._folder / marker).touch()

    def write(self, key: str, blocks: Iterable[AnyArray]) -> str:
        """Gives the checksum."""
        digest = xxhash.xxh3_64()
        synced = 0
        written: tuple[int, ...] = ()
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with replacing(self._folder / key) as file:
                for block in blocks:
                    data = block.view(np.uint8).data
                    digest.update(data)
                    file.write(data)
                    if file.tell() > synced + _MOST_UNSYNCED:
                        sync(file)
                        synced = file.tell()
                if file.tell() > _LARGEST_CHECKED_BY_ALL:
                    sync(file)  # or its marker could outlast it
                file.flush()
                written = _file_version(os.fstat(file.fileno()))
        except OSError as error:
            # Windows replaces no file that is mapped, but then the copy that is there may be the same.
            if isinstance(error, PermissionError) and written and self.read(key, digest.hexdigest()) is not None:
                return digest.hexdigest()
            raise StoreError(f"Cannot write to {self._folder}: {error.strerror}.") from error
        # Renaming changes the last of a file's times, and another writer's may have taken the name since.
        version = self.version(key)
        if version[:-1] == written[:-1]:
            self._mark_checked(key, version, digest.hexdigest())
        return digest.hexdigest()

    def discard(self, key: str) -> None:
        with suppress(OSError):
            for path in (*self._folder.glob(f"{key}.*"), self._folder / key):
                path.unlink(missing_ok=True)

    def sweep(self, kept: Collection[str]) -> None:
        """Delete what a stopped process left, and the copies of results that another machine has trimmed."""
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.stem not in kept and time.time() - path.stat().st_mtime > ABANDONED_SECONDS:
                    path.unlink()

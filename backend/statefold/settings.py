"""What the environment configures."""

import logging
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from platformdirs import user_data_path

from statefold.engine.limits import SpaceLimits
from statefold.errors import BadInputError, quoted
from statefold.formats.graph import Limits

_MOST_POSITIONS = 2_000_000_000
"""Nodes are numbered in 32 bits."""
_GRAPH_NODE_BYTES = 300
_SHORTEST_TOKEN = 12
_UNITS = ("B", "KB", "MB", "GB", "TB")


def _whole(most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 12 and 1 <= int(digits) <= most):
            raise ValueError(f"a whole number from 1 to {most:,}, not {quoted(text)}")
        return int(digits)

    return read


def read_size(text: str) -> int:
    """Bytes, from a text such as `500MB`, `1.5 GB` or `2GiB`."""
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) *(?:([KMGT])(I?))?B?", text.strip().upper())
    if not found:
        raise ValueError(f"a size such as 500MB or 10GB, not {quoted(text)}")
    return int(float(found[1]) * (1024 if found[3] else 1000) ** _UNITS.index(f"{found[2] or ''}B"))


def written_size(size: int) -> str:
    power = min((len(str(size)) - 1) // 3, len(_UNITS) - 1)
    return f"{size / 1000**power:.{1 if power else 0}f} {_UNITS[power]}"


def _token(text: str) -> str:
    if not re.fullmatch(rf"[!-~]{{{_SHORTEST_TOKEN},200}}", text):
        raise ValueError(f"{_SHORTEST_TOKEN} to 200 ASCII characters, with no spaces")
    return text


def _public_url(text: str) -> str:
    if not re.fullmatch(
        r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[\w~-][\w.~-]*)*/?", text, re.ASCII | re.IGNORECASE
    ):
        raise ValueError(f"an address such as https://example.org/statefold, not {quoted(text)}")
    return text.rstrip("/")


def read_scheduler(text: str) -> str:
    found = re.fullmatch(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})", text, re.ASCII)
    if not (found and 0 < int(found[1]) < 65536):
        raise ValueError(f"an address such as tcp://localhost:8786, not {quoted(text)}")
    return text


def _log_level(text: str) -> str:
    if text.upper() not in logging.getLevelNamesMapping():
        raise ValueError(f"debug, info, warning or error, not {quoted(text)}")
    return text.upper()


def _setting(default: Any, read: Callable[[str], object], *, secret: bool = False) -> Any:
    return field(default=default, metadata={"read": read}, repr=not secret)


@dataclass(frozen=True)
class Settings:
    """Each is read from the variable of its name, in capitals, after `STATEFOLD_`."""

    home: Path = _setting(user_data_path("statefold", appauthor=False), lambda text: Path(text).expanduser().absolute())  # noqa: RUF009
    database_url: str | None = _setting(None, str, secret=True)
    max_positions: int = _setting(SpaceLimits.positions, _whole(_MOST_POSITIONS))
    max_visitor_positions: int = _setting(5_000_000, _whole(_MOST_POSITIONS))
    max_memory: int = _setting(SpaceLimits.memory, read_size)
    max_file: int = _setting(Limits.file, read_size)
    max_unpacked: int = _setting(Limits.unpacked, read_size)
    max_cache: int = _setting(35_000_000_000, read_size)  # room for the working files of the largest catalogue game
    max_jobs: int = _setting(64, _whole(100_000))
    job_patience: int = _setting(20, _whole(3_600))
    rate_limit: int = _setting(20_000, _whole(100_000_000))
    allowed_hosts: tuple[str, ...] = _setting((), lambda text: tuple(text.lower().replace(",", " ").split()))
    public_url: str | None = _setting(None, _public_url)
    token: str | None = _setting(None, _token, secret=True)
    log_level: str | None = _setting(None, _log_level)
    scheduler: str | None = _setting(None, read_scheduler)

    @classmethod
    def from_environment(cls) -> "Settings":
        given = {}
        for each in fields(cls):
            variable = f"STATEFOLD_{each.name.upper()}"
            if text := os.environ.get(variable, "").strip():
                try:
                    given[each.name] = each.metadata["read"](text)
                except ValueError as error:
                    raise BadInputError(f"{variable} must be {error}.") from None
        return cls(**given)

    def environment(self) -> dict[str, str]:
        """The variables that give a child process these settings."""
        values = {f"STATEFOLD_{each.name.upper()}": getattr(self, each.name) for each in fields(self)}
        return {
            name: ",".join(v) if isinstance(v, tuple) else "" if v is None else str(v) for name, v in values.items()
        }

    @property
    def copies(self) -> Path:
        return self.home / "copies"

    @property
    def working_folder(self) -> Path:
        return self.home / "pieces"

    @property
    def space_limits(self) -> SpaceLimits:
        return SpaceLimits(self.max_positions, self.max_memory)

    @property
    def limits(self) -> Limits:
        """A graph is read whole, however its space is cut."""
        fitting = max(self.max_memory, SpaceLimits.memory) // _GRAPH_NODE_BYTES
        return Limits(self.max_file, self.max_unpacked, min(self.max_positions, fitting))

    @property
    def prefix(self) -> str:
        """The path that a proxy serves Statefold under, or nothing."""
        return urlsplit(self.public_url or "").path

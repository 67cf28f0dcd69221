"""What the environment configures."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, ValidationError, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from statefold.engine.limits import SpaceLimits
from statefold.errors import BadInputError, quoted
from statefold.formats.graph import Limits

LARGE_POSITIONS = 5_000_000
"""A space with more is a large job, which by default a visitor may not start."""
_MOST_POSITIONS = 2_000_000_000
"""Nodes are numbered in 32 bits."""
_GRAPH_NODE_BYTES = 300
_UNITS = ("B", "KB", "MB", "GB", "TB")


def read_size(text: str) -> int:
    """Bytes, from a text such as `500MB`, `1.5 GB` or `2GiB`."""
    found = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) *(?:([KMGT])(I?))?B?", text.strip().upper())
    if not found:
        raise ValueError(f"a size such as 500MB or 10GB, not {quoted(text)}")
    return int(float(found[1]) * (1024 if found[3] else 1000) ** _UNITS.index(f"{found[2] or ''}B"))


def written_size(size: int) -> str:
    power = min((len(str(size)) - 1) // 3, len(_UNITS) - 1)
    return f"{size / 1000**power:.{1 if power else 0}f} {_UNITS[power]}"


def read_scheduler(text: str) -> str:
    found = re.fullmatch(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})", text, re.ASCII)
    if not (found and 0 < int(found[1]) < 65536):
        raise ValueError(f"an address such as tcp://localhost:8786, not {quoted(text)}")
    return text


def _split_hosts(hosts: object) -> object:
    return hosts.lower().replace(",", " ").split() if isinstance(hosts, str) else hosts


def _count(default: int, most: int) -> Any:
    return Field(default, ge=1, le=most, description=f"a whole number from 1 to {most:,}")


_Folder = Annotated[Path, AfterValidator(lambda path: path.expanduser().absolute())]
_Count = Annotated[int, BeforeValidator(lambda value: str(value).replace(",", ""))]
_Size = Annotated[int, BeforeValidator(lambda value: read_size(str(value)))]
_Hosts = Annotated[tuple[str, ...], BeforeValidator(_split_hosts)]
_Url = Annotated[
    str,
    Field(pattern=r"(?i-u)^https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[\w~-][\w.~-]*)*/?$"),
    AfterValidator(lambda url: url.rstrip("/")),
]
_LogLevel = Annotated[Literal["DEBUG", "INFO", "WARN", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(str.upper)]


class Settings(BaseSettings):
    """Each that is not given is read from the variable of its name, in capitals, after `STATEFOLD_`.

    A description says what the value must be. A setting with no `repr` is a secret.
    """

    model_config = SettingsConfigDict(
        env_prefix="STATEFOLD_", enable_decoding=False, validate_default=False, frozen=True
    )

    home: _Folder = user_data_path("statefold", appauthor=False)
    database_url: str | None = Field(default=None, repr=False)
    max_positions: _Count = _count(SpaceLimits.positions, _MOST_POSITIONS)
    max_visitor_positions: _Count = _count(LARGE_POSITIONS, _MOST_POSITIONS)
    max_memory: _Size = SpaceLimits.memory
    max_file: _Size = Limits.file
    max_unpacked: _Size = Limits.unpacked
    max_cache: _Size = 35_000_000_000  # room for the working files of the largest catalogue game
    max_jobs: _Count = _count(64, 100_000)
    job_patience: _Count = _count(20, 3_600)
    rate_limit: _Count = _count(20_000, 100_000_000)
    allowed_hosts: _Hosts = ()
    public_url: _Url | None = Field(default=None, description="an address such as https://example.org/statefold")
    token: str | None = Field(
        default=None, pattern=r"^[!-~]{12,200}$", repr=False, description="12 to 200 ASCII characters, with no spaces"
    )
    log_level: _LogLevel | None = Field(default=None, description="debug, info, warning or error")
    scheduler: Annotated[str, AfterValidator(read_scheduler)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        stripped = {name: value.strip() if isinstance(value, str) else value for name, value in given.items()}
        return {name: value for name, value in stripped.items() if value != ""}

    @classmethod
    def from_environment(cls) -> Self:
        """Raises `BadInputError`, naming the first variable that is wrong."""
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0])
            field = cls.model_fields[name]
            given = f", not {quoted(EnvSettingsSource(cls)()[name])}" if field.repr else ""
            wanted = f"{field.description}{given}" if field.description else problem["ctx"]["error"]
            raise BadInputError(f"STATEFOLD_{name.upper()} must be {wanted}.") from None

    def environment(self) -> dict[str, str]:
        """The variables that give a child process these settings."""
        values = dict(self) | {"allowed_hosts": ",".join(self.allowed_hosts)}
        return {f"STATEFOLD_{name.upper()}": "" if value is None else str(value) for name, value in values.items()}

    def with_log_of_events(self) -> Self:
        """Logs each request and job, unless another level was asked for."""
        return self.model_copy(update={"log_level": self.log_level or "INFO"})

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

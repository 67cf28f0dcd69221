"""What the environment configures."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from statefold.errors import BadInputError, quoted
from statefold.spaces.enumeration import DEFAULT_MAX_POSITIONS

_MOST_POSITIONS = 300_000_000
"""Moves are numbered in 32 bits."""


@dataclass(frozen=True)
class Settings:
    home: Path
    database_url: str | None = None
    max_positions: int = DEFAULT_MAX_POSITIONS
    allowed_hosts: tuple[str, ...] = ()

    @classmethod
    def from_environment(cls) -> "Settings":
        given = os.environ.get("STATEFOLD_MAX_POSITIONS") or str(DEFAULT_MAX_POSITIONS)
        digits = given.strip().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 12 and 1 <= int(digits) <= _MOST_POSITIONS):
            raise BadInputError(
                f"STATEFOLD_MAX_POSITIONS must be a whole number from 1 to {_MOST_POSITIONS:,}, not {quoted(given)}."
            )
        home = os.environ.get("STATEFOLD_HOME")
        return cls(
            home=Path(home).expanduser().absolute() if home else user_data_path("statefold", appauthor=False),
            database_url=os.environ.get("STATEFOLD_DATABASE_URL") or None,
            max_positions=int(digits),
            allowed_hosts=tuple(os.environ.get("STATEFOLD_ALLOWED_HOSTS", "").lower().replace(",", " ").split()),
        )

    def environment(self) -> dict[str, str]:
        """The variables that give a child process these settings."""
        return {
            "STATEFOLD_HOME": str(self.home),
            "STATEFOLD_DATABASE_URL": self.database_url or "",
            "STATEFOLD_MAX_POSITIONS": str(self.max_positions),
            "STATEFOLD_ALLOWED_HOSTS": ",".join(self.allowed_hosts),
        }

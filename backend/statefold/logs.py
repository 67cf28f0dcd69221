"""Logs, as a line of JSON for each event on standard error."""

import json
import logging
import re
from datetime import UTC, datetime

from statefold.settings import Settings

_log = logging.getLogger("statefold")
_PASSWORD = re.compile(r"(://[^:/@\s]*:)[^@\s]+(?=@)")


def event(name: str, level: int = logging.INFO, *, trace: bool = False, **fields: object) -> None:
    """With `trace`, the exception being handled is added."""
    _log.log(level, name, extra={"fields": fields}, exc_info=trace)


class _JsonFormatter(logging.Formatter):
    def __init__(self, token: str | None):
        super().__init__()
        self._token = token

    def _hide_secrets(self, value: object) -> object:
        if not isinstance(value, str):
            return value
        return _PASSWORD.sub(r"\1***", value.replace(self._token, "***") if self._token else value)

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage().strip(),
            **getattr(record, "fields", {}),
            **({"trace": self.formatException(record.exc_info)} if record.exc_info else {}),
        }
        return json.dumps({name: self._hide_secrets(value) for name, value in line.items()})


def start_logging(settings: Settings) -> None:
    """Libraries' warnings take the same form."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter(settings.token))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    _log.setLevel(settings.log_level or logging.WARNING)

"""Recorded replies, in the form that `frontend/src/published/record.ts` reads."""

import base64
import gzip
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from statefold.errors import BadInputError, NotReadyError, TooLargeError
from statefold.server.publishing.agenda import Agenda

T = TypeVar("T")

_BYTES_AS_COSTLY_AS_A_REPLY = 2_000

_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def as_json(reply: object) -> bytes:
    """As the server would send it."""
    return _adapter(type(reply)).dump_json(reply, by_alias=True)


def compressed(data: bytes) -> str:
    """Gzip, and then base 64. So nothing that a user wrote is ever read as markup."""
    return base64.b64encode(gzip.compress(data, mtime=0)).decode()


class RecordedReplies:
    """Replies, by route and parameters."""

    def __init__(self, agenda: Agenda):
        self._agenda = agenda
        self._asked = set[tuple[str, str]]()
        self._replies = defaultdict[str, dict[str, bytes]](dict)
        self._distinct = dict[bytes, bytes]()

    def add(self, route: str, parameters: Mapping[str, object], ask: Callable[[], T], *, cost: float = 1) -> T | None:
        """Record the reply that `ask` gives. None if it has been asked for before, or there is none to be had."""
        key = json.dumps(parameters, sort_keys=True, separators=(",", ":"))
        if (route, key) in self._asked:
            return None
        self._asked.add((route, key))
        try:
            reply = ask()
        except (BadInputError, NotReadyError, TooLargeError):
            self._agenda.spent += 1
            return None
        self._agenda.spent += cost
        text = as_json(reply)
        if text not in self._distinct:
            self._agenda.spent += len(text) / _BYTES_AS_COSTLY_AS_A_REPLY
        self._replies[route][key] = self._distinct.setdefault(text, text)
        return reply

    def texts(self, route: str) -> set[bytes]:
        return set(self._replies.get(route, {}).values())

    def sections(self) -> Iterator[tuple[str, str]]:
        """For each route, lines of JSON: first each request's parameters and line, and then the replies."""
        for route, replies in self._replies.items():
            # Replies about one position are much alike, and compress well only if they stand together.
            keys = sorted(replies)
            lines = {text: line for line, text in enumerate(dict.fromkeys(map(replies.__getitem__, keys)), 1)}
            index = ",".join(f"[{key},{lines[replies[key]]}]" for key in keys)
            yield route, compressed(b"\n".join([f"[{index}]".encode(), *lines]))

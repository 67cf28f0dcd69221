"""Finding the line of a value in a JSON file, which the parser does not give."""

import json
import re
from collections.abc import Iterator
from typing import Any

from statefold.formats.text import File

JsonPath = tuple[str | int, ...]
"""Fields of objects and places in lists, from the top."""

_GAP = re.compile(r"[\s,:]*")


def _members(text: str, start: int) -> Iterator[tuple[Any, int]]:
    """What the list or object at `start` holds, with offsets. An object's names and values alternate."""
    decoder = json.JSONDecoder(parse_int=str)
    position = start + 1
    while (gap := _GAP.match(text, position)) and text[gap.end()] not in "]}":
        value, position = decoder.raw_decode(text, gap.end())
        yield value, gap.end()


def line_of(file: File, path: JsonPath) -> int:
    """The line of the value that a path leads to, or of the last one on its way that exists."""
    text = file.text
    position = len(text) - len(text.lstrip())
    for step in path:
        members = _members(text, position)
        if isinstance(step, int):
            position = [offset for _, offset in members][step]
        elif text[position] == "{":
            position = {name: offset for (name, _), (_, offset) in zip(members, members, strict=True)}.get(
                step, position
            )
    return file.line_at(position)

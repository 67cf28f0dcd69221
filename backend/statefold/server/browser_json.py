"""Documents as data that means the same once a browser has parsed it."""

import re
from typing import Any

from statefold.documents import Document, as_data
from statefold.rules.game_files.definition import GameDefinition

_NO_INDEX = 2**32 - 1


def _index(name: str) -> int:
    return min(int(name), _NO_INDEX) if re.fullmatch("0|[1-9][0-9]*", name) else _NO_INDEX


def browser_data(document: Document) -> dict[str, Any]:
    """JavaScript puts keys that are whole numbers first, and in order. A game's start must follow its points."""
    data = as_data(document)
    if isinstance(document, GameDefinition) and document.start:
        names = list(document.board.points)
        cells, colon, rest = document.start.partition(":")
        cells = re.sub(r"[\s/]", "", cells).replace("\N{HORIZONTAL ELLIPSIS}", "...")
        ordered = sorted(names, key=_index)
        if ordered != names and len(cells) == len(names):
            data["board"]["points"] = {name: data["board"]["points"][name] for name in ordered}
            data["start"] = "".join(cells[names.index(name)] for name in ordered) + colon + rest
    return data

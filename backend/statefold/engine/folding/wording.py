"""Filling in the text of labels and steps. A template substitutes fields, and does nothing else."""

import re
from collections.abc import Iterable, Mapping

from statefold.errors import no_such
from statefold.wording import capital, number

_FIELD = re.compile(r"\{([^{}]*)\}")

LABEL_FIELDS = ("win", "winner", "mover", "opponent", "depth", "moves", "label", "caption")
SHARED_FIELDS = ("shared", "briefly")
"""For a merge or a contraction: what its positions share, in full and in a few words."""
STEP_FIELDS = ("round", "moves", "win")


def check_template(template: str, fields: Iterable[str]) -> str:
    for name in _FIELD.findall(template):
        if name not in fields:
            raise no_such("field", name, fields)
    return template


def fill(template: str, values: Mapping[str, str]) -> str:
    return _FIELD.sub(lambda found: values[found[1]], template)


def sentence(template: str, values: Mapping[str, str]) -> str:
    """The filled template, with a capital if it starts with a field."""
    text = fill(template, values)
    return capital(text) if template.startswith("{") else text


def moves_phrase(count: int) -> str:
    """'one move', 'two moves', ..."""
    return f"{number(count)} move{'' if count == 1 else 's'}"


def win_phrase(depth: int, kind: str | None = None) -> str:
    """'an immediate win', 'a one-move win', 'an 18-move capture win', ..."""
    length = f"{number(depth)}-move" if depth else "immediate"
    article = "an" if depth in (0, 11, 18) or str(depth).startswith("8") else "a"
    return " ".join(filter(None, (article, length, kind, "win")))

"""A space on a workshop's desks: laying its pieces out, and joining them again."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from statefold.arrays import offsets_of
from statefold.kernels import I64, AnyArray
from statefold.pieces.workshop import Desk, Workshop, saved
from statefold.spaces.source import Source
from statefold.spaces.space import Counting, Space

_COLUMNS = ("starts", "tier_offsets", "offsets", "targets", "movers", "endings")


def whole(space: Space, source: Source | None = None) -> Workshop:
    """A space as one piece."""
    return Workshop(Desk(space=space, source=source, outline=space))


def outline_of(workshop: Workshop) -> Space:
    """The space's players, traits and attributes' values. It may have no nodes."""
    outline: Space = workshop.desk.kept["outline"]
    return outline


def save_piece(desk: Desk, space: Space) -> None:
    desk.save(
        "space",
        **{name: getattr(space, name) for name in _COLUMNS},
        **{f"weights {name}": counting.weights for name, counting in space.countings.items()},
        **{f"repeats {name}": counting.repeats for name, counting in space.countings.items()},
        **{f"codes {name}": attribute.codes for name, attribute in space.attributes.items()},
    )


def _filled(outline: Space, column: Callable[[str], AnyArray]) -> Space:
    columns: dict[str, Any] = {name: column(name) for name in _COLUMNS}
    return replace(
        outline,
        **columns,
        countings={name: Counting(column(f"weights {name}"), column(f"repeats {name}")) for name in outline.countings},
        attributes={name: replace(each, codes=column(f"codes {name}")) for name, each in outline.attributes.items()},
    )


def space_on(desk: Desk) -> Space:
    space: Space = (
        desk.kept["space"] if "space" in desk.kept else _filled(desk.kept["outline"], desk.load("space").__getitem__)
    )
    return space


def source_on(desk: Desk) -> Source:
    return desk.kept.get("source") or Source(desk.kept["classes"].game, desk.load("keys")["keys"])


def joined_space(workshop: Workshop) -> tuple[Space, I64]:
    """The space and its keys, for the store to read a piece at a time."""
    moves = offsets_of(np.array([len(space_on(desk).targets) for desk in workshop.desks()]))

    def column(name: str) -> AnyArray:
        read = saved("space", name)
        if name == "offsets":
            return workshop.joined_offsets(read)
        if name == "tier_offsets":
            parts = [read(desk).copy() for desk in workshop.desks()]
            return sum((np.pad(part, (0, len(parts[-1]) - len(part)), "edge") for part in parts), np.zeros(1, np.int64))
        if name.startswith("repeats "):
            return workshop.joined(read, lambda desk, repeats: repeats + moves[desk.number])
        return workshop.joined(read, Desk.numbered if name in ("starts", "targets") else None)

    return _filled(outline_of(workshop), column), workshop.joined(saved("keys", "keys"))

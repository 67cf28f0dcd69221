"""The graph that a Python function's moves make."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from statefold.errors import BadInputError, TooLargeError
from statefold.games.imported.choices import ends_play
from statefold.graphs.graph import Column, Graph
from statefold.graphs.networks import distinct_names

Moves = Callable[[Any], Iterable[Any] | Mapping[Any, Any]]
Reading = Callable[[Any], object]


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _column(values: Iterable[object]) -> Column:
    return Column.of(map(_text, values))


def explored(start: Hashable, moves: Moves, attributes: Mapping[str, Reading], limit: int) -> Graph:
    """A position whose `outcome` ends play is not asked for its moves."""
    numbers: dict[Hashable, int] = {}
    positions: list[Hashable] = []

    def number(position: Hashable) -> int:
        try:
            found = numbers.setdefault(position, len(numbers))
        except TypeError:
            kind = type(position).__name__
            raise BadInputError(f"A position must be hashable, and this {kind} is not. Use tuples or text.") from None
        if found == len(positions):
            positions.append(position)
        if len(positions) > limit:
            raise TooLargeError(
                f"This space is too large: it has more than {limit:,} positions. The search stopped after following "
                f"{len(targets):,} moves. Start from a later position, or raise STATEFOLD_MAX_POSITIONS, "
                "or past ten million STATEFOLD_MAX_MEMORY."
            )
        return found

    sources, targets, labels = list[int](), list[int](), list[object]()
    movers: set[str] = set()
    number(start)
    for source, position in enumerate(positions):
        mover, outcome = (
            _text(attributes[name](position)) if name in attributes else None for name in ("mover", "outcome")
        )
        if mover:
            movers.add(mover.lower())
        children = () if outcome and ends_play(outcome, movers) else moves(position)
        if not isinstance(children, Iterable) or isinstance(children, str):
            kind = type(children).__name__
            raise BadInputError(f"`moves` must give a list or dict of positions, but gave a {kind} for {position!r}.")
        for label, child in children.items() if isinstance(children, Mapping) else ((None, each) for each in children):
            targets.append(number(child))
            sources.append(source)
            labels.append(label)
    return Graph(
        distinct_names(positions),
        np.array(sources, np.int32),
        np.array(targets, np.int32),
        np.ones(len(targets), np.bool_),
        {name: _column(map(read, positions)) for name, read in attributes.items()},
        {"label": _column(labels)} if any(label is not None for label in labels) else {},
        starts=(0,),
    )

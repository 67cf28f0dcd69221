"""The graph that a Python function's moves make."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from statefold.errors import BadInputError
from statefold.formats.graph import Column, Graph
from statefold.formats.networkx_graphs import distinct_names
from statefold.rules.graphs.budget import Budget
from statefold.rules.graphs.choices import Numbers
from statefold.rules.graphs.play import ends_play

Moves = Callable[[Any], Iterable[Any] | Mapping[Any, Any]]
Reading = Callable[[Any], object]


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _list_moves(moves: Moves, position: Hashable) -> Iterable[tuple[object, Any]]:
    children = moves(position)
    if not isinstance(children, Iterable) or isinstance(children, str):
        kind = type(children).__name__
        raise BadInputError(f"`moves` must give a list or dict of positions, but gave a {kind} for {position!r}.")
    return children.items() if isinstance(children, Mapping) else ((None, child) for child in children)


class _PositionNumbering:
    """Positions, numbered in the order that they are met."""

    def __init__(self) -> None:
        self.listed: list[Hashable] = []
        self.numbers: dict[Hashable, int] = {}

    def number(self, position: Hashable) -> int:
        try:
            found = self.numbers.setdefault(position, len(self.listed))
        except TypeError:
            kind = type(position).__name__
            raise BadInputError(f"A position must be hashable, and this {kind} is not. Use tuples or text.") from None
        if found == len(self.listed):
            self.listed.append(position)
        return found


def explore(
    start: Hashable,
    moves: Moves,
    attributes: Mapping[str, Reading],
    budget: Budget,
    *,
    numbers: Numbers | None = None,
    visit: Callable[[Any], None] = lambda position: None,
) -> Graph:
    """Search breadth first, and `visit` each position in the order of the nodes.

    A position whose `outcome` ends play is not asked for its moves.
    """
    positions = _PositionNumbering()
    sources = array("i")
    targets = array("i")
    label_codes = array("i")
    labels: dict[str, int] = {}
    movers: set[str] = set()

    def read(name: str, position: Hashable) -> str:
        return _text(attributes[name](position)) or "" if name in attributes else ""

    positions.number(start)
    at_start = read("outcome", start)
    try:
        for source, position in enumerate(positions.listed):
            visit(position)
            budget.check(len(positions.listed), len(sources))
            mover = read("mover", position) if len(movers) <= 2 else ""
            if mover:
                movers.add(mover)
            outcome = read("outcome", position)
            if outcome and ends_play(outcome, movers, at_start=at_start, numbers=numbers):
                continue
            for label, child in _list_moves(moves, position):
                targets.append(positions.number(child))
                budget.check(len(positions.listed), len(sources))
                sources.append(source)
                label_codes.append(-1 if label is None else labels.setdefault(str(label), len(labels)))
        positions.numbers.clear()
        return Graph(
            distinct_names(positions.listed),
            np.array(sources, np.int32),
            np.array(targets, np.int32),
            np.ones(len(targets), np.bool_),
            {name: Column.of(map(_text, map(reading, positions.listed))) for name, reading in attributes.items()},
            {"label": Column(tuple(labels), np.array(label_codes, np.int32))} if labels else {},
            starts=(0,),
        )
    finally:  # A notebook keeps the last error's frames, and would keep these with them.
        positions.numbers.clear()
        positions.listed.clear()
        labels.clear()
        del sources[:], targets[:], label_codes[:]

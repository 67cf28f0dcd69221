"""What a person says a graph's attributes mean, and the name that carries that."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field, StringConstraints

from statefold import outcomes
from statefold.documents import Document
from statefold.errors import BadInputError, no_such, quoted
from statefold.graphs.graph import Column, Graph
from statefold.kernels import U8
from statefold.links import PACKED, packed, unpacked

PREFIX = "graph-"
MOST_STARTS = 1_000
Text = Annotated[str, StringConstraints(max_length=2_000)]

_OPEN = ("", "no", "false", "none", "null", "open", "0")
_DRAWN = ("draw", "drawn", "tie", "1/2-1/2")
_WON, _LOST = ("win", "won", "goal", "solved", "yes", "true", "1"), ("loss", "lose", "lost", "failed", "-1")
_SEATS = {"first": 0, "1-0": 0, "second": 1, "0-1": 1}


class Choices(Document):
    """An attribute that is left out is found by its usual name. An empty one means that there is none."""

    starts: list[Text] = Field(default=[], max_length=MOST_STARTS)
    mover: Text | None = None
    outcome: Text | None = None
    caption: Text | None = None


def reference_to(hashed: str, choices: Choices) -> str:
    return PREFIX + hashed + ("" if choices == Choices() else "-" + packed(choices).removeprefix(PACKED))


def parts_of(reference: str) -> tuple[str, Choices]:
    hashed, _, rest = reference.removeprefix(PREFIX).partition("-")
    return hashed, unpacked(PACKED + rest, Choices, "graph's settings") if rest else Choices()


def attribute_called(graph: Graph, wanted: str | None, usual: str, field: str) -> str | None:
    """Letter case is overlooked, where that leaves no doubt."""
    name = usual if wanted is None else wanted
    alike = [name] if name in graph.node_attributes else [n for n in graph.node_attributes if n.lower() == name.lower()]
    if wanted and len(alike) != 1:
        raise no_such("attribute of the nodes", wanted, graph.node_attributes, field=field)
    return alike[0] if name and len(alike) == 1 else None


@dataclass(frozen=True)
class Play:
    """Who moves at each node, and how play ends there."""

    players: tuple[str, ...]
    """Two, or none if nobody is said to move."""
    movers: U8
    endings: U8


def _players(graph: Graph, name: str, column: Column) -> tuple[str, ...]:
    codes, firsts = np.unique(column.codes[column.codes >= 0], return_index=True)
    seen = [column.values[code] for code in codes[np.argsort(firsts)].tolist() if column.values[code]]
    players = graph.players if set(seen) <= set(graph.players) else tuple(seen)
    if len(players) > 2:
        listed = ", ".join(map(quoted, players[:4])) + ", ..." * (len(players) > 4)
        raise BadInputError(f"{quoted(name)} cannot say who moves: it names more than two ({listed}).", field="mover")
    if {player.lower() for player in players} in ({"first", "second"}, {"0", "1"}, {"1", "2"}):
        return tuple(sorted(players))
    return (*players, "the other player")[:2] if players else ()


def ends_play(outcome: str, movers: Container[str]) -> bool:
    """A word such as 0 means that play goes on, unless it is a player's name. `movers` are in lower case."""
    word = outcome.strip().lower()
    return word in movers or word not in _OPEN


def _ending(name: str, value: str, players: tuple[str, ...]) -> tuple[int, int]:
    """What a value means where the first player moves, and where the second does."""
    word, wins = value.strip().lower(), (outcomes.FIRST_WINS, outcomes.SECOND_WINS)
    seats = _SEATS | {player.lower(): seat for seat, player in enumerate(players)}
    if word in seats:
        return wins[seats[word]], wins[seats[word]]
    for words, meaning in ((_OPEN, (0, 0)), (_DRAWN, (outcomes.DRAWN,) * 2), (_WON, wins), (_LOST, wins[::-1])):
        if word in words:
            return meaning[0], meaning[1]
    winners = " or ".join(map(quoted, players)) + " (the winner), " if players else ""
    raise BadInputError(
        f"{quoted(name)} cannot be the outcome: it holds {quoted(value)}. An outcome is {winners}first, second, draw, "
        "win or loss (for whoever moves), goal, or nothing.",
        field="outcome",
    )


def play_of(graph: Graph, mover: str | None, outcome: str | None) -> Play:
    size, players = len(graph.names), tuple[str, ...]()
    movers, endings = np.zeros((2, size), np.uint8)
    if mover:
        column = graph.node_attributes[mover]
        players = _players(graph, mover, column)
        movers = np.array([*((value,) == players[1:] for value in column.values), 0], np.uint8)[column.codes]
    if outcome:
        column = graph.node_attributes[outcome]
        table = np.array([*(_ending(outcome, value, players) for value in column.values), (0, 0)], np.uint8)
        endings = table[column.codes, movers]
    if mover and players:
        column = graph.node_attributes[mover]
        unsaid = np.array([*(not value for value in column.values), True])[column.codes] & (endings == 0)
        unsaid &= np.bincount(np.append(graph.sources, graph.targets[~graph.directed]), minlength=size) > 0
        if unsaid.any():
            node = quoted(graph.names[int(unsaid.argmax())])
            raise BadInputError(
                f"{quoted(mover)} cannot say who moves: the node {node} has moves, but no value.", field="mover"
            )
    return Play(players, movers, endings)

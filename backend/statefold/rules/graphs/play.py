"""Who moves at each node of a graph, and how play ends there, by the attributes that say so."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from statefold.errors import BadInputError, quoted
from statefold.formats.graph import Column, Graph
from statefold.formats.graph_builder import TRUTHS
from statefold.kernels import U8, Flags
from statefold.outcomes import DRAWN, FIRST_WINS, OPEN, SECOND_WINS, win_for
from statefold.rules.attributes import as_number
from statefold.rules.graphs.choices import Numbers

Ending = tuple[int, int]
"""The outcome where the first player moves, and where the second does."""

_GOES_ON = (OPEN, OPEN)
_FIRST_WINS = (FIRST_WINS, FIRST_WINS)
_SECOND_WINS = (SECOND_WINS, SECOND_WINS)
_MOVER_WINS = (FIRST_WINS, SECOND_WINS)
_MOVER_LOSES = (SECOND_WINS, FIRST_WINS)
_WORDS = {
    **dict.fromkeys(("", "no", "false", "none", "null", "nan", "open"), _GOES_ON),
    **dict.fromkeys(("draw", "drawn", "tie", "1/2-1/2"), (DRAWN, DRAWN)),
    **dict.fromkeys(("win", "won", "goal", "solved", "yes", "true"), _MOVER_WINS),
    **dict.fromkeys(("loss", "lose", "lost", "failed"), _MOVER_LOSES),
    **dict.fromkeys(("first", "1-0"), _FIRST_WINS),
    **dict.fromkeys(("second", "0-1"), _SECOND_WINS),
}
_SCORES: dict[Numbers, dict[float, Ending]] = {
    "first": {1: _FIRST_WINS, 0: _GOES_ON, -1: _SECOND_WINS},
    "mover": {1: _MOVER_WINS, 0: _GOES_ON, -1: _MOVER_LOSES},
}
_MEANINGS = {
    "winner": "the winner's name",
    "first": "the first player's score",
    "mover": "the score of whoever moves",
}


class UnclearNumbersError(BadInputError):
    """Numeric outcomes that give different games, depending on what the numbers mean."""

    def __init__(self, doubt: str):
        advice = "Say which with `numbers` in Python or --numbers in `statefold import`, or write first and second."
        super().__init__(f"{doubt} {advice}", field="numbers")
        self.doubt = doubt


@dataclass(frozen=True)
class Play:
    players: tuple[str, ...]
    """Two, or none if nobody is said to move."""
    movers: U8
    endings: U8


def _word(text: str) -> str:
    return text.strip().lower()


def _number(text: str, players: Iterable[str]) -> float | None:
    """A value as a number, if it is one. Players who are called true and false count as 1 and 0."""
    if _word(text) in TRUTHS and _word(text) in map(_word, players):
        return float(TRUTHS[_word(text)])
    return as_number(text)


def ends_play(outcome: str, movers: set[str], *, at_start: str, numbers: Numbers | None) -> bool:
    """Whether a search may stop at this outcome, given the movers that it has met and the start's outcome."""
    number = _number(outcome, movers)
    if number is None:
        return _word(outcome) in map(_word, movers) or _WORDS.get(_word(outcome)) != _GOES_ON
    is_a_player = any(number == _number(mover, movers) for mover in movers)
    if number == 0:
        return is_a_player and numbers not in _SCORES and _number(at_start, movers) != 0
    return number > 0 or is_a_player or numbers != "winner"


def _read_movers(graph: Graph, name: str) -> tuple[tuple[str, ...], U8]:
    """The players, and each node's: 0 or 1. Beyond two names, letter case is taken to be a slip."""
    column = graph.node_attributes[name]
    codes, firsts = np.unique(column.codes[column.codes >= 0], return_index=True)
    seen = [column.values[code] for code in codes[np.argsort(firsts)].tolist() if column.values[code]]
    spellings: dict[str, str] = {}
    player_of = {text: spellings.setdefault(_word(text) if len(seen) > 2 else text, text) for text in seen}
    players = graph.players if set(spellings.values()) <= set(graph.players) else tuple(spellings.values())
    if len(players) > 2:
        listed = ", ".join(map(quoted, players[:4])) + ", ..." * (len(players) > 4)
        raise BadInputError(f"{quoted(name)} cannot say who moves: it names more than two ({listed}).", field="mover")
    if set(map(_word, players)) == {"first", "second"} or set(map(as_number, players)) in ({0, 1}, {1, 2}):
        players = tuple(sorted(players, key=_word))
    seconds = [(player_of.get(value),) == players[1:] for value in column.values]
    movers = np.array([*seconds, False], np.uint8)[column.codes]
    return (*players, "the other player")[:2] if players else (), movers


def _where(column: Column, holds: Iterable[bool], *, unset: bool = False) -> Flags:
    """The nodes whose value is one for which something `holds`."""
    found: Flags = np.array([*holds, unset], np.bool_)[column.codes]
    return found


def _is_blank(column: Column) -> Flags:
    return _where(column, (not value for value in column.values), unset=True)


class _OutcomeReader:
    """Words have one meaning. Numbers may have several, and are read in each way that fits them."""

    def __init__(self, name: str, column: Column, players: tuple[str, ...], movers: U8, has_moves: Flags):
        self.name = name
        self.column = column
        self.players = players
        self.movers = movers
        self.has_moves = has_moves
        self.numbers = [_number(value, players) for value in column.values]
        self.used = {number for number in self.numbers if number is not None}
        self.zero_has_moves = has_moves & _where(column, (number == 0 for number in self.numbers))
        wins = [(win_for(seat), win_for(seat)) for seat in range(len(players))]
        self.by_name = dict(zip(map(_word, players), wins, strict=True)) | dict(zip(players, wins, strict=True))
        numbered = zip((_number(player, players) for player in players), wins, strict=True)
        self.by_number = {number: win for number, win in numbered if number is not None}

    def read(self, chosen: Numbers | None, has_mover: Flags) -> U8:
        readings = {meaning: self._endings(meaning) for meaning in ([chosen] if chosen else self._fitting(has_mover))}
        first, *others = readings.values()
        if all(np.array_equal(first, other) for other in others):
            return first
        written = [value for value, number in zip(self.column.values, self.numbers, strict=True) if number is not None]
        options = ", or ".join(f"{_MEANINGS[meaning]} ({meaning!r})" for meaning in readings)
        examples = ", ".join(written[:4])
        raise UnclearNumbersError(
            f"The numbers in {quoted(self.name)} ({examples}) may be {options}, and these give different games."
        )

    def _fitting(self, has_mover: Flags) -> list[Numbers]:
        may_be_names = bool(self.by_number) and all(number in self.by_number or number <= 0 for number in self.used)
        all_names = self.used - {0} <= self.by_number.keys()
        if may_be_names and all_names and not (0 in self.by_number and self.zero_has_moves.any()):
            return ["winner"]
        fitting: list[Numbers] = ["winner"] if may_be_names else []
        if self.used <= {-1, 0, 1} or not fitting:
            fitting.append("first")
            if has_mover[_where(self.column, map(bool, self.numbers))].all():
                fitting.append("mover")
        return fitting

    def _endings(self, meaning: Numbers) -> U8:
        values = zip(self.column.values, self.numbers, strict=True)
        table = np.array([*(self._ending(value, number, meaning) for value, number in values), _GOES_ON], np.uint8)
        endings: U8 = table[self.column.codes, self.movers]
        if not (self.has_moves & _is_blank(self.column)).any():  # Then 0 is what marks the unfinished positions.
            endings[self.zero_has_moves] = OPEN
        return endings

    def _ending(self, value: str, number: float | None, meaning: Numbers) -> Ending:
        if number is None:
            ending = self.by_name.get(value) or self.by_name.get(_word(value)) or _WORDS.get(_word(value))
        elif meaning == "winner":
            ending = self.by_number.get(number, _GOES_ON if number <= 0 else None)
        else:
            ending = _SCORES[meaning].get(number) or self.by_number.get(number)
        if ending:
            return ending
        winners = " or ".join(map(quoted, self.players)) + " (the winner), " if self.players else ""
        raise BadInputError(
            f"{quoted(self.name)} cannot be the outcome: it holds {quoted(value)}. An outcome is {winners}first, "
            "second, draw, win or loss (for whoever moves), goal, or nothing.",
            field="outcome",
        )


def read_play(graph: Graph, mover: str | None, outcome: str | None, numbers: Numbers | None) -> Play:
    """`mover` and `outcome` name attributes. An error's `field` is the choice at fault."""
    size = len(graph.names)
    has_moves = np.bincount(np.append(graph.sources, graph.targets[~graph.directed]), minlength=size) > 0
    players, movers = _read_movers(graph, mover) if mover else ((), np.zeros(size, np.uint8))
    has_mover = ~_is_blank(graph.node_attributes[mover]) if mover else np.zeros(size, np.bool_)
    endings = np.zeros(size, np.uint8)
    if outcome:
        reader = _OutcomeReader(outcome, graph.node_attributes[outcome], players, movers, has_moves)
        endings = reader.read(numbers, has_mover)
    unsaid = has_moves & ~has_mover & (endings == OPEN)
    if mover and players and unsaid.any():
        node = quoted(graph.names[int(unsaid.argmax())])
        raise BadInputError(
            f"{quoted(mover)} cannot say who moves: the node {node} has moves, but no value.", field="mover"
        )
    return Play(players, movers, endings)

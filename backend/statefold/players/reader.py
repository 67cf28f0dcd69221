"""The concept player: it knows only the rules, and the strategies that Statefold found (Roberts 2010, 6.2.5)."""

import json
import zlib
from dataclasses import dataclass
from random import Random

from statefold.explain.strategy.document import Strategy
from statefold.players.follower import Follower
from statefold.players.navigator import Navigator
from statefold.players.plain import RandomPlayer
from statefold.players.player import Decision, Learned, Learner, Player

_VALUES_IN_A_BYTE = 5


@dataclass(frozen=True)
class ReaderReport:
    """What it knows, for both sides together."""

    concepts: int
    """The different measures in its rules."""
    tactics: int
    """Its rules."""
    signs: int
    """The tests in its rules."""
    boards: int
    """To learn by sight."""
    bytes: int
    """Of all that it knows, as deflated JSON."""
    table_entries: int
    table_bytes: int
    """Of a table of win, draw or loss for each class, at five to a byte, with no keys."""


class Reader(Learner):
    """Its practice is reading, a step at a time: the lookahead, each rule in order, and then the boards."""

    def __init__(self, rules: Navigator, follower: Follower, table_entries: int):
        super().__init__(rules, {})
        self._whole = follower
        self._table_entries = table_entries
        self._most_rules = max((len(each.rules) for each in follower.strategies), default=0)
        self.contests = 1 + self._most_rules + any(each.boards for each in follower.strategies)
        self._read_to(0)

    def _part_read(self, strategy: Strategy) -> Strategy:
        boards = strategy.boards if self._read > 1 + self._most_rules else ()
        return strategy.model_copy(update={"rules": strategy.rules[: max(self._read - 1, 0)], "boards": boards})

    def _read_to(self, steps: int) -> None:
        self._read = steps
        self._player: Player = self._whole.changed(self._part_read) if steps else RandomPlayer(self.rules)

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        return self._player.choose(key, random, explained=explained)

    def practise(self, expert: Player, random: Random) -> None:
        if self._read < self.contests:
            self._read_to(self._read + 1)

    def learned(self) -> list[Learned]:
        return []

    def report(self) -> ReaderReport:
        known = list(map(self._part_read, self._whole.strategies))
        text = json.dumps([each.model_dump(exclude_defaults=True) for each in known], separators=(",", ":"))
        terms = [term for each in known for term in each.terms]
        return ReaderReport(
            concepts=len(set(terms)),
            tactics=sum(len(each.rules) for each in known),
            signs=len(terms),
            boards=sum(len(each.boards) for each in known),
            bytes=len(zlib.compress(text.encode(), 9)),
            table_entries=self._table_entries,
            table_bytes=-(-self._table_entries // _VALUES_IN_A_BYTE),
        )

    def dump_memory(self) -> str:
        return json.dumps(self._read)

    def load_memory(self, memory: str) -> None:
        self._read_to(json.loads(memory))

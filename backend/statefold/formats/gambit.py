"""Reading Gambit's `.efg` files: a game tree, with each node listed before its children."""

import json
import re
from fractions import Fraction

from statefold.errors import quoted
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import Builder
from statefold.formats.payoffs import NotCompetitiveError, Payoffs, results_of, written
from statefold.formats.text import File
from statefold.formats.tokens import Tokens, grammar

_GRAMMAR = grammar(",", string=r'"(?:[^"\\]++|\\(?s:.))*+"', word=r'[^\s{}",]++')
_PAYOFF = re.compile(r"[-+]?(?:\d{1,40}/0*[1-9]\d{0,40}|(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:[eE][-+]?\d{1,2})?)")


class _GambitReader:
    def __init__(self, file: File, limits: Limits):
        self.tokens = Tokens(file, _GRAMMAR)
        self.builder = Builder(file, limits, file.line_at)
        self.players: list[str] = []
        self.outcomes: dict[int, Payoffs] = {}
        self.information_sets: dict[tuple[int, int], int] = {}

    def read(self) -> Graph:
        tokens, builder = self.tokens, self.builder
        self._prologue()
        # The moves whose nodes are still to come, the next one last, with the payoffs gathered on the way.
        waiting: list[tuple[str | None, str, Payoffs]] = [(None, "", (Fraction(),) * len(self.players))]
        endings: list[tuple[int, Payoffs, int]] = []
        while waiting:
            parent, move, gathered = waiting.pop()
            name, at = str(len(builder.numbers) + 1), tokens.at
            wanted = f"the node after {quoted(move)}" if parent else "a node"
            attributes, moves = self._node(wanted)
            payoffs = tuple(a + b for a, b in zip(gathered, self._outcome(), strict=True))
            if not moves:
                attributes |= {"outcome": "", "payoffs": written(payoffs)}
                endings.append((len(builder.numbers), payoffs, at))
            builder.node(name, at, attributes)
            if parent:
                builder.edge(parent, name, True, at, {"label": move} if move else {})
            waiting += [(name, each, payoffs) for each in reversed(moves)]
        tokens.expect("end", "nothing after the tree's last node")
        self._set_outcomes(endings)
        builder.describe("starts", '["1"]', 0)
        builder.describe("players", json.dumps(self.players), 0)
        return builder.finish()

    def _prologue(self) -> None:
        tokens = self.tokens
        if tokens.text.upper() == "NFG":
            raise tokens.error("this is a game in strategic form, which has no tree. Use the extensive form.")
        for words in (("EFG",), ("2",), ("R", "D")):
            if tokens.text.upper() not in words:
                raise tokens.unexpected("`EFG 2 R`")
            tokens.take()
        self.builder.describe("name", self._string("the game's title"), 0)
        at = tokens.at
        names = self._strings("a player's name")
        if not 1 <= len(names) <= 2:
            raise tokens.error(f"the game has {len(names)} players. Only games of one or two are supported.", at)
        self.players = [name or f"Player {i}" for i, name in enumerate(names, 1)]
        if len({"draw", "failed", *map(str.lower, self.players)}) < len(names) + 2:
            self.players = [f"{name} ({i})" for i, name in enumerate(self.players, 1)]
            self.builder.note("The players were numbered, to tell them from each other and from a draw.")
        self._label("the comment")

    def _node(self, wanted: str) -> tuple[dict[str, str], list[str]]:
        """A node's attributes and moves."""
        tokens, at, kind = self.tokens, self.tokens.at, self.tokens.text.lower()
        if kind == "c":
            raise tokens.error("this is a chance move. Only games without chance are supported.")
        if kind not in ("p", "t"):
            raise tokens.unexpected(wanted)
        tokens.take()
        label = self._string("the node's name")
        attributes = {"label": label} if label else {}
        if kind == "t":
            return attributes, []
        player, number = self._number("the player's number"), self._number("the information set's number")
        if not 1 <= player <= len(self.players):
            raise tokens.error(f"there is no player {player}.", at)
        if (first := self.information_sets.setdefault((player, number), at)) != at:
            cause = f"this node shares an information set with the one on line {tokens.file.line_at(first)}."
            raise tokens.error(f"{cause} Only games of perfect information are supported.", at)
        self._label("the names of information sets")
        if not (moves := self._strings("a move's name")):
            raise tokens.error("this player has no moves. Write an ending as a `t` node.", at)
        return attributes | {"mover": self.players[player - 1]}, moves

    def _outcome(self) -> Payoffs:
        """What a node pays. An outcome need be spelt out only where it is first used, and number 0 is none."""
        tokens, at = self.tokens, self.tokens.at
        number = self._number("the outcome's number")
        self._label("the names of outcomes")
        if tokens.accept("{"):
            payoffs = []
            while not tokens.accept("}"):
                if not _PAYOFF.fullmatch(tokens.text):
                    raise tokens.unexpected("a payoff or '}'")
                payoffs.append(Fraction(tokens.take()))
            if len(payoffs) != len(self.players):
                raise tokens.error(f"there are {len(payoffs)} payoffs for {len(self.players)} players.", at)
            if not number and any(payoffs):
                raise tokens.error("outcome 0 means no outcome, and cannot have payoffs.", at)
            if self.outcomes.setdefault(number, tuple(payoffs)) != tuple(payoffs):
                raise tokens.error(f"outcome {number} had other payoffs where it was first used.", at)
        if number and number not in self.outcomes:
            raise tokens.error(f"outcome {number} has no payoffs.", at)
        return self.outcomes.get(number, (Fraction(),) * len(self.players))

    def _set_outcomes(self, endings: list[tuple[int, Payoffs, int]]) -> None:
        """`endings` has each terminal node's number, payoffs and place. What one is worth depends on them all."""
        try:
            results = results_of([payoffs for _, payoffs, _ in endings])
        except NotCompetitiveError as error:
            place = next(at for _, payoffs, at in endings if payoffs == error.payoffs)
            raise self.tokens.error(error.message, place) from None
        winners = {"first": self.players[0], "second": self.players[-1], "solved": self.players[0]}
        for node, payoffs, _ in endings:
            self.builder.node_attributes.set(node, {"outcome": winners.get(results[payoffs], results[payoffs])})

    def _number(self, wanted: str) -> int:
        if not (self.tokens.text.isdecimal() and len(self.tokens.text) < 19):
            raise self.tokens.unexpected(wanted)
        return int(self.tokens.take())

    def _string(self, wanted: str) -> str:
        return re.sub(r'\\(["\\])', r"\1", self.tokens.expect("string", f"{wanted} in quotes")[1:-1])

    def _strings(self, wanted: str) -> list[str]:
        self.tokens.expect("{")
        strings = []
        while not self.tokens.accept("}"):
            strings.append(self._string(wanted))
        return strings

    def _label(self, kind: str) -> None:
        """Text that may be left out, and that a graph has no place for."""
        if self.tokens.kind == "string" and self._string(kind):
            self.builder.note(f"Passed over {kind}.")


def read_gambit(file: File, limits: Limits) -> Graph:
    return _GambitReader(file, limits).read()

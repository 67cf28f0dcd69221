"""Reading Gambit's `.efg` files: a game tree, with each node listed before its children."""

import json
import re
from fractions import Fraction

from statefold.errors import quoted
from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import GraphBuilder
from statefold.formats.payoffs import NotCompetitiveError, Payoffs, results_of, written
from statefold.formats.text import File
from statefold.formats.tokens import QUOTED_STRING, Tokens, compile_grammar

_TOKEN = compile_grammar(",", string=QUOTED_STRING, word=r'[^\s{}",]++')
_PAYOFF = re.compile(r"[-+]?(?:\d{1,40}/0*[1-9]\d{0,40}|(?:\d{1,40}\.?\d{0,40}|\.\d{1,40})(?:[eE][-+]?\d{1,2})?)")


class _GambitReader:
    def __init__(self, file: File, limits: Limits):
        self.tokens = Tokens(file, _TOKEN)
        self.builder = GraphBuilder(file, limits, file.line_at)
        self.players: list[str] = []
        self.outcomes: dict[int, Payoffs] = {}
        self.information_sets: dict[tuple[int, int], int] = {}

    def read(self) -> Graph:
        tokens = self.tokens
        builder = self.builder
        self._read_header()
        # The moves whose nodes are still to come, the next one last, with the payoffs gathered on the way.
        stack: list[tuple[str | None, str, Payoffs]] = [(None, "", (Fraction(),) * len(self.players))]
        endings: list[tuple[int, Payoffs, int]] = []
        while stack:
            parent, move, inherited = stack.pop()
            name = str(len(builder.node_numbers) + 1)
            offset = tokens.offset
            expected = f"the node after {quoted(move)}" if parent else "a node"
            attributes, moves = self._read_node(expected)
            payoffs = tuple(a + b for a, b in zip(inherited, self._read_outcome(), strict=True))
            if not moves:
                attributes |= {"outcome": "", "payoffs": written(payoffs)}
                endings.append((len(builder.node_numbers), payoffs, offset))
            builder.add_node(name, offset, attributes)
            if parent:
                builder.add_edge(parent, name, True, offset, {"label": move} if move else {})
            stack += [(name, each, payoffs) for each in reversed(moves)]
        tokens.expect("end", "nothing after the tree's last node")
        self._set_outcomes(endings)
        builder.set_graph_attribute("starts", '["1"]', 0)
        builder.set_graph_attribute("players", json.dumps(self.players), 0)
        return builder.finish()

    def _read_header(self) -> None:
        tokens = self.tokens
        if tokens.text.upper() == "NFG":
            raise tokens.error("this is a game in strategic form, which has no tree. Use the extensive form.")
        for words in (("EFG",), ("2",), ("R", "D")):
            if tokens.text.upper() not in words:
                raise tokens.unexpected("`EFG 2 R`")
            tokens.take()
        self.builder.set_graph_attribute("name", self._read_string("the game's title"), 0)
        offset = tokens.offset
        names = self._read_strings("a player's name")
        if not 1 <= len(names) <= 2:
            raise tokens.error(f"the game has {len(names)} players. Only games of one or two are supported.", offset)
        self.players = [name or f"Player {i}" for i, name in enumerate(names, 1)]
        if len({"draw", "failed", *map(str.lower, self.players)}) < len(names) + 2:
            self.players = [f"{name} ({i})" for i, name in enumerate(self.players, 1)]
            self.builder.note("The players were numbered, to tell them from each other and from a draw.")
        self._skip_label("the comment")

    def _read_node(self, expected: str) -> tuple[dict[str, str], list[str]]:
        """A node's attributes and moves."""
        tokens = self.tokens
        offset = self.tokens.offset
        kind = self.tokens.text.lower()
        if kind == "c":
            raise tokens.error("this is a chance move. Only games without chance are supported.")
        if kind not in ("p", "t"):
            raise tokens.unexpected(expected)
        tokens.take()
        label = self._read_string("the node's name")
        attributes = {"label": label} if label else {}
        if kind == "t":
            return attributes, []
        player = self._read_number("the player's number")
        number = self._read_number("the information set's number")
        if not 1 <= player <= len(self.players):
            raise tokens.error(f"there is no player {player}.", offset)
        first = self.information_sets.setdefault((player, number), offset)
        if first != offset:
            cause = f"this node shares an information set with the one on line {tokens.file.line_at(first)}."
            raise tokens.error(f"{cause} Only games of perfect information are supported.", offset)
        self._skip_label("the names of information sets")
        moves = self._read_strings("a move's name")
        if not moves:
            raise tokens.error("this player has no moves. Write an ending as a `t` node.", offset)
        return attributes | {"mover": self.players[player - 1]}, moves

    def _read_outcome(self) -> Payoffs:
        """What a node pays. An outcome need be spelt out only where it is first used, and number 0 is none."""
        tokens = self.tokens
        offset = self.tokens.offset
        number = self._read_number("the outcome's number")
        self._skip_label("the names of outcomes")
        if tokens.accept("{"):
            payoffs = []
            while not tokens.accept("}"):
                if not _PAYOFF.fullmatch(tokens.text):
                    raise tokens.unexpected("a payoff or '}'")
                payoffs.append(Fraction(tokens.take()))
            if len(payoffs) != len(self.players):
                raise tokens.error(f"there are {len(payoffs)} payoffs for {len(self.players)} players.", offset)
            if not number and any(payoffs):
                raise tokens.error("outcome 0 means no outcome, and cannot have payoffs.", offset)
            if self.outcomes.setdefault(number, tuple(payoffs)) != tuple(payoffs):
                raise tokens.error(f"outcome {number} had other payoffs where it was first used.", offset)
        if number and number not in self.outcomes:
            raise tokens.error(f"outcome {number} has no payoffs.", offset)
        return self.outcomes.get(number, (Fraction(),) * len(self.players))

    def _set_outcomes(self, endings: list[tuple[int, Payoffs, int]]) -> None:
        """Give each ending its winner. `endings` has each one's node number, payoffs and offset in the file."""
        try:
            results = results_of([payoffs for _, payoffs, _ in endings])
        except NotCompetitiveError as error:
            place = next(offset for _, payoffs, offset in endings if payoffs == error.payoffs)
            raise self.tokens.error(error.message, place) from None
        winners = {"first": self.players[0], "second": self.players[-1], "solved": self.players[0]}
        for node, payoffs, _ in endings:
            self.builder.node_attributes.set(node, {"outcome": winners.get(results[payoffs], results[payoffs])})

    def _read_number(self, expected: str) -> int:
        if not (self.tokens.text.isdecimal() and len(self.tokens.text) < 19):
            raise self.tokens.unexpected(expected)
        return int(self.tokens.take())

    def _read_string(self, expected: str) -> str:
        return re.sub(r'\\(["\\])', r"\1", self.tokens.expect("string", f"{expected} in quotes")[1:-1])

    def _read_strings(self, expected: str) -> list[str]:
        self.tokens.expect("{")
        strings = []
        while not self.tokens.accept("}"):
            strings.append(self._read_string(expected))
        return strings

    def _skip_label(self, kind: str) -> None:
        """Take an optional string that a graph has no place for, and note it unless it is empty."""
        if self.tokens.kind == "string" and self._read_string(kind):
            self.builder.note(f"Passed over {kind}.")


def read_gambit(file: File, limits: Limits) -> Graph:
    return _GambitReader(file, limits).read()

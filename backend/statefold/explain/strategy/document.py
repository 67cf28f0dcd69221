"""How a strategy is written down."""

import json
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from statefold.documents import Document, Part
from statefold.fields import Note, Title
from statefold.outcomes import SIDES, Side
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.notation import MeasureText, parse_term
from statefold.rules.measures.terms import Term

LIMITS: dict[str, int] = json.loads(Path(__file__).with_name("limits.json").read_text())
"""The pages are built from the same file."""
MAX_LOOKAHEAD = 2
MAX_RULES = LIMITS["max_rules"]
MAX_TESTS = LIMITS["max_tests"]
MAX_BOARDS = 5_000

Aim = Literal["win", "draw"]
Criteria = Annotated[tuple[Criterion, ...], Field(max_length=MAX_TESTS)]
Text = Annotated[str, StringConstraints(min_length=1, max_length=2_000)]


class Rule(Part):
    """It narrows the moves that are left, if any pass it. Its measures are read after the move."""

    when: Criterion | None = None
    """It applies only where this holds before the move."""
    least: MeasureText | None = None
    most: MeasureText | None = None
    prefer: Criteria = ()
    """Keeps the moves after which all of these hold."""
    avoid: Criteria = ()
    """Drops those moves."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if sum(map(bool, (self.least, self.most, self.prefer, self.avoid))) != 1:
            raise ValueError("a rule has one of: least, most, prefer, avoid")
        return self

    @property
    def terms(self) -> list[Term]:
        """The measures that it reads after the move."""
        extreme = self.least or self.most
        return [parse_term(extreme)] if extreme else [each.term for each in self.prefer or self.avoid]

    @property
    def every_term(self) -> list[Term]:
        return [self.when.term, *self.terms] if self.when else self.terms


class LearntBoard(Part):
    """It stands for its class, and its move overrules the lookahead and the rules."""

    position: Text
    move: Text


class Strategy(Part):
    """What one player does, without the table of values."""

    player: Side
    aim: Aim
    lookahead: int = Field(default=0, ge=0, le=MAX_LOOKAHEAD)
    """So many moves of the player's, each with its reply."""
    rules: tuple[Rule, ...] = Field(default=(), max_length=MAX_RULES)
    boards: tuple[LearntBoard, ...] = ()

    @property
    def side(self) -> int:
        return SIDES.index(self.player)

    @property
    def terms(self) -> list[Term]:
        return [term for rule in self.rules for term in rule.every_term]


class StrategyFile(Document):
    """A game's strategies, for one player or both."""

    name: Title | None = None
    game: Annotated[str, StringConstraints(max_length=60)] | None = None
    """The game that it was written for. It may be tried on any other that it fits."""
    note: Note = ""
    strategies: tuple[Strategy, ...] = Field(min_length=1, max_length=2)
    names: dict[Title, MeasureText] = Field(default={}, max_length=100)
    """A person's own names for measures."""

    @model_validator(mode="after")
    def _is_within_limits(self) -> Self:
        if len({each.player for each in self.strategies}) < len(self.strategies):
            raise ValueError("a file has one strategy for each player at most")
        if any(len(each.boards) > MAX_BOARDS for each in self.strategies):
            raise ValueError(f"a strategy has at most {MAX_BOARDS:,} boards")
        return self

    @property
    def named_terms(self) -> dict[Term, str]:
        return {parse_term(text): name for name, text in self.names.items()}

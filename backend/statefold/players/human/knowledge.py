"""Long-term memory, and the limits of the mind that holds it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from statefold.errors import BadInputError, no_such, quoted
from statefold.players.human.board_model import BoardModel, LineContents
from statefold.players.human.patterns import MOST_ROWS, Hypothesis, TaughtPattern
from statefold.wording import capital

MOST_HELD = 24
_MOST_TAUGHT = 18
_TEACH = "teach."
_LIMITS = {"memory": (1, 12), "span": (4, 48)}


@dataclass
class Beliefs:
    held: Annotated[list[Hypothesis], Field(max_length=MOST_HELD)] = field(default_factory=list)
    """The shallowest first."""
    refuted: Annotated[
        list[tuple[int, Annotated[tuple[LineContents, ...], Field(max_length=MOST_ROWS)]]], Field(max_length=MOST_HELD)
    ] = field(default_factory=list)
    """The latest hypotheses that it gave up, as depth and rows."""

    def to_json(self) -> str:
        return TypeAdapter(Beliefs).dump_json(self).decode()

    @staticmethod
    def read(text: str) -> "Beliefs":
        try:
            return TypeAdapter(Beliefs).validate_json(text)
        except ValidationError:
            raise BadInputError("What it has learned is cut short or garbled.", field="beliefs") from None


@dataclass(frozen=True)
class KnownPattern:
    name: str
    advice: str
    taught: bool
    cells: str
    """m is its own piece, t the other's, a dot empty, ? anything and * the move. A slash ends a row, if any does."""


@dataclass
class LongTermMemory:
    board: BoardModel
    taught: list[TaughtPattern] = field(default_factory=list)
    beliefs: Beliefs = field(default_factory=Beliefs)
    memory: int = 7
    """How many things working memory holds."""
    span: int = 12
    """How many points a scan looks at around each origin."""

    @classmethod
    def of(cls, board: BoardModel, options: Mapping[str, str]) -> "LongTermMemory":
        knowledge = cls(board)
        for name, value in options.items():
            if name.startswith(_TEACH):
                knowledge.taught.append(TaughtPattern.read(board, name.removeprefix(_TEACH), value))
            elif name not in _LIMITS:
                raise no_such("option", name, [*_LIMITS, f"{_TEACH}NAME"], field="options")
            else:
                setattr(knowledge, name, parse_int_option(name, value, *_LIMITS[name]))
        if len(knowledge.taught) > _MOST_TAUGHT:
            raise BadInputError(f"It can be taught {_MOST_TAUGHT} patterns at most.", field="options")
        return knowledge

    def meaning(self, pattern: Hypothesis) -> str:
        when = "at once" if pattern.depth == 1 else f"in {pattern.depth} moves"
        if self.board.lines_help:
            return f"Whoever has this wins {when} by playing on the marked point. So take it, or block it."
        return f"Whoever has this loses {when} by playing on the marked point. So keep off it."

    def listed(self, board: BoardModel) -> list[KnownPattern]:
        """Learned patterns are drawn on `board`."""
        known = [KnownPattern(each.title, "Play on the marked point.", True, each.painting) for each in self.taught]
        for each in self.beliefs.held:
            marks = each.sketch(board)
            cells = "".join(marks.get(point, "?") for point in range(len(board.names)))
            known.append(KnownPattern(capital(each.name), self.meaning(each), False, cells))
        return known


def parse_int_option(name: str, value: str, least: int, most: int) -> int:
    if value not in map(str, range(least, most + 1)):
        message = f"The option {name} is a whole number from {least} to {most}, not {quoted(value)}."
        raise BadInputError(message, field="options")
    return int(value)

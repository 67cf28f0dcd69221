"""What an audit reports."""

from dataclasses import dataclass
from typing import Literal

from statefold.engine.solver import Value
from statefold.explain.concepts.reports import Report, Strokes
from statefold.outcomes import Side
from statefold.rules.drawing import BoardPicture
from statefold.views.marks import Mark

End = Literal["loss", "draw", "repetition"]


@dataclass(frozen=True)
class BlunderCount:
    positions: int
    """Real positions in which the policy is to move, and some move gives up the value."""
    blunders: int
    """Those in which it may play such a move, or stalls."""
    rate: float
    """Its average chance of a blunder in these positions."""


@dataclass(frozen=True)
class LabelBlunders:
    text: str
    name: str | None
    """The value of a gallery's `label` filter."""
    everywhere: BlunderCount
    own_play: BlunderCount


@dataclass(frozen=True)
class Blunder:
    position: str
    value: Value
    """For the player who moves."""
    move: str
    """The policy's likeliest move that gives it up."""
    result: Literal["draw", "loss", "stall"]
    """What that leaves the player. After a stall the position is still won, but the policy never finishes."""
    chance: float
    best_moves: list[str]
    label: str
    in_own_play: bool
    board: BoardPicture
    marks: list[Mark]
    strokes: Strokes
    """Runs of points on which the blunders' concept lies."""


@dataclass(frozen=True)
class DefeatMove:
    move: str
    position: str
    """After the move."""
    by_policy: bool
    is_blunder: bool
    board: BoardPicture
    mark: Mark


@dataclass(frozen=True)
class PolicyDefeat:
    """A shortest game in which the policy gets less than its start is worth."""

    player: Side
    """Whom the policy plays."""
    text: str
    start: str
    board: BoardPicture
    moves: list[DefeatMove]
    end: End


@dataclass(frozen=True)
class Audit:
    summary: str
    everywhere: BlunderCount
    own_play: BlunderCount
    """Over the positions that its own moves reach from the start, against every reply."""
    stalls: int
    """The blunders that keep a won value, but from which it never finishes."""
    labels: list[LabelBlunders]
    """Those with the most blunders come first."""
    concepts: Report | None
    """What tells the blunders from the other positions. None if there are no blunders."""
    defeats: list[PolicyDefeat]
    """One for each side on which it can be beaten, the shortest first."""
    blunders: list[Blunder]
    """The first of them. Those of its own play come first, and images of earlier ones last."""
    estimated: bool
    """Whether only a sample of the positions was asked about."""
    notes: list[str]

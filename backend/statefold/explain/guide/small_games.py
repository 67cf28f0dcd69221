"""The guide as programs read it over HTTP: the overview, and for a small game, each strategy as a list of steps."""

from collections.abc import Callable
from dataclasses import dataclass

from statefold.explain.guide.overview import Overview
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.coaching import draw_board
from statefold.explain.strategy.reports import StrategyReport
from statefold.explain.strategy.results import StrategyResult
from statefold.rules.drawing import BoardPicture
from statefold.views.folded import Folded
from statefold.views.marks import Mark

_MOST_MOVES = 6_000
"""In a larger space the search takes minutes, so it is done only for those who ask for it."""


@dataclass(frozen=True)
class Preference:
    wanted: bool
    """Always true: the text itself says whether to seek a move or avoid it."""
    text: str


@dataclass(frozen=True)
class SpecialCase:
    board: BoardPicture
    move: str
    marks: list[Mark]


@dataclass(frozen=True)
class WholeStrategy:
    player: int
    openings: list[str]
    """The first moves that it allows, if the player starts."""
    preferences: list[Preference]
    """The lookahead, if it has one, and then the rules."""
    exceptions: list[SpecialCase]
    """The boards to learn by sight. Each stands for its class, and its move overrules the preferences."""
    positions: int
    """In how many the player may have to move."""
    report: StrategyReport


@dataclass(frozen=True)
class Guide(Overview):
    strategies: list[WholeStrategy]
    """Of the default search, for a game of two players with one start and at most 6,000 moves between classes."""


def _as_steps(folded: Folded, result: StrategyResult) -> WholeStrategy:
    game = folded.game
    report = result.report
    player = result.strategy.side
    starts = folded.real.board(folded.real.start).mover == player
    steps = [report.lookahead_text, *(rule.text for rule in report.rules)]
    exceptions = []
    for learnt in report.boards:
        drawn = draw_board(game, learnt)
        mark = Mark("key", drawn.move.source, drawn.move.target, drawn.move.taken, drawn.move.also_taken)
        exceptions.append(SpecialCase(drawn.board, learnt.move, [mark]))
    return WholeStrategy(
        player=player,
        openings=Chooser(game, result.strategy).moves(folded.real.start) if starts else [],
        preferences=[Preference(True, text) for text in steps if text],
        exceptions=exceptions,
        positions=report.positions,
        report=report,
    )


def write_guide(folded: Folded, overview: Overview, search: Callable[[], list[StrategyResult]]) -> Guide:
    is_small = folded.real.space.offsets[-1] <= _MOST_MOVES
    found = search() if is_small and folded.game.has_players and not folded.classes.many_starts else []
    return Guide(**vars(overview), strategies=[_as_steps(folded, each) for each in found if each.report.proved])

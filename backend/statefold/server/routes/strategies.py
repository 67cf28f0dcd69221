"""Routes: finding, checking and following strategies, and the measures that they are written in.

Those that read long work answer 409 `not-ready` until a job with the study `strategy` has done it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query

from statefold.documents import Part
from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.explain.questions import StrategyLink
from statefold.explain.strategy.coaching import (
    Coaching,
    CoachingBoard,
    DrawnDefeat,
    MeasureReading,
    draw_board,
    draw_defeat,
    read_measure,
)
from statefold.explain.strategy.document import StrategyFile
from statefold.explain.strategy.links import FOUND, StrategySearch, StrategySource, read_link
from statefold.explain.strategy.menus import MeasureMenu, example_moves, measure_menu
from statefold.explain.strategy.reports import StrategyReport
from statefold.explain.strategy.results import Alternative, StrategyResult, StrategyWords, strategy_words
from statefold.explain.strategy.sentences import METHOD, words_for
from statefold.links import MAX_TOKEN
from statefold.outcomes import SIDES, Side
from statefold.rules.drawing import BoardPicture
from statefold.rules.features.signs import Concept
from statefold.rules.measures.notation import MAX_LENGTH, parse_term
from statefold.server.browser_json import browser_data
from statefold.server.routes.concepts import NamesDep
from statefold.server.routes.foldings import Limit, Whole
from statefold.server.routes.saved import check_as_file
from statefold.server.service import FoldedDep, StudiesDep
from statefold.storage.studies import Studies
from statefold.views.folded import blaming

router = APIRouter(prefix="/games/{game}")

_LINK = "`found`, `first` or `second`, perhaps with `.SEED.EFFORT.RULES` and `~` a file to mend; or a packed file."
_MEASURE_BYTES = 1_000


class WrittenStrategy(Part):
    document: dict[str, Any]
    """As a strategy file has it."""


class ChosenStrategy(Part):
    link: StrategyLink = FOUND
    document: dict[str, Any] | None = None
    """In place of the link."""


@dataclass(frozen=True)
class ShownStrategy:
    player: Side
    link: str | None
    """None if it is too large for a link."""
    document: dict[str, Any]
    """A strategy file that holds just this one."""
    report: StrategyReport
    board_count: int
    """How many boards it needs. If they are more than a document holds, it has none of them, and is not proved."""
    boards: list[CoachingBoard]
    """A page of them."""
    alternatives: list[Alternative]
    defeat: DrawnDefeat | None


@dataclass(frozen=True)
class ShownStrategies:
    method: str
    """How to follow any strategy."""
    strategies: list[ShownStrategy]
    lost: list[str]
    """For `found`, a sentence for each player who has none."""


@dataclass(frozen=True)
class WordedStrategies:
    method: str
    strategies: list[StrategyWords]


@dataclass(frozen=True)
class NotedReading(MeasureReading):
    notes: list[str]
    board: BoardPicture


def _file(document: dict[str, Any]) -> StrategyFile:
    return check_as_file(document, StrategyFile, "strategy")


def _show(studies: Studies, result: StrategyResult, offset: int, limit: int) -> ShownStrategy:
    game = studies.folded.game
    strategy = result.strategy
    defeat = None
    if result.report.failure:
        goal = studies.goal(strategy.side, strategy.aim)
        defeat = draw_defeat(goal, studies.strategy.chooser(result), result.words(game), result.report.failure)
    return ShownStrategy(
        player=strategy.player,
        link=result.link,
        document=browser_data(result.document),
        report=result.report,
        board_count=result.board_count,
        boards=[draw_board(game, each) for each in strategy.boards[offset : offset + limit]],
        alternatives=result.alternatives,
        defeat=defeat,
    )


def _show_all(
    studies: Studies, source: StrategySource, offset: int, limit: int, named: Sequence[Concept] = ()
) -> ShownStrategies:
    shown = [_show(studies, each, offset, limit) for each in studies.strategy.proved(source, named)]
    is_for_all = isinstance(source, StrategySearch) and not (source.player or source.mending)
    return ShownStrategies(METHOD, shown, studies.strategy.lost() if is_for_all else [])


@router.get("/strategies")
def read_strategies(
    studies: StudiesDep,
    names: NamesDep,
    link: Annotated[str, Query(max_length=MAX_TOKEN, description=_LINK)] = FOUND,
    offset: Whole = 0,
    limit: Limit = 60,
) -> ShownStrategies:
    """The strategies that a link names, each with its proof or the game that beats it, and a page of its boards."""
    with blaming("link"):
        return _show_all(studies, read_link(link), offset, limit, names.concepts)


@router.post("/strategies/check")
def check_strategies(
    studies: StudiesDep, body: WrittenStrategy, offset: Whole = 0, limit: Limit = 60
) -> ShownStrategies:
    """The same for a document. Only a long proof needs a job, whose study gives the `document`."""
    return _show_all(studies, _file(body.document), offset, limit)


@router.post("/strategies/words")
def word_strategies(studies: StudiesDep, body: WrittenStrategy) -> WordedStrategies:
    """A document's rules as sentences, with no proof."""
    game = studies.folded.game
    given = studies.strategy.linked(_file(body.document))
    return WordedStrategies(METHOD, [strategy_words(game, each.strategy, each.words(game)) for each in given])


@router.post("/strategies/advice")
def read_advice(studies: StudiesDep, body: ChosenStrategy, at: str) -> Coaching:
    """What the strategy of the player to move says of each move, and why."""
    with blaming("at"):
        key, _ = studies.folded.real.find(at)
    source = read_link(body.link) if body.document is None else _file(body.document)
    coaching = studies.strategy_player(source).coaching(key)
    if coaching is None:
        raise BadInputError("The strategy's player has no move in that position.", field="at")
    return coaching


@router.get("/measures")
def list_measures(studies: StudiesDep, player: Side = "first") -> MeasureMenu:
    """The measures that the game's board gives rise to, in words for that player."""
    side = SIDES.index(player)
    studies.strategy.require_player(side)
    return studies.folded.remember(
        ("measures", side),
        lambda: measure_menu(studies.folded.real, side),
        lambda menu: _MEASURE_BYTES * len(menu.measures),
    )


@router.get("/measures/reading")
def read_measure_at(
    folded: FoldedDep,
    measure: Annotated[str, Query(max_length=MAX_LENGTH)],
    at: Annotated[str | None, Query(description="Without it, an example.")] = None,
    example: Annotated[int, Query(ge=0, le=2**53, description="Which example. They come round again.")] = 0,
    player: Annotated[Side, Query(description="Whose pieces are `mine`.")] = "first",
    parent: Annotated[str | None, Query(description="The position before the move, for `change` and `before`.")] = None,
) -> NotedReading:
    """A measure's value in a position, and what shows it on the board."""
    game = folded.game
    words = words_for(game, SIDES.index(player))
    with blaming("at"):
        key = game.parse(at) if at else folded.real.start
    with blaming("parent"):
        before = game.parse(parent) if parent else None
    with blaming("measure"):
        term = parse_term(measure)
        if examples := [] if at else example_moves(folded.real, words, term):
            before, key = examples[example % len(examples)]
        reading = read_measure(game, words, term, key, before)
    return NotedReading(**vars(reading), notes=words.notes([term]), board=game.boards(as_keys(key))[0])

"""How to play: a strategy with examples of each rule, and a whole game."""

from dataclasses import dataclass
from itertools import pairwise
from math import inf

from statefold.engine.positions import Positions, as_keys
from statefold.explain.guide.examples import Lapse, RuleChoice, TeachingPositions
from statefold.explain.guide.whole_game import WholeGame, draw_move, explain_game, illustrate_rule
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.coaching import CoachingBoard, MarkedMove, MeasureReading, draw_board, read_measure
from statefold.explain.strategy.document import Rule
from statefold.explain.strategy.reports import StrategyReport
from statefold.explain.strategy.results import Alternative, StrategyResult
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Game
from statefold.rules.measures.moves import change
from statefold.rules.measures.reading import Illustration
from statefold.rules.measures.terms import Term
from statefold.rules.measures.words import Words
from statefold.views.folded import Folded

_MOST_BOARDS = 200
_MOST_MOVES_TOLD = 8


@dataclass(frozen=True)
class IllustratedMove(MarkedMove):
    board: BoardPicture
    """After the move."""
    illustration: Illustration


@dataclass(frozen=True)
class ComparedMeasure:
    """A measure in words, and its value after each of two moves."""

    text: str
    before: int | None
    """Its value before the move, if the rule reads its change."""
    chosen: int
    rejected: int
    chosen_text: str
    """That it has its value after the chosen move, as a clause."""
    rejected_text: str


@dataclass(frozen=True)
class ChoiceExample:
    """A rule at work: a move that the strategy allows, and one that this rule drops."""

    board: BoardPicture
    """Before either move."""
    chosen: IllustratedMove
    rejected: IllustratedMove
    measures: list[ComparedMeasure]
    condition: MeasureReading | None
    """What the rule tests before the move, if it applies only then."""


@dataclass(frozen=True)
class LapseExample:
    """What may happen if a rule is left out."""

    board: BoardPicture
    mistake: MarkedMove
    better: MarkedMove
    moves: list[str]
    """The mistake, and how play may go on."""
    text: str


@dataclass(frozen=True)
class TaughtRule:
    text: str
    choice: ChoiceExample | None
    lapse: LapseExample | None


@dataclass(frozen=True)
class Tutorial:
    link: str | None
    """It names the strategy. None if that is too large for a link."""
    report: StrategyReport
    rules: list[TaughtRule]
    board_count: int
    boards: list[CoachingBoard]
    """The first of those to learn by sight."""
    alternatives: list[Alternative]
    game: WholeGame | None
    """None unless the strategy is proved."""


@dataclass(frozen=True)
class Tutorials:
    method: str
    """How to follow any strategy."""
    tutorials: list[Tutorial]
    absences: list[str]
    """Why a player has none, or nobody has."""


def why_no_search(folded: Folded) -> str | None:
    """Why no strategy can be sought, if none can."""
    if not folded.game.player_count:
        return "This graph has no outcomes, so there is no strategy to find."
    if not folded.game.measurer:
        return "A strategy's rules read a board or counters, and this game has neither."
    if not folded.fits_in_memory:
        return "The search for a strategy reads every position at once, and this space does not fit in memory."
    return None


def _wants_less(rule: Rule, term: Term) -> bool | None:
    """Whether a lower value of one of its measures suits a rule better. None if that depends on the value."""
    if rule.least or rule.most:
        return bool(rule.least)
    low, high = next(each.bounds for each in rule.prefer or rule.avoid if each.term == term)
    if low == -inf or high == inf:
        return (low == -inf) == bool(rule.prefer)
    return None


def _show_choice(chooser: Chooser, words: Words, rule: int, choice: RuleChoice) -> ChoiceExample:
    game = chooser.game
    key = choice.position
    written = chooser.strategy.rules[rule]

    def illustrated(child: int) -> IllustratedMove:
        return IllustratedMove(
            **vars(draw_move(game, key, child)),
            board=game.boards(as_keys(child))[0],
            illustration=illustrate_rule(chooser, words, rule, key, child),
        )

    def compared(term: Term) -> ComparedMeasure:
        is_change = term.operator is change
        measure = term.terms[0] if is_change else term
        noun = words.noun(measure)
        before = read_measure(game, words, measure, key).value if is_change else None
        chosen = read_measure(game, words, measure, choice.chosen, key).value
        rejected = read_measure(game, words, measure, choice.rejected, key).value

        def said(value: int) -> str:
            if before is None:
                return words.value(measure, value, wants_less=_wants_less(written, term))
            return f"{noun} stays at {value}" if value == before else f"{noun} goes from {before} to {value}"

        return ComparedMeasure(noun, before, chosen, rejected, said(chosen), said(rejected))

    return ChoiceExample(
        board=game.boards(as_keys(key))[0],
        chosen=illustrated(choice.chosen),
        rejected=illustrated(choice.rejected),
        measures=list(map(compared, written.terms)),
        condition=read_measure(game, words, written.when.term, key) if written.when else None,
    )


def _consequence(game: Game, lapse: Lapse) -> str:
    if lapse.end == "repetition":
        return "and go round in circles"
    if not game.has_players:
        return "and put the goal out of reach"
    if lapse.end == "loss":
        return "which loses" if lapse.is_mistake else "and the other steps may then lead you to lose"
    return "which gives up the win" if lapse.is_mistake else "and the other steps may then lead you to a draw"


def _sequel(game: Game, lapse: Lapse, names: list[str]) -> str:
    """The moves after the first, if there are any."""
    movers = game.movers(as_keys(*lapse.line[:-1])).tolist()
    told: list[str] = []
    for mover, name in zip(movers[1 : _MOST_MOVES_TOLD + 1], names[1:], strict=False):
        subject = "you" if mover == movers[0] else "they"
        told.append(f"{subject}{'' if told else ' play'} {name}" if game.has_players else name)
    if len(names) > _MOST_MOVES_TOLD + 1:
        told.append("and so on")
    return f": {', '.join(told)}" if told else ""


def _show_lapse(game: Game, lapse: Lapse) -> LapseExample:
    moves = [draw_move(game, parent, child) for parent, child in pairwise(lapse.line)]
    names = [each.move for each in moves]
    better = draw_move(game, lapse.line[0], lapse.better)
    outcome = _consequence(game, lapse) + _sequel(game, lapse, names)
    return LapseExample(
        board=game.boards(as_keys(lapse.line[0]))[0],
        mistake=moves[0],
        better=better,
        moves=names,
        text=f"In place of {better.move} you might play {names[0]}, {outcome}.",
    )


def write_tutorial(
    positions: Positions, result: StrategyResult, chooser: Chooser, teaching: TeachingPositions
) -> Tutorial:
    game = positions.game
    words = result.words(game)
    parts = zip(result.report.rules, teaching.choices, teaching.lapses, strict=True)
    rules = [
        TaughtRule(
            rule.text,
            choice=_show_choice(chooser, words, index, choice) if choice else None,
            lapse=_show_lapse(game, lapse) if lapse else None,
        )
        for index, (rule, choice, lapse) in enumerate(parts)
    ]
    return Tutorial(
        link=result.link,
        report=result.report,
        rules=rules,
        board_count=result.board_count,
        boards=[draw_board(game, each) for each in result.strategy.boards[:_MOST_BOARDS]],
        alternatives=result.alternatives,
        game=explain_game(positions, teaching.line, (chooser, words)) if len(teaching.line) > 1 else None,
    )

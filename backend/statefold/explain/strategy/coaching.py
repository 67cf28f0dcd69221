"""A strategy's advice and its defeats, with the boards and the values that show them."""

from dataclasses import dataclass

import numpy as np

from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.explain.strategy.advice import advise, step_name
from statefold.explain.strategy.choosing import ALLOWED, BY_LOOKAHEAD, BY_SIGHT, Chooser
from statefold.explain.strategy.document import LearntBoard
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.reports import Failure
from statefold.explain.strategy.sentences import rule_sentence
from statefold.kernels import I64
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Game
from statefold.rules.measures.reading import Illustration
from statefold.rules.measures.terms import Term
from statefold.rules.measures.words import Words
from statefold.wording import capital

_MOST_MOVES = 300


@dataclass(frozen=True)
class MarkedMove:
    """A point of -1 is none."""

    move: str
    source: int
    target: int
    taken: int
    also_taken: int


@dataclass(frozen=True)
class CoachingBoard:
    """A board to learn by sight, and its move."""

    board: BoardPicture
    move: MarkedMove


@dataclass(frozen=True)
class MeasureReading:
    measure: str
    text: str
    value: int
    illustration: Illustration


@dataclass(frozen=True)
class RuleReading(MeasureReading):
    rule: int
    """The index of the rule that reads it."""


@dataclass(frozen=True)
class CoachedMove(MarkedMove):
    board: BoardPicture
    """After the move."""
    ruled_out_by: str | None
    """The step that drops it, as in "rule 3". None if the strategy allows it."""
    rule: int | None
    """The index of that step, if it is a rule."""
    why: str
    readings: list[RuleReading]
    """On the board after it: of the rule that drops it, or if it is allowed, of each rule that drops any move."""


@dataclass(frozen=True)
class Coaching:
    board: BoardPicture
    moves: list[CoachedMove]
    """The allowed ones come first."""
    rules: list[int]
    """The indices of the rules that drop any move here."""
    reason: str
    caveat: str | None
    """Why the strategy promises nothing here, if it does not."""


@dataclass(frozen=True)
class DefeatStep:
    board: BoardPicture
    played: MarkedMove | None
    """The move that led here."""
    reason: str | None
    """Why the strategy allows that move, if it was its player's."""


@dataclass(frozen=True)
class DrawnDefeat:
    """The game that beats a strategy. Its first step is the start."""

    steps: list[DefeatStep]
    better_moves: list[MarkedMove]
    """The moves that would have kept the aim, in place of the mistake."""


def _drawn_moves(game: Game, key: int) -> tuple[I64, list[MarkedMove]]:
    children = game.expand(as_keys(key)).children
    parents = np.full_like(children, key)
    points = np.stack(game.motions(parents, children), axis=1).tolist()
    return children, [
        MarkedMove(name, *row) for name, row in zip(game.move_names(parents, children), points, strict=True)
    ]


def _named_move(game: Game, key: int, name: str) -> tuple[int, MarkedMove]:
    moves = zip(*_drawn_moves(game, key), strict=True)
    return next((int(child), move) for child, move in moves if move.move == name)


def draw_board(game: Game, learnt: LearntBoard) -> CoachingBoard:
    """For a board of a strategy that a `Chooser` has accepted."""
    key = game.parse(learnt.position)
    return CoachingBoard(game.boards(as_keys(key))[0], _named_move(game, key, learnt.move)[1])


def read_measure(game: Game, words: Words, term: Term, key: int, parent: int | None = None) -> MeasureReading:
    """From the side of the player whose `words` they are. `parent` is the position before the move."""
    reading = game.required_measurer().read(as_keys(key), words.player, None if parent is None else as_keys(parent))
    return MeasureReading(term.text, words.noun(term), int(reading.value(term)[0]), reading.illustrate(term))


def caveat_at(goal: Goal, key: int) -> str | None:
    """Why no strategy for the goal promises anything in a position of its space, if none does."""
    node = goal.positions.nodes(as_keys(key))[0]
    if not goal.keeps[node]:
        state = "can no longer be won" if goal.aim == "win" else "is lost against best play"
        cause = f"This position {state}" if goal.game.has_players else "The goal is out of reach"
    elif goal.is_over[node]:
        cause = "Play has left the positions that the strategy is for"
    else:
        return None
    return f"{cause}, so the strategy promises nothing here. Its lookahead and rules still choose."


def _why_dropped(chooser: Chooser, words: Words, verdict: int) -> str:
    if verdict == BY_SIGHT:
        return "This board is one to learn by sight, with another move."
    if verdict == BY_LOOKAHEAD:
        return "The lookahead drops it, since another move does better in that time."
    return f"{capital(step_name(verdict))} drops it: {rule_sentence(words, chooser.strategy.rules[verdict])}"


def coach(chooser: Chooser, words: Words, key: int, caveat: str | None = None) -> Coaching:
    """Raises `BadInputError` unless the strategy's player has a move in the position."""
    game = chooser.game
    strategy = chooser.strategy
    board = game.boards(as_keys(key))[0]
    children, drawn = _drawn_moves(game, key)
    if not drawn:
        raise BadInputError("The game is over in that position.", field="at")
    if board.mover != strategy.side:
        raise BadInputError(f"The strategy is for {game.players[strategy.side]}, who is not to move.", field="at")
    advice = advise(chooser, words, key)
    verdicts = chooser.choose(as_keys(key)).verdicts

    def coached(index: int) -> CoachedMove:
        verdict = int(verdicts[index])
        child = int(children[index])
        rules = advice.rules if verdict == ALLOWED else [verdict] if verdict >= 0 else []
        return CoachedMove(
            **vars(drawn[index]),
            board=game.boards(as_keys(child))[0],
            ruled_out_by=advice.moves[index].ruled_out_by,
            rule=verdict if verdict >= 0 else None,
            why=advice.reason if verdict == ALLOWED else _why_dropped(chooser, words, verdict),
            readings=[
                RuleReading(**vars(read_measure(game, words, term, child, key)), rule=rule)
                for rule in rules
                for term in strategy.rules[rule].terms
            ],
        )

    order = np.argsort(verdicts != ALLOWED, kind="stable")[:_MOST_MOVES]
    return Coaching(board, list(map(coached, order.tolist())), advice.rules, advice.reason, caveat)


def draw_defeat(goal: Goal, chooser: Chooser, words: Words, failure: Failure) -> DrawnDefeat:
    game = goal.game
    key = game.parse(failure.start)
    steps = [DefeatStep(game.boards(as_keys(key))[0], None, None)]
    better_moves = []
    for ply, name in enumerate(failure.moves):
        if ply == failure.mistake:
            children, moves = _drawn_moves(game, key)
            keeps = goal.keeps[goal.positions.nodes(children)]
            better_moves = [moves[index] for index in np.flatnonzero(keeps)[:_MOST_MOVES]]
        reason = advise(chooser, words, key).reason if steps[-1].board.mover == goal.player else None
        key, move = _named_move(game, key, name)
        steps.append(DefeatStep(game.boards(as_keys(key))[0], move, reason))
    return DrawnDefeat(steps, better_moves)

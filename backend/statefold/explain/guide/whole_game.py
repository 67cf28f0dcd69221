"""One whole game against the best defence, with a reason for each move."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from statefold.engine.positions import Positions, as_keys
from statefold.explain.offence import Offence
from statefold.explain.strategy.advice import advise
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.coaching import MarkedMove, read_measure
from statefold.explain.strategy.goals import Goal
from statefold.kernels import F64, I64, AnyArray
from statefold.rules.drawing import BoardPicture
from statefold.rules.game import Game
from statefold.rules.measures.reading import Illustration
from statefold.rules.measures.words import Words
from statefold.wording import capital

TESTED_LOOKAHEADS = (1, 0)
"""A move that tests an opponent who looks a move ahead is preferred to one that tests only the careless."""
MOST_PLIES = 300
_PLIES_BEFORE_REPEATING = 24


@dataclass(frozen=True)
class ExplainedMove(MarkedMove):
    board: BoardPicture
    """After the move."""
    reason: str
    illustration: Illustration | None
    """Of the rule that the reason quotes."""


@dataclass(frozen=True)
class WholeGame:
    start: BoardPicture
    moves: list[ExplainedMove]
    ending: str


def draw_move(game: Game, parent: int, child: int) -> MarkedMove:
    points = (int(column[0]) for column in game.motions(as_keys(parent), as_keys(child)))
    return MarkedMove(game.move_names(as_keys(parent), as_keys(child))[0], *points)


class BestPlay:
    """A winner hurries, a loser delays, and in a draw each player makes the move that most tests the other."""

    def __init__(self, positions: Positions, offences: Sequence[Offence] = (), goal: Goal | None = None):
        """`offences` are of `positions`, the weightiest first. With a `goal`, play stops where its work is over."""
        self._positions = positions
        self._offences = offences
        self._goal = goal
        self._game = positions.game

    def _chances(self, keys: I64, player: int) -> list[F64]:
        return [np.nan_to_num(each.at(self._positions.nodes(keys))[:, player]) for each in self._offences]

    def _lengths(self, keys: I64) -> I64:
        if self._goal:
            return self._goal.distances[self._goal.positions.nodes(keys)].astype(np.int64)
        return self._positions.solution.plies[self._positions.nodes(keys)].astype(np.int64)

    def _best(self, children: I64, mover: int, repeats: Sequence[int]) -> int:
        solved = self._goal.positions if self._goal else self._positions
        worths = solved.solution.worth(solved.nodes(children), mover)
        merits: list[AnyArray] = [worths, -worths * self._lengths(children), np.isin(children, repeats)]
        merits += self._chances(children, mover)
        return int(children[np.lexsort(merits[::-1])[-1]])

    def hardest_start(self) -> int:
        """Of the goal's starts, a longest win with its player to move, or the draw that most tests that player."""
        goal = self._goal
        if not goal or not goal.has_many_starts:
            return self._positions.start
        keys = goal.positions.keys[goal.starts]
        moves_first = self._game.movers(keys) == goal.player
        if goal.aim == "win":
            merits = [moves_first, goal.distances[goal.starts]]
        else:
            is_drawn = goal.positions.solution.winners[goal.starts] == 0
            merits = [is_drawn, moves_first, *self._chances(keys, 1 - goal.player)]
        return int(keys[np.lexsort([~goal.is_over[goal.starts], *merits][::-1])[-1]])

    def line_from(self, start: int, chooser: Chooser | None = None) -> list[int]:
        """The positions of a game, up to its end or a repetition. The chooser's player keeps to its strategy."""
        line = [start]
        while len(line) <= MOST_PLIES and line[-1] not in line[:-1]:
            keys = as_keys(line[-1])
            if self._goal and self._goal.is_over[self._goal.positions.nodes(keys)[0]]:
                break
            if chooser:
                choice = chooser.choose(keys)
                children = choice.children[choice.allowed]
            else:
                children = self._game.expand(keys).children
            if not len(children):
                break
            repeats = line if len(line) > _PLIES_BEFORE_REPEATING else []
            line.append(self._best(children, int(self._game.movers(keys)[0]), repeats))
        return line


def _worths_of_moves(positions: Positions, key: int) -> I64:
    """For the player who makes them."""
    node = int(positions.nodes(as_keys(key))[0])
    space = positions.space
    targets = space.targets[space.offsets[node] : space.offsets[node + 1]]
    return positions.solution.worth(targets, int(space.movers[node]))


def _reason_by_value(positions: Positions, parent: int, child: int) -> str:
    worths = _worths_of_moves(positions, parent)
    is_unique = np.count_nonzero(worths == worths.max()) == 1
    if len(worths) == 1:
        return "It is the only move."
    if not positions.game.has_players:
        return "Any other move puts the goal out of reach." if is_unique else "No move solves it sooner."
    if worths.max() > 0:
        return "It is the only move that wins." if is_unique else "No move wins sooner."
    if worths.max() < 0:
        return "Every move loses, and none holds out longer."
    holds = "It is the only move that holds the draw." if is_unique else "It holds the draw."
    replies = _worths_of_moves(positions, child)
    losing = np.count_nonzero(replies < 0)
    movers = positions.game.movers(as_keys(parent, child))
    if not losing or movers[0] == movers[1]:
        return holds
    return f"{holds} Of the {len(replies)} replies, {losing} {'loses' if losing == 1 else 'lose'}."


def _ending(positions: Positions, line: list[int]) -> str:
    game = positions.game
    worth = int(positions.solution.worth(positions.nodes(as_keys(line[-1])), 0)[0])
    winner = game.players[worth < 0]
    if line[-1] in line[:-1]:
        return "This position has come before. Play can go round like this for ever, so the game is a draw."
    if not len(_worths_of_moves(positions, line[-1])):
        if not game.has_players:
            return "The puzzle is solved."
        return f"{capital(winner)} has won." if worth else "The game ends in a draw."
    if len(line) > MOST_PLIES:
        return f"Only the first {MOST_PLIES} moves are shown."
    result = f"which {winner} wins" if worth else "which is a draw"
    return f"The strategy's work is done: what remains is another ending, {result}."


def illustrate_rule(chooser: Chooser, words: Words, rule: int, parent: int, child: int) -> Illustration:
    """All that the rule measures, on the board after a move."""
    terms = chooser.strategy.rules[rule].terms
    parts = [read_measure(chooser.game, words, term, child, parent).illustration for term in terms]
    shaded = sorted({point for part in parts for point in part.shaded})
    return Illustration(shaded, [stroke for part in parts for stroke in part.strokes])


def explain_game(positions: Positions, line: list[int], strategy: tuple[Chooser, Words] | None = None) -> WholeGame:
    """For a line of `BestPlay`. The moves of the strategy's player are explained by its rules, and others by value."""
    game = positions.game
    boards = game.boards(as_keys(*line))

    def explain(ply: int) -> ExplainedMove:
        parent = line[ply]
        child = line[ply + 1]
        move = vars(draw_move(game, parent, child))
        if not strategy or boards[ply].mover != strategy[0].strategy.side:
            reason = _reason_by_value(positions, parent, child)
            return ExplainedMove(**move, board=boards[ply + 1], reason=reason, illustration=None)
        advice = advise(*strategy, parent)
        illustration = None if advice.quoted is None else illustrate_rule(*strategy, advice.quoted, parent, child)
        return ExplainedMove(**move, board=boards[ply + 1], reason=advice.reason, illustration=illustration)

    return WholeGame(boards[0], list(map(explain, range(len(line) - 1))), _ending(positions, line))


def best_game(positions: Positions, offences: Sequence[Offence] = ()) -> WholeGame | None:
    """Best play from the start, by the table of values. None if nobody plays, or a puzzle cannot be solved."""
    game = positions.game
    is_won = positions.solution.worth(positions.nodes(as_keys(positions.start)), 0)[0] > 0
    if not game.has_players and not (game.player_count and is_won):
        return None
    line = BestPlay(positions, offences).line_from(positions.start)
    return explain_game(positions, line) if len(line) > 1 else None

"""A player that follows strategies, and a coach that says what they would do."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import NamedTuple

from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.coaching import Coaching, caveat_at, coach
from statefold.explain.strategy.document import Aim, Strategy
from statefold.explain.strategy.goals import Goal
from statefold.explain.strategy.lookahead import searched_outlooks
from statefold.explain.strategy.sentences import rule_sentence, words_for
from statefold.outcomes import SIDES
from statefold.players.player import Decision, Player, Thought
from statefold.rules.game import Game
from statefold.rules.measures.words import Words
from statefold.wording import capital, series


class WordedChooser(NamedTuple):
    chooser: Chooser
    words: Words


class Follower(Player):
    """It picks at random among the moves that its strategy allows. The solution serves only for its caveats."""

    def __init__(self, game: Game, strategies: list[WordedChooser], goal: Callable[[int, Aim], Goal]):
        self._game = game
        self._goal = goal
        self._own = {each.chooser.strategy.side: each for each in strategies}
        self.strategies = [each.chooser.strategy for each in strategies]

    def changed(self, change: Callable[[Strategy], Strategy]) -> "Follower":
        own = [WordedChooser(Chooser(self._game, change(each.strategy)), words) for each, words in self._own.values()]
        return Follower(self._game, own, self._goal)

    def _borrowed(self, side: int) -> WordedChooser | None:
        """The other side's lookahead and rules, as they read from this side, if they can be read so."""
        for other in self.strategies:
            strategy = other.model_copy(update={"player": SIDES[side], "aim": "draw", "boards": ()})
            with suppress(BadInputError):
                return WordedChooser(Chooser(self._game, strategy), words_for(self._game, side))
        return None

    def _mover(self, key: int) -> int:
        return int(self._game.movers(as_keys(key))[0])

    def coaching(self, key: int) -> Coaching | None:
        """None unless a player who has a strategy is to move."""
        own = self._own.get(self._mover(key))
        if own is None or not self._game.expand(as_keys(key)).counts[0]:
            return None
        strategy = own.chooser.strategy
        return coach(own.chooser, own.words, key, caveat_at(self._goal(strategy.side, strategy.aim), key))

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        side = self._mover(key)
        lacking = f"It has no strategy for {self._game.players[side]}"
        own = self._own.get(side) or self._borrowed(side)
        if own is None:
            children = self._game.expand(as_keys(key)).children
            outlooks = searched_outlooks(self._game, children, side, "draw", lookahead=1)
            best = children[outlooks == outlooks.max()]
            return Decision(random.choice(best.tolist()), f"{lacking}, so it only looks one move ahead.")
        choice = own.chooser.choose(as_keys(key))
        child = random.choice(choice.children[choice.allowed].tolist())
        if not explained:
            return Decision(child)
        borrowing = f"{lacking}, so it borrows the other side's lookahead and rules."
        coaching = self.coaching(key) or coach(own.chooser, own.words, key, borrowing)
        why = " ".join(filter(None, (coaching.caveat, coaching.reason)))
        return Decision(child, why, self._thoughts(own, coaching, child))

    def _thoughts(self, own: WordedChooser, coaching: Coaching, child: int) -> tuple[Thought, ...]:
        """One for each step that drops a move, in order. A rule's is shown on the board after the chosen move."""
        board = self._game.boards(as_keys(child))[0]
        readings = next((move.readings for move in coaching.moves if move.board == board), [])
        dropped = [move for move in coaching.moves if move.ruled_out_by]
        steps = sorted({(-1 if move.rule is None else move.rule, move.ruled_out_by or "") for move in dropped})
        thoughts = []
        for rule, step in steps:
            text = f"{capital(step)} drops {series(move.move for move in dropped if move.ruled_out_by == step)}."
            if rule < 0:
                thoughts.append(Thought(text))
                continue
            shown = [each.illustration for each in readings if each.rule == rule]
            runs = [stroke for each in shown for stroke in each.strokes]
            points = [(point,) for each in shown for point in each.shaded]
            sentence = rule_sentence(own.words, own.chooser.strategy.rules[rule])
            thoughts.append(Thought(f"{text} {sentence}", (*runs, *points), board.cells or None))
        return tuple(thoughts)

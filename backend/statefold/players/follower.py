"""A player that follows strategies, and a coach that says what they would do."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from statefold.engine.positions import as_keys
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.coaching import Coaching, caveat_at, coach
from statefold.explain.strategy.document import Aim, Strategy
from statefold.explain.strategy.goals import Goal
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
        self.strategies = {each.chooser.strategy.side: each for each in strategies}

    def _stand_in(self, side: int) -> WordedChooser:
        """For a side that has no strategy: a lookahead, and no rules."""
        other = [each.chooser.strategy for each in self.strategies.values()]
        lookahead = max([1, *(each.lookahead for each in other)])
        strategy = Strategy(player=SIDES[side], aim="draw", lookahead=lookahead)
        return WordedChooser(Chooser(self._game, strategy), words_for(self._game, side))

    def _mover(self, key: int) -> int:
        return int(self._game.movers(as_keys(key))[0])

    def coaching(self, key: int) -> Coaching | None:
        """None unless a player who has a strategy is to move."""
        own = self.strategies.get(self._mover(key))
        if own is None or not self._game.expand(as_keys(key)).counts[0]:
            return None
        strategy = own.chooser.strategy
        return coach(own.chooser, own.words, key, caveat_at(self._goal(strategy.side, strategy.aim), key))

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        side = self._mover(key)
        own = self.strategies.get(side) or self._stand_in(side)
        choice = own.chooser.choose(as_keys(key))
        child = random.choice(choice.children[choice.allowed].tolist())
        if not explained:
            return Decision(child)
        caveat = f"It has no strategy for {self._game.players[side]}, so it only looks ahead."
        coaching = self.coaching(key) or coach(own.chooser, own.words, key, caveat)
        why = " ".join(filter(None, (coaching.caveat, coaching.reason)))
        return Decision(child, why, self._thoughts(own, coaching, child))

    def _thoughts(self, own: WordedChooser, coaching: Coaching, child: int) -> tuple[Thought, ...]:
        """One for each step that drops a move, in order. A rule's is shown on the board after the chosen move."""
        strategy = own.chooser.strategy
        board = self._game.boards(as_keys(child))[0]
        readings = [each for move in coaching.moves if move.board == board for each in move.readings]
        dropped = [move for move in coaching.moves if move.ruled_out_by]
        steps = sorted({(-1 if move.rule is None else move.rule, move.ruled_out_by or "") for move in dropped})
        thoughts = []
        for rule, step in steps:
            text = f"{capital(step)} drops {series(move.move for move in dropped if move.ruled_out_by == step)}."
            if rule < 0:
                thoughts.append(Thought(text))
                continue
            shown = [each.illustration for each in readings if each.rule == rule]
            strokes = [*(stroke for each in shown for stroke in each.strokes), *((p,) for e in shown for p in e.shaded)]
            sentence = rule_sentence(own.words, strategy.rules[rule])
            thoughts.append(Thought(f"{text} {sentence}", tuple(strokes), board.cells or None))
        return tuple(thoughts)

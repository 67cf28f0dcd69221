"""The players that learn nothing."""

from collections.abc import Set
from copy import copy
from random import Random

import numpy as np

from statefold.engine.folding.wording import moves_phrase
from statefold.engine.positions import Positions, as_keys
from statefold.explain.offence import Offence, is_unseen
from statefold.kernels import F64, I32, I64
from statefold.players.navigator import Navigator
from statefold.players.player import Decision, Player


def outlook(positions: Positions, key: int) -> tuple[I64, I64, I32]:
    """A position's children; what each is worth to the mover, as 1, 0 or -1; and the plies left after it."""
    node = positions.nodes(as_keys(key))
    moves = positions.moves(as_keys(key), node)
    solution = positions.solution
    worth = solution.worth(moves.targets, int(positions.space.movers[node[0]]))
    return moves.children, worth, solution.plies[moves.targets]


def _among_best(children: I64, scores: F64, random: Random) -> int:
    return int(random.choice(sorted(children[scores == scores.max()].tolist())))


class RandomPlayer(Player):
    def __init__(self, rules: Navigator):
        self._rules = rules

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        return Decision(random.choice(self._rules.state(key).children), "It picks at random.")


class Lookahead(Player):
    """Sees every win that takes the winner at most `moves` moves, and picks evenly among the moves that look best.

    With no limit, that is perfect play: the fastest win, or the slowest loss.
    """

    def __init__(self, positions: Positions, moves: int | None = None):
        self._positions = positions
        self._moves = moves
        self._drawn: Set[int] = frozenset()

    def with_repetition_draws(self, drawn: Set[int]) -> Player:
        twin = copy(self)
        twin._drawn = drawn
        return twin

    def _outlook(self, key: int) -> tuple[I64, I64, I32]:
        """As `outlook`, with a draw for whatever it does not see."""
        children, worth, plies = outlook(self._positions, key)
        if self._drawn:
            worth = np.where(np.isin(children, list(self._drawn)), 0, worth)
        if self._moves is None:
            return children, worth, plies
        if self._positions.game.has_players:
            return children, np.where(is_unseen(plies + (worth > 0), self._moves), 0, worth), plies
        return children, np.where(plies + (worth > 0) > self._moves, 0, worth), plies

    def _reason(self, worth: I64) -> str:
        has_players = self._positions.game.has_players
        if worth.max() > 0:
            return "It takes the fastest win." if has_players else "It takes the shortest way to the goal."
        if not has_players and self._moves is None:
            return "No move leads to the goal."
        lose, loses = ("lose", "loses") if has_players else ("fail", "fails")
        within = "" if self._moves is None else f" within {moves_phrase(self._moves)}" if self._moves else " at once"
        safe = int((worth == 0).sum())
        if not safe:
            return f"Every move {loses}{within}, so it holds out longest."
        if safe == 1:
            return f"It plays the only move that does not {lose}{within}."
        return f"It picks at random among the {safe} moves that do not {lose}{within}."

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        children, worth, plies = self._outlook(key)
        return Decision(_among_best(children, worth / (plies + 1), random), self._reason(worth))


class TrapSetter(Lookahead):
    """Plays perfectly, and in a drawn position gives the opponent the most chance to go wrong."""

    def __init__(self, positions: Positions, offence: Offence):
        super().__init__(positions)
        self._offence = offence

    def choose(self, key: int, random: Random, *, explained: bool = False) -> Decision:
        children, worth, _ = self._outlook(key)
        if worth.max() != 0 or not self._drawn.isdisjoint(children.tolist()):
            return super().choose(key, random)
        safe = children[worth == 0]
        chances = self._offence.at(self._positions.nodes(safe))[:, self._positions.board(key).mover].round(5)
        why = f"Of the safe moves, this one gives the most chance of a mistake: {chances.max():.0%}."
        return Decision(_among_best(safe, chances, random), why if chances.max() else "No trap is left to set.")

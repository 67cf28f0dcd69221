"""The positions that a match has been through, and what repeating them does to the value of a move."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from statefold.engine.positions import Positions, as_keys
from statefold.outcomes import winner_of
from statefold.rules.attributes import escaped
from statefold.views.moves import ValuedMove, valued_moves

_RANKS = {"win": 0, "draw": 1, "loss": 2}


@dataclass(frozen=True)
class MatchMove(ValuedMove):
    id: str
    """What a link calls it."""


class PlayableMove(NamedTuple):
    child: int
    """The key that the move leads to."""
    move: MatchMove


def find_option(options: Iterable[PlayableMove], name: str) -> PlayableMove | None:
    return next((option for option in options if option.move.id == name), None)


def options_at(positions: Positions, key: int) -> list[PlayableMove]:
    """Each move with the solver's value, best first."""
    moves, valued = valued_moves(positions, key)
    found = []
    namesakes = Counter[str]()
    for child, move in zip(moves.children.tolist(), valued, strict=True):
        namesakes[move.move] += 1
        suffix = f"~{namesakes[move.move]}" if namesakes[move.move] > 1 else ""
        found.append(PlayableMove(child, MatchMove(**vars(move), id=escaped(move.move) + suffix)))
    return found


class History:
    """A match so far.

    Most games have no rule against repetition, and the solver's values hold whatever came before. There a repetition
    ends the match only in a drawn position of a game for two, as the start of the endless play that the solver expects.

    Where a rule draws even a won position, as in chess, some moves are worth a draw in this match alone.
    """

    def __init__(self, positions: Positions, keys: list[int]):
        self.positions = positions
        self.keys: list[int] = []
        self.counts = Counter[int]()
        self.drawn: set[int] = set()
        """Won positions that a move to now draws: it repeats too often, or the loser can force a move that does."""
        self._winning_children: dict[int, tuple[bool, set[int]]] = {}
        """For each position examined: whether its winner moves, and the children in which that player still wins."""
        self._parents = defaultdict[int, set[int]](set)
        for key in keys:
            self.add(key)

    @property
    def key(self) -> int:
        return self.keys[-1]

    @property
    def repeated(self) -> bool:
        """Whether the last position ends the match in a draw by repetition."""
        game = self.positions.game
        if game.draws_on_repetition:
            return self.counts[self.key] >= game.draws_on_repetition
        return game.has_players and self.counts[self.key] > 1 and self._winner(self.key) is None

    def copy(self) -> "History":
        return History(self.positions, self.keys)

    def add(self, key: int) -> None:
        self.keys.append(key)
        self.counts[key] += 1
        limit = self.positions.game.draws_on_repetition
        if limit and self.counts[key] == limit - 1 and self._winner(key) is not None:
            self._mark_drawn(key)

    def options(self) -> list[PlayableMove]:
        """The moves from the last position, as `options_at` gives them, but with their values in this match."""
        if self.repeated:
            return []
        options = options_at(self.positions, self.key)
        if not self.drawn:
            return options
        # A forced way back can lead through earlier positions, and one new one.
        for key in [*self.counts, *(child for child, _ in options)]:
            self._examine(key)
        valued = [PlayableMove(child, self._revalued(child, move)) for child, move in options]
        return sorted(valued, key=lambda option: _RANKS[option.move.value])

    def _revalued(self, child: int, move: MatchMove) -> MatchMove:
        if child not in self.drawn:
            return move
        return replace(move, value="draw", plies=None, verdict="draw by repetition")

    def _winner(self, key: int) -> int | None:
        return winner_of(int(self.positions.solution.winners[self.positions.nodes(as_keys(key))[0]]))

    def _examine(self, key: int) -> None:
        if key in self._winning_children:
            return
        nodes = self.positions.nodes(as_keys(key))
        moves = self.positions.moves(as_keys(key), nodes)
        winners = self.positions.solution.winners
        winner = winner_of(int(winners[nodes[0]]))
        children = set() if winner is None else set(moves.children[winners[moves.targets] == winners[nodes]].tolist())
        self._winning_children[key] = (winner == self.positions.space.movers[nodes[0]], children)
        for child in children:
            self._parents[child].add(key)
        if self._is_forced_to_draw(key):
            self._mark_drawn(key)

    def _is_forced_to_draw(self, key: int) -> bool:
        winner_moves, children = self._winning_children[key]
        return bool(children & self.drawn) and (not winner_moves or children <= self.drawn)

    def _mark_drawn(self, key: int) -> None:
        waiting = [key]
        while waiting:
            key = waiting.pop()
            self.drawn.add(key)
            waiting += filter(self._is_forced_to_draw, self._parents[key] - self.drawn)

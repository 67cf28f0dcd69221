"""Recording play against the strategy.

A position is recorded once, however it was reached. `frontend/src/published/matches.ts` strings them into a match.
"""

from dataclasses import dataclass
from functools import partial

from statefold.outcomes import SIDES, Side
from statefold.players.history import History
from statefold.players.matches import Match, is_mistake
from statefold.server.publishing.explorer import ExplorerRecorder
from statefold.server.publishing.spaces import PublishedSpace
from statefold.server.routes import matches

_MOST_REPEATS = 5


@dataclass(frozen=True)
class MatchStart:
    match: Match
    """With no moves made."""
    mistakes: list[str]
    """The ids of the options that are."""
    draws_at: int | None
    """Which visit to this position would end a match in a draw."""


class MatchRecorder:
    def __init__(self, space: PublishedSpace, explorer: ExplorerRecorder):
        self._space = space
        self._real = space.folded.real
        self._explorer = explorer
        self._add = space.agenda.topic("matches").add
        self._starts: dict[str, MatchStart] = {}
        self._visited = set[tuple[str, str | None]]()
        self.seats: dict[Side, str] = {}
        """The opponent that can take each side, as the API names it."""

    def add_opponents(self, strategies: dict[Side, str]) -> None:
        """`strategies` are links. A side that has none is played perfectly, and a puzzle by the reader alone."""
        game = self._real.game
        start = self._real.board(self._real.start).notation
        if game.player_count == 1:
            self._add(0, self._visit, start, None, 0)
        for side in SIDES[: game.player_count]:
            if side in strategies or game.has_players:
                self.seats[side] = f"strategy.{strategies[side]}" if side in strategies else "perfect"
                self._add(0, self._visit, start, side, 0 if side in strategies else 10)

    def _history(self, position: str) -> History:
        return History(self._real, [self._real.find(position)[0]])

    def _describe(self, position: str) -> MatchStart:
        history = self._history(position)
        match = matches.read_match(self._space.folded, history.key)
        mistakes = [move.id for move in match.options if is_mistake(self._real.game, move, match.options[0])]
        while not history.repeated and len(history.keys) < _MOST_REPEATS:
            history.add(history.key)
        return MatchStart(match, mistakes, len(history.keys) if history.repeated else None)

    def _start(self, position: str, distance: float) -> MatchStart:
        if position not in self._starts:
            self._starts[position] = self._describe(position)
            self._space.record.add("match", {"at": position}, lambda: self._starts[position])
            self._add(distance + 8, self._explorer.surroundings, position, 0)
        return self._starts[position]

    def _visit(self, position: str, opponent: Side | None, distance: float) -> None:
        """Every move of the reader, and one of the `opponent`."""
        if (position, opponent) in self._visited:
            return
        self._visited.add((position, opponent))
        start = self._start(position, distance)
        options = start.match.options
        if options and opponent and SIDES[start.match.positions[0].board.mover] == opponent:
            seat = self.seats[opponent]
            ask = partial(matches.read_reply, self._space.studies, self._history(position), seat)
            if reply := self._space.record.add("match/reply", {"at": position, "player": seat}, ask, cost=4):
                self._add(0, self._visit, reply.played.board.notation, opponent, distance)
            return
        for rank, move in enumerate(options):
            # The best line goes deep before every slip is followed.
            onward = distance + (1 if rank else 0.05)
            self._add(onward, self._visit, move.board.notation, opponent, onward)
            if move.id in start.mistakes:
                self._add(onward + 4, self._review, position, move.id)

    def _review(self, position: str, move: str) -> None:
        ask = partial(matches.read_review, self._space.folded, self._history(position), move)
        self._space.record.add("match/review", {"at": position, "move": move}, ask, cost=2)

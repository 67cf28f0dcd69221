"""Why a well-formed position breaks the rules, or cannot follow from a start."""

from collections.abc import Iterator
from functools import reduce
from operator import and_

from statefold.games.definition import GameDefinition
from statefold.games.packing import State


def _pieces(count: int) -> str:
    return f"{count} piece" + ("" if count == 1 else "s")


class Referee:
    def __init__(self, definition: GameDefinition, lines: list[int], neighbours: list[int]):
        self._rules = definition
        self._names = [player.name for player in definition.players]
        self._lines = lines
        self._neighbours = neighbours
        self._places = "place" in definition.phases
        self._slides = "slide" in definition.phases

    def faults(self, state: State) -> Iterator[str]:
        """The rules that a position breaks."""
        yield from self._count_faults(state)
        yield from self._turn_faults(state)
        yield from self._ending_faults(state)

    def _count_faults(self, state: State) -> Iterator[str]:
        owned = self._rules.pieces
        if any(state.hands) and not (owned and self._places):
            yield "this game has no pieces in hand"
        if owned is None:
            return
        for player, name in enumerate(self._names):
            if state.left(player) > owned:
                yield f"{name} has {_pieces(state.left(player))}, and owns only {owned}"
            if state.left(player) < owned and not self._rules.capture:
                yield f"{name} has {_pieces(state.left(player))}, not {owned}, and nothing is ever taken"

    def _turn_faults(self, state: State) -> Iterator[str]:
        if not self._places or (self._slides and not any(state.hands)):
            return
        owned = self._rules.pieces
        placed = [owned - state.hands[p] if owned else state.on_board(p) for p in (0, 1)]
        first, second = self._names
        lead, tally = placed[0] - placed[1], f"{first} has placed {_pieces(placed[0])} and {second} {placed[1]}"
        if lead not in (0, 1):
            yield f"{tally}, but they take turns, {first} first"
        elif lead != state.mover:
            yield f"{tally}, so {self._names[lead]} moves"

    def _ending_faults(self, state: State) -> Iterator[str]:
        endings, last = self._rules.endings, 1 - state.mover
        if endings.line_made:
            made = self._lines_of(state, last)
            if self._lines_of(state, state.mover):
                yield (
                    "both players have a line, and the first would have ended the game"
                    if made
                    else f"{self._names[state.mover]}'s line ended the game before {self._names[last]}'s last move"
                )
            if made and not reduce(and_, made):
                yield f"{self._names[last]} has separate lines, and the first would have ended the game"
        if endings.too_few_pieces:
            least = endings.too_few_pieces.pieces
            if state.left(last) <= least:
                yield f"{self._names[last]} has only {_pieces(state.left(last))}, so the game had already ended"
            if state.left(state.mover) < least:
                yield f"the game ended when {self._names[state.mover]} was down to {_pieces(least)}"

    def _lines_of(self, state: State, player: int) -> list[int]:
        return [line for line in self._lines if state.pieces[player] & line == line]

    def obstacles(self, start: State, state: State) -> Iterator[str]:
        """Reasons why play cannot lead from `start` to a legal position."""
        points = list(self._rules.board.points)
        for player, name in enumerate(self._names):
            gone = start.pieces[player] & ~state.pieces[player]
            if gone and not self._slides and not self._rules.capture:
                yield f"the start has {name} on {points[gone.bit_length() - 1]}, and pieces never leave the board"
            if state.hands[player] > start.hands[player]:
                yield f"{name} has more pieces in hand than at the start"
            if self._rules.pieces and state.left(player) > start.left(player):
                yield f"{name} has more pieces than at the start"
        yield from self._history_obstacles(start, state)

    def _history_obstacles(self, start: State, state: State) -> Iterator[str]:
        last = 1 - state.mover
        if any(state.hands):
            for player, name in enumerate(self._names):
                lost = start.left(1 - player) - state.left(1 - player)
                untouched = state.left(player) == start.left(player)
                if lost > 0 and untouched and not self._lines_of(state, player):
                    yield f"{self._names[1 - player]} has lost a piece, but {name} has closed no line to take it with"
                if (
                    lost == 0
                    and len(self._lines_of(state, player)) > len(self._lines_of(start, player))
                    and self._rules.capture
                ):
                    yield f"{name} has closed a line, but has taken no piece"
        elif self._slides and not (any(start.hands) and last == 1):
            empty = ~(state.pieces[0] | state.pieces[1])
            mine = state.pieces[last]
            if not any(mine >> point & 1 and near & empty for point, near in enumerate(self._neighbours)):
                yield f"{self._names[last]} has just moved, but has no piece that could have slid to where it is"

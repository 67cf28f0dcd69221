"""Why a well-formed position breaks the rules, or cannot follow from a start."""

from collections.abc import Iterator
from functools import reduce
from operator import and_

from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.layout import Layout
from statefold.rules.game_files.packing import UnpackedPosition

_MOST_UNDONE = 500
"""How many earlier positions are tried in the search for an order of dropping."""


def _pieces(count: int) -> str:
    return f"{count} piece" + ("" if count == 1 else "s")


class Referee:
    def __init__(self, definition: GameDefinition, layout: Layout):
        self._rules = definition
        self._names = [player.name for player in definition.players]
        self._points = list(definition.board.points)
        self._layout = layout
        self._places = "place" in definition.phases
        self._slides = "slide" in definition.phases

    def faults(self, state: UnpackedPosition) -> Iterator[str]:
        """The rules that a position breaks."""
        yield from self._count_faults(state)
        yield from self._turn_faults(state)
        yield from self._ending_faults(state)
        yield from self._placing_faults(state)

    def _name_of(self, points: int) -> str:
        return self._points[points.bit_length() - 1]

    def _placing_faults(self, state: UnpackedPosition) -> Iterator[str]:
        filled = state.pieces[0] | state.pieces[1]
        for point, under in enumerate(self._layout.below if self._rules.gravity else ()):
            if filled >> point & 1 and under & ~filled:
                yield f"the piece on {self._points[point]} would fall to {self._name_of(under)}"
        first_move = state.on_board(0) == 1 and (not self._rules.pieces or state.hands[1] == self._rules.pieces)
        if first_move and state.mover and not state.pieces[1] and filled & self._layout.banned:
            yield f"{self._name_of(filled)} is a banned opening"

    def _count_faults(self, state: UnpackedPosition) -> Iterator[str]:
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

    def _turn_faults(self, state: UnpackedPosition) -> Iterator[str]:
        if not self._places or (self._slides and not any(state.hands)):
            return
        owned = self._rules.pieces
        placed = [owned - state.hands[p] if owned else state.on_board(p) for p in (0, 1)]
        first, second = self._names
        lead = placed[0] - placed[1]
        tally = f"{first} has placed {_pieces(placed[0])} and {second} {placed[1]}"
        if lead not in (0, 1):
            yield f"{tally}, but they take turns, {first} first"
        elif lead != state.mover:
            yield f"{tally}, so {self._names[lead]} moves"

    def _ending_faults(self, state: UnpackedPosition) -> Iterator[str]:
        endings = self._rules.endings
        last = 1 - state.mover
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
        if reached := state.pieces[state.mover] & self._layout.goals[state.mover]:
            yield f"the game ended when {self._names[state.mover]} reached {self._name_of(reached)}"
        if endings.too_few_pieces and endings.too_few_pieces.pieces < (self._rules.pieces or 0):
            least = endings.too_few_pieces.pieces
            if state.left(last) <= least:
                yield f"{self._names[last]} has only {_pieces(state.left(last))}, so the game had already ended"
            if state.left(state.mover) <= least - self._rules.mills.double_takes:
                yield f"the game ended when {self._names[state.mover]} was down to {_pieces(least)}"

    def _lines_of(self, state: UnpackedPosition, player: int) -> list[int]:
        return [line for line in self._layout.line_sets if state.pieces[player] & line == line]

    def obstacles(self, start: UnpackedPosition, state: UnpackedPosition) -> Iterator[str]:
        """Reasons why play cannot lead from `start` to a legal position."""
        if state == start:
            return
        for player, name in enumerate(self._names):
            gone = start.pieces[player] & ~state.pieces[player]
            if gone and not self._slides and not self._rules.capture:
                yield f"the start has {name} on {self._name_of(gone)}, and pieces never leave the board"
            if state.hands[player] > start.hands[player]:
                yield f"{name} has more pieces in hand than at the start"
            if self._rules.pieces and state.left(player) > start.left(player):
                yield f"{name} has more pieces than at the start"
        if self._rules.gravity and not self._can_be_dropped(start, state):
            yield "the players cannot have dropped these pieces in turn"
        if any(state.hands):
            yield from self._placing_obstacles(start, state)
        elif self._slides and not (any(start.hands) and state.mover == 0):
            yield from self._sliding_obstacles(state)

    def _placing_obstacles(self, start: UnpackedPosition, state: UnpackedPosition) -> Iterator[str]:
        mills = self._rules.mills
        always_takes = self._rules.capture == "line" and mills.take_from_mill != "never" and mills.on_last_placement
        for player, name in enumerate(self._names):
            lost = start.left(1 - player) - state.left(1 - player)
            untouched = state.left(player) == start.left(player)
            if lost > 0 and untouched and not self._lines_of(state, player):
                yield f"{self._names[1 - player]} has lost a piece, but {name} has closed no line to take it with"
            closed = len(self._lines_of(state, player)) > len(self._lines_of(start, player))
            had_prey = start.pieces[1 - player] or not start.pieces[player]
            if lost == 0 and closed and always_takes and had_prey:
                yield f"{name} has closed a line, but has taken no piece"

    def _sliding_obstacles(self, state: UnpackedPosition) -> Iterator[str]:
        last = 1 - state.mover
        layout = self._layout
        empty = layout.members(~(state.pieces[0] | state.pieces[1]))
        flies = state.on_board(last) <= (self._rules.flying or 0)
        if not flies and not any((layout.steps[last][p] | layout.strikes[last][p]) & state.pieces[last] for p in empty):
            yield f"{self._names[last]} has just moved, but has no piece that could have slid to where it is"

    def _can_be_dropped(self, start: UnpackedPosition, state: UnpackedPosition) -> bool:
        """Takes top pieces off in turn, down to the start. A search that is cut short denies nothing."""
        waiting = [(state.pieces, 1 - state.mover)]
        seen = set[tuple[int, int]]()
        while waiting and len(seen) < _MOST_UNDONE:
            pieces, last = waiting.pop()
            if pieces == start.pieces:
                return True
            filled = pieces[0] | pieces[1]
            buried = sum(under for point, under in enumerate(self._layout.below) if filled >> point & 1)
            for point in self._layout.members(pieces[last] & ~buried & ~start.pieces[last]):
                own = pieces[last] ^ 1 << point
                before = (pieces[0], own) if last else (own, pieces[1])
                if before not in seen and not any(own & line == line for line in self._layout.line_sets):
                    seen.add(before)
                    waiting.append((before, 1 - last))
        return bool(waiting)

"""A drawn game's positions and moves as text.

A position has a letter or a dot for each point, with a slash between rows. Walls are left out. In a game for two, a
colon and the mover's letter follow: `D.../D.../..../....:h`.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from math import dist
from typing import NamedTuple

import numpy as np

from statefold.errors import quoted
from statefold.rules.drawn.compiling import PlacedMove, PlacedRules
from statefold.rules.game import misread
from statefold.wording import counted, series


class Journey(NamedTuple):
    """The piece that a move carries, by the first squares that it has before and after."""

    kind: int
    source: int
    target: int


def journey_of(rules: PlacedRules, move: PlacedMove) -> Journey | None:
    """Of the pieces that could be said to move, the mover's own is chosen, and then the one that goes farthest."""
    places = rules.grid.places
    owners = rules.kinds.owners
    journeys = [
        Journey(kind, source, target)
        for kind, source in move.lifted
        for landed, target in move.dropped
        if source != target and rules.kinds.shapes[landed] == rules.kinds.shapes[kind]
        if landed == kind or owners[landed] == owners[kind] == move.player
    ]
    return max(
        journeys,
        key=lambda each: (owners[each.kind] == move.player, dist(places[each.source], places[each.target])),
        default=None,
    )


class DrawnNotation:
    def __init__(self, rules: PlacedRules):
        self._rules = rules
        self._letters = rules.definition.player_letters.lower()
        lengths = [len(list(row)) for _, row in groupby(y for _, y in rules.grid.squares)]
        self._rows = [slice(*ends) for ends in pairwise(np.cumsum([0, *lengths]).tolist())]
        self._move_names: dict[int, str] = {}

    def write(self, cells: str, mover: int) -> str:
        rows = "/".join(cells[row] for row in self._rows)
        return f"{rows}:{self._letters[mover]}" if self._rules.player_count == 2 else rows

    def parse(self, text: str) -> tuple[list[int], int]:
        """The marks and the mover of a well-formed position, legal or not."""
        kinds = self._rules.kinds
        size = self._rules.grid.size
        cells, _, rest = text.partition(":")
        # Word processors and phones turn three dots into one character.
        letters = re.sub(r"[\s/#-]", "", cells).replace("\N{HORIZONTAL ELLIPSIS}", "...")
        for letter in letters:
            if letter.upper() not in kinds.numbers:
                choices = [*(piece.letter for piece in kinds.pieces.values()), "a dot for an empty point"]
                raise misread(text, f"{letter!r} is not a piece. Use {series(choices, 'or')}")
        if len(letters) != size:
            raise misread(text, f"the board has {counted(size, 'point')}, and this gives {len(letters)}")
        try:
            marks = kinds.read(letters.upper())
        except ValueError as fault:
            raise misread(text, str(fault)) from None
        return marks, self._parse_mover(text, rest.strip())

    def _parse_mover(self, text: str, word: str) -> int:
        names = self._rules.definition.players
        if not names:
            if word:
                raise misread(text, "a puzzle has one player, so nothing follows the points")
            return 0
        for spellings in (list(self._letters), [name.lower() for name in names]):
            if word.lower() in spellings:
                return spellings.index(word.lower())
        choices = " or ".join(f"':{letter}' for {name}" for letter, name in zip(self._letters, names, strict=True))
        fault = f"{quoted(word)} is not a player. Use" if word else "it does not say who moves. Add"
        raise misread(text, f"{fault} {choices}")

    def _plain_name(self, move: PlacedMove) -> str:
        names = self._rules.grid.names
        if journey := journey_of(self._rules, move):
            return (
                f"{names[journey.source]}{'x' if len(move.lifted) > len(move.dropped) else '-'}{names[journey.target]}"
            )
        was_filled = {point for _, point in move.lifted}
        if shown := [point for _, point in move.dropped if point not in was_filled] or [p for _, p in move.dropped]:
            return "+".join(sorted(names[point] for point in shown))
        return "x" + "+".join(sorted(names[point] for point in was_filled))

    def move_names(self, makers: Sequence[int]) -> list[str]:
        """The names of all one position's moves. Those that would share a name say what they put down, or count."""
        moves = self._rules.moves
        for maker in makers:
            if maker not in self._move_names:
                self._move_names[maker] = self._plain_name(moves[maker])
        names = [self._move_names[maker] for maker in makers]
        if len(set(names)) == len(names):
            return names
        pieces = self._rules.kinds.pieces
        drops = ["".join(sorted(pieces[kind].letter for kind, _ in moves[maker].dropped)) for maker in makers]
        variety = Counter(name for name, _ in set(zip(names, drops, strict=True)))
        names = [
            f"{name}={drop}" if drop and variety[name] > 1 else name for name, drop in zip(names, drops, strict=True)
        ]
        earlier: Counter[str] = Counter()
        for index, name in enumerate(names):
            earlier[name] += 1
            names[index] += f" ({earlier[name]})" * (earlier[name] > 1)
        return names

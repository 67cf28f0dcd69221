"""Positions as text.

The cells come first, one letter or dot for each point. Where the cells leave it open, the mover's
letter follows, and then the pieces in hand while there are any: `B..W............:b:4-4`.
"""

import re

import numpy as np

from statefold.errors import quoted
from statefold.kernels import I64
from statefold.rules.game import misread
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.packing import Packing, UnpackedPosition

_BLANKS = ".-_"
_AFTER_CELLS = re.compile(r"\s*(?P<mover>[^\s:]+)\s*(?::\s*(?P<first>[0-9]{1,3})\s*-\s*(?P<second>[0-9]{1,3})\s*)?")


class Notation:
    def __init__(self, definition: GameDefinition):
        self._packing = Packing(len(definition.board.points))
        self._letters = "".join(player.letter for player in definition.players)
        self._names = [player.name for player in definition.players]
        self._in_hand = definition.in_hand
        self._asks_mover = definition.asks_mover

    def write(self, keys: I64, cells: list[str]) -> list[str]:
        if not self._asks_mover:
            return cells
        packing = self._packing
        rests = np.stack([packing.movers(keys), packing.hands(keys, 0), packing.hands(keys, 1)], axis=1).tolist()
        return [
            f"{text}:{self._letters[mover].lower()}" + (f":{first}-{second}" if first or second else "")
            for text, (mover, first, second) in zip(cells, rests, strict=True)
        ]

    def parse(self, text: str) -> UnpackedPosition:
        """Read a well-formed position, legal or not."""
        cells, colon, rest = text.partition(":")
        pieces = self._parse_cells(text, cells)
        counts = [side.bit_count() for side in pieces]
        # With nothing said, no piece has been taken.
        hands = (max(self._in_hand - counts[0], 0), max(self._in_hand - counts[1], 0))
        if not colon:
            if self._asks_mover and not any(hands):
                raise misread(text, f"it does not say who moves. Add {self._mover_choices()}")
            return UnpackedPosition(pieces, int(counts[0] > counts[1]), hands)
        found = _AFTER_CELLS.fullmatch(rest)
        if not found:
            example = f":{self._letters[0].lower()}" + (":3-3" if self._in_hand else "")
            raise misread(text, f"after the cells comes who moves, and any pieces in hand, as in '{example}'")
        if found["first"]:
            hands = (int(found["first"]), int(found["second"]))
        elif self._asks_mover:
            hands = (0, 0)
        return UnpackedPosition(pieces, self._parse_mover(text, found["mover"]), hands)

    def _parse_cells(self, text: str, cells: str) -> tuple[int, int]:
        # Word processors and phones turn three dots into one character.
        marks = re.sub(r"[\s/]", "", cells).replace("\N{HORIZONTAL ELLIPSIS}", "...")
        for mark in marks:
            if mark not in self._letters + self._letters.lower() + _BLANKS:
                first, second = list(self._letters)
                raise misread(text, f"{mark!r} is not a piece. Use {first}, {second}, or a dot for an empty point")
        if len(marks) != self._packing.points:
            raise misread(text, f"the board has {self._packing.points} points, and this gives {len(marks)}")
        one, other = (sum(1 << i for i, mark in enumerate(marks.upper()) if mark == own) for own in self._letters)
        return one, other

    def _parse_mover(self, text: str, word: str) -> int:
        for player in (0, 1):
            if word.lower() in (self._letters[player].lower(), self._names[player].lower()):
                return player
        raise misread(text, f"{quoted(word)} is not a player. Use {self._mover_choices()}")

    def _mover_choices(self) -> str:
        return " or ".join(f"':{a.lower()}' for {name}" for a, name in zip(self._letters, self._names, strict=True))

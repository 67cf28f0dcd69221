"""The sliding endgames of nine men's morris, in which every arrangement of the pieces is a start."""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from statefold.errors import BadInputError, quoted
from statefold.kernels import I64
from statefold.rules.game import STARTS_AT_ONCE, Game
from statefold.rules.game_files.built_in import game_file
from statefold.rules.game_files.game import BoardGame
from statefold.wording import number

_WHOLE = "nine-mens-morris"
_COUNTS = ("3", "4", "5")
_SHOWN_FIRST = (("d6", "a4", "e3", "g7", "b2"), ("f4", "d2", "c5", "a1", "d7"))


def _sets(points: int, size: int) -> I64:
    """Every set of that many points, in order."""
    sets: I64 = np.sort((1 << np.array(list(combinations(range(points), size)), np.int64)).sum(axis=1))
    return sets


class MorrisEndgame(BoardGame):
    """Its `definition` has the rules and only the first start, so a link must carry the name instead."""

    many_starts = True

    def __init__(self, black: int, white: int):
        whole = game_file(_WHOLE)
        tally = f"{black}v{white}"
        letters = dict.fromkeys(_SHOWN_FIRST[0][:black], "B") | dict.fromkeys(_SHOWN_FIRST[1][:white], "W")
        one_start = {
            "name": f"{_WHOLE}-{tally}-position",
            "title": f"{whole.title}, from one {tally} position",
            "phases": ["slide"],
            "pieces": max(black, white),
            "start": "".join(letters.get(point, ".") for point in whole.board.points) + ":b",
        }
        self._counts = black, white
        super().__init__(whole.model_copy(update=one_start))
        self.document = None
        self.name = f"{_WHOLE}-{tally}"
        self.title = f"{whole.title}, {tally}"
        self.fingerprint += self.name
        self.rules = (
            f"Black has {number(black)} pieces on the board and white has {number(white)}, with none left to place. "
            f"Every arrangement is a start, with either side to move. {self.rules}"
        )

    def starts(self) -> Iterator[I64]:
        """The key of each class, once and in order."""
        points = self.layout.points
        canonical = self.symmetries.canonical
        blacks, whites = (_sets(points, count) for count in self._counts)
        # White's points are a key's higher bits, so a class's least key has the least of white's arrangements.
        whites = whites[canonical(whites) == whites]
        at_once = STARTS_AT_ONCE // int(np.count_nonzero(blacks & whites[0] == 0))
        for mover in (0, 1):
            for first in range(0, len(whites), at_once):
                some = whites[first : first + at_once, None]
                keys = (mover << 2 * points | some << points | blacks)[blacks & some == 0]
                yield keys[canonical(keys) == keys]

    def parse(self, text: str) -> int:
        state = self._notation.parse(text)
        black = state.on_board(0)
        white = state.on_board(1)
        if any(state.hands) or black > self._counts[0] or white > self._counts[1]:
            exists = str(black) in _COUNTS and str(white) in _COUNTS and not any(state.hands)
            raise BadInputError(
                f"{quoted(text)} cannot arise: black has at most {self._counts[0]} pieces and white {self._counts[1]}, "
                f"with none in hand. Try {_WHOLE}{f'-{black}v{white}' * exists}."
            )
        return super().parse(text)


def game_named(name: str) -> Game | None:
    named = re.fullmatch(rf"{_WHOLE}-([0-9]+)v([0-9]+)", name)
    if not named:
        return None
    if not set(named.groups()) <= set(_COUNTS):
        raise BadInputError(
            f"An endgame has three to five pieces a side, as in '{_WHOLE}-4v3'. "
            f"For other numbers, start '{_WHOLE}' from a position.",
            field="game",
        )
    return MorrisEndgame(*map(int, named.groups()))

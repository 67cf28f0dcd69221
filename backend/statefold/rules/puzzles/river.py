"""Farmer, fox, goose and grain. A key has a bit for each, set on the far bank."""

import re

import numpy as np

from statefold.errors import quoted
from statefold.kernels import I64, U8, Flags
from statefold.rules.attributes import Attribute
from statefold.rules.board import Motions
from statefold.rules.drawing import Drawing, Kind, Point
from statefold.rules.game import SolvedPosition, misread
from statefold.rules.puzzles.puzzle import SIDES, Puzzle, PuzzleBoard, slab

_NAMES = ("farmer", "fox", "goose", "grain")
_LETTERS = "FXGN"
_FARMER, _FOX, _GOOSE, _GRAIN = range(4)
_BOATLOADS = np.array([1 << _FARMER | 1 << aboard for aboard in range(4)])
_RIVER = "M-22 -195q-14 49 0 98t0 97t0 98t0 97h44q14 -49 0 -97t0 -98t0 -97t0 -98z"

_DRAWING = Drawing(
    style="plain",
    points=[
        *(
            Point(f"{name} on the {bank} bank", x, y)
            for bank, x in (("near", 0), ("far", 2.8))
            for y, name in enumerate(_NAMES)
        ),
        Point("river", 1.4, 1.5),
        # These two make room for the names.
        Point("near bank", -0.7, -0.75),
        Point("far bank", 3.5, 3.75),
    ],
    links=[],
    pieces=SIDES,
    kinds=(
        Kind("R", "river", "tinted", _RIVER),
        *(
            Kind(letter, name, "dark" if name == "farmer" else "light", slab(204, 82, 30), name.title())
            for letter, name in zip(_LETTERS, _NAMES, strict=True)
        ),
    ),
    scenery="R..",
)


def _banks(keys: I64) -> I64:
    """A row for each of the four: 0 on the near bank, 1 on the far one."""
    return keys >> np.arange(4)[:, None] & 1


def _eaten(keys: I64) -> I64:
    """1 for the goose, else 2 for the grain, else 0."""
    farmer, fox, goose, grain = _banks(keys)
    eaten: I64 = np.select([goose == farmer, goose == fox, goose == grain], [0, 1, 2])
    return eaten


class RiverBoard(PuzzleBoard):
    def cells(self, keys: I64) -> U8:
        banks = _banks(keys).T
        kinds = np.arange(1, 5)
        return np.hstack([kinds * (banks == 0), kinds * (banks == 1)]).astype(np.uint8)

    def motions(self, parents: I64, children: I64, movers: U8) -> Motions:
        """Of the passenger, or of the farmer if there is none."""
        who = (_banks(parents ^ children) * np.arange(4)[:, None]).max(axis=0)
        return Motions.of(who + 4 * (parents & 1), who + 4 * (children & 1))


class RiverCrossing(Puzzle):
    name = "river-crossing"
    title = "Farmer, fox, goose and grain"
    rules = (
        "A farmer must bring a fox, a goose and a sack of grain across a river. The boat holds the farmer and at most "
        "one of them. Left without the farmer, the fox eats the goose, and the goose eats the grain."
    )
    fingerprint = name
    has_losing_moves = True
    start = 0
    goal = 0b1111
    board = RiverBoard(
        _DRAWING, _LETTERS, sets={"near bank": [0, 1, 2, 3], "far bank": [4, 5, 6, 7]}, point_word="place"
    )

    def tries(self, keys: I64) -> tuple[I64, Flags]:
        banks = _banks(keys)
        return keys[:, None] ^ _BOATLOADS, (banks == banks[_FARMER]).T

    def failed(self, keys: I64) -> Flags:
        return _eaten(keys) > 0

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        banks = _banks(keys)
        across = banks[_FOX:].sum(axis=0)
        sides = ("on the near bank", "on the far bank")
        return {
            "phase": Attribute.of("Phase", ("setting out", "ferrying", "all across"), (across + 1) // 2),
            "stage": Attribute.of("Stage", [f"{count} across" for count in range(4)], across),
            **{name: Attribute.of(f"The {name}", sides, bank) for name, bank in zip(_NAMES, banks, strict=True)},
            "status": Attribute.of("What is eaten", ("nothing", "the goose", "the grain"), _eaten(keys)),
        }

    def parse(self, text: str) -> int:
        banks = [re.findall(r"[^\s,+-]+", bank) for bank in re.split(r"[/|]", text.lower())]
        if len(banks) != 2:
            raise misread(text, "name who is on each bank, with a slash for the river: 'fox grain / farmer goose'")
        named = banks[0] + banks[1]
        if strangers := [word for word in named if word not in _NAMES]:
            raise misread(text, f"{quoted(strangers[0])} is not the farmer, fox, goose or grain")
        for name in _NAMES:
            if named.count(name) != 1:
                raise misread(text, f"the {name} is {'named more than once' if name in named else 'on neither bank'}")
        return sum(1 << _NAMES.index(name) for name in banks[1])

    def notations(self, keys: I64) -> list[str]:
        def bank(key: int, side: int) -> str:
            return " ".join(name for i, name in enumerate(_NAMES) if key >> i & 1 == side) or "-"

        return [f"{bank(key, 0)} / {bank(key, 1)}" for key in keys.tolist()]

    def move_names(self, parents: I64, children: I64) -> list[str]:
        targets = self.motions(parents, children).targets.tolist()
        return [f"{_NAMES[point % 4]} {'across' if point >= 4 else 'back'}" for point in targets]

    def position_verdict(self, solved: SolvedPosition) -> str | None:
        return {"the goose": "The fox eats the goose", "the grain": "The goose eats the grain"}.get(solved.status or "")

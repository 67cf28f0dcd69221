"""The Towers of Hanoi. A key has two bits for each disc's peg, from the smallest disc."""

import numpy as np

from statefold.errors import BadInputError
from statefold.kernels import I64, U8, Flags
from statefold.rules.attributes import Attribute
from statefold.rules.drawing import Drawing, Kind, Point
from statefold.rules.game import misread
from statefold.rules.puzzles.puzzle import SIDES, Puzzle, PuzzleBoard, slab

MAX_DISCS = 16
_PEGS = "ABC"
_DISCS = "abcdefghijklmnop"
_SOURCES, _TARGETS = np.array([(a, b) for a in range(3) for b in range(3) if a != b]).T


def _drawing(discs: int) -> Drawing:
    """A point for each place on each peg, from the bottom. A disc is one unit thick."""
    apart = 1.15 + 0.27 * discs
    span = 100 * apart
    height = 100 * discs + 20
    peg = f"h{span / 2:g}v{-height}v{height}h{span / 2:g}"
    widths = np.linspace(span - 12, max(0.3 * span, 76), discs)[::-1].round().tolist()
    return Drawing(
        style="plain",
        points=[
            *(Point(f"{name}{level + 1}", i * apart, -level) for i, name in enumerate(_PEGS) for level in range(discs)),
            *(Point(name, i * apart, 1.2) for i, name in enumerate(_PEGS)),
            Point("stand", apart, -discs),
            # These two make room for the widest disc.
            Point("left", 0.4 - apart / 2, 2),
            Point("right", 2.5 * apart - 0.4, -discs - 0.8),
        ],
        links=[],
        pieces=SIDES,
        kinds=(
            Kind("S", "stand", "dark", f"M{-1.5 * span:g} {height + 34}{peg * 3}v6h{-3 * span:g}z"),
            *(Kind(name, f"peg {name}", "tinted", "", name) for name in _PEGS),
            *(
                Kind(
                    _DISCS[disc],
                    f"disc {disc + 1}",
                    "tinted",
                    slab(width, 92, 30),
                    str(disc + 1),
                )
                for disc, width in enumerate(widths)
            ),
        ),
        scenery=f"{_PEGS}S..",
    )


def _pegs(keys: I64, discs: int) -> I64:
    """A row for each position, with each disc's peg."""
    return keys[:, None] >> 2 * np.arange(discs) & 3


class HanoiBoard(PuzzleBoard):
    def __init__(self, discs: int):
        pegs = {f"peg {name}": list(range(i * discs, (i + 1) * discs)) for i, name in enumerate(_PEGS)}
        super().__init__(_drawing(discs), _DISCS[:discs], sets=pegs, piece_word="disc", point_word="place")
        self._discs = discs

    def cells(self, keys: I64) -> U8:
        rows = np.arange(len(keys))
        cells = np.zeros((len(keys), 3 * self._discs), np.uint8)
        heights = np.zeros((len(keys), 3), np.int64)
        for disc in reversed(range(self._discs)):
            peg = keys >> 2 * disc & 3
            cells[rows, peg * self._discs + heights[rows, peg]] = disc + 1
            heights[rows, peg] += 1
        return cells


class Hanoi(Puzzle):
    def __init__(self, discs: int):
        if not 1 <= discs <= MAX_DISCS:
            raise BadInputError(f"The Towers of Hanoi take 1 to {MAX_DISCS} discs, not {discs}.", field="game")
        self._discs = discs
        self.name = self.fingerprint = f"hanoi-{discs}"
        self.title = f"Towers of Hanoi, {discs} disc{'s' * (discs > 1)}"
        self.rules = (
            "Move the tower from peg A to peg C. A move takes the top disc of one peg to another, "
            "and never puts it on a smaller disc."
        )
        self.start = 0
        self.goal = self.parse("C" * discs)
        self.board = HanoiBoard(discs)

    def reached(self, starts: I64) -> I64:
        if (starts == self.goal).all():
            return starts
        keys = np.zeros(1, np.int64)
        for _ in range(self._discs):
            keys = (keys[:, None] << 2 | np.arange(3)).ravel()
        return keys

    def tries(self, keys: I64) -> tuple[I64, Flags]:
        tops = np.full((len(keys), 3), self._discs)
        rows = np.arange(len(keys))
        for disc in reversed(range(self._discs)):
            tops[rows, keys >> 2 * disc & 3] = disc
        moved = tops[:, _SOURCES]
        return keys[:, None] ^ (_SOURCES ^ _TARGETS) << 2 * moved, moved < tops[:, _TARGETS]

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        counts = range(self._discs + 1)
        pegs = [f"on peg {name}" for name in _PEGS]
        heights = np.zeros((3, len(keys)), np.uint8)
        settled = np.zeros(len(keys), np.uint8)
        tower = np.zeros(len(keys), np.uint8)
        for larger, disc in enumerate(reversed(range(self._discs))):
            peg = keys >> 2 * disc & 3
            heights += peg == np.arange(3)[:, None]
            settled += (settled == larger) & (peg == 2)
            tower = (tower + 1) * (peg == keys & 3)
        return {
            "phase": Attribute.of("Phase", ("freeing the base", "rebuilding"), settled > 0),
            "stage": Attribute.of("Stage", [f"{count} in place" for count in counts], settled),
            "largest": Attribute.of("The largest disc", pegs, keys >> 2 * (self._discs - 1)),
            "smallest": Attribute.of("The smallest disc", pegs, keys & 3),
            "tower": Attribute.of("The height of the unbroken tower under the smallest disc", counts[1:], tower - 1),
            **{
                f"peg-{name.lower()}": Attribute.of(f"The number of discs on peg {name}", counts, height)
                for name, height in zip(_PEGS, heights, strict=True)
            },
        }

    def parse(self, text: str) -> int:
        pegs = "".join(text.upper().split())
        if set(pegs) - set(_PEGS) or len(pegs) != self._discs:
            example = "A" * (self._discs - 1) + "C"
            raise misread(text, f"give the peg (A, B or C) of each disc, from the largest, as in {example!r}")
        return sum(_PEGS.index(peg) << 2 * disc for disc, peg in enumerate(reversed(pegs)))

    def notations(self, keys: I64) -> list[str]:
        return ["".join(_PEGS[peg] for peg in reversed(pegs)) for pegs in _pegs(keys, self._discs).tolist()]

    def move_names(self, parents: I64, children: I64) -> list[str]:
        moved = _pegs(parents ^ children, self._discs).argmax(axis=1)
        moves = zip(moved.tolist(), children.tolist(), strict=True)
        return [f"{disc + 1} to {_PEGS[child >> 2 * disc & 3]}" for disc, child in moves]

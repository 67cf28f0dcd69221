"""What a teacher would point out in an ending. The attacker is the side that starts with more material."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from statefold.kernels import I64
from statefold.rules.attributes import Attribute
from statefold.rules.chess.notation import material
from statefold.rules.chess.packing import Men
from statefold.rules.chess.squares import (
    ACROSS,
    ALONG,
    BISHOP,
    BITS,
    BLACK,
    DISTANCE,
    FILES,
    KINDS,
    LETTERS,
    PAWN,
    QUEEN,
    ROOK,
    ROWS,
    SHADES,
    SIDES,
)  # fmt: skip

_WORTH = {"Q": 9, "R": 5, "B": 3, "N": 3, "P": 1}
_FROM_SIDE = np.minimum(FILES, 7 - FILES)
_FROM_END = np.minimum(ROWS, 7 - ROWS)
_PLACES = {"corner": "in a corner", "edge": "on an edge", "near edge": "next to an edge", "centre": "in the centre"}
_PLACE = np.select(
    [_FROM_SIDE + _FROM_END == 0, _FROM_SIDE * _FROM_END == 0, np.minimum(_FROM_SIDE, _FROM_END) == 1], [0, 1, 2], 3
)
_CORNERS = np.array([0, 7, 56, 63])
_TO_CORNER = np.stack([DISTANCE[_CORNERS[SHADES[_CORNERS] == shade]].min(axis=0) for shade in (0, 1)])
_STANCES = {
    "direct opposition": (DISTANCE == 2) & (ACROSS * ALONG == 0),
    "diagonal opposition": (ACROSS == 2) & (ALONG == 2),
    "distant opposition": (ACROSS % 2 == 0) & (ALONG % 2 == 0),
    "a knight's move apart": ACROSS * ALONG == 2,
    "unopposed": DISTANCE >= 0,
}
_STANCE = np.argmax(list(_STANCES.values()), axis=0)
_NEIGHBOURS = np.argsort(DISTANCE != 1, kind="stable")[:, :8].T.copy()
"""Eight rows. Those of a square on the edge end in squares that are not beside it."""

Named = Iterator[tuple[str, Attribute]]


def _key_squares() -> I64:
    """By a white pawn's square and its king's: the king's distance from a key square."""
    ahead = ROWS[:, None] - ROWS
    rows = ROWS[:, None]
    central = (ACROSS <= 1) & (DISTANCE > 0) & ((ahead == 2) | (ahead == 1) & (rows <= 3) | (ahead == 0) & (rows == 1))
    keys = np.where(_FROM_SIDE[:, None] == 0, (ACROSS == 1) & (ROWS <= 1), central)
    distances: I64 = np.where(keys[:, None, :], DISTANCE, 8).min(axis=2)
    return distances


_TO_KEY = _key_squares()


def _first(men: Men, codes: Sequence[int]) -> tuple[I64, I64]:
    """The code and square of the first man of those codes. The code is 0 where there is none."""
    one, other = np.isin(men.codes[2:], codes) * men.codes[2:]
    return np.where(one, one, other), np.where(one, men.squares[2], men.squares[3])


class Lessons:
    def __init__(self, materials: Sequence[str]):
        """Each material is the letters of the men besides the kings. The starts have the first."""
        self._letters = letters = materials[0]
        self._materials = [material(each) for each in materials]
        self._phases = np.zeros((16, 16), np.uint8)
        for phase, each in enumerate(materials):
            self._phases[tuple(map(LETTERS.index, each.ljust(2, ".")))] = phase
        self._attacker = int(sum(_WORTH[man.upper()] * (1 if man.isupper() else -1) for man in letters) < 0)
        self._defender = 1 - self._attacker
        self._king = f"{SIDES[self._defender].title()}'s king"
        self._pawn = next((LETTERS.index(man) for man in letters if man in "Pp"), None)

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        men = Men.of(keys)
        named = dict(self._kings(men)) | dict(self._dangers(men))
        phases = self._phases[men.codes[2], men.codes[3]]
        if self._pawn:
            named |= self._of_pawn(men, self._pawn)
            parts = [f"rank {rank}" for rank in range(2, 8)]
            within = named["rank"].codes
        else:
            named |= self._of_confinement(men)
            parts = list(reversed(_PLACES))
            within = 3 - named["king"].codes
        stages = [*parts, *self._materials[1:]]
        return {
            "phase": Attribute.of("The material", self._materials, phases),
            "stage": Attribute.of("Stage", stages, np.where(phases, phases + len(parts) - 1, within)),
            **named,
        }

    def _kings(self, men: Men) -> Named:
        king = men.squares[self._defender]
        other = men.squares[self._attacker]
        # A king does not shield the squares behind it.
        occupied = men.occupied() & ~BITS[king]
        own = men.occupied(self._defender)
        flights = np.zeros(len(king), np.uint8)
        for neighbours in _NEIGHBOURS:
            to = neighbours[king]
            flights += (DISTANCE[king, to] == 1) & (own >> to & 1 == 0) & ~men.attack(self._attacker, to, occupied)
        yield "king", Attribute.of(self._king, list(_PLACES.values()), _PLACE[king])
        yield "flights", Attribute.of(f"The number of squares open to {self._king.lower()}", range(9), flights)
        yield "kings", Attribute.of("The distance between the kings", range(2, 8), DISTANCE[king, other] - 2)
        yield "opposition", Attribute.of("The kings' stance", list(_STANCES), _STANCE[king, other])
        yield "check", Attribute.of("The king to move", ("not in check", "in check"), men.in_check(men.movers))

    def _dangers(self, men: Men) -> Named:
        occupied = men.occupied()
        for side, name in enumerate(SIDES):
            own = [LETTERS.index(man) & 7 for man in self._letters if man.islower() == side]
            if not own:
                continue
            worst = np.zeros(len(occupied), np.int64)
            for codes, squares in zip(men.codes[2:], men.squares[2:], strict=True):
                danger = men.attack(1 - side, squares, occupied) * (2 - men.attack(side, squares, occupied))
                worst = np.maximum(worst, (1 + danger) * ((codes > 0) & (codes >> 3 == side)))
            man = "most exposed man" if len(own) > 1 else "man" if own == [PAWN] else KINDS[own[0]]
            yield (
                name,
                Attribute.of(f"{name.title()}'s {man}", ("gone", "safe", "attacked but guarded", "hanging"), worst),
            )

    def _of_confinement(self, men: Men) -> Named:
        king = men.squares[self._defender]
        side = BLACK * self._attacker
        king_name = self._king.lower()
        kinds = {LETTERS.index(man) - side for man in self._letters}
        if kinds & {QUEEN, ROOK}:
            code, fence = _first(men, [side + QUEEN, side + ROOK])
            lines = [
                np.select([axis[king] < axis[fence], axis[king] > axis[fence]], [axis[fence], 7 - axis[fence]], 8)
                for axis in (FILES, ROWS)
            ]
            width = np.where(code, np.minimum(*lines), 8)
            yield "box", Attribute.of(f"The width of the box around {king_name}", range(1, 9), width - 1)
        corner = "a corner"
        steps = _TO_CORNER.min(axis=0)[king]
        if BISHOP in kinds and self._letters not in ("BB", "bb"):
            code, bishop = _first(men, [side + BISHOP])
            corner = "a corner of the bishop's colour"
            steps = np.where(code, _TO_CORNER[SHADES[bishop], king], steps)
        most = 7 if BISHOP in kinds else 3
        yield "corner", Attribute.of(f"The distance from {king_name} to {corner}", range(most + 1), steps)

    def _of_pawn(self, men: Men, code: int) -> Named:
        """Of the most advanced pawn, with the board turned so that it moves up."""
        side = code >> 3
        squares = men.squares ^ 56 * side
        is_pawn = men.codes == code
        gone = ~is_pawn.any(axis=0)
        # Of two on one rank, the more central, so that a flip of the board makes no difference.
        order = np.where(is_pawn, 4 * ROWS[squares] - _FROM_SIDE[squares], 99)
        pawn = np.take_along_axis(squares, order.argmin(axis=0)[None], axis=0)[0]

        def about(title: str, values: Sequence[object], codes: I64) -> Attribute:
            attribute = Attribute.of(title, [*values, "gone"], np.where(gone, len(values), codes))
            return replace(attribute, subjects={"gone": "the pawn"})

        yield "rank", about("The pawn's rank", range(2, 8), 6 - ROWS[pawn])
        yield (
            "file",
            about(
                "The pawn",
                [f"a {name} pawn" for name in ("rook's", "knight's", "bishop's", "centre")],
                _FROM_SIDE[pawn],
            ),
        )
        if len(self._letters) > 1:
            return
        king = squares[side]
        enemy = squares[1 - side]
        tempo = men.movers != side
        outside = DISTANCE[enemy, FILES[pawn]] - tempo > np.minimum(ROWS[pawn], 5)
        yield "square", about(self._king, ("inside the pawn's square", "outside the pawn's square"), outside)
        yield "key", about(f"The distance from {SIDES[side]}'s king to a key square", range(8), _TO_KEY[pawn, king])

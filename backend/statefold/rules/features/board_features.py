"""Testing boards for concepts. Every sign but an attribute's is evaluated as a measure."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from statefold.errors import BadInputError, no_such, quoted
from statefold.kernels import I64, U8, U16, AnyArray, Flags
from statefold.parallel import in_shares
from statefold.rules.attributes import Attribute
from statefold.rules.board import HANDS, Geometry, Occupancy
from statefold.rules.features.signs import Concept, Figure, Sign
from statefold.rules.measures import shapes
from statefold.rules.measures.reading import Illustration, Measurer
from statefold.rules.measures.shapes import Placement
from statefold.rules.measures.terms import Term

Attributes = Callable[[I64], dict[str, Attribute]]

_BATCH = 1 << 18
_NO_KEYS = np.empty(0, np.int64)


@dataclass(frozen=True)
class Look:
    """Positions, each as one player sees it. Its sets of points are as an `Occupancy` has them."""

    features: "BoardFeatures"
    keys: I64
    players: U8

    def __len__(self) -> int:
        return len(self.keys)

    def part(self, which: I64 | Flags | slice) -> "Look":
        return Look(self.features, np.ascontiguousarray(self.keys[which]), self.players[which])

    def by_player(self) -> Iterator[tuple[int, I64]]:
        """Each player who sees some of the positions, and the places of those."""
        places = (np.flatnonzero(self.players == player) for player in (0, 1))
        return ((player, own) for player, own in enumerate(places) if len(own))

    @cached_property
    def _occupancy(self) -> Occupancy:
        board = self.features.board
        return board.occupancy(self.keys) if board else Occupancy(*np.zeros((3, len(self)), np.int32))

    @cached_property
    def attributes(self) -> dict[str, Attribute]:
        return self.features.read_attributes(self.keys)

    @property
    def mine(self) -> AnyArray:
        return np.where(self.players, self._occupancy.second, self._occupancy.first)

    @property
    def theirs(self) -> AnyArray:
        return np.where(self.players, self._occupancy.first, self._occupancy.second)

    @property
    def filled(self) -> AnyArray:
        return self._occupancy.filled


@cached(LRUCache(1024), key=lambda measurer, term: (measurer.tables.token, term), lock=Lock())
def _check_measure(measurer: Measurer, term: Term) -> None:
    """Refuses a measure that names what the game lacks, or that has no one value for a class of positions."""
    measurer.read(_NO_KEYS, 0).value(term)
    if not measurer.is_symmetric(term):
        raise BadInputError(
            f"{quoted(term.text)} can change when the board is turned or flipped, but this game counts such boards "
            "as one. Use a measure that does not, such as steps in place of rows."
        )


class BoardFeatures:
    """Tests a game's positions for painted boards and concepts. With no board, concepts are made of attributes."""

    def __init__(
        self,
        measurer: Measurer | None,
        movers: Callable[[I64], U8],
        attributes: Attributes,
        *,
        searches_attributes: bool = True,
    ):
        self.measurer = measurer
        self.movers = movers
        self.board = measurer.board if measurer else None
        self.read_attributes = attributes
        self.attributes = attributes(_NO_KEYS)
        """Those that concepts may use, for their titles and values."""
        self.searched_attributes = self.attributes if searches_attributes else {}
        self.geometry = self.board.geometry if self.board else Geometry([], [], [()])
        self.points = len(self.geometry.names)
        self.token = object()
        """A key for caches that does not keep the game alive."""

    def required_measurer(self, *, of_points: bool = False) -> Measurer:
        if self.measurer and (self.points or not of_points):
            return self.measurer
        names = ", ".join(self.attributes) or "it has none"
        if self.measurer:
            raise BadInputError(f"This game has no points or lines to count, only counters and attributes: {names}.")
        raise BadInputError(
            f"Signs in this game cannot count points, lines or pieces in hand, only attributes: {names}."
        )

    def look(self, keys: I64, player: int | AnyArray | None = None) -> Look:
        """Mine are this player's pieces, or with none, the mover's."""
        players = self.movers(keys) if player is None else np.broadcast_to(player, len(keys)).astype(np.uint8)
        return Look(self, keys, players)

    def values(self, measures: Sequence[Term], look: Look) -> I64:
        """A row for each measure."""
        measurer = self.required_measurer()
        values = np.empty((len(measures), len(look)), np.int64)

        def fill(share: slice) -> None:
            part = look.part(share)
            for player, places in part.by_player():
                values[:, share][:, places] = measurer.values(measures, part.keys[places], player)

        in_shares(len(look), fill)
        return values

    def fitting(self, keys: I64, cells: str, player: int, *, symmetric: bool) -> Flags:
        """Whether each board fits a painted one: m is the player's piece, t the other's, a dot none, and ? anything."""
        if not self.points:
            raise BadInputError("This game has no board to paint. Test its attributes.")
        shapes.read_cells(self.required_measurer().tables, cells)
        measure = shapes.ways(shapes.painted(cells) if symmetric else shapes.as_painted(cells))
        fits = np.empty(len(keys), np.bool_)
        for start in range(0, len(keys), _BATCH):
            batch = slice(start, start + _BATCH)
            fits[batch] = self.values([measure], self.look(keys[batch], player))[0] > 0
        return fits

    def placements(self, figure: Figure) -> list[Placement]:
        """The different ways for a figure's shape to lie, if it has one."""
        shape = figure.shape
        return shapes.placements(self.required_measurer(of_points=True).tables, shape) if shape else []

    def attribute_codes(self, name: str, look: Look) -> U16:
        if name not in self.attributes:
            raise no_such("attribute for concepts", name, self.attributes)
        return look.attributes[name].codes

    def counts(self, figure: Figure, look: Look) -> I64:
        """How many of the figure each board has. For a measure, that is its value."""
        if figure.attribute:
            codes = self.attribute_codes(figure.attribute, look)
            return np.array(list(map(figure.takes, self.attributes[figure.attribute].values)), np.int64)[codes]
        measurer = self.required_measurer(of_points=not figure.measure)
        if figure.in_hand and measurer.board.counters[:2] != HANDS:
            return np.zeros(len(look), np.int64)
        _check_measure(measurer, figure.term)
        counts: I64 = self.values([figure.term], look)[0]
        return counts

    def has(self, sign: Sign, look: Look) -> Flags:
        counts = self.counts(sign, look)
        return sign.criterion.holds(counts) if sign.measure else sign.count.holds(counts)

    def shows(self, concept: Concept, look: Look) -> Flags:
        shown = np.ones(len(look), np.bool_)
        for sign in concept.signs:
            shown[shown] = self.has(sign, look.part(shown))
        return shown

    def check(self, concept: Concept) -> None:
        """Raises `BadInputError` for a concept that this game cannot show."""
        self.shows(concept, self.look(_NO_KEYS, 0))

    def can_show(self, concept: Concept) -> bool:
        try:
            self.check(concept)
        except BadInputError:
            return False
        return True

    def found(self, shape: Term, look: Look) -> list[list[Placement]]:
        """Where a shape lies on each board."""
        found: dict[int, list[Placement]] = {}
        for player, places in look.by_player():
            reading = self.required_measurer().read(look.keys[places], player)
            found.update(zip(places.tolist(), shapes.fitting_placements(reading, shape), strict=True))
        return [found[place] for place in range(len(look))]

    def illustrations(self, measure: Term, look: Look) -> list[Illustration]:
        measurer = self.required_measurer()
        boards = zip(look.keys.tolist(), look.players.tolist(), strict=True)
        return [measurer.illustrate(measure, key, player) for key, player in boards]

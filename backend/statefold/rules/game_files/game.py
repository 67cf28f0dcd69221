"""A game played from a definition file."""

from collections.abc import Callable
from functools import cached_property, reduce
from itertools import product

import numpy as np

from statefold.arrays import Numbering
from statefold.kernels import I64, U8, U16
from statefold.outcomes import DRAWN, FIRST_WINS
from statefold.rules.attributes import Attribute
from statefold.rules.game import Expansion, Game, PositionEstimate, impossible
from statefold.rules.game_files.arrangements import estimate_legal
from statefold.rules.game_files.board import GameFileBoard
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.game_files.layout import Layout
from statefold.rules.game_files.legality import Referee
from statefold.rules.game_files.moves import MoveGenerator
from statefold.rules.game_files.notation import Notation
from statefold.rules.game_files.packing import COUNTS, Packing, UnpackedPosition
from statefold.rules.game_files.rulebook import rulebook
from statefold.rules.measures.counts import count
from statefold.rules.measures.lines import on_line
from statefold.rules.measures.places import landing
from statefold.rules.measures.sides import swapped
from statefold.rules.measures.terms import either
from statefold.rules.symmetry import (
    BitSymmetries,
    Permutation,
    Symmetries,
    keeps_distances,
)


class BoardGame(Game):
    definition: GameDefinition
    board: GameFileBoard
    searches_attributes = False

    def __init__(self, definition: GameDefinition):
        layout = Layout(definition)
        self.definition = definition
        self.document = definition
        self.layout = layout
        self.board = GameFileBoard(definition, layout)
        self._packing = Packing(layout.points)
        self._generator = MoveGenerator(definition, layout)
        self._notation = Notation(definition)
        self.referee = Referee(definition, layout)

        self.name = definition.name
        self.title = definition.title
        self.rules = rulebook(definition)
        self.players = (definition.players[0].name, definition.players[1].name)
        self.win_kinds = self._generator.win_kinds
        self.has_captures = definition.capture is not None
        self.has_draws = self._generator.can_end_in(DRAWN)
        self.has_losing_moves = self._generator.can_end_in(FIRST_WINS)
        self.fingerprint = definition.model_dump_json(exclude={"name", "title"}, exclude_defaults=True)
        in_hand = self.definition.in_hand
        empty = UnpackedPosition((0, 0), 0, (in_hand, in_hand))
        self.start = self.parse(definition.start) if definition.start else self._packing.pack(empty)

    def estimate_positions(self) -> PositionEstimate:
        start = self._packing.unpack(self.start)
        return PositionEstimate(estimate_legal(self.definition, self.referee, start), sampled=True)

    @property
    def has_spare_symmetries(self) -> bool:
        """Whether the board has too many to use them all."""
        return not self.board.renamings[1]

    @cached_property
    def symmetries(self) -> Symmetries:  # type: ignore[override]
        geometry = self.board.geometry

        def of_both_players(permutation: Permutation) -> Permutation:
            return (*permutation, *(len(permutation) + point for point in permutation))

        simple = [each for each in geometry.symmetries if keeps_distances(each, geometry.places)]
        return BitSymmetries(map(of_both_players, geometry.symmetries), map(of_both_players, simple))

    def concept_attributes(self, keys: I64) -> dict[str, Attribute]:
        """With gravity, the measure of the drops that make a line, for each player."""
        if not self.definition.gravity:
            return {}
        lengths = sorted({len(line) for line in self.board.geometry.lines}) or [1]
        drops = count(landing() & reduce(either, (on_line("m" * (length - 1) + ".") for length in lengths)))
        own, other = np.minimum(self.required_measurer().values([drops, swapped(drops)], keys, None), 2)
        title = "The number of drops that make a line for the mover"
        values = ("0", "1", "2 or more")
        return {
            "mover-drops": Attribute.of(title, values, own),
            "opponent-drops": Attribute.of(f"{title}'s opponent", values, other),
        }

    def expand(self, keys: I64) -> Expansion:
        return self._generator.expand(keys)

    def movers(self, keys: I64) -> U8:
        movers = np.right_shift(keys, 2 * self._packing.points, out=np.empty(len(keys), np.uint8), casting="unsafe")
        return np.bitwise_and(movers, 1, out=movers)

    @cached_property
    def _tiers(self) -> U16:
        (hand, first, second) = np.indices(COUNTS)
        most = self.definition.pieces
        tiers = first + second
        if most is not None:
            placed = 2 * self.definition.in_hand - hand
            tiers = (placed * (2 * most + 1) + (2 * most - first - second)) * (most + 1) + (most - first)
        return np.asarray(tiers).astype(np.uint16)

    def tiers(self, keys: I64) -> U16:
        return self._packing.by_counts(keys, self._tiers)

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        packing = self._packing
        in_hand = self.definition.in_hand
        slides = "slide" in self.definition.phases
        most = self.definition.pieces or packing.points
        # Every attribute follows from the pieces in hand and each player's on the board.
        tallies = list(product(range(2 * in_hand + 1), range(most + 1), range(most + 1)))

        def attribute(title: str, describe: Callable[[int, int, int], tuple[tuple[int, ...], str]]) -> Attribute:
            described = [describe(*counts) for counts in tallies]
            table = np.zeros(COUNTS, np.uint16)
            codes = {pair: code for code, pair in enumerate(sorted(set(described)))}
            table[tuple(np.array(tallies).T)] = [codes[pair] for pair in described]
            return Attribute(title, tuple(text for _, text in codes), packing.by_counts(keys, table))

        def placed(hand: int, first: int, second: int) -> tuple[tuple[int, ...], str]:
            count = 2 * in_hand - hand if in_hand else first + second
            return (count,), str(count)

        def in_play(hand: int, first: int, second: int) -> tuple[tuple[int, ...], str]:
            return (-first, -second), f"{first}v{second}"

        def phase(hand: int, first: int, second: int) -> tuple[tuple[int, ...], str]:
            return ((1,), "sliding") if slides and not hand else ((0,), "placing")

        def stage(*counts: int) -> tuple[tuple[int, ...], str]:
            (sliding,), _ = phase(*counts)
            order, text = (in_play if sliding else placed)(*counts)
            return (sliding, *order), text if sliding else f"{text} placed"

        return {
            "phase": attribute("Phase", phase),
            "placed": attribute("Pieces placed", placed),
            "pieces": attribute("Pieces in play", in_play),
            "stage": attribute("Stage", stage),
        }

    def parse(self, text: str) -> int:
        state = self._notation.parse(text)
        if fault := next(self.referee.faults(state), None):
            raise impossible(text, fault)
        return self._packing.pack(state)

    def notations(self, keys: I64) -> list[str]:
        return self._notation.write(keys, self.board.letters(keys))

    def move_names(self, parents: I64, children: I64) -> list[str]:
        names = [point.name for point in self.drawing.points]
        motions = np.stack(self.motions(parents, children), axis=1)
        # Many moves share a name, so each name is written once. A motion's four points are packed in one number.
        numbering = Numbering()
        numbers = numbering.add((motions + 1).astype(np.uint8).view(np.uint32).ravel().astype(np.int64))
        distinct = numbering.keys.astype(np.uint32).view(np.uint8).reshape(-1, 4).astype(np.int64) - 1
        written = [
            (names[source] + ("x" if target in taken else "-") if source >= 0 else "")
            + (names[target] if target >= 0 else "")
            + "".join(f"x{names[point]}" for point in taken if point not in (-1, target))
            for source, target, *taken in distinct.tolist()
        ]
        return list(map(written.__getitem__, numbers.tolist()))

    def obstacle(self, start: int, key: int) -> str | None:
        return next(self.referee.obstacles(self._packing.unpack(start), self._packing.unpack(key)), None)

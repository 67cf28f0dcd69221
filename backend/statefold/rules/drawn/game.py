"""A game or puzzle played from a file whose moves are drawn."""

from collections import Counter
from functools import cached_property
from itertools import pairwise

import numpy as np

from statefold.kernels import I32, I64, U8, U16
from statefold.outcomes import DRAWN, winner_of
from statefold.rules.attributes import Attribute
from statefold.rules.drawn.board import PictureBoard
from statefold.rules.drawn.compiling import UNTESTED, PlacedEnding, PlacedRules, PointChange
from statefold.rules.drawn.definition import DrawnDefinition
from statefold.rules.drawn.keys import MOST_KEYS, KeyScheme, RankedKeys
from statefold.rules.drawn.listed_keys import ListedKeys
from statefold.rules.drawn.marks import MARKS
from statefold.rules.drawn.moves import PictureMoves
from statefold.rules.drawn.notation import DrawnNotation
from statefold.rules.drawn.rulebook import drawn_rulebook
from statefold.rules.drawn.symmetries import DrawnSymmetries
from statefold.rules.game import Expansion, Game, PositionEstimate, impossible
from statefold.rules.puzzles.puzzle import PLAYERS
from statefold.rules.symmetry import Symmetries, keeps_distances


def _can_bring_about(changes: set[PointChange], ending: PlacedEnding) -> bool:
    """Whether any of these changes is a step towards the ending."""
    made = {(after, point) for point, before, after in changes if before != after}
    unmade = {(before, point) for point, before, after in changes if before != after}
    if ending.patterns:
        return any((mark, point) in made for pattern in ending.patterns for point, mark, _ in pattern)
    gains = not made.isdisjoint(ending.counted)
    loses = any((mark, point) in unmade for kind, point in ending.counted for mark in (kind, UNTESTED))
    return (gains and bool(ending.sides or ending.written.at_least)) or (loses and ending.written.at_most is not None)


def _has_losing_moves(rules: PlacedRules) -> bool:
    for player, stuck in enumerate(rules.stuck):
        losses = [ending for ending in rules.endings if winner_of(ending.outcome) == 1 - player]
        changes = {change for move in rules.moves if move.player == player for change in move.changes}
        if any(_can_bring_about(changes, ending) for ending in losses):
            return True
        if rules.player_count == 1:
            moves = {move.changes for move in rules.moves}
            can_go_back = all(tuple((point, new, old) for point, old, new in each) in moves for each in moves)
            return winner_of(stuck) == 1 and not can_go_back
        if winner_of(stuck) == player or any(move.moves_again for move in rules.moves if move.player == player):
            return True
    return False


class DrawnGame(Game):
    """Raises `BadInputError` if the game is too large to compile, or to have keys."""

    document: DrawnDefinition
    board: PictureBoard
    searches_attributes = False

    def __init__(self, definition: DrawnDefinition):
        rules = PlacedRules(definition)
        self._placed = rules
        ranked = RankedKeys(rules)
        self._scheme: KeyScheme = ranked if ranked.key_count <= MOST_KEYS else ListedKeys(rules)
        self._moves = PictureMoves(rules, self._scheme)
        self._notation = DrawnNotation(rules)
        self.document = definition
        self.drawn_moves = self
        self.board = PictureBoard(rules, self._scheme, self._moves)

        singles = {
            piece.letter for kind, piece in rules.kinds.pieces.items() if self._scheme.counts[kind] == range(1, 2)
        }
        self.name = definition.name
        self.title = definition.title
        self.rules = drawn_rulebook(definition, singles)
        self.fingerprint = rules.fingerprint
        self.players = definition.players or PLAYERS
        self.player_count = rules.player_count
        self.recipe = Game.recipe if definition.players else "puzzle"
        self.win_kinds = definition.win_kinds
        self.has_draws = DRAWN in (*rules.stuck, *(ending.outcome for ending in rules.endings))
        self.has_captures = self.has_players and any(rules.count_changes(rules.kinds.of(side))[0] for side in (0, 1))
        self.has_losing_moves = _has_losing_moves(rules)

        gains = {
            sum((after > 0) - (before != 0) for _, before, after in move.changes) if not move.cleared else -1
            for move in rules.moves
        }
        self._can_fill = max(gains, default=0) > 0 or rules.count_changes(rules.kinds.pieces)[1]
        self._can_empty = min(gains, default=0) < 0
        if self._can_fill != self._can_empty:
            self.tiers = self._progress

    @cached_property
    def start(self) -> int:  # type: ignore[override]
        return self._scheme.key(self._placed.start, 0)

    @property
    def key_count(self) -> int:
        """There are no more positions than this."""
        return self._scheme.key_count

    def estimate_positions(self) -> PositionEstimate:
        return PositionEstimate(self.key_count, sampled=False)

    @property
    def listed_keys(self) -> I64 | None:  # type: ignore[override]
        return self._scheme.every_key if isinstance(self._scheme, ListedKeys) else None

    @property
    def fits(self) -> list[int]:
        counts = Counter(move.number for move in self._placed.moves)
        return [counts[number] for number in range(len(self.document.moves))]

    @property
    def has_spare_symmetries(self) -> bool:
        """Whether the board has too many to use them all."""
        return not self.board.renamings[1]

    @cached_property
    def symmetries(self) -> Symmetries:  # type: ignore[override]
        every = self.board.renamings[0]
        simple = [each for each in every if keeps_distances(each, self._placed.grid.places)]
        return DrawnSymmetries(self._placed, self._scheme, every, simple)

    def expand(self, keys: I64) -> Expansion:
        return self._moves.expand(keys)[0]

    def makers(self, keys: I64) -> I32:
        return np.array([move.number for move in self._placed.moves], np.int32)[self._moves.expand(keys)[1]]

    def movers(self, keys: I64) -> U8:
        return self._scheme.movers(keys)

    def _progress(self, keys: I64) -> U16:
        """The points that are filled, or where the board only empties, those that are empty."""
        filled = self.board.filled_counts(keys)
        return (filled if self._can_fill else self._scheme.points - filled).astype(np.uint16)

    def attributes(self, keys: I64) -> dict[str, Attribute]:
        """The stage is how full the board is. Where that never changes, it is the first count that ends the game."""
        points = self._scheme.points
        counts = range(points + 1)
        if self._can_fill or self._can_empty:
            values = [f"{count} filled" if self._can_fill else f"{points - count} left" for count in counts]
            return {"stage": Attribute.of("Stage", values, self._progress(keys))}
        for ending in self._placed.endings:
            if ending.written.at_most is not None and not self.has_players:
                scores = np.zeros((MARKS, points), np.int64)
                for site in ending.counted:
                    scores[site] = 1
                to_go = np.maximum(self._scheme.totals(keys, scores) - ending.written.at_most, 0)
                return {"stage": Attribute.of("Stage", [f"{points - count} to go" for count in counts], points - to_go)}
        return {}

    def parse(self, text: str) -> int:
        marks, mover = self._notation.parse(text)
        if fault := next(self._scheme.faults(marks, mover), None):
            raise impossible(text, fault)
        return self._scheme.key(marks, mover)

    def notations(self, keys: I64) -> list[str]:
        return list(map(self._notation.write, self.board.letters(keys), self.movers(keys).tolist()))

    def move_names(self, parents: I64, children: I64) -> list[str]:
        distinct = np.unique(parents)
        (counts, _, reached), makers = self._moves.expand(distinct)
        ends = pairwise([0, *np.cumsum(counts).tolist()])
        names = [name for first, last in ends for name in self._notation.move_names(makers[first:last].tolist())]
        named = dict(zip(zip(np.repeat(distinct, counts).tolist(), reached.tolist(), strict=True), names, strict=True))
        return [named.get(move, "") for move in zip(parents.tolist(), children.tolist(), strict=True)]

"""A drawn game's board, with all that its placed pictures imply."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np

from statefold.kernels import I64, U8, AnyArray
from statefold.outcomes import winner_of
from statefold.rules.board import (
    EMPTY,
    Board,
    CellKind,
    Geometry,
    Motions,
    Movement,
    MoveOptions,
    Occupancy,
    point_set_type,
)
from statefold.rules.drawing import Point
from statefold.rules.drawn.compiling import UNTESTED, PlacedMove, PlacedRules, needed
from statefold.rules.drawn.keys import KeyScheme
from statefold.rules.drawn.looks import drawing_of
from statefold.rules.drawn.marks import COVERED, MARKS
from statefold.rules.drawn.moves import PictureMoves
from statefold.rules.drawn.notation import journey_of
from statefold.rules.drawn.symmetries import find_symmetries
from statefold.rules.measures.bit_sets import MOST_POINTS, as_sets
from statefold.rules.symmetry import Permutation


class PictureBoard(Board):
    """A block's kind is on every square that it covers."""

    def __init__(self, rules: PlacedRules, scheme: KeyScheme, moves: PictureMoves):
        self._rules = rules
        self._scheme = scheme
        self._moves = moves
        kinds = rules.kinds
        owned = [[kinds.pieces[kind].name for kind in kinds.of(player)] for player in (0, 1)]
        self._shared_name = owned[0][0] if len(owned[0]) == 1 and owned[0] == owned[1] else None
        self.kinds = (EMPTY, *map(self._cell_kind, kinds.pieces))
        if rules.player_count == 2:
            self.options = self._options
        grid = rules.grid
        points = [Point(name, x, y) for name, (x, y) in zip(grid.names, grid.places, strict=True)]
        walls = list(map(grid.place_of, grid.walls))
        joining = [piece.letter for kind, piece in kinds.pieces.items() if self._is_laid_in_shapes(kind)]
        self.drawing = drawing_of(rules.definition, points, grid.links, grid.areas, walls, joining)

    def _is_laid_in_shapes(self, kind: int) -> bool:
        """Whether it is a square that moves only ever put down, and never alone."""
        rules = self._rules
        piece = rules.kinds.pieces[kind]
        if piece.shape != "square" or piece.covers or rules.definition.board.grid != "square":
            return False
        laid = {sum(each == kind for each, _ in move.dropped) for move in rules.moves} - {0}
        can_go = any(move.cleared or any(each == kind for each, _ in move.lifted) for move in rules.moves)
        return min(laid, default=0) > 1 and not can_go

    def _cell_kind(self, kind: int) -> CellKind:
        piece = self._rules.kinds.pieces[kind]
        owner = self._rules.kinds.owners[kind]
        namesakes = [each for each in self._rules.kinds.of(owner) if self._rules.kinds.pieces[each].name == piece.name]
        squares = sum(self._scheme.counts[each][-1] * len(self._rules.kinds.shapes[each]) for each in namesakes)
        name = "" if self._shared_name and owner is not None else piece.name
        return CellKind(piece.letter, owner, name=name, is_single=squares == 1)

    @cached_property
    def renamings(self) -> tuple[list[Permutation], bool]:
        """The symmetries of the points, and whether the search for them found all."""
        found, is_complete = find_symmetries(self._rules)
        return list(filter(self._scheme.is_closed_under, found)), is_complete

    def _is_kept(self, groups: Iterable[Iterable[int]]) -> bool:
        """Whether every symmetry maps these sets of points onto each other."""
        own = set(map(frozenset, groups))
        return all({frozenset(turn[point] for point in group) for group in own} == own for turn in self.renamings[0])

    def _links(self) -> list[tuple[int, int]]:
        """Those of a chain, or else the steps that pieces make, or else the grid's if any picture spans one."""
        rules = self._rules
        if any(ending.sides for ending in rules.endings):
            return rules.grid.links
        direct = [(each.goes | each.takes) & (each.passes == 0) for each in self.movements.values()]
        steps = {(min(pair), max(pair)) for table in direct for pair in np.argwhere(table).tolist()}
        spans = any(len(move.changes) - len(move.cleared) > 1 for move in rules.moves)
        return sorted(steps) or (rules.grid.links if spans and self._is_kept(rules.grid.links) else [])

    def _sets(self) -> dict[str, list[int]]:
        rules = self._rules
        written = rules.definition
        named = [name for move in written.moves for name in (move.sources, move.to)]
        named += [name for ending in written.endings for name in (ending.within, ending.outside)]
        sets = {name: rules.grid.areas[name] for name in named if name}
        for ending in rules.endings:
            if ending.sides:
                name = f"{written.players[ending.player]}'s sides" if written.players else "sides"
                sets.setdefault(name, sorted({*ending.sides[0], *ending.sides[1]}))
        return {name: points for name, points in sets.items() if self._is_kept([points])}

    def _sides(self, player: int) -> list[int]:
        """Of the first chain of the player's that wins."""
        chains = [each for each in self._rules.endings if each.player == player == winner_of(each.outcome)]
        points = next((sorted({*each.sides[0], *each.sides[1]}) for each in chains if each.sides), [])
        return points if self._is_kept([points]) else []

    def _own_patterns(self, player: int, winner: int) -> set[frozenset[int]]:
        """The sets of points that end the game when they hold only this player's pieces."""
        own = self._rules.kinds.of(player)
        return {
            frozenset(change.point for change in pattern)
            for ending in self._rules.endings
            if winner_of(ending.outcome) == winner
            for pattern in ending.patterns
            if all(change.before in own for change in pattern)
        }

    def _lines(self, *, winning: bool) -> list[list[int]]:
        first, second = (self._own_patterns(player, player if winning else 1 - player) for player in (0, 1))
        return sorted(sorted(line) for line in first & second if len(line) > 1)

    def _places_only(self) -> bool:
        """Whether either player may put a piece on any empty point, and do nothing else."""
        rules = self._rules
        own = [rules.kinds.of(player) for player in (0, 1)]
        if not all(len(kinds) == 1 for kinds in own):
            return False
        placings = {
            (player, ((point, 0, own[player][0]),), False) for player in (0, 1) for point in range(rules.grid.size)
        }
        return placings == {(move.player, move.changes, move.moves_again) for move in rules.moves}

    @cached_property
    def geometry(self) -> Geometry:  # type: ignore[override]
        rules = self._rules
        good_lines = self._lines(winning=True)
        goals = (self._own_patterns(player, player) for player in (0, 1))
        names = {piece.name for piece in rules.definition.pieces}
        return Geometry(
            names=rules.grid.names,
            places=rules.grid.places,
            symmetries=self.renamings[0],
            links=self._links(),
            lines=good_lines or self._lines(winning=False),
            sets=self._sets(),
            goals=tuple(sorted(min(each) for each in own if len(each) == 1) for own in goals),
            sides=(self._sides(0), self._sides(1)),
            slides=bool(self.movements),
            has_plain_moves=self._places_only(),
            lines_help=bool(good_lines),
            pieces_differ=any(len(rules.kinds.of(owner)) > 1 for owner in (0, 1)),
            piece_word=self._shared_name or (names.pop() if len(names) == 1 else "piece"),
            point_word="square" if rules.definition.board.grid == "square" else "point",
        )

    @cached_property
    def movements(self) -> dict[int, Movement]:  # type: ignore[override]
        """From the moves that carry one of the mover's pieces over empty points, to one that is empty or an enemy's."""
        rules = self._rules
        size = rules.grid.size
        found: dict[int, Movement] = {}
        for move in rules.moves if size <= MOST_POINTS else ():
            if len(move.dropped) != 1 or move.cleared:
                continue
            ((kind, target),) = move.dropped
            sources = [point for each, point in move.lifted if each == kind]
            others = [site for site in needed(move.changes) if site[0] != kind or site[1] not in sources]
            takes = any(point == target and rules.kinds.owners[each] == 1 - move.player for each, point in others)
            is_plain = len(sources) == 1 and len(others) == takes and len(rules.kinds.shapes[kind]) == 1
            if is_plain and rules.kinds.owners[kind] == move.player:
                if kind not in found:
                    nowhere = np.zeros((size, size), np.bool_)
                    found[kind] = Movement(nowhere, nowhere.copy(), np.full((size, size), -1, np.int64))
                way = (sources[0], target)
                (found[kind].takes if takes else found[kind].goes)[way] = True
                passed = np.array([change.point for change in move.changes if change.point not in way], np.int64)
                found[kind].passes[way] &= (1 << passed).sum()
        for movement in found.values():
            movement.passes[~(movement.goes | movement.takes)] = 0
        return found

    def cells(self, keys: I64) -> U8:
        return self._scheme.cells(keys)

    def _total(self, keys: I64, kinds: list[int], scores: I64 | int) -> I64:
        """The sum of the scores of the points that these kinds cover."""
        if not kinds:
            return np.zeros(len(keys), np.int64)
        table = np.zeros((MARKS, self._scheme.points), np.int64)
        table[[*kinds, *(COVERED + kind for kind in kinds)]] = scores
        return self._scheme.totals(keys, table)

    def occupancy(self, keys: I64) -> Occupancy:
        size = self._scheme.points
        if size > MOST_POINTS:
            return super().occupancy(keys)

        def held_by(owner: int | None) -> AnyArray:
            return self._total(keys, self._rules.kinds.of(owner), 1 << np.arange(size)).astype(point_set_type(size))

        first, second, nobodys = map(held_by, (0, 1, None))
        return Occupancy(first, second, first | second | nobodys)

    def piece_counts(self, keys: I64, player: int) -> AnyArray:
        return self._total(keys, self._rules.kinds.of(player), 1).astype(np.uint8)

    def filled_counts(self, keys: I64) -> I64:
        return self._total(keys, list(self._rules.kinds.pieces), 1)

    @cached_property
    def _changed_points(self) -> tuple[I64, I64]:
        """For each placed move, the set of points whose kind it changes, and the set that it empties if need be."""
        changed, cleared = np.zeros((2, len(self._rules.moves), self._scheme.points), np.bool_)
        for number, move in enumerate(self._rules.moves):
            for point, before, after in move.changes:
                cleared[number, point] = before == UNTESTED
                changed[number, point] = before != UNTESTED and before % COVERED != after % COVERED
        return as_sets(changed), as_sets(cleared)

    def _options(self, keys: I64, player: int) -> MoveOptions:
        counts, makers = self._moves.options(keys, player)

        def changes() -> I64:
            changed, cleared = self._changed_points
            filled = self._total(keys, list(self._rules.kinds.pieces), 1 << np.arange(self._scheme.points))
            return changed[makers] | cleared[makers] & np.repeat(filled, counts)

        return MoveOptions(counts, changes)

    def layouts(self, keys: I64) -> I64:
        return keys // self._rules.player_count

    def _motion(self, move: PlacedMove) -> list[int]:
        """Its source, its target, and two points that it takes from.

        A block goes by its front square. A move that only removes has the first piece that it takes as its target.
        """
        rules = self._rules
        emptied = {point for point, _, after in move.changes if not after}
        lost = [point for kind, point in move.lifted if point in emptied or rules.kinds.owners[kind] == 1 - move.player]
        if journey := journey_of(rules, move):
            left, entered = (rules.kinds.covers(journey.kind, point) or [] for point in journey[1:])
            places = np.array(rules.grid.places)
            front = int((places[left] @ (places[journey.target] - places[journey.source])).argmax())
            ends = [left[front], entered[front]]
            lost = [point for point in lost if point != journey.source] if len(move.lifted) > len(move.dropped) else []
        else:
            was_filled = {point for _, point in move.lifted}
            ends = [-1, min((point for _, point in move.dropped or move.lifted), key=was_filled.__contains__)]
        return [*ends, *[*lost, -1, -1][:2]]

    def motions(self, parents: I64, children: I64, movers: U8) -> Motions:
        makers, which = np.unique(self._moves.between(parents, children), return_inverse=True)
        found = [self._motion(self._rules.moves[maker]) if maker >= 0 else [-1] * 4 for maker in makers.tolist()]
        return Motions(*np.array(found, np.int64).reshape(-1, 4).T[:, which])

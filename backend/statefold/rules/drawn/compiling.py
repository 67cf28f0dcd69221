"""Laying a game file's pictures on its board, in every place where they fit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import NamedTuple

from statefold import outcomes
from statefold.errors import BadInputError
from statefold.outcomes import SIDES, Side
from statefold.rules.drawn.definition import DrawnDefinition, DrawnEnding, DrawnMove
from statefold.rules.drawn.grid import Grid, Placing
from statefold.rules.drawn.marks import COVERED, PieceKinds
from statefold.rules.drawn.pictures import ANYTHING, MINE, THEIRS, WALL, PictureCell, cells_of, stretched

MOST_PLACED = 20_000
MOST_WORK = 400_000
"""Squares that laying the pictures may look at, which takes about a second."""
UNTESTED = -1
"""The mark before, on a point that is emptied whatever it held."""

Site = tuple[int, int]
"""A kind of piece, and the point of its first square."""


class PointChange(NamedTuple):
    point: int
    before: int
    after: int


Changes = tuple[PointChange, ...]
"""The marks on the points that a picture reads or writes, in the order of the points."""


def needed(changes: Changes) -> list[Site]:
    """The pieces that must be on the board."""
    return [(before, point) for point, before, _ in changes if 0 < before < COVERED]


@dataclass(frozen=True)
class PlacedMove:
    """A move of the file, for one player, in one place."""

    changes: Changes
    player: int
    number: int
    """Which of the file's moves it is."""
    is_compulsory: bool
    moves_again: bool

    @cached_property
    def lifted(self) -> list[Site]:
        return [(before, point) for point, before, after in self.changes if 0 < before < COVERED and after != before]

    @cached_property
    def dropped(self) -> list[Site]:
        return [(after, point) for point, before, after in self.changes if 0 < after < COVERED and after != before]

    @cached_property
    def cleared(self) -> list[int]:
        return [point for point, before, _ in self.changes if before == UNTESTED]


@dataclass(frozen=True)
class PlacedEnding:
    """An ending of the file, for one player."""

    written: DrawnEnding
    number: int
    player: int
    outcome: int
    patterns: list[Changes] = field(default_factory=list)
    counted: list[Site] = field(default_factory=list)
    """The pieces that a count counts, or that a chain is made of."""
    sides: tuple[list[int], ...] = ()


class _Layer:
    """Lays pictures, and stops once they have taken too much work."""

    def __init__(self, grid: Grid, kinds: PieceKinds):
        self._grid = grid
        self._kinds = kinds
        self._work = 0
        self._placed = 0
        self.field = "moves"
        """The part of the file that is being laid, which a refusal blames."""
        self._beyond: dict[tuple[int, tuple[str, ...]], set[int]] = {}

    def spend(self, work: int, placed: int = 0) -> None:
        self._work += work
        self._placed += placed
        if self._work > MOST_WORK or self._placed > MOST_PLACED:
            raise BadInputError(
                f"{self.field}: this game's pictures can lie on its board in too many ways. The most is "
                f"{MOST_PLACED:,}, and fewer if they are large. Use a smaller board, or fewer moves, directions or "
                "kinds of piece.",
                field=self.field,
            )

    def _meanings(self, cells: list[PictureCell], player: int, letters: Sequence[str]) -> Iterator[dict[str, int]]:
        """The kind that each sign stands for, in each way to choose."""
        kinds = self._kinds
        signs = sorted({sign for cell in cells for sign in (cell.before, cell.after)} - {WALL, ANYTHING})
        choices = {sign: [kind] for sign, kind in kinds.numbers.items()}
        choices[MINE] = [kinds.numbers[letter] for letter in dict.fromkeys(letters)] or kinds.of(player)
        choices[THEIRS] = kinds.of(1 - player)
        return (dict(zip(signs, chosen, strict=True)) for chosen in product(*(choices[sign] for sign in signs)))

    def _changes(self, cells: list[PictureCell], placing: Placing, meaning: dict[str, int], block: int) -> Changes:
        """Nothing if the picture does not fit. A dot or a wall has the shape of the kind `block`."""
        kinds = self._kinds
        room: list[int] = []
        for cell, point in zip(cells, placing, strict=True):
            covered = None if point is None else kinds.covers(meaning.get(cell.before) or block, point)
            if (covered is None) != (cell.before == WALL):
                return ()
            room += covered or ()
        before = dict.fromkeys(room, 0)
        after = dict(before)
        for cell, point in zip(cells, placing, strict=True):
            for marks, sign in ((before, cell.before), (after, cell.after)):
                if point is not None and meaning.get(sign):
                    own = kinds.marks_of(meaning[sign], point)
                    if any(marks[each] for each in own):
                        return ()
                    marks.update(own)
        return tuple(PointChange(point, before[point], after[point]) for point in sorted(before))

    def lay(
        self, cells: list[PictureCell], turns: DrawnMove | DrawnEnding, player: int, letters: Sequence[str] = ()
    ) -> list[Changes]:
        found: dict[Changes, None] = {}
        has_run = any(cell.is_run for cell in cells)
        pictures = [stretched(cells, length) for length in range(self._grid.longest + 1)] if has_run else [cells]
        for meaning, picture in product(self._meanings(cells, player, letters), pictures):
            self.spend(len(picture) + 1)
            shown = set(meaning.values()) - {0}
            block = min(shown) if len(shown) == 1 else 0
            area = max(len(self._kinds.shapes[kind]) for kind in meaning.values())
            read = [cell for cell in picture if cell.before != ANYTHING]
            origin = next((cell.square for cell in read if cell.before != WALL), None)
            if origin is None:
                continue
            squares = [(cell.square[0] - origin[0], cell.square[1] - origin[1]) for cell in read]
            for placing in self._grid.placings(squares, turns.directions, mirrored=turns.mirrored):
                changes = self._changes(read, placing, meaning, block)
                self.spend(1 + len(read) // 4 + area * len(read) * (bool(changes) or area > 1))
                if changes and changes not in found:
                    found[changes] = None
                    self.spend(0, placed=1)
        return list(found)

    def clearing(self, changes: Changes, directions: tuple[str, ...]) -> Changes:
        """The same, and every point beyond those that change is emptied, unless the picture shows it."""
        emptied: set[int] = set()
        for point in (point for point, before, after in changes if before != after):
            if (point, directions) not in self._beyond:
                self._beyond[point, directions] = self._grid.beyond(point, directions)
                self.spend(len(self._beyond[point, directions]) * len(directions))
            emptied |= self._beyond[point, directions]
        self.spend(len(emptied))
        emptied -= {change.point for change in changes}
        return tuple(sorted([*changes, *(PointChange(point, UNTESTED, 0) for point in emptied)]))


def _possible_sites(start: Iterable[Site], moves: list[PlacedMove]) -> set[Site]:
    """Where pieces could ever stand, if none were in another's way."""
    lacking = [len(needed(move.changes)) for move in moves]
    waiting_for = defaultdict(list)
    for index, move in enumerate(moves):
        for site in needed(move.changes):
            waiting_for[site].append(index)
    fresh = [*start, *(site for move, count in zip(moves, lacking, strict=True) if not count for site in move.dropped)]
    found = set()
    while fresh:
        site = fresh.pop()
        found.add(site)
        for index in waiting_for.pop(site, ()):
            lacking[index] -= 1
            if not lacking[index]:
                fresh += moves[index].dropped
    return found


class PlacedRules:
    """All of a game's moves and endings, point by point, without those that need a piece where it can never be."""

    def __init__(self, rules: DrawnDefinition):
        self.definition = rules
        self.fingerprint = rules.model_dump_json(exclude={"name", "title"}, exclude_defaults=True)
        self.grid = Grid(rules.board)
        self.kinds = PieceKinds(rules, self.grid)
        self.player_count = 2 if rules.players else 1
        self.start = self.kinds.read(self.grid.start)
        self._areas = {name: set(points) for name, points in self.grid.areas.items()}
        layer = _Layer(self.grid, self.kinds)
        moves = [
            placed
            for number, move in enumerate(rules.moves)
            for player in self._players(move.by)
            for placed in self._place_move(layer, move, number, player)
        ]
        standing = [(mark, point) for point, mark in enumerate(self.start) if 0 < mark < COVERED]
        self.sites = _possible_sites(standing, moves)
        self.moves = [move for move in moves if self.sites.issuperset(needed(move.changes))]
        self.moves.sort(key=lambda move: (move.player, not move.is_compulsory))
        self.endings = [
            self._place_ending(layer, ending, number, player)
            for number, ending in enumerate(rules.endings)
            if ending.when != "no-move"
            for player in self._players(ending.player)
        ]
        self.stuck = [self._outcome_with_no_move(player) for player in range(self.player_count)]

    def _players(self, side: Side | None) -> Sequence[int]:
        return [SIDES.index(side)] if side else range(self.player_count)

    def points_of(self, sites: Iterable[Site]) -> set[int]:
        return {point for site in sites for point in self.kinds.covers(*site) or ()}

    def _is_in(self, sites: Iterable[Site], area: str | None) -> bool:
        return area is None or self.points_of(sites) <= self._areas[area]

    def _place_move(self, layer: _Layer, move: DrawnMove, number: int, player: int) -> Iterator[PlacedMove]:
        layer.field = f"moves.{number}"
        again = move.again and self.player_count == 2
        for changes in layer.lay(cells_of(move.before, move.after), move, player, move.kinds):
            whole = layer.clearing(changes, tuple(move.clears)) if move.clears else changes
            placed = PlacedMove(whole, player, number, move.compulsory, again)
            own = [site for site in placed.lifted if self.kinds.owners[site[0]] != 1 - player]
            if (
                (placed.lifted or placed.dropped)
                and self._is_in(own, move.sources)
                and self._is_in(placed.dropped, move.to)
            ):
                yield placed

    def _outcome(self, ending: DrawnEnding, player: int) -> int:
        if ending.result == "draw":
            return outcomes.DRAWN
        kind = outcomes.kind_bit(self.definition.win_kinds.index(ending.kind)) if ending.kind else 0
        return outcomes.win_for(player if ending.result == "win" else 1 - player) | kind

    def _outcome_with_no_move(self, player: int) -> int:
        for ending in self.definition.endings:
            if ending.when == "no-move" and player in self._players(ending.player):
                return self._outcome(ending, player)
        return outcomes.win_for(1 - player)

    def _place_ending(self, layer: _Layer, ending: DrawnEnding, number: int, player: int) -> PlacedEnding:
        def counts(site: Site) -> bool:
            is_left_out = ending.outside is not None and self._is_in([site], ending.outside)
            return site in self.sites and self._is_in([site], ending.within) and not is_left_out

        layer.field = f"endings.{number}"
        outcome = self._outcome(ending, player)
        if ending.picture:
            laid = layer.lay(cells_of(ending.picture, ending.picture), ending, player)
            patterns = [each for each in laid if all(map(counts, needed(each)))]
            return PlacedEnding(ending, number, player, outcome, patterns=patterns)
        kinds = [self.kinds.numbers[letter] for letter in ending.pieces] or self.kinds.of(player)
        counted = sorted(site for site in self.sites if site[0] in kinds and counts(site))
        layer.spend(0, placed=len(counted))
        sides = tuple(self.grid.areas[name] for name in ending.joins or ())
        return PlacedEnding(ending, number, player, outcome, counted=counted, sides=sides)

    def count_changes(self, kinds: Iterable[int]) -> tuple[bool, bool]:
        """Whether a move can lower the number of pieces of these kinds, and whether one can raise it."""
        chosen = set(kinds)
        gains = [sum(gained.get(kind, 0) for kind in chosen) for gained in self._gains]
        can_be_cleared = any(kind in chosen and point in self._cleared for kind, point in self.sites)
        return can_be_cleared or min(gains, default=0) < 0, max(gains, default=0) > 0

    @cached_property
    def _cleared(self) -> set[int]:
        return {point for move in self.moves for point in move.cleared}

    @cached_property
    def _gains(self) -> list[dict[int, int]]:
        """Each way that a move changes the numbers of the kinds."""
        swaps = {tuple(tuple(sorted(kind for kind, _ in each)) for each in (m.lifted, m.dropped)) for m in self.moves}
        return [{kind: new.count(kind) - old.count(kind) for kind in old + new} for old, new in swaps]

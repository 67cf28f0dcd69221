"""The measures that a board's own pieces, geometry and counters give rise to."""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, pairwise, permutations, product
from typing import NamedTuple

import numpy as np

from statefold.kernels import I64
from statefold.rules.measures import chains, counts, distances, moves, options, pieces, places
from statefold.rules.measures.barriers import barrier_lead
from statefold.rules.measures.board_tables import UNREACHABLE, BoardTables
from statefold.rules.measures.counts import count
from statefold.rules.measures.finishing import finishable, finishable_by_both
from statefold.rules.measures.formations import my_goal, their_goal
from statefold.rules.measures.lines import crossing, lines, on_line
from statefold.rules.measures.reading import Measurer, Reading
from statefold.rules.measures.terms import Term, minus

_MOST_POINT_CLASSES = 12
_MOST_SINGLE_PIECES = 5
_MOST_DIVISOR = 5
_MOST_SINGLE_ROWS = 4
_MOST_AFTER_NEXT_MOVE = 24
_DISTANCES = (distances.steps, distances.rows, distances.columns, distances.straight_steps, distances.offset)
_SUMMARIES = (counts.total, counts.least, counts.greatest, counts.odd, counts.nonzero, counts.different, counts.xor)
_EMPTY = pieces.empty()


class _Side(NamedTuple):
    """One player's pieces and mark in a line, and the other's."""

    own: Term
    other: Term
    mark: str
    other_mark: str


_MINE = _Side(pieces.mine(), pieces.theirs(), "m", "t")
_THEIRS = _Side(pieces.theirs(), pieces.mine(), "t", "m")


def _line(side: _Side, length: int, own: int, other: int = 0) -> str:
    marks = side.mark * own + side.other_mark * other
    return "".join(sorted(marks)).ljust(length, ".")


def _named_sets(tables: BoardTables) -> list[Term]:
    return [*map(places.place, tables.geometry.sets), places.centre()]


def _fixed_sets(tables: BoardTables) -> list[Term]:
    geometry = tables.geometry
    classes = sorted({min(turn[point] for turn in geometry.symmetries) for point in range(tables.size)})
    likes = [places.like(geometry.names[point]) for point in classes] if len(classes) <= _MOST_POINT_CLASSES else []
    bands = (places.top_row, places.bottom_row, places.odd_rows, places.outer_columns, places.middle_columns)
    return [*_named_sets(tables), *(band() for band in bands), *likes]


def _of_lines(tables: BoardTables, side: _Side) -> Iterator[Term]:
    for length in tables.lines_by_length:
        most_first = range(length - 1, max(length - 4, 0), -1)
        open_lines = [_line(side, length, own) for own in most_first]
        full = _line(side, length, length)
        blocked = _line(side, length, length - 1, 1)
        yield from (lines(_line(side, length, own, other)) for other in (0, 1, 2) for own in range(length - other + 1))
        yield from (count(_EMPTY & on_line(each)) for each in open_lines)
        for first, second in combinations_with_replacement(open_lines, 2):
            yield count(_EMPTY & crossing(first, second))
            yield count(side.own & crossing(first, second))
        if tables.geometry.supports:
            for each in open_lines[:2]:
                gaps = _EMPTY & on_line(each)
                yield count(places.landing() & on_line(each))
                yield count(gaps & places.above(places.landing()))
                yield count(gaps & places.odd_rows())
                yield count(gaps & places.even_rows())
        if tables.geometry.links and open_lines:
            gaps = _EMPTY & on_line(open_lines[0])
            yield count(gaps & places.around(side.own - on_line(open_lines[0])))
            yield count(gaps - places.around(side.other))
            yield count(side.other & places.around(gaps))
            yield count(side.own & on_line(full) & places.around(_EMPTY))
            yield count(side.other & places.around(on_line(full)))
            yield count(side.other & on_line(blocked) & places.around(side.own - on_line(blocked)))
            yield count(side.own - on_line(full))


def _has_neighbours(tables: BoardTables) -> bool:
    """Where the rules read lines and no links, which points touch would teach nothing."""
    return bool(tables.geometry.links) or not tables.geometry.lines


def _of_side(tables: BoardTables, side: _Side) -> Iterator[Term]:
    """Measures of one player's pieces, whatever their kinds."""
    yield count(side.own)
    yield from (count(side.own & each) for each in _fixed_sets(tables))
    yield from _of_lines(tables, side)
    if _has_neighbours(tables):
        yield from (counts.pairs(side.own, each) for each in (_EMPTY, side.own, side.other))
        yield count(side.own & places.around(_EMPTY))
        yield count(side.own - places.around(_EMPTY))
        yield count(side.own & places.around(side.other))
        yield count(side.own - places.around(side.own))
        yield count(_EMPTY & places.around(side.own))
        yield counts.groups(side.own)
    yield from (count(side.own - mirror(side.other)) for mirror in (places.opposite, places.flipped, places.upturned))
    if tables.geometry.supports:
        yield from (count(side.own & places.above(each)) for each in (side.own, side.other))
        yield count(places.landing() & places.above(side.own))
    if tables.movements:
        yield count(pieces.reach(side.own))
        yield count(pieces.room(side.own, side.other))
        yield count(side.own & pieces.attacked(side.other))


def _of_chains(tables: BoardTables) -> Iterator[Term]:
    """Where the rules name no sides to join, any named set might be a pair of them."""
    geometry = tables.geometry
    if any(geometry.sides):
        for gap in (chains.chain_gap, chains.bridged_gap):
            own = gap(_MINE.own, chains.my_sides())
            other = gap(_THEIRS.own, chains.their_sides())
            yield from (own, other, own - other)
    elif geometry.links:
        for name, side in product(geometry.sets, (_MINE, _THEIRS)):
            yield chains.chain_gap(side.own, places.place(name))


def _of_shared_pieces(tables: BoardTables) -> Iterator[Term]:
    """Where no piece is a player's own, what counts is the shape that they make."""
    filled = pieces.filled()
    yield count(filled)
    is_one_heap = not (tables.row_of.any() and tables.column_of.any())
    divisors = range(2, _MOST_DIVISOR + 1) if is_one_heap else [2]
    yield from (counts.remainder(count(filled), divisor) for divisor in divisors)
    yield from (summary(by(filled)) for by, summary in product((counts.by_row, counts.by_column), _SUMMARIES))
    numbers = range(1, _MOST_SINGLE_ROWS + 1)
    rows = [count(filled & places.row(number)) for number in numbers[: tables.row_of.max() + 1]]
    columns = [count(filled & places.column(number)) for number in numbers[: tables.column_of.max() + 1]]
    yield from (*rows, *columns)
    yield from (
        first - second for first, second in (*pairwise(rows), *pairwise(columns), *zip(rows, columns, strict=False))
    )


def _only_takes(reading: Reading) -> bool:
    """Whether every move of a drawn game for two leaves fewer pieces."""
    if not reading.board.options:
        return False
    move_counts, children = reading.replies
    left = count(pieces.filled())
    return bool((children.value(left) < np.repeat(reading.value(left), move_counts)).all())


def _of_diagonals(reading: Reading) -> Iterator[Term]:
    """Where the players take from one stock, pieces that pair off let the second copy the first."""
    for kind, by in product(_kinds(reading), (counts.by_rising, counts.by_falling)):
        yield from (summary(by(kind.term)) for summary in (counts.odd, counts.nonzero, counts.greatest))


def _of_contact() -> Iterator[Term]:
    """Where every move takes a neighbour, only the groups that hold both sides' pieces matter."""
    live = pieces.in_play()
    contacts = counts.pairs(_MINE.own, _THEIRS.own)
    own = count(_MINE.own & live)
    other = count(_THEIRS.own & live)
    yield from (count(live), counts.groups(live), own, other, own - other)
    yield from (counts.remainder(each, 2) for each in (count(live), counts.groups(live), contacts))
    friends = [counts.pairs(side.own & live, side.own & live) for side in (_MINE, _THEIRS)]
    yield from (*friends, friends[0] - friends[1])
    reserves = [count((side.own & live) - places.around(side.other)) for side in (_MINE, _THEIRS)]
    yield from (*reserves, reserves[0] - reserves[1])
    ends = [finishable(side.own) for side in (_MINE, _THEIRS)]
    yield from (*ends, ends[0] - ends[1], finishable_by_both())
    yield from (counts.remainder(each, 2) for each in (*ends, finishable_by_both()))
    yield from (counts.groups(live) - each for each in ends)


def _of_options(reading: Reading) -> Iterator[Term]:
    """Each player's moves, in a game where one may have more than the other."""
    own = options.my_moves()
    other = options.their_moves()
    if not reading.board.options or not reading.value(own - other).any():
        return
    yield from (own, other, own - other)
    if reading.tables.has_point_sets:
        own = options.my_safe_moves()
        other = options.their_safe_moves()
        yield from (own, other, own - other)


def _of_whole_board(tables: BoardTables) -> Iterator[Term]:
    yield count(_EMPTY)
    if _has_neighbours(tables):
        yield counts.groups(_EMPTY)
    if any(kind.fills and kind.player is None for kind in tables.board.kinds):
        yield from (count(_EMPTY & each) for each in _fixed_sets(tables))
    for by, summary in product((counts.by_column, counts.by_row), _SUMMARIES):
        yield summary(by(_EMPTY))
    for mirror in (places.opposite, places.flipped, places.upturned):
        yield count(_EMPTY - mirror(_EMPTY))
    yield from _of_chains(tables)


def _of_counters(reading: Reading) -> Iterator[Term]:
    operators = {None: counts.counter, reading.player: counts.my_counter, 1 - reading.player: counts.their_counter}
    owned = [(operators[each.player], each.name) for each in reading.board.counters]
    yield from (operator(name) for operator, name in owned)
    for operator, name in owned:
        if operator is counts.my_counter and (counts.their_counter, name) in owned:
            yield operator(name) - counts.their_counter(name)
    shared = [operator(name) for operator, name in owned if operator is counts.counter]
    if shared:
        yield from (summary(counts.counters()) for summary in _SUMMARIES)
        yield from (first - second for first, second in combinations(shared[:_MOST_SINGLE_PIECES], 2))
        total = shared[0] if len(shared) == 1 else counts.total(counts.counters())
        yield from (counts.remainder(total, divisor) for divisor in range(2, _MOST_DIVISOR + 1))


class _PieceKind(NamedTuple):
    number: int
    term: Term
    player: int | None


def _kinds(reading: Reading) -> list[_PieceKind]:
    """The named kinds of piece that are on some of the boards."""
    operators = {None: pieces.neutral, reading.player: pieces.my, 1 - reading.player: pieces.their}
    named = [(number, reading.board.kinds[number]) for number in reading.kinds]
    kinds = [_PieceKind(number, operators[kind.player](kind.name), kind.player) for number, kind in named if kind.name]
    return list({kind.term: kind for kind in kinds}.values())


def _landmarks(tables: BoardTables, kind: _PieceKind) -> Iterator[Term]:
    """Points that follow from where a piece stands."""
    if kind.number not in tables.movements:
        return
    if tables.forwards(kind.number):
        yield pieces.path_end(kind.term)
        yield places.widened(pieces.path_end(kind.term))
        yield places.around(kind.term)
        for rows in (1, 2):
            yield pieces.ahead(kind.term, rows)
            yield places.widened(pieces.ahead(kind.term, rows))
    elif (tables.walks[kind.number] == UNREACHABLE).any():
        yield from (each & pieces.ever(kind.term) for each in map(places.place, tables.geometry.sets))


def _of_single_pieces(reading: Reading, kinds: list[_PieceKind]) -> Iterator[Term]:
    """Measures among pieces of which most boards have just one."""
    tables = reading.tables
    are_single = [kind for kind in kinds if np.mean(reading.value(count(kind.term)) == 1) > 0.5]
    singles = are_single[:_MOST_SINGLE_PIECES]
    bands = [places.top_row(), places.bottom_row(), places.outer_columns()]
    for first, second in combinations(singles, 2):
        yield from (distance(first.term, second.term) for distance in _DISTANCES)
    for kind in singles:
        others = [other for other in singles if other != kind]
        for target, distance in product([*_named_sets(tables), *bands], (distances.steps, distances.straight_steps)):
            yield distance(kind.term, target)
        yield count(pieces.reach(kind.term))
        for other in others:
            yield count(kind.term & pieces.attacked(other.term))
        for first, second in combinations(others, 2):
            yield count(kind.term & places.between(first.term, second.term))
        enemies = [other.term for other in others if other.player != kind.player]
        every_enemy = pieces.theirs() if kind.player == reading.player else pieces.mine()
        yield from (count(pieces.room(kind.term, guards)) for guards in (*enemies, every_enemy))
    for kind in singles:
        others = [other for other in singles if other != kind]
        for target in (kind.term, *_landmarks(tables, kind)):
            for distance in _DISTANCES[:4]:
                yield from (distance(other.term, target) for other in others)
                for first, second in combinations(others, 2):
                    yield distance(first.term, target) - distance(second.term, target)
        for target in _landmarks(tables, kind):
            yield from (distances.safe_steps(other.term, target) for other in others)
            yield from (distances.lead(first.term, second.term, target) for first, second in permutations(others, 2))
        if kind.number in tables.movements and tables.forwards(kind.number):
            end = pieces.path_end(kind.term)
            yield distances.rows(kind.term, end)
            yield distances.own_moves(kind.term, end)
            for other in others:
                yield distances.steps(other.term, end) - distances.own_moves(kind.term, end)
                yield distances.rows(other.term, end) - distances.rows(kind.term, end)


def _of_runners(reading: Reading, kinds: list[_PieceKind]) -> Iterator[Term]:
    """A lone piece's way to its goal, and the pieces that bar it."""
    for kind in kinds:
        if kind.player is None or not reading.tables.geometry.goals[kind.player]:
            continue
        if not reading.board.kinds[kind.number].is_single:
            continue
        goal, enemies = (my_goal(), _THEIRS.own) if kind.player == reading.player else (their_goal(), _MINE.own)
        enemy_kinds = [other.term for other in kinds if other.player == 1 - kind.player]
        guards = enemy_kinds[0] if len(enemy_kinds) == 1 else enemies
        territory = pieces.territory(kind.term, guards)
        for target in (goal, pieces.past(guards)):
            yield distances.safe_steps(kind.term, target)
            yield distances.steps(territory, target)
        yield count(territory)
        yield barrier_lead(guards, kind.term)
        yield distances.steps(pieces.room(kind.term, guards), goal)
        yield from (count(guards & side(kind.term)) for side in (places.higher, places.lower))
        yield counts.height(guards)
        yield counts.height(guards | kind.term)
        yield count(pieces.past(guards))
        yield count(pieces.past(guards) & places.higher(kind.term))
        yield distances.steps(kind.term, guards)
        yield distances.steps(kind.term, goal) - distances.steps(guards, goal)


def _of_points(reading: Reading) -> Iterator[Term]:
    tables = reading.tables
    kinds = _kinds(reading)
    for kind in kinds:
        yield count(kind.term)
        yield from (count(kind.term & each) for each in _named_sets(tables))
    yield from _of_single_pieces(reading, kinds)
    of_runners = list(_of_runners(reading, kinds))
    yield from of_runners
    if tables.movements and not any(movement.goes.any() for movement in tables.movements.values()):
        yield from _of_contact()
    if tables.movements and any(tables.geometry.goals):
        yield distances.own_moves(_MINE.own, my_goal())
        yield count(pieces.reach(_MINE.own) & my_goal())
    if tables.geometry.pieces_differ and len(kinds) > 1:
        yield from (count(side.own) for side in (_MINE, _THEIRS))
        yield from (count(side.own & pieces.attacked(side.other)) for side in (_MINE, _THEIRS))
        return
    if all(kind.player is None for kind in tables.board.kinds):
        yield from _of_shared_pieces(tables)
        if _only_takes(reading):  # and so the empty points would only say the same again
            yield from _of_diagonals(reading)
            return
    if not of_runners:  # in a chase, the pattern of the empty points fits moves only by chance
        yield from _of_whole_board(tables)
    for own, other in zip(_of_side(tables, _MINE), _of_side(tables, _THEIRS), strict=True):
        yield from (own, other, own - other)


def _distinct(reading: Reading, candidates: list[Term]) -> list[Term]:
    """Without the constant ones, and with only the cheapest of any that differ by a constant or a sign."""
    kept: dict[bytes, Term] = {}
    for term in sorted(dict.fromkeys(candidates), key=lambda each: each.cost):
        if not reading.measurer.is_symmetric(term):
            continue
        values = reading.value(term)
        relative = values - values[0]
        if relative.any():
            kept.setdefault((relative * np.sign(relative[relative != 0][0])).tobytes(), term)
    return list(kept.values())


def _matters_next_move(term: Term) -> bool:
    """Whether a player would ask what the next move can do to it: to material, threats, room or a distance."""
    of_sides = {pieces.mine, pieces.theirs}
    operators = {part.operator for part in term.parts()}
    is_threat = any(each.count(".") == 1 and len(set(each)) == 2 for each in _line_contents(term))
    return (
        (term.operator in (distances.steps, distances.straight_steps) and not term.uses(places.place, places.centre))
        or operators <= {count, minus, *of_sides}
        or operators in ({counts.pairs, pieces.empty, side} for side in of_sides)
        or pieces.room in operators
        or (term.operator is chains.bridged_gap)
        or (term.operator is distances.safe_steps and term.uses(my_goal, their_goal, pieces.past))
        or term.uses(pieces.in_play, finishable, finishable_by_both, barrier_lead)
        or (is_threat and minus not in operators and not term.uses(crossing, places.odd_rows, places.even_rows))
    )


def _line_contents(term: Term) -> list[str]:
    return [str(part.literals[0]) for part in term.parts() if part.operator in (lines, on_line)]


def generate_measures(measurer: Measurer, sample: I64, player: int) -> list[Term]:
    """Measures that tell some positions of the sample apart, and that no symmetry changes. The easiest come first."""
    reading = measurer.read(sample, player)
    of_points = _of_points(reading) if measurer.tables.has_point_sets else ()
    plain = _distinct(reading, [*_of_counters(reading), *of_points])
    mattering = list(filter(_matters_next_move, plain))[:_MOST_AFTER_NEXT_MOVE]
    next_move = [operator(term) for term in mattering for operator in (moves.most_next, moves.least_next)]
    return _distinct(reading, [*plain, *_of_options(reading), moves.legal_moves(), moves.taking_moves(), *next_move])

"""Operators for what any pieces form on a board's links and on its lines of any length, and for where moves land."""

from typing import NamedTuple

import numpy as np

from statefold.kernels import I64, Flags, Out, bit_count, kernel, lowest_bit
from statefold.rules.measures.bit_sets import as_sets, related
from statefold.rules.measures.board_tables import BoardTables
from statefold.rules.measures.places import landing
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Points, PointsTerm, operator


class _Survey(NamedTuple):
    """Sets of points, by what they are to the lines of some pieces."""

    full: Out[I64]
    nearly_full: Out[I64]
    """On lines that lack one piece, and whose last point is free."""
    blocked: Out[I64]
    """On lines that lack one piece, and whose last point is not."""
    begun: Out[I64]
    """Free, on lines that have a piece, lack several, and are not blocked."""
    begun_twice: Out[I64]


@kernel
def _survey_lines(lines: I64, pieces: I64, filled: I64, survey: _Survey) -> None:
    full, nearly_full, blocked, begun, begun_twice = survey
    for line in lines:
        for i in range(len(pieces)):
            lacking = line & ~pieces[i]
            lacks_several = lacking & (lacking - 1) != 0
            lacks_one = (lacking != 0) & ~lacks_several
            is_free = lacking & filled[i] == 0
            full[i] |= line * (lacking == 0)
            nearly_full[i] |= line * (lacks_one & is_free)
            blocked[i] |= line * (lacks_one & ~is_free)
            room = lacking * (lacks_several & is_free & (lacking != line))
            begun_twice[i] |= begun[i] & room
            begun[i] |= room


def _every_line(tables: BoardTables) -> I64:
    return np.concatenate([np.empty(0, np.int64), *tables.lines_by_length.values()])


def _survey(reading: Reading, pieces: PointsTerm) -> _Survey:
    def compute() -> _Survey:
        survey = _Survey(*np.zeros((len(_Survey._fields), len(reading.keys)), np.int64))
        _survey_lines(_every_line(reading.tables), reading.value(pieces), reading.sides.filled, survey)
        return survey

    return reading.remember(("survey", pieces), compute)


@operator(where="on a line that is full of {0}", reads_lines=True, cost=0.6)
def on_full_line(reading: Reading, pieces: PointsTerm) -> Points:
    return _survey(reading, pieces).full


@operator(where="on a line that {0} fill but for one empty {point}", reads_lines=True, cost=0.6)
def on_nearly_full_line(reading: Reading, pieces: PointsTerm) -> Points:
    return _survey(reading, pieces).nearly_full


@operator(where="on a line that {0} fill but for one other {piece}", reads_lines=True, cost=0.6)
def on_blocked_line(reading: Reading, pieces: PointsTerm) -> Points:
    return _survey(reading, pieces).blocked


_BEGUN = "Some {piece}s have begun a line if it holds at least one of them, at least two empty {point}s, and no more."


@operator(where="empty, on a line that {0} have begun", note=_BEGUN, reads_lines=True, cost=0.8)
def begun(reading: Reading, pieces: PointsTerm) -> Points:
    return _survey(reading, pieces).begun


@operator(where="empty, on two lines that {0} have begun", note=_BEGUN, reads_lines=True, cost=1.2)
def begun_twice(reading: Reading, pieces: PointsTerm) -> Points:
    return _survey(reading, pieces).begun_twice


def _links(tables: BoardTables) -> Flags:
    return tables.adjacent & bool(tables.geometry.links)


@operator(where="linked to {0}", table=_links, cost=0.5)
def linked(reading: Reading, points: Points) -> Points:
    return related(points, _links(reading.tables))


@kernel
def _fillable_gaps(lines: I64, links: I64, pieces: I64, may_place: Flags, most_flying: int, gaps: Out[I64]) -> None:
    for i in range(len(pieces)):
        flies = bit_count(pieces[i]) <= most_flying
        for line in lines:
            lacking = line & ~pieces[i]
            if bit_count(lacking) == 1:
                spare = pieces[i] & ~line
                if may_place[i] or (spare if flies else spare & links[lowest_bit(lacking)]):
                    gaps[i] |= lacking


@operator(
    where="where one of {my} {piece}s could complete a line in one move",
    note="A line is completed by placing a {piece}, or by bringing one from off that line, along a link or by flying.",
    reads_lines=True,
    cost=1.2,
)
def threats(reading: Reading) -> Points:
    tables = reading.tables
    geometry = tables.geometry
    always_places = not geometry.in_hand and not (geometry.links and geometry.slides)
    may_place = (reading.board.hands(reading.keys)[:, reading.player] > 0) | always_places
    gaps = np.zeros(len(reading.keys), np.int64)
    links = as_sets(_links(tables))
    _fillable_gaps(_every_line(tables), links, reading.sides.mine, may_place, geometry.most_flying, gaps)
    return gaps & reading.value(landing())


@operator(
    where="filled, and not facing an enemy {piece} through the centre",
    note="A {piece} on the very centre is left out. On a board with no such symmetry, no {piece} faces one.",
    cost=1,
)
def unreflected(reading: Reading) -> Points:
    mine, theirs, _ = reading.sides
    mirror = reading.tables.geometry.centre_mirror
    if mirror is None:
        return mine | theirs
    points = np.arange(reading.tables.size)
    faces = np.array(mirror)[:, None] == points
    lonely = mine & ~related(theirs, faces) | theirs & ~related(mine, faces)
    return lonely & reading.everywhere(points != mirror)


@operator(noun="the {piece} just played", where="where the move lands", cost=0.1)
def played(reading: Reading) -> Points:
    return reading.sides.mine & ~reading.before.sides.mine


@operator(noun="{my} goal", where="on {my} goal", cost=0.1)
def my_goal(reading: Reading) -> Points:
    return reading.everywhere(reading.tables.flags(reading.tables.geometry.goals[reading.player]))


@operator(noun="{their} goal", where="on {their} goal", cost=0.1)
def their_goal(reading: Reading) -> Points:
    return reading.everywhere(reading.tables.flags(reading.tables.geometry.goals[1 - reading.player]))

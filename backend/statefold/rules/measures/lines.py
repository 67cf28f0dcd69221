"""Operators for a board's lines. Contents are written as m for mine, t for theirs and a dot for empty, as in mm."""

from typing import Any

import numpy as np

from statefold.rules.measures.bit_sets import LineMatches, match_lines
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.shapes import line, read_line, ways
from statefold.rules.measures.terms import Number, Points, operator


def _matches(reading: Reading, contents: str) -> LineMatches:
    read_line(contents)
    candidates = reading.tables.lines_by_length.get(len(contents), np.empty(0, np.int64))
    own = contents.count("m")
    other = contents.count("t")
    return reading.remember(
        ("lines", len(contents), own, other), lambda: match_lines(reading.sides, candidates, own, other)
    )


def _matching_lines(reading: Reading, contents: str) -> list[tuple[int, ...]]:
    marks = {None: "x", reading.player: "m", 1 - reading.player: "t"}
    kinds = [reading.board.kinds[cell] for cell in reading.board.cells(reading.keys[:1])[0]]
    cells = [marks[kind.player] if kind.fills else "." for kind in kinds]
    return [tuple(each) for each in reading.tables.geometry.lines if sorted(cells[p] for p in each) == sorted(contents)]


@operator(
    noun=lambda words, contents: f"the number of lines with {words.contents(contents)}",
    strokes=_matching_lines,
    reads_lines=True,
    cost=1,
)
def lines(reading: Reading, contents: str) -> Number:
    if not reading.tables.has_point_sets:
        return reading.value(ways(line(contents)))
    return _matches(reading, contents).counts


@operator(where=lambda words, contents: f"on a line with {words.contents(contents)}", reads_lines=True, cost=0.6)
def on_line(reading: Reading, contents: str) -> Points:
    return _matches(reading, contents).on_one


def _where_lines_cross(words: Any, first: str, second: str) -> str:
    if sorted(first) == sorted(second):
        return f"where two lines cross that each have {words.contents(first)}"
    return f"where a line with {words.contents(first)} crosses one with {words.contents(second)}"


@operator(where=_where_lines_cross, note="Two lines cross at each {point} that they share.", reads_lines=True, cost=1.2)
def crossing(reading: Reading, first: str, second: str) -> Points:
    if sorted(first) == sorted(second):
        return _matches(reading, first).on_two
    return _matches(reading, first).on_one & _matches(reading, second).on_one

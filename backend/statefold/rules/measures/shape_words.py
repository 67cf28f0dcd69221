"""Shapes, and amounts of them, in a game's own words."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from math import dist, isclose

from statefold.fields import Range
from statefold.rules.measures import shapes
from statefold.rules.measures.board_tables import BoardTables
from statefold.rules.measures.sides import swapped
from statefold.rules.measures.terms import Term
from statefold.wording import number, series

_ADJECTIVES = {
    "you": "own",
    "them": "enemy",
    "the mover": "own",
    "the opponent": "enemy",
    "the winner": "attacking",
    "the defender": "defending",
}
_PRONOUNS = {"your": "you", "their": "them"}
_VOWEL_SOUND = re.compile(r"(?i:(?!one|uni|eu)[aeiou])|[FHLMNRSX]\b")


def spell_amount(count: Range) -> str:
    if count.max is None:
        return f"at least {number(count.min)}" if count.min else "any number of"
    if count.min == count.max:
        return f"exactly {number(count.min)}" if count.min else "no"
    return f"{number(count.min)} to {number(count.max)}" if count.min else f"at most {number(count.max)}"


def is_plural(count: Range) -> bool:
    return (count.min if count.max is None else count.max) > 1


def _a(noun: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


class ShapeWords:
    def __init__(self, tables: BoardTables, owners: tuple[str, str], names: Mapping[Term, str]):
        """`owners` are the possessives for mine and theirs, and `names` are a person's own for some shapes."""
        self._tables = tables
        self._geometry = tables.geometry
        players = (_PRONOUNS.get(owner, owner.removesuffix("'s")) for owner in owners)
        self._players = dict(zip("mt", players, strict=True))
        self._names = names

    def _piece(self, mark: str, *, plural: bool = False) -> str:
        owner = self._players.get(mark, "")
        owner = self._geometry.piece_names.get(owner, owner)
        if len(owner) == 1:
            return owner + "'s" * plural
        return (f"{_ADJECTIVES.get(owner, owner)} {self._geometry.piece_word}" if owner else "blank") + "s" * plural

    def _pieces(self, mark: str, count: int) -> str:
        return _a(self._piece(mark)) if count == 1 else f"{number(count)} {self._piece(mark, plural=True)}"

    def _line(self, contents: str, *, plural: bool = False) -> str:
        s = "s" * plural
        held = series(self._pieces(mark, count) for mark, count in Counter(shapes.read_line(contents)).items())
        if set(contents) == {"."}:
            return f"empty line{s}"
        return f"{self._geometry.line_word}{s} of {held}" if len(set(contents)) == 1 else f"line{s} with {held}"

    def _spot(self, shape: Term) -> str:
        mark, contents = shapes.read_spot(shape)
        piece = self._pieces(mark, 1)
        lines = [
            _a(self._line(line)) if count == 1 else f"{number(count)} {self._line(line, plural=True)}"
            for line, count in Counter(contents).most_common()
        ]
        if len(contents) > 1:
            return f"{', and '.join(lines)}, {'all ' * (len(contents) > 2)}crossing at {piece}"
        return " on ".join([piece, *lines])

    def _beside(self, first: Term, second: Term) -> str:
        mark, contents = shapes.read_spot(first)
        if len(contents) != 1:
            return f"{self._spot(first)} next to {self._spot(second)}"
        which = "whose" if contents[0].count(mark) == 1 else "where one"
        return f"{_a(self._line(contents[0]))}, {which} {self._piece(mark)} is next to {self._spot(second)}"

    def _listed(self, marks: dict[int, str]) -> str:
        by_mark = {mark: [self._geometry.names[p] for p in marks if marks[p] == mark] for mark in shapes.MARKS}
        parts = [f"{self._piece(mark, plural=len(own) > 1)} on {series(own)}" for mark, own in by_mark.items() if own]
        return " with ".join(parts) or "any board"

    def _is_square(self, points: list[int]) -> bool:
        places = self._geometry.places
        step = min(dist(a, b) for a, b in combinations(places, 2))
        return sum(isclose(dist(places[a], places[b]), step) for a, b in combinations(points, 2)) == 4

    def _painted(self, marks: dict[int, str]) -> str:
        points = list(marks)
        if len(points) == 4 and len(set(marks.values())) == 1 and self._is_square(points):
            return f"a 2x2 square of {self._piece(marks[points[0]], plural=True)}"
        if len(points) == 1:
            like = "a point like " * any(turn[points[0]] != points[0] for turn in self._geometry.symmetries)
            return f"{self._pieces(marks[points[0]], 1)} on {like}{self._geometry.names[points[0]]}"
        return f"a shape like {self._listed(marks)}"

    def _name(self, shape: Term) -> str | None:
        forms = (("m", shape), ("t", swapped(shape))) if self._names else ()
        names = (f"{self._names[form]} for {self._players[mark]}" for mark, form in forms if form in self._names)
        return next(names, None)

    def spelled_out(self, shape: Term) -> str:
        """One of a shape, whatever its name."""
        if shape.operator is shapes.shut:
            return f"{self.spelled_out(shape.terms[0])}, with no blank next to it"
        if shape.operator is shapes.beside:
            return self._beside(*shape.terms)
        text = str(shape.literals[0])
        if shape.operator is shapes.line:
            return _a(self._line(text))
        if shape.operator is shapes.painted:
            return self._painted(shapes.read_cells(self._tables, text))
        if shape.operator is shapes.as_painted:
            return self._listed(shapes.read_cells(self._tables, text))
        return self._spot(shape)

    def noun(self, shape: Term) -> str:
        name = self._name(shape)
        return _a(name) if name else self.spelled_out(shape)

    def amount(self, shape: Term, count: Range) -> str:
        """So many of a shape, as something that a board has."""
        amount = spell_amount(count)
        plural = is_plural(count)
        if shape.operator is shapes.point:
            return f"{amount} {self._piece(str(shape.literals[0]), plural=plural)} on the board"
        for mark, player in self._players.items():
            if self._geometry.slides and shape == shapes.beside(shapes.point(mark), shapes.point(".")):
                return f"{amount} slide{'s' * plural} open to {player}"
        name = self._name(shape)
        text = self.noun(shape)
        if count == Range(min=1):
            return text
        if name and not plural:
            return f"{amount} {name}"
        if shape.operator is shapes.line and not name:
            return f"{amount} {self._line(str(shape.literals[0]), plural=plural)}"
        return f"nowhere {text}" if count.max == 0 else f"{text}, in {amount} way{'s' * plural}"

"""Concepts, in plain words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import dist, isclose

from statefold.fields import Range
from statefold.rules.features.board_features import Geometry
from statefold.rules.features.signs import SOME, Concept, Figure, Sign, Spot
from statefold.wording import capital, number, series

MOVER_AND_OPPONENT, WINNER_AND_DEFENDER = ("the mover", "the opponent"), ("the winner", "the defender")
_ADJECTIVES = dict(
    zip((*MOVER_AND_OPPONENT, *WINNER_AND_DEFENDER), ("own", "enemy", "attacking", "defending"), strict=True)
)
_VOWEL_SOUND = re.compile(r"(?i:(?!one|uni|eu)[aeiou])|[FHLMNRSX]\b")


def _amount(count: Range) -> str:
    if count.max is None:
        return f"at least {number(count.min)}" if count.min else "any number of"
    if count.min == count.max:
        return f"exactly {number(count.min)}" if count.min else "no"
    return f"{number(count.min)} to {number(count.max)}" if count.min else f"at most {number(count.max)}"


def _is_one(count: Range) -> bool:
    return (count.min if count.max is None else count.max) <= 1


def _a(noun: str) -> str:
    return f"{'an' if _VOWEL_SOUND.match(noun) else 'a'} {noun}"


class Phrases:
    """Words for one board, seen by one player. A figure that a person has named goes by that name."""

    def __init__(self, geometry: Geometry, players: Sequence[str] | None, named: Iterable[Concept] = ()):
        """`players` are the owners of `m` and of `t`. Without them, those are the mover and the opponent."""
        self._geometry = geometry
        self._owners = dict(zip("mt", players or MOVER_AND_OPPONENT, strict=True))
        self._names = {c.signs[0].figure: c.name for c in named if len(c.signs) == 1 and c.signs[0].count == SOME}

    def _piece(self, mark: str, *, plural: bool = False) -> str:
        owner = self._owners.get(mark, "")
        owner = self._geometry.piece_names.get(owner, owner)
        if len(owner) == 1:
            return owner + "'s" * plural
        return (f"{_ADJECTIVES.get(owner, owner)} {self._geometry.piece_word}" if owner else "blank") + "s" * plural

    def _pieces(self, mark: str, count: int) -> str:
        return _a(self._piece(mark)) if count == 1 else f"{number(count)} {self._piece(mark, plural=True)}"

    def _content(self, line: str) -> str:
        return series(self._pieces(mark, count) for mark, count in Counter(line).items())

    def _line(self, line: str, *, plural: bool = False) -> str:
        s = "s" * plural
        if set(line) == {"."}:
            return f"empty line{s}"
        if len(set(line)) == 1:
            return f"{self._geometry.line_word}{s} of {self._content(line)}"
        return f"line{s} with {self._content(line)}"

    def _spot(self, spot: Spot) -> str:
        piece = self._pieces(spot.point or "", 1)
        lines = [
            _a(self._line(line)) if count == 1 else f"{number(count)} {self._line(line, plural=True)}"
            for line, count in Counter(spot.lines).most_common()
        ]
        if len(spot.lines) > 1:
            return f"{', and '.join(lines)}, {'all ' * (len(spot.lines) > 2)}crossing at {piece}"
        return " on ".join([piece, *lines])

    def _painted(self, cells: str) -> str:
        marks = {mark: [p for p, cell in enumerate(cells) if cell == mark] for mark in "mt." if mark in cells}
        points = [p for each in marks.values() for p in each]
        places = self._geometry.places
        if len(marks) == 1 and len(points) == 4:
            step = min(dist(a, b) for a, b in combinations(places, 2))
            sides = [isclose(dist(places[a], places[b]), step) for a, b in combinations(points, 2)]
            if sum(sides) == 4:
                return f"a 2x2 square of {self._piece(cells[points[0]], plural=True)}"
        where = (
            f"{self._piece(mark, plural=len(own) > 1)} on {series(self._geometry.names[p] for p in own)}"
            for mark, own in marks.items()
        )
        if len(points) == 1:
            like = "a point like " * any(turn[points[0]] != points[0] for turn in self._geometry.symmetries)
            return f"{self._pieces(cells[points[0]], 1)} on {like}{self._geometry.names[points[0]]}"
        return f"a shape like {' with '.join(where)}"

    def _name(self, figure: Figure) -> str | None:
        forms = (("m", figure), ("t", figure.swapped()))
        return next(
            (f"{self._names[form]} for {self._owners[who]}" for who, form in forms if form in self._names), None
        )

    def _figure(self, figure: Figure) -> str:
        if figure.cells:
            return self._painted(figure.cells)
        text = self._spot(figure) if figure.point else _a(self._line(figure.lines[0]))
        if figure.beside and len(figure.lines) == 1:
            which = "whose" if figure.lines[0].count(figure.point or "") == 1 else "where one"
            text = f"{_a(self._line(figure.lines[0]))}, {which} {self._piece(figure.point or '')} is"
        if figure.beside:
            text += f" next to {self._spot(figure.beside)}"
        return text + ", with no blank next to it" * figure.shut

    def _mirror(self, sign: Sign) -> str:
        names, mirror = self._geometry.names, sign.mirror or ()
        if mirror == self._geometry.centre_mirror:
            how = "reflection through the centre"
        else:
            a, b = next(((a, b) for a, b in enumerate(mirror) if a != b), (0, 0))
            how = f"a reflection like the one that swaps {names[a]} and {names[b]}"
        spare = "" if sign.count.max == 0 else f", but for {_amount(sign.count)}"
        piece = self._geometry.piece_word
        return f"every {piece} faces an enemy {piece} by {how}{spare}"

    def _attribute(self, sign: Sign) -> str:
        known = self._geometry.attributes.get(sign.attribute or "")
        bounds = [
            f"{words} {bound:.12g}"
            for words, bound in (("at least", sign.at_least), ("at most", sign.at_most))
            if bound is not None
        ]
        negation = "not " * (sign.count.max == 0)
        title = known.subjects.get(sign.value or "", known.title) if known else sign.attribute or ""
        if title in ("Phase", "Stage") and sign.value is not None:  # whose values are names, such as "2 in place"
            return f"the {title.lower()} is {negation}“{sign.value}”"
        title = title[0].lower() + title[1:] if title[1:2].islower() else title
        return f"{title} is {negation}{series(bounds) if sign.value is None else sign.value}"

    def sign(self, sign: Sign) -> str:
        count, amount, plural = sign.count, _amount(sign.count), not _is_one(sign.count)
        if sign.attribute:
            return self._attribute(sign)
        if sign.mirror:
            return self._mirror(sign)
        if sign.in_hand:
            return f"{amount} piece{'s' * plural} in {self._owners['m' if sign.in_hand == 'mine' else 't']}'s hand"
        if sign.point and not sign.lines and not sign.shut:
            if sign.beside is None:
                return f"{amount} {self._piece(sign.point, plural=plural)} on the board"
            if sign.beside == Spot(point=".") and sign.point != "." and self._geometry.slides:
                return f"{amount} slide{'s' * plural} open to {self._owners[sign.point]}"
        name, is_line = self._name(sign.figure), sign.lines and not (sign.point or sign.shut)
        text = _a(name) if name else self._figure(sign.figure)
        if count == SOME:
            return text
        if name and not plural:
            return f"{amount} {name}"
        if is_line and not name:
            return f"{amount} {self._line(sign.lines[0], plural=plural)}"
        return f"nowhere {text}" if count.max == 0 else f"{text}, in {amount} way{'s' * plural}"

    def signs(self, signs: Iterable[Sign]) -> str:
        return capital("; ".join(map(self.sign, signs)))

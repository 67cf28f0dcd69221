"""Measures and tests on them, in a game's own words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import inf

from statefold.rules.measures.board_tables import UNREACHABLE, BoardTables
from statefold.rules.measures.counts import count, counter, counters, my_counter, remainder, their_counter
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.distances import safe_steps
from statefold.rules.measures.lines import lines
from statefold.rules.measures.moves import change, least_next, most_next, taking_moves
from statefold.rules.measures.pieces import ahead, my, neutral, path_end, their
from statefold.rules.measures.shape_words import ShapeWords
from statefold.rules.measures.shapes import ways
from statefold.rules.measures.terms import Term, both, either, minus, without
from statefold.wording import number, series

YOU_AND_THEY = ("your", "their")


def _bracketed(term: Term, text: str) -> str:
    """Within another phrase, the words for a combination of sets would have no clear end."""
    return f"({text})" if term.operator in (both, either, without) else text


def _is_never_negative(term: Term) -> bool:
    return not term.uses(minus, change, counter, my_counter, their_counter, counters)


@dataclass(frozen=True)
class _Phrase:
    """An argument, as an operator's texts see it."""

    words: "Words"
    term: Term

    def __format__(self, _: str) -> str:
        return _bracketed(self.term, self.words.noun(self.term))

    @property
    def where(self) -> str:
        return _bracketed(self.term, self.words.where(self.term))

    @property
    def one(self) -> str:
        """After "next to", where the noun alone could mean all of them."""
        return f"{self}" if self.words.is_single(self.term) else f"one of {self}"

    @property
    def counted(self) -> str:
        return self.words.counted(self.term)


def _amount(low: float, high: float) -> str:
    if low == high:
        return f"{low}" if low == 0 else f"exactly {low}"
    if abs(low) + abs(high) < inf:
        return f"from {low} to {high}"
    return f"at least {low}" if abs(low) < abs(high) else f"at most {high}"


def _comparison(low: float, high: float) -> tuple[str, str] | None:
    """For bounds on a difference: the words before what is subtracted, and after it."""
    plain = {
        (-inf, -1): "less than",
        (-inf, 0): "no more than",
        (0, 0): "the same as",
        (0, inf): "no less than",
        (1, inf): "more than",
    }
    if (low, high) in plain:
        return plain[low, high], ""
    if low == high or abs(low) + abs(high) == inf:
        margin = min(low, high, key=abs)
        relation = "exactly" if low == high else "at least" if margin == low else "at most"
        return relation, f" {'plus' if margin > 0 else 'minus'} {abs(margin)}"
    return None


class Words:
    """Says terms as one player sees them."""

    number = staticmethod(number)
    series = staticmethod(series)

    def __init__(
        self,
        tables: BoardTables,
        player: int,
        owners: tuple[str, str] = YOU_AND_THEY,
        names: Mapping[Term, str] | None = None,
        *,
        has_moved: bool = True,
    ):
        """`owners` are the possessives for mine and theirs, and `names` are a person's own for some measures.

        If the player `has_moved`, the moves from a position are called replies.
        """
        self.tables = tables
        self.player = player
        self.my, self.their = owners
        self.piece = tables.geometry.piece_word
        self.point = tables.geometry.point_word
        self._names = names or {}
        self.shapes = ShapeWords(tables, owners, self._names)
        around = "along one link" if tables.geometry.links else f"to any of the eight {self.point}s around"
        self._common = {
            "my": self.my,
            "their": self.their,
            "piece": self.piece,
            "point": self.point,
            "move": "reply" if has_moved else "move",
            "moves": "replies" if has_moved else "moves",
            "step": around,
        }

    def kind(self, name: str, player: int | None) -> str:
        if self.tables.is_single(player, name):
            return name
        return f"{name}es" if name.endswith(("s", "x")) else f"{name}s"

    def counters(self, player: int | None) -> str:
        names = [each.name for each in self.tables.board.counters if each.player == player]
        stems = {name.rstrip("0123456789 ") for name in names}
        return f"the {stems.pop()}s" if len(stems) == 1 and len(names) > 1 else series(names)

    def contents(self, line: str) -> str:
        """What a line holds."""
        parts = {
            "m": f"of {self.my} {self.piece}s",
            "t": f"of {self.their} {self.piece}s",
            ".": f"empty {self.point}{'s' * (line.count('.') > 1)}",
        }
        return series(f"{number(line.count(mark))} {noun}" for mark, noun in parts.items() if mark in line)

    def _fill(self, term: Term, form: str) -> str | None:
        text = term.operator.description.get(form)
        if callable(text):
            return str(text(self, *term.arguments))
        if not isinstance(text, str):
            return None
        phrases = [_Phrase(self, each) if isinstance(each, Term) else each for each in term.arguments]
        return text.format(*phrases, **self._common, nearest=self._nearest(term))

    def _nearest(self, distance: Term) -> str:
        if all(map(self.is_single, distance.terms)):
            return f"A distance to a {self.piece} that is gone is 0."
        return "A distance is to the nearest of several, and is 0 if there is none."

    def _qualified(self, points: Term) -> str:
        """Every qualifier of a set is said of its one subject, and never of a noun in the qualifier before."""
        qualifiers: list[str] = []
        while points.operator in (both, without):
            negation = "not " * (points.operator is without)
            points, qualifier = points.terms
            qualifiers.insert(0, negation + _Phrase(self, qualifier).where)
        subject = _Phrase(self, points)
        if "noun" not in points.operator.description:
            return f"the {self.point}s that are {', and also '.join([subject.where, *qualifiers])}"
        if len(qualifiers) == 1 and not points.terms:
            return f"{subject} {qualifiers[0]}"
        return f"{'those of ' * bool(points.terms)}{subject} that are {', and also '.join(qualifiers)}"

    def noun(self, term: Term) -> str:
        if term.sort == "shape":
            return self.shapes.noun(term)
        if term.operator in (both, without):
            return self._qualified(term)
        return self._names.get(term) or self._fill(term, "noun") or f"the {self.point}s {self.where(term)}"

    def counted(self, term: Term) -> str:
        """A set, as it follows "the number of"."""
        noun = self.noun(term)
        return noun if noun.startswith((self.my, self.their)) else noun.removeprefix("the ")

    def where(self, term: Term) -> str:
        return self._fill(term, "where") or f"at {self.noun(term)}"

    def _spelled_out(self, term: Term) -> str | None:
        return self.shapes.spelled_out(term) if term.sort == "shape" else self._fill(term, "noun")

    def notes(self, terms: Iterable[Term], *, may_be_over: bool = True) -> list[str]:
        """What a reader must know to count these as the code does, each thing once.

        Unless the game `may_be_over` where they are read, nothing is said of that case.
        """
        parts = [part for term in terms for part in term.parts()]
        meanings = [f"“{self._names[part]}” is {self._spelled_out(part)}." for part in parts if part in self._names]
        noted = [part for part in parts if may_be_over or part.operator not in (most_next, least_next)]
        notes = [note for part in noted for note in (self._fill(part, "note") or "").split("\n") if note]
        if any(part.operator.description.get("reads_lines") for part in parts) and self.tables.has_diagonals:
            notes.append("Lines include diagonals.")
        return list(dict.fromkeys([*meanings, *notes]))

    def is_single(self, term: Term) -> bool:
        owners = {my: self.player, their: 1 - self.player, neutral: None}
        if term.operator in owners:
            return self.tables.is_single(owners[term.operator], str(term.literals[0]))
        return term.operator in (ahead, path_end) and self.is_single(term.terms[0])

    def _whether_any(self, term: Term, *, some: bool) -> str | None:
        """That a count is 0, or that it is not, where that can be said without "the number of"."""
        if term.operator is lines:
            return f"{'a' if some else 'no'} line has {self.contents(str(term.literals[0]))}"
        if term.operator is remainder and term.literals == [2]:
            return f"{self.noun(term.terms[0])} is {'odd' if some else 'even'}"
        if term.operator is taking_moves:
            return f"{'at least one' if some else 'no'} {self._common['move']} takes a {self.piece}"
        if term.operator is ways:
            return f"the board {'nowhere ' * (not some)}has {self.noun(term.terms[0])}"
        if term.operator is count and self.is_single(term.terms[0]):
            return f"{self.noun(term.terms[0])} is {'on the board' if some else 'gone'}"
        if term.operator is not count or term.terms[0].operator not in (both, without):
            return None
        points = term.terms[0]
        subject, qualifier = (_Phrase(self, each) for each in points.terms)
        is_negated = points.operator is without
        if self.is_single(subject.term):
            return f"{subject} is {'not ' * (some == is_negated)}{qualifier.where}"
        if is_negated and some:
            return f"at least one of {subject} is not {qualifier.where}"
        if is_negated:
            return f"each of {subject} is {qualifier.where}"
        return f"{'at least one' if some else 'none'} of {subject} is {qualifier.where}"

    def _after_next_move(self, term: Term, low: float, high: float) -> str | None:
        """A bound on a `most_next` or a `least_next`, as what every move leaves, or what some move can."""
        (measure,) = term.terms
        if low == high == 0 and _is_never_negative(measure):
            is_ceiling = True
        elif abs(low) + abs(high) == inf:
            is_ceiling = low == -inf
        else:
            return None
        move = self._common["move"]
        sentence = self._within(measure, low, high)
        if is_ceiling == (term.operator is most_next):
            return f"after every {move}, {sentence}"
        return f"after at least one {move}, {sentence}"

    def _within(self, term: Term, low: float, high: float) -> str:
        comparison = _comparison(low, high)
        if term not in self._names:
            if comparison and term.operator is change:
                margin = ", by any amount" if comparison[0] in ("less than", "more than") else comparison[1]
                return f"{self.noun(term.terms[0])} is {comparison[0]} it was before the move{margin}"
            if comparison and term.operator is minus:
                left, right = map(self.noun, term.terms)
                return f"{left} is {comparison[0]} {right}{comparison[1]}"
            if term.operator in (most_next, least_next) and (sentence := self._after_next_move(term, low, high)):
                return sentence
            if term.operator is safe_steps and low <= UNREACHABLE <= high and low >= self.tables.size:
                walker, target = (_Phrase(self, each) for each in term.terms)
                return f"no safe steps lead {walker} to {target}"
            is_yes_or_no = high == 0 or (low, high) == (1, inf)
            if is_yes_or_no and (sentence := self._whether_any(term, some=high > 0)):
                return sentence
        return f"{self.noun(term)} is {_amount(low, high)}"

    def value(self, term: Term, value: int, *, wants_less: bool | None = None) -> str:
        """That a measure has a value. Whether the player `wants_less` of it, if known, tells which reply is worst."""
        if term not in self._names:
            if wants_less is not None and term.operator is (most_next if wants_less else least_next):
                return f"{self.value(term.terms[0], value)} after the worst {self._common['move']}"
            if term.operator is count and self.is_single(term.terms[0]):
                return self._within(term, 1, inf) if value else self._within(term, 0, 0)
        return f"{self.noun(term)} is {value}"

    def criterion(self, criterion: Criterion) -> str:
        return self._within(criterion.term, *criterion.bounds)

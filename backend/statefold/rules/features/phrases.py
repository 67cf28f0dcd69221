"""Concepts, in plain words."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from statefold.rules.features.board_features import BoardFeatures
from statefold.rules.features.signs import Concept, Sign, named_terms
from statefold.rules.measures.mirrors import mirror_noun
from statefold.rules.measures.shape_words import is_plural, spell_amount
from statefold.rules.measures.words import Words
from statefold.wording import capital, series

MOVER_AND_OPPONENT = ("the mover", "the opponent")
WINNER_AND_DEFENDER = ("the winner", "the defender")


class Phrases:
    """Words for one board, seen by one player. A measure or a shape that a person has named goes by that name."""

    def __init__(
        self, features: BoardFeatures, players: Sequence[str] | None, named: Iterable[Concept] = (), *, player: int = 0
    ):
        """`players` are the owners of `m` and of `t`. Without them, those are the mover and the opponent.

        `player` is the number of the first of them, where that is known.
        """
        self._features = features
        self._players = players or MOVER_AND_OPPONENT
        self._player = player
        self._names = named_terms(named)

    @cached_property
    def _words(self) -> Words:
        mine, theirs = (f"{player}'s" for player in self._players)
        tables = self._features.required_measurer().tables
        return Words(tables, self._player, (mine, theirs), self._names, has_moved=False)

    def _attribute(self, sign: Sign) -> str:
        known = self._features.attributes.get(sign.attribute or "")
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
        if sign.attribute:
            return self._attribute(sign)
        words = self._words
        if sign.measure:
            return words.criterion(sign.criterion)
        if sign.shape:
            return words.shapes.amount(sign.shape, sign.count)
        amount = spell_amount(sign.count)
        if sign.in_hand:
            owner = words.my if sign.in_hand == "mine" else words.their
            return f"{amount} piece{'s' * is_plural(sign.count)} in {owner} hand"
        how = mirror_noun(self._features.geometry, str(sign.term.literals[0]))
        spare = "" if sign.count.max == 0 else f", but for {amount}"
        return f"every {words.piece} faces an enemy {words.piece} by {how}{spare}"

    def signs(self, signs: Iterable[Sign]) -> str:
        return capital("; ".join(map(self.sign, signs)))

    def notes(self, signs: Iterable[Sign]) -> list[str]:
        """What a reader must know to count the signs' measures as the code does."""
        measures = [sign.term for sign in signs if sign.measure]
        return self._words.notes(measures) if measures else []

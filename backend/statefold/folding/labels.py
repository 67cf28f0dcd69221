"""Labels: what a node is called, and what that says about it."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from statefold import outcomes
from statefold.errors import TooLargeError
from statefold.folding.conditions import Player
from statefold.folding.derived import NOBODY
from statefold.folding.language import ENDING, PLAIN, Collapse, Leaf, Merge, Pattern
from statefold.folding.wording import moves_phrase, sentence, win_phrase
from statefold.kernels import I32, U8
from statefold.outcomes import SIDES, Side
from statefold.spaces.space import Space

I16: TypeAlias = NDArray[np.int16]
MAX_LABELS = 32_000
"""A node's label is numbered in 16 bits."""


@dataclass(frozen=True)
class Label:
    """Every node has one: its latest group's, or else its ending's, or else the plain one."""

    text: str
    caption: str
    pattern: str
    variant: str | None = None
    winner: Side | None = None
    depth: int | None = None
    win_kind: str | None = None
    collapse: Collapse | None = None
    """None if the node is no group."""
    outcome: Side | Literal["draw"] | None = None
    """Set if the node is a leaf with an outcome."""
    holds_tree: bool = False
    mirrors: bool = False
    """Whether its members are images of each other, so that one can be drawn for all."""
    tactic: str | None = None
    """The recipe's tactic that holds for the group."""
    leads_to: str | None = None
    """If none does, the first that holds for something within it."""


def player_index(player: Player, mover: int) -> int | None:
    """Player 0 or 1, when `mover` moves at the root. Nobody's mover and opponent are nobody."""
    if player in SIDES:
        return SIDES.index(player)
    return None if mover == NOBODY else mover if player == "mover" else 1 - mover


def _outcome_name(outcome: int) -> Side | Literal["draw"] | None:
    winner = outcomes.winner_of(outcome)
    return SIDES[winner] if winner is not None else "draw" if outcome & outcomes.DRAWN else None


class LabelBook:
    """The labels of one folding, numbered as they are first used."""

    def __init__(self, space: Space, endings: Iterable[int]):
        """`endings` are those that the space has."""
        self._players, self._win_kinds = space.players, space.win_kinds
        self._numbers: dict[tuple[Label, int], int] = {}
        self._verdicts: dict[str, list[int]] = {}
        self.labels: list[Label] = []
        self._of_endings = np.zeros(256, np.int16)
        self._number(Label("Position", "", PLAIN), outcomes.OPEN)
        for ending in sorted(set(endings) - {outcomes.OPEN}):
            self._of_endings[ending] = self._number(self._ending(ending, "puzzle" in space.traits), ending)
        self.unfolded = len(self.labels)
        """How many labels view 0 has."""

    @property
    def depths(self) -> I32:
        return np.array([label.depth or 0 for label in self.labels], np.int32)

    def verdicts(self, question: str, judge: Callable[[Label], int]) -> U8:
        """A verdict on each label. Each is asked a question once."""
        known = self._verdicts.get(question, [])
        self._verdicts[question] = known = known + list(map(judge, self.labels[len(known) :]))
        return np.array(known, np.uint8)

    @property
    def outcomes(self) -> U8:
        """The packed outcome of a node with each label."""
        return np.array([outcome for _, outcome in self._numbers], np.uint8)

    def copy(self) -> "LabelBook":
        twin = copy(self)
        twin._numbers, twin._verdicts, twin.labels = dict(self._numbers), dict(self._verdicts), list(self.labels)
        return twin

    def restore(self, labels: list[Label], packed: U8) -> None:
        self._numbers = {pair: number for number, pair in enumerate(zip(labels, packed.tolist(), strict=True))}
        self.labels, self._verdicts = list(labels), {}

    def _number(self, label: Label, outcome: int) -> int:
        number = self._numbers.setdefault((label, outcome), len(self.labels))
        if number == len(self.labels):
            self.labels.append(label)
        if number > MAX_LABELS:
            raise TooLargeError(
                f"This recipe makes more than {MAX_LABELS:,} different labels. Let its labels say less."
            )
        return number

    def named(self, number: int, tactic: str | None, leads_to: str | None) -> int:
        """The label with a tactic added."""
        label, outcome = list(self._numbers)[number]
        text = f"{label.text}: {tactic}" if tactic else f"{label.text}, leading to {leads_to}"
        return self._number(replace(label, text=text, tactic=tactic, leads_to=None if tactic else leads_to), outcome)

    def _kinds(self, outcome: int) -> tuple[str | None, str | None]:
        """The kind of win as a field, and as words. A game with one kind needs no words."""
        every = self._win_kinds
        kinds = [kind for i, kind in enumerate(every) if outcome & outcomes.kind_bit(i)]
        words = "-or-".join(kinds) or None
        return "both" if len(kinds) == len(every) == 2 else words, words if len(every) > 1 else None

    def _ending(self, ending: int, of_puzzle: bool) -> Label:
        winner = outcomes.winner_of(ending)
        if winner is None:
            return Label("The game is drawn", "Draw", ENDING, outcome="draw")
        name, (kind, words) = {"winner": self._players[winner]}, self._kinds(ending)
        text = sentence("{winner} has won", name) + (f" by {words}" if words else "")
        side, caption = SIDES[winner], sentence("{winner} wins", name)
        if of_puzzle:
            text, caption = ("Failed" + f": {words}" * bool(words), "Failed") if winner else ("Solved", "Solved")
        return Label(text, caption, ENDING, None, side, None, kind, outcome=side)

    def of_endings(self, endings: U8) -> I16:
        """Each node's label before the first step."""
        return self._of_endings[endings]

    def group(
        self,
        name: str,
        pattern: Pattern,
        variant: str | None,
        *,
        depth: int,
        mover: int,
        found: int,
        within: list[Label],
        deepest: Mapping[str, int] = {},
    ) -> int:
        """The label of a match.

        `found` is the union of its held children's outcomes, or for a mark, a merge or a contraction,
        the outcome that it keeps. `within` are the labels that its root or members had.
        """
        outcome = outcomes.OPEN if pattern.kind == "absorb" else found
        if isinstance(pattern.collapse, Leaf):
            stated = pattern.collapse.outcome
            player = None if stated == "draw" or stated == "none" else player_index(stated, mover)
            outcome = outcomes.DRAWN if stated == "draw" else outcomes.OPEN
            found = outcome = outcome if player is None else outcomes.win_for(player) | found & ~outcomes.RESULT_BITS
        texts, captions = {label.text for label in within}, {label.caption for label in within}
        winner, players = outcomes.winner_of(found), self._players
        kind, words = self._kinds(found)
        values = {
            "win": win_phrase(depth, words),
            "winner": "nobody" if winner is None else players[winner],
            "mover": "either player" if mover == NOBODY else players[mover],
            "opponent": "either player" if mover == NOBODY else players[1 - mover],
            "label": texts.pop() if len(texts) == 1 else "Several labels",
            "caption": captions.pop() if len(captions) == 1 else "",
            "depth": str(depth),
            "moves": moves_phrase(depth),
        } | {f"{branch}.depth": str(number) for branch, number in deepest.items()}
        finer = pattern.variants[variant] if variant else None
        text, caption = (finer and finer.label) or pattern.label, (finer and finer.caption) or pattern.caption
        if caption is None:
            caption = "" if pattern.kind == "absorb" else text
        label = Label(
            text=sentence(text, values),
            caption=sentence(caption, values),
            pattern=name,
            variant=variant,
            winner=None if winner is None else SIDES[winner],
            depth=depth,
            win_kind=kind,
            collapse=pattern.kind,
            outcome=_outcome_name(outcome),
            holds_tree=pattern.holds_tree,
            mirrors=isinstance(pattern.collapse, Merge) and "class" in pattern.collapse.merge,
        )
        return self._number(label, outcome)


def endings_in(space: Space) -> list[int]:
    found: list[int] = np.flatnonzero(np.bincount(space.endings[space.endings > 0])).tolist()
    return found

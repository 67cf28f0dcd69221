"""Labels: what a node is called, and what that says about it."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from statefold import outcomes
from statefold.engine.folding.conditions import Player
from statefold.engine.folding.derived import NOBODY
from statefold.engine.folding.language import ENDING, PLAIN, Collapse, Leaf, Merge, Pattern
from statefold.engine.folding.wording import moves_phrase, sentence, win_phrase
from statefold.engine.space import SpaceGraph
from statefold.errors import TooLargeError
from statefold.kernels import I32, I64, U8
from statefold.outcomes import SIDES, Side

MAX_LABELS = 500_000
_FIRST_ROOM = 64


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
    shared: str | None = None
    """What the positions of a merged or contracted node share, if its label says so."""


class Shared(NamedTuple):
    """What some positions share, as a clause and in a few words."""

    text: str
    brief: str


Describer = Callable[[list[I64]], list[Shared | None]]
"""Says what each of some sets of real nodes shares, if it finds anything."""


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

    def __init__(self, space: SpaceGraph, endings: Iterable[int]):
        """`endings` are those that the space has."""
        self._players = space.players
        self._win_kinds = space.win_kinds
        self._numbers: dict[tuple[Label, int], int] = {}
        self._verdicts: dict[str, U8] = {}
        self._is_puzzle = space.player_count == 1
        self.labels: list[Label] = []
        # Each step reads these, so they are kept as arrays, with room to grow.
        self._outcomes = np.zeros(_FIRST_ROOM, np.uint8)
        self._depths = np.zeros(_FIRST_ROOM, np.int32)
        self._of_endings = np.zeros(256, np.int32)
        self._number(Label("Position", "", PLAIN), outcomes.OPEN)
        for ending in sorted(set(endings) - {outcomes.OPEN}):
            self._of_endings[ending] = self._number(self._ending(ending), ending)
        self.unfolded = len(self.labels)
        """How many labels view 0 has."""

    @property
    def depths(self) -> I32:
        return self._depths[: len(self.labels)]

    def verdicts(self, question: str, judge: Callable[[Label], int]) -> U8:
        """A verdict on each label. Each is asked a question once."""
        known = self._verdicts.get(question, np.empty(0, np.uint8))
        if len(known) < len(self.labels):
            known = np.append(known, np.fromiter(map(judge, self.labels[len(known) :]), np.uint8))
            self._verdicts[question] = known
        return known

    @property
    def outcomes(self) -> U8:
        """The packed outcome of a node with each label."""
        return self._outcomes[: len(self.labels)]

    def copy(self) -> "LabelBook":
        twin = copy(self)
        twin._numbers = dict(self._numbers)
        twin._verdicts = dict(self._verdicts)
        twin.labels = list(self.labels)
        twin._outcomes = self._outcomes.copy()
        twin._depths = self._depths.copy()
        return twin

    def restore(self, labels: list[Label], packed: U8) -> None:
        self._numbers = {}
        self._verdicts = {}
        self.labels = []
        for label, outcome in zip(labels, packed.tolist(), strict=True):
            self._number(label, outcome)

    def _number(self, label: Label, outcome: int) -> int:
        number = self._numbers.setdefault((label, outcome), len(self.labels))
        if number < len(self.labels):
            return number
        if number > MAX_LABELS:
            raise TooLargeError(
                f"This recipe makes more than {MAX_LABELS:,} different labels. Let its labels say less."
            )
        if number == len(self._outcomes):
            self._outcomes = np.pad(self._outcomes, (0, number))
            self._depths = np.pad(self._depths, (0, number))
        self.labels.append(label)
        self._outcomes[number] = outcome
        self._depths[number] = label.depth or 0
        return number

    def named(self, number: int, tactic: str | None, leads_to: str | None) -> int:
        """The label with a tactic added."""
        label = self.labels[number]
        outcome = int(self._outcomes[number])
        text = f"{label.text}: {tactic}" if tactic else f"{label.text}, leading to {leads_to}"
        return self._number(replace(label, text=text, tactic=tactic, leads_to=None if tactic else leads_to), outcome)

    def _kinds(self, outcome: int) -> tuple[str | None, str | None]:
        """The kind of win as a field, and as words. A game with one kind needs no words."""
        every = self._win_kinds
        kinds = [kind for i, kind in enumerate(every) if outcome & outcomes.kind_bit(i)]
        words = "-or-".join(kinds) or None
        return "both" if len(kinds) == len(every) == 2 else words, words if len(every) > 1 else None

    def _ending(self, ending: int) -> Label:
        winner = outcomes.winner_of(ending)
        if winner is None:
            text, caption = ("Ended unsolved", "Unsolvable") if self._is_puzzle else ("The game is drawn", "Draw")
            return Label(text, caption, ENDING, outcome="draw")
        name = {"winner": self._players[winner]}
        (kind, words) = self._kinds(ending)
        text = sentence("{winner} has won", name) + (f" by {words}" if words else "")
        side = SIDES[winner]
        caption = sentence("{winner} wins", name)
        if self._is_puzzle:
            text, caption = ("Failed" + f": {words}" * bool(words), "Failed") if winner else ("Solved", "Solved")
        return Label(text, caption, ENDING, None, side, None, kind, outcome=side)

    def of_endings(self, endings: U8) -> I32:
        """Each node's label before the first step."""
        return self._of_endings[endings]

    def _win_depth(self, winner: int, mover: int, held_outcomes: int, held_depth: int) -> int:
        """How many moves the winner needs from a root, by way of its held children. In a puzzle every move counts."""
        # Where the mover has a win among them, that is the one that was measured.
        mover_can_win = mover != NOBODY and bool(held_outcomes & outcomes.win_for(mover))
        below = held_depth if mover_can_win == (winner == mover) else 0
        return below + (winner == mover or self._is_puzzle)

    def group(
        self,
        name: str,
        pattern: Pattern,
        variant: str | None,
        *,
        round_number: int,
        mover: int,
        found: int,
        held_depth: int | None,
        within: list[Label],
        deepest: Mapping[str, int] = {},
        shared: Shared | None = None,
    ) -> int:
        """The label of a match.

        `found` is the union of its held children's outcomes, or for a mark, a merge or a contraction,
        the outcome that it keeps. `held_depth` is the depth of the win that best play takes among those, or None
        if the match holds no such thing. `within` are the labels that its root or members had.
        """
        held_outcomes = found
        outcome = outcomes.OPEN if pattern.kind == "absorb" else found
        if isinstance(pattern.collapse, Leaf):
            stated = pattern.collapse.outcome
            player = None if stated == "draw" or stated == "none" else player_index(stated, mover)
            outcome = outcomes.DRAWN if stated == "draw" else outcomes.OPEN
            found = outcome = outcome if player is None else outcomes.win_for(player) | found & ~outcomes.RESULT_BITS
        texts = {label.text for label in within}
        captions = {label.caption for label in within}
        winner = outcomes.winner_of(found)
        players = self._players
        kind, words = self._kinds(found)
        if winner is None or held_depth is None:
            depth = round_number
        elif pattern.kind in ("leaf", "absorb"):
            depth = self._win_depth(winner, mover, held_outcomes, held_depth)
        else:
            depth = held_depth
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
        if shared:
            values |= {"shared": shared.text, "briefly": shared.brief}
        finer = pattern.variants[variant] if variant else None
        text = (finer and finer.label) or pattern.label
        caption = (finer and finer.caption) or pattern.caption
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
            shared=shared.text if shared else None,
        )
        return self._number(label, outcome)


def endings_in(space: SpaceGraph) -> list[int]:
    found: list[int] = np.flatnonzero(np.bincount(space.endings[space.endings > 0])).tolist()
    return found

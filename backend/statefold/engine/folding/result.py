"""A finished folding, and the way back from it to the masks of any of its views."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from statefold.arrays import offsets_of, spans
from statefold.engine.folding.census import Census
from statefold.engine.folding.derived import Derived
from statefold.engine.folding.groups import Groups
from statefold.engine.folding.labels import Label, LabelBook, endings_in
from statefold.engine.folding.masks import NEVER, Era, Masks, Winners
from statefold.engine.source import BoardColumns
from statefold.engine.space import SpaceGraph
from statefold.kernels import I32, I64, U8, U16, AnyArray, Flags


@dataclass(frozen=True)
class Size:
    positions: int
    edges: int


@dataclass(frozen=True)
class Place:
    """Where in its recipe a step comes from."""

    item: int
    within: int
    """Its index in that item, if the item is a repeat."""
    round: int


@dataclass(frozen=True)
class TakenStep:
    name: str
    assumes: str
    place: Place | None
    fingerprint: str
    """Equal for two steps that do the same to any view."""
    sizes: dict[str, Size]
    """The view after the step, under each of the space's countings."""


@dataclass(frozen=True)
class FoldingResult:
    """Every view of a space under a recipe. View 0 is the unfolded space.

    View s shows the nodes with `hidden_at > s`, and their moves with `cut_at > s`, apart from any that
    a later merge or contraction adds.
    """

    steps: list[TakenStep]
    labels: list[Label]
    outcomes: U8
    """The packed outcome of a node with each label."""
    first_labels: I32
    """Each node's label in view 0, or -1 for one that a step made."""
    hidden_at: U16
    cut_at: U16
    held: Flags
    """Whether a move is among the contents of the group that cut it."""
    eras: list[Era]
    groups: Groups
    census: Census
    derived: Derived | None
    note: str
    """Empty unless the folding stopped before its recipe's end. The last step's `assumes` has it too."""

    def era(self, step: int) -> Era:
        return next(era for era in reversed(self.eras) if era.since <= step)

    def added_at(self, moves: AnyArray) -> U16:
        return self.derived.added_at[moves] if self.derived else np.zeros(len(moves), np.uint16)

    def shows(self, moves: AnyArray, step: int) -> Flags:
        """Whether each move is in a view, given that its source is."""
        return (self.cut_at[moves] > step) & (self.added_at(moves) <= step)

    @cached_property
    def fates(self) -> tuple[U16, Flags]:
        """`cut_at` and `held`, but a move that was replaced lasts as long as what replaced it."""
        if self.derived is None:
            return self.cut_at, self.held
        ranked = self.cut_at.astype(np.int32) * 2 + self.held
        for era in reversed(self.eras[1:]):
            added = np.flatnonzero(self.derived.added_at == era.since)
            entries, owners = spans(self.derived.origin_offsets, added)
            np.maximum.at(ranked, self.derived.origins[entries], ranked[added[owners]])
        return (ranked >> 1).astype(np.uint16), (ranked & 1).astype(np.bool_)

    def made_until(self, step: int) -> Iterator[tuple[int, I32, I32]]:
        """Each step up to that one that made groups, with their roots and labels."""
        groups = self.groups
        roots = np.repeat(np.arange(len(self.hidden_at), dtype=np.int32), np.diff(groups.offsets))
        order = np.argsort(groups.steps, kind="stable")
        offsets = offsets_of(np.bincount(groups.steps))
        for each in np.flatnonzero(np.diff(offsets)[: step + 1]).tolist():
            made = order[offsets[each] : offsets[each + 1]]
            yield each, roots[made], groups.labels[made]

    def masks_at(self, space: SpaceGraph, source: BoardColumns, winners: Winners, step: int) -> Masks:
        """The masks as they were after a step, ready for another."""
        groups = self.groups
        book = LabelBook(space, endings_in(space))
        eras = [era.as_after(step) for era in self.eras if era.since <= step]
        derived = None
        moves: I64 | slice = slice(None)
        if self.derived:
            derived, moves = self.derived.until(step)
            space, derived = (derived.space, derived) if len(eras) > 1 else (space, None)
        nodes = len(space)
        early = groups.steps <= step
        labels = self.first_labels[:nodes].copy()
        # A root's groups are in order, and of several writes to one place the last stays.
        labels[np.repeat(np.arange(len(self.hidden_at)), np.diff(groups.offsets))[early]] = groups.labels[early]
        used = max(book.unfolded, int(groups.labels[early].max(initial=0)) + 1)
        book.restore(self.labels[:used], self.outcomes[:used])
        hidden_at, cut_at = (
            np.where(steps > step, np.uint16(NEVER), steps) for steps in (self.hidden_at[:nodes], self.cut_at[moves])
        )
        held = self.held[moves] & (cut_at != NEVER)
        return Masks(space, source, winners, book, labels, hidden_at, cut_at, held, eras, derived)

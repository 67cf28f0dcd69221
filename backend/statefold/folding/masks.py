"""The view that a folding has reached, as masks over the space or a piece of it."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from statefold.arrays import spans
from statefold.folding.derived import Derived
from statefold.folding.labels import LabelBook
from statefold.kernels import I32, I64, U8, U16, AnyArray, Flags, Kernel, Out, in_shares, prefetch
from statefold.outcomes import WIN_BITS
from statefold.pieces.floods import chosen
from statefold.pieces.workshop import Desk
from statefold.spaces.parts import source_on, space_on
from statefold.spaces.source import Source
from statefold.spaces.space import Space

NEVER = 0xFFFF
"""The step of a node or move that no step hides."""
EVERY_MOVE = np.empty(0, np.bool_)
"""In place of a flag for each move, when all pass."""
_STARTS_READ = 1 << 16
_QUICKEST = 1 << 30
"""A held child scores this less its depth if the mover wins it, and its depth if the other player does. So the
best score is that of the mover's quickest win, or failing that, of its slowest loss."""


@Kernel
def _cut(
    roots: I32,
    offsets: I64,
    targets: I32,
    movers: U8,
    passing: U8,
    allowed: Flags,
    labels: I32,
    outcomes: U8,
    depths: I32,
    step: int,
    cuts_all: int,
    cut_at: Out[U16],
    held: Out[Flags],
    spent: Out[Flags],
    found: Out[U8],
    scores: Out[I32],
    deepest: Out[I32],
) -> None:
    for i in range(len(roots)):
        prefetch(offsets, roots[np.uint64(min(i + 16, len(roots) - 1))])
        soon = offsets[np.uint32(roots[np.uint64(min(i + 8, len(roots) - 1))])]
        prefetch(targets, soon)
        prefetch(cut_at, soon)
        prefetch(held, soon)
        root = np.uint32(roots[i])
        union, depth, bit = 0, 0, 1 << movers[root]
        score = np.int64(scores[i])
        move, end = np.uint64(offsets[root]), np.uint64(offsets[root + 1])
        while move < end:
            child, last_cut = np.uint32(targets[move]), cut_at[move]
            holds = (passing[child] & bit != 0) & (last_cut >= step)
            if len(allowed):
                holds &= allowed[move]
            if_held = -int(holds)  # a mask, since a branch here would often be mispredicted
            label = np.uint32(labels[np.uint32(child & if_held)])
            outcome = outcomes[label] & if_held
            union |= outcome
            own = _QUICKEST - depths[label] if outcome & WIN_BITS & bit else depths[label]
            score = max(score, own & -int(outcome & WIN_BITS != 0))
            if len(deepest):
                depth = max(depth, depths[label] & if_held)
            held[move] |= holds
            cut_at[move] = min(last_cut, np.uint16(step | ~(if_held | -cuts_all)))
            move += np.uint64(1)
        found[i] |= union
        scores[i] = score
        if len(deepest):
            deepest[i] = depth
        if len(spent):
            spent[root] = False


class Held(NamedTuple):
    """What each of some roots holds."""

    outcomes: U8
    """The union of them."""
    scores: I32

    @classmethod
    def nothing(cls, roots: int) -> "Held":
        return cls(np.zeros(roots, np.uint8), np.zeros(roots, np.int32))

    @property
    def depths(self) -> I32:
        """The depth of the mover's quickest win among them, or else of its slowest loss, or else 0."""
        return np.minimum(self.scores, _QUICKEST - self.scores)


class Trail(NamedTuple):
    """What one step's search for a branch leaves for the next. It holds for as long as no move is added."""

    passing: U8
    """The branch's destinations then."""
    suspects: Flags
    """No other node has a visible move to one of those."""


@dataclass(frozen=True)
class Era:
    """The views from `since` until the next merge or contraction. Within an era views only shrink."""

    since: int
    starts: I32
    """Ascending."""
    starts_until: U16
    """The step at which each stopped being a start."""
    came_from: I32
    """A node's parent on a way to it that is open in each of the era's views that shows the node, or -1 at a
    start. It is filled in when the folding is finished."""

    @classmethod
    def of(cls, since: int, starts: I32) -> "Era":
        return cls(since, starts, np.full(len(starts), NEVER, np.uint16), np.empty(0, np.int32))

    def starts_after(self, step: int, most: int | None = None) -> I32:
        """With `most`, only the first so many, which are found without reading them all."""
        found, done = self.starts[:0], 0
        while done < len(self.starts) and (most is None or len(found) < most):
            part = slice(done, done := 2 * done + _STARTS_READ)
            found = np.append(found, self.starts[part][self.starts_until[part] > step])
        return found[:most]

    def is_start(self, node: int, step: int) -> bool:
        place = self.starts.searchsorted(np.int32(node))
        return bool(place < len(self.starts) and self.starts[place] == node and self.starts_until[place] > step)

    def as_after(self, step: int) -> "Era":
        """A copy, for other steps to follow that one."""
        return replace(self, starts_until=np.where(self.starts_until > step, np.uint16(NEVER), self.starts_until))


@dataclass
class Masks:
    """Changed in place by each step. See `Folding` for what the arrays mean.

    `hidden_at` may be some steps behind: see `statefold.folding.visibility`.
    """

    space: Space
    source: Source
    book: LabelBook
    labels: I32
    """Of a piece's ghosts too."""
    hidden_at: U16
    cut_at: U16
    held: Flags
    eras: list[Era]
    derived: Derived | None = None

    @classmethod
    def unfolded(cls, space: Space, source: Source, book: LabelBook, ghosts: int = 0) -> "Masks":
        nodes, moves = len(space), len(space.targets)
        return cls(
            space,
            source,
            book,
            labels=np.append(book.of_endings(space.endings), np.zeros(ghosts, np.int32)),
            hidden_at=np.full(nodes, NEVER, np.uint16),
            cut_at=np.full(moves, NEVER, np.uint16),
            held=np.zeros(moves, np.bool_),
            eras=[Era.of(0, space.starts)],
        )

    def copy(self) -> "Masks":
        twin = copy(self)
        for name in ("book", "labels", "hidden_at", "cut_at", "held"):
            setattr(twin, name, getattr(self, name).copy())
        for own in ("may_move", "trails"):
            vars(twin).pop(own, None)
        twin.eras = [*self.eras[:-1], self.eras[-1].as_after(NEVER - 1)]
        return twin

    @cached_property
    def visible(self) -> I32:
        return chosen(self.hidden_at == NEVER)

    @cached_property
    def may_move(self) -> Flags:
        """False for hidden nodes, and for those known to be leaves, so that a search skips them."""
        may_move: Flags = self.hidden_at == NEVER
        return may_move

    @cached_property
    def trails(self) -> dict[str, Trail]:
        """By the branch's key."""
        return {}

    def hide(self, hidden_at: U16) -> None:
        np.minimum(self.hidden_at, hidden_at, out=self.hidden_at)
        for outdated in ("visible", "may_move"):
            vars(self).pop(outdated, None)

    def of_boards(self, column: AnyArray) -> AnyArray:
        """A column over the real nodes, for every node: 0 where its members share no board."""
        return (
            column
            if self.derived is None
            else np.where(self.derived.boards < 0, 0, column[self.derived.boards]).astype(column.dtype)
        )

    def of_moves(self, real: Flags) -> Flags:
        """A flag on the real moves, for every move: set if any that it stands for has it."""
        if self.derived is None:
            return real
        derived, flags = self.derived, np.zeros(len(self.space.targets), np.bool_)
        flags[derived.added_at == 0] = real
        for era in self.eras[1:]:
            added = np.flatnonzero(derived.added_at == era.since)
            entries, owners = spans(derived.origin_offsets, added)
            flags[added[owners[flags[derived.origins[entries]]]]] = True
        return flags

    def cut(
        self,
        roots: I32,
        passing: U8,
        allowed: Flags,
        step: int,
        held: Held,
        *,
        every_move: bool,
        measures: bool = False,
    ) -> I32:
        """Hide the roots' allowed moves to passing nodes, as held, and perhaps their other moves too.

        Bit p of `passing` counts where player p moves. What each root takes hold of is added to `held`.
        If it `measures`, returns the greatest depth of each root's held children.
        """
        space, outcomes, depths = self.space, self.book.outcomes, self.book.depths
        deepest = np.empty(len(roots) * measures, np.int32)
        emptied = (trail.suspects for trail in self.trails.values() if trail.passing is passing and not len(allowed))
        spent = self.may_move if every_move else next(emptied, np.empty(0, np.bool_))
        in_shares(
            len(roots),
            lambda s: _cut(
                roots[s], space.offsets, space.targets, space.movers, passing, allowed, self.labels, outcomes, depths,
                step, int(every_move), self.cut_at, self.held, spent, held.outcomes[s], held.scores[s], deepest[s],
            ),
        )  # fmt: skip
        return deepest


def lay_masks(desk: Desk, book: LabelBook) -> None:
    """A task that gives a piece the masks of view 0."""
    masks = Masks.unfolded(space_on(desk), source_on(desk), book, len(desk.ghosts))
    if "space" in desk.kept:
        desk.kept["masks"] = masks
        return
    columns = {name: getattr(masks, name) for name in ("labels", "hidden_at", "cut_at", "held")}
    desk.save("masks", **columns, starts_until=masks.eras[0].starts_until)
    ended = chosen(masks.space.endings)
    desk.tell_parents("labels", ended, masks.labels[ended])


def masks_on(desk: Desk, book: LabelBook) -> Masks:
    """A piece's masks, with the latest labels of its ghosts."""
    if "masks" in desk.kept:
        masks: Masks = desk.kept["masks"]
        return masks
    space, columns = space_on(desk), desk.edit("masks")
    era = Era(0, space.starts, columns.pop("starts_until"), np.empty(0, np.int32))
    for ghosts, labels in desk.letters("labels"):
        columns["labels"][ghosts] = labels
    return Masks(space, source_on(desk), book, **columns, eras=[era], derived=None)

"""The view that a folding has reached, as masks over the space."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from statefold.arrays import indices_of, spans
from statefold.engine.folding.derived import Derived
from statefold.engine.folding.labels import LabelBook
from statefold.engine.solver import values_for_movers
from statefold.engine.source import BoardColumns
from statefold.engine.space import SpaceGraph
from statefold.kernels import I32, I64, U8, U16, AnyArray, Flags, Out, helper, prefetch

NEVER = 0xFFFF
"""The step of a node or move that no step hides."""
EVERY_MOVE = np.empty(0, np.bool_)
"""In place of a flag for each move, when all pass."""
_STARTS_READ = 1 << 16

Winners = Callable[[], U8]
"""Gives `Solution.winners`. It may wait for the solver, so it is called only when they are needed."""


class MaskedGraph(NamedTuple):
    """A space and its masks, as kernels take them."""

    offsets: I64
    targets: I32
    movers: U8
    labels: Out[I32]
    hidden_at: Out[U16]
    cut_at: Out[U16]
    held: Out[Flags]


@helper
def prefetch_moves(offsets: I64, targets: I32, cut_at: U16, nodes: I32, place: int, end: int) -> None:
    """Get ready to read the moves of the nodes that come some way after `place`, and before `end`."""
    prefetch(offsets, nodes[np.uint64(min(place + 16, end - 1))])
    soon = offsets[np.uint32(nodes[np.uint64(min(place + 8, end - 1))])]
    prefetch(targets, soon)
    prefetch(cut_at, soon)


class Trail(NamedTuple):
    """What one step's search for a branch leaves for the next. It holds for as long as no move is added."""

    passing: U8
    """The branch's destinations then."""
    candidates: Flags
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
    """A node's parent on a path to it that is open in each of the era's views that shows the node, or -1 at a
    start. It is filled in when the folding is finished."""

    @classmethod
    def of(cls, since: int, starts: I32) -> "Era":
        return cls(since, starts, np.full(len(starts), NEVER, np.uint16), np.empty(0, np.int32))

    def starts_after(self, step: int, most: int | None = None) -> I32:
        """With `most`, only the first so many, which are found without reading them all."""
        found = self.starts[:0]
        done = 0
        while done < len(self.starts) and (most is None or len(found) < most):
            part = slice(done, 2 * done + _STARTS_READ)
            done = part.stop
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
    """Changed in place by each step. See `FoldingResult` for what the arrays mean.

    `hidden_at` may be some steps behind: see `statefold.engine.folding.visibility`.
    """

    space: SpaceGraph
    source: BoardColumns
    winners: Winners
    book: LabelBook
    labels: I32
    """Also of any targets that lie outside the space."""
    hidden_at: U16
    cut_at: U16
    held: Flags
    eras: list[Era]
    derived: Derived | None = None

    @classmethod
    def unfolded(
        cls, space: SpaceGraph, source: BoardColumns, winners: Winners, book: LabelBook, outside: int = 0
    ) -> "Masks":
        nodes = len(space)
        moves = len(space.targets)
        return cls(
            space,
            source,
            winners,
            book,
            labels=np.append(book.of_endings(space.endings), np.zeros(outside, np.int32)),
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

    @property
    def graph(self) -> MaskedGraph:
        space = self.space
        return MaskedGraph(
            space.offsets, space.targets, space.movers, self.labels, self.hidden_at, self.cut_at, self.held
        )

    @property
    def values(self) -> U8:
        """Each node's value for its mover, as a place in `VALUES`, or `MIXED_VALUE`."""
        winners = self.winners()
        real = values_for_movers(winners, self.space.movers[: len(winners)])
        return self.derived.values(real) if self.derived else real

    @cached_property
    def visible(self) -> I32:
        return indices_of(self.hidden_at == NEVER)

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
        derived = self.derived
        flags = np.zeros(len(self.space.targets), np.bool_)
        flags[derived.added_at == 0] = real
        for era in self.eras[1:]:
            added = np.flatnonzero(derived.added_at == era.since)
            entries, owners = spans(derived.origin_offsets, added)
            flags[added[owners[flags[derived.origins[entries]]]]] = True
        return flags

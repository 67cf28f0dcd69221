"""Taking steps on a space: what is the same whether it is held whole or in partitions."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from statefold.engine.folding.census import Census
from statefold.engine.folding.derived import Derived
from statefold.engine.folding.groups import Groups
from statefold.engine.folding.labels import LabelBook
from statefold.engine.folding.masks import Era
from statefold.engine.folding.result import Size
from statefold.engine.folding.stepping import StepRound
from statefold.engine.folding.visibility import Survivors
from statefold.kernels import I32, U16, Flags

_FEWEST_STEPS_AHEAD = 16


@dataclass
class GroupCount:
    """Of the groups that a step made."""

    count: int = 0
    labels: set[int] = field(default_factory=set)


class Indexes(NamedTuple):
    """The arrays of a `Folding`, and the size of each view under each symmetry setting."""

    first_labels: I32
    hidden_at: U16
    cut_at: U16
    held: Flags
    eras: list[Era]
    groups: Groups
    census: Census
    derived: Derived | None
    sizes: dict[str, list[Size]]


class Folder(ABC):
    def __init__(self, book: LabelBook, step: int, *, nodes: int, moves: int, starts: int):
        self.book = book
        self.nodes = nodes
        self.moves = moves
        self.step = step
        """The last that was taken."""
        self.made: dict[int, GroupCount] = {}
        """Until the view has caught up with a step, this counts groups that may turn out to be hidden."""
        self.group_count = 0
        """Of all in `made`."""
        self.tick: Callable[[], None] = lambda: None
        """Called between long loops. It may raise, which stops the work."""
        self._caught_up = step
        self._outermost: set[str] = set()
        self._many_starts = starts > 1

    @abstractmethod
    def _make_groups(self, turn: StepRound) -> int:
        """Apply the patterns as step `self.step`. Returns how many groups that made."""

    @abstractmethod
    def _search(self, since: int) -> None:
        """Find the step that hid each node of view `since`."""

    @abstractmethod
    def _release_starts(self, since: int, *, searched: bool) -> bool:
        """Let the starts that groups hold stop being starts. Returns whether that changed any.

        Once `searched`, only the groups that were made in view count.
        """

    @abstractmethod
    def _hide(self, since: int, steps: list[int]) -> list[Survivors]:
        """Hide what the search has found, and undo the groups that these steps made there."""

    @abstractmethod
    def index(self, views: int, renumbered: I32) -> Indexes:
        """Finish the folding, with its labels `renumbered`. No step may follow."""

    def take(self, turn: StepRound) -> None:
        """Apply the patterns to the view."""
        patterns = turn.patterns.values()
        if any(pattern.reads_the_view for pattern in patterns):
            self.catch_up()
        self.step += 1
        makes_nodes = any(pattern.makes_nodes for pattern in patterns)
        if not makes_nodes:
            self._outermost |= {name for name, pattern in turn.patterns.items() if pattern.outermost}
        count = self._make_groups(turn)
        if count:
            self.made[self.step] = GroupCount(count)
            self.group_count += count
            if makes_nodes:
                self.catch_up(releases=False)

    @property
    def is_far_ahead(self) -> bool:
        """Catching up costs a search, and spares later steps the hidden nodes."""
        return self.step - self._caught_up >= max(_FEWEST_STEPS_AHEAD, self._caught_up)

    def catch_up(self, *, releases: bool = True) -> None:
        """Drop what the starts no longer reach, and any groups that were made there.

        With `releases`, a start that a group holds stops being one, unless it holds its holder in turn: nothing would
        be left to show either. Which groups are real depends on that, so the two are found by turns until they agree.
        """
        since = self._caught_up
        self._caught_up = self.step
        pending = [step for step in self.made if step > since]
        if not pending:
            return
        releases = releases and self._many_starts
        if releases:
            self._release_starts(since, searched=False)
        self._search(since)
        while releases and self._release_starts(since, searched=True):
            self._search(since)
        for step in pending:
            self.group_count -= self.made.pop(step).count
        for survivors in self._hide(since, pending):
            if survivors.groups:
                made = self.made.setdefault(survivors.step, GroupCount())
                made.count += survivors.groups
                made.labels.update(survivors.labels)
                self.group_count += survivors.groups

    def go_back(self, step: int) -> None:
        """Forget the later steps, which have caught up and made no groups."""
        self.step = self._caught_up = step

    def used_labels(self) -> list[int]:
        """In the order of their first use. Those that only hidden nodes were given are left out."""
        of_groups = (label for step in sorted(self.made) for label in sorted(self.made[step].labels))
        return list(dict.fromkeys([*range(self.book.unfolded), *of_groups]))

    def _tree_labels(self) -> Flags:
        """Whether each label's groups hold a whole tree."""
        return np.array([label.holds_tree for label in self.book.labels])

"""Taking steps on a space, however many pieces it is in."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from statefold.folding.frontier import FrontierTracker
from statefold.folding.gathering import gather
from statefold.folding.labels import LabelBook, endings_in
from statefold.folding.masks import Masks, lay_masks
from statefold.folding.matching import Matcher, far_branches
from statefold.folding.rewriting import rewrite
from statefold.folding.stepping import Turn, free_roots, judge_far, label_of, made_name, match, relabel
from statefold.folding.subgraphs import Searcher
from statefold.folding.visibility import catch_up
from statefold.kernels import I32
from statefold.pieces.workshop import Desk, Workshop
from statefold.spaces.parts import outline_of, space_on

_FEWEST_STEPS_AHEAD = 16


@dataclass
class Made:
    """Of the groups that a step made."""

    count: int = 0
    labels: set[int] = field(default_factory=set)


def _endings(desk: Desk) -> list[int]:
    return endings_in(space_on(desk))


class Folder:
    def __init__(self, workshop: Workshop, book: LabelBook, step: int):
        self.workshop, self.book = workshop, book
        self.step = step
        """The last that was taken."""
        self.made: dict[int, Made] = {}
        """Until the view has caught up with a step, this counts groups that may turn out to be hidden."""
        self.group_count = 0
        """Of all in `made`."""
        self._tracker = FrontierTracker()
        self._caught_up, self._outermost = step, set[str]()
        self._many_starts = sum(len(space_on(desk).starts) for desk in workshop.desks()) > 1

    @classmethod
    def unfolded(cls, workshop: Workshop) -> "Folder":
        book = LabelBook(outline_of(workshop), (ending for some in workshop.each(_endings) for ending in some))
        workshop.each(lay_masks, book)
        return cls(workshop, book, 0)

    @classmethod
    def after(cls, masks: Masks, step: int) -> "Folder":
        """To go on from a view of a whole space. The masks will change."""
        return cls(Workshop(Desk(space=masks.space, outline=masks.space, masks=masks)), masks.book, step)

    @property
    def masks(self) -> Masks:
        """Of a whole space."""
        masks: Masks = self.workshop.desk.kept["masks"]
        return masks

    def groups_of(self, step: int) -> tuple[I32, I32]:
        """The roots and labels of a step's groups, in a whole space."""
        if step not in self.made:
            return np.empty(0, np.int32), np.empty(0, np.int32)
        made = self.workshop.desk.load(made_name(step))
        return made["roots"], made["labels"]

    def set_groups(self, step: int, roots: I32, labels: I32) -> None:
        self.workshop.desk.save(made_name(step), roots=roots, labels=labels)
        self.group_count += len(roots) - self.made.get(step, Made()).count
        self.made[step] = Made(len(roots), set(np.flatnonzero(np.bincount(labels)).tolist()))

    def take(self, turn: Turn, check: Callable[[], None] = lambda: None) -> None:
        """Apply the patterns to the view. `check` is called between long loops, and may raise."""
        patterns, workshop, book = turn.patterns.values(), self.workshop, self.book
        if any(pattern.reads_the_view for pattern in patterns):
            self.catch_up()
        self.step += 1
        if any(pattern.makes_nodes for pattern in patterns):
            return self._merge(turn, check)
        self._outermost |= {name for name, pattern in turn.patterns.items() if pattern.outermost}
        frontier = None if workshop.is_cut else self._tracker.frontier(self.masks, turn, self.step)
        if frontier and not len(frontier.nodes):
            return None
        workshop.desk.kept.update(check=check, frontier=frontier)
        far = far_branches(patterns) if workshop.is_cut else []
        for index in range(len(far)):
            workshop.settle_up(judge_far, book, far[: index + 1])
        found = [list(map(tuple, sorts)) for sorts in workshop.each(match, book, turn, self.step, far)]
        labels = {sort: label_of(book, turn, sort) for sort in sorted({sort for sorts in found for sort in sorts})}
        tables = {piece: np.array([labels[s] for s in sorts], np.int32) for piece, sorts in enumerate(found) if sorts}
        if tables:
            self.made[self.step] = Made(sum(workshop.some(tables, relabel, book, self.step, tables).values()))
            self.group_count += self.made[self.step].count
            if not workshop.is_cut:
                self._tracker.record(self.masks, self.step, self.groups_of(self.step)[0])
        return None

    def _merge(self, turn: Turn, check: Callable[[], None]) -> None:
        masks = self.masks
        searcher, taken = Searcher(Matcher(masks, check)), list[I32]()
        every = [gather(searcher, name, p, free_roots(searcher, p, turn, taken)) for name, p in turn.patterns.items()]
        check()
        if gatherings := list(filter(len, every)):
            self.set_groups(self.step, *rewrite(masks, gatherings, step=self.step, round_number=turn.round))
            self._tracker.forget(self.step)
            self.catch_up(releases=False)

    @property
    def is_far_ahead(self) -> bool:
        """Catching up costs a search, and spares later steps the hidden nodes."""
        return self.step - self._caught_up >= max(_FEWEST_STEPS_AHEAD, self._caught_up)

    def catch_up(self, *, releases: bool = True) -> None:
        """Drop what the starts no longer reach, and any groups that were made there."""
        since, self._caught_up = self._caught_up, self.step
        if pending := [step for step in self.made if step > since]:
            tallies = catch_up(
                self.workshop, self.book, since, pending, self._outermost, releases=releases and self._many_starts
            )
            for step in pending:
                self.group_count -= self.made.pop(step).count
            for step, count, labels in (tally for tally in tallies if tally[1]):
                made = self.made.setdefault(step, Made())
                made.count += count
                self.group_count += count
                made.labels.update(labels)

    def finish(self) -> None:
        """Free what only steps need."""
        if not self.workshop.is_cut:
            self.masks.trails.clear()
            self._tracker.forget(self.step)
            self.workshop.desk.kept.pop("frontier", None)
            space_on(self.workshop.desk).forget_parents()
            self.masks.space.forget_parents()

    def go_back(self, step: int) -> None:
        """Forget the later steps, which have caught up and made no groups."""
        self.step = self._caught_up = step
        self._tracker = FrontierTracker()

"""Taking steps on a space that is cut into partitions."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from statefold.arrays import indices_of
from statefold.engine.folding import visibility
from statefold.engine.folding.applying import apply_recipe
from statefold.engine.folding.conditions import Branch
from statefold.engine.folding.folder import Folder, Indexes
from statefold.engine.folding.labels import LabelBook, endings_in
from statefold.engine.folding.language import Recipe
from statefold.engine.folding.masks import NEVER, Masks
from statefold.engine.folding.matching import Matcher, branch_key, far_branches
from statefold.engine.folding.result import FoldingResult
from statefold.engine.folding.stepping import (
    LabelKey,
    Matched,
    StepGroups,
    StepRound,
    labels_for,
    match_and_cut,
    relabel,
)
from statefold.engine.folding.visibility import STEP_BITS, GroupSieve, Survivors
from statefold.engine.partitions.indexing import index_partitions
from statefold.engine.partitions.masks import create_masks, load_masks
from statefold.engine.partitions.partition import Partition
from statefold.engine.partitions.scheduler import Scheduler
from statefold.engine.partitions.spaces import SpaceColumns, load_space
from statefold.kernels import I32, I64, U8, U16
from statefold.progress import Progress, silent


class Destinations(NamedTuple):
    """Of a branch that the labels of ghosts do not settle: its verdict on each node and ghost."""

    verdicts: U8


class Lasting(NamedTuple):
    until: U16


class Holds(NamedTuple):
    """Each own node, packed with each step at which a root took hold of it."""

    packed: I64


def _endings(partition: Partition) -> list[int]:
    return endings_in(load_space(partition))


def _matcher(partition: Partition, book: LabelBook, far: Sequence[Branch]) -> Matcher:
    known = {branch_key(branch): partition.load(Destinations, i).verdicts for i, branch in enumerate(far)}
    return Matcher(load_masks(partition, book), far=known)


def _find_destinations(partition: Partition, book: LabelBook, far: Sequence[Branch]) -> None:
    """Settles which nodes and ghosts the last of these branches leads to."""
    *inner, branch = far
    matcher = _matcher(partition, book, inner)
    size = partition.size
    if partition.is_first_visit:
        own = matcher.verdicts(branch.to)[:size]
        partition.save(Destinations(np.append(own, np.zeros(len(partition.ghosts), np.uint8))), len(inner))
    verdicts = partition.edit(Destinations, len(inner)).verdicts
    sent = 0 if partition.is_first_visit or partition.is_retry else verdicts[:size].copy()
    for ghosts, values in partition.received("verdicts"):
        verdicts[ghosts] = values
    matcher.spread(branch, verdicts)
    changed = indices_of(verdicts[:size] != sent)
    partition.send_to_parents("verdicts", changed, verdicts[changed])


def _match(partition: Partition, book: LabelBook, turn: StepRound, step: int, far: Sequence[Branch]) -> list[LabelKey]:
    matcher = _matcher(partition, book, far)
    if partition.is_retry:
        undone = matcher.masks.cut_at == step
        matcher.masks.cut_at[undone] = NEVER
        matcher.masks.held[undone] = False
    keys, matched = match_and_cut(matcher, turn, step)
    if keys:
        partition.save(matched)
    return keys


def _relabel(partition: Partition, book: LabelBook, step: int, labels: Mapping[int, list[int]]) -> int:
    made = relabel(load_masks(partition, book), partition.load(Matched), labels[partition.index])
    partition.save(made, step)
    partition.send_to_parents("labels", made.roots, made.labels)
    return len(made.roots)


def _search(partition: Partition, book: LabelBook, since: int) -> None:
    masks = load_masks(partition, book)
    if partition.is_first_visit:
        partition.save(Lasting(visibility.starts_lasting(masks, since)))
    until = partition.edit(Lasting).until
    partition.propagate("lasting", until, lambda raised: visibility.spread_lasting(masks, since, until, raised))


def _hidden_at(partition: Partition, masks: Masks, since: int) -> U16:
    return visibility.hiding_steps(masks, since, partition.load(Lasting).until)


def _send_holds(partition: Partition, book: LabelBook, since: int, searched: bool) -> None:
    masks = load_masks(partition, book)
    holds = visibility.held_children(masks, since, _hidden_at(partition, masks, since) if searched else None)
    partition.send_to_owners("held", (holds >> STEP_BITS).astype(np.int32), holds.astype(np.uint16))


def _held_holders(partition: Partition, book: LabelBook, since: int, searched: bool) -> list[list[int]]:
    masks = load_masks(partition, book)
    holds = visibility.pack_holds(partition.received("held"))
    partition.save(Holds(holds))
    rows = visibility.held_holders(masks, since, _hidden_at(partition, masks, since) if searched else None, holds)
    if len(rows):
        rows[:, 1:] = partition.global_numbers(rows[:, 1:])
    listed: list[list[int]] = rows.tolist()
    return listed


def _release_starts(partition: Partition, book: LabelBook, since: int, staying: I64) -> bool:
    holds = partition.load(Holds).packed
    holds = holds[~np.isin(holds + (partition.first_node << STEP_BITS), staying)]
    return visibility.release_starts(load_masks(partition, book), since, holds) or partition.is_retry


def _hide(
    partition: Partition, book: LabelBook, since: int, steps: list[int], outermost: Collection[str]
) -> list[Survivors]:
    masks = load_masks(partition, book)
    masks.hide(_hidden_at(partition, masks, since))
    sieve = GroupSieve(masks, outermost)
    found = []
    for step in steps:
        if partition.has(StepGroups, step):
            kept, survivors = sieve.keep_visible(step, partition.load_copy(StepGroups, step))
            partition.save(kept, step)
            found.append(survivors)
    return found


def _discard_step_records(partition: Partition) -> None:
    for kind in (Matched, Lasting, Holds):
        partition.discard(kind)


class PartitionedFolder(Folder):
    def __init__(self, scheduler: Scheduler):
        self._scheduler = scheduler
        endings = {ending for some in scheduler.run_on_all(_endings) for ending in some}
        book = LabelBook(scheduler.workspace.empty_space, endings)
        scheduler.run_on_all(create_masks, book)
        moves = sum(len(each.load(SpaceColumns).targets) for each in scheduler.partitions())
        starts = sum(len(each.load(SpaceColumns).starts) for each in scheduler.partitions())
        super().__init__(book, 0, nodes=scheduler.bounds[-1], moves=moves, starts=starts)

    @property
    def tick(self) -> Callable[[], None]:
        return self._scheduler.tick

    @tick.setter
    def tick(self, tick: Callable[[], None]) -> None:
        self._scheduler.tick = tick

    def _make_groups(self, turn: StepRound) -> int:
        scheduler = self._scheduler
        far = far_branches(turn.patterns.values())
        for index in range(len(far)):
            scheduler.settle_up(_find_destinations, self.book, far[: index + 1])
        found = scheduler.run_on_all(_match, self.book, turn, self.step, far)
        labels = labels_for(self.book, turn, {key for keys in found for key in keys})
        tables = {index: [labels[key] for key in keys] for index, keys in enumerate(found) if keys}
        return sum(scheduler.run_on(tables, _relabel, self.book, self.step, tables)) if tables else 0

    def _search(self, since: int) -> None:
        self._scheduler.settle_down(_search, self.book, since)

    def _release_starts(self, since: int, *, searched: bool) -> bool:
        scheduler = self._scheduler
        scheduler.run_on_all(_send_holds, self.book, since, searched)
        rows = [row for rows in scheduler.run_on_all(_held_holders, self.book, since, searched) for row in rows]
        staying = visibility.holding_in_turn(np.array(rows, np.int64).reshape(-1, 3))
        return any(scheduler.run_on_all(_release_starts, self.book, since, staying))

    def _hide(self, since: int, steps: list[int]) -> list[Survivors]:
        found = self._scheduler.run_on_all(_hide, self.book, since, steps, self._outermost)
        return [survivors for some in found for survivors in some]

    def index(self, views: int, renumbered: I32) -> Indexes:
        self._scheduler.run_on_all(_discard_step_records)
        is_tree = self._tree_labels()
        has_trees = {step: bool(is_tree[list(made.labels)].any()) for step, made in sorted(self.made.items())}
        return index_partitions(self._scheduler, self.book, views, has_trees, renumbered, is_tree)


def fold_partitions(scheduler: Scheduler, recipe: Recipe, progress: Progress = silent) -> FoldingResult:
    """Fold a space that `solve_partitions` has solved. See `why_whole` for the recipes that cannot."""
    scheduler.begin("fold")
    return apply_recipe(PartitionedFolder(scheduler), scheduler.workspace.empty_space, recipe, progress)

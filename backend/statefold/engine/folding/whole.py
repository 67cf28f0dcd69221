"""Taking steps on a space that is held in memory whole."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from statefold.engine.folding import visibility
from statefold.engine.folding.census import take_census
from statefold.engine.folding.folder import Folder, GroupCount, Indexes
from statefold.engine.folding.frontier import FrontierTracker
from statefold.engine.folding.holders import GroupsByRoot, index_groups
from statefold.engine.folding.labels import Describer
from statefold.engine.folding.masks import Era, Masks
from statefold.engine.folding.matching import Matcher
from statefold.engine.folding.member_sets import find_member_sets
from statefold.engine.folding.paths import trace_paths
from statefold.engine.folding.result import Size
from statefold.engine.folding.rewriting import rewrite
from statefold.engine.folding.sizes import view_sizes
from statefold.engine.folding.stepping import StepGroups, StepRound, free_roots, labels_for, match_and_cut, relabel
from statefold.engine.folding.subgraphs import Searcher
from statefold.engine.folding.visibility import GroupSieve, Survivors
from statefold.kernels import I32

_NO_GROUPS = StepGroups(np.empty(0, np.int32), np.empty(0, np.int32))


class WholeFolder(Folder):
    def __init__(self, masks: Masks, step: int = 0):
        """To go on from the view after that step. The masks will change."""
        space = masks.space
        super().__init__(masks.book, step, nodes=len(space), moves=len(space.targets), starts=len(space.starts))
        self.masks = masks
        self.describe: Describer | None = None
        """Without one, a label that says what its positions share gives only their number."""
        self._space = space
        self._groups: dict[int, StepGroups] = {}
        self._tracker = FrontierTracker()
        self._hidden_at = np.empty(0, np.uint16)
        """As the last search found it."""

    def groups_of(self, step: int) -> StepGroups:
        return self._groups[step] if step in self.made else _NO_GROUPS

    def set_groups(self, step: int, groups: StepGroups) -> None:
        """For a step that has caught up."""
        self._groups[step] = groups
        self.group_count += len(groups.roots) - self.made.get(step, GroupCount()).count
        self.made[step] = GroupCount(len(groups.roots), set(np.flatnonzero(np.bincount(groups.labels)).tolist()))

    def _make_groups(self, turn: StepRound) -> int:
        makes_nodes = any(pattern.makes_nodes for pattern in turn.patterns.values())
        made = self._merge(turn) if makes_nodes else self._collapse(turn)
        if len(made.roots):
            self._groups[self.step] = made
        return len(made.roots)

    def _collapse(self, turn: StepRound) -> StepGroups:
        frontier = self._tracker.frontier(self.masks, turn, self.step)
        if frontier is None:
            matcher = Matcher(self.masks, self.tick)
        elif len(frontier.nodes):
            matcher = Matcher(self.masks, self.tick, frontier.destinations, frontier.nodes)
        else:
            return _NO_GROUPS
        keys, matched = match_and_cut(matcher, turn, self.step)
        if not keys:
            return _NO_GROUPS
        labels = labels_for(self.book, turn, set(keys))
        self._tracker.record(self.masks, self.step, matched.roots)
        return relabel(self.masks, matched, [labels[key] for key in keys])

    def _merge(self, turn: StepRound) -> StepGroups:
        searcher = Searcher(Matcher(self.masks, self.tick))
        taken: list[I32] = []
        every = [
            find_member_sets(searcher, name, p, free_roots(searcher, p, turn, taken))
            for name, p in turn.patterns.items()
        ]
        self.tick()
        member_sets = list(filter(len, every))
        if not member_sets:
            return _NO_GROUPS
        self._tracker.forget(self.step)
        return StepGroups(
            *rewrite(self.masks, member_sets, step=self.step, round_number=turn.round, describe=self.describe)
        )

    def _search(self, since: int) -> None:
        until = visibility.starts_lasting(self.masks, since)
        visibility.spread_lasting(self.masks, since, until, until > 0)
        self._hidden_at = visibility.hiding_steps(self.masks, since, until)

    def _release_starts(self, since: int, *, searched: bool) -> bool:
        hidden_at = self._hidden_at if searched else None
        holds = visibility.held_children(self.masks, since, hidden_at)
        staying = visibility.holding_in_turn(visibility.held_holders(self.masks, since, hidden_at, holds))
        return visibility.release_starts(self.masks, since, holds[~np.isin(holds, staying)])

    def _hide(self, since: int, steps: list[int]) -> list[Survivors]:
        self.masks.hide(self._hidden_at)
        sieve = GroupSieve(self.masks, self._outermost)
        found = []
        for step in steps:
            self._groups[step], survivors = sieve.keep_visible(step, self._groups[step])
            found.append(survivors)
        return found

    def go_back(self, step: int) -> None:
        super().go_back(step)
        self._tracker = FrontierTracker()

    def _index_views(self, views: int) -> tuple[list[Era], dict[str, list[Size]]]:
        eras = [replace(era, came_from=trace_paths(self.masks, i, views)) for i, era in enumerate(self.masks.eras)]
        return eras, view_sizes(self.masks, views)

    def index(self, views: int, renumbered: I32) -> Indexes:
        masks = self.masks
        # What only steps need is freed first.
        masks.trails.clear()
        self._tracker.forget(self.step)
        self._space.forget_parents()
        masks.space.forget_parents()
        with ThreadPoolExecutor(1) as thread:
            of_views = thread.submit(self._index_views, views)
            groups = index_groups(masks, {s: self._groups[s] for s in self.made}, renumbered, self._tree_labels())
            self._groups.clear()
            self.tick()
            census, first_labels = take_census(masks, GroupsByRoot(groups.offsets, groups.steps, groups.labels), views)
            eras, sizes = of_views.result()
        return Indexes(
            first_labels, masks.hidden_at, masks.cut_at, masks.held, eras, groups, census, masks.derived, sizes
        )

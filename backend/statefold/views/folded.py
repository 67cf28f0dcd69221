"""A game's folding, opened for reading under one symmetry setting."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from statefold.arrays import page_of
from statefold.engine.folding.groups import NO_GROUP
from statefold.engine.folding.masks import NEVER, Masks
from statefold.engine.folding.result import FoldingResult, Place
from statefold.engine.limits import OutgrownError, SpaceLimits
from statefold.engine.positions import Positions, as_keys
from statefold.engine.source import BoardColumns, showing
from statefold.errors import BadInputError, NotFoundError, quoted
from statefold.kernels import I64, AnyArray, Flags
from statefold.rules.features.signs import Concept
from statefold.rules.symmetry import Symmetries
from statefold.views.census_table import CensusTable
from statefold.views.derived_positions import DerivedPositions
from statefold.views.memo import Memo

T = TypeVar("T")

_MEMORY_PER_SAMPLED_NODE = 4_096
_SMALLEST_SAMPLE = 1 << 10
_LARGEST_SAMPLE = 1 << 18


@dataclass(frozen=True)
class StepSize:
    """A step, and the size of the view that it leaves."""

    name: str
    positions: int
    edges: int
    assumes: str
    """What the view assumes of the players."""
    groups: int
    """How many groups the step made."""
    place: Place | None


class NamedGroup(NamedTuple):
    """A group, and its root in the orientation that it was named in."""

    key: int
    node: int
    group: int
    step: int


@contextmanager
def blaming(field: str, nearest: str | None = None) -> Iterator[None]:
    """Say which argument any bad input within came from."""
    try:
        yield
    except BadInputError as error:
        error.field, error.nearest = field, nearest
        raise


def turned_to_end(symmetries: Symmetries, line: list[int], end: int) -> list[int]:
    """A line of play, turned to finish at `end`. Its first board stays as it is, if it can."""
    images = symmetries.images(as_keys(*line))
    fitting = np.flatnonzero(images[-1] == end)
    turned: list[int] = images[:, fitting[(images[0, fitting] == line[0]).argmax()]].tolist()
    return turned


def working_memo(limits: SpaceLimits) -> Memo:
    """For what is worked out from foldings as they are read. A server shares one among all its foldings."""
    return Memo(entries=64, budget=limits.memory // 8)


class Folded:
    def __init__(
        self,
        positions: Positions,
        folding: FoldingResult,
        limits: SpaceLimits = SpaceLimits(),
        memo: Memo | None = None,
    ):
        self._limits = limits
        self._memo = memo or working_memo(limits)
        self._memo_key = object()
        self.real = positions
        self.positions = positions = (
            DerivedPositions(positions, folding, folding.derived) if folding.derived else positions
        )
        self.folding = folding
        self.game = positions.game
        self.space = positions.space
        self.classes = positions.classes
        self.weights = self.space.countings[self.classes.symmetry].weights
        """How many classes, as people see them, each node stands for."""
        self.last_step = len(folding.steps) - 1

    def remember(self, key: Hashable, make: Callable[[], T], size_of: Callable[[T], int] = lambda _: 0) -> T:
        """What `make` gives, kept for this folding while the memo has room. `size_of` is in bytes."""
        return self._memo.get((self._memo_key, key), make, size_of)

    @property
    def index_bytes(self) -> int:
        """The most memory that reading builds beside the stored arrays: the indexes of merged and contracted nodes."""
        return 32 * len(self.space) + 3 * len(self.space.targets) if self.folding.derived else 0

    @property
    def fits_in_memory(self) -> bool:
        return self._limits.holds(len(self.real.space), len(self.real.space.targets))

    @property
    def sample_size(self) -> int | None:
        """The most nodes of one kind that a study may read, or None if it may read them all."""
        if self.fits_in_memory:
            return None
        return min(max(self._limits.memory // _MEMORY_PER_SAMPLED_NODE, _SMALLEST_SAMPLE), _LARGEST_SAMPLE)

    def need_whole(self, work: str) -> None:
        """Browsing reads only what it shows. Work that reads every node first asks whether they fit in memory."""
        if not self.fits_in_memory:
            raise OutgrownError(work)

    def masks_at(self, step: int) -> Masks:
        """The masks after a step. They are shared, so copy them before taking another."""
        self.need_whole("Trying a pattern as you edit")
        real = self.real
        # Their source is their own, so that the columns that patterns ask of it are counted and dropped with them.
        return self.remember(
            ("masks", step),
            lambda: self.folding.masks_at(
                real.space, BoardColumns(real.game, real.keys), lambda: real.solution.winners, step
            ),
            lambda masks: 56 * len(masks.space) + 4 * len(masks.space.targets),
        )

    @cached_property
    def cells(self) -> CensusTable:
        return CensusTable(self.space, self.folding.census, self.folding.labels)

    def showing(self, concept: Concept) -> Flags:
        """Whether each node's board shows a concept, from its mover's side."""
        self.need_whole("Filtering by a concept")
        shown = self.remember(("showing", concept), lambda: showing(self.game, self.real.keys, concept, None), len)
        derived = self.folding.derived
        return shown if derived is None else shown[derived.boards] & (derived.boards >= 0)

    def cells_showing(self, concept: Concept) -> CensusTable:
        return self.remember(
            ("cells", concept),
            lambda: CensusTable(self.space, self.folding.census.among(self.showing(concept)), self.folding.labels),
            lambda cells: cells.nbytes,
        )

    def steps(self) -> list[StepSize]:
        symmetry, steps = self.classes.symmetry, self.folding.steps
        made = np.bincount(self.folding.census.since, self.cells.counts[symmetry], len(steps))
        return [
            StepSize(
                step.name,
                step.sizes[symmetry].positions,
                step.sizes[symmetry].edges,
                step.assumes,
                int(made[i]) if i else 0,
                step.place,
            )
            for i, step in enumerate(steps)
        ]

    def size(self, step: int) -> int:
        return self.folding.steps[step].sizes[self.classes.symmetry].positions

    def check_step(self, step: int) -> None:
        if not 0 <= step <= self.last_step:
            raise NotFoundError(
                f"There is no step {step}: this folding has steps 0 to {self.last_step}.",
                field="step",
                nearest=str(min(max(step, 0), self.last_step)),
            )

    def hidden_at(self, node: int) -> int | None:
        step = int(self.folding.hidden_at[node])
        return None if step == NEVER else step

    def faces(self, nodes: AnyArray, groups: I64) -> tuple[AnyArray, I64]:
        """The label of each group and the step that made it, or for no group, the bare node's and 0."""
        labels, steps = self.folding.first_labels[nodes], np.zeros(len(nodes), np.int64)
        grouped = groups != NO_GROUP
        labels[grouped] = self.folding.groups.labels[groups[grouped]]
        steps[grouped] = self.folding.groups.steps[groups[grouped]]
        return labels, steps

    def group(self, name: str) -> NamedGroup:
        """The group called `position@step`."""
        text, _, step = name.rpartition("@")
        if not (text and step.isdecimal() and len(step) < 6):
            raise BadInputError(f"{quoted(name)} does not name a group. A group is its root, then @ and its step.")
        key, node = self.positions.find(text)
        groups = self.folding.groups
        for group in groups.at(node):
            if groups.steps[group] == int(step):
                return NamedGroup(key, node, group, int(step))
        raise NotFoundError(f"Step {int(step)} made no group at {quoted(text)}.")

    def named_groups(self, names: Iterable[str], field: str) -> list[NamedGroup]:
        """The groups named. An error offers the names that are good."""
        good: dict[str, NamedGroup] = {}
        errors = []
        for name in names:
            try:
                good[name] = self.group(name)
            except BadInputError as error:
                errors.append(error)
        if errors:
            with blaming(field, ",".join(good) or None):
                raise errors[0]
        return list(good.values())

    def class_of(self, key: int) -> int:
        """The key that stands for a position's class, as people see it."""
        return int(self.positions.shown.canonical(as_keys(key))[0])

    def classes_of(self, nodes: AnyArray) -> I64:
        """The keys of all the classes that some nodes stand for, node by node and with repeats."""
        positions = self.positions
        return positions.shown.canonical(positions.working.images(positions.keys[nodes]).ravel())

    def member_keys(self, nodes: AnyArray, members: I64, weights: I64) -> I64:
        """For each node, one of the `weights` shown classes that it stands for."""
        order = len(self.positions.working)
        # Each row lists a node's classes in order, some several times over, but all equally often.
        shown = np.sort(self.classes_of(nodes).reshape(len(nodes), order))
        keys: I64 = shown[np.arange(len(nodes)), members * (order // weights)]
        return keys

    def paged(self, nodes: AnyArray, offset: int, limit: int) -> tuple[int, I64, I64]:
        """Of the boards that some nodes stand for: how many, and for a page of them, each one's place and key."""
        weights = self.weights[nodes].astype(np.int64)
        total, places, members = page_of(weights, offset, limit)
        return total, places, self.member_keys(nodes[places], members, weights[places])

    def game_keys(self, keys: I64) -> I64:
        """The game's own keys for some real positions. In a folding that makes nodes, a key is a node's number."""
        return self.real.keys[keys] if self.folding.derived else keys

    def born_at(self, node: int) -> int:
        return int(self.folding.derived.born_at[node]) if self.folding.derived else 0

    def find(self, name: str, step: int) -> tuple[int, int]:
        """The key and node of a position, or of a node that this step or an earlier one made."""
        key, node = self.positions.find(name)
        if (born := self.born_at(node)) > step:
            raise NotFoundError(f"The node {quoted(name)} is made by step {born}, after this view's step {step}.")
        return key, node

    def ancestry(self, node: int, step: int) -> list[int]:
        """The nodes on a way from a start to this one, in that view or else the last to show it."""
        view = max(min(step, int(self.folding.hidden_at[node]) - 1), self.born_at(node))
        nodes, came_from = [node], self.folding.era(view).came_from
        while (parent := int(came_from[nodes[-1]])) >= 0:
            nodes.append(parent)
        return nodes[::-1]

    def play_through(self, nodes: list[int], first: int, last: int) -> list[int]:
        """Real positions along a path of nodes, from `first` if that can lead to `last`."""
        path, symmetries = np.array(nodes), self.positions.working
        if len(symmetries) == 1:
            return list(map(int, self.positions.keys[path]))
        stored = self.positions.keys[path]
        moves = self.positions.moves(stored[:-1], path[:-1])
        onward = np.flatnonzero(moves.targets == path[1:][moves.owners])
        children = moves.children[onward[np.unique(moves.owners[onward], return_index=True)[1]]]
        line = [first]
        for before, after in zip(
            symmetries.images(stored[:-1]).tolist(), symmetries.images(children).tolist(), strict=True
        ):
            line.append(after[before.index(line[-1])])
        return turned_to_end(symmetries, line, last)

    def way(self, key: int, node: int, step: int) -> list[int]:
        """Real positions from a start to this one."""
        nodes = self.ancestry(node, step)
        first = int(self.positions.keys[nodes[0]]) if self.classes.many_starts else self.positions.start
        return self.play_through(nodes, first, key)

    def tops(self, step: int, most: int) -> list[int]:
        """The positions that a view starts from, or the first of them. The game's own comes first, if it is one."""
        positions, era = self.positions, self.folding.era(step)
        if not (self.classes.many_starts or self.folding.derived):
            return [positions.start]
        own = [positions.start] if era.is_start(int(positions.nodes(as_keys(positions.start))[0]), step) else []
        return list(dict.fromkeys(own + self.classes_of(era.starts_after(step, most)).tolist()))

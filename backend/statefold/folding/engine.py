"""Applying a recipe to a space."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from statefold.errors import TooLargeError
from statefold.folding.census import Census, take_census
from statefold.folding.groups import Groups, tabulate
from statefold.folding.labels import Label
from statefold.folding.language import Recipe, Repeat, Step
from statefold.folding.masks import Masks
from statefold.folding.stepping import Made, take_step
from statefold.folding.wording import moves_phrase, sentence, win_phrase
from statefold.kernels import I32, I64, U8, U16, Flags, Kernel, Out
from statefold.progress import Progress, silent
from statefold.spaces.space import Counting, Space

MAX_STEPS = 2_000
_SPARE_GROUPS_PER_NODE = 16


@dataclass(frozen=True)
class Size:
    positions: int
    edges: int


@dataclass(frozen=True)
class TakenStep:
    name: str
    assumes: str
    sizes: dict[str, Size]
    """The view after the step, under each of the space's countings."""


@dataclass(frozen=True)
class Folding:
    """Every view of a space under a recipe. View 0 is the unfolded space.

    View s shows the nodes with `hidden_at > s`, and their moves with `cut_at > s`.
    """

    steps: list[TakenStep]
    labels: list[Label]
    first_labels: I32
    """Each node's label in view 0."""
    hidden_at: U16
    came_from: I32
    """A node's parent on a shortest way to it in the last view that shows it, or -1 at a start.
    Views only shrink, so following these gives a way in every view that shows the node."""
    cut_at: U16
    held: Flags
    """Whether a move is among the contents of the group that cut it."""
    groups: Groups
    census: Census


@Kernel
def _tally_losses(
    offsets: I64, weights: U8, is_edge: Flags, hidden_at: U16, cut_at: U16, positions: Out[I64], edges: Out[I64]
) -> None:
    end = len(positions) - 1
    for node in range(len(weights)):
        hidden = min(hidden_at[node], end)
        positions[hidden] += weights[node]
        for move in range(offsets[node], offsets[node + 1]):
            edges[min(cut_at[move], hidden)] += weights[node] * is_edge[move]


def _sizes(masks: Masks, counting: Counting, views: int) -> list[Size]:
    lost = np.zeros((2, views + 1), np.int64)
    _tally_losses(
        masks.space.offsets, counting.weights, counting.edges, masks.hidden_at, masks.cut_at, lost[0], lost[1]
    )
    left = lost.sum(axis=1, keepdims=True) - lost.cumsum(axis=1)
    return [Size(*pair) for pair in left.T[:views].tolist()]


def _schedule(recipe: Recipe, space: Space, changes: Callable[[], int]) -> Iterator[tuple[Step, int]]:
    """Each step to take, with its round. `changes` grows whenever a step has made a group."""
    for item in recipe.steps:
        repeats = isinstance(item, Repeat)
        steps = item.repeat if isinstance(item, Repeat) else [item]
        last = (item.rounds or MAX_STEPS + 1) if isinstance(item, Repeat) else 0
        for round_number in range(repeats, last + 1):
            before = changes()
            yield from ((step, round_number) for step in steps if set(step.when) <= set(space.traits))
            if changes() == before:
                break


def fold_space(space: Space, recipe: Recipe, *, progress: Progress = silent) -> Folding:
    """Take the recipe's steps. Those at the end that change nothing are not listed."""
    masks = Masks(space)
    first_labels = masks.labels.copy()
    texts = [("Unfolded", "Any legal move may be played.")]
    made: list[Made] = []
    last_tried: dict[str, int] = {}
    groups_left = len(space.targets) + _SPARE_GROUPS_PER_NODE * len(space)
    for step, round_number in _schedule(recipe, space, made.__len__):
        values = {"round": str(round_number), "moves": moves_phrase(round_number), "win": win_phrase(round_number)}
        name = sentence(step.name, values)
        if len(texts) > MAX_STEPS or groups_left < 0:
            raise TooLargeError(
                f"The recipe {recipe.name!r} does not settle: it is still making groups at step {len(texts):,} "
                f"({name}). Give its repeat a number of rounds, or make each pattern hide what it matches."
            )
        progress("folding", 1 - len(masks.visible) / len(space), name)
        patterns = {pattern: recipe.patterns[pattern] for pattern in step.patterns}
        new = take_step(masks, patterns, step=len(texts), depth=round_number, last_tried=last_tried)
        last_tried |= dict.fromkeys(patterns, len(texts))
        made += new
        groups_left -= sum(len(part.roots) for part in new)
        texts.append((name, sentence(step.assumes, values)))

    progress("folding", 1, "Indexing the groups")
    views = made[-1].step + 1 if made else 1
    sizes = {name: _sizes(masks, counting, views) for name, counting in space.countings.items()}
    groups = tabulate(masks, made)
    return Folding(
        steps=[TakenStep(*texts[view], {name: sizes[name][view] for name in sizes}) for view in range(views)],
        labels=masks.book.labels,
        first_labels=first_labels,
        hidden_at=masks.hidden_at,
        came_from=masks.came_from,
        cut_at=masks.cut_at,
        held=masks.held,
        groups=groups,
        census=take_census(space, first_labels, masks.hidden_at, groups, views),
    )

"""Applying a recipe to a space."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from statefold.errors import TooLargeError
from statefold.folding.census import take_census
from statefold.folding.groups import tabulate
from statefold.folding.language import Recipe, Repeat
from statefold.folding.masks import Masks
from statefold.folding.naming import Judge, Namer
from statefold.folding.result import Folding, Place, TakenStep, sizes_of
from statefold.folding.stepping import Made, Turn, take_step
from statefold.folding.wording import moves_phrase, sentence, win_phrase
from statefold.outcomes import SIDES
from statefold.progress import Progress, silent
from statefold.spaces.source import Source
from statefold.spaces.space import Space

MAX_STEPS = 2_000
_SPARE_GROUPS_PER_NODE = 16


class UnsettledError(TooLargeError):
    code = "unsettled"


class _Planned(NamedTuple):
    name: str
    assumes: str
    place: Place | None
    fingerprint: str
    turn: Turn


def _schedule(recipe: Recipe, space: Space, changes: Callable[[], int]) -> Iterator[_Planned]:
    """Each step to take. `changes` grows whenever a step has made a group."""
    written = {name: pattern.model_dump_json(exclude_defaults=True) for name, pattern in recipe.patterns.items()}
    for index, item in enumerate(recipe.steps):
        if isinstance(item, Repeat):
            steps, rounds = item.repeat, range(item.first_round, item.first_round + (item.rounds or MAX_STEPS + 1))
        else:
            steps, rounds = [item], range(item.round, item.round + 1)
        for number in rounds:
            before = changes()
            values = {"round": str(number), "moves": moves_phrase(number), "win": win_phrase(number)}
            for inner, step in enumerate(steps):
                if step.skip or not set(step.when) <= set(space.traits):
                    continue
                turn = Turn(
                    {name: recipe.patterns[name] for name in step.patterns},
                    number,
                    step.player and SIDES.index(step.player),
                )
                effect = repr([[(name, written[name]) for name in turn.patterns], number, step.player, recipe.tactics])
                fingerprint = hashlib.sha256(effect.encode()).hexdigest()[:24]
                yield _Planned(
                    sentence(step.name, values),
                    sentence(step.assumes, values),
                    Place(index, inner, number),
                    fingerprint,
                    turn,
                )
            if changes() == before:
                break


def shared_steps(recipe: Recipe, space: Space, earlier: Folding) -> int:
    """How many of its first steps a recipe has in common with an earlier folding of the space."""
    shared, productive = 0, set(np.unique(earlier.census.since).tolist())

    def changes() -> int:
        return sum(step <= shared for step in productive)

    for planned in _schedule(recipe, space, changes):
        if shared + 1 == len(earlier.steps) or planned.fingerprint != earlier.steps[shared + 1].fingerprint:
            break
        shared += 1
    return shared


def fold_space(
    space: Space,
    source: Source,
    recipe: Recipe,
    *,
    earlier: Iterable[Folding] = (),
    judge: Judge | None = None,
    progress: Progress = silent,
) -> Folding:
    """Take the recipe's steps. Those at the end that change nothing are not listed.

    Steps that one of the `earlier` foldings of this space has already taken are not taken again. A recipe
    with tactics needs a `judge` of them, and shares no steps.
    """
    candidates = [(shared_steps(recipe, space, folding), folding) for folding in ([] if judge else earlier)]
    namer = judge and Namer([tactic.name for tactic in recipe.tactics], judge, len(space))
    shared, best = max(candidates, key=lambda pair: pair[0], default=(0, None))
    if best and shared:
        masks, inherited = best.masks_at(space, source, shared), best.made_until(shared)
    else:
        masks, inherited = Masks(space, source), []
        masks.drop_unreached(0)
    taken: list[tuple[str, str, Place | None, str]] = [("Unfolded", "Any legal move may be played.", None, "")]
    made: list[Made] = []
    last_tried: dict[str, int] = {}
    groups_left = len(space.targets) + _SPARE_GROUPS_PER_NODE * len(space)
    for planned in _schedule(recipe, space, made.__len__):
        step, turn = len(taken), planned.turn
        if step > MAX_STEPS or groups_left < 0:
            raise UnsettledError(
                f"The recipe {recipe.name!r} does not settle: it is still making groups at step {step:,} "
                f"({planned.name}). Give its repeat a number of rounds, or make each pattern hide what it matches."
            )
        taken.append(planned[:4])
        if step <= shared:
            new = [part for part in inherited if part.step == step]
        else:

            def report(name: str = planned.name) -> None:
                progress("folding", max(0, 1 - len(masks.visible) / len(space)), name)

            report()
            new = take_step(masks, turn, step, last_tried=last_tried, check=report)
            new = [namer.name(masks, part) for part in new] if namer else new
            # A step for one player, or whose matches may be undone, leaves matches behind.
            if turn.player is None:
                last_tried |= {name: step for name, pattern in turn.patterns.items() if not pattern.outermost}
        made += new
        groups_left -= sum(len(part.roots) for part in new)

    progress("folding", 1, "Indexing the groups")
    views = made[-1].step + 1 if made else 1
    with ThreadPoolExecutor(1) as thread:
        counting = thread.submit(
            lambda: {setting: sizes_of(masks, setting, views) for setting in masks.space.countings}
        )
        groups, sizes = tabulate(masks, made), counting.result()
    first_labels = np.append(masks.book.unfolded(), np.full(len(masks.space) - len(space), -1, np.int32))
    return Folding(
        steps=[TakenStep(*taken[view], {name: sizes[name][view] for name in sizes}) for view in range(views)],
        labels=masks.book.labels,
        outcomes=masks.book.outcomes,
        first_labels=first_labels,
        hidden_at=masks.hidden_at,
        cut_at=masks.cut_at,
        held=masks.held,
        eras=masks.eras,
        groups=groups,
        census=take_census(masks.space, first_labels, masks.hidden_at, groups, views),
        derived=masks.derived,
    )

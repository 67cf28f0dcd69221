"""Applying a recipe to a space."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from statefold.errors import TooLargeError
from statefold.folding.folder import Folder
from statefold.folding.indexing import STEPS_SHARE, indexed
from statefold.folding.language import Recipe, Repeat, Step
from statefold.folding.naming import Judge, Namer
from statefold.folding.result import Folding, Place
from statefold.folding.stepping import Turn
from statefold.folding.wording import moves_phrase, sentence, win_phrase
from statefold.outcomes import SIDES
from statefold.pieces.workshop import Workshop
from statefold.progress import Progress, silent
from statefold.spaces.parts import outline_of, source_on, space_on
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


_UNFOLDED = _Planned("Unfolded", "Any legal move may be played.", None, "", Turn({}))


def why_whole(recipe: Recipe) -> str | None:
    """What in a recipe cannot fold a space a piece at a time, as the start of a sentence."""
    for name, pattern in recipe.used.items():
        if pattern.reads_the_view:
            return f"The pattern {name!r} is more than a leaf, absorb or mark over children, so it"
    return "A recipe that names tactics" if recipe.tactics else None


def _rounds(recipe: Recipe, index: int, space: Space) -> Iterator[list[_Planned]]:
    """The steps of each round that one of a recipe's items may come to."""
    item = recipe.steps[index]
    written = {name: pattern.model_dump_json(exclude_defaults=True) for name, pattern in recipe.patterns.items()}
    if isinstance(item, Repeat):
        steps, rounds = item.repeat, range(item.first_round, item.first_round + (item.rounds or MAX_STEPS + 1))
    else:
        steps, rounds = [item], range(item.round, item.round + 1)

    def planned(inner: int, step: Step, number: int) -> _Planned:
        values = {"round": str(number), "moves": moves_phrase(number), "win": win_phrase(number)}
        patterns = {name: recipe.patterns[name] for name in step.patterns}
        effect = repr([[(name, written[name]) for name in patterns], number, step.player, recipe.tactics])
        return _Planned(
            sentence(step.name, values),
            sentence(step.assumes, values),
            Place(index, inner, number),
            hashlib.sha256(effect.encode()).hexdigest()[:24],
            Turn(patterns, number, step.player and SIDES.index(step.player)),
        )

    due = [(inner, step) for inner, step in enumerate(steps) if not step.skip and set(step.when) <= set(space.traits)]
    return ([planned(inner, step, number) for inner, step in due] for number in rounds)


def shared_steps(recipe: Recipe, space: Space, earlier: Folding) -> int:
    """How many of its first steps a recipe has in common with an earlier folding of the space."""
    shared, productive = 0, set(np.unique(earlier.census.since).tolist())
    for index in range(len(recipe.steps)):
        for steps in _rounds(recipe, index, space):
            for planned in steps:
                if shared + 1 == len(earlier.steps) or planned.fingerprint != earlier.steps[shared + 1].fingerprint:
                    return shared
                shared += 1
            if productive.isdisjoint(range(shared - len(steps) + 1, shared + 1)):
                break
    return shared


def _resumed(workshop: Workshop, recipe: Recipe, earlier: Iterable[Folding]) -> Folder:
    space = outline_of(workshop)
    candidates = [(shared_steps(recipe, space, folding), folding) for folding in earlier]
    shared, best = max(candidates, key=lambda pair: pair[0], default=(0, None))
    if not (best and shared):
        return Folder.unfolded(workshop)
    folder = Folder.after(best.masks_at(space, source_on(workshop.desk), shared), shared)
    for step, roots, labels in best.made_until(shared):
        folder.set_groups(step, roots, labels)
    return folder


def _take_steps(folder: Folder, recipe: Recipe, namer: Namer | None, progress: Progress) -> list[_Planned]:
    workshop, taken = folder.workshop, [_UNFOLDED]
    spaces = map(space_on, workshop.desks())
    most_groups = sum(len(space.targets) + _SPARE_GROUPS_PER_NODE * len(space) for space in spaces)

    def is_spent() -> bool:
        return len(taken) > MAX_STEPS or sum(made.count for made in folder.made.values()) > most_groups

    def take(planned: _Planned) -> None:
        step = len(taken)
        if is_spent():
            folder.catch_up()
        if is_spent():
            raise UnsettledError(
                f"The recipe {recipe.name!r} does not settle: it is still making groups at step {step:,} "
                f"({planned.name}). Give its repeat a number of rounds, or make each pattern hide what it matches."
            )
        taken.append(planned)
        if step > folder.step:
            workshop.tick = partial(progress, "folding", STEPS_SHARE * step / (step + 12), planned.name)
            workshop.tick()
            folder.take(planned.turn, workshop.tick)
        if namer:
            folder.catch_up()
            if step in folder.made:
                roots, labels = folder.groups_of(step)
                folder.set_groups(step, roots, namer.name(folder.masks, step, roots, labels))

    for index in range(len(recipe.steps)):
        rounds: list[range] = []
        for steps in _rounds(recipe, index, outline_of(workshop)):
            rounds.append(range(len(taken), len(taken) + len(steps)))
            for planned in steps:
                take(planned)
            # A round that makes no groups may still hide nodes, which only some patterns could tell.
            reads_view = any(each.reads_the_view for planned in steps for each in planned.turn.patterns.values())
            if reads_view or folder.is_far_ahead or len(taken) + len(steps) > MAX_STEPS:
                folder.catch_up()
            if folder.made.keys().isdisjoint(rounds[-1]):
                break
        if len(rounds) > 1:
            # Only now is it known which round was the first to change nothing in view.
            folder.catch_up()
            end = next((each for each in rounds if folder.made.keys().isdisjoint(each)), rounds[-1]).stop
            if end < len(taken):
                del taken[end:]
                folder.go_back(end - 1)
    folder.catch_up()
    return taken[: max(folder.made, default=0) + 1]


def fold_space(
    workshop: Workshop,
    recipe: Recipe,
    *,
    earlier: Iterable[Folding] = (),
    judge: Judge | None = None,
    progress: Progress = silent,
) -> Folding:
    """Take the recipe's steps. Those at the end that change nothing are not listed.

    Steps that one of the `earlier` foldings of a whole space has already taken are not taken again. A recipe
    with tactics needs a `judge` of them, and shares no steps. See `why_whole` for a space that is cut.
    """
    workshop.begin("fold")
    folder = _resumed(workshop, recipe, [] if judge else earlier)
    namer = judge and Namer([tactic.name for tactic in recipe.tactics], judge, len(folder.masks.space))
    taken = _take_steps(folder, recipe, namer, progress)
    folder.finish()
    return indexed(folder, [planned[:4] for planned in taken], progress)

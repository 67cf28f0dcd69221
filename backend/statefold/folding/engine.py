"""Applying a recipe to a space."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from statefold.errors import TooLargeError
from statefold.folding.folder import Folder
from statefold.folding.indexing import STEPS_SHARE, indexed
from statefold.folding.language import MAX_STEPS, Recipe, Repeat, Step
from statefold.folding.naming import Judge, Namer
from statefold.folding.result import Folding, Place
from statefold.folding.stepping import Turn
from statefold.folding.wording import moves_phrase, sentence, win_phrase
from statefold.outcomes import SIDES
from statefold.pieces.workshop import Workshop
from statefold.progress import Progress, silent
from statefold.spaces.parts import outline_of, source_on, space_on
from statefold.spaces.space import Space

MAX_OPEN_ENDED_STEPS = 2_000
"""The most that a recipe may take in repeats that could go on for ever."""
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


def _must_end(recipe: Recipe, index: int) -> bool:
    """Whether an item of a recipe is sure to end by itself: there are only so many moves to hide."""
    item = recipe.steps[index]
    steps = [step for step in item.repeat if not step.skip] if isinstance(item, Repeat) else []
    return all(recipe.patterns[name].always_hides for step in steps for name in step.patterns)


class _Run:
    """A recipe's steps, as they are taken."""

    def __init__(self, folder: Folder, recipe: Recipe, namer: Namer | None, progress: Progress):
        self._folder = folder
        self._recipe = recipe
        self._namer = namer
        self._progress = progress
        spaces = map(space_on, folder.workshop.desks())
        self._most_groups = sum(len(space.targets) + _SPARE_GROUPS_PER_NODE * len(space) for space in spaces)
        self._open_ended_steps = 0
        """How many were taken in earlier repeats that were not sure to end."""
        self.taken = [_UNFOLDED]

    def _unsettled(self, planned: _Planned) -> UnsettledError:
        return UnsettledError(
            f"The recipe {self._recipe.name!r} does not settle: it is still making groups at step {len(self.taken):,} "
            f"({planned.name}). Give its repeat a number of rounds, or make each pattern hide what it matches."
        )

    def _take(self, planned: _Planned) -> None:
        folder, step = self._folder, len(self.taken)
        if folder.group_count > self._most_groups:
            folder.catch_up()
        if folder.group_count > self._most_groups:
            raise self._unsettled(planned)
        self.taken.append(planned)
        if step > folder.step:
            workshop = folder.workshop
            workshop.tick = partial(self._progress, "folding", STEPS_SHARE * step / (step + 12), planned.name)
            workshop.tick()
            folder.take(planned.turn, workshop.tick)
        if self._namer:
            folder.catch_up()
            if step in folder.made:
                roots, labels = folder.groups_of(step)
                folder.set_groups(step, roots, self._namer.name(folder.masks, step, roots, labels))

    def _end_at_first_idle_round(self, rounds: list[range]) -> bool:
        """Forget the rounds after the first that changed nothing in view. Gives whether there was such a round."""
        folder = self._folder
        folder.catch_up()
        idle = next((each for each in rounds if folder.made.keys().isdisjoint(each)), None)
        if idle is not None and idle.stop < len(self.taken):
            del self.taken[idle.stop :]
            folder.go_back(idle.stop - 1)
        return idle is not None

    def take_item(self, index: int) -> bool:
        """Take a step of the recipe, or a repeat. Gives False if `MAX_STEPS` came first."""
        folder, taken = self._folder, self.taken
        first, must_end = len(taken), _must_end(self._recipe, index)
        rounds: list[range] = []
        reads_view = None
        for steps in _rounds(self._recipe, index, outline_of(folder.workshop)):
            after = len(taken) + len(steps)
            is_endless = not must_end and self._open_ended_steps + after - first > MAX_OPEN_ENDED_STEPS
            if is_endless or after - 1 > MAX_STEPS:
                if self._end_at_first_idle_round(rounds):
                    break
                if is_endless:
                    raise self._unsettled(steps[0])
                return False
            rounds.append(range(len(taken), after))
            for planned in steps:
                self._take(planned)
            # A round that makes no groups may still hide nodes, which only some patterns could tell.
            if reads_view is None:
                reads_view = any(each.reads_the_view for planned in steps for each in planned.turn.patterns.values())
            if reads_view or folder.is_far_ahead:
                folder.catch_up()
            if folder.made.keys().isdisjoint(rounds[-1]):
                break
        if len(rounds) > 1:
            self._end_at_first_idle_round(rounds)
        if not must_end:
            self._open_ended_steps += len(taken) - first
        return True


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
    run = _Run(folder, recipe, namer, progress)
    is_complete = all(run.take_item(index) for index in range(len(recipe.steps)))
    folder.catch_up()
    folder.finish()
    taken = run.taken[: max(folder.made, default=0) + 1]
    note = ""
    if not is_complete:
        note = (
            f"Folding stops after “{taken[-1].name}”, at the limit of {MAX_STEPS:,} steps. "
            "Whatever lies deeper is left unfolded, though every position's value is exact."
        )
        taken[-1] = taken[-1]._replace(assumes=f"{taken[-1].assumes} {note}".strip())
    return indexed(folder, [planned[:4] for planned in taken], note, progress)

"""Applying a recipe to a space."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from statefold.engine.folding.folder import Folder
from statefold.engine.folding.labels import Describer, LabelBook, endings_in
from statefold.engine.folding.language import MAX_STEPS, Recipe, Repeat, Step
from statefold.engine.folding.masks import Masks, Winners
from statefold.engine.folding.naming import Judge, Namer
from statefold.engine.folding.result import FoldingResult, Place, TakenStep
from statefold.engine.folding.stepping import StepGroups, StepRound
from statefold.engine.folding.whole import WholeFolder
from statefold.engine.folding.wording import moves_phrase, sentence, win_phrase
from statefold.engine.source import BoardColumns
from statefold.engine.space import SpaceGraph
from statefold.errors import TooLargeError
from statefold.outcomes import SIDES
from statefold.progress import Progress, silent

MAX_OPEN_ENDED_STEPS = 2_000
"""The most that a recipe may take in repeats that could go on for ever."""
_SPARE_GROUPS_PER_NODE = 16
_STEPS_SHARE = 0.8
"""Of the progress. The rest is for the indexes."""


class UnsettledError(TooLargeError):
    code = "unsettled"


class _Planned(NamedTuple):
    name: str
    assumes: str
    place: Place | None
    fingerprint: str
    turn: StepRound


_UNFOLDED = _Planned("Unfolded", "Any legal move may be played.", None, "", StepRound({}))


def why_whole(recipe: Recipe) -> str | None:
    """What in a recipe cannot fold a space a partition at a time, as the start of a sentence."""
    for name, pattern in recipe.used.items():
        if pattern.reads_the_view:
            return f"The pattern {name!r} is more than a leaf, absorb or mark over children, so it"
    return "A recipe that names tactics" if recipe.tactics else None


def _rounds(recipe: Recipe, index: int, space: SpaceGraph) -> Iterator[list[_Planned]]:
    """The steps of each round that one of a recipe's items may come to."""
    item = recipe.steps[index]
    written = {name: pattern.model_dump_json(exclude_defaults=True) for name, pattern in recipe.patterns.items()}
    if isinstance(item, Repeat):
        steps = item.repeat
        rounds = range(item.first_round, item.first_round + (item.rounds or MAX_STEPS + 1))
    else:
        steps = [item]
        rounds = range(item.round, item.round + 1)

    def planned(inner: int, step: Step, number: int) -> _Planned:
        values = {"round": str(number), "moves": moves_phrase(number), "win": win_phrase(number)}
        patterns = {name: recipe.patterns[name] for name in step.patterns}
        effect = repr([[(name, written[name]) for name in patterns], number, step.player, recipe.tactics])
        return _Planned(
            sentence(step.name, values),
            sentence(step.assumes, values),
            Place(index, inner, number),
            hashlib.sha256(effect.encode()).hexdigest()[:24],
            StepRound(patterns, number, step.player and SIDES.index(step.player)),
        )

    due = [(inner, step) for inner, step in enumerate(steps) if step.is_due(space.traits)]
    return ([planned(inner, step, number) for inner, step in due] for number in rounds)


def shared_steps(recipe: Recipe, space: SpaceGraph, earlier: FoldingResult) -> int:
    """How many of its first steps a recipe has in common with an earlier folding of the space."""
    shared = 0
    productive = set(np.unique(earlier.census.since).tolist())
    for index in range(len(recipe.steps)):
        for steps in _rounds(recipe, index, space):
            for planned in steps:
                if shared + 1 == len(earlier.steps) or planned.fingerprint != earlier.steps[shared + 1].fingerprint:
                    return shared
                shared += 1
            if productive.isdisjoint(range(shared - len(steps) + 1, shared + 1)):
                break
    return shared


def _resumed(
    space: SpaceGraph, source: BoardColumns, winners: Winners, recipe: Recipe, earlier: Iterable[FoldingResult]
) -> WholeFolder:
    candidates = [(shared_steps(recipe, space, folding), folding) for folding in earlier]
    shared, best = max(candidates, key=lambda pair: pair[0], default=(0, None))
    if not (best and shared):
        return WholeFolder(Masks.unfolded(space, source, winners, LabelBook(space, endings_in(space))))
    folder = WholeFolder(best.masks_at(space, source, winners, shared), shared)
    for step, roots, labels in best.made_until(shared):
        folder.set_groups(step, StepGroups(roots, labels))
    return folder


def _must_end(recipe: Recipe, index: int) -> bool:
    """Whether an item of a recipe is sure to end by itself: there are only so many moves to hide."""
    item = recipe.steps[index]
    steps = [step for step in item.repeat if not step.skip] if isinstance(item, Repeat) else []
    return all(recipe.patterns[name].always_hides for step in steps for name in step.patterns)


class _RecipeRun:
    """A recipe's steps, as they are taken."""

    def __init__(
        self, folder: Folder, space: SpaceGraph, recipe: Recipe, after_step: Callable[[int], None], progress: Progress
    ):
        self._folder = folder
        self._recipe = recipe
        self._space = space
        self._after_step = after_step
        self._progress = progress
        self._most_groups = folder.moves + _SPARE_GROUPS_PER_NODE * folder.nodes
        self._open_ended_steps = 0
        """How many were taken in earlier repeats that were not sure to end."""
        self.taken = [_UNFOLDED]

    def _unsettled(self, planned: _Planned) -> UnsettledError:
        return UnsettledError(
            f"The recipe {self._recipe.name!r} does not settle: it is still making groups at step {len(self.taken):,} "
            f"({planned.name}). Give its repeat a number of rounds, or make each pattern hide what it matches."
        )

    def _take(self, planned: _Planned) -> None:
        folder = self._folder
        step = len(self.taken)
        if folder.group_count > self._most_groups:
            folder.catch_up()
        if folder.group_count > self._most_groups:
            raise self._unsettled(planned)
        self.taken.append(planned)
        if step > folder.step:
            folder.tick = partial(self._progress, "folding", _STEPS_SHARE * step / (step + 12), planned.name)
            folder.tick()
            folder.take(planned.turn)
        self._after_step(step)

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
        folder = self._folder
        taken = self.taken
        first = len(taken)
        must_end = _must_end(self._recipe, index)
        rounds: list[range] = []
        reads_view = None
        for steps in _rounds(self._recipe, index, self._space):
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


def apply_recipe(
    folder: Folder,
    space: SpaceGraph,
    recipe: Recipe,
    progress: Progress,
    after_step: Callable[[int], None] = lambda _: None,
) -> FoldingResult:
    """Take the recipe's steps. Those at the end that change nothing are not listed.

    Only the kind of `space` is read, so it need have no nodes.
    """
    run = _RecipeRun(folder, space, recipe, after_step, progress)
    is_complete = all(run.take_item(index) for index in range(len(recipe.steps)))
    folder.catch_up()
    taken = run.taken[: max(folder.made, default=0) + 1]
    note = ""
    if not is_complete:
        note = (
            f"Folding stops after “{taken[-1].name}”, at the limit of {MAX_STEPS:,} steps. "
            "Whatever lies deeper is left unfolded, though every position's value is exact."
        )
        taken[-1] = taken[-1]._replace(assumes=f"{taken[-1].assumes} {note}".strip())

    folder.tick = partial(progress, "folding", _STEPS_SHARE, "Indexing the groups")
    folder.tick()
    used = folder.used_labels()
    renumbered = np.zeros(len(folder.book.labels), np.int32)
    renumbered[used] = np.arange(len(used))
    arrays = folder.index(len(taken), renumbered)._asdict()
    sizes = arrays.pop("sizes")
    steps = [
        TakenStep(step.name, step.assumes, step.place, step.fingerprint, {name: sizes[name][view] for name in sizes})
        for view, step in enumerate(taken)
    ]
    labels = [folder.book.labels[label] for label in used]
    return FoldingResult(steps=steps, labels=labels, outcomes=folder.book.outcomes[used], note=note, **arrays)


def fold_space(
    space: SpaceGraph,
    source: BoardColumns,
    winners: Winners,
    recipe: Recipe,
    *,
    earlier: Iterable[FoldingResult] = (),
    judge: Judge | None = None,
    describe: Describer | None = None,
    progress: Progress = silent,
) -> FoldingResult:
    """Fold a space that is held whole.

    Steps that one of its `earlier` foldings has already taken are not taken again. A recipe with tactics needs a
    `judge` of them, and shares no steps.
    """
    folder = _resumed(space, source, winners, recipe, [] if judge else earlier)
    folder.describe = describe
    if judge is None:
        return apply_recipe(folder, space, recipe, progress)
    namer = Namer([tactic.name for tactic in recipe.tactics], judge, len(space))

    def name_tactics(step: int) -> None:
        folder.catch_up()
        if step in folder.made:
            roots, labels = folder.groups_of(step)
            folder.set_groups(step, StepGroups(roots, namer.name(folder.masks, step, roots, labels)))

    return apply_recipe(folder, space, recipe, progress, name_tactics)

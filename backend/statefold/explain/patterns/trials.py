"""Trying a pattern on a view, without storing anything."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from statefold.engine.folding.conditions import Branch, NodeTest
from statefold.engine.folding.language import Pattern
from statefold.engine.folding.masks import NEVER, Masks
from statefold.engine.folding.matching import Matcher
from statefold.engine.folding.result import Size
from statefold.engine.folding.sizes import view_sizes
from statefold.engine.folding.stepping import StepRound
from statefold.engine.folding.subgraphs import Searcher
from statefold.engine.folding.whole import WholeFolder
from statefold.engine.positions import as_keys
from statefold.errors import BadInputError
from statefold.explain.patterns.sentences import Wording
from statefold.kernels import I32
from statefold.rules.drawing import BoardPicture
from statefold.views.folded import Folded
from statefold.views.pictures import MAX_NODES

PAGE = 24
_MOST_LABELS = 8


@dataclass(frozen=True)
class Effect:
    groups: int
    before: Size
    after: Size
    roots: I32
    """For a merge or contraction, the members."""
    masks: Masks
    labels: I32


@dataclass(frozen=True)
class Trial:
    groups: int
    before: Size
    after: Size
    real: bool
    """Whether the counts are of real positions, because the pattern needs them."""
    labels: list[str]
    lit: list[str]
    """The ids of the matching nodes: in a large view, of those that were asked about."""
    roots: int
    boards: list[BoardPicture]
    """A page of the roots, or of the members of merges and contractions."""


def effect_of(
    folded: Folded, step: int, name: str, pattern: Pattern, check: Callable[[], None], depth: int = 1
) -> Effect:
    """What a pattern does as the step after `step`. `depth` is the number of its round."""
    folded.check_step(step)
    masks, setting = folded.masks_at(step).copy(), folded.classes.symmetry
    folder = WholeFolder(masks, step)
    folder.tick = check
    folder.take(StepRound({name: pattern}, depth))
    folder.catch_up()
    made, (roots, labels) = bool(folder.made), folder.groups_of(step + 1)
    groups = int(masks.space.countings[setting].weights[roots].sum())
    if made and pattern.makes_nodes and masks.derived:
        roots = np.unique([member for node in roots.tolist() for member in masks.derived.members(node)]).astype(
            np.int32
        )
    before = folded.folding.steps[step].sizes[setting]
    after = view_sizes(masks, step + 2)[setting][-1] if made else before
    return Effect(groups, before, after, roots, masks, labels)


def try_pattern(
    folded: Folded,
    shown: Folded,
    step: int,
    name: str,
    pattern: Pattern,
    *,
    depth: int,
    among: Sequence[str],
    offset: int,
    check: Callable[[], None],
) -> Trial:
    """What the pattern would do as the next step. `shown` is the folding on the page, which differs from
    `folded` if only the pattern needs real positions."""
    effect, positions = effect_of(folded, step, name, pattern, check, depth), folded.positions
    if folded.size(step) <= MAX_NODES or folded is not shown:
        keys = positions.working.images(positions.keys[effect.roots]).ravel()
        lit = [
            board.notation
            for board in shown.positions.boards(np.unique(shown.positions.shown.canonical(keys))[:MAX_NODES])
        ]
    else:
        lit, matched = [], np.zeros(len(effect.masks.space), np.bool_)
        matched[effect.roots] = True
        for asked in among:
            with suppress(BadInputError):
                if (node := positions.find(asked)[1]) < len(matched) and matched[node]:
                    lit.append(asked)
    total, _, paged = folded.paged(effect.roots, offset, PAGE)
    boards = positions.boards(paged)
    known = effect.masks.book.labels
    labels = list(dict.fromkeys(known[label].text for label in np.unique(effect.labels).tolist()))
    if len(labels) > _MOST_LABELS:
        labels[_MOST_LABELS:] = [f"and {len(labels) - _MOST_LABELS:,} more"]
    return Trial(effect.groups, effect.before, effect.after, folded.classes.real, labels, lit, total, boards)


def _single_tests(test: NodeTest) -> Iterator[NodeTest]:
    for field in NodeTest.model_fields:
        value = getattr(test, field)
        if field == "all":
            yield from (single for part in value for single in _single_tests(part))
        elif isinstance(value, dict):
            yield from (NodeTest().model_copy(update={field: {name: item}}) for name, item in value.items())
        elif value != getattr(NodeTest(), field):
            yield NodeTest().model_copy(update={field: value})


def failures(folded: Folded, step: int, pattern: Pattern, position: str) -> list[str]:
    """Each test that a node fails as the pattern's root. Empty if it passes them all."""
    masks, wording = folded.masks_at(step), Wording(folded.game)
    node = folded.find(position, step)[1]
    if masks.hidden_at[node] != NEVER:
        return ["It is not in this view."]
    matcher, mover, found = Matcher(masks), int(masks.space.movers[node]), []
    for test in sorted(_single_tests(pattern.test), key=lambda single: len(single.branches)):
        if matcher.passes(test, as_keys(node).astype(np.int32))[0]:
            continue
        text = f"It must be a node that {wording.test(test)}."
        for name, branch in (test.moves | test.parents).items():
            count = len(matcher.ends(branch, node, mover, upward=bool(test.parents)))
            every = len(matcher.ends(Branch(), node, mover, upward=bool(test.parents)))
            needs = wording.test(test).removeprefix("has ")
            text = f"“{name}” needs {needs}, and " + (f"{count} of its {every} qualify." if every else "it has none.")
        found.append(text)
    if not any(Searcher(matcher).subgraphs(pattern, node)):
        found.append(f"It must be a node that {wording.figure(pattern)}.")
    return found

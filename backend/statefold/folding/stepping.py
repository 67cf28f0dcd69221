"""Taking one step: find every match in the view, collapse them together, drop what is cut off."""

from dataclasses import dataclass

import numpy as np

from statefold.arrays import spans
from statefold.folding.language import Pattern
from statefold.folding.masks import NEVER, Masks, look_up
from statefold.folding.matching import Matcher
from statefold.kernels import I32, U8


@dataclass(frozen=True)
class Made:
    """The groups that one pattern made in one step."""

    step: int
    roots: I32
    labels: I32
    holds_tree: bool


@dataclass(frozen=True)
class _Matches:
    name: str
    pattern: Pattern
    roots: I32
    variants: I32
    """An index into the pattern's variants, or one past them for none."""
    chosen: U8
    """The verdict, for every node, on whether a root holds its move there."""


def _find(masks: Masks, patterns: dict[str, Pattern], last_tried: dict[str, int]) -> list[_Matches]:
    matcher, taken, found = Matcher(masks), np.zeros(len(masks.space), np.bool_), []
    for name, pattern in patterns.items():
        roots = matcher.roots(pattern, last_tried.get(name, 0))
        roots = roots[~taken[roots]]
        if not len(roots):
            continue
        taken[roots] = True
        variants = np.full(len(roots), len(pattern.variants), np.int32)
        waiting = np.arange(len(roots))
        for index, variant in enumerate(pattern.variants.values()):
            passes = matcher.passes(variant.root, roots[waiting])
            variants[waiting[passes]] = index
            waiting = waiting[~passes]
        chosen = np.zeros(len(masks.space), np.uint8)
        for branch in pattern.held:
            chosen |= matcher.destinations(pattern.moves[branch])
        found.append(_Matches(name, pattern, roots, variants, chosen))
    return found


def _label(masks: Masks, matches: _Matches, found: U8, depth: int) -> I32:
    """Each match's label. Matches that agree in variant, mover and outcome share one."""
    codes = matches.variants << 9 | masks.space.movers[matches.roots].astype(np.int32) << 8 | found
    table = np.zeros((len(matches.pattern.variants) + 1) << 9, np.int32)
    variants = [*matches.pattern.variants, None]
    for code in np.flatnonzero(np.bincount(codes)).tolist():
        table[code] = masks.book.group(
            matches.name, matches.pattern, variants[code >> 9], depth=depth, mover=code >> 8 & 1, found=code & 255
        )
    return table.take(codes)


def take_step(
    masks: Masks, patterns: dict[str, Pattern], *, step: int, depth: int, last_tried: dict[str, int]
) -> list[Made]:
    """Apply the patterns to the view. Returns the groups made."""
    every = _find(masks, patterns, last_tried)
    outcomes = look_up(masks.book.outcomes, masks.labels)
    founds = [
        outcomes[m.roots]
        if m.pattern.kind == "mark"
        else masks.cut(m.roots, m.chosen, outcomes, step, every_move=m.pattern.kind == "leaf")
        for m in every
    ]
    if every:
        masks.drop_unreached(step)

    made = []
    for matches, all_found in zip(every, founds, strict=True):
        kept, found = matches, all_found
        if matches.pattern.outermost:
            reached = masks.hidden_at[matches.roots] == NEVER
            moves, _ = spans(masks.space.offsets, matches.roots[~reached])
            moves = moves[masks.cut_at[moves] == step]
            masks.cut_at[moves], masks.held[moves] = NEVER, False
            kept = _Matches(
                matches.name, matches.pattern, matches.roots[reached], matches.variants[reached], matches.chosen
            )
            found = all_found[reached]
        if len(kept.roots):
            labels = _label(masks, kept, found, depth)
            masks.relabel(kept.roots, labels, step)
            made.append(Made(step, kept.roots, labels, kept.pattern.holds_tree))
    return made

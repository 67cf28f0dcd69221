"""One step: find every match in the view, cut their moves together, and label them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from statefold.arrays import Numbering, among_sorted, picked
from statefold.engine.folding.cutting import BranchMoves, Held, cut_moves
from statefold.engine.folding.labels import LabelBook
from statefold.engine.folding.language import Pattern
from statefold.engine.folding.masks import EVERY_MOVE, Masks
from statefold.engine.folding.matching import Matcher
from statefold.engine.folding.subgraphs import Searcher
from statefold.kernels import I32, Out, kernel
from statefold.outcomes import WIN_BITS


@dataclass(frozen=True)
class StepRound:
    """A step as it comes to be taken."""

    patterns: Mapping[str, Pattern]
    round: int = 1
    player: int | None = None


class LabelKey(NamedTuple):
    """All that a match's label depends on."""

    pattern: int
    """Its place in the step."""
    variant: int
    mover: int
    outcomes: int
    """The union of those that it holds."""
    held_depth: int
    root_label: int
    """0 unless the pattern reads it."""
    branch_depths: tuple[int, ...]
    """Of each branch whose depth is read."""


class Matched(NamedTuple):
    roots: I32
    keys: I32
    """Each root's place in a list of `LabelKey`."""


class StepGroups(NamedTuple):
    """The groups that one step made."""

    roots: I32
    labels: I32


@dataclass(frozen=True)
class _PatternMatches:
    place: int
    pattern: Pattern
    roots: I32
    variants: I32
    """An index into the pattern's variants, or one past them for none."""
    branches: dict[str, BranchMoves]
    """Those that are held."""


def free_roots(searcher: Searcher, pattern: Pattern, turn: StepRound, taken: list[I32]) -> I32:
    """The pattern's matches whose roots no earlier pattern of the step has taken. It takes them."""
    roots = searcher.matcher.roots(pattern)
    for others in taken:
        roots = np.compress(~among_sorted(roots, others), roots)
    if turn.player is not None:
        roots = roots[searcher.matcher.masks.space.movers[roots] == turn.player]
    if pattern.loop or pattern.shape:
        roots = roots[searcher.matching(pattern, roots)]
    taken.append(roots)
    return roots


def _describe(matcher: Matcher, place: int, pattern: Pattern, roots: I32) -> _PatternMatches:
    variants = np.full(len(roots), len(pattern.variants), np.int32)
    for index, variant in reversed(list(enumerate(pattern.variants.values()))):
        passes = matcher.passes(variant.root, roots) if variant.root.model_fields_set else True
        variants += (index - variants) * passes
    branches = {
        name: BranchMoves(matcher.destinations(pattern.moves[name]), matcher.allowed(pattern.moves[name]))
        for name in pattern.held
    }
    return _PatternMatches(place, pattern, roots, variants, branches)


def _measured(pattern: Pattern) -> list[str]:
    return [name for name in pattern.held if pattern.mentions(f"{name}.depth")]


def _cut(masks: Masks, matches: _PatternMatches, step: int) -> tuple[Held, list[I32]]:
    """Returns what the roots hold, and the depths of the branches that are measured."""
    roots = matches.roots
    is_leaf = matches.pattern.kind == "leaf"
    held = Held.nothing(len(roots))
    if matches.pattern.kind == "mark":
        held.outcomes[:] = masks.book.outcomes[masks.labels[roots]]
        held.scores[:] = masks.book.depths[masks.labels[roots]] * (held.outcomes & WIN_BITS != 0)
    if is_leaf and not matches.branches:
        no_moves = BranchMoves(np.zeros(len(masks.labels), np.uint8), EVERY_MOVE)
        cut_moves(masks, roots, no_moves, step, held, every_move=True)
    depths = {
        name: cut_moves(masks, roots, branch, step, held, every_move=is_leaf)
        for name, branch in matches.branches.items()
    }
    return held, [depths[name] for name in _measured(matches.pattern)]


def _label_keys(masks: Masks, matches: _PatternMatches, held: Held, depths: list[I32]) -> tuple[list[LabelKey], I32]:
    """The different keys of the matches, and which each has."""
    roots = matches.roots
    movers = picked(masks.space.movers, roots)
    reads_label = matches.pattern.mentions("label", "caption")
    root_labels = masks.labels[roots] if reads_label else np.zeros(len(roots), np.uint8)
    held_depths = held.depths
    codes = matches.variants << 10 | movers.astype(np.int32) << 8 | held.outcomes
    for column in (held_depths, root_labels, *depths):
        if column.min() < column.max():
            codes = Numbering().add(codes.astype(np.int64) << 32 | column)
    which = np.empty_like(codes)
    columns = (matches.variants, movers, held.outcomes, held_depths, root_labels)
    keys = [
        LabelKey._make((matches.place, *(int(each[i]) for each in columns), tuple(int(each[i]) for each in depths)))
        for i in _number_codes(codes, which)
    ]
    return keys, which


@kernel
def _number_codes(codes: I32, numbers: Out[I32]) -> I32:
    """Number small codes in the order that they are first seen. Returns the first place of each."""
    known = np.full(codes.max() + 1, -1, np.int32)
    firsts = np.empty(len(known), np.int32)
    count = 0
    for i in range(len(codes)):
        code = np.uint32(codes[i])
        if known[code] < 0:
            known[code] = count
            firsts[count] = i
            count += 1
        numbers[i] = known[code]
    return firsts[:count]


def match_and_cut(matcher: Matcher, turn: StepRound, step: int) -> tuple[list[LabelKey], Matched]:
    """Cut the moves of every match. The roots keep their old labels until `relabel`."""
    searcher = Searcher(matcher)
    taken: list[I32] = []
    every = []
    for place, pattern in enumerate(turn.patterns.values()):
        roots = free_roots(searcher, pattern, turn, taken)
        if len(roots):
            every.append(_describe(matcher, place, pattern, roots))
    matcher.check()
    keys: list[LabelKey] = []
    places = [np.empty(0, np.int32)]
    for matches in every:
        own, which = _label_keys(matcher.masks, matches, *_cut(matcher.masks, matches, step))
        places.append(which + np.int32(len(keys)))
        keys += own
    return keys, Matched(np.concatenate([places[0], *taken]), np.concatenate(places))


def labels_for(book: LabelBook, turn: StepRound, keys: set[LabelKey]) -> dict[LabelKey, int]:
    """New labels are numbered in the order of their keys, so the result does not depend on how a space is cut."""
    patterns = list(turn.patterns.items())

    def label(key: LabelKey) -> int:
        name, pattern = patterns[key.pattern]
        return book.group(
            name,
            pattern,
            [*pattern.variants, None][key.variant],
            round_number=turn.round,
            mover=key.mover,
            found=key.outcomes,
            held_depth=key.held_depth if pattern.counts_depth else None,
            within=[book.labels[key.root_label]],
            deepest=dict(zip(_measured(pattern), key.branch_depths, strict=True)),
        )

    return {key: label(key) for key in sorted(keys)}


@kernel
def _give_labels(matched: Matched, table: I32, labels: Out[I32]) -> I32:
    roots, keys = matched
    given = np.empty(len(roots), np.int32)
    for i in range(len(roots)):
        labels[np.uint32(roots[i])] = given[i] = table[np.uint32(keys[i])]
    return given


def relabel(masks: Masks, matched: Matched, labels: list[int]) -> StepGroups:
    """Make groups of the matches. `labels` has one for each of their keys."""
    return StepGroups(matched.roots, _give_labels(matched, np.array(labels, np.int32), masks.labels))

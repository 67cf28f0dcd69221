"""A piece's part in one step: find every match in the view, cut their moves together, and label them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from statefold.arrays import among_sorted, picked
from statefold.folding.conditions import Branch
from statefold.folding.labels import LabelBook
from statefold.folding.language import Pattern
from statefold.folding.masks import EVERY_MOVE, NEVER, Held, Masks, masks_on
from statefold.folding.matching import Matcher, branch_key
from statefold.folding.subgraphs import Searcher
from statefold.kernels import I32, U8, Flags, Kernel, Out
from statefold.outcomes import WIN_BITS
from statefold.pieces.floods import chosen
from statefold.pieces.workshop import Desk

Sort = tuple[int, ...]
"""All that a match's label depends on: its pattern's place in the step, its variant, its mover, the outcomes that
it holds, their depth, its root's label if that is read, and the depth of each branch whose depth is read."""


@dataclass(frozen=True)
class Turn:
    """A step as it comes to be taken."""

    patterns: Mapping[str, Pattern]
    round: int = 1
    player: int | None = None


@dataclass(frozen=True)
class _Matches:
    place: int
    pattern: Pattern
    roots: I32
    variants: I32
    """An index into the pattern's variants, or one past them for none."""
    held: list[tuple[U8, Flags]]
    """For each held branch, the verdict on every node, and the moves that pass."""
    found: Held
    deepest: list[I32] = field(default_factory=list)


def made_name(step: int) -> str:
    """A desk keeps the `roots` and `labels` of a step's groups under this."""
    return f"made-{step}"


def free_roots(searcher: Searcher, pattern: Pattern, turn: Turn, taken: list[I32]) -> I32:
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


def _describe(matcher: Matcher, place: int, pattern: Pattern, roots: I32) -> _Matches:
    variants = np.full(len(roots), len(pattern.variants), np.int32)
    for index, variant in reversed(list(enumerate(pattern.variants.values()))):
        passes = matcher.passes(variant.root, roots) if variant.root.model_fields_set else True
        variants += (index - variants) * passes
    held = [(matcher.destinations(pattern.moves[b]), matcher.allowed(pattern.moves[b])) for b in pattern.held]
    masks = matcher.masks
    found = Held.nothing(len(roots))
    if pattern.kind == "mark":
        found.outcomes[:] = masks.book.outcomes[masks.labels[roots]]
        found.scores[:] = masks.book.depths[masks.labels[roots]] * (found.outcomes & WIN_BITS != 0)
    return _Matches(place, pattern, roots, variants, held, found)


def _measured(pattern: Pattern) -> list[str]:
    return [name for name in pattern.held if pattern.mentions(f"{name}.depth")]


def _cut(masks: Masks, matches: _Matches, step: int) -> None:
    leaf, measured = matches.pattern.kind == "leaf", _measured(matches.pattern)
    if leaf and not matches.held:
        masks.cut(
            matches.roots, np.zeros(len(masks.labels), np.uint8), EVERY_MOVE, step, matches.found, every_move=True
        )
    for name, branch in zip(matches.pattern.held, matches.held, strict=True):
        deepest = masks.cut(matches.roots, *branch, step, matches.found, every_move=leaf, measures=name in measured)
        if name in measured:
            matches.deepest.append(deepest)


@Kernel
def _number_sorts(first: int, numbers: Out[I32], codes: Out[I32], speakers: Out[I32]) -> int:
    """Replace each code with its sort's number, list a match of each sort, and count the sorts."""
    count = 0
    for i in range(len(codes)):
        code = np.uint32(codes[i])
        if numbers[code] < 0:
            numbers[code], speakers[count] = first + count, i
            count += 1
        codes[i] = numbers[code]
    return count


def _sorts(masks: Masks, matches: _Matches, first: int) -> tuple[list[Sort], I32]:
    """The different sorts of the matches, and which each is, counting from `first`."""
    roots, reads_label = matches.roots, matches.pattern.mentions("label", "caption")
    movers = picked(masks.space.movers, roots)
    worn = masks.labels[roots] if reads_label else np.zeros(len(roots), np.uint8)
    codes = matches.variants << 10 | movers.astype(np.int32) << 8 | matches.found.outcomes
    wide = (matches.found.depths, worn, *matches.deepest)
    for column in wide:
        if column.min() < column.max():
            codes = np.unique(codes.astype(np.int64) << 32 | column, return_inverse=True)[1].astype(np.int32)
    numbers, speakers = np.full((2, codes.max() + 1), -1, np.int32)
    count = _number_sorts(first, numbers, codes, speakers)
    columns = (matches.variants, movers, matches.found.outcomes, *wide)
    return [(matches.place, *(int(column[i]) for column in columns)) for i in speakers[:count]], codes


def label_of(book: LabelBook, turn: Turn, sort: Sort) -> int:
    place, variant, mover, found, held_depth, worn, *depths = sort
    name, pattern = list(turn.patterns.items())[place]
    return book.group(
        name,
        pattern,
        [*pattern.variants, None][variant],
        round_number=turn.round,
        mover=mover,
        found=found,
        held_depth=held_depth if pattern.counts_depth else None,
        within=[book.labels[worn]],
        deepest=dict(zip(_measured(pattern), depths, strict=True)),
    )


def _matcher(desk: Desk, book: LabelBook, far: Sequence[Branch]) -> Matcher:
    known = {branch_key(branch): desk.load(f"far-{i}")["values"] for i, branch in enumerate(far)}
    masks, check = masks_on(desk, book), desk.kept.get("check", lambda: None)
    if frontier := desk.kept.get("frontier"):
        return Matcher(masks, check, frontier.destinations, frontier.nodes)
    return Matcher(masks, check, known)


def judge_far(desk: Desk, book: LabelBook, far: Sequence[Branch]) -> None:
    """A task that settles which nodes and ghosts the last of these branches leads to."""
    *inner, branch = far
    matcher, name = _matcher(desk, book, inner), f"far-{len(inner)}"
    size = len(matcher.masks.space)
    if desk.fresh:
        desk.zeros(name, len(matcher.masks.labels), np.uint8)[:size] = matcher.verdicts(branch.to)[:size]
    passing = desk.edit(name)["values"]
    told = 0 if desk.fresh or desk.again else passing[:size].copy()
    for ghosts, verdicts in desk.letters("verdicts"):
        passing[ghosts] = verdicts
    matcher.spread(branch, passing)
    changed = chosen(passing[:size] != told)
    desk.tell_parents("verdicts", changed, passing[changed])


def match(desk: Desk, book: LabelBook, turn: Turn, step: int, far: Sequence[Branch]) -> list[Sort]:
    """A task that cuts the matches' moves, and gives their sorts. Their labels wait for `relabel`."""
    searcher = Searcher(_matcher(desk, book, far))
    masks, every = searcher.matcher.masks, list[_Matches]()
    if desk.again:
        undone = masks.cut_at == step
        masks.cut_at[undone], masks.held[undone] = NEVER, False
    taken = list[I32]()
    for place, pattern in enumerate(turn.patterns.values()):
        if len(roots := free_roots(searcher, pattern, turn, taken)):
            every.append(_describe(searcher.matcher, place, pattern, roots))
    searcher.matcher.check()
    sorts, which = list[Sort](), list[I32]()
    for matches in every:
        _cut(masks, matches, step)
        own, indices = _sorts(masks, matches, len(sorts))
        which.append(indices)
        sorts += own
    if every:
        desk.save("matched", roots=np.concatenate([matches.roots for matches in every]), sorts=np.concatenate(which))
    return sorts


@Kernel
def _give_labels(roots: I32, sorts: I32, table: I32, given: Out[I32], labels: Out[I32]) -> None:
    for i in range(len(roots)):
        labels[np.uint32(roots[i])] = given[i] = table[np.uint32(sorts[i])]


def relabel(desk: Desk, book: LabelBook, step: int, tables: Mapping[int, I32]) -> int:
    """A task that makes groups of the matches, and counts them. A piece's table has the label of each of its sorts."""
    masks, matched = masks_on(desk, book), desk.load("matched")
    roots, labels = matched["roots"], np.empty(len(matched["roots"]), np.int32)
    _give_labels(roots, matched["sorts"], tables[desk.number], labels, masks.labels)
    desk.save(made_name(step), roots=roots, labels=labels)
    desk.tell_parents("labels", roots, labels)
    return len(roots)

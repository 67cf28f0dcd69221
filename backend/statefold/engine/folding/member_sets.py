"""Finding the nodes that a merge or a contraction makes into one (Roberts 2010, 4.1, 4.2 and figure A-3)."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from statefold.arrays import offsets_of, placed, sort_by_bucket
from statefold.engine.folding.bisimulation import has_redundant_move
from statefold.engine.folding.conditions import Branch
from statefold.engine.folding.language import Contract, Merge, Pattern
from statefold.engine.folding.merge_keys import key_codes
from statefold.engine.folding.subgraphs import Searcher
from statefold.kernels import I32, I64, AnyArray
from statefold.searches import components

Links = tuple[AnyArray, AnyArray]


@dataclass(frozen=True)
class MemberSets:
    """One pattern's new nodes. The members of the ith are `members[offsets[i]:offsets[i + 1]]`."""

    name: str
    pattern: Pattern
    offsets: I64
    members: I64
    variants: I64
    """An index into the pattern's variants, or one past them for none."""
    parents: list[list[int]]
    """For a merge among children, the only nodes that lead to each."""

    def __len__(self) -> int:
        return len(self.variants)


def _merges(searcher: Searcher, merge: Merge, roots: I32) -> tuple[I64, I64]:
    """The sets of two or more roots that share the key, in order of their first members.

    Under bisimulation a root is also a set by itself if it has a move to hide, so that the view is the quotient.
    """
    _, firsts, classes, sizes = np.unique(
        key_codes(searcher, merge, roots), return_index=True, return_inverse=True, return_counts=True
    )
    is_member = sizes[classes] > 1
    if merge.is_bisimulation:
        is_member |= has_redundant_move(searcher.matcher.masks, roots, merge)
    shared = np.flatnonzero(is_member)
    first_members = firsts[classes[shared]]
    members = roots[shared[np.argsort(first_members, kind="stable")]]
    return offsets_of(np.unique(first_members, return_counts=True)[1]), members.astype(np.int64)


def _merges_among(
    searcher: Searcher, branch: Branch, merge: Merge, roots: list[int]
) -> list[tuple[list[int], list[int]]]:
    """The sets of two or more children that share the key, each with the roots that have just that set."""
    matcher = searcher.matcher
    children = {}
    for root in roots:
        children[root] = sorted(set(matcher.ends(branch, root, int(matcher.masks.space.movers[root]))))
        searcher.spend(1 + len(children[root]))
    every = sorted(set[int]().union(*children.values()))
    codes = dict(zip(every, key_codes(searcher, merge, np.array(every, np.int32)).tolist(), strict=True))
    parents = defaultdict(list)
    for root, own in children.items():
        alike = defaultdict(list)
        for child in own:
            alike[codes[child]].append(child)
        for members in alike.values():
            parents[tuple(members)].append(root)
    return [(list(members), found) for members, found in parents.items() if len(members) > 1]


def _branches(pattern: Pattern) -> list[tuple[Branch, bool]]:
    """The branches that a contraction takes, and whether each leads upward."""
    return [((pattern.moves | pattern.parents)[name], name in pattern.parents) for name in pattern.held]


def _covered(searcher: Searcher, branch: Branch, nodes: AnyArray, mover: int, upward: bool) -> Iterator[Links]:
    """Links from some nodes to all that `Searcher.reached` would give for each."""
    matcher = searcher.matcher
    arrived = matcher.destinations(Branch(to=branch.to)) >> mover & 1 == 1
    seen = np.zeros(len(arrived), np.bool_)
    while len(nodes):
        searcher.spend()
        sources, ends = matcher.links(branch, nodes, mover, upward=upward)
        yield sources, ends
        ends = np.unique(ends[~seen[ends]])
        seen[ends] = True
        nodes = ends[~arrived[ends]]
    for up, inner in ((False, branch.to.moves), (True, branch.to.parents)):
        for each in inner.values():
            yield from _covered(searcher, each, np.flatnonzero(seen & arrived), mover, up)


def _links_within_matches(searcher: Searcher, pattern: Pattern, roots: I32) -> Iterator[Links]:
    yield roots, roots
    movers = searcher.matcher.masks.space.movers[roots]
    for mover in np.unique(movers).tolist():
        own = roots[movers == mover]
        for branch, upward in _branches(pattern):
            yield from _covered(searcher, branch, own, mover, upward)
        if pattern.loop and pattern.loop.length.max is None:
            parts = searcher.components(pattern.loop, mover)
            members = np.flatnonzero(np.isin(parts, parts[own]))
            yield members, parts[members]
        elif pattern.loop or pattern.shape:
            for root in own.tolist():
                members = np.array(list(set[int]().union(*searcher.subgraphs(pattern, root))))
                yield members, np.full_like(members, root)


def _joined(searcher: Searcher, pattern: Pattern, roots: I32) -> tuple[I64, I64]:
    """The matches, with those that share a node made one. It takes time in proportion to the view."""
    size = len(searcher.matcher.masks.space)
    tails, heads = (np.concatenate(ends) for ends in zip(*_links_within_matches(searcher, pattern, roots), strict=True))
    offsets, places = sort_by_bucket(np.append(tails, heads).astype(np.int32), size)
    others = placed(np.append(heads, tails).astype(np.int32), places)
    members = np.flatnonzero(np.diff(offsets))
    parts = components(offsets, others, np.ones(len(others), np.bool_))[members]
    return offsets_of(np.unique(parts, return_counts=True)[1]), members[np.argsort(parts, kind="stable")]


def _contractions(searcher: Searcher, pattern: Pattern, roots: list[int]) -> list[list[int]]:
    matches = set[frozenset[int]]()
    for root in roots:
        mover = int(searcher.matcher.masks.space.movers[root])
        around = [searcher.reached(branch, root, mover, upward=upward) for branch, upward in _branches(pattern)]
        matches.update(frozenset(nodes).union(*around) for nodes in searcher.subgraphs(pattern, root))
    containing = defaultdict(list)
    for match in matches:
        for node in match:
            containing[node].append(match)

    def is_within_another(match: frozenset[int]) -> bool:
        rivals = min((containing[node] for node in match), key=len)
        searcher.spend(len(rivals))
        return any(match < other for other in rivals)

    return [sorted(match) for match in matches if not is_within_another(match)]


def find_member_sets(searcher: Searcher, name: str, pattern: Pattern, roots: I32) -> MemberSets:
    """The new nodes that a pattern calls for. Each takes the first variant that any member passes."""
    collapse = pattern.collapse
    parents = list[list[int]]()
    if isinstance(collapse, Contract) and collapse.join:
        offsets, members = _joined(searcher, pattern, roots)
    elif isinstance(collapse, Merge) and collapse.among is None:
        offsets, members = _merges(searcher, collapse, roots)
    else:
        searcher.spend(len(roots))
        if isinstance(collapse, Merge) and collapse.among:
            found = sorted(_merges_among(searcher, pattern.moves[collapse.among], collapse, roots.tolist()))
            parents = [own for _, own in found if own]
        else:
            found = sorted((members, []) for members in _contractions(searcher, pattern, roots.tolist()))
        offsets = offsets_of(np.array([len(own) for own, _ in found], np.int64))
        members = np.array([member for own, _ in found for member in own], np.int64)
    variants = np.full(len(offsets) - 1, len(pattern.variants))
    for index, finer in reversed(list(enumerate(pattern.variants.values()))):
        passing = searcher.matcher.passes(finer.root, members.astype(np.int32))
        variants[np.logical_or.reduceat(passing, offsets[:-1])] = index
    return MemberSets(name, pattern, offsets, members, variants, parents)

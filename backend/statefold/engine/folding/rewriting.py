"""Putting merged and contracted nodes in their members' place."""

import numpy as np

from statefold import outcomes
from statefold.arrays import common, offsets_of, spans
from statefold.engine.folding.bisimulation import actions_of
from statefold.engine.folding.derived import Derived, NewMoves
from statefold.engine.folding.labels import Describer, Shared
from statefold.engine.folding.language import Merge
from statefold.engine.folding.masks import NEVER, Era, Masks
from statefold.engine.folding.member_sets import MemberSets
from statefold.engine.folding.merge_keys import numbered
from statefold.engine.folding.refinement import SILENT
from statefold.engine.folding.view_graph import position_counts
from statefold.engine.folding.wording import SHARED_FIELDS
from statefold.kernels import I32, I64, AnyArray, Flags
from statefold.wording import counted

MOST_DESCRIBED = 1_000
"""The most nodes that a pattern may make in one step and still have what they share looked for."""


class _Relation:
    """Pairs of nodes."""

    def __init__(self, keys: AnyArray, values: AnyArray):
        order = np.argsort(keys, kind="stable")
        self._keys = keys[order]
        self._values = values[order]

    def of(self, keys: AnyArray) -> tuple[I64, I64]:
        """Each pair of these keys: its key's place among them, and its value."""
        firsts = np.searchsorted(self._keys, keys)
        counts = np.searchsorted(self._keys, keys, side="right") - firsts
        places = np.repeat(np.arange(len(keys)), counts)
        return places, self._values[np.arange(len(places)) + (firsts - offsets_of(counts)[:-1])[places]]

    def or_else(self, keys: AnyArray, others: AnyArray) -> tuple[I64, I64]:
        """The same, with a pair from `others` for each key that has none."""
        places, values = self.of(keys)
        lacking = np.flatnonzero(np.bincount(places, minlength=len(keys)) == 0)
        return np.append(places, lacking), np.append(values, others[lacking])


def _pairs(firsts: AnyArray, seconds: AnyArray) -> I64:
    pairs: I64 = firsts.astype(np.int64) << 32 | seconds
    return pairs


def _new_moves(
    masks: Masks, members: I64, news: I64, parents: list[list[int]], step: int, bisimulation: Merge | None
) -> tuple[NewMoves, I32]:
    """Cut the moves into members. Returns the moves that replace them, and the starts.

    `news` holds each member's new node, and `parents` the only nodes that lead to each new node, if there are any.
    Moves between two nodes become one, and those within a node vanish. With a `bisimulation`, there is a move for each
    action instead, and only the silent ones vanish.
    """
    space = masks.space
    first = len(masks.space)
    among = np.array(list(map(bool, parents)), np.bool_)[news - first]
    replacing = _Relation(members[~among], news[~among])
    links = [(p, m, new) for m, new in np.stack([members, news], 1)[among].tolist() for p in parents[new - first]]
    # Where two merges among one parent's children take the same child, the later has it.
    by_parent = {parent << 32 | member: new for parent, member, new in links}
    for_parent = _Relation(np.array(list(by_parent), np.int64), np.array(list(by_parent.values()), np.int64))

    touched, replaced = np.zeros((2, first), np.bool_)
    touched[members] = True
    replaced[members[~among]] = True
    moves, owners = spans(space.offsets, masks.visible)
    sources = masks.visible[owners]
    targets = space.targets[moves]
    affected = (masks.cut_at[moves] == NEVER) & (touched[sources] | touched[targets])
    moves = moves[affected]
    sources = sources[affected]
    targets = targets[affected]

    heads = targets.astype(np.int64)
    (places, merged) = for_parent.of(_pairs(sources, targets))
    heads[places] = merged
    masks.cut_at[moves[((heads != targets) | replaced[targets]) & ~replaced[sources]]] = step
    places, tails = _Relation(members, news).of(sources)
    staying = np.flatnonzero(~replaced[sources])
    places = np.append(places, staying)
    tails = np.append(tails, sources[staying])
    again, heads = replacing.or_else(heads[places], heads[places])
    places = places[again]
    tails = tails[again]

    def holds(groups: AnyArray, nodes: AnyArray) -> Flags:
        return np.isin(_pairs(groups, nodes), _pairs(news, members))

    sources = sources[places]
    targets = targets[places]
    inside = holds(tails, targets) & (holds(heads, sources) | (heads == targets))
    actions = actions_of(masks, moves, bisimulation)[places] if bisimulation else np.full(len(places), SILENT)
    kept = np.flatnonzero(~(inside & (actions == SILENT)) & ((tails != sources) | (heads != targets)))
    keys = _pairs(np.unique(_pairs(tails[kept], heads[kept]), return_inverse=True)[1], actions[kept])
    order = np.lexsort((places[kept], keys))
    kept = kept[order]
    _, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    added = NewMoves(tails[kept[firsts]], heads[kept[firsts]], counts, moves[places[kept]])

    starts = masks.eras[-1].starts_after(step)
    starts_now = np.unique(replacing.or_else(starts, starts)[1])
    return added, starts_now.astype(np.int32)


def _shared(masks: Masks, nodes: I32, describe: Describer | None) -> list[Shared]:
    """What each new node's positions share. Where nothing is found, or too many would be searched, their number."""
    assert masks.derived
    sizes = position_counts(masks)[nodes].tolist()
    found: list[Shared | None] = [None] * len(nodes)
    if describe and len(nodes) <= MOST_DESCRIBED:
        found = describe(list(map(masks.derived.real_nodes, nodes.tolist())))
    return [
        each or Shared(f"group of {counted(size, 'position')}", "") for each, size in zip(found, sizes, strict=True)
    ]


def _labels(masks: Masks, member_sets: MemberSets, nodes: I32, round_number: int, describe: Describer | None) -> I32:
    """Each new node's label. Those that agree in all that it reads share one."""
    known = list(masks.book.labels)
    movers = masks.space.movers[nodes]
    shared = _shared(masks, nodes, describe) if member_sets.pattern.mentions(*SHARED_FIELDS) else []
    offsets = member_sets.offsets
    own_labels = masks.labels[member_sets.members]
    packed = masks.book.outcomes[own_labels].astype(np.int64)
    agreed = common(packed & outcomes.RESULT_BITS, offsets, -1) >= 0
    found = np.where(agreed, np.bitwise_or.reduceat(packed, offsets[:-1]), outcomes.OPEN)
    words = [
        np.unique([getattr(each, field) for each in known], return_inverse=True)[1] for field in ("text", "caption")
    ]
    codes = (member_sets.variants << 2 | movers) << 8 | found
    depths = np.maximum.reduceat(masks.book.depths[own_labels], offsets[:-1])
    for column in (
        depths * (found & outcomes.WIN_BITS != 0),
        *(common(w[own_labels], offsets, len(known)) for w in words),
        *([numbered(shared)] if shared else []),
    ):
        codes = np.unique(codes, return_inverse=True)[1] << 32 | column
    _, firsts, sorts = np.unique(codes, return_index=True, return_inverse=True)
    table = np.empty(len(firsts), np.int32)
    for i in np.sort(firsts).tolist():
        table[sorts[i]] = masks.book.group(
            member_sets.name,
            member_sets.pattern,
            [*member_sets.pattern.variants, None][member_sets.variants[i]],
            round_number=round_number,
            mover=int(movers[i]),
            found=int(found[i]),
            held_depth=int(depths[i]),
            within=[known[label] for label in np.unique(own_labels[offsets[i] : offsets[i + 1]])],
            shared=shared[i] if shared else None,
        )
    return table[sorts]


def rewrite(
    masks: Masks, member_sets: list[MemberSets], *, step: int, round_number: int, describe: Describer | None = None
) -> tuple[I32, I32]:
    """Add a node for each set of members, in their place. Returns the new nodes and their labels.

    The caller must then update which nodes are hidden.
    """
    old = masks.derived or Derived.of(masks.space)
    first = len(masks.space)
    sizes = np.concatenate([np.diff(each.offsets) for each in member_sets])
    members = np.concatenate([each.members for each in member_sets])
    offsets = offsets_of(sizes)
    new = np.arange(first, first + len(sizes), dtype=np.int32)
    news = np.repeat(new.astype(np.int64), sizes)
    parents = [own for each in member_sets for own in each.parents or [[]] * len(each)]
    collapses = (each.pattern.collapse for each in member_sets)
    bisimulation = next((each for each in collapses if isinstance(each, Merge) and each.is_bisimulation), None)
    added, starts = _new_moves(masks, members, news, parents, step, bisimulation)

    boards = old.boards[members]
    shared = common(np.where(boards >= 0, masks.source.layouts[boards], -1), offsets, -1) >= 0
    memberships = NewMoves(news, members, np.zeros(len(members), np.int64), np.empty(0, np.int64))
    moves = NewMoves(*map(np.concatenate, zip(memberships, added, strict=True)))
    masks.derived, order = old.extended(step, offsets, members, np.where(shared, boards[offsets[:-1]], -1), moves)
    masks.space = masks.derived.space
    masks.trails.clear()
    is_membership = np.arange(len(moves.sources)) < len(members)
    masks.cut_at = np.append(masks.cut_at, np.where(is_membership, step, NEVER).astype(np.uint16))[order]
    masks.held = np.append(masks.held, is_membership)[order]

    masks.eras.append(Era.of(step, starts))
    of_patterns = zip(member_sets, np.split(new, np.cumsum(list(map(len, member_sets)))[:-1]), strict=True)
    labels = np.concatenate([_labels(masks, *pair, round_number, describe) for pair in of_patterns])
    masks.labels = np.append(masks.labels, labels)
    masks.hidden_at = np.append(masks.hidden_at, np.full(len(new), NEVER, np.uint16))
    return new, labels

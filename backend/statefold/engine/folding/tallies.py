"""One pass over the view that finds where a branch may hold, and settles most counts of those nodes' moves.

Masks that last from step to step keep a trail, so that a later pass visits only the parents of new destinations.
"""

from typing import NamedTuple

import numpy as np

from statefold.engine.folding.conditions import Branch, MoveTest, NodeTest
from statefold.engine.folding.masks import NEVER, MaskedGraph, Masks, Trail, prefetch_moves
from statefold.engine.space import Parents
from statefold.kernels import I32, I64, U8, Flags, Out, kernel, prefetch
from statefold.parallel import in_shares

_MOST = 15
_HITS, _OTHERS = np.divmod(np.arange(256), _MOST + 1)
_BLOCK = 256
_LONG_BLOCK = 2048
"""Even where few nodes are candidates, enough to fetch their moves well ahead."""
_MOST_TRAILS = 6
_ANYWHERE = NodeTest()
_ANY_MOVE = MoveTest()


class _Tallies(NamedTuple):
    """What a pass writes, for each node."""

    may_move: Out[Flags]
    candidates: Out[Flags]
    counts: Out[U8]


@kernel
def _flag_parents(
    parents: Parents, movers: U8, before: U8, passing: U8, start: int, stop: int, flags: Out[Flags]
) -> None:
    """Of the nodes from `start` to `stop`, flag the parents for whose mover one has become a destination."""
    offsets, sources, parents_movers = parents
    nodes = np.empty(_BLOCK, np.uint64)
    for block in range(start, stop, _BLOCK):
        first = np.uint64(block)
        end = np.uint64(min(block + _BLOCK, stop))
        any_new = np.uint8(0)
        for node in range(first, end):
            any_new |= passing[node] & ~before[node] & parents_movers[node]
        count = 0
        for node in range(first, end if any_new else first):
            nodes[np.uint64(count)] = node
            count += passing[node] & ~before[node] & parents_movers[node] != 0
        for i in range(count):
            prefetch(sources, offsets[nodes[i]])
        for i in range(count):
            node = nodes[i]
            new = passing[node] & ~before[node]
            for_all = not parents_movers[node] & ~new
            for entry in range(np.uint64(offsets[node]), np.uint64(offsets[node + np.uint64(1)])):
                parent = np.uint32(sources[entry])
                if for_all or new >> movers[parent] & 1:
                    flags[parent] = True


@kernel
def _tally(graph: MaskedGraph, passing: U8, start: int, stop: int, found: _Tallies) -> I32:
    """Tally the candidates from `start` to `stop`. Returns those that have a move to a destination."""
    offsets, targets, movers, _, _, cut_at, _ = graph
    may_move, candidates, counts = found
    nodes = np.empty(_LONG_BLOCK, np.int32)
    leading = np.empty(stop - start + 1, np.int32)
    lead = 0
    for block in range(start, stop, _LONG_BLOCK):
        first = np.uint64(block)
        end = np.uint64(min(block + _LONG_BLOCK, stop))
        left = count = 0
        for each in range(first, end):
            candidates[each] &= may_move[each]
            left += candidates[each]
        for each in range(first, end if left else first):
            nodes[np.uint64(count)] = each
            count += candidates[each]
        for i in range(count):
            prefetch_moves(offsets, targets, cut_at, nodes, i, count)
            node = np.uint64(nodes[i])
            mover_bit = 1 << movers[node]
            hits = visible = 0
            for move in range(np.uint64(offsets[node]), np.uint64(offsets[node + np.uint64(1)])):
                shown = int(cut_at[move] == NEVER)
                visible += shown
                hits += shown & (passing[np.uint32(targets[move])] & mover_bit != 0)
            may_move[node] = visible > 0
            candidates[node] = hits > 0
            counts[node] = min(hits, _MOST) << 4 | min(visible - hits, _MOST)
            leading[np.uint64(lead)] = node
            lead += hits > 0
    return leading[:lead]


@kernel
def _read(holds: Flags, counts: U8, nodes: I32, found: Out[Flags]) -> int:
    """Gives how many of the nodes have no tally, as those that were not visited do not."""
    missing = 0
    for i in range(len(nodes)):
        count = counts[np.uint32(nodes[i])]
        found[i] = holds[count]
        missing = missing + (count == 0)
    return missing


class Tally(NamedTuple):
    """Of the visible moves to a branch's destinations, as each node's own mover reads them."""

    branch: Branch
    leading: I32
    """The visible nodes that have such a move."""
    counts: U8
    """For each node, how many it has, above four bits for how many others. Both stop at `_MOST`."""

    def _moves_to(self, test: NodeTest) -> I64 | None:
        """How many moves each value of `counts` stands for."""
        if test == _ANYWHERE:
            return _HITS + _OTHERS
        if self.branch.repeat:
            return None
        if test.not_ == self.branch.to and test.model_fields_set == {"not_"}:
            return _OTHERS
        return _HITS if test == self.branch.to else None

    def answer(self, branch: Branch, nodes: I32) -> Flags | None:
        """Whether a branch holds at each node, if that can be told without reading the moves again."""
        moves = self._moves_to(branch.to)
        if branch.repeat or branch.move != _ANY_MOVE or moves is None:
            return None
        if branch.count == "all":
            holds = moves == _HITS + _OTHERS
        elif branch.count.min <= _MOST and (branch.count.max or 0) < _MOST:
            holds = branch.count.holds(moves)
        else:
            return None
        found = np.empty(len(nodes), np.bool_)
        return None if _read(holds, self.counts, nodes, found) else found


def _candidates(masks: Masks, key: str, passing: U8) -> Flags:
    """The nodes that may have a move to a destination."""
    space = masks.space
    trails = masks.trails
    if key in trails:
        before, flags = trails[key]
        parents = space.parents
        in_shares(len(space), lambda s: _flag_parents(parents, space.movers, before, passing, s.start, s.stop, flags))
    else:
        flags = np.ones(len(space), np.bool_)
    if key in trails or len(trails) < _MOST_TRAILS:
        trails[key] = Trail(passing, flags)
    return flags


def tally_moves(masks: Masks, branch: Branch, key: str, passing: U8) -> Tally:
    size = len(masks.space)
    found = _Tallies(masks.may_move, _candidates(masks, key, passing), np.zeros(size, np.uint8))
    leading = in_shares(size, lambda share: _tally(masks.graph, passing, share.start, share.stop, found))
    return Tally(branch, np.concatenate(leading), found.counts)

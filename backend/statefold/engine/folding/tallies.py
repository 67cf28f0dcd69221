"""One pass over the view that finds where a branch may hold, and settles most counts of those nodes' moves.

Masks that last from step to step keep a trail, so that a later pass visits only the parents of new destinations.
"""

from typing import NamedTuple

import numpy as np

from statefold.engine.folding.conditions import Branch, MoveTest, NodeTest
from statefold.engine.folding.masks import NEVER, Masks, Trail
from statefold.kernels import I32, I64, U8, U16, Flags, Out, kernel, prefetch
from statefold.parallel import in_shares

_MOST = 15
_HITS, _OTHERS = np.divmod(np.arange(256), _MOST + 1)
_BLOCK = 256
_LONG_BLOCK = 2048
"""Even where few nodes are suspects, enough to fetch their moves well ahead."""
_MOST_TRAILS = 6
_ANYWHERE, _ANY_MOVE = NodeTest(), MoveTest()


@kernel
def _suspect(
    before: U8, passing: U8, offsets: I32, movers_before: U8, parents: I32, movers: U8, suspects: Out[Flags]
) -> None:
    """Flag the parents for whose mover a node has become a destination."""
    nodes = np.empty(_BLOCK, np.uint64)
    for block in range(0, len(passing), _BLOCK):
        old, new, count, any_news = before[block : block + _BLOCK], passing[block : block + _BLOCK], 0, np.uint8(0)
        asking = movers_before[block : block + _BLOCK]
        for i in range(len(new)):
            any_news |= new[i] & ~old[i] & asking[i]
        for i in range(len(new) if any_news else 0):
            nodes[np.uint64(count)] = block + i
            count += new[i] & ~old[i] & asking[i] != 0
        for i in range(count):
            prefetch(parents, offsets[nodes[i]])
        for i in range(count):
            node = nodes[i]
            news = passing[node] & ~before[node]
            for_all = not movers_before[node] & ~news
            for entry in range(np.uint64(offsets[node]), np.uint64(offsets[node + np.uint64(1)])):
                parent = np.uint32(parents[entry])
                if for_all or news >> movers[parent] & 1:
                    suspects[parent] = True


@kernel
def _tally(
    offsets: I64, targets: I32, cut_at: U16, movers: U8, passing: U8, first: int, may_move: Out[Flags],
    suspects: Out[Flags], tallies: Out[U8], leading: Out[I32],
) -> int:  # fmt: skip
    nodes, found = np.empty(_LONG_BLOCK, np.uint32), 0
    for block in range(0, len(movers), _LONG_BLOCK):
        flags, moving = suspects[block : block + _LONG_BLOCK], may_move[block : block + _LONG_BLOCK]
        count = left = 0
        for i in range(len(flags)):
            flags[i] &= moving[i]
            left += flags[i]
        for i in range(len(flags) if left else 0):
            nodes[np.uint64(count)] = block + i
            count += flags[i]
        for i in range(count):
            prefetch(offsets, nodes[np.uint64(min(i + 24, count - 1))])
            soon = offsets[nodes[np.uint64(min(i + 12, count - 1))]]
            prefetch(targets, soon)
            prefetch(targets, soon + 7)
            prefetch(cut_at, soon)
            node, hits, visible = np.uint64(nodes[i]), 0, 0
            move, end, bit = np.uint64(offsets[node]), np.uint64(offsets[node + np.uint64(1)]), 1 << movers[node]
            while move < end:
                shown = int(cut_at[move] == NEVER)
                visible, hits = visible + shown, hits + (shown & (passing[np.uint32(targets[move])] & bit != 0))
                move += np.uint64(1)
            may_move[node], suspects[node] = visible > 0, hits > 0
            tallies[node] = min(hits, _MOST) << 4 | min(visible - hits, _MOST)
            leading[np.uint64(found)] = first + np.int64(node)
            found += hits > 0
    return found


@kernel
def _read(holds: Flags, counts: U8, nodes: I32, found: Out[Flags]) -> int:
    """Gives how many of the nodes have no tally, as those that were not visited do not."""
    missing = 0
    for i in range(len(nodes)):
        count = counts[np.uint32(nodes[i])]
        found[i], missing = holds[count], missing + (count == 0)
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
        if branch.repeat or branch.move != _ANY_MOVE or (moves := self._moves_to(branch.to)) is None:
            return None
        if branch.count == "all":
            holds = moves == _HITS + _OTHERS
        elif branch.count.min <= _MOST and (branch.count.max or 0) < _MOST:
            holds = branch.count.holds(moves)
        else:
            return None
        found = np.empty(len(nodes), np.bool_)
        return None if _read(holds, self.counts, nodes, found) else found


def _suspects(masks: Masks, key: str, passing: U8) -> Flags:
    """The nodes that may have a move to a destination."""
    space, trails = masks.space, masks.trails
    if key in trails:
        (before, suspects), (offsets, parents, movers_before) = trails[key], space.parents
        in_shares(
            len(space),
            lambda s: _suspect(
                before[s], passing[s], offsets[s.start : s.stop + 1], movers_before[s], parents, space.movers, suspects
            ),
        )
    else:
        suspects = np.ones(len(space), np.bool_)
    if key in trails or len(trails) < _MOST_TRAILS:
        trails[key] = Trail(passing, suspects)
    return suspects


def tally_moves(masks: Masks, branch: Branch, key: str, passing: U8) -> Tally:
    space, may_move, counts = masks.space, masks.may_move, np.zeros(len(masks.space), np.uint8)
    suspects = _suspects(masks, key, passing)

    def of_share(s: slice) -> I32:
        offsets, nodes = space.offsets[s.start : s.stop + 1], np.empty(s.stop - s.start + 1, np.int32)
        found = _tally(
            offsets, space.targets, masks.cut_at, space.movers[s], passing, s.start, may_move[s], suspects[s],
            counts[s], nodes,
        )  # fmt: skip
        return nodes[:found]

    return Tally(branch, np.concatenate(in_shares(len(space), of_share)), counts)

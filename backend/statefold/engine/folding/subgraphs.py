"""Finding the nodes of a match, one root at a time: loops, shapes, and the ends of branches."""

from collections.abc import Iterator

import numpy as np

from statefold.engine.folding.conditions import Branch, Loop, Shape
from statefold.engine.folding.language import Pattern
from statefold.engine.folding.masks import NEVER
from statefold.engine.folding.matching import Matcher
from statefold.errors import TooLargeError
from statefold.kernels import I32, U8, Flags
from statefold.searches import components

MAX_VISITS = 600_000
_COST_OF_A_ROW = 4

Link = frozenset[int]


class Searcher:
    """Holds one step's searches to a budget, since a loop or shape can take exponential time."""

    def __init__(self, matcher: Matcher):
        self.matcher = matcher
        self._masks = matcher.masks
        self._visits = 0
        # Not `functools.cache`, whose cycle would keep the masks in memory after the step.
        self._rows: dict[tuple[int, bool], dict[int, int]] = {}
        self._inner_links: dict[int, frozenset[Link]] = {}
        self._components: dict[tuple[str, int], I32] = {}

    def spend(self, visits: int = 1) -> None:
        if (self._visits + visits) >> 12 != self._visits >> 12:
            self.matcher.check()
        self._visits += visits
        if self._visits > MAX_VISITS:
            raise TooLargeError(
                f"Matching this pattern takes more than {MAX_VISITS:,} visits to nodes. "
                "Tighten its tests, shorten its loop, or use it on a smaller view."
            )

    def _children(self, node: int, upward: bool = False) -> dict[int, int]:
        """Each visible neighbour, with an entry that leads to it."""
        if (node, upward) not in self._rows:
            self.spend(_COST_OF_A_ROW)
            direction = self.matcher.up if upward else self.matcher.down
            row = range(direction.offsets[node], direction.offsets[node + 1])
            self._rows[node, upward] = {
                int(direction.ends[entry]): entry for entry in row if direction.cut_at[entry] == NEVER
            }
        return self._rows[node, upward]

    def _parents(self, node: int) -> dict[int, int]:
        return self._children(node, upward=True)

    def _links(self, real_moves: set[int]) -> frozenset[Link]:
        masks = self._masks
        self.spend(_COST_OF_A_ROW * len(real_moves))
        pairs = [
            (int(masks.space.offsets.searchsorted(move, "right")) - 1, int(masks.space.targets[move]))
            for move in real_moves
        ]
        return masks.source.links(pairs)

    def inner_links(self, node: int) -> frozenset[Link]:
        if node not in self._inner_links:
            derived = self._masks.derived
            moves = derived.real_inner_moves(node, self._masks.cut_at) if derived else set()
            self._inner_links[node] = self._links(moves)
        return self._inner_links[node]

    def _loop_links(self, path: list[int]) -> frozenset[Link]:
        derived = self._masks.derived
        moves = {self._children(node)[after] for node, after in zip(path, [*path[1:], path[0]], strict=True)}
        real = set[int]().union(*map(derived.real_moves, moves)) if derived else moves
        return self._links(real).union(*map(self.inner_links, path))

    def _loops(self, loop: Loop, root: int, mover: int) -> Iterator[list[int]]:
        return self._loops_along([root], loop, self.matcher.destinations(Branch(to=loop.through)), mover)

    def _loops_along(self, path: list[int], loop: Loop, passing: U8, mover: int) -> Iterator[list[int]]:
        for child in self._children(path[-1]) if passing[path[-1]] >> mover & 1 else ():
            self.spend()
            if child == path[0]:
                if len(path) in loop.length and (loop.links is None or len(self._loop_links(path)) in loop.links):
                    yield path
            elif child not in path and len(path) < (loop.length.max or 0):
                yield from self._loops_along([*path, child], loop, passing, mover)

    def components(self, loop: Loop, mover: int) -> I32:
        """For a loop of any length: the first node of each node's component, or -1 if that is no match."""
        key = (loop.model_dump_json(), mover)
        if key not in self._components:
            space = self._masks.space
            passing = self.matcher.destinations(Branch(to=loop.through)) >> mover & 1 == 1
            sources = np.repeat(np.arange(len(space)), np.diff(space.offsets))
            usable = (self._masks.cut_at == NEVER) & passing[space.targets] & (self._masks.hidden_at == NEVER)[sources]
            parts = components(space.offsets, space.targets, usable)
            _, firsts, sizes = np.unique(parts, return_index=True, return_counts=True)
            cyclic = sizes > 1
            cyclic[parts[sources[usable & (sources == space.targets)]]] = True
            self._components[key] = np.where(cyclic & (sizes >= loop.length.min), firsts, -1).astype(np.int32)[parts]
        return self._components[key]

    def matching(self, pattern: Pattern, roots: I32) -> Flags:
        """Whether each root lies on the pattern's loop or shape."""
        if pattern.loop and pattern.loop.length.max is None:
            movers = self._masks.space.movers[roots]
            found = np.zeros(len(roots), np.bool_)
            for mover in np.unique(movers).tolist():
                found |= (movers == mover) & (self.components(pattern.loop, mover)[roots] >= 0)
            return found
        self.spend(len(roots))
        return np.array([any(self.subgraphs(pattern, root)) for root in roots.tolist()], np.bool_)

    def _embeddings(self, shape: Shape, root: int, mover: int) -> Iterator[list[int]]:
        order = shape.joined_order()
        passing = [self.matcher.destinations(Branch(to=shape.nodes[name])) for name in order]
        moves = [(order.index(a), order.index(b)) for a, b in shape.moves]

        def extend(nodes: list[int]) -> Iterator[list[int]]:
            self.spend()
            last = len(nodes) - 1
            if not passing[last][nodes[last]] >> mover & 1:
                return
            if not all(nodes[b] in self._children(nodes[a]) for a, b in moves if max(a, b) == last):
                return
            if len(nodes) == len(order):
                yield nodes
                return
            a, b = next((a, b) for a, b in moves if max(a, b) == last + 1 and a != b)
            for node in self._children(nodes[a]) if a < b else self._parents(nodes[b]):
                if node not in nodes:
                    yield from extend([*nodes, node])

        return extend([root])

    def subgraphs(self, pattern: Pattern, root: int) -> Iterator[list[int]]:
        """The nodes of each loop or shape at a root. A pattern with neither has the root alone."""
        mover = int(self._masks.space.movers[root])
        if pattern.loop and pattern.loop.length.max is None:
            parts = self.components(pattern.loop, mover)
            self.spend(len(parts) // 64)
            return iter([np.flatnonzero(parts == parts[root]).tolist()])
        if pattern.loop:
            return self._loops(pattern.loop, root, mover)
        return self._embeddings(pattern.shape, root, mover) if pattern.shape else iter([[root]])

    def reached(self, branch: Branch, node: int, mover: int, *, upward: bool) -> set[int]:
        """The nodes that a branch covers: its ends, the whole of a repeat, and its own branches' nodes."""
        arrived = self.matcher.destinations(Branch(to=branch.to))
        along: set[int] = set()
        found = set[int]()
        waiting = [node]
        while waiting:
            self.spend(_COST_OF_A_ROW)
            for end in set(self.matcher.ends(branch, waiting.pop(), mover, upward=upward)) - along:
                along.add(end)
                if not arrived[end] >> mover & 1:
                    waiting.append(end)
                    continue
                for up, inner in ((False, branch.to.moves), (True, branch.to.parents)):
                    found.update(*(self.reached(each, end, mover, upward=up) for each in inner.values()))
        return along | found

"""Reading a folding that has merged or contracted nodes, as if those were positions too.

Such a folding is of real positions, so a node's number can serve as its key. A new node is named by
its first real member, `~` and its step, and then a count if several share those. Any other member finds it too.
"""

import re
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from statefold.arrays import spans
from statefold.engine.folding.derived import Derived
from statefold.engine.folding.masks import NEVER
from statefold.engine.folding.result import FoldingResult
from statefold.engine.positions import Moves, Positions, as_keys
from statefold.errors import NotFoundError, quoted
from statefold.kernels import I64, AnyArray
from statefold.rules.board import Motions
from statefold.rules.drawing import BoardPicture
from statefold.rules.symmetry import NO_SYMMETRY
from statefold.views.memo import Memo

_MOST_DRAWN = 8_000
_NEW_NAME = re.compile(r"(.*)~([0-9]{1,5})(?:\.([0-9]{1,7}))?")


class DerivedPositions(Positions):
    def __init__(self, real: Positions, folding: FoldingResult, derived: Derived):
        self.real = real
        self.classes = real.classes
        self.game = real.game
        self.solution = real.solution
        self.source = real.source
        self.space = derived.space
        self.keys = np.arange(len(derived.space))
        self.start = int(real.nodes(as_keys(real.start))[0])
        self.shown = self.working = NO_SYMMETRY
        self._folding = folding
        self._derived = derived
        self._drawn = Memo(entries=_MOST_DRAWN)

    def _members_by_step(self) -> Iterator[tuple[AnyArray, AnyArray]]:
        """For each step that made nodes, in order: their members, and the new node of each member."""
        for era in self._folding.eras[1:]:
            born = np.flatnonzero(self._derived.born_at == era.since)
            members, owners = self._derived.members_of(born)
            yield members, born[owners]

    @cached_property
    def _firsts(self) -> I64:
        """Each node's real member with the least key."""
        by_key = np.argsort(self.real.keys)
        ranks = np.append(np.argsort(by_key), np.full(len(self.space) - len(by_key), len(by_key)))
        for members, new_nodes in self._members_by_step():
            np.minimum.at(ranks, new_nodes, ranks[members])
        return by_key[ranks]

    @cached_property
    def _names(self) -> tuple[I64, I64]:
        """The new nodes in order of what they are named by, and that."""
        new = np.flatnonzero(self._derived.born_at)
        names = self._firsts[new] << 16 | self._derived.born_at[new]
        order = np.argsort(names, kind="stable")
        return new[order], names[order]

    def _namesakes(self, first: int, step: int) -> list[int]:
        """The nodes that a step made whose first real member is `first`."""
        nodes, names = self._names
        name = first << 16 | step
        found: list[int] = nodes[names.searchsorted(name) : names.searchsorted(name + 1)].tolist()
        return found

    def _draw(self, node: int) -> BoardPicture:
        """A new node shows the points that its members agree on, and ? on the rest."""
        first = int(self._firsts[node])
        step = int(self._derived.born_at[node])
        groups = self._folding.groups
        place = self._namesakes(first, step).index(node)
        own = self.board(first)
        mover = int(self.space.movers[node])
        name = f"{own.notation}~{step}" + (f".{place + 1}" if place else "")
        if not own.cells:
            others = len(self._derived.real_nodes(node)) - 1
            lines = (*own.lines[:1], f"and {others:,} more") if own.lines and others else own.lines
            return BoardPicture(name, "", mover, lines=lines)
        members = self.boards(as_keys(*self._derived.members(node)))
        if self._folding.labels[groups.labels[groups.offsets[node]]].mirrors:
            members = members[:1]
        cells = "".join(
            point[0] if len(set(point)) == 1 else "?" for point in zip(*(b.cells for b in members), strict=True)
        )
        return BoardPicture(
            name, cells, mover, members[0].hands if len({board.hands for board in members}) == 1 else (0, 0)
        )

    def _new_board(self, node: int) -> BoardPicture:
        return self._drawn.get(node, lambda: self._draw(node))

    def boards(self, keys: I64) -> list[BoardPicture]:
        real = iter(self.real.boards(self.real.keys[keys[keys < len(self.real.space)]]))
        return [next(real) if key < len(self.real.space) else self._new_board(key) for key in keys.tolist()]

    def motions(self, parents: I64, children: I64) -> Motions:
        real = np.maximum(parents, children) < len(self.real.space)
        columns = np.full((4, len(parents)), -1)
        columns[:, real] = self.real.motions(self.real.keys[parents[real]], self.real.keys[children[real]])
        return Motions(*columns)

    def move_names(self, parents: I64, children: I64) -> list[str]:
        real = np.maximum(parents, children) < len(self.real.space)
        names = iter(self.real.move_names(self.real.keys[parents[real]], self.real.keys[children[real]]))
        labels = iter(self._labels_of_added(parents[~real], children[~real]))
        return [next(names if is_real else labels) for is_real in real.tolist()]

    def _labels_of_added(self, parents: I64, children: I64) -> list[str]:
        """In an imported graph, the label of a move that each added one stands for. A game's have no name."""
        labels = [""] * len(parents)
        if self.game.imported and len(parents):
            moves, pairs = spans(self.space.offsets, parents)
            joins = self.space.targets[moves] == children[pairs]
            real, places = self._derived.real_origins(moves[joins])
            named, firsts = np.unique(pairs[joins][places], return_index=True)
            for pair, move in zip(named.tolist(), real[firsts].tolist(), strict=True):
                labels[pair] = self.source.actions.text(move)
        return labels

    def nodes(self, keys: I64) -> I64:
        return keys

    def find(self, text: str) -> tuple[int, int]:
        parts = _NEW_NAME.fullmatch(text)
        if not parts:
            node = self.real.find(text)[1]
            return node, node
        member = self.real.find(parts[1])[1]
        step = int(parts[2])
        namesakes = (self._namesakes(member, step) or self._holding(member, step)) if 0 < step < NEVER else []
        place = int(parts[3] or 1) - 1
        if not 0 <= place < len(namesakes):
            raise NotFoundError(f"Step {int(parts[2])} made no node called {quoted(text)}.")
        return namesakes[place], namesakes[place]

    def _holding(self, member: int, step: int) -> list[int]:
        """The nodes that a step made of a real one, however deep within them."""
        holds = np.arange(len(self.space)) == member
        for members, new_nodes in self._members_by_step():
            holds[new_nodes[holds[members]]] = True
        found: list[int] = np.flatnonzero(holds & (self._derived.born_at == step)).tolist()
        return found

    def edges(self, keys: I64, nodes: AnyArray) -> Moves:
        indices, owners = spans(self.space.offsets, nodes)
        return Moves(owners, indices, self.space.targets[indices].astype(np.int64), self.space.targets[indices])

    def moves(self, keys: I64, nodes: AnyArray) -> Moves:
        edges = self.edges(keys, nodes)
        return Moves(*(column[self._derived.added_at[edges.indices] == 0] for column in edges))

"""Evaluating a pattern's tests on many nodes at once.

A test may name players relative to the root's mover, so its verdict on a node has three bits: bit p
says whether it holds when player p moves at the root, and the last, when the root has no one mover.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, reduce
from operator import and_
from typing import NamedTuple

import numpy as np

from statefold.arrays import placed, sort_by_bucket, spans
from statefold.engine.folding.conditions import Branch, NodeTest
from statefold.engine.folding.derived import NOBODY
from statefold.engine.folding.labels import Label, player_index
from statefold.engine.folding.language import Pattern
from statefold.engine.folding.loops import (
    ALL_MOVES,
    ALWAYS,
    NO_LIMIT,
    CountTest,
    count_moves,
    look_up,
    read_for_movers,
    spread_back,
)
from statefold.engine.folding.masks import EVERY_MOVE, NEVER, Masks
from statefold.engine.folding.tallies import Tally, tally_moves
from statefold.engine.solver import VALUES
from statefold.errors import no_such
from statefold.kernels import I32, I64, U8, U16, AnyArray, Flags
from statefold.outcomes import SIDES
from statefold.parallel import in_shares

_MOVERS = (0, 1, NOBODY)
_LABEL_FIELDS = {"winner", "drawn", "pattern", "variant", "win_kind", "depth", "tactic"}
_ANYTHING = NodeTest()
_HAS_MOVES = Branch()


def _label_passes(test: NodeTest, label: Label, mover: int) -> bool:
    winner = None if test.winner is None else player_index(test.winner, mover)
    return (
        (test.winner is None or (winner is not None and label.outcome == SIDES[winner]))
        and test.drawn in (None, label.outcome == "draw")
        and test.pattern in (None, label.pattern)
        and test.variant in (None, label.variant)
        and test.win_kind in (None, label.win_kind)
        and test.tactic in (None, label.tactic, label.leads_to)
        and (test.depth is None or (label.depth is not None and label.depth in test.depth))
    )


def _reads_labels_alone(test: NodeTest) -> bool:
    others = test.model_fields_set - _LABEL_FIELDS - {"all", "any", "not_"}
    is_unset = (getattr(test, field) == getattr(_ANYTHING, field) for field in others)
    return all(is_unset) and all(map(_reads_labels_alone, test.parts))


def _holds(test: NodeTest, label: Label, mover: int) -> bool:
    """For a test that reads labels alone."""
    return (
        _label_passes(test, label, mover)
        and all(_holds(part, label, mover) for part in test.all)
        and (not test.any or any(_holds(part, label, mover) for part in test.any))
        and not (test.not_ and _holds(test.not_, label, mover))
    )


def branch_key(branch: Branch, upward: bool = False) -> str:
    """Equal for branches that lead to the same nodes."""
    return (branch if branch.repeat else branch.to).model_dump_json() + "up" * (upward and branch.repeat)


def far_branches(patterns: Iterable[Pattern]) -> list[Branch]:
    """The branches that the labels of a node's children do not settle, each after those within it."""
    tests = [test for pattern in patterns for test in pattern.tests()]
    every = (branch for test in reversed(tests) for branch in test.moves.values())
    return list({branch_key(b): b for b in every if b.repeat or not _reads_labels_alone(b.to)}.values())


class Direction(NamedTuple):
    """The moves out of each node, or into it."""

    offsets: I64
    ends: I32
    cut_at: U16
    moves: I32 | None = None
    """Each entry's move, if that is not its own index."""


class Frontier(NamedTuple):
    """The only nodes that can match in a step."""

    nodes: I32
    """Ascending."""
    destinations: Mapping[str, U8]
    """Of the step's branches, by their keys."""


class Matcher:
    """Answers for one view. It must not be asked again once the masks have changed."""

    def __init__(
        self,
        masks: Masks,
        check: Callable[[], None] = lambda: None,
        far: Mapping[str, U8] = {},
        among: I32 | None = None,
    ):
        """`check` is called between long loops, and may raise to abandon the work.

        `far` has the destinations of any branches that are known, by their keys. Roots are sought only `among`
        some visible nodes, if those are given.
        """
        self.masks = masks
        self.check = check
        self.down = Direction(masks.space.offsets, masks.space.targets, masks.cut_at)
        self._space = masks.space
        self._destinations = dict(far)
        self._among = among
        self._tallies: dict[str, Tally] = {}
        self._allowed: dict[tuple[str, bool], Flags] = {}

    @cached_property
    def up(self) -> Direction:
        space = self._space
        masks = self.masks
        offsets, places = sort_by_bucket(space.targets, len(space))
        sources = np.repeat(np.arange(len(space), dtype=np.int32), np.diff(space.offsets))
        cut_at = np.minimum(masks.cut_at, masks.hidden_at[sources])
        moves = np.arange(len(places), dtype=np.int32)
        return Direction(offsets, placed(sources, places), placed(cut_at, places), placed(moves, places))

    def roots(self, pattern: Pattern) -> I32:
        """The visible nodes that pass the pattern's test, in ascending order."""
        needed = next((b for b in pattern.moves.values() if b.count == "all" or b.count.min), None)
        nodes = self._among
        if nodes is None:
            nodes = self._leading_to(needed) if needed else self.masks.visible
        if pattern.root != _ANYTHING:
            nodes = np.compress(self.passes(pattern.root, nodes), nodes)
        for upward, branches in ((False, pattern.moves), (True, pattern.parents)):
            for branch in branches.values():
                holds = self._has(branch, nodes, upward=upward)
                if not holds.all():
                    nodes = np.compress(holds, nodes)
        return nodes

    def _for_movers(self, verdicts: U8, roots: I32) -> Flags:
        holds = np.empty(len(roots), np.bool_)
        read_for_movers(verdicts, self._space.movers, roots, holds)
        return holds

    def passes(self, test: NodeTest, roots: I32) -> Flags:
        """Whether each root passes the test, with players relative to its own mover."""
        if test.moves and test.model_fields_set == {"moves"}:
            return reduce(and_, (self._has(branch, roots) for branch in test.moves.values()))
        return self._for_movers(self.verdicts(test, roots), roots)

    def _has(self, branch: Branch, roots: I32, *, upward: bool = False) -> Flags:
        for tally in () if upward else self._tallies.values():
            holds = tally.answer(branch, roots)
            if holds is not None:
                return holds
        return self._for_movers(self._counted(branch, self.destinations(branch, upward=upward), roots, upward), roots)

    def _leading_to(self, branch: Branch) -> I32:
        """The visible nodes with a visible move to one of the branch's destinations."""
        key = branch_key(branch)
        if key not in self._tallies:
            self._tallies[key] = tally_moves(self.masks, branch, key, self.destinations(branch))
        return self._tallies[key].leading

    def allowed(self, branch: Branch, *, upward: bool = False) -> Flags:
        """Whether each entry of that direction passes the branch's test on the move."""
        test = branch.move
        masks = self.masks
        if test.captures is None and not test.where:
            return EVERY_MOVE
        key = (test.model_dump_json(), upward)
        if key not in self._allowed:
            parts = [masks.of_moves(masks.source.moves_where(*item)) for item in test.where.items()]
            if test.captures is not None:
                parts.append(masks.of_moves(masks.source.captures) == test.captures)
            flags = np.logical_and.reduce(parts)
            self._allowed[key] = flags[self.up.moves] if upward else flags
        return self._allowed[key]

    def destinations(self, branch: Branch, *, upward: bool = False) -> U8:
        """For every node, the verdict on whether a move to it (or from it) belongs to the branch."""
        key = branch_key(branch, upward)
        if key not in self._destinations:
            test = branch.to
            if test.not_ and test.model_fields_set == {"not_"} and _reads_labels_alone(test):
                self._destinations[key] = self.destinations(Branch(to=test.not_)) ^ np.uint8(ALWAYS)
            else:
                self._destinations[key] = self.verdicts(test)
            self.spread(branch, self._destinations[key], upward=upward)
        return self._destinations[key]

    def links(self, branch: Branch, nodes: AnyArray, mover: int, *, upward: bool = False) -> tuple[AnyArray, I32]:
        """Some nodes' moves in a branch: for each, the node, and the move's other end."""
        direction = self.up if upward else self.down
        passing = self.destinations(branch, upward=upward)
        entries, owners = spans(direction.offsets, nodes)
        chosen = (direction.cut_at[entries] == NEVER) & (passing[direction.ends[entries]] >> mover & 1 == 1)
        allowed = self.allowed(branch, upward=upward)
        if len(allowed):
            chosen &= allowed[entries]
        return nodes[owners[chosen]], direction.ends[entries[chosen]]

    def ends(self, branch: Branch, node: int, mover: int, *, upward: bool = False) -> list[int]:
        """The other end of each of one node's moves in a branch."""
        found: list[int] = self.links(branch, np.array([node]), mover, upward=upward)[1].tolist()
        return found

    def verdicts(self, test: NodeTest, nodes: I32 | None = None) -> U8:
        """The verdict on the given nodes, or on every node: also on targets outside the space, if labels are enough."""
        self.check()
        if _reads_labels_alone(test):
            return self._of_labels(test, _holds, self.masks.labels if nodes is None else self.masks.labels.take(nodes))
        verdicts = self._own_verdicts(test, nodes)
        if test.branches or test.leaf is not None:
            every = np.arange(len(self._space), dtype=np.int32) if nodes is None else nodes
            for upward, branches in ((False, test.moves), (True, test.parents)):
                for branch in branches.values():
                    verdicts &= self._counted(branch, self.destinations(branch, upward=upward), every, upward)
            if test.leaf is not None:
                moving = self._counted(_HAS_MOVES, self.destinations(_HAS_MOVES), every, False)
                verdicts &= ~moving if test.leaf else moving
        for part in test.all:
            verdicts &= self.verdicts(part, nodes)[: len(verdicts)]
        if test.any:
            verdicts &= np.bitwise_or.reduce([self.verdicts(part, nodes)[: len(verdicts)] for part in test.any])
        if test.not_ is not None:
            verdicts &= ~self.verdicts(test.not_, nodes)[: len(verdicts)]
        return verdicts

    def _of_labels(self, test: NodeTest, passes: Callable[[NodeTest, Label, int], bool], labels: I32) -> U8:
        table = self.masks.book.verdicts(
            passes.__name__ + test.model_dump_json(exclude_defaults=True),
            lambda label: sum(passes(test, label, mover) << mover for mover in _MOVERS),
        )
        if table.min() == table.max():
            return np.full(len(labels), table[0])
        verdicts = np.empty(len(labels), np.uint8)
        in_shares(len(labels), lambda s: look_up(table, labels[s], verdicts[s]))
        return verdicts

    def _own_verdicts(self, test: NodeTest, nodes: I32 | None) -> U8:
        """The part of a test that reads the node alone."""
        masks = self.masks
        which = slice(len(self._space)) if nodes is None else nodes
        if any(getattr(test, field) is not None for field in _LABEL_FIELDS):
            verdicts = self._of_labels(test, _label_passes, masks.labels[which])
        else:
            verdicts = np.full(len(self._space) if nodes is None else len(nodes), ALWAYS, np.uint8)

        def narrow(players: list[int | None], holds: Callable[[int], Flags]) -> None:
            """`players` says whom the test means for each mover at the root."""
            for mover, player in zip(_MOVERS, players, strict=True):
                failing = True if player is None else ~holds(player)[which]
                np.bitwise_and(verdicts, ALWAYS ^ 1 << mover, out=verdicts, where=failing)

        if test.mover:
            narrow([player_index(test.mover, mover) for mover in _MOVERS], lambda player: self._space.movers == player)
        for named, numbers in test.pieces.items():
            counts = [masks.of_boards(numbers.holds(masks.source.piece_counts(player))) for player in (0, 1)]
            narrow([player_index(named, mover) for mover in _MOVERS], counts.__getitem__)
        if board := test.board:
            narrow(
                [0, 1, None], lambda player: masks.of_boards(masks.source.fitting(board.cells, player, board.symmetric))
            )
        if concept := test.concept:
            narrow([0, 1, None], lambda player: masks.of_boards(masks.source.showing(concept, player)))
        if test.value:
            verdicts *= masks.values[which] == VALUES.index(test.value)
        for name, value in test.where.items():
            if name not in self._space.attributes:
                raise no_such("attribute", name, self._space.attributes)
            verdicts *= self._space.attributes[name].equals(value)[which]
        return verdicts

    def _count_test(self, branch: Branch, upward: bool) -> CountTest:
        offsets, ends, cut_at, _ = self.up if upward else self.down
        allowed = self.allowed(branch, upward=upward)
        if branch.count == "all":
            return CountTest(offsets, ends, cut_at, allowed, ALL_MOVES, NO_LIMIT)
        most = NO_LIMIT if branch.count.max is None else branch.count.max
        return CountTest(offsets, ends, cut_at, allowed, branch.count.min, most)

    def _counted(self, branch: Branch, passing: U8, nodes: I32, upward: bool) -> U8:
        test = self._count_test(branch, upward)
        verdicts = np.empty(len(nodes), np.uint8)
        in_shares(len(nodes), lambda share: count_moves(test, passing, nodes[share], verdicts[share]))
        return verdicts

    def spread(self, branch: Branch, passing: U8, *, upward: bool = False) -> None:
        """Add the nodes where a branch holds, if it repeats."""
        if not branch.repeat:
            return
        space = self._space
        visible = self.masks.visible
        through = self.verdicts(branch.through)[: len(space)]
        through *= self.masks.hidden_at == NEVER
        firsts = visible[self._counted(branch, passing, visible, upward) & through[visible] & ~passing[visible] != 0]
        if len(firsts):
            back = (space.offsets.astype(np.int32), space.targets) if upward else space.parents[:2]
            spread_back(self._count_test(branch, upward), *back, through, firsts, passing)

"""Where a repeated step can find new matches, so that a deep space costs what changes in it, not its size each round.

A pattern that reads only its root and its children's labels can come to match a node only if that node or a child
has been relabelled since the pattern was last applied. Those nodes are the step's frontier.
"""

from dataclasses import dataclass

import numpy as np

from statefold.arrays import distinct, spans
from statefold.engine.folding.conditions import Branch, NodeTest
from statefold.engine.folding.masks import NEVER, Masks
from statefold.engine.folding.matching import Frontier, Matcher, branch_key, far_branches
from statefold.engine.folding.stepping import StepRound
from statefold.kernels import I32, U8

_FEW_NODES = 16
_NODES_FOR_A_CHANGE = 128
"""With more than a few changes, and more than one in so many nodes, a pass over the whole view is quicker."""


@dataclass
class _Repeated:
    """A step that can be confined to its frontier."""

    branches: dict[str, Branch]
    """Those that it reads, by their keys."""
    first_move: Branch | None
    """If its matches are the nodes where one branch repeats: the same branch, for a single move."""
    step: int | None = None
    """When it was last taken."""


def _plan(turn: StepRound) -> _Repeated | None:
    patterns = list(turn.patterns.values())
    if any(pattern.reads_the_view for pattern in patterns):
        return None
    far = far_branches(patterns)
    if not far:
        branches = [branch for pattern in patterns for test in pattern.tests() for branch in test.branches]
        return _Repeated({branch_key(branch): branch for branch in branches}, None)
    pattern = patterns[0]
    if len(patterns) > 1 or turn.player is not None or pattern.root != NodeTest() or len(pattern.moves) != 1:
        return None
    (branch,) = pattern.moves.values()
    first_move = Branch(to=branch.to, count=branch.count, move=branch.move)
    # A test of the mover is judged for each root's own, so a node's branch could hold for an ancestor alone.
    names_players = branch.to.model_fields_set != {"drawn"}
    return None if names_players else _Repeated({branch_key(first_move): first_move}, first_move)


class FrontierTracker:
    """Follows the steps that are taken on a whole space."""

    def __init__(self) -> None:
        self._plans: dict[tuple[tuple[str, ...], int | None], _Repeated | None] = {}
        self._relabelled: dict[int, I32] = {}
        """The roots of each step since the last one that changed too many."""
        self._known_since = 0
        self._destinations: dict[str, tuple[int, U8]] = {}
        """For each branch: a step, and its verdict on every node before that step."""

    def record(self, masks: Masks, step: int, roots: I32) -> None:
        """Note the nodes that a step has relabelled."""
        if len(roots) > max(_FEW_NODES, len(masks.space) // _NODES_FOR_A_CHANGE):
            self.forget(step)
        else:
            self._relabelled[step] = roots

    def forget(self, step: int) -> None:
        """Take it that any node may have changed, up to this step."""
        self._known_since = step + 1
        self._relabelled.clear()
        self._destinations.clear()

    def _changed_since(self, first: int, step: int) -> I32:
        parts = [self._relabelled[each] for each in range(first, step) if each in self._relabelled]
        return np.concatenate([np.empty(0, np.int32), *parts])

    def _verdicts(self, matcher: Matcher, key: str, branch: Branch, step: int) -> U8:
        if key in self._destinations:
            since, verdicts = self._destinations[key]
            changed = self._changed_since(since, step)
            verdicts[changed] = matcher.verdicts(branch.to, changed)
        else:
            verdicts = matcher.verdicts(branch.to)
        self._destinations[key] = step, verdicts
        return verdicts

    def frontier(self, masks: Masks, turn: StepRound, step: int) -> Frontier | None:
        """The frontier of a step that is about to be taken, or None if it must search the whole view."""
        name = tuple(turn.patterns), turn.player
        if name not in self._plans:
            self._plans[name] = _plan(turn)
        plan = self._plans[name]
        if plan is None:
            return None
        last = plan.step
        plan.step = step
        if last is None or not self._known_since <= last < step:
            return None

        changed = self._changed_since(last, step)
        offsets, parents, _ = masks.space.parents
        nodes = distinct(np.concatenate([changed, parents[spans(offsets, changed)[0]]]))
        nodes = nodes[masks.hidden_at[nodes] == NEVER]
        matcher = Matcher(masks)
        known = {key: self._verdicts(matcher, key, branch, step) for key, branch in plan.branches.items()}
        if plan.first_move is None:
            return Frontier(nodes, known)
        # A new path may be of any length, but it ends in a move of the frontier.
        ends_a_path = Matcher(masks, far=known).passes(NodeTest(moves={"first": plan.first_move}), nodes)
        return None if ends_a_path.any() else Frontier(nodes[:0], {})

"""Patterns made from the view itself: from an example, or from its most frequent shapes."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import networkx as nx
import numpy as np

from statefold.arrays import spans
from statefold.engine.folding.conditions import MAX_SHAPE_NODES
from statefold.engine.folding.labels import Label
from statefold.engine.folding.language import PLAIN, NamedPattern
from statefold.engine.folding.masks import NEVER, Masks
from statefold.errors import BadInputError, quoted
from statefold.explain.patterns.trials import effect_of
from statefold.outcomes import SIDES
from statefold.views.folded import Folded

Data = dict[str, Any]
_SHAPES_TRIED = 10
_NODES_SURVEYED = 200_000

# What a child can be to its parent's mover. Nothing here knows what these make together.
_KINDS: dict[str, Data] = {
    "winning": {"winner": "mover"},
    "losing": {"winner": "opponent"},
    "drawn": {"drawn": True},
}
_OUTCOMES = {"winning": "mover", "losing": "opponent", "drawn": "draw"}
_OPEN = len(_KINDS)


def _kind(label: Label, mover: int) -> int:
    if label.outcome == "draw":
        return 2
    return int(label.outcome != SIDES[mover]) if label.outcome and mover < len(SIDES) else _OPEN


def _collapse(kind: str, branch: str, *, only: bool) -> Data:
    """A player takes a win, and must take what is all there is. Anything else it can pass over."""
    return {"leaf": branch, "outcome": _OUTCOMES[kind]} if only or kind == "winning" else {"absorb": branch}


@dataclass(frozen=True)
class Suggestion:
    pattern: NamedPattern
    groups: int
    positions_removed: int
    edges_removed: int


def _frequent_shapes(masks: Masks) -> list[tuple[int, int]]:
    """A shape is a kind of leaf that a node has, and whether it has no, one or several other moves."""
    nodes = masks.visible[:: len(masks.visible) // _NODES_SURVEYED + 1]
    moves, owners = spans(masks.space.offsets, nodes)
    shown = masks.cut_at[moves] == NEVER
    moves, owners = moves[shown], owners[shown]
    table = np.array([[_kind(label, mover) for label in masks.book.labels] for mover in range(3)])
    kinds = table[masks.space.movers[nodes][owners], masks.labels[masks.space.targets[moves]]]
    counts = np.bincount(owners * (_OPEN + 1) + kinds, minlength=len(nodes) * (_OPEN + 1)).reshape(-1, _OPEN + 1)
    found = Counter[tuple[int, int]]()
    for kind in range(_OPEN):
        others = np.minimum(counts.sum(axis=1) - counts[:, kind], 2)[counts[:, kind] > 0]
        found.update({(kind, rest): count for rest, count in enumerate(np.bincount(others).tolist()) if count})
    return [shape for shape, _ in found.most_common(_SHAPES_TRIED)]


def suggestions(folded: Folded, step: int, check: Callable[[], None]) -> list[Suggestion]:
    """The view's most frequent shapes, those that would remove most first."""
    folded.check_step(step)
    found = []
    for index, rest in _frequent_shapes(folded.masks_at(step)):
        kind = list(_KINDS)[index]
        moves: Data = {kind: {"to": _KINDS[kind], "count": {"min": 1} if rest else "all"}}
        if rest:
            moves["other"] = {"to": {"not": _KINDS[kind]}, "count": 1 if rest == 1 else {"min": 2}}
        label = [f"Every move {kind}", f"All moves but one {kind}", f"Some moves {kind}"][rest]
        data = {"name": label.lower().replace(" ", "-"), "moves": moves, "label": label + " for {mover}"}
        pattern = NamedPattern.model_validate(data | {"collapse": _collapse(kind, kind, only=not rest)})
        effect = effect_of(folded, step, pattern.name, pattern, check)
        removed = effect.before.positions - effect.after.positions, effect.before.edges - effect.after.edges
        found.append(Suggestion(pattern, effect.groups, *removed))
    return sorted(found, key=lambda idea: (-idea.positions_removed, -idea.edges_removed))


class _ExampleRoot:
    def __init__(self, masks: Masks, nodes: list[int]):
        self._masks, self._labels, self.nodes = masks, masks.book.labels, nodes
        self.moves = [(node, child) for node in nodes for child in dict.fromkeys(self.children(node)) if child in nodes]

    def children(self, node: int) -> list[int]:
        row = slice(*self._masks.space.offsets[node : node + 2])
        found: list[int] = self._masks.space.targets[row][self._masks.cut_at[row] == NEVER].tolist()
        return found

    def mover(self, node: int) -> int:
        return int(self._masks.space.movers[node])

    def own_test(self, node: int, mover: int) -> Data:
        label = self._labels[self._masks.labels[node]]
        outcome = [*_KINDS.values(), {"leaf": not self.children(node)}][_kind(label, mover)]
        return outcome | ({"pattern": label.pattern} if label.pattern != PLAIN else {})

    def branches(self, node: int, mover: int, *, every: bool = False) -> Data:
        """A branch for each sort of child that was selected, counted as it is here."""
        children, branches = self.children(node), dict[str, Any]()
        tests = [self.own_test(child, mover) for child in children]
        for child, test in zip(children, tests, strict=True):
            if not (every or child in self.nodes) or any(branch["own"] == test for branch in branches.values()):
                continue
            deeper = {} if every else self.branches(child, mover)
            count = sum(all(other.get(field) == value for field, value in test.items()) for other in tests)
            name = [*_KINDS, "onward"][_kind(self._labels[self._masks.labels[child]], mover)]
            branches[name if name not in branches else f"{name}-{len(branches) + 1}"] = {
                "own": test,
                "to": test | ({"moves": deeper} if deeper else {}),
                "count": {"min": 1} if deeper or name == "winning" else "all" if count == len(children) else count,
            }
        return {name: {"to": branch["to"], "count": branch["count"]} for name, branch in branches.items()}

    def tree(self, roots: list[int]) -> Data:
        """What the roots have in common. With nothing selected below them, all their moves are read."""
        first, *others = (self.branches(root, self.mover(root), every=not self.moves) for root in roots)
        moves = {}
        for name, branch in first.items():
            twins = [next((b for b in other.values() if b["to"] == branch["to"]), None) for other in others]
            if all(twins):
                moves[name] = branch if all(twin == branch for twin in twins) else branch | {"count": {"min": 1}}
        tests = [self.own_test(root, self.mover(root)) for root in roots]
        root = {field: value for field, value in tests[0].items() if all(test.get(field) == value for test in tests)}
        if moves:
            root.pop("leaf", None)
        decided = next((kind for kind in _KINDS if kind in moves), None)
        collapse = _collapse(decided, decided, only=moves[decided]["count"] == "all") if decided else "mark"
        return {"root": root, "moves": moves, "collapse": collapse}

    def graph(self) -> Data:
        """A loop, if the nodes are exactly one, and otherwise their shape."""
        graph = nx.DiGraph(self.moves)
        if len(graph) < len(self.nodes) or not nx.is_weakly_connected(graph):
            raise BadInputError("The selected nodes fall into separate parts. Select one loop or shape at a time.")
        if len(self.nodes) > MAX_SHAPE_NODES:
            raise BadInputError(
                f"A loop or shape has at most {MAX_SHAPE_NODES} nodes, and {len(self.nodes)} are selected."
            )
        if len(self.moves) == len(self.nodes) and nx.is_strongly_connected(graph):
            return {"loop": {"length": len(self.nodes)}, "collapse": {"contract": []}}
        order = sorted(self.nodes, key=graph.in_degree)
        names = dict(zip(order, "abcdefghijkl", strict=False))
        nodes = {names[node]: self.own_test(node, self.mover(order[0])) for node in order}
        return {"shape": {"nodes": nodes, "moves": [[names[a], names[b]] for a, b in self.moves]}, "collapse": "mark"}


def pattern_from(folded: Folded, step: int, positions: Sequence[str]) -> NamedPattern:
    """The pattern that some nodes of a view are an instance of."""
    folded.check_step(step)
    masks, nodes = folded.masks_at(step), {folded.find(name, step)[1]: name for name in positions}
    for node, name in nodes.items():
        if masks.hidden_at[node] != NEVER:
            raise BadInputError(f"{quoted(name)} is inside a group. Select nodes of the view itself.")
    example = _ExampleRoot(masks, list(nodes))
    parents = Counter(child for _, child in example.moves)
    roots = [node for node in nodes if not parents[node]]
    below = list(roots)
    for node in below if max(parents.values(), default=0) <= 1 else []:
        below += [child for parent, child in example.moves if parent == node]
    shape = example.tree(roots) if len(below) == len(nodes) else example.graph()
    return NamedPattern.model_validate({"name": "example", "label": "Like the example", "caption": "Example"} | shape)

"""Carrying the names of a person's tactics into labels, step after step (Roberts 2010, 7.1.3)."""

from collections.abc import Callable

import numpy as np

from statefold.arrays import spans
from statefold.engine.folding.masks import Masks
from statefold.kernels import I32, I64, Flags
from statefold.outcomes import SIDES

Judge = Callable[[I32, I64, I64, Flags, Flags], I32]
"""Given roots, their winners and depths, and which of their moves are absorbed and left: each one's tactic, or -1."""


def _lead_back(masks: Masks, step: int, roots: I32, tags: I32) -> I32:
    """The least tag at or below each root, in the view before a step."""
    space = masks.space
    least = tags.copy()
    seen = np.zeros(len(space), np.bool_)
    parents = list[I32]()
    children = list[I32]()
    level = roots
    while len(level):
        seen[level] = True
        moves, owners = spans(space.offsets, level)
        shown = masks.cut_at[moves] >= step
        parents.append(level[owners[shown]])
        children.append(space.targets[moves[shown]])
        level = np.unique(children[-1][~seen[children[-1]]])
    tails = np.concatenate(parents)
    heads = np.concatenate(children)
    while (least[heads] < least[tails]).any():
        np.minimum.at(least, tails, least[heads])
    return least[roots]


class Namer:
    """Tactics are numbered in the recipe's order, and one past them stands for none, so the least number wins."""

    def __init__(self, names: list[str], judge: Judge, nodes: int):
        self._names: list[str | None] = [*names, None]
        self._judge = judge
        self._none = len(names)
        self._real_nodes = nodes
        self._tags = np.full(nodes, self._none, np.int32)
        """The tactic that each node's label names, as its own or as one that it leads to."""

    def _own(self, masks: Masks, step: int, roots: I32, labels: I32) -> I32:
        """The tactic that holds for each group itself. Only a real position with a winner can have one."""
        known = masks.book.labels
        own = np.full(len(roots), self._none, np.int32)
        winners = np.array([SIDES.index(label.winner) if label.winner else -1 for label in known])[labels]
        chosen = np.flatnonzero((winners >= 0) & (roots < self._real_nodes))
        moves, owners = spans(masks.space.offsets, roots[chosen])
        if masks.derived:
            real = masks.derived.added_at[moves] == 0
            moves = moves[real]
            owners = owners[real]
        absorbs = np.array([label.collapse == "absorb" for label in known])[labels[chosen]][owners]
        mistakes = absorbs & masks.held[moves] & (masks.cut_at[moves] == step)
        saving = absorbs & (masks.cut_at[moves] > step)
        depths = masks.book.depths[labels[chosen]].astype(np.int64)
        found = self._judge(roots[chosen], winners[chosen], depths, mistakes, saving)
        own[chosen] = np.where(found < 0, self._none, found)
        return own

    def _within(self, masks: Masks, step: int, roots: I32, labels: I32) -> I32:
        """The first tactic among what each group holds: its root's earlier group, its held children, or its tree."""
        within = self._tags[roots]
        moves, owners = spans(masks.space.offsets, roots)
        held = masks.held[moves] & (masks.cut_at[moves] == step)
        np.minimum.at(within, owners[held], self._tags[masks.space.targets[moves[held]]])
        is_tree = np.array([label.holds_tree for label in masks.book.labels])[labels]
        if is_tree.any():
            within[is_tree] = _lead_back(masks, step, roots[is_tree], self._tags)
        return within

    def name(self, masks: Masks, step: int, roots: I32, unnamed: I32) -> I32:
        """Relabel the groups that a step has just made, given their roots and labels."""
        self._tags = np.pad(self._tags, (0, len(masks.space) - len(self._tags)), constant_values=self._none)
        own = self._own(masks, step, roots, unnamed)
        tags = np.where(own < self._none, own, self._within(masks, step, roots, unnamed))
        self._tags[roots] = tags

        labels = unnamed.copy()
        named = tags < self._none
        kinds, which = np.unique(np.stack([labels, own, tags])[:, named], axis=1, return_inverse=True)
        table = [masks.book.named(label, self._names[a], self._names[b]) for label, a, b in kinds.T.tolist()]
        labels[named] = np.array(table, np.int32)[which.ravel()]
        masks.labels[roots] = labels
        return labels

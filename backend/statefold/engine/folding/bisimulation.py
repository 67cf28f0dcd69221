"""A view as a labelled transition system, for merging the nodes that behave alike."""

import numpy as np

from statefold.arrays import common, offsets_of
from statefold.engine.folding.language import Merge
from statefold.engine.folding.masks import Masks
from statefold.engine.folding.refinement import SILENT, bisimilar
from statefold.engine.folding.view_graph import ViewGraph
from statefold.formats.aldebaran import SILENT_LABELS
from statefold.kernels import I32, I64, Flags
from statefold.rules.attributes import ACCEPTING


def _transitions(masks: Masks, moves: I64, merge: Merge) -> tuple[I64, I64]:
    """Each different action that some moves stand for, in their order: the move's place, and the action."""
    column = masks.source.actions
    silent = SILENT_LABELS if "branching-bisimulation" in merge.merge else ()
    # A move with no label has the code -1, and is like one whose label is empty.
    labels = [*column.values, ""]
    numbers = {label: number for number, label in enumerate(labels, SILENT + 1)} | dict.fromkeys(silent, SILENT)
    actions = np.array([numbers[label] for label in labels], np.int64)
    if not masks.derived:
        return np.arange(len(moves)), actions[column.codes[moves]]
    real, places = masks.derived.real_origins(moves)
    return np.divmod(np.unique(places << 32 | actions[column.codes[real]]), 1 << 32)


def actions_of(masks: Masks, moves: I64, merge: Merge) -> I64:
    """Each move's action. One that stands for several different actions gets a number of its own."""
    places, actions = _transitions(masks, moves, merge)
    shared = common(actions, offsets_of(np.bincount(places)), -1)
    return np.where(shared >= 0, shared, actions.max(initial=0) + 1 + np.arange(len(moves)))


def find_bisimilar(graph: ViewGraph, classes: I64, merge: Merge) -> I32:
    """The coarsest bisimulation that keeps the classes apart, and an automaton's accepting states from the rest."""
    if accepting := graph.masks.space.attributes.get(ACCEPTING):
        classes = np.unique(classes << 32 | accepting.codes[graph.nodes], return_inverse=True)[1]
    places, actions = _transitions(graph.masks, graph.moves, merge)
    return bisimilar(graph.sources[places], actions, graph.targets[places], classes)


def has_redundant_move(masks: Masks, nodes: I32, merge: Merge) -> Flags:
    """Whether each of some visible nodes has a move that no quotient has: a silent loop, or a copy of another."""
    graph = ViewGraph.of(masks)
    actions = actions_of(masks, graph.moves, merge)
    pairs = np.unique(graph.sources << 32 | graph.targets, return_inverse=True)[1]
    is_redundant = np.ones(len(actions), np.bool_)
    is_redundant[np.unique(pairs << 32 | actions, return_index=True)[1]] = False
    is_redundant |= (actions == SILENT) & (graph.sources == graph.targets)
    return np.isin(nodes, graph.nodes[graph.sources[is_redundant]])

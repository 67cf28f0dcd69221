"""Some of a view's moves as a labelled transition system: numbered states, and one label on each edge."""

import numpy as np

from statefold.engine.positions import Moves, as_keys
from statefold.formats.aldebaran import SILENT_LABELS
from statefold.formats.graph import Column, Graph
from statefold.kernels import I64
from statefold.views.folded import Folded


def _labels(folded: Folded, keys: I64, moves: Moves) -> tuple[I64, Column]:
    """Each transition's move, by its place, and its label. A move that a step added has a transition for each
    different label of those that it replaced, where the silent labels count as one."""
    game = folded.game
    derived = folded.folding.derived
    places = np.arange(len(moves.indices))
    if not derived and (game.symmetries or not game.imported):
        return places, Column.of(folded.positions.move_names(keys[moves.owners], moves.children))
    actions = folded.real.source.actions
    if not derived:
        return places, Column(actions.values, actions.codes[moves.indices])
    real, places = derived.real_origins(moves.indices)
    codes = actions.codes[real]
    kinds = np.array([0 if label in SILENT_LABELS else i for i, label in enumerate([*actions.values, ""], 1)])
    firsts = np.unique(places << 32 | kinds[codes], return_index=True)[1]
    return places[firsts], Column(actions.values, codes[firsts])


def _first_states(folded: Folded, starts: I64) -> I64:
    """The places among the starts' nodes of those that are initial.

    If a file names one start, the others are only there so that what it does not reach can be seen.
    """
    game = folded.game
    places = np.arange(len(starts))
    if len(starts) == 1 or not game.imported or game.imported.graph.starts != (game.start,):
        return places
    derived = folded.folding.derived
    members, owners = derived.real_members(starts) if derived else (starts, places)
    named: I64 = owners[members == folded.real.nodes(as_keys(game.start))[0]][:1]
    return named if len(named) else places


def _state_numbers(folded: Folded, nodes: I64) -> I64:
    """If the nodes are all of an imported graph's, they keep its order, and so a `.aut` file's numbers."""
    imported = folded.game.imported
    if imported and len(nodes) == len(imported.graph.names) and nodes.max() < len(folded.real.keys):
        return folded.real.keys[nodes]
    return np.arange(len(nodes))


def transition_system(folded: Folded, keys: I64, starts: int, moves: Moves, targets: I64) -> Graph:
    """Of some classes, the first few being the `starts`, and moves that lead to these places among them."""
    nodes = folded.positions.nodes(keys)
    numbers = _state_numbers(folded, nodes).astype(np.int32)
    places, labels = _labels(folded, keys, moves)
    sources = numbers[moves.owners[places]]
    order = np.argsort(sources, kind="stable")
    return Graph(
        names=list(map(str, range(len(keys)))),
        sources=sources[order],
        targets=numbers[targets[places[order]]],
        directed=np.ones(len(order), np.bool_),
        edge_attributes={"label": Column(labels.values, labels.codes[order])},
        starts=tuple(numbers[_first_states(folded, nodes[:starts])].tolist()),
    )

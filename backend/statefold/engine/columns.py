"""What is known of each node beside its moves."""

from typing import NamedTuple

import numpy as np

from statefold.arrays import Numbering, distinct, offsets_of, spans
from statefold.engine.classes import Classes
from statefold.engine.space import Counting, SpaceGraph
from statefold.kernels import I32, I64, U8, Flags, Out, kernel
from statefold.parallel import in_shares
from statefold.rules.attributes import Attribute
from statefold.rules.game import Game
from statefold.rules.symmetry import Symmetries


@kernel
def _mark_repeats(offsets: I64, targets: I32, repeats: Out[Flags]) -> None:
    for node in range(len(offsets) - 1):
        first = np.uint64(offsets[node])
        seen = 0
        for move in range(first, np.uint64(offsets[node + 1])):
            # One bit of a hash for each earlier target spares most of the comparing.
            bit = 1 << (targets[move] * 0x9E3779B1 >> 26 & 63)
            if seen & bit:
                for earlier in range(first, move):
                    repeats[move] |= targets[earlier] == targets[move]
            seen |= bit


def _repeats(offsets: I64, targets: I32) -> I64:
    """The moves that are not their node's first to that target."""
    repeats = np.zeros(len(targets), np.bool_)
    in_shares(len(offsets) - 1, lambda s: _mark_repeats(offsets[s.start : s.stop + 1], targets, repeats))
    return np.flatnonzero(repeats)


class MoveGraph(NamedTuple):
    """See `SpaceGraph`."""

    starts: I32
    tier_offsets: I64
    offsets: I64
    targets: I32
    endings: U8


class Described(NamedTuple):
    """What follows from the keys alone."""

    movers: U8
    attributes: dict[str, Attribute]
    weights: dict[str, U8]


def attributes_of(game: Game, keys: I64) -> dict[str, Attribute]:
    """The game's attributes. One that has no phases or stages gets one of each, for the overview."""
    attributes = game.attributes(keys) if game.attributes else {}
    lacking = [name for name in ("phase", "stage") if name not in attributes]
    return {name: Attribute(name.title(), ("all",), np.zeros(len(keys), np.uint16)) for name in lacking} | attributes


def describe(classes: Classes, keys: I64) -> Described:
    order = len(classes.working)
    sizes = classes.working.class_sizes(keys)
    symmetric = np.flatnonzero(sizes < order)

    def weights(group: Symmetries) -> U8:
        found = np.full(len(keys), order // len(group), np.uint8)
        found[symmetric] = sizes[symmetric] // group.class_sizes(keys[symmetric])
        return found

    settings = {name: weights(group) for name, group in classes.countable().items()}
    return Described(classes.game.movers(keys), attributes_of(classes.game, keys), settings)


def space_of(classes: Classes, keys: I64, graph: MoveGraph, known: Described) -> SpaceGraph:
    game = classes.game
    # Only moves into one working class can be one edge under a smaller group, and few are.
    # An imported graph's parallel edges each count, unless it has symmetries.
    counts_each = game.imported and not game.symmetries
    repeats = np.empty(0, np.int64) if counts_each else _repeats(graph.offsets, graph.targets)
    doubtful = distinct(np.searchsorted(graph.offsets, repeats, side="right") - 1)
    counts, _, children = game.expand(keys[doubtful])
    moves, _ = spans(graph.offsets, doubtful)

    def repeats_under(group: Symmetries) -> I64:
        if len(group) == len(classes.working):
            return repeats
        return moves[_repeats(offsets_of(counts), Numbering().add(group.canonical(children)))]

    return SpaceGraph(
        **graph._asdict(),
        movers=known.movers,
        countings={name: Counting(each, repeats_under(classes.groups[name])) for name, each in known.weights.items()},
        attributes=known.attributes,
        players=game.players,
        win_kinds=game.win_kinds,
        traits=tuple(sorted(game.traits)),
        player_count=game.player_count,
        is_imported=game.imported is not None,
    )


def empty_space(classes: Classes) -> SpaceGraph:
    """A space with every column, and no nodes."""
    keys = np.empty(0, np.int64)
    nodes = np.empty(0, np.int32)
    offsets = np.zeros(1, np.int64)
    graph = MoveGraph(nodes, offsets, offsets, nodes, np.empty(0, np.uint8))
    return space_of(classes, keys, graph, describe(classes, keys))

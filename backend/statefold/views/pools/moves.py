"""An index of the moves of every view, from which those between any two pools are counted without reading the space.

A node's site is its stage and its label. A move lasts from the step that adds it to the step that cuts it or hides
its source, and meanwhile either end may change label. Each spell with the same two sites is a link, and equal links
are counted together.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from statefold.arrays import Numbering
from statefold.kernels import I32, I64, U8, U16, AnyArray, Flags, Out, helper, kernel
from statefold.progress import Progress
from statefold.views.folded import Folded
from statefold.views.pools.stages import Stages

_BATCH = 1 << 18
"""It is more than the links of any one move, which has at most one for each step."""


@dataclass(frozen=True)
class Sites:
    """What decides the pool of some nodes. `parts` is 0 unless their label is divided by concept or by tactic."""

    stages: AnyArray
    labels: AnyArray
    parts: AnyArray


@dataclass(frozen=True)
class PoolMoves:
    """`counts[i]` moves lead from site `sources[i]` to `targets[i]`, in views `since[i]` to `until[i] - 1`.

    It is stored as a result.
    """

    sites: Sites
    sources: I32
    targets: I32
    since: U16
    until: U16
    counts: I64


class Division(NamedTuple):
    """Whether each label is divided, and then each node's part. With no `parts`, none is."""

    labels: Flags
    parts: U8


class _Moves(NamedTuple):
    """`added_at` is empty if no step adds any. See `Counting` for `repeats`."""

    offsets: I64
    targets: I32
    added_at: U16
    cut_at: U16
    repeats: I64


class _Nodes(NamedTuple):
    stages: U16
    stage_count: int
    weights: U8
    hidden_at: U16
    first_labels: I32
    group_offsets: I32
    group_steps: U16
    group_labels: I32


class _Links(NamedTuple):
    """Two sites as one number, two steps as one number, and how many moves the link stands for."""

    ends: Out[I64]
    spells: Out[I64]
    weights: Out[I64]


@helper
def _label_at(nodes: _Nodes, node: int, step: int, until: int) -> tuple[int, int]:
    """A node's label in a view, and the step that changes it, or else `until`."""
    label = nodes.first_labels[node]
    for group in range(nodes.group_offsets[node], nodes.group_offsets[node + 1]):
        if nodes.group_steps[group] > step:
            return label, min(np.int64(nodes.group_steps[group]), until)  # type: ignore[return-value]
        label = nodes.group_labels[group]
    return label, until


@helper
def _site(nodes: _Nodes, division: Division, node: int, label: int) -> int:
    """The parts of a divided label are numbered after all the labels."""
    kind = len(division.labels) + division.parts[node] if division.labels[label] else label
    return int(kind * nodes.stage_count + nodes.stages[node])


@kernel
def _list_links(
    moves: _Moves, nodes: _Nodes, division: Division, views: int, sites: int, first: int, links: _Links
) -> tuple[int, int]:
    """List the links of the moves from `first` on, while there is room. Gives how many, and the next move."""
    source = np.searchsorted(moves.offsets, first, side="right") - 1
    repeat = np.searchsorted(moves.repeats, first)
    count = 0
    for move in range(first, len(moves.targets)):
        if count + views > len(links.ends):
            return count, move
        while moves.offsets[source + 1] <= move:
            source += 1
        if repeat < len(moves.repeats) and moves.repeats[repeat] == move:
            repeat += 1
            continue
        target = moves.targets[move]
        step = int(moves.added_at[move]) if len(moves.added_at) else 0
        end = min(int(moves.cut_at[move]), int(nodes.hidden_at[source]), views)
        while step < end:
            own, until = _label_at(nodes, int(source), step, end)
            other, until = _label_at(nodes, target, step, until)
            if not len(division.parts) or division.labels[own] or division.labels[other]:
                ends = _site(nodes, division, int(source), own), _site(nodes, division, target, other)
                links.ends[count] = ends[0] * sites + ends[1]
                links.spells[count] = step << 16 | until
                links.weights[count] = nodes.weights[source]
                count += 1
            step = until
    return count, len(moves.targets)


def count_pool_moves(folded: Folded, stages: Stages, progress: Progress, division: Division | None = None) -> PoolMoves:
    """In one pass over the moves, under the folding's symmetry setting. With a division, only those of its labels."""
    space = folded.space
    folding = folded.folding
    groups = folding.groups
    label_count = len(folding.labels)
    stage_count = len(stages.values)
    division = division or Division(np.zeros(label_count, np.bool_), np.empty(0, np.uint8))
    site_count = (label_count + 256) * stage_count
    added_at = folding.derived.added_at if folding.derived else np.empty(0, np.uint16)
    repeats = space.countings[folded.classes.symmetry].repeats
    moves = _Moves(space.offsets, space.targets, added_at, folding.cut_at, repeats)
    labelling = folding.first_labels, groups.offsets, groups.steps, groups.labels
    nodes = _Nodes(stages.codes, stage_count, folded.weights, folding.hidden_at, *labelling)

    links = _Links(*np.empty((3, _BATCH), np.int64))
    pairs = Numbering()
    rows = Numbering()
    counts = np.zeros(0, np.int64)
    done = 0
    while done < len(space.targets):
        progress("studying", done / len(space.targets), "Counting the moves between pools")
        listed, done = _list_links(moves, nodes, division, len(folding.steps), site_count, done, links)
        found = rows.add(pairs.add(links.ends[:listed]).astype(np.int64) << 32 | links.spells[:listed])
        if len(rows) > len(counts):
            counts = np.pad(counts, (0, 2 * len(rows) - len(counts)))
        np.add.at(counts, found, links.weights[:listed])

    sites, ends = np.unique(np.concatenate(np.divmod(pairs.keys, site_count)), return_inverse=True)
    sources, targets = ends.astype(np.int32).reshape(2, -1)
    kinds, site_stages = np.divmod(sites, stage_count)
    is_part = kinds >= label_count
    return PoolMoves(
        Sites(site_stages, np.where(is_part, division.labels.argmax(), kinds), (kinds - label_count) * is_part),
        sources[rows.keys >> 32],
        targets[rows.keys >> 32],
        since=(rows.keys >> 16 & 0xFFFF).astype(np.uint16),
        until=(rows.keys & 0xFFFF).astype(np.uint16),
        counts=counts[: len(rows)],
    )

"""Cutting a space into pieces: shards of the large tiers, and runs of the small ones."""

from collections import defaultdict
from typing import cast

import numpy as np

from statefold.arrays import Numbering, offsets_of
from statefold.pieces.cut import CutWorkshop
from statefold.pieces.desks import FileDesk
from statefold.pieces.workshop import Desk
from statefold.progress import Progress
from statefold.spaces.classes import Classes
from statefold.spaces.columns import Graph, described, space_of
from statefold.spaces.discovery import discover
from statefold.spaces.enumeration import follow, in_order, rearranged
from statefold.spaces.limits import Room
from statefold.spaces.parts import save_piece
from statefold.spaces.runs import Run, Span, divided, span_of
from statefold.spaces.space import Space

_FEWEST_PIECES = 8
"""So that a cluster's workers all have some of a small space."""

Shard = tuple[int, int, int, int, int, int]
"""A tier, its least and most key, and the piece that has those, with the place of the first and their number."""


def outline(classes: Classes) -> Space:
    """A space with every column, and no nodes."""
    none, zero = np.empty(0, np.int32), np.zeros(1, np.int64)
    return space_of(
        classes, zero[:0], Graph(none, zero, zero, none, np.empty(0, np.uint8)), described(classes, zero[:0])
    )


def _plan(known: dict[int, list[Run]], most: int) -> list[list[Span]]:
    weights = {tier: sum(sum(run.weights) for run in runs) for tier, runs in sorted(known.items())}
    most, load = min(most, sum(weights.values()) // _FEWEST_PIECES + 1), most
    pieces: list[list[Span]] = []
    for tier, weight in weights.items():
        spans = divided(known[tier], most)
        if load + weight <= most:
            pieces[-1] += spans
            load += weight
        else:
            pieces += [[span] for span in spans]
            load = weight
    return pieces


def _collect(desk: Desk, pieces: list[list[Span]], starts: list[list[Span]]) -> list[int]:
    """Gives the size of each of the piece's shards."""
    shared = cast("FileDesk", desk).other(None)
    shards = [np.sort(span.column(shared, "keys")) for span in pieces[desk.number]]
    flags = [np.zeros(len(keys), np.bool_) for keys in shards]
    for keys, is_start, span in zip(shards, flags, starts[desk.number], strict=True):
        for run in span.read(shared):
            is_start[keys.searchsorted(run["keys"])] = True
    desk.save("keys", keys=np.concatenate(shards), starts=np.flatnonzero(np.concatenate(flags)).astype(np.int32))
    return list(map(len, shards))


def _link(desk: Desk, shards: list[Shard]) -> list[int]:
    """Find the piece's moves and ghosts. Gives the pieces that they lead to."""
    classes, own, numbering = desk.kept["classes"], desk.load("keys"), Numbering()
    size = len(numbering.add(own["keys"]))
    rows = follow(classes, numbering, onward=False)
    foreign = numbering.keys[size:]
    del numbering
    foreign, bounds, olds = in_order(classes.game, foreign)
    olds = np.append(np.arange(size, dtype=np.int32), olds + np.int32(size))
    offsets, targets, endings, _ = rearranged(rows, olds)
    del rows

    ghosts, children, sizes = [np.empty(0, np.int32)], set[int](), defaultdict[int, int](int)
    for tier, least, most, piece, place, count in shards:
        sizes[tier] += count if piece == desk.number else 0
        wanted = foreign[slice(*bounds[tier : tier + 2])] if tier + 1 < len(bounds) else foreign[:0]
        if len(wanted := wanted[wanted.searchsorted(least) : wanted.searchsorted(most, "right")]):
            other = cast("FileDesk", desk).other(piece)
            places = other.load("keys")["keys"][place : place + count].searchsorted(wanted)
            ghosts.append((places + other.first + place).astype(np.int32))
            children.add(piece)
    desk.save("ghosts", nodes=np.concatenate(ghosts))
    tier_offsets = offsets_of(np.array([sizes[tier] for tier in range(max(sizes) + 1)]))
    graph = Graph(own["starts"], tier_offsets, offsets, targets, endings)
    save_piece(desk, space_of(classes, own["keys"], graph, described(classes, own["keys"])))
    return sorted(children)


def cut_space(workshop: CutWorkshop, room: Room, progress: Progress) -> None:
    """Enumerate the space of the workshop's classes, on to its desks."""
    workshop.begin("enumerate")
    known, starts = discover(workshop, room, progress)
    pieces = _plan(known, room.piece)
    tiers, found = [spans[0].tier for spans in pieces], sum(run.nodes for runs in known.values() for run in runs)
    workshop.tick = lambda: progress("enumerating", 0.6 + 0.4 * workshop.share_done, f"{found:,} found")
    workshop.lay_out((), tiers)
    sizes = workshop.each(_collect, pieces, [[span_of(starts, *span[:3]) for span in spans] for spans in pieces])
    for run in (*starts, *(run for runs in known.values() for run in runs)):
        workshop.desk.discard(run.file)

    workshop.lay_out(offsets_of(np.array(list(map(sum, sizes)))).tolist(), tiers)
    shards = [
        (span.tier, span.least, span.most, piece, sum(sizes[piece][:i]), sizes[piece][i])
        for piece, spans in enumerate(pieces)
        for i, span in enumerate(spans)
    ]
    parents = defaultdict[int, list[int]](list)
    for piece, children in enumerate(workshop.each(_link, shards)):
        for child in children:
            parents[child].append(piece)
    workshop.parents = parents

"""Operators for the pieces, and for where their own moves take them."""

from collections.abc import Callable

import numpy as np

from statefold.kernels import I64, Flags
from statefold.rules.board import Movement
from statefold.rules.measures.bit_sets import flood, related, related_if_clear
from statefold.rules.measures.board_tables import UNREACHABLE
from statefold.rules.measures.reading import Reading
from statefold.rules.measures.terms import Points, PointsTerm, operator


@operator(noun="{my} {piece}s", where="held by {my} {piece}s")
def mine(reading: Reading) -> Points:
    return reading.sides.mine


@operator(noun="{their} {piece}s", where="held by {their} {piece}s")
def theirs(reading: Reading) -> Points:
    return reading.sides.theirs


@operator(noun="the {piece}s", where="filled")
def filled(reading: Reading) -> Points:
    return reading.sides.filled


@operator(noun="the empty {point}s", where="empty")
def empty(reading: Reading) -> Points:
    return reading.everywhere(np.ones(reading.tables.size, np.bool_)) & ~reading.sides.filled


@operator(noun=lambda words, name: f"{words.my} {words.kind(name, words.player)}")
def my(reading: Reading, name: str) -> Points:
    return reading.of_kinds(*reading.tables.kinds(reading.player, name))


@operator(noun=lambda words, name: f"{words.their} {words.kind(name, 1 - words.player)}")
def their(reading: Reading, name: str) -> Points:
    return reading.of_kinds(*reading.tables.kinds(1 - reading.player, name))


@operator(noun=lambda words, name: f"the {words.kind(name, None)}")
def neutral(reading: Reading, name: str) -> Points:
    return reading.of_kinds(*reading.tables.kinds(None, name))


def by_kind(reading: Reading, pieces: I64, find: Callable[[I64, int, Movement], I64]) -> I64:
    """The union of what `find` gives for those of the pieces that are of each kind that moves."""
    found = np.zeros_like(pieces)
    for kind, movement in reading.tables.movements.items():
        if kind in reading.kinds and (own := pieces & reading.kinds[kind]).any():
            found |= find(own, kind, movement)
    return found


def attacks(reading: Reading, pieces: I64, blockers: I64) -> I64:
    return by_kind(reading, pieces, lambda own, _, move: related_if_clear(own, move.takes, move.passes, blockers))


def safe_points(reading: Reading, walkers: I64, guards: I64) -> I64:
    """Those that no other piece fills, and that the guards would not attack once the walkers had left."""
    others = reading.sides.filled & ~walkers
    return ~(others | attacks(reading, guards, others))


@operator(
    where="attacked by {0}",
    note="A {piece} attacks the {point}s that it could take on. It also attacks, or guards, its own side's.",
    cost=0.5,
)
def attacked(reading: Reading, pieces: Points) -> Points:
    return attacks(reading, pieces, reading.sides.filled)


@operator(noun="the empty {point}s that {0} could move to", where="in reach of {0}", cost=0.7)
def reach(reading: Reading, pieces: Points) -> Points:
    blockers = reading.sides.filled
    targets = by_kind(reading, pieces, lambda own, _, move: related_if_clear(own, move.goes, move.passes, blockers))
    return targets & ~blockers


@operator(
    noun="the {point}s in the room that {1} would leave {0} to walk in",
    where="in the room that {1} would leave {0} to walk in",
    note=(
        "A {piece}'s room is its own {point}, and all that it could walk to if nothing else moved. "
        "It never steps on another {piece}, or on an attacked {point}.\n"
        "For the room that {1} would leave, only attacks by {1} count.\n"
        "Any {piece} but the one that walks blocks an attack, even one of the attacker's own side. "
        "So a room can leak out behind that {piece}."
    ),
    cost=0.8,
)
def room(reading: Reading, walkers: Points, guards: Points) -> Points:
    allowed = safe_points(reading, walkers, guards)
    return by_kind(reading, walkers, lambda own, _, move: flood(own, allowed, move.goes & (move.passes == 0)))


@operator(
    noun="the {piece}s in play",
    where="in play",
    note=(
        "A {piece} is in play if its group has {piece}s of both players.\n"
        "A group hangs together by steps.\nA step goes {step}."
    ),
    table=lambda tables: tables.adjacent,
    cost=0.5,
)
def in_play(reading: Reading) -> Points:
    own, other, occupied = reading.sides
    adjacent = reading.tables.adjacent
    return flood(own, occupied, adjacent) & flood(other, occupied, adjacent)


@operator(where="that {0} could ever reach on an empty board", cost=0.5)
def ever(reading: Reading, pieces: Points) -> Points:
    return by_kind(reading, pieces, lambda own, kind, _: related(own, reading.tables.walks[kind] < UNREACHABLE))


@operator(
    where="past {0}",
    note="A {point} is past some {piece}s if none is on it, and none could ever reach it on an empty board.",
    cost=0.5,
)
def past(reading: Reading, pieces: PointsTerm) -> Points:
    return reading.everywhere(np.ones(reading.tables.size, np.bool_)) & ~reading.value(ever(pieces))


@operator(
    noun="the {point}s that {0} could reach before {1}",
    where="nearer to {0} than to {1}",
    note=(
        "To reach a {point} before the other side, a {piece} walks over empty {point}s, and needs fewer steps to each "
        "of them than any rival would on an empty board. Its own {point} counts."
    ),
    cost=1,
)
def territory(reading: Reading, walkers: Points, rivals: Points) -> Points:
    def step(start: I64, kind: int) -> I64:
        movement = reading.tables.movements[kind]
        return related(start, movement.goes & (movement.passes == 0))

    def walk(own: I64, kind: int, _: Movement) -> I64:
        fronts = {each: rivals & reading.of_kinds(each) for each in reading.tables.movements}
        reached = newest = own
        while newest.any():
            fronts = {each: front | step(front, each) for each, front in fronts.items()}
            newest = step(newest, kind) & ~(reached | reading.sides.filled | np.bitwise_or.reduce([*fronts.values()]))
            reached = reached | newest
        return reached

    return by_kind(reading, walkers, walk)


@operator(noun="the end of the path of {0}", where="at the end of the path of {0}", cost=0.2)
def path_end(reading: Reading, pieces: Points) -> Points:
    def ends(kind: int, movement: Movement) -> Flags:
        is_end: Flags = (reading.tables.walks[kind] < UNREACHABLE) & ~movement.goes.any(axis=1)
        return is_end

    return by_kind(reading, pieces, lambda own, kind, movement: related(own, ends(kind, movement)))


@operator(
    noun=lambda words, pieces, rows: f"the {words.point} {words.number(rows)} ahead of {words.noun(pieces)}",
    where=lambda words, pieces, rows: f"{words.number(rows)} ahead of {words.noun(pieces)}",
    note="Ahead is the way that the {piece} moves, in its own column. Past the board's end, take the last {point}.",
    cost=0.4,
)
def ahead(reading: Reading, pieces: Points, rows: int) -> Points:
    tables = reading.tables

    def shift(kind: int) -> Flags:
        wanted = np.clip(tables.row_of + rows * tables.forwards(kind), 0, tables.row_of.max())
        relation: Flags = (tables.columns_apart == 0) & (tables.row_of == wanted[:, None])
        return relation

    return by_kind(reading, pieces, lambda own, kind, _: related(own, shift(kind)))

"""Proving a strategy, by following every move that it allows against every reply."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from statefold.arrays import Numbering, offsets_of, spans
from statefold.engine.positions import as_keys
from statefold.explain.strategy.choosing import Chooser
from statefold.explain.strategy.document import Strategy
from statefold.explain.strategy.goals import Goal
from statefold.kernels import I32, I64, Flags, Out, kernel
from statefold.rules.game import in_batches
from statefold.rules.symmetry import Symmetries
from statefold.searches import breadth_first, components, shortest_loop

_POSITIONS_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class Defeat:
    """A shortest game that the strategy allows, and in which it misses its aim."""

    line: list[int]
    """The keys of its positions, from a start."""
    end: Literal["loss", "draw", "repetition"]


@dataclass(frozen=True)
class Proof:
    defeat: Defeat | None
    """None if the strategy is proved."""
    own_positions: I64
    """The keys at which the player has to move, one of each class. After a defeat, those met until then."""
    longest: int | None
    """The most moves that the player makes in a game. None if play can go on for ever, or there is a defeat."""


class _Reached(NamedTuple):
    """Positions in order of their distance from a start, and the moves followed, in compressed rows."""

    keys: I64
    starts: int
    offsets: I64
    targets: I32
    children: I64
    """The position that each move leads to, which a symmetry maps onto its target's."""
    fails: Flags


def _follow(goal: Goal, chooser: Chooser, symmetries: Symmetries) -> _Reached:
    """Breadth first, until the distance at which the aim is first missed."""
    positions = goal.positions
    starts = as_keys(positions.start)
    if goal.has_many_starts:
        starts = positions.keys[goal.starts]
        starts = starts if chooser.is_symmetric else positions.working.images(starts).ravel()
    numbering = Numbering()
    numbering.add(symmetries.canonical(starts))
    start_count = len(numbering)
    counts, targets, children, fails = [], [], [], []
    done = 0
    while done < len(numbering):
        level = numbering.keys[done:].copy()
        done = len(numbering)
        nodes = positions.nodes(level)
        fails.append(goal.is_over[nodes] & ~goal.keeps[nodes])
        going_on = np.flatnonzero(~goal.is_over[nodes] & ~fails[-1].any())
        counts.append(np.zeros(len(level), np.int64))
        for batch in in_batches(going_on, _POSITIONS_AT_ONCE):
            choice = chooser.choose(level[batch])
            counts[-1][batch] = np.bincount(choice.owners[choice.allowed], minlength=len(batch))
            children.append(choice.children[choice.allowed])
            targets.append(numbering.add(symmetries.canonical(children[-1])))
    return _Reached(
        keys=numbering.keys,
        starts=start_count,
        offsets=offsets_of(np.concatenate(counts)),
        targets=np.concatenate([np.empty(0, np.int32), *targets]),
        children=np.concatenate([as_keys(), *children]),
        fails=np.concatenate(fails),
    )


@kernel
def _longest_paths(offsets: I64, targets: I32, order: I64, counted: Flags, lengths: Out[I32]) -> None:
    """`order` has each node after its children."""
    for node in order:
        for child in targets[offsets[node] : offsets[node + 1]]:
            lengths[node] = max(lengths[node], lengths[child] + counted[node])


def _line_to(reached: _Reached, symmetries: Symmetries, node: int, start: int | None) -> list[int]:
    """A shortest game to a position of the node's class, from `start` if there is only one."""
    moves = []
    while node >= reached.starts:
        move = int((reached.targets == node).argmax())
        node = int(reached.offsets.searchsorted(move, "right")) - 1
        moves.append((node, move))
    line = [int(reached.keys[node]) if start is None else start]
    for node, move in reversed(moves):
        turn = symmetries.turns(reached.keys[[node]], as_keys(line[-1]))
        line.append(int(symmetries.apply(reached.children[[move]], turn)[0]))
    return line


def _loop_within(
    reached: _Reached, symmetries: Symmetries, on_cycles: Flags, depths: I32, limit: int
) -> tuple[int, I64] | None:
    """The node at which the earliest repetition begins, and the positions that lead back to it.

    A mirror image is no repetition, so this looks among the real positions of the classes that lie on cycles.
    """
    nodes = np.flatnonzero(on_cycles)
    moves, owners = spans(reached.offsets, nodes)
    stays = on_cycles[reached.targets[moves]]
    numbering = Numbering()
    origins = numbering.add(reached.keys[nodes])
    sources = numbering.add(symmetries.images(reached.keys[nodes]).ravel()).reshape(len(nodes), -1)[owners[stays]]
    targets = numbering.add(symmetries.images(reached.children[moves[stays]]).ravel())
    offsets = offsets_of(np.bincount(sources.ravel(), minlength=len(numbering)))
    by_source = targets[np.argsort(sources.ravel(), kind="stable")]
    loop = shortest_loop(offsets, by_source, origins, depths[nodes], limit)
    return (int(nodes[loop[0]]), numbering.keys[np.roll(loop, -1)]) if len(loop) else None


def _defeat(goal: Goal, reached: _Reached, symmetries: Symmetries, on_cycles: Flags) -> Defeat | None:
    start = None if goal.has_many_starts else goal.positions.start
    depths = breadth_first(reached.offsets, reached.targets, np.arange(reached.starts))[1]
    failed = int(reached.fails.argmax()) if reached.fails.any() else None
    if goal.aim == "win" and on_cycles.any():
        limit = np.iinfo(np.int32).max if failed is None else int(depths[failed])
        if found := _loop_within(reached, symmetries, on_cycles, depths, limit):
            node, loop = found
            line = _line_to(reached, symmetries, node, start)
            turn = symmetries.turns(reached.keys[[node]], as_keys(line[-1]))
            return Defeat(line + symmetries.apply(loop, turn).tolist(), "repetition")
    if failed is None:
        return None
    worth = goal.positions.solution.worth(goal.positions.nodes(reached.keys[[failed]]), goal.player)[0]
    return Defeat(_line_to(reached, symmetries, failed, start), "loss" if worth else "draw")


def solved_chooser(goal: Goal, strategy: Strategy) -> Chooser:
    """It chooses as any other does, but reads its lookahead from the solution, which is quicker in bulk."""
    return Chooser(goal.game, strategy, lambda keys: goal.outlooks(goal.positions.nodes(keys), strategy.lookahead))


def prove(goal: Goal, strategy: Strategy) -> Proof:
    """A draw must never be lost. A win must come, so no position may repeat."""
    chooser = solved_chooser(goal, strategy)
    every = goal.positions.working
    symmetries = every if chooser.is_symmetric else every.trivial()
    reached = _follow(goal, chooser, symmetries)
    counts = np.diff(reached.offsets)
    is_own = (goal.game.movers(reached.keys) == goal.player) & (counts > 0)
    own_positions = np.unique(every.canonical(reached.keys[is_own]))

    component = components(reached.offsets, reached.targets, np.ones(len(reached.targets), np.bool_))
    on_cycles = np.zeros(len(counts), np.bool_)
    on_cycles[reached.targets[component[reached.targets] == np.repeat(component, counts)]] = True
    defeat = _defeat(goal, reached, symmetries, on_cycles)
    if defeat or on_cycles.any():
        return Proof(defeat, own_positions, None)
    lengths = np.zeros(len(counts), np.int32)
    _longest_paths(reached.offsets, reached.targets, np.argsort(component), is_own, lengths)
    return Proof(None, own_positions, int(lengths.max()))

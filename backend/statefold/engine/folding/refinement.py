"""The coarsest branching bisimulation of a labelled transition system, by partition refinement.

The terms are Groote and Vaandrager's. A silent transition within a block is *inert*, and a *bottom* state has no inert
transition. A *slice* is the transitions from one block to one block by one action, and a *bundle* is one state's
part of a slice. A slice that is not inert is *stable* if every bottom state of its block has a bundle in it. Otherwise
it splits the block into the states that reach it by inert transitions, and the rest.

Each slice counts its bottom states, so stability is read off at once. A split costs only as much as its lighter side,
which is the one that moves to a new block. With no silent action every state is a bottom state, and the result is
strong bisimulation.
"""

from typing import Any, NamedTuple

import numpy as np

from statefold.arrays import offsets_of
from statefold.kernels import I32, I64, AnyArray, Flags, Out, helper, kernel
from statefold.searches import components

SILENT = 0
"""The action that cannot be observed."""
_NONE = -1
_NEW = 1
_SHRUNK = 2
"""The bits of a slice's `queues`. It may wait in both, since a number is used again once its slice is empty."""


def _record(*fields: str) -> np.dtype[Any]:
    """`next` and `previous` link a block's bottom states, a slice's bundles, or a block's slices."""
    return np.dtype([(name, np.int32) for name in (*fields, "next", "previous")])


# A `twin` takes over a part of a bundle or a slice, and holds only while `twinned` is the present stamp.
_STATE = _record("block", "inert", "reaches", "met", "inert_left")
_BUNDLE = _record("state", "slice", "size", "is_counted", "twin", "twinned")
_SLICE = _record("block", "target", "is_silent", "first_bundle", "bottoms", "queues", "twin", "twinned")
_BLOCK = np.dtype([(name, np.int32) for name in ("first_slice", "first_bottom", "bottoms")])


class _Transitions(NamedTuple):
    """Numbered in order of their sources. `entering` lists them in order of their targets."""

    sources: I32
    targets: I32
    is_silent: Flags
    leaving_offsets: I64
    entering_offsets: I64
    entering: I32
    bundles: Out[I32]


class _Partition(NamedTuple):
    states: AnyArray
    bundles: AnyArray
    slices: AnyArray
    blocks: AnyArray
    # The rest are stacks, each with its height as its first item.
    free_bundles: I32
    free_slices: I32
    new_slices: I32
    shrunk_slices: I32
    new_bottoms: I32


@helper
def _push(stack: I32, item: int) -> None:
    stack[0] += 1
    stack[stack[0]] = item


@helper
def _pop(stack: I32) -> Any:
    stack[0] -= 1
    return stack[stack[0] + 1]


@helper
def _link(items: AnyArray, item: int, first: int) -> int:
    """Put an item before a list's first, and return the new first."""
    items[item].next = first
    items[item].previous = _NONE
    if first != _NONE:
        items[first].previous = item
    return item


@helper
def _unlink(items: AnyArray, item: int, first: int) -> Any:
    """Take an item out of a list, and return the list's first."""
    record = items[item]
    if record.next != _NONE:
        items[record.next].previous = record.previous
    if record.previous == _NONE:
        return record.next
    items[record.previous].next = record.next
    return first


@helper
def _queue(part: _Partition, queue: int, number: int) -> None:
    if not part.slices[number].queues & queue:
        part.slices[number].queues |= queue
        _push(part.new_slices if queue == _NEW else part.shrunk_slices, number)


@helper
def _open_slice(part: _Partition, number: int, block: int, target: int, is_silent: int) -> None:
    opened = part.slices[number]
    opened.block = block
    opened.target = target
    opened.is_silent = is_silent
    opened.first_bundle = _NONE
    part.blocks[block].first_slice = _link(part.slices, number, part.blocks[block].first_slice)


@helper
def _twin_slice(part: _Partition, number: int, block: int, target: int, stamp: int) -> Any:
    original = part.slices[number]
    if original.twinned != stamp:
        original.twinned = stamp
        original.twin = _pop(part.free_slices)
        _open_slice(part, original.twin, block, target, original.is_silent)
        _queue(part, _NEW, original.twin)
    return original.twin


@helper
def _join_slice(part: _Partition, bundle: int, number: int) -> None:
    joined = part.slices[number]
    part.bundles[bundle].slice = number
    joined.first_bundle = _link(part.bundles, bundle, joined.first_bundle)
    joined.bottoms += part.bundles[bundle].is_counted


@helper
def _leave_slice(part: _Partition, bundle: int) -> None:
    number = part.bundles[bundle].slice
    left = part.slices[number]
    left.first_bundle = _unlink(part.bundles, bundle, left.first_bundle)
    left.bottoms -= part.bundles[bundle].is_counted
    if left.first_bundle == _NONE:
        part.blocks[left.block].first_slice = _unlink(part.slices, number, part.blocks[left.block].first_slice)
        _push(part.free_slices, number)


@helper
def _make_bottom(part: _Partition, system: _Transitions, state: int) -> None:
    block = part.blocks[part.states[state].block]
    block.first_bottom = _link(part.states, state, block.first_bottom)
    block.bottoms += 1
    for transition in range(system.leaving_offsets[state], system.leaving_offsets[state + 1]):
        bundle = part.bundles[system.bundles[transition]]
        part.slices[bundle.slice].bottoms += 1 - bundle.is_counted
        bundle.is_counted = True
    _push(part.new_bottoms, state)


@helper
def _is_unstable(part: _Partition, number: int) -> Any:
    tested = part.slices[number]
    is_inert = tested.is_silent and tested.target == tested.block
    return tested.first_bundle != _NONE and not is_inert and tested.bottoms < part.blocks[tested.block].bottoms


@helper
def _next_splitter(part: _Partition) -> Any:
    """An unstable slice, if there is one. New slices go first, since making them has paid for reading them."""
    while part.new_slices[0] or part.shrunk_slices[0]:
        queue = _NEW if part.new_slices[0] else _SHRUNK
        number = _pop(part.new_slices if queue == _NEW else part.shrunk_slices)
        part.slices[number].queues &= ~queue
        if _is_unstable(part, number):
            return number
    while part.new_bottoms[0]:
        state = _pop(part.new_bottoms)
        number = part.blocks[part.states[state].block].first_slice
        while number != _NONE:
            if _is_unstable(part, number):
                _push(part.new_bottoms, state)
                return number
            number = part.slices[number].next
    return _NONE


@helper
def _degree(offsets: I64, state: int) -> Any:
    return offsets[state + 1] - offsets[state]


@helper
def _find_reaching(part: _Partition, system: _Transitions, splitter: int, found: I32, budget: int, stamp: int) -> bool:
    """List the states that reach a slice by inert transitions, unless that takes more than `budget` steps."""
    found[0] = 0
    bundle = part.slices[splitter].first_bundle
    while bundle != _NONE and found[0] < budget:
        part.states[part.bundles[bundle].state].reaches = stamp
        _push(found, part.bundles[bundle].state)
        bundle = part.bundles[bundle].next
    done = 0
    while done < found[0]:
        done += 1
        state = found[done]
        budget -= 1 + _degree(system.leaving_offsets, state) + _degree(system.entering_offsets, state)
        if budget <= 0:
            return False
        for place in range(system.entering_offsets[state], system.entering_offsets[state + 1]):
            transition = system.entering[place]
            if system.is_silent[transition]:
                source = part.states[system.sources[transition]]
                if source.block == part.states[state].block and source.reaches != stamp:
                    source.reaches = stamp
                    _push(found, system.sources[transition])
    return True


@helper
def _has_bundle_in(part: _Partition, system: _Transitions, state: int, number: int) -> bool:
    for transition in range(system.leaving_offsets[state], system.leaving_offsets[state + 1]):
        if part.bundles[system.bundles[transition]].slice == number:
            return True
    return False


@helper
def _find_avoiding(
    part: _Partition, system: _Transitions, splitter: int, found: I32, waiting: I32, budget: int, stamp: int
) -> bool:
    """The same for the other states: those with no bundle in the slice, whose inert transitions lead only to such."""
    found[0] = 0
    waiting[0] = 0
    block = part.slices[splitter].block
    bottom = part.blocks[block].first_bottom
    while waiting[0] or bottom != _NONE:
        if not waiting[0]:
            _push(waiting, bottom)
            bottom = part.states[bottom].next
        state = _pop(waiting)
        if part.states[state].reaches == stamp:
            continue
        budget -= 1 + _degree(system.leaving_offsets, state)
        if budget > 0 and _has_bundle_in(part, system, state, splitter):
            continue
        budget -= _degree(system.entering_offsets, state)
        if budget <= 0:
            return False
        _push(found, state)
        for place in range(system.entering_offsets[state], system.entering_offsets[state + 1]):
            transition = system.entering[place]
            if system.is_silent[transition] and part.states[system.sources[transition]].block == block:
                source = part.states[system.sources[transition]]
                source.inert_left = (source.inert_left if source.met == stamp else source.inert) - 1
                source.met = stamp
                if not source.inert_left:
                    _push(waiting, system.sources[transition])
    return True


@helper
def _move_out(part: _Partition, system: _Transitions, state: int, new: int, stamp: int) -> None:
    """Move a state to a new block, with its bundles."""
    moved = part.states[state]
    if not moved.inert:
        old = part.blocks[moved.block]
        old.first_bottom = _unlink(part.states, state, old.first_bottom)
        old.bottoms -= 1
        part.blocks[new].first_bottom = _link(part.states, state, part.blocks[new].first_bottom)
        part.blocks[new].bottoms += 1
    moved.block = new
    for transition in range(system.leaving_offsets[state], system.leaving_offsets[state + 1]):
        bundle = system.bundles[transition]
        number = part.bundles[bundle].slice
        if part.slices[number].block != new:
            twin = _twin_slice(part, number, new, part.slices[number].target, stamp)
            _leave_slice(part, bundle)
            _join_slice(part, bundle, twin)


@helper
def _retarget(part: _Partition, system: _Transitions, transition: int, new: int, stamp: int) -> None:
    """Put a transition whose target has moved to a new block into a bundle and a slice that lead there."""
    number = system.bundles[transition]
    bundle = part.bundles[number]
    if bundle.twinned != stamp:
        bundle.twinned = stamp
        bundle.twin = _pop(part.free_bundles)
        part.bundles[bundle.twin].state = bundle.state
        part.bundles[bundle.twin].is_counted = bundle.is_counted
        _join_slice(part, bundle.twin, _twin_slice(part, bundle.slice, part.slices[bundle.slice].block, new, stamp))
    system.bundles[transition] = bundle.twin
    part.bundles[bundle.twin].size += 1
    bundle.size -= 1
    if not bundle.size:
        _queue(part, _SHRUNK, bundle.slice)
        _leave_slice(part, number)
        _push(part.free_bundles, number)


@helper
def _lose_inert(part: _Partition, system: _Transitions, state: int) -> None:
    part.states[state].inert -= 1
    if not part.states[state].inert:
        _make_bottom(part, system, state)


@helper
def _split_off(part: _Partition, system: _Transitions, moving: I32, new: int) -> None:
    """Make a new block of some of a block's states."""
    old = part.states[moving[1]].block
    for i in range(1, moving[0] + 1):
        _move_out(part, system, moving[i], new, 2 * new)
    for i in range(1, moving[0] + 1):
        state = moving[i]
        for place in range(system.entering_offsets[state], system.entering_offsets[state + 1]):
            transition = system.entering[place]
            _retarget(part, system, transition, new, 2 * new + 1)
            if system.is_silent[transition] and part.states[system.sources[transition]].block == old:
                _lose_inert(part, system, system.sources[transition])
        for transition in range(system.leaving_offsets[state], system.leaving_offsets[state + 1]):
            if system.is_silent[transition] and part.states[system.targets[transition]].block == old:
                _lose_inert(part, system, state)


@helper
def _first_partition(system: _Transitions, slices: I32, blocks: I32) -> _Partition:
    """`slices` numbers each transition's slice from 0, as `system.bundles` does its bundle."""
    size = len(blocks)
    room = len(slices) + 2  # a twin is made before its original is freed
    part = _Partition(
        np.zeros(size, _STATE),
        np.zeros(room, _BUNDLE),
        np.zeros(room, _SLICE),
        np.zeros(size, _BLOCK),
        np.zeros(room + 1, np.int32),
        np.zeros(room + 1, np.int32),
        np.zeros(room + 1, np.int32),
        np.zeros(room + 1, np.int32),
        np.zeros(size + 1, np.int32),
    )
    for state in range(size):
        part.states[state].block = blocks[state]
        part.blocks[state].first_slice = _NONE
        part.blocks[state].first_bottom = _NONE
    is_open = np.zeros(room, np.int32)
    for transition in range(len(slices)):
        source = system.sources[transition]
        target_block = blocks[system.targets[transition]]
        part.states[source].inert += system.is_silent[transition] and blocks[source] == target_block
        if not is_open[slices[transition]]:
            is_open[slices[transition]] = True
            _open_slice(part, slices[transition], blocks[source], target_block, system.is_silent[transition])
        bundle = part.bundles[system.bundles[transition]]
        if not bundle.size:
            bundle.state = source
            _join_slice(part, system.bundles[transition], slices[transition])
        bundle.size += 1
    for number in range(room - 1, -1, -1):
        if not part.bundles[number].size:
            _push(part.free_bundles, number)
        if not is_open[number]:
            _push(part.free_slices, number)
    for state in range(size):
        if not part.states[state].inert:
            _make_bottom(part, system, state)
    return part


@kernel
def _refine(system: _Transitions, slices: I32, block_count: int, blocks: Out[I32]) -> None:
    part = _first_partition(system, slices, blocks)
    found = np.zeros(len(blocks) + 1, np.int32)
    waiting = np.zeros(len(blocks) + 1, np.int32)
    stamp = 0
    while True:
        splitter = _next_splitter(part)
        if splitter == _NONE:
            break
        # The two sides are sought by turns, with a budget that doubles, so the heavier is never read whole.
        budget = 8
        is_found = False
        while not is_found:
            budget *= 2
            stamp += 1
            is_found = _find_reaching(part, system, splitter, found, budget, stamp)
            is_found = is_found or _find_avoiding(part, system, splitter, found, waiting, budget, stamp)
        _split_off(part, system, found, block_count)
        block_count += 1
    for state in range(len(blocks)):
        blocks[state] = part.states[state].block


def _numbered(first: AnyArray, second: AnyArray) -> I32:
    """Equal numbers, from 0, for equal pairs."""
    return np.unique(first.astype(np.int64) << 32 | second, return_inverse=True)[1].astype(np.int32)


def bisimilar(sources: AnyArray, actions: AnyArray, targets: AnyArray, classes: AnyArray) -> I32:
    """Each state's block in the coarsest branching bisimulation that keeps the `classes` apart.

    Transitions are in order of their sources, and the classes are numbered from 0 with no gap. A cycle of `SILENT`
    transitions within a class is not observed.
    """
    is_inert = (actions == SILENT) & (classes[sources] == classes[targets])
    cycles = components(offsets_of(np.bincount(sources, minlength=len(classes))), targets.astype(np.int32), is_inert)
    size = int(cycles.max()) + 1
    blocks = np.empty(size, np.int32)
    blocks[cycles] = classes

    kept = np.flatnonzero(~is_inert | (cycles[sources] != cycles[targets]))
    kept = kept[np.argsort(cycles[sources[kept]], kind="stable")]
    sources = cycles[sources[kept]]
    targets = cycles[targets[kept]]
    effects = _numbered(actions[kept], blocks[targets])
    system = _Transitions(
        sources,
        targets,
        is_silent=actions[kept] == SILENT,
        leaving_offsets=offsets_of(np.bincount(sources, minlength=size)),
        entering_offsets=offsets_of(np.bincount(targets, minlength=size)),
        entering=np.argsort(targets, kind="stable").astype(np.int32),
        bundles=_numbered(sources, effects),
    )
    _refine(system, _numbered(blocks[sources], effects), int(blocks.max()) + 1, blocks)
    return blocks[cycles]

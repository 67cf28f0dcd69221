"""Finding a space's keys, so that it can be cut. The enumerator is handed a range of one tier's keys at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from statefold.arrays import Growing, Numbering, among_sorted, distinct
from statefold.engine.classes import Classes
from statefold.engine.enumeration import BATCH, by_tier, follow_moves
from statefold.engine.limits import SpaceLimits
from statefold.engine.partitions.partition import Workspace
from statefold.engine.partitions.runs import KeyRange, Run, SortedKeys, divide, save_run
from statefold.engine.partitions.scheduler import Scheduler
from statefold.kernels import I64
from statefold.progress import Progress

_WAITING_KEY_BYTES = 48
_MOST_SHORT_RUNS = 16


class Discovered(NamedTuple):
    runs: dict[int, list[Run]]
    """Each tier's. Every key of the space is in just one."""
    starts: list[Run]


def _save_waiting(workspace: Workspace, name: str, batches: Iterable[I64], weight: int) -> list[Run]:
    """Write keys down as runs, whenever enough have gathered."""
    runs: list[Run] = []
    gathered = Growing(np.int64)

    def write() -> None:
        keys, bounds, _ = by_tier(workspace.classes.game, distinct(gathered.values))
        for tier in np.flatnonzero(np.diff(bounds)).tolist():
            run = SortedKeys(keys[bounds[tier] : bounds[tier + 1]], np.empty(0, np.int32))
            runs.append(save_run(workspace.shared, f"{name}-{len(runs)}", tier, run, weight))

    for batch in batches:
        gathered.extend(batch)
        if len(gathered.values) * _WAITING_KEY_BYTES > weight:
            write()
            gathered = Growing(np.int64)
    write()
    return runs


def _expand_new(
    workspace: Workspace, name: str, waiting: KeyRange, known: KeyRange, weight: int
) -> tuple[list[Run], list[Run]]:
    """Expand the waiting keys that are not known. Returns them as a run, if there are any, and their children."""
    keys = distinct(waiting.keys(workspace.shared))
    for run in known.parts(workspace.shared):
        keys = keys[~among_sorted(keys, run.keys)]
    if not len(keys):
        return [], []
    move_counts = np.empty(len(keys), np.int32)

    def children() -> Iterator[I64]:
        for start in range(0, len(keys), BATCH):
            numbering = Numbering()
            size = len(numbering.add(keys[start : start + BATCH]))
            move_counts[start : start + size] = follow_moves(workspace.classes, numbering, onward=False).counts
            yield numbering.keys[size:]

    later = _save_waiting(workspace, name, children(), weight)
    return [save_run(workspace.shared, name, waiting.tier, SortedKeys(keys, move_counts), weight)], later


def _merge(workspace: Workspace, name: str, keys_in: KeyRange, weight: int) -> Run:
    keys = keys_in.keys(workspace.shared)
    move_counts = np.concatenate([part.move_counts.copy() for part in keys_in.parts(workspace.shared)])
    order = np.argsort(keys, kind="stable")
    return save_run(workspace.shared, name, keys_in.tier, SortedKeys(keys[order], move_counts[order]), weight)


def _known_to_be_reached(classes: Classes) -> Iterator[I64]:
    """What the game knows its starts to reach, unless that is only themselves."""
    if not classes.game.reached:
        return
    for starts in classes.working_starts():
        reached = classes.game.reached(starts)
        if reached is starts:
            return
        yield from np.array_split(reached, len(reached) // BATCH + 1)


def _merge_short_runs(scheduler: Scheduler, runs: list[Run], weight: int) -> list[Run]:
    """A deep tier leaves a run for each move of depth, and every search reads them all."""
    short = [run for run in runs if sum(run.weights) < weight / 4]
    if len(short) <= _MOST_SHORT_RUNS:
        return runs
    merged = scheduler.run_shared(_merge, [(each, weight) for each in divide(short, weight)])
    for run in short:
        scheduler.workspace.shared.discard(SortedKeys, run.tag)
    return [run for run in runs if run not in short] + merged


def discover_keys(scheduler: Scheduler, limits: SpaceLimits, progress: Progress) -> Discovered:
    classes = scheduler.workspace.classes
    weight = limits.partition_weight
    nodes = moves = 0

    def report() -> None:
        progress("enumerating", 0.6 * nodes / (nodes + 20_000_000), f"{nodes:,} found")

    def start_batches() -> Iterator[I64]:
        for batch in classes.working_starts():
            report()
            yield batch

    def count(found: tuple[list[Run], list[Run]]) -> None:
        nonlocal nodes, moves
        nodes += sum(run.nodes for run in found[0])
        moves += sum(run.moves for run in found[0])
        limits.check_count(classes, nodes, moves)

    scheduler.tick = report
    starts = scheduler.run_here(_save_waiting, start_batches(), weight)
    waiting = starts + scheduler.run_here(_save_waiting, _known_to_be_reached(classes), weight)
    known: dict[int, list[Run]] = defaultdict(list)
    while waiting:
        tier = min(run.tier for run in waiting)
        due = [run for run in waiting if run.tier == tier]
        waiting = [run for run in waiting if run.tier != tier]
        calls = [(each, each.within(known[tier]), weight) for each in divide(due, weight)]
        for new, children in scheduler.run_shared(_expand_new, calls, count):
            known[tier] += new
            waiting += children
        known[tier] = _merge_short_runs(scheduler, known[tier], weight)
        for run in due:
            if run not in starts:
                scheduler.workspace.shared.discard(SortedKeys, run.tag)
    return Discovered(known, starts)

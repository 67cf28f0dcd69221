"""Finding the positions of a space that does not fit in memory, tier by tier and a span of keys at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np

from statefold.arrays import Growing, among_sorted, distinct
from statefold.kernels import I64
from statefold.pieces.cut import CutWorkshop
from statefold.pieces.desks import FileDesk
from statefold.pieces.workshop import Desk
from statefold.progress import Progress
from statefold.spaces.classes import Classes
from statefold.spaces.enumeration import BATCH, by_tier, expand
from statefold.spaces.limits import Room
from statefold.spaces.runs import Run, Span, as_runs, divided, save_run, span_of

_WAITING_KEY_BYTES = 48
_MOST_SHORT_RUNS = 16


def _as_waiting(shared: Desk, name: str, batches: Iterable[I64], piece: int) -> list[Run]:
    """Write keys down as runs, whenever enough have gathered."""
    game, runs, gathered = shared.kept["classes"].game, list[Run](), Growing(np.int64)

    def write() -> None:
        keys, bounds, _ = by_tier(game, distinct(gathered.values))
        for tier in np.flatnonzero(np.diff(bounds)).tolist():
            runs.append(save_run(shared, f"{name}-{len(runs)}", tier, piece, keys[bounds[tier] : bounds[tier + 1]]))

    for batch in batches:
        gathered.extend(batch)
        if len(gathered.values) * _WAITING_KEY_BYTES > piece:
            write()
            gathered = Growing(np.int64)
    write()
    return runs


def _search(shared: Desk, waiting: Span, known: Span, piece: int) -> tuple[list[Run], list[Run]]:
    """Expand the waiting keys that are new. Gives them as a run, if there are any, and their children."""
    keys, name = distinct(waiting.column(shared, "keys")), cast("FileDesk", shared).job.name
    for run in known.read(shared):
        keys = keys[~among_sorted(keys, run["keys"])]
    if not len(keys):
        return [], []
    counts = np.empty(len(keys), np.int32)

    def children() -> Iterator[I64]:
        for start in range(0, len(keys), BATCH):
            counts[start : start + BATCH], _, found = expand(shared.kept["classes"], keys[start : start + BATCH])
            yield found

    later = _as_waiting(shared, name, children(), piece)
    return [save_run(shared, name, waiting.tier, piece, keys, counts)], later


def _merge(shared: Desk, span: Span, piece: int) -> Run:
    keys, counts = span.column(shared, "keys"), span.column(shared, "counts", np.int32)
    order = np.argsort(keys, kind="stable")
    return save_run(shared, cast("FileDesk", shared).job.name, span.tier, piece, keys[order], counts[order])


def discover(workshop: CutWorkshop, room: Room, progress: Progress) -> tuple[dict[int, list[Run]], list[Run]]:
    """Every key of the space, once, as each tier's runs. Then the starts."""
    shared, piece = workshop.desk, room.piece
    classes: Classes = shared.kept["classes"]
    nodes = moves = 0

    def report() -> None:
        progress("enumerating", 0.6 * nodes / (nodes + 20_000_000), f"{nodes:,} found")

    def start_batches() -> Iterator[I64]:
        for batch in classes.working_starts():
            report()
            yield batch

    def count(found: tuple[list[Run], list[Run]]) -> None:
        nonlocal nodes, moves
        for run in as_runs(found[0]):
            nodes, moves = nodes + run.nodes, moves + run.moves
        room.check_count(classes, nodes, moves)

    workshop.tick = report
    starts = as_runs(workshop.here(lambda name: _as_waiting(shared, name, start_batches(), piece)))
    reached = workshop.here(lambda name: _as_waiting(shared, name, _beyond(classes), piece))
    waiting, known = starts + as_runs(reached), defaultdict[int, list[Run]](list)
    while waiting:
        tier = min(run.tier for run in waiting)
        due, waiting = [run for run in waiting if run.tier == tier], [run for run in waiting if run.tier != tier]
        arguments = [(span, span_of(known[tier], *span[:3]), piece) for span in divided(due, piece)]
        for new, later in workshop.unplaced(_search, arguments, count):
            known[tier] += as_runs(new)
            waiting += as_runs(later)
        spent = [run for run in due if run not in starts]
        # A deep tier leaves a run for each move of depth, and every search reads them all.
        if len(short := [run for run in known[tier] if sum(run.weights) < piece / 4]) > _MOST_SHORT_RUNS:
            merged = workshop.unplaced(_merge, [(span, piece) for span in divided(short, piece)])
            known[tier] = [run for run in known[tier] if run not in short] + as_runs(merged)
            spent += short
        for run in spent:
            shared.discard(run.file)
    return known, starts


def _beyond(classes: Classes) -> Iterator[I64]:
    """What the game knows its starts to reach, unless that is only themselves."""
    for starts in classes.working_starts():
        if (reached := classes.game.reached(starts)) is starts:
            return
        yield from np.array_split(reached, len(reached) // BATCH + 1)

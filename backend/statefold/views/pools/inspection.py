"""What the inspector says of a pool."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from statefold.kernels import I64
from statefold.views.galleries import Exhibit
from statefold.views.marks import find_marks
from statefold.views.pools.graphs import Pool, describe_pool
from statefold.views.pools.table import Path, PoolCells, PoolTable

_SAMPLES = 8
MOST_LABELS = 2_000


@dataclass(frozen=True)
class PoolLabel:
    name: str
    text: str
    kind: str
    count: int
    """In this view."""
    step: int | None
    """This view if the label is in it, else the first that shows it. None if it is only ever inside a group."""


@dataclass(frozen=True)
class PoolInspection:
    pool: Pool
    trail: list[str]
    """The words for each step of its path."""
    share: float
    """Of the view's nodes."""
    exhibits: list[Exhibit]
    """An even sample of its boards."""
    labels: list[PoolLabel]
    """Those that it has in this view, or for the whole view, every label of the folding. At most 2,000."""
    labels_left_out: int
    filters: dict[str, list[str]] | None
    """For a gallery of just its positions, if there is one."""


def _exhibits(table: PoolTable, cells: PoolCells, now: I64) -> list[Exhibit]:
    folded = table.folded
    size = cells.size(now)
    count = min(size, _SAMPLES)
    keys, owners = cells.boards(now, (2 * np.arange(count) + 1) * size // max(2 * count, 1))
    labels = cells.census.labels[owners]
    made = cells.census.since[owners]
    marks = find_marks(folded, keys, folded.positions.nodes(keys), labels, made)
    spells = labels.tolist(), made.tolist(), cells.census.until[owners].tolist()
    return [Exhibit(*fields) for fields in zip(folded.positions.boards(keys), *spells, marks, strict=True)]


def _labels(table: PoolTable, cells: PoolCells, listed: I64, now: I64, step: int) -> tuple[list[PoolLabel], int]:
    """The labels of the `listed` cells, and how many are left out. Those in the view are kept first."""
    census = cells.census
    field = table.fields["label"]
    kind = table.fields["kind"]
    codes = field.codes(cells.sites)
    kinds = kind.codes(cells.sites)
    counts = np.bincount(codes[now], cells.counts[now], len(field.values))
    never = len(table.folded.folding.steps)
    firsts = np.full(len(field.values), never)
    seen = listed[census.since[listed] < census.until[listed]]
    np.minimum.at(firsts, codes[seen], census.since[seen])
    firsts[counts > 0] = step
    found, places = np.unique(codes[listed], return_index=True)
    kept = np.sort(np.argsort(counts[found] == 0, kind="stable")[:MOST_LABELS])
    labels = [
        PoolLabel(
            field.values[code],
            field.texts[code],
            kind.texts[kinds[cell]],
            int(counts[code]),
            None if firsts[code] == never else int(firsts[code]),
        )
        for code, cell in zip(found[kept].tolist(), listed[places[kept]].tolist(), strict=True)
    ]
    return labels, len(found) - len(labels)


def _filters(table: PoolTable, path: Path) -> dict[str, list[str]] | None:
    filters: dict[str, list[str]] = {}
    for field, code in path:
        value = field.values[code]
        if field.name == "kind":
            pattern, _, winner = value.rpartition(".")
            filters |= {"pattern": [pattern], "winner": [winner]}
        elif field.name in ("depth", "label") or (field.name == "stage" and table.stages.is_filter):
            filters[field.name] = [value]
        else:
            return None
    return filters


def inspect_pool(table: PoolTable, names: Sequence[str], step: int) -> PoolInspection:
    table.folded.check_step(step)
    path = table.read_path(names)
    cells = table.cells(path)
    ever = cells.in_pool(path)
    now = cells.in_view(ever, step)
    pool = describe_pool(table, path, step, ever)
    return PoolInspection(
        pool,
        [split.text for split in path],
        pool.size / table.folded.size(step),
        _exhibits(table, cells, now),
        *_labels(table, cells, now if path else ever, now, step),
        _filters(table, path),
    )

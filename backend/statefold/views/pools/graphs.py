"""A pool's contents as a graph: the finer pools in it, the pools around it, and the moves between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from statefold.arrays import distinct
from statefold.engine.positions import as_keys
from statefold.errors import NotReadyError
from statefold.kernels import I64, AnyArray
from statefold.rules.drawing import BoardPicture
from statefold.views.pools.moves import PoolMoves, Sites
from statefold.views.pools.table import DIVIDERS, TONES, Path, PoolField, PoolSplit, PoolTable, Tone, within

Way = Literal["stage", "label", "concept", "tactic", "boards"]
"""How a pool's contents are shown."""

BOARDS_AT_ONCE = 40
POOLS_AT_ONCE = 120
_FEW_BOARDS = 24
"""A pool with no more opens on its boards."""
_FEW_LABELS = 10
"""More are first gathered by their kind, and then by their depth."""
_MOST_NEIGHBOURS = 6


@dataclass(frozen=True)
class Pool:
    path: list[str]
    text: str
    size: int
    mix: dict[Tone, int]
    """How many of its nodes have each tone of label."""
    board: BoardPicture
    """One of its boards, or if this view has none, one of another view's."""
    label: int
    """That board's."""
    phase: str
    """For a stage."""


@dataclass(frozen=True)
class PoolGraph:
    trail: list[Pool]
    """The whole view, and then each pool zoomed into."""
    ways: list[Way]
    """The first is the usual one."""
    by: Way
    """With `boards` there are no pools, and the picture of the same `pool` and `offset` has its boards."""
    total: int
    """How many pools or boards it holds."""
    page: int
    """How many of them are given at once, from `offset`."""
    pools: list[Pool]
    neighbours: list[Pool]
    """The pools outside that have most moves to it or from it."""
    edges: list[tuple[int, int, int]]
    """From, to, and how many moves. The neighbours are numbered after the pools. The next number is all the rest."""
    lasting: list[tuple[int, int]]
    """For the whole view by stage, the pairs that any view joins, so that its layout stays as the steps go by."""


@dataclass(frozen=True)
class PoolRequest:
    step: int
    pool: Sequence[str] = ()
    by: Way | None = None
    """If the pool cannot be shown so, it is shown in the usual way."""
    offset: int = 0
    is_draft: bool = False
    """Whether to leave out the moves, concepts and tactics that are not ready, rather than raise `NotReadyError`."""


class _Edges(NamedTuple):
    sources: AnyArray
    targets: AnyArray
    counts: I64


def describe_pool(table: PoolTable, path: Path, step: int, ever: I64 | None = None) -> Pool:
    """`ever` are its cells in every view, if they are known."""
    cells = table.cells(path)
    census = cells.census
    ever = cells.in_pool(path) if ever is None else ever
    now = cells.in_view(ever, step)
    mix = np.bincount(table.tones[census.labels[now]], cells.counts[now], len(TONES))
    if len(ever):
        # The cell that lasts longest keeps the same board on show from step to step.
        among = now if len(now) else ever
        lasting = among[census.until[among] == census.until[among].max()]
        cell = lasting[[cells.counts[lasting].argmax()]]
        board = table.folded.positions.boards(cells.boards(cell, cells.counts[cell] * 3 // 5)[0])[0]
        label = int(census.labels[cell[0]])
    else:
        board = table.folded.positions.boards(as_keys(table.folded.positions.start))[0]
        label = 0
    is_stage = bool(path) and path[-1].field.name == "stage"
    return Pool(
        path=list(map(str, path)),
        text=path[-1].text if path else "Whole view",
        size=cells.size(now),
        mix={tone: int(count) for tone, count in zip(TONES, mix, strict=True) if count},
        board=board,
        label=label,
        phase=table.stages.phases[path[-1].code] if is_stage else "",
    )


def _present(table: PoolTable, name: str, path: Path, cells: I64) -> AnyArray:
    """The codes that a field has in some of a pool's cells."""
    return distinct(table.fields[name].codes(table.cells(path).sites)[cells])


def _ways(table: PoolTable, path: Path, cells: I64) -> list[Way]:
    labels = table.cells(path).census.labels[cells]
    ways: list[Way] = []
    if not path or len(_present(table, "stage", path, cells)) > 1:
        ways.append("stage")
    has_groups = len(labels) and table.folded.folding.labels[labels[0]].collapse
    if not table.label_of(path) and (has_groups or len(_present(table, "label", path, cells)) > 1):
        ways.append("label")
    ways += table.dividers(path)
    return ["boards", *ways] if path and table.cells(path).size(cells) <= _FEW_BOARDS else [*ways, "boards"]


def _label_field(table: PoolTable, path: Path, cells: I64) -> PoolField:
    is_crowded = len(_present(table, "label", path, cells)) > _FEW_LABELS
    coarser = [name for name in ("kind", "depth") if is_crowded and len(_present(table, name, path, cells)) > 1]
    return table.fields[coarser[0] if coarser else "label"]


def _inner_pool(table: PoolTable, path: Path, step: int, ever: I64) -> Pool:
    """A kind or a depth that has one label in this view is given as that label."""
    if path[-1].field.name in ("kind", "depth"):
        labels = _present(table, "label", path, table.cells(path).in_view(ever, step))
        if len(labels) == 1:
            return describe_pool(table, (*path[:-1], PoolSplit(table.fields["label"], int(labels[0]))), step)
    return describe_pool(table, path, step, ever)


def _added_up(edges: _Edges, numbers: AnyArray) -> _Edges:
    """The edges between the ends' new numbers."""
    count = int(numbers.max(initial=0)) + 1
    pairs = numbers[edges.sources] * count + numbers[edges.targets]
    if count * count <= len(pairs):
        totals = np.bincount(pairs, edges.counts)
        found = np.flatnonzero(totals)
        totals = totals[found]
    else:
        found, places = np.unique(pairs, return_inverse=True)
        totals = np.bincount(places, edges.counts)
    return _Edges(*np.divmod(found, count), totals.astype(np.int64))


def _number_sites(sites: Sites, path: Path, field: PoolField | None, codes: AnyArray) -> tuple[I64, list[Path | None]]:
    """Each site's pool, and the paths of those that come after the pools that have the `codes`.

    A site outside the path belongs to the largest pool that holds it and is apart from the path's.
    """
    numbers = np.full(len(sites.labels), -1)
    outer: list[Path | None] = [None]  # for the pools of other pages
    for depth, (each, code) in enumerate(path):
        own = each.codes(sites)
        leaves = (numbers < 0) & (own != code)
        found, places = np.unique(own[leaves], return_inverse=True)
        numbers[leaves] = len(codes) + len(outer) + places
        outer += [(*path[:depth], PoolSplit(each, other)) for other in found.tolist()]
    inner = np.full(len(field.values) if field else 1, len(codes))
    inner[codes] = np.arange(len(codes))
    inside = numbers < 0
    numbers[inside] = inner[field.codes(sites)[inside]] if field else 0
    return numbers, outer


def _edges(
    moves: PoolMoves, step: int, path: Path, field: PoolField | None, codes: AnyArray
) -> tuple[list[Path], list[tuple[int, int, int]]]:
    """The neighbours of some pools, and the moves that have an end in those pools."""
    numbers, outer = _number_sites(moves.sites, path, field, codes)
    is_inner = numbers < len(codes)
    rows = np.flatnonzero((moves.since <= step) & (step < moves.until))
    rows = rows[is_inner[moves.sources[rows]] | is_inner[moves.targets[rows]]]
    edges = _added_up(_Edges(moves.sources[rows], moves.targets[rows], moves.counts[rows]), numbers)

    traffic = np.bincount(np.maximum(edges.sources, edges.targets), edges.counts, len(codes) + len(outer))[len(codes) :]
    busiest = [i for i in np.argsort(-traffic, kind="stable").tolist() if traffic[i] and outer[i]]
    shown = sorted(busiest[:_MOST_NEIGHBOURS])
    final = np.append(np.arange(len(codes)), np.full(len(outer), len(codes) + len(shown)))
    final[len(codes) + np.array(shown, np.int64)] = len(codes) + np.arange(len(shown))
    listed = zip(*(column.tolist() for column in _added_up(edges, final)), strict=True)
    return [outer[i] or () for i in shown], list(listed)


def _stage_pairs(table: PoolTable, moves: PoolMoves, codes: AnyArray) -> list[tuple[int, int]]:
    def find() -> list[tuple[int, int]]:
        edges = _added_up(_Edges(moves.sources, moves.targets, moves.counts), moves.sites.stages.astype(np.int64))
        return list(zip(edges.sources.tolist(), edges.targets.tolist(), strict=True))

    numbers = {code: number for number, code in enumerate(codes.tolist())}
    pairs = table.folded.remember("stage pairs", find)
    return [(numbers[source], numbers[target]) for source, target in pairs if source in numbers and target in numbers]


def build_pool_graph(table: PoolTable, request: PoolRequest) -> PoolGraph:
    """It reads the census and the index of moves, and of the space only the boards that it shows."""
    step = request.step
    table.folded.check_step(step)
    path = table.read_path(request.pool)
    trail = [describe_pool(table, path[:depth], step) for depth in range(len(path) + 1)]
    cells = table.cells(path)
    now = cells.in_view(cells.in_pool(path), step)
    ways = _ways(table, path, now)
    by = request.by if request.by in ways else ways[0]
    if by == "boards":
        return PoolGraph(trail, ways, by, trail[-1].size, BOARDS_AT_ONCE, [], [], [], [])

    field: PoolField | None = table.fields["stage"] if by == "stage" else _label_field(table, path, now)
    moves = None
    try:
        if divider := next((each for each in DIVIDERS if each == by), None):
            field = None  # a draft shows the pool undivided
            moves = table.studies.pool_moves()
            field = table.part_field(path, divider)
        parts = table.parts((*path, PoolSplit(field, 0)) if field else path)
        moves = parts.moves if parts else table.studies.pool_moves()
    except NotReadyError:
        if not request.is_draft:
            raise

    is_top = not path and by == "stage"
    pools = trail[-1:]
    codes = present = np.zeros(1, np.int64)
    if field:
        cells = table.cells((*path, PoolSplit(field, 0)))
        ever = np.flatnonzero(within(cells.sites, path))
        own = field.codes(cells.sites)
        # A stage that is folded away keeps its place, so that the steps can be followed.
        present = distinct(own[ever[cells.census.since[ever] <= step] if is_top else cells.in_view(ever, step)])
        codes = present[0 if is_top else request.offset :][:POOLS_AT_ONCE]
        pools = [
            _inner_pool(table, (*path, PoolSplit(field, code)), step, ever[own[ever] == code])
            for code in codes.tolist()
        ]
    outer, edges = _edges(moves, step, path, field, codes) if moves else ([], [])
    neighbours = [describe_pool(table, each, step) for each in outer]
    lasting = _stage_pairs(table, moves, codes) if moves and is_top else []
    return PoolGraph(trail, ways, by, len(present), POOLS_AT_ONCE, pools, neighbours, edges, lasting)


def pool_boards(table: PoolTable, names: Sequence[str], step: int, offset: int) -> list[int]:
    """The keys of a page of a pool's boards. Past the end it is the last page."""
    table.folded.check_step(step)
    path = table.read_path(names)
    cells = table.cells(path)
    now = cells.in_view(cells.in_pool(path), step)
    size = cells.size(now)
    first = min(offset, max(size - 1, 0) // BOARDS_AT_ONCE * BOARDS_AT_ONCE)
    keys: list[int] = cells.boards(now, np.arange(first, min(first + BOARDS_AT_ONCE, size)))[0].tolist()
    return keys

"""Galleries: counting and listing the boards that pass some filters (Roberts 2010, 5.2 and 6.2)."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from statefold.arrays import located, offsets_of, page_of, spans
from statefold.engine.classes import SYMMETRY_SETTINGS
from statefold.engine.folding.labels import Label
from statefold.errors import BadInputError, no_such, quoted
from statefold.kernels import I32, I64, AnyArray, Flags
from statefold.outcomes import Side
from statefold.rules.drawing import BoardPicture
from statefold.rules.features.signs import Concept
from statefold.views.census_table import VALUE, CensusColumn, label_name
from statefold.views.folded import Folded
from statefold.views.marks import Mark, find_marks

MAX_ROWS = 2_000
MAX_PAGE = 240
_RECOUNT_LIMIT = 20_000

Scope = Literal["visible", "made", "positions"]
"""The view's outermost groups, every group made so far, or every position in the view."""


@dataclass(frozen=True)
class Counts:
    """Null where a setting's count does not follow from this result, and the boards are many."""

    on: int | None
    simple: int | None
    off: int | None


@dataclass(frozen=True)
class Choice:
    value: str
    text: str
    count: int


@dataclass(frozen=True)
class Facet:
    """A field, with the values that it takes under the other fields' filters."""

    field: str
    title: str
    choices: list[Choice]


@dataclass(frozen=True)
class Row:
    values: list[str]
    texts: list[str]
    counts: Counts
    sample: BoardPicture
    unfolded: int | None
    """The count before any step, for a table of positions that does not involve labels."""


@dataclass(frozen=True)
class Table:
    total: Counts
    facets: list[Facet]
    rows: list[Row]
    rows_left_out: int
    """How many come after these. A greater offset gives them."""


@dataclass(frozen=True)
class Exhibit:
    board: BoardPicture
    label: int
    made: int
    """The step that made the group, or 0 for a position that is none."""
    until: int
    """The first step whose view does not show it like this."""
    marks: list[Mark]


@dataclass(frozen=True)
class Page:
    total: int
    offset: int
    exhibits: list[Exhibit]


@dataclass(frozen=True)
class LabelCount:
    """How many groups have a label."""

    text: str
    pattern: str
    variant: str | None
    winner: Side | None
    depth: int | None
    win_kind: str | None
    count: int
    name: str
    """The value of a `label` filter."""


def filters_of(conditions: Sequence[str]) -> dict[str, list[str]]:
    """Each field's values, from conditions written `field=value` or `field=value,value`."""
    filters: dict[str, list[str]] = {}
    for condition in conditions:
        field, equals, value = condition.partition("=")
        if not equals:
            raise BadInputError(f"A filter is written field=value, not {quoted(condition)}.", field="where")
        filters.setdefault(field, []).extend(value.split(","))
    return filters


class Gallery:
    """The census cells that are in scope at a step and pass the filters."""

    def __init__(
        self,
        folded: Folded,
        step: int,
        scope: Scope,
        filters: Mapping[str, Sequence[str]],
        concept: Concept | None = None,
    ):
        folded.check_step(step)
        self._folded = folded
        self._cells = folded.cells_showing(concept) if concept else folded.cells
        self.census = self._cells.census
        self.of_positions = scope == "positions"
        self._counts = self._cells.counts[folded.classes.symmetry]
        since, until = self.census.since, self.census.until
        self._in_scope = (since <= step) & ((since > 0) | (scope == "positions")) & ((until > step) | (scope == "made"))
        self._filters = {field: self._passing(field, values) for field, values in filters.items()}
        self.chosen = self._filtered(self._in_scope)

    def worded(self, text: str | None) -> "Gallery":
        """Only the groups whose label reads so, if a text is given."""
        twin, labels = copy(self), self._folded.folding.labels
        twin.chosen = self.chosen[
            np.array([text in (None, label.text) for label in labels])[self.census.labels[self.chosen]]
        ]
        return twin

    def is_of_label(self, field: str) -> bool:
        return self._cells.columns[field].of_label

    @property
    def movers(self) -> AnyArray:
        """Who moves in each cell of the census."""
        return self._cells.columns["mover"].codes

    def eligible_cells(self) -> Flags:
        """Whether each cell passes the filters that read the board, as opposed to its label or its value."""
        passing = [cells for field, cells in self._filters.items() if field != VALUE and not self.is_of_label(field)]
        eligible: Flags = np.all([np.ones_like(self._in_scope), *passing], axis=0)
        return eligible

    def positions_worth(self, values: Sequence[str]) -> "Gallery":
        """The whole space's positions of those values, which have this gallery's movers and are eligible for it."""
        twin = copy(self)
        twin.of_positions = True
        is_alike = np.isin(self.movers, self.movers[self.chosen]) & self.eligible_cells()
        twin.chosen = np.flatnonzero((self.census.since == 0) & is_alike & self._passing(VALUE, values))
        return twin

    def some_roots(self, choose: Callable[[int], I64]) -> I32:
        """`choose` is told how many there are, and gives the places of those to read."""
        firsts = self.census.offsets[self.chosen]
        starts = offsets_of(self.census.offsets[self.chosen + 1] - firsts)
        cells, places = located(starts, choose(int(starts[-1])))
        roots: I32 = self.census.nodes[firsts[cells] + places]
        return roots

    def _column(self, name: str, blame: str) -> CensusColumn:
        if name not in self._cells.columns:
            error = no_such("field", name, self._cells.columns, field=blame)
            error.nearest = None
            raise error
        return self._cells.columns[name]

    def _passing(self, field: str, values: Sequence[str]) -> Flags:
        column = self._column(field, blame=field)
        for value in values:
            if value not in column.values:
                raise no_such(f"value of {field}", value, column.values, field=field)
        return np.isin(column.values, values)[column.codes]

    def _filtered(self, cells: Flags, *, ignoring: str | None = None) -> I64:
        return np.flatnonzero(np.all([cells, *(f for field, f in self._filters.items() if field != ignoring)], axis=0))

    def _facet(self, field: str, column: CensusColumn) -> Facet:
        cells = self._filtered(self._in_scope, ignoring=field)
        counts = np.bincount(column.codes[cells], self._counts[cells], len(column.values))
        listed = counts > 0
        if field in self._filters:
            listed[column.codes[self._filters[field]]] = True
        return Facet(
            field,
            column.title,
            [Choice(column.values[i], column.texts[i], int(counts[i])) for i in np.flatnonzero(listed).tolist()],
        )

    def _tally(self, rows: AnyArray, row_count: int) -> list[Counts]:
        """Each row's count under each setting, given the row of each chosen cell."""
        columns: list[Sequence[int | None]] = []
        for setting in SYMMETRY_SETTINGS:
            if setting in self._cells.counts:
                counts = self._cells.counts[setting][self.chosen]
                columns.append(np.bincount(rows, counts, row_count).astype(np.int64).tolist())
            else:
                columns.append(self._recount(setting, rows, row_count))
        return [Counts(*counts) for counts in zip(*columns, strict=True)]

    def _recount(self, setting: str, rows: AnyArray, row_count: int) -> Sequence[int | None]:
        """Count classes under symmetries that the start lacks, by looking at the boards."""
        if self._folded.folding.derived or self._cells.counts["off"][self.chosen].sum() > _RECOUNT_LIMIT:
            return [None] * row_count
        classes = self._folded.classes
        entries, cells = spans(self.census.offsets, self.chosen)
        images = classes.working.images(self._folded.positions.keys[self.census.nodes[entries]])
        owners = np.repeat(cells, images.shape[1])
        found = [
            rows[owners],
            self.census.since[self.chosen][owners],
            classes.groups[setting].canonical(images.ravel()),
        ]
        counts: list[int] = np.bincount(np.unique(np.stack(found), axis=1)[0], minlength=row_count).tolist()
        return counts

    def table(self, split: Sequence[str], offset: int = 0) -> Table:
        """The counts, in a row for each combination of the fields' values: `MAX_ROWS` of them from `offset`."""
        columns = [self._column(field, blame="split") for field in split]
        codes = np.zeros(len(self._counts), np.int64)
        for column in columns:
            codes = codes * len(column.values) + column.codes
        involved = [*columns, *(self._cells.columns[field] for field in self._filters)]
        compares = self.of_positions and not any(column.of_label for column in involved)
        before = self._filtered(self.census.since == 0) if compares else self.chosen[:0]
        listed = np.append(before, self.chosen)  # a merged or contracted node may have values that no position has
        distinct, firsts, listed_rows = np.unique(codes[listed], return_index=True, return_inverse=True)
        unfolded = np.bincount(listed_rows[: len(before)], self._counts[before], len(distinct))
        page = slice(offset, offset + MAX_ROWS)
        counts = self._tally(listed_rows[len(before) :], len(distinct))[page]
        cells = listed[firsts][page]
        middles = self.census.nodes[(self.census.offsets[cells] + self.census.offsets[cells + 1]) // 2]
        samples = self._folded.positions.boards(self._folded.positions.keys[middles])
        rows = [
            Row(
                [column.values[column.codes[cell]] for column in columns],
                [column.texts[column.codes[cell]] for column in columns],
                counts[i],
                samples[i],
                int(unfolded[offset + i]) if compares else None,
            )
            for i, cell in enumerate(cells.tolist())
        ]
        return Table(
            total=self._tally(np.zeros(len(self.chosen), np.int64), 1)[0],
            facets=[self._facet(field, column) for field, column in self._cells.columns.items()],
            rows=rows,
            rows_left_out=max(len(distinct) - page.stop, 0),
        )

    @property
    def size(self) -> int:
        return int(self._counts[self.chosen].sum())

    def entries(self, offset: int, limit: int) -> tuple[I64, AnyArray, I64]:
        """Some of the boards' keys, nodes and cells. They are in order of label, then of stage."""
        _, places, within = page_of(self._counts[self.chosen], offset, limit)
        cells = self.chosen[places]
        weights = self._cells.weights[self._folded.classes.symmetry][cells].astype(np.int64)
        nodes = self.census.nodes[self.census.offsets[cells] + within // weights]
        return self._folded.member_keys(nodes, within % weights, weights), nodes, cells

    def page(self, offset: int, limit: int) -> Page:
        """Some of the boards, ready to draw."""
        folded, census = self._folded, self.census
        keys, nodes, cells = self.entries(offset, min(limit, MAX_PAGE))
        labels, made = census.labels[cells], census.since[cells]
        marks = find_marks(folded, keys, nodes, labels, made)
        fields = zip(
            folded.positions.boards(keys),
            labels.tolist(),
            made.tolist(),
            census.until[cells].tolist(),
            marks,
            strict=True,
        )
        return Page(self.size, offset, [Exhibit(*exhibit) for exhibit in fields])

    def labels(self) -> list[LabelCount]:
        """The count of each label, in the order that the labels were first given."""
        every: list[Label] = self._folded.folding.labels
        counts = np.bincount(self.census.labels[self.chosen], self._counts[self.chosen], len(every))
        totals: dict[LabelCount, int] = {}
        for label, count in zip(every, map(int, counts), strict=True):
            fields = (label.text, label.pattern, label.variant, label.winner, label.depth, label.win_kind)
            row = LabelCount(*fields, 0, label_name(label))
            totals[row] = totals.get(row, 0) + count
        return [replace(row, count=count) for row, count in totals.items() if count]

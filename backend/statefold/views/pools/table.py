"""Naming a pool, and finding its nodes.

A pool is named by its path: `field:value` for each split that leads to it, as in `stage:5v5`, `kind:fork.first`.
The empty path is the whole view.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

import numpy as np

from statefold.arrays import located, offsets_of
from statefold.engine.folding.census import Census
from statefold.engine.folding.labels import Label
from statefold.engine.folding.language import ENDING, PLAIN
from statefold.errors import BadInputError, no_such, quoted
from statefold.kernels import I64, AnyArray, Flags
from statefold.outcomes import SIDES
from statefold.views.census_table import NONE, label_name
from statefold.views.folded import Folded, blaming
from statefold.views.pools.moves import PoolMoves, Sites
from statefold.views.pools.parts import Parts
from statefold.views.pools.stages import Stages
from statefold.wording import capital

Divider = Literal["concept", "tactic"]
DIVIDERS: tuple[Divider, ...] = ("concept", "tactic")
Tone = Literal["first", "first-near", "open", "group", "draw", "second-near", "second"]
"""How a label is coloured: by its outcome, by the winner that it speaks of, or as any other group or none."""
TONES: tuple[Tone, ...] = ("first", "first-near", "open", "group", "draw", "second-near", "second")


class PoolStudies(Protocol):
    """The long work that pools need. Each raises `NotReadyError` if it is missing and may not be computed."""

    @property
    def folded(self) -> Folded: ...

    def pool_stages(self) -> Stages: ...

    def pool_moves(self) -> PoolMoves: ...

    def pool_parts(self, label: str, divider: Divider) -> Parts: ...


@dataclass(frozen=True)
class PoolField:
    """A way to split a pool."""

    name: str
    values: Sequence[str]
    texts: Sequence[str]
    codes: Callable[[Sites], AnyArray]


class PoolSplit(NamedTuple):
    """One step of a path."""

    field: PoolField
    code: int

    def __str__(self) -> str:
        return f"{self.field.name}:{self.field.values[self.code]}"

    @property
    def text(self) -> str:
        return self.field.texts[self.code]


Path = tuple[PoolSplit, ...]


def tone_of(label: Label) -> Tone:
    if label.outcome:
        return label.outcome
    if label.winner:
        return "first-near" if label.winner == "first" else "second-near"
    return "group" if label.collapse else "open"


def _kind_text(folded: Folded, label: Label) -> str:
    if label.pattern in (PLAIN, ENDING):
        return label.caption or "Not in a group"
    pattern = capital(label.pattern.replace("-", " "))
    if label.winner is None or folded.space.player_count != 2:
        return pattern
    player = folded.space.players[SIDES.index(label.winner)]
    return f"{pattern} for {player}" if label.outcome else f"{pattern} of a win for {player}"


def _label_fields(folded: Folded) -> dict[str, PoolField]:
    labels = folded.folding.labels

    def field(name: str, named: list[tuple[str, str]], order: Callable[[Label], tuple[int, ...]]) -> PoolField:
        texts = dict(named[i] for i in sorted(range(len(labels)), key=lambda i: order(labels[i])))
        numbers = {value: code for code, value in enumerate(texts)}
        codes = np.array([numbers[value] for value, _ in named])
        return PoolField(name, list(texts), list(texts.values()), lambda sites: codes[sites.labels])

    def by_kind(label: Label) -> tuple[int, ...]:
        """Those that still have moves come first."""
        return label.outcome is not None, label.collapse is not None, TONES.index(tone_of(label)), label.depth or 0

    kinds = [(f"{each.pattern}.{each.winner or NONE}", _kind_text(folded, each)) for each in labels]
    depths = [(NONE, "No depth") if each.depth is None else (str(each.depth), f"Depth {each.depth}") for each in labels]
    names = [(label_name(each), "Not in a group" if each.pattern == PLAIN else each.text) for each in labels]
    return {
        "kind": field("kind", kinds, by_kind),
        "depth": field("depth", depths, lambda label: (-(label.depth or 0),)),
        "label": field("label", names, by_kind),
    }


class PoolCells:
    """A census, with each cell's site and its count under the symmetry setting."""

    def __init__(self, folded: Folded, stages: Stages, parts: Parts | None = None):
        self._folded = folded
        self.census: Census = parts.census if parts else stages.census
        firsts = self.census.nodes[self.census.offsets[:-1]]
        codes = parts.codes if parts else np.zeros(len(firsts), np.uint8)
        self.sites = Sites(stages.codes[firsts], self.census.labels, codes)
        self._weights = folded.weights[firsts].astype(np.int64)
        self.counts = self._weights * np.diff(self.census.offsets)

    @property
    def nbytes(self) -> int:
        return 20 * len(self.counts)

    def in_pool(self, path: Path) -> I64:
        """The pool's cells, in whichever views they are."""
        return np.flatnonzero(within(self.sites, path))

    def in_view(self, cells: I64, step: int) -> I64:
        return cells[(self.census.since[cells] <= step) & (step < self.census.until[cells])]

    def size(self, cells: I64) -> int:
        return int(self.counts[cells].sum())

    def boards(self, cells: I64, places: I64) -> tuple[I64, I64]:
        """Of the cells' boards, laid end to end: the key and the cell of those at some places."""
        rows, inner = located(offsets_of(self.counts[cells]), places)
        owners = cells[rows]
        entries, members = np.divmod(inner, self._weights[owners])
        nodes = self.census.nodes[self.census.offsets[owners] + entries]
        return self._folded.member_keys(nodes, members, self._weights[owners]), owners


def within(sites: Sites, path: Path) -> Flags:
    inside = np.ones(len(sites.labels), np.bool_)
    for field, code in path:
        inside &= field.codes(sites) == code
    return inside


class PoolTable:
    """A folding's pools."""

    def __init__(self, studies: PoolStudies):
        folded = studies.folded
        self.studies = studies
        self.folded = folded
        self.stages = stages = studies.pool_stages()
        labels = folded.folding.labels
        self.fields = {
            "stage": PoolField("stage", stages.values, stages.texts, lambda sites: sites.stages),
            **folded.remember("pool fields", lambda: _label_fields(folded), lambda _: 300 * len(labels)),
        }
        self.tones = folded.remember("tones", lambda: np.array([TONES.index(tone_of(each)) for each in labels]))
        self._cells = folded.remember("pool cells", lambda: PoolCells(folded, stages), lambda cells: cells.nbytes)

    def label_of(self, path: Path) -> tuple[str, Label] | None:
        """The name of the label that a path has chosen, and that label."""
        for field, code in path:
            if field.name == "label":
                every = np.arange(len(self.tones))
                index = int((field.codes(Sites(every, every, every)) == code).argmax())
                return field.values[code], self.folded.folding.labels[index]
        return None

    def dividers(self, path: Path) -> list[Divider]:
        """What may divide a pool: one that is of a single label of groups, and is not a part already."""
        found = self.label_of(path)
        if not (found and found[1].collapse) or any(field.name in DIVIDERS for field, _ in path):
            return []
        has_tactics = self.folded.game.has_tactics and found[1].winner and found[1].collapse in ("leaf", "absorb")
        return list(DIVIDERS if has_tactics else DIVIDERS[:1])

    def parts(self, path: Path) -> Parts | None:
        """The division that a path has chosen a part of."""
        found = self.label_of(path)
        dividers = [divider for divider in DIVIDERS for field, _ in path if field.name == divider]
        return self.studies.pool_parts(found[0], dividers[0]) if found and dividers else None

    def part_field(self, path: Path, divider: Divider) -> PoolField:
        found = self.label_of(path)
        assert found
        parts = self.studies.pool_parts(found[0], divider)
        return PoolField(divider, parts.values, parts.texts, lambda sites: sites.parts)

    def cells(self, path: Path) -> PoolCells:
        """A census that has the pool's nodes in whole cells."""
        parts = self.parts(path)
        return PoolCells(self.folded, self.stages, parts) if parts else self._cells

    def read_path(self, names: Sequence[str], argument: str = "pool") -> Path:
        """An error offers the path as far as it is good."""
        path: Path = ()
        for name in names:
            with blaming(argument, ",".join(map(str, path)) or None):
                path += (self._read_split(name, path),)
        return path

    def _read_split(self, text: str, path: Path) -> PoolSplit:
        name, colon, value = text.partition(":")
        if not colon:
            raise BadInputError(f"A pool is written field:value, not {quoted(text)}.")
        divider = next((each for each in self.dividers(path) if each == name), None)
        free = [each for each in self.fields if all(field.name != each for field, _ in path)]
        if divider is None and name not in free:
            raise no_such("way to split this pool", name, [*free, *self.dividers(path)])
        field = self.part_field(path, divider) if divider else self.fields[name]
        if value not in field.values:
            raise no_such(name, value, field.values)
        return PoolSplit(field, field.values.index(value))

"""The stages that a view is first pooled by: the game's own, or else bands of distance from a start."""

from dataclasses import dataclass

import numpy as np

from statefold.arrays import common, offsets_of
from statefold.engine.folding.census import Census
from statefold.kernels import I64, U16
from statefold.rules.graphs.columns import band_depths
from statefold.searches import breadth_first
from statefold.views.folded import Folded


@dataclass(frozen=True)
class Stages:
    """Those by distance are stored as a result."""

    values: list[str]
    """As they stand in an address."""
    texts: list[str]
    phases: list[str]
    codes: U16
    """Each node's stage."""
    census: Census
    """The nodes of each of its cells share a stage."""
    is_filter: bool
    """Whether a gallery's `stage` filter takes the values."""


def _distance_text(band: str) -> str:
    if band == "0":
        return "Start"
    return f"{band} move{'s' * (band != '1')} in" if band[0].isdigit() else band.capitalize()


def own_stages(folded: Folded) -> Stages | None:
    """The game's stages, unless the space has only one, or too many to list."""
    column = folded.cells.columns.get("stage")
    if column is None or np.ptp(column.codes[folded.folding.census.since == 0]) == 0:
        return None
    phases = [""] * len(column.values)
    if phase := folded.cells.columns.get("phase"):
        for stage, cell in zip(*np.unique(column.codes, return_index=True), strict=True):
            phases[stage] = phase.texts[phase.codes[cell]]
    texts = list(map(_distance_text, column.texts) if folded.space.is_imported else column.texts)
    codes = folded.space.attributes["stage"].codes
    return Stages(list(column.values), texts, phases, codes, folded.folding.census, is_filter=True)


def stages_by_distance(folded: Folded) -> Stages:
    """A merged or contracted node has its members' band, or else one of its own."""
    real = folded.real.space
    bands = band_depths(breadth_first(real.offsets, real.targets, real.starts.astype(np.int64))[1])["stage"]
    values = [*bands.values, "mixed"]
    codes = bands.codes
    if derived := folded.folding.derived:
        for step in np.unique(derived.born_at[len(real) :]):
            members, owners = derived.members_of(np.flatnonzero(derived.born_at == step))
            codes = np.append(codes, common(codes[members], offsets_of(np.bincount(owners)), len(values) - 1))
    census = folded.folding.census
    every: I64 = np.arange(len(census.labels))
    texts = list(map(_distance_text, values))
    return Stages(values, texts, [""] * len(values), codes, census.divided(every, codes), is_filter=False)

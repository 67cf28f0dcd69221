"""The generated measures that a search tries, and the bounds that it tries on each."""

from collections.abc import Iterator
from math import log2
from typing import NamedTuple

import numpy as np

from statefold.explain.concepts.vocabulary import has_figures
from statefold.explain.sampling import spread
from statefold.kernels import I64
from statefold.rules.measures.counts import count
from statefold.rules.measures.lines import crossing, lines, on_line
from statefold.rules.measures.moves import least_next, most_next
from statefold.rules.measures.pieces import empty, mine, theirs
from statefold.rules.measures.places import centre, flipped, like, opposite, upturned
from statefold.rules.measures.reading import Measurer
from statefold.rules.measures.terms import Term, both
from statefold.rules.measures.vocabulary import generate_measures
from statefold.views.folded import Folded

_SAMPLE = 4_096
_MOST_VALUES = 24
_MOST_MATERIALS = 5
_LEAST_SHARE_OF_A_MATERIAL = 0.05
_BITS_PER_COST = 2
_OF_LINES = (count, both, mine, theirs, empty, lines, on_line, crossing)
_OF_PAINTINGS_AND_MIRRORS = (centre, like, opposite, flipped, upturned)


class Scale(NamedTuple):
    """A measure, and the values at which to test it."""

    measure: Term
    values: tuple[int, ...]
    bits: float
    """What it takes to pick it from the other measures."""


class Bounds(NamedTuple):
    at_least: int | None
    at_most: int | None


def open_sample(folded: Folded) -> I64:
    """The keys of some positions at which play goes on, the same each time."""
    nodes = spread(len(folded.real.space), _SAMPLE)
    keys: I64 = folded.real.keys[nodes[folded.real.space.endings[nodes] == 0]]
    return keys


def _by_material(measurer: Measurer, sample: I64) -> list[I64]:
    """Where pieces differ, each common set of kinds has measures of its own: those among its pieces."""
    kinds = measurer.read(sample, 0).kinds if measurer.tables.has_point_sets else {}
    present = [points != 0 for kind, points in kinds.items() if measurer.board.kinds[kind].name]
    if not present:
        return [sample]
    _, materials, sizes = np.unique(present, axis=1, return_inverse=True, return_counts=True)
    largest = np.argsort(-sizes, kind="stable")[:_MOST_MATERIALS]
    common = largest[sizes[largest] >= _LEAST_SHARE_OF_A_MATERIAL * len(sample)]
    return [sample[materials.ravel() == material] for material in common] or [sample]


def _suits_concepts(measurer: Measurer, measure: Term) -> bool:
    """A concept is what one sees, so it tries out no moves. What a figure says too is left to it: it draws better."""
    if measure.uses(most_next, least_next):
        return False
    geometry = measurer.tables.geometry
    is_of_lines = all(part.operator in _OF_LINES for part in measure.parts())
    is_painted = bool(geometry.lines) and measure.uses(*_OF_PAINTINGS_AND_MIRRORS)
    return not ((is_of_lines or is_painted) and has_figures(geometry))


def _generate_scales(measurer: Measurer, sample: I64, players: tuple[int, ...]) -> tuple[Scale, ...]:
    seen: dict[Term, set[int]] = {}
    for keys in _by_material(measurer, sample):
        for player in players:
            generated = generate_measures(measurer, keys, player)
            measures = [each for each in generated if _suits_concepts(measurer, each)]
            for measure, values in zip(measures, measurer.values(measures, keys, player), strict=True):
                seen.setdefault(measure, set()).update(np.unique(values).tolist())
    return as_scales(seen)


def as_scales(seen: dict[Term, set[int]]) -> tuple[Scale, ...]:
    """From the values that each measure was seen to take."""
    total = sum(2 ** (-_BITS_PER_COST * measure.cost) for measure in seen)
    return tuple(
        Scale(measure, _thinned(sorted(values)), _BITS_PER_COST * measure.cost + log2(total))
        for measure, values in seen.items()
    )


def _thinned(values: list[int]) -> tuple[int, ...]:
    """The values nearest 0, and an even choice of the rest."""
    by_size = sorted(values, key=abs)
    nearest = by_size[: _MOST_VALUES // 2]
    rest = sorted(by_size[len(nearest) :])
    return tuple(sorted(nearest + rest[:: len(rest) // len(nearest) + 1]))


def scales_of(folded: Folded, player: int | None) -> tuple[Scale, ...]:
    """The measures for boards that a player sees, or that either does."""
    measurer = folded.game.measurer

    def generate() -> tuple[Scale, ...]:
        sample = open_sample(folded)
        players = tuple(range(folded.game.player_count or 1)) if player is None else (player,)
        return _generate_scales(measurer, sample, players) if measurer and len(sample) else ()

    return folded.remember(("scales", player), generate)


def _bounds_at(scale: Scale, value: int) -> Iterator[Bounds]:
    if value > scale.values[0]:
        yield Bounds(value, None)
    if value == scale.values[0] == 0:
        yield Bounds(0, 0)
    elif value < scale.values[-1]:
        yield Bounds(None, value)
    if scale.values[0] < value < scale.values[-1]:
        yield Bounds(value, value)


def tests_on(scale: Scale) -> dict[Bounds, float]:
    """Each test, and what it takes to pick it from the others. Those on values near 0 take least."""
    weights = {
        bounds: 1 / (rank + 2)
        for rank, value in enumerate(sorted(scale.values, key=abs))
        for bounds in _bounds_at(scale, value)
    }
    total = sum(weights.values())
    return {bounds: log2(total / weight) for bounds, weight in weights.items()}

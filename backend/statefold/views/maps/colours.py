"""The ways to colour a map, each as a few values and one of them for each point."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

import numpy as np

from statefold.errors import no_such
from statefold.kernels import I64, AnyArray
from statefold.outcomes import FIRST_WINS, SECOND_WINS
from statefold.rules.attributes import Attribute, as_number, escaped
from statefold.views.folded import Folded
from statefold.views.maps.folds import NOWHERE, MappedView
from statefold.views.maps.stress import Adjacency, distances_from

NO_VALUE = -1
_MOST_CATEGORIES = 12
_MOST_REGIONS = 60
"""Regions also differ by where they lie, so they can share colours."""
_MOST_SHADES = 24
_UNSOLVABLE = "unsolvable"
"""The pattern of the recipe `regions` that merges them."""


@dataclass(frozen=True)
class MapColours:
    kind: Literal["scale", "categories", "winners"]
    """A scale's values are in order. The winners are the first player and the second."""
    values: list[str]
    codes: list[int]
    """For each point, its place among the values, or -1."""
    rest: str | None
    """What -1 means, if a point in view has it."""
    captions: list[str] = field(default_factory=list)
    """For values that each have a part of the map to themselves, a few words to write there."""


@dataclass(frozen=True)
class Colouring:
    name: str
    title: str


def _colours(
    view: MappedView, kind: Literal["scale", "categories", "winners"], values: list[str], codes: AnyArray, rest: str
) -> MapColours:
    codes = np.where(view.within, codes, NO_VALUE)
    return MapColours(kind, values, codes.tolist(), rest if (codes[view.within] == NO_VALUE).any() else None)


def _scale(view: MappedView, ranks: AnyArray, word: Callable[[int], str], rest: str) -> MapColours:
    """Shades for the ranks that are in view. A negative one is no value."""
    present = np.unique(ranks[view.within & (ranks >= 0)])
    shades = min(len(present), _MOST_SHADES)
    firsts = np.arange(shades) * len(present) // max(shades, 1)
    lasts = np.append(firsts[1:], len(present))[:shades] - 1
    ends = zip(present[firsts].tolist(), present[lasts].tolist(), strict=True)
    values = [word(low) if low == high else f"{word(low)} to {word(high)}" for low, high in ends]
    return _colours(view, "scale", values, present[firsts].searchsorted(ranks, side="right") - 1, rest)


def _categories(view: MappedView, texts: Sequence[str], codes: AnyArray) -> MapColours:
    """Colours for the commonest values in view, in their own order."""
    counts = np.bincount(codes[view.within & (codes >= 0)], minlength=len(texts))
    kept = np.sort(np.argsort(-counts, kind="stable")[: min(_MOST_CATEGORIES, np.count_nonzero(counts))])
    renumbered = np.full(len(texts) + 1, NO_VALUE)
    renumbered[kept] = np.arange(len(kept))
    return _colours(view, "categories", [texts[code] for code in kept], renumbered[codes], "Others")


def _winners(view: MappedView) -> AnyArray:
    return view.folded.real.solution.winners[view.layout.nodes]


def _by_distance(view: MappedView) -> MapColours:
    plies = view.folded.real.solution.plies[view.layout.nodes]
    is_puzzle = view.folded.space.player_count == 1
    ends = _winners(view) == FIRST_WINS if is_puzzle else _winners(view) > 0
    return _scale(view, np.where(ends, plies, NO_VALUE), "{:,}".format, "Unsolvable" if is_puzzle else "Drawn")


def _by_depth(view: MappedView) -> MapColours:
    layout = view.layout
    sources = np.append(layout.sources, layout.targets[: layout.two_way])
    targets = np.append(layout.targets, layout.sources[: layout.two_way])
    depths = distances_from(Adjacency.directed(len(layout.keys), sources, targets), layout.line[:1])
    return _scale(view, depths, "{:,}".format, "Only from another start")


def _by_value(view: MappedView) -> MapColours:
    space = view.folded.space
    winners = _winners(view)
    if space.player_count == 1:
        return _colours(view, "winners", ["Solvable", "Unsolvable"], (winners != FIRST_WINS).astype(np.int64), "")
    codes = np.select([winners == FIRST_WINS, winners == SECOND_WINS], [0, 1], NO_VALUE)
    return _colours(view, "winners", [f"Won by {player}" for player in space.players], codes, "Drawn")


def _by_label(view: MappedView) -> MapColours:
    """A position that has no label of its own takes that of the merged node that holds it."""
    points = np.arange(len(view.places))
    own, made = view.faces(points, view.step)
    merged = (made == 0) & (view.places >= len(points))
    labels = np.where(merged, view.faces(np.where(merged, view.places, points), view.step)[0], own)
    texts = [label.text for label in view.folded.folding.labels]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    return _categories(view, list(numbers), np.array([numbers[text] for text in texts])[labels])


def _merging_steps(folded: Folded) -> list[int]:
    return [era.since for era in folded.folding.eras[1:]]


def _has_regions(folded: Folded) -> bool:
    return any(folded.size(step) <= _MOST_REGIONS for step in _merging_steps(folded))


def _by_region(view: MappedView) -> MapColours:
    """The view's merged nodes if they are few. If not, those of the first later view that has few."""
    steps = _merging_steps(view.folded)
    if view.trail:
        steps = [step for step in steps if step <= view.step] or [view.step + 1]
    else:
        steps = [step for step in steps if step >= view.step] or [view.step]
    coarser: tuple[int, I64, I64] | None = None
    for step in reversed(steps):
        places = view.places_at(step)
        regions = np.unique(places[view.within & (places != NOWHERE)])
        if coarser and len(coarser[2]) > 1 and len(regions) > _MOST_CATEGORIES:
            break
        coarser = step, places, regions
    assert coarser
    step, places, regions = coarser
    # What cannot be solved is grey, as it is when the colour is distance.
    all_labels = view.folded.folding.labels
    is_solvable = [all_labels[label].pattern != _UNSOLVABLE for label in view.faces(regions, step)[0]]
    regions = regions[np.array(is_solvable, np.bool_)]
    sizes = np.bincount(places[view.within & (places != NOWHERE)])
    largest = np.sort(regions[np.argsort(-sizes[regions], kind="stable")[:_MOST_REGIONS]])
    labels = [all_labels[label] for label in view.faces(largest, step)[0]]
    codes = np.where(np.isin(places, largest), largest.searchsorted(places), NO_VALUE)
    rest = "Others" if all(is_solvable) or len(largest) < len(regions) else "Unsolvable"
    colours = _colours(view, "categories", [label.text for label in labels], codes, rest)
    return replace(colours, captions=[label.caption for label in labels])


def _by_attribute(attribute: Attribute, view: MappedView) -> MapColours:
    codes = attribute.codes[view.layout.nodes].astype(np.int64)
    numbers = {code: as_number(attribute.values[code]) for code in np.unique(codes).tolist()}
    numeric = {code: number for code, number in numbers.items() if number is not None}
    # One value that is no number, such as "none", does not spoil a scale.
    others = [attribute.texts[code] for code in list(numbers.keys() - numeric)[:2]]
    if len(numeric) < 3 or len(others) > 1:
        return _categories(view, attribute.texts, codes)
    ordered = sorted(numeric, key=numeric.__getitem__)
    ranks = np.full(len(attribute.values), NO_VALUE)
    ranks[ordered] = np.arange(len(ordered))
    return _scale(view, ranks[codes], lambda rank: attribute.values[ordered[rank]], "".join(others))


def _colourings(folded: Folded) -> dict[Colouring, Callable[[MappedView], MapColours]]:
    space = folded.real.space
    found: dict[Colouring, Callable[[MappedView], MapColours]] = {}
    if _has_regions(folded):
        found[Colouring("region", "Region")] = _by_region
    if space.player_count == 1:
        found[Colouring("distance", "Moves to the goal")] = _by_distance
    if space.player_count:
        found[Colouring("value", "Value")] = _by_value
    if space.player_count == 2:
        found[Colouring("distance", "Plies to the end")] = _by_distance
    found[Colouring("depth", "Moves from the start")] = _by_depth
    found[Colouring("label", "Label")] = _by_label
    for name, attribute in space.attributes.items():
        if attribute.codes.min() < attribute.codes.max():
            found[Colouring(f"attribute.{escaped(name)}", attribute.title)] = partial(_by_attribute, attribute)
    return found


def list_colourings(folded: Folded) -> list[Colouring]:
    """The first is the default."""
    return list(_colourings(folded))


def colour_map(view: MappedView, name: str) -> MapColours:
    painters = {colouring.name: painter for colouring, painter in _colourings(view.folded).items()}
    if name not in painters:
        raise no_such("colouring", name, painters, field="by")
    return painters[name](view)

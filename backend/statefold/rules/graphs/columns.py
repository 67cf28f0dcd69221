"""A graph's columns of text, as the attributes that patterns, galleries and concepts test."""

import numpy as np

from statefold.formats.graph import Column
from statefold.kernels import I32, AnyArray
from statefold.rules.attributes import Attribute, as_number

MOST_VALUES = 60_000
"""Codes have 16 bits."""
UNSET = "(none)"
_MOST_STAGES = 14


def _to_attribute(title: str, column: Column) -> Attribute:
    """With numbers in order of size, and a value for the items that have none."""
    numbers = list(map(as_number, column.values))
    order = sorted(range(len(numbers)), key=lambda i: (numbers[i] is None, numbers[i] or 0, column.values[i]))
    values = [column.values[i] for i in order]
    if (column.codes < 0).any():
        values.append(UNSET)
    ranks = np.append(np.argsort(np.array(order, np.int64)), len(order))
    return Attribute.of(title, values, ranks[column.codes])


def to_attributes(columns: dict[str, Column]) -> dict[str, Attribute]:
    """Those with too many values are left out."""
    return {name: _to_attribute(name, column) for name, column in columns.items() if len(column.values) <= MOST_VALUES}


def select_items(attributes: dict[str, Attribute], items: AnyArray) -> dict[str, Attribute]:
    return {name: Attribute(each.title, each.values, each.codes[items]) for name, each in attributes.items()}


def band_depths(depths: I32) -> dict[str, Attribute]:
    """The `phase` and `stage` that pool a large view, from each node's distance from a start."""
    deepest = int(depths.max())
    width = deepest // _MOST_STAGES + 1
    bands = [(low, min(low + width - 1, deepest)) for low in range(0, deepest + 1, width)]
    names = [f"{low}" if low == high else f"{low} to {high}" for low, high in bands]
    stages = np.where(depths < 0, len(names), depths // width)
    return {
        "phase": Attribute.of("Phase", ["distance from a start"], np.zeros(len(depths))),
        "stage": Attribute.of("Distance from a start", [*names, "not reached"], stages),
    }

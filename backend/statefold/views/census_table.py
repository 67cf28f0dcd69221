"""The census's cells as a table, with a column for each field that a gallery can filter by."""

import re
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from statefold.engine.folding.census import Census
from statefold.engine.folding.labels import Label
from statefold.engine.solver import VALUES
from statefold.engine.space import SpaceGraph
from statefold.kernels import AnyArray
from statefold.outcomes import SIDES
from statefold.rules.attributes import MIXED, escaped

NONE = "none"
VALUE = "value"
_NO_VALUES = ("win", NONE, "loss")
"""Where there are no outcomes, the solver finds nothing won or lost, and that is no draw."""
_VALUES_IN_A_PUZZLE = ("solvable", "unsolvable, but endless", "unsolvable")


@dataclass(frozen=True)
class CensusColumn:
    title: str
    values: Sequence[str]
    """As they stand in an address."""
    texts: Sequence[str]
    """As people read them."""
    codes: AnyArray
    of_label: bool


def slug(name: str | None) -> str | None:
    """A person's name for something, as it stands in an address."""
    return name and re.sub(r"[\s,.=@]+", "-", name.lower())


def label_name(label: Label) -> str:
    """A label's name in an address. It leaves out the pattern's wording, which may change."""
    fields: tuple[object, ...] = (label.pattern, label.variant, label.winner, label.depth, label.win_kind)
    fields += (slug(label.tactic), label.leads_to and f"to-{slug(label.leads_to)}", slug(label.shared))
    return ".".join(str(field) for field in fields if field is not None)


class CensusTable:
    """A row for each cell of the census: a set of nodes that no filter tells apart."""

    def __init__(self, space: SpaceGraph, census: Census, labels: list[Label]):
        self.census = census
        # The nodes of a cell agree in all that is read here, so the first speaks for them.
        firsts = census.nodes[census.offsets[:-1]]
        self.weights = {name: counting.weights[firsts] for name, counting in space.countings.items()}
        self.counts = {name: weights * np.diff(census.offsets) for name, weights in self.weights.items()}
        players = dict(zip(SIDES, space.players, strict=True))

        def column(
            title: str, read: Callable[[Label], Hashable], word: Callable[[Any], str], *, ordered: bool = False
        ) -> CensusColumn:
            found: list[Any] = list(dict.fromkeys(map(read, labels)))
            found.sort(key=lambda value: (value is None, value if ordered and value is not None else 0))
            codes = {value: code for code, value in enumerate(found)}
            return CensusColumn(
                title,
                [NONE if value is None else str(value) for value in found],
                [NONE if value is None else word(value) for value in found],
                np.array([codes[read(label)] for label in labels], np.min_scalar_type(len(found)))[census.labels],
                of_label=True,
            )

        def spaced(name: str) -> str:
            return name.replace("-", " ")

        self.titles = {label_name(label): label.text for label in labels}
        """The wording of each label, by its name."""
        names = {slug(name): name for label in labels for name in (label.tactic, label.leads_to) if name}
        self.columns = {
            "label": column("Label", label_name, self.titles.__getitem__),
            "pattern": column("Pattern", lambda label: label.pattern, spaced),
            "variant": column("Variant", lambda label: label.variant, spaced),
            "winner": column("Winner", lambda label: label.winner, players.__getitem__, ordered=True),
            "depth": column("Depth", lambda label: label.depth, str, ordered=True),
            "win_kind": column("Kind of win", lambda label: label.win_kind, str, ordered=True),
            "mover": CensusColumn(
                "To move", [*SIDES, MIXED], [*space.players, MIXED], space.movers[firsts], of_label=False
            ),
            VALUE: CensusColumn(
                "With best play" if space.player_count == 1 else "Value for the mover",
                [*(VALUES if space.player_count else _NO_VALUES), MIXED],
                [*(_NO_VALUES, _VALUES_IN_A_PUZZLE, VALUES)[space.player_count], MIXED],
                census.values,
                of_label=False,
            ),
        }
        for name, attribute in space.attributes.items():
            # A graph's own names could be those of the fields above, or of a page's parameters.
            field = f"node.{escaped(name)}" if space.is_imported and name not in ("phase", "stage") else name
            if attribute.is_a_filter:
                values = list(map(escaped, attribute.values))
                self.columns[field] = CensusColumn(
                    attribute.title, values, attribute.texts, attribute.codes[firsts], False
                )
        if names:
            self.columns["tactic"] = column("Tactic", lambda label: slug(label.tactic), names.__getitem__)
            self.columns["leads_to"] = column("Leads to", lambda label: slug(label.leads_to), names.__getitem__)

    @property
    def nbytes(self) -> int:
        columns = [column.codes for column in self.columns.values()]
        arrays = [*vars(self.census).values(), *self.weights.values(), *self.counts.values(), *columns]
        return sum(array.nbytes for array in arrays)

"""Named properties of positions, which patterns test, galleries filter by and concepts are made of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isfinite

import numpy as np

from statefold.kernels import U16, AnyArray, Flags

MOST_IN_A_FILTER = 100
_JOINING = re.compile(r"[%,@~=\x00-\x1f]|^\s|\s$")
ACCEPTING = "accepting"
"""The attribute that marks an automaton's final states."""
MIXED = "mixed"
"""The value of a node whose members differ."""


@dataclass(frozen=True)
class Attribute:
    """Position i has the value `values[codes[i]]`. The values are the same whichever positions are asked about."""

    title: str
    """It reads well before "is" and a value."""
    values: tuple[str, ...]
    codes: U16
    subjects: dict[str, str] = field(default_factory=dict)
    """For a value that the title does not read well before, what it is said of instead."""

    @classmethod
    def of(cls, title: str, values: Sequence[object], codes: AnyArray) -> "Attribute":
        return cls(title, tuple(map(str, values)), codes.astype(np.uint16))

    @property
    def texts(self) -> list[str]:
        """The values, as they read in a list under the title."""
        return [f"{self.subjects[value]} is {value}" if value in self.subjects else value for value in self.values]

    def equals(self, value: str) -> Flags:
        return np.array([each == value for each in self.values], np.bool_)[self.codes]

    @property
    def is_a_filter(self) -> bool:
        """Whether it has few enough values for a gallery to list. A folding may add one."""
        return len(set(self.values) - {MIXED}) <= MOST_IN_A_FILTER


def as_number(value: str) -> float | None:
    try:
        return float(value) if isfinite(float(value)) else None
    except ValueError:
        return None


def escaped(text: str) -> str:
    """Somebody's text, as a link can hold it: without the marks that join names, or spaces at its ends."""
    return _JOINING.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), text)

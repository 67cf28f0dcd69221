"""Undoing what a spreadsheet does to a table: numbers written for a locale, and a row of totals at the foot."""

import math
import re
from dataclasses import replace

import numpy as np

from statefold.errors import quoted
from statefold.formats.csv_tables import CsvTable
from statefold.formats.graph import Column

_NUMBER = r"[-+]?(?:\d+|[1-9]\d{{0,2}}(?:[{group} \xa0\u202f']\d{{3}})+)(?:{point}\d+)?(?:[eE][-+]?\d+)?"
_WITH_POINT = re.compile(_NUMBER.format(group=",", point=r"\."))
_WITH_COMMA = re.compile(_NUMBER.format(group=".", point=","))
_PLAIN = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
_CAPTIONS = ("label", "name", "title")
_TOTALS = re.compile(r"(?i)(?:grand |sub-?)?totals?:?|sum:?")


def _normalise_number(number: str, point: str) -> str:
    return re.sub(rf"[^-+\deE{point}]", "", number).replace(point, ".")


def normalise_numbers(columns: dict[str, Column], table: CsvTable) -> tuple[dict[str, Column], list[str]]:
    """The columns, with `1.234,5` and `1,234.5` as `1234.5` where a whole column leaves no doubt; and notes on that."""
    normalised = dict(columns)
    notes = []
    for name, column in columns.items():
        numbers = [value for value in column.values if re.search(r"\d", value)]  # Others, such as n/a, are gaps.
        if name in _CAPTIONS or all(map(_PLAIN.fullmatch, numbers)):
            continue
        with_point = all(map(_WITH_POINT.fullmatch, numbers))
        with_comma = all(map(_WITH_COMMA.fullmatch, numbers))
        if not with_point and not with_comma:
            continue
        example = next(number for number in numbers if not _PLAIN.fullmatch(number))
        # Spreadsheets with a decimal comma put semicolons between cells. Between commas, "0,1" is as likely a pair.
        point = "," if with_comma else "."
        is_ambiguous = with_comma and (table.separator == "," or (with_point and table.separator != ";"))
        if is_ambiguous and any("," in number for number in numbers):
            notes.append(
                f"The column {quoted(name)} was kept as text, since {quoted(example)} has more than one reading. "
                "For numbers, write a decimal point and no thousands separator."
            )
            continue
        plain_numbers = {number: _normalise_number(number, point) for number in numbers}
        distinct = Column.of(plain_numbers.get(value, value) for value in column.values)
        normalised[name] = replace(distinct, codes=np.append(distinct.codes, np.int32(-1))[column.codes])
        notes.append(
            f"The column {quoted(name)} holds numbers: {quoted(example)} was read as {plain_numbers[example]}."
        )
    return normalised, notes


def is_called_total(cell: str) -> bool:
    return bool(_TOTALS.fullmatch(cell))


def ends_in_a_sum(column: Column) -> bool:
    """Whether the last value is the sum of those above it, of which several are not 0."""
    texts = column.texts()
    if not texts[-1] or not all(map(_PLAIN.fullmatch, column.values)):
        return False
    *above, last = (float(text or 0) for text in texts)
    return sum(map(bool, above)) > 1 and math.isclose(sum(above), last, rel_tol=1e-6)

"""Reading a table of position and move: CSV as people save it, Parquet, or a data frame."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import pyarrow as pa
from pyarrow import parquet

from statefold.errors import BadInputError, TooLargeError
from statefold.formats.csv_tables import find_header, normalise_heading
from statefold.formats.graph import Column, Limits
from statefold.formats.spreadsheets import normalise_numbers
from statefold.formats.text import check_size, decode_file, quote_list

_HEADINGS = {
    "position": ("position", "state", "board", "fen", "node"),
    "move": ("move", "moves", "action", "best_move", "best_moves"),
    "weight": ("weight", "probability"),
}
"""What each column may be called. The earliest wins, so a `move` added to Statefold's own table is what is read."""
_NEEDED = "needs a column called position and one called move, and may have one called weight."


class PolicyRow(NamedTuple):
    number: int
    position: str
    moves: str | list[str]
    """Text may name one move or several."""
    weight: object


@dataclass(frozen=True)
class PolicyTable:
    name: str
    unit: str
    """What the rows' numbers count: a line, a row or an entry."""
    rows: list[PolicyRow]
    notes: Sequence[str] = ()

    @contextmanager
    def blaming(self, row: PolicyRow) -> Iterator[None]:
        """Say which row any bad input within came from."""
        try:
            yield
        except BadInputError as error:
            place = f"{self.name}, {self.unit} {row.number}"
            raise BadInputError(f"{place}: {error.message}", field="policy", line=row.number) from None


def _find_columns(headings: Iterable[str]) -> dict[str, int] | None:
    """The places of the position, the move and any weight."""
    names = ["_".join(normalise_heading(heading).replace("-", " ").split()) for heading in headings]
    places = {role: [names.index(name) for name in known if name in names] for role, known in _HEADINGS.items()}
    found = {role: own[0] for role, own in places.items() if own}
    if "move" in found and names[found["move"]] == "best_moves":
        found.pop("weight", None)  # in Statefold's own table, it is an attribute of the position
    return found if "position" in found and "move" in found else None


def _check_rows(count: int, name: str, limits: Limits) -> None:
    if count > limits.positions:
        raise TooLargeError(f"{name} has more than {limits.positions:,} rows or moves.")


def _read_csv(data: bytes, name: str, limits: Limits) -> PolicyTable:
    file = decode_file(data, name, limits)
    found = find_header(file, lambda headings: _find_columns(headings) is not None)
    if not found:
        raise BadInputError(f"{name} has no header that Statefold knows. It {_NEEDED}", field="policy")
    table, header = found
    places = _find_columns(header[1]) or {}
    lines: list[int] = []
    cells: dict[str, list[str]] = {role: [] for role in places}
    for some_lines, columns in table.batches(header):
        lines += some_lines
        _check_rows(len(lines), name, limits)
        for role, place in places.items():
            cells[role] += columns[place]
    weights: Sequence[object] = [1] * len(lines)
    notes = [*file.notes, *table.notes(header)]
    if "weight" in cells:
        written = Column.of(text.removesuffix("%").strip() for text in cells["weight"])
        numbers, remarks = normalise_numbers({"weight": written}, table)
        weights = numbers["weight"].texts()
        notes += remarks
    return PolicyTable(name, "line", list(map(PolicyRow, lines, cells["position"], cells["move"], weights)), notes)


def _cells(array: pa.Array) -> list[Any]:
    """Each cell as text, or as a list of texts. A dictionary's values are shared, so a small file stays small."""
    if pa.types.is_dictionary(array.type):
        values = _cells(array.dictionary)
        return ["" if code is None else values[code] for code in array.indices.to_pylist()]
    if pa.types.is_list(array.type) or pa.types.is_large_list(array.type):
        items = _cells(array.values)
        offsets = array.offsets.to_pylist()
        return list(map(items.__getitem__, map(slice, offsets, offsets[1:])))
    return array.cast(pa.large_string()).fill_null("").to_pylist()  # type: ignore[no-any-return]


def _needed_columns(headings: Sequence[str], name: str) -> dict[str, int]:
    places = _find_columns(headings)
    if not places:
        raise BadInputError(f"{name} has the columns {quote_list(headings)}. It {_NEEDED}", field="policy")
    return places


def read_policy_frame(frame: object, name: str = "The table") -> PolicyTable:
    """From a pandas or Polars data frame, or an Arrow table."""
    try:
        table = pa.table(frame)
        places = _needed_columns(table.column_names, name)
        cells = {
            role: [cell for chunk in table.column(place).chunks for cell in _cells(chunk)]
            for role, place in places.items()
        }
    except pa.ArrowException as error:
        raise BadInputError(f"{name} cannot be read: {error}", field="policy") from None
    positions = map(str, cells["position"])
    weights = cells.get("weight", [1] * len(table))
    return PolicyTable(name, "row", list(map(PolicyRow, range(1, len(table) + 1), positions, cells["move"], weights)))


def read_policy_mapping(moves: Mapping[Any, Any]) -> PolicyTable:
    """From a dict. Each position has a move, a list of moves, or a dict of weights."""
    rows = []
    for number, (position, answer) in enumerate(moves.items(), 1):
        if isinstance(answer, Mapping):
            rows += [PolicyRow(number, str(position), [str(move)], weight) for move, weight in answer.items()]
        elif isinstance(answer, list | set):
            rows.append(PolicyRow(number, str(position), list(map(str, answer)), 1))
        elif answer is not None:
            rows.append(PolicyRow(number, str(position), str(answer), 1))
    return PolicyTable("The dict", "entry", rows)


def _read_parquet(data: bytes, name: str, limits: Limits) -> PolicyTable:
    check_size(len(data), name, limits)
    try:
        metadata = parquet.read_metadata(pa.BufferReader(data))
        headings = metadata.schema.to_arrow_schema().names
        wanted = [headings[place] for place in _needed_columns(headings, name).values()]
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        chunks = [group.column(i) for group in groups for i in range(group.num_columns)]
        chunks = [chunk for chunk in chunks if chunk.path_in_schema.partition(".")[0] in wanted]
        _check_rows(sum(chunk.num_values for chunk in chunks) // len(wanted), name, limits)
        if sum(chunk.total_uncompressed_size for chunk in chunks) > limits.unpacked:
            raise TooLargeError(f"{name} unpacks to more than {limits.unpacked:,} bytes.")
        paths = list({chunk.path_in_schema for chunk in chunks})
        table = parquet.ParquetFile(pa.BufferReader(data), read_dictionary=paths).read(wanted)
    except (pa.ArrowException, OSError) as error:
        raise BadInputError(f"{name} is damaged or cut short: {error}", field="policy") from None
    return read_policy_frame(table, name)


def read_policy_table(data: bytes, name: str, limits: Limits) -> PolicyTable:
    """From a Parquet file, or text that may be gzipped."""
    return _read_parquet(data, name, limits) if data.startswith(b"PAR1") else _read_csv(data, name, limits)

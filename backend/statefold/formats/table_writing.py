"""Writing a stream of Arrow batches as Parquet, or as CSV for a spreadsheet."""

from typing import IO, Literal

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv, parquet

from statefold.formats.csv_writing import escape_formula

TableFormat = Literal["parquet", "csv"]

_MAY_BE_A_FORMULA = r"^[^\w.]|[;\t\r\n]"
"""Far quicker than `escape_formula`, which changes nothing that this does not match."""


def _joined(lists: pa.Array) -> pa.Array:
    """Each list's items with spaces between. One that holds a space or a quote is quoted, as in CSV."""
    items = lists.values
    needs_quotes = pc.match_substring_regex(items, r'[\s"]')
    if needs_quotes.true_count:
        within_quotes = pc.binary_join_element_wise('"', pc.replace_substring(items, '"', '""'), '"', "")
        items = pc.if_else(needs_quotes, within_quotes, items)
    return pc.binary_join(pa.ListArray.from_arrays(lists.offsets, items, mask=lists.is_null()), " ")


def _escaped(texts: pa.Array) -> pa.Array:
    is_suspect = pc.match_substring_regex(texts, _MAY_BE_A_FORMULA).fill_null(False)
    safe = pa.array(list(map(escape_formula, texts.filter(is_suspect).to_pylist())), pa.string())
    return pc.replace_with_mask(texts, is_suspect, safe)


def _for_a_spreadsheet(column: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(column.type):
        return _escaped(column.dictionary).take(column.indices)
    if pa.types.is_list(column.type):
        return _escaped(_joined(column))
    return _escaped(column) if pa.types.is_string(column.type) else column


def _as_sheet(batch: pa.RecordBatch) -> pa.RecordBatch:
    columns = list(map(_for_a_spreadsheet, batch.columns))
    return pa.RecordBatch.from_arrays(columns, list(map(escape_formula, batch.schema.names)))


def write_table(batches: pa.RecordBatchReader, file: IO[bytes], format: TableFormat) -> int:
    """Returns the number of rows."""
    if format == "csv":
        writer = csv.CSVWriter(file, _as_sheet(pa.RecordBatch.from_pylist([], batches.schema)).schema)
    else:
        writer = parquet.ParquetWriter(file, batches.schema, compression="zstd")
    rows = 0
    with writer:
        for batch in batches:
            writer.write_batch(_as_sheet(batch) if format == "csv" else batch)
            rows += len(batch)
    return rows

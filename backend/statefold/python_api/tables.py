"""A folding's table of positions, from Python."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from statefold.documents import names_a_file, read_document
from statefold.errors import BadInputError, blaming_output, no_such, quoted
from statefold.files import replacing
from statefold.progress import Progress
from statefold.python_api.sources import FilePath
from statefold.rules.features.signs import Concept
from statefold.storage.foldings import open_store
from statefold.storage.saved.documents import SavedDocuments
from statefold.storage.saved.kinds import SavedConcept
from statefold.views.folded import Folded

if TYPE_CHECKING:
    import pyarrow as pa

    from statefold.formats.table_writing import TableFormat

WantedConcepts = bool | FilePath | Iterable[FilePath]
_BY_SUFFIX: "dict[str, TableFormat]" = {".parquet": "parquet", ".csv": "csv"}


def table_format(output: Path) -> "TableFormat":
    if output.suffix.lower() not in _BY_SUFFIX:
        raise BadInputError(f"{quoted(output.name)} names no format. End it in .parquet or .csv.", field="output")
    return _BY_SUFFIX[output.suffix.lower()]


def _find_concepts(folded: Folded, wanted: WantedConcepts) -> dict[str, Sequence[Concept]]:
    """Saved concepts and files of them, by name. True is every saved one that the game can show."""
    if not wanted:
        return {}
    with open_store() as store:
        saved = {each.name: each for each in SavedDocuments(store.database).names(folded.game.name).concepts}
    if wanted is True:
        return {name: [each] for name, each in saved.items() if folded.game.features.can_show(each)}

    def find(name: FilePath) -> SavedConcept:
        if isinstance(name, str) and name in saved:
            return saved[name]
        if isinstance(name, str) and not names_a_file(name):
            raise no_such("concept", name, saved, field="concepts")
        return read_document(Path(name), SavedConcept)

    return {each.name: [each] for each in map(find, [wanted] if isinstance(wanted, str | os.PathLike) else wanted)}


def stream_table(folded: Folded, cells: bool, concepts: WantedConcepts, progress: Progress) -> "pa.RecordBatchReader":
    from statefold.views.position_table import PositionTable  # noqa: PLC0415  (Arrow is slow to import)

    return PositionTable(folded, cells=cells, concepts=_find_concepts(folded, concepts)).of_space(progress)


def write_table_file(batches: "pa.RecordBatchReader", output: Path) -> int:
    """The file is written whole or not at all. Returns the number of rows."""
    from statefold.formats.table_writing import write_table  # noqa: PLC0415  (Arrow is slow to import)

    format = table_format(output)
    with blaming_output(output), replacing(output) as file:
        return write_table(batches, file, format)

"""Choosing an export's format by its file's name, and writing the file."""

import gzip
from pathlib import Path

from statefold.errors import BadInputError, blaming_output, quoted
from statefold.views.export_files import ExportFormat

_BY_SUFFIX: dict[str, ExportFormat] = {
    ".graphml": "graphml",
    ".dot": "dot",
    ".gv": "dot",
    ".json": "json",
    ".aut": "aut",
    ".csv": "csv",
    ".svg": "svg",
}


def choose_format(output: Path | None) -> ExportFormat:
    if output is None:
        return "graphml"
    suffix = Path(output.name.lower().removesuffix(".gz")).suffix
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    raise BadInputError(f"{quoted(output.name)} names no format. End it in {', '.join(_BY_SUFFIX)}, or give a format.")


def write_export(output: Path, content: bytes) -> None:
    """Gzipped, if the name says so."""
    with blaming_output(output):
        output.write_bytes(gzip.compress(content, 6, mtime=0) if output.suffix.lower() == ".gz" else content)

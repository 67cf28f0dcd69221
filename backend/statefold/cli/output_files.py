"""Checking and writing the files that commands are asked for."""

import os
from pathlib import Path

from statefold.errors import BadInputError, blaming_output, quoted
from statefold.files import replacing


def refuse_to_overwrite(source: str, output: Path) -> None:
    """`source` is what a command reads, which need not be a file."""
    if os.path.exists(output) and os.path.exists(source) and output.samefile(source):
        raise BadInputError(f"{output} is the file being read. Give the output another name.")


def check_html_output(output: Path) -> None:
    """Before the work, which may take minutes."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise BadInputError(f"The page is written as HTML, so {quoted(output.name)} must end in .html.")
    if not output.parent.is_dir():
        raise BadInputError(f"Cannot write {output}: there is no such folder.")


def write_html(output: Path, html: str) -> None:
    with blaming_output(output), replacing(output) as file:
        file.write(html.encode())

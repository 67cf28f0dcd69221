"""Writing the HTML file that a command is asked for."""

from pathlib import Path

from statefold.errors import BadInputError, quoted
from statefold.files import replacing


def check_output(output: Path) -> None:
    """Before the work, which may take minutes."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise BadInputError(f"The page is written as HTML, so {quoted(output.name)} must end in .html.")
    if not output.parent.is_dir():
        raise BadInputError(f"Cannot write {output}: there is no such folder.")


def write_html(output: Path, html: str) -> None:
    try:
        with replacing(output) as file:
            file.write(html.encode())
    except OSError as error:
        raise BadInputError(f"Cannot write {output}: {error.strerror}.") from None

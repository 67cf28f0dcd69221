"""A file's text: unpacked and decoded within the size limits, with errors that name a line."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bs4.dammit import EncodingDetector

from statefold.documents import FALLBACK_ENCODING, decode_text
from statefold.errors import BadInputError, TooLargeError, quoted
from statefold.formats.graph import Limits

_CHUNK_SIZE = 1 << 20


@dataclass(frozen=True)
class File:
    name: str
    text: str
    """Every line ends in a bare line feed."""
    notes: tuple[str, ...] = ()

    def error(self, line: int, cause: str) -> BadInputError:
        return BadInputError(f"{self.name}, line {line}: {cause}", line=line)

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    @property
    def last_line(self) -> int:
        return self.line_at(len(self.text.rstrip()))


def quote_list(names: Iterable[str], limit: int = 8) -> str:
    """The first `limit` names in quotes, and a count of the rest, for a message."""
    words = list(names)
    return ", ".join(map(quoted, words[:limit])) + (f" and {len(words) - limit:,} more" if len(words) > limit else "")


def check_size(size: int, name: str, limits: Limits) -> None:
    if size > limits.file:
        raise TooLargeError(f"{name} is larger than {limits.file:,} bytes. Raise STATEFOLD_MAX_FILE to read it.")


def decode_file(data: bytes, name: str, limits: Limits) -> File:
    """Unpack and decode a file. Raises `TooLargeError` past the limits, and `BadInputError` if it is empty."""
    check_size(len(data), name, limits)
    if data.startswith(b"\x1f\x8b"):
        data = _gunzip(data, name, limits)
    text, encoding = decode_text(data, name, EncodingDetector.find_declared_encoding(data))
    if not text or text.isspace():
        raise BadInputError(f"{name} is empty.")
    file = File(name, re.sub(r"\r\r\n|\r\n?", "\n", text) if "\r" in text else text)
    if encoding != FALLBACK_ENCODING or file.text.isascii():
        return file
    line = next(number for number, each in enumerate(io.StringIO(file.text), 1) if not each.isascii())
    note = f"{name} is not UTF-8 (line {line}), and was read as Windows-1252. Check its accents."
    return replace(file, notes=(note,))


def _gunzip(data: bytes, name: str, limits: Limits) -> bytes:
    size = lines = 0
    try:
        with gzip.open(io.BytesIO(data)) as packed:  # Measured first, so that a refusal takes no memory.
            while chunk := packed.read1(_CHUNK_SIZE):
                size += len(chunk)
                lines += chunk.count(b"\n")
                if size > limits.unpacked:
                    raise TooLargeError(
                        f"{name} unpacks to more than {limits.unpacked:,} bytes. "
                        "Raise STATEFOLD_MAX_UNPACKED to read it."
                    )
            packed.seek(0)
            return packed.read(size)
    except (EOFError, OSError, zlib.error) as error:
        cause = "cut short" if isinstance(error, EOFError) else "damaged"
        raise File(name, "").error(lines + 1, f"the gzip data is {cause}.") from None

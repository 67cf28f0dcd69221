"""The tokeniser that the DOT, GML and Gambit readers share."""

import re

from statefold.errors import BadInputError, quoted
from statefold.formats.text import File

MAX_NESTING = 100
QUOTED_STRING = r'"(?:[^"\\]++|\\(?s:.))*+"'
_UNCLOSED = {'"': "a quote", "/*": "a comment", "<": "an angle bracket"}


def compile_grammar(skipped: str, **kinds: str) -> re.Pattern[str]:
    """A pattern that passes over spaces and `skipped`, then matches one of `kinds`, or any character as a `mark`."""
    named = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(rf"(?:\s++|{skipped})*+(?:{named}|(?P<mark>\S)|(?P<end>\Z))")


class Tokens:
    """`kind`, `text` and `offset` describe the token that comes next. A mark's kind is its text."""

    def __init__(self, file: File, pattern: re.Pattern[str]):
        self.file = file
        self._match = pattern.match
        self._source = file.text
        self.kind = self.text = ""
        self.offset = self._end = 0
        self._multiline_string_offset = -1
        self.take()

    def take(self) -> str:
        """Move to the next token, and return the text of the one passed."""
        taken = self.text
        if self.kind == "string" and self._multiline_string_offset < 0 and "\n" in taken:
            self._multiline_string_offset = self.offset
        found = self._match(self._source, self._end)
        assert found
        kind = found.lastgroup or ""
        self.text = found[kind]
        self.kind = self.text if kind == "mark" else kind
        self.offset, self._end = found.span(kind)
        return taken

    def resume(self, offset: int) -> None:
        self._end = offset
        self.take()

    def accept(self, kind: str) -> bool:
        """Take the next token if it is of this kind."""
        if self.kind != kind:
            return False
        self.take()
        return True

    def expect(self, kind: str, expected: str = "") -> str:
        """Take the next token, which must be of this kind. `expected` describes it in the error."""
        if self.kind != kind:
            raise self.unexpected(expected or repr(kind))
        return self.take()

    def error(self, cause: str, offset: int | None = None) -> BadInputError:
        return self.file.error(self.file.line_at(self.offset if offset is None else offset), cause)

    def unexpected(self, expected: str) -> BadInputError:
        # One missing quote pairs all the later ones wrongly, so the fault shows far from its cause.
        if self._multiline_string_offset >= 0 and re.sub(r"\\.", "", self._source).count('"') % 2:
            return self.error("a quote is opened and never closed.", self._multiline_string_offset)
        if self.kind == "end":
            return self.file.error(
                self.file.last_line, f"the file ends where {expected} was expected. Is it cut short?"
            )
        for opening, what in _UNCLOSED.items():
            if self.kind == opening[0] and self._source.startswith(opening, self.offset):
                return self.error(f"{what} is opened and never closed.")
        return self.error(f"expected {expected}, not {quoted(self.text)}.")

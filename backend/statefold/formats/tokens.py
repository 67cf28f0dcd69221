"""Taking a file token by token, for the formats that have a grammar of their own."""

import re

from statefold.errors import BadInputError, quoted
from statefold.formats.text import File

MAX_NESTING = 100
_UNCLOSED = {'"': "a quote", "/*": "a comment", "<": "an angle bracket"}


def grammar(skipped: str, **kinds: str) -> re.Pattern[str]:
    """A pattern for the next token. Any other character is a `mark`."""
    named = "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in kinds.items())
    return re.compile(rf"(?:\s++|{skipped})*+(?:{named}|(?P<mark>\S)|(?P<end>\Z))")


class Tokens:
    """`kind`, `text` and `at` describe the token that comes next. A mark's kind is its text."""

    def __init__(self, file: File, pattern: re.Pattern[str]):
        self.file = file
        self._match = pattern.match
        self._source = file.text
        self.kind = self.text = ""
        self.at = self._end = 0
        self._long_string = -1
        self.take()

    def take(self) -> str:
        taken = self.text
        if self.kind == "string" and self._long_string < 0 and "\n" in taken:
            self._long_string = self.at
        found = self._match(self._source, self._end)
        assert found
        kind = found.lastgroup or ""
        self.text = found[kind]
        self.kind = self.text if kind == "mark" else kind
        self.at, self._end = found.span(kind)
        return taken

    def resume(self, offset: int) -> None:
        self._end = offset
        self.take()

    def accept(self, kind: str) -> bool:
        if found := self.kind == kind:
            self.take()
        return found

    def expect(self, kind: str, wanted: str = "") -> str:
        if self.kind != kind:
            raise self.unexpected(wanted or repr(kind))
        return self.take()

    def error(self, cause: str, at: int | None = None) -> BadInputError:
        return self.file.error(self.file.line_at(self.at if at is None else at), cause)

    def unexpected(self, wanted: str) -> BadInputError:
        # One missing quote pairs all the later ones wrongly, so the fault shows far from its cause.
        if self._long_string >= 0 and re.sub(r"\\.", "", self._source).count('"') % 2:
            return self.error("a quote is opened and never closed.", self._long_string)
        if self.kind == "end":
            return self.file.error(self.file.last_line, f"the file ends where {wanted} was expected. Is it cut short?")
        for opening, what in _UNCLOSED.items():
            if self.kind == opening[0] and self._source.startswith(opening, self.at):
                return self.error(f"{what} is opened and never closed.")
        return self.error(f"expected {wanted}, not {quoted(self.text)}.")

"""The errors that Statefold reports to people, as opposed to bugs."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path


@dataclass(frozen=True)
class Problem:
    """An error, as data."""

    code: str
    message: str
    field: str | None = None
    """The argument at fault."""
    nearest: str | None = None
    """A value for that argument that would work."""
    line: int | None = None
    """The line at fault, in a document."""


class StatefoldError(Exception):
    """A problem whose message names the cause, and can be shown as it is."""

    code = "failed"

    def __init__(self, message: str, *, field: str | None = None, nearest: str | None = None, line: int | None = None):
        super().__init__(message)
        self.message = message
        self.field = field
        self.nearest = nearest
        self.line = line

    def problem(self) -> Problem:
        return Problem(self.code, self.message, self.field, self.nearest, self.line)


class BadInputError(StatefoldError, ValueError):
    """A name, position, file or setting that cannot be used."""

    code = "bad-input"


class NotFoundError(BadInputError):
    """A well-formed name that names nothing."""

    code = "not-found"


class TooLargeError(StatefoldError):
    """A space or folding that passes a limit."""

    code = "too-large"


class NotReadyError(StatefoldError):
    """Long work that no job has done yet."""

    code = "not-ready"


class StoreError(StatefoldError):
    """The database or the data folder cannot be used."""

    code = "store-failed"


class BusyError(StatefoldError):
    """Too much has been asked, and the same will work later."""

    code = "busy"

    def __init__(self, message: str, *, retry_after: int):
        super().__init__(message)
        self.retry_after = retry_after


def quoted(text: str) -> str:
    """Quote somebody's input for a message, cut short if it is long."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


def closest(name: str, choices: Iterable[str], *, likeness: float = 0.5) -> str | None:
    """The choice that `name` is most likely a slip for."""
    matches = get_close_matches(name[:100].lower(), list(choices), n=1, cutoff=likeness)
    return matches[0] if matches else None


def no_such(kind: str, name: str, choices: Iterable[str], *, field: str | None = None) -> NotFoundError:
    """The error for a name that is not among `choices`."""
    known = list(choices)
    nearest = closest(name, known)
    listed = ", ".join(known[:12]) + (", ..." if len(known) > 12 else ".")
    hint = f"Did you mean {nearest!r}?" if nearest else f"Choose from: {listed}"
    return NotFoundError(
        f"There is no {kind} called {quoted(name)}. {hint if known else ''}".strip(),
        field=field,
        nearest=nearest,
    )


@contextmanager
def blaming_output(output: Path) -> Iterator[None]:
    """For writing a file that a user named. A failure becomes a `BadInputError` that says why."""
    try:
        yield
    except OSError as error:
        raise BadInputError(f"Cannot write {output}: {error.strerror or error}.", field="output") from None

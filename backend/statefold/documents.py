"""Reading the YAML and JSON files that people write, with errors that name the line."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import yaml
from bs4.dammit import UnicodeDammit
from pydantic import BaseModel, ConfigDict, ValidationError, field_validator
from pydantic_core import ErrorDetails

from statefold.errors import BadInputError, closest, quoted

MAX_BYTES = 1_000_000
MAX_VALUES = 50_000
MAX_NESTING = 40
FALLBACK_ENCODING = "windows-1252"

_QUICK_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
"""Only for our own files: deep nesting would overflow its stack."""

Place = tuple[str | int, ...]


class PlacedError(ValueError):
    """Raised by a validator to blame one of its own fields."""

    def __init__(self, message: str, *place: str | int):
        super().__init__(message)
        self.place = place


class Part(BaseModel):
    """A part of a document. A misspelt field is an error, not a silent default."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


class Document(Part):
    """A whole file, in a numbered format."""

    format: int = 1
    """The version of the file format."""

    @field_validator("format")
    @classmethod
    def _known_format(cls, version: int) -> int:
        if version != 1:
            raise ValueError(f"this version of Statefold reads format 1, not {version}")
        return version


D = TypeVar("D", bound=Document)


class _YamlReader:
    """Turns YAML nodes into plain data, and remembers the line of each value.

    Scalars stay text, and the model decides what they mean: so `no` can be a label.
    """

    def __init__(self, source: str):
        self.source = source
        self.lines: dict[Place, int] = {}

    def error(self, line: int, message: str, field: str | None = None) -> BadInputError:
        return BadInputError(f"{self.source}, line {line}: {message}", field=field, line=line)

    def parse(self, data: bytes, *, ours: bool = False) -> Any:
        if len(data) > MAX_BYTES:
            raise BadInputError(f"{self.source} is larger than {MAX_BYTES:,} bytes.")
        text, _ = decode_text(data, self.source)
        try:
            root = yaml.compose(_as_yaml_text(text), _QUICK_LOADER if ours else yaml.SafeLoader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            begun = f" (in what begins on line {error.context_mark.line + 1})" if error.context_mark else ""
            unclosed = "<stream end>" in str(error.problem) or "end of stream" in str(error.problem)
            cause = "the text ends before a bracket or quote is closed" if unclosed else error.problem
            if "character '\\t'" in str(cause):
                cause = "YAML takes no tab here. Indent with spaces"
            raise self.error(line, f"{cause}{begun}.") from None
        except yaml.YAMLError:
            raise BadInputError(f"{self.source} holds characters that are not text. Save it as UTF-8.") from None
        except RecursionError:
            raise BadInputError(f"{self.source}: values nest more than {MAX_NESTING} deep.") from None
        if root is None:
            raise BadInputError(f"{self.source} is empty.")
        return self.read(root, (), 1)

    def read(self, node: yaml.Node, place: Place, line: int) -> Any:
        self.lines[place] = line
        if len(self.lines) > MAX_VALUES:
            raise self.error(line, f"the file holds more than {MAX_VALUES:,} values, aliases included.")
        if len(place) > MAX_NESTING:
            raise self.error(line, f"values nest more than {MAX_NESTING} deep.")
        if isinstance(node, yaml.SequenceNode):
            return [self.read(item, (*place, i), _line(item)) for i, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, place)
        if node.tag == "tag:yaml.org,2002:null":
            return None
        # JSON spells a character beyond the basic plane as two escapes, which YAML leaves apart.
        return node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

    def _mapping(self, node: yaml.MappingNode, place: Place) -> dict[str, Any]:
        result: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise self.error(_line(key), "a name was expected. Put text that starts with { in quotes.")
            if key.value in result:
                raise self.error(_line(key), f"{quoted(key.value)} is given twice.")
            result[key.value] = self.read(value, (*place, key.value), _line(key))
        return result

    def explain(self, problem: ErrorDetails, model: type[Document]) -> BadInputError:
        place: Place = ()
        cause = problem.get("ctx", {}).get("error")
        inner = cause.place if isinstance(cause, PlacedError) else ()
        for part in (*problem["loc"], *inner):
            if (*place, part) in self.lines:  # Pydantic adds the names of union members, which no file has
                place = (*place, part)
        name = str(problem["loc"][-1]) if problem["loc"] else ""
        where = ".".join(map(str, place))
        if problem["type"] == "missing":
            text = f"{where or 'the file'} needs {name!r}" if name.isidentifier() else f"{where} is too short"
        elif problem["type"] == "extra_forbidden":
            nearest = closest(name, _field_names(model))
            text = f"{quoted(name)} is not a field here" + (
                f". Did you mean {nearest!r}?" if nearest and nearest != name else ""
            )
        else:
            text = problem["msg"].removeprefix("Value error, ")
            if problem["type"] == "model_type":
                text = "expected fields, written as `name: value`"
            elif problem["type"] != "value_error" and isinstance(problem["input"], str):
                text += f", not {quoted(problem['input'])}"
                choices = re.findall(r"'([^']+)'", problem.get("ctx", {}).get("expected", ""))
                nearest = closest(problem["input"], choices)
                if nearest:
                    text += f". Did you mean {nearest!r}?"
            text = f"{where}: {text}" if where else text
        text += "" if text.endswith((".", "?")) else "."
        return self.error(self.lines[place], text, where) if place else BadInputError(f"{self.source}: {text}")


def _line(node: yaml.Node) -> int:
    return int(node.start_mark.line) + 1


def _field_names(model: type[Document]) -> set[str]:
    schema = model.model_json_schema()
    parts = [schema, *schema.get("$defs", {}).values()]
    return {name for part in parts for name in part.get("properties", {})}


def decode_text(data: bytes, source: str, declared: str | None = None) -> tuple[str, str]:
    """A file's text, and the name of its encoding. Every reader of users' files begins here.

    The encoding is the first that fits of Unicode's, the one that the file has `declared`, and Windows-1252.
    Anything else is refused, in a message that calls the file `source`.
    """
    if not data:
        raise BadInputError(f"{source} is empty.")
    encodings = [json.detect_encoding(data), declared or FALLBACK_ENCODING, FALLBACK_ENCODING]
    decoded = UnicodeDammit(data, user_encodings=encodings)
    text = decoded.unicode_markup or ""
    guessed = decoded.detector.chardet_encoding or decoded.contains_replacement_characters
    if (text and guessed) or "\0" in text:
        raise BadInputError(
            f"{source} is not text in an encoding that Statefold reads. Save it as UTF-8. "
            "If it is an archive, unpack it; if it is a workbook, save the sheet as CSV."
        )
    return text, decoded.original_encoding or "utf-8"


def _as_yaml_text(text: str) -> str:
    """Web pages indent with no-break spaces, and JSON may with tabs. YAML takes neither."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    return text.replace("\t", " ") if text.lstrip().startswith("{") else text


def parse_document(data: bytes, model: type[D] | Callable[[Any], type[D]], source: str, *, ours: bool = False) -> D:
    """Read YAML or JSON as `model`, or as the one that `model` picks for its content. Messages call it `source`."""
    reader = _YamlReader(source)
    content = reader.parse(data, ours=ours)
    chosen = cast("type[D]", model if isinstance(model, type) else model(content))
    try:
        return chosen.model_validate(content)
    except ValidationError as error:
        # A misspelt field also shows as a missing one, and the misspelling is the cause.
        problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        raise reader.explain(problem, chosen) from None


def read_file(path: Path) -> bytes:
    """A file, or enough of it to show that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"Cannot read {path}: {error.strerror}.") from None


def read_document(path: Path, model: type[D] | Callable[[Any], type[D]]) -> D:
    """Read a YAML or JSON file as `model`."""
    data = read_file(path)
    return parse_document(data, model, str(path), ours=path.resolve().is_relative_to(Path(__file__).resolve().parent))


@contextmanager
def naming_lines(path: Path) -> Iterator[None]:
    """For work on a document that has been read from a file: an error that blames a field gains its line."""
    try:
        yield
    except BadInputError as error:
        reader = _YamlReader(str(path))
        reader.parse(read_file(path))
        lines = {".".join(map(str, place)): line for place, line in reader.lines.items()}
        if error.field is None or error.field not in lines:
            raise
        raise reader.error(lines[error.field], error.message, error.field) from None


def names_a_file(name: str) -> bool:
    """Whether a name that is not built in was meant as a path."""
    return "/" in name or "\\" in name or "." in name or os.path.isfile(name)


def as_data(document: Document) -> dict[str, Any]:
    """A document as plain data, with only what differs from the defaults."""
    return {"format": document.format} | document.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def as_yaml(document: Document) -> str:
    return yaml.safe_dump(as_data(document), sort_keys=False, default_flow_style=None, allow_unicode=True, width=100)

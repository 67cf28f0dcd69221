"""Routes: reading, saving and listing patterns, recipes, tours, concepts, tactics and strategies."""

import json
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from pydantic import BaseModel, Field

from statefold.documents import D, Document, Part, as_yaml, parse_document
from statefold.engine.folding.language import NamedPattern
from statefold.explain.patterns.sentences import Wording
from statefold.explain.strategy.document import StrategyFile
from statefold.fields import Title
from statefold.rules.drawn.definition import DrawnDefinition
from statefold.server.access import NEEDS_SAVE_RIGHTS
from statefold.server.browser_json import browser_data
from statefold.server.service import ServiceDep
from statefold.storage.saved.kinds import MODELS, AnyDocument, Kind, built_in, model_for

router = APIRouter()

_REVISION = r"^\w{1,32}$"
_FILE = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


@dataclass(frozen=True)
class Entry:
    name: str
    revision: str | None
    """None if it is built in."""
    document: dict[str, Any]


@dataclass(frozen=True)
class Listing:
    works: list[Entry]


@dataclass(frozen=True)
class DocumentText:
    document: dict[str, Any]
    yaml: str
    sentence: str | None
    """A pattern in plain words."""


@dataclass(frozen=True)
class Schema:
    json_schema: dict[str, Any]


class Replaced(BaseModel):
    """A listed entry serves as it is: its other fields are passed over."""

    name: Title
    revision: str = Field(pattern=_REVISION)


class Saving(Part):
    document: dict[str, Any]
    replacing: Replaced | None = None
    """What it takes the place of. Under another name, that is a renaming."""


def check_as_file(document: dict[str, Any], model: type[D], kind: str) -> D:
    """Checked as a file would be, so that its errors read the same."""
    return parse_document(json.dumps(document, indent=1).encode(), model, f"The {kind}")


def check_document(kind: Kind, document: dict[str, Any]) -> AnyDocument:
    return check_as_file(document, model_for(kind, document), kind)


def _describe(document: AnyDocument, revision: str | None) -> Entry:
    return Entry(document.name, revision, browser_data(document))


async def whole_body(request: Request) -> bytes:
    return await request.body()


@router.get("/schemas/{kind}")
def read_schema(
    kind: Kind, drawn: Annotated[bool, Query(description="For a game: the form whose moves are drawn.")] = False
) -> Schema:
    """The JSON Schema of that kind of file."""
    model = DrawnDefinition if drawn and kind == "game" else MODELS[kind]
    return Schema(model.model_json_schema())


@router.post("/readings/{kind}", openapi_extra=_FILE)
def read_document_file(
    service: ServiceDep, kind: Kind, body: Annotated[bytes, Depends(whole_body)], game: str | None = None
) -> DocumentText:
    """Check a YAML or JSON file, and give it back as data, as YAML and in words. Nothing is saved."""

    def model(content: Any) -> type[Document]:
        return StrategyFile if kind == "strategy" else model_for(kind, content)  # only a saved one needs a name

    document = parse_document(body, model, f"The {kind}")
    wording = Wording(service.store.graphs.any_game(game) if game else None)
    sentence = wording.sentence(document) if isinstance(document, NamedPattern) else None
    return DocumentText(browser_data(document), as_yaml(document), sentence)


@router.get("/works/{kind}")
def list_documents(service: ServiceDep, kind: Kind) -> Listing:
    """The saved ones, then the built-in ones."""
    saved = [_describe(each.document, each.revision) for each in service.saved.entries(kind)]
    return Listing(saved + [_describe(document, None) for document in built_in(kind).values()])


@router.post("/works/{kind}", dependencies=NEEDS_SAVE_RIGHTS)
def save_document(service: ServiceDep, kind: Kind, body: Saving) -> Entry:
    """Answers 409 `conflict`, and changes nothing, if the name is taken or the revision is not the latest."""
    replacing = (body.replacing.name, body.replacing.revision) if body.replacing else None
    saved = service.saved.save(kind, check_document(kind, body.document), replacing=replacing)
    return _describe(saved.document, saved.revision)


@router.delete("/works/{kind}/{name:path}", dependencies=NEEDS_SAVE_RIGHTS)
def delete_document(
    service: ServiceDep, kind: Kind, name: str, revision: Annotated[str, Query(pattern=_REVISION)]
) -> Listing:
    """Gives what is left. Links that carry the document go on working."""
    service.saved.delete(kind, name, revision)
    return list_documents(service, kind)

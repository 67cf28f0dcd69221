"""Links to pages, and the documents that travel in them."""

import base64
import json
import re
import zlib
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from statefold.documents import MAX_BYTES, D, Document, as_data, parse_document
from statefold.errors import BadInputError

MAX_TOKEN = 30_000
PACKED = "1."
"""The version of the packing: JSON, raw deflate, then URL-safe base 64."""
_PAGE = re.compile(
    r"(?:(?:https?://|(?=[\w.-]+[.:]\w+/|localhost/|\[))[^?#]*?)?"
    r"(/games/[\w-]+(?:/(?:gallery|guide|strategy|play|learners))?|/(?:compare|design|go|import|level|gomoku))/?([?#].*)?",
    re.IGNORECASE,
)


def local_link(text: str) -> str | None:
    """A link to a page of any Statefold, or into a published file, from the page's path on. None if it is neither.

    The link is only read: its host is never asked. `frontend/src/address/pasted.ts` does the same.
    """
    text = re.sub(r"^\s*statefold open |\s", "", text).strip("<>\"'")
    _, is_published, inner = text.partition("#/")
    found = _PAGE.fullmatch("/" + inner if is_published else text)
    return found and found[1] + re.sub(r"(?<=[?&])embed=on&?", "", found[2] or "")


def with_parameters(link: str, **parameters: str | int | None) -> str:
    """Packed documents go in the fragment, and the others in the query. None is left out."""
    path, _, fragment = link.partition("#")
    for name, value in parameters.items():
        if value is None:
            continue
        pair = urlencode({name: value}, safe=",:@")
        if str(value).startswith(PACKED):
            fragment += "&" * bool(fragment) + pair
        else:
            path += ("&" if "?" in path else "?") + pair
    return path + "#" * bool(fragment) + fragment


def unpacked(token: str, model: type[D] | Callable[[Any], type[D]], kind: str) -> D:
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(token.removeprefix(PACKED) + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        data = b""
    if len(token) > MAX_TOKEN or len(data) > MAX_BYTES:
        raise BadInputError(f"The {kind} in this link is too large.")
    if not inflater.eof:
        raise BadInputError(f"The {kind} in this link is cut short or garbled. Copy the whole link again.")
    return parse_document(data, model, f"The link's {kind}")


def packed(document: Document) -> str:
    text = json.dumps(as_data(document), separators=(",", ":")).encode()
    return PACKED + base64.urlsafe_b64encode(zlib.compress(text, 9, -zlib.MAX_WBITS)).decode().rstrip("=")

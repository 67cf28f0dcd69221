"""Documents that travel in a link."""

import base64
import zlib

from statefold.documents import MAX_BYTES, D, parse_document
from statefold.errors import BadInputError

MAX_TOKEN = 30_000
PACKED = "1."
"""The version of the packing: JSON, raw deflate, then URL-safe base 64."""


def unpacked(token: str, model: type[D], kind: str) -> D:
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

"""Reading what NetworkX's `write_edgelist` writes: a line for each edge, with its attributes as a Python dict."""

import ast
import re
import threading
from functools import lru_cache

from statefold.formats.graph import Graph, Limits
from statefold.formats.graph_builder import ASSUMED_DIRECTED, GraphBuilder
from statefold.formats.text import File

EDGE_DICTS_OPENING = r"(?:\s|#.*)*+[^\s{][^\n{]*[ \t,;]\{(?:(?:['\"]|\d+:).*)?\}[ \t]*(?:\n|\Z)"

_NODE = r"\([^()]*+\)|[^\s,;]++"
_EDGE = re.compile(rf"({_NODE})[ \t,;]+({_NODE})[ \t,;]+(\{{.*\}})")
_TABBED_EDGE = re.compile(r"([^\t]+)\t([^\t]+)\t(\{.*\})")
_MAX_DICT_LENGTH = 131_072
_PARSER_LOCK = threading.Lock()
"""Python 3.11 cannot parse source in two threads at once."""


def _literal_text(node: ast.expr) -> str:
    """A value as it was written, without the quotes of a string or the type that NumPy puts around a number."""
    match node:
        case ast.Constant(value=bool(truth)):
            return str(truth).lower()
        case ast.Constant(value=str(text)):
            return text.encode(errors="backslashreplace").decode()
        case ast.Call(func=ast.Attribute(value=ast.Name(id="np")), args=[inner]):
            return _literal_text(inner)
    return ast.unparse(node)


def _parse_attributes(source: str) -> dict[str, str] | None:
    """The items of a Python dict, as text, or None if `source` is not a dict. It is parsed, and never run."""
    try:
        with _PARSER_LOCK:
            parsed = ast.parse(source, mode="eval").body
        if not isinstance(parsed, ast.Dict):
            return None
        pairs = zip(parsed.keys, parsed.values, strict=True)
        return {
            _literal_text(key): _literal_text(value) for key, value in pairs if key and ast.unparse(value) != "None"
        }
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # The parser tells of deep nesting by the last two.
        return None


def read_edge_dicts(file: File, limits: Limits) -> Graph:
    builder = GraphBuilder(file, limits)
    builder.note(ASSUMED_DIRECTED)
    attributes_of = lru_cache(1024)(_parse_attributes)
    for number, line in enumerate(map(str.strip, file.text.split("\n")), 1):
        if not line or line.startswith("#"):
            continue
        edge = _TABBED_EDGE.fullmatch(line) or _EDGE.fullmatch(line)
        attributes = attributes_of(edge[3]) if edge and len(edge[3]) <= _MAX_DICT_LENGTH else None
        if not edge or attributes is None:
            cause = "expected two names and a dict, such as `a b {'weight': 2}`."
            raise file.error(number, f"{cause} If names hold spaces, write the file with tabs between its columns.")
        builder.add_edge(edge[1], edge[2], True, number, attributes)
    return builder.finish(declared=None)

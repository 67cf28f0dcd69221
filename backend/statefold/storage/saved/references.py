"""What a name, in a link or on the command line, refers to."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePath
from typing import Any

from statefold.documents import MAX_BYTES, names_a_file, read_document
from statefold.engine.folding.language import NamedPattern, Recipe
from statefold.engine.folding.loading import RECIPES, built_in_recipe
from statefold.errors import no_such
from statefold.formats.graph import Graph
from statefold.formats.reading import SUFFIXES
from statefold.links import PACKED, unpacked
from statefold.rules.levels import names_a_level
from statefold.storage.foldings import FoldingStore
from statefold.storage.saved.documents import SavedDocuments
from statefold.storage.saved.kinds import built_in
from statefold.views.folded import blaming

_GRAPH_FIELD = re.compile(rb'"(?:nodes|edges)"\s*:')
_RULES_FIELD = re.compile(rb"""(?m)(?:^|[{,]\s*)["']?(?:board|endings|family)["']?\s*:|\(\s*;\s*[A-Z]+\[""")


def linked_recipe(reference: str) -> Recipe:
    """A built-in recipe, or one that the link carries. Never a saved one, which could change."""
    if not reference.startswith(PACKED):
        return built_in_recipe(reference)
    with blaming("recipe"):
        return unpacked(reference, Recipe, "recipe")


def _model_for(content: Any) -> type[Recipe | NamedPattern]:
    return NamedPattern if isinstance(content, dict) and content.keys() & {"collapse", "label"} else Recipe


def find_recipe(name: str | PathLike[str], store: FoldingStore) -> Recipe:
    """A saved or built-in recipe or pattern, or a file of either. A pattern is a recipe of one step.

    A saved one comes first: it can share a built-in one's name only if it is the older.
    """
    documents = SavedDocuments(store.database)
    recipes = documents.listing("recipe")
    if isinstance(name, str) and name in RECIPES and name not in recipes:
        return built_in_recipe(name)
    saved = documents.listing("pattern") | recipes
    known = built_in("pattern") | {each: entry.document for each, entry in saved.items()}
    if isinstance(name, str) and name not in known and not names_a_file(name):
        raise no_such("recipe", name, [*RECIPES, *known], field="recipe")
    document = known[name] if isinstance(name, str) and name in known else read_document(Path(name), _model_for)
    assert isinstance(document, Recipe | NamedPattern)
    return document.as_recipe() if isinstance(document, NamedPattern) else document


def with_default_title(graph: Graph, file_name: str) -> Graph:
    return graph if graph.title else replace(graph, title=PurePath(file_name.removesuffix(".gz")).stem)


def holds_a_graph(path: Path) -> bool:
    """As opposed to a game's rules, which are YAML, SGF, JSON with a board, or a puzzle's levels."""
    if names_a_level(str(path)):
        return False
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml", ".sgf") or not os.path.isfile(path):
        return suffix in (*SUFFIXES, ".gz")
    if suffix in (*SUFFIXES, ".gz") and suffix != ".json":
        return True
    with suppress(OSError), path.open("rb") as file:
        opening = file.read(MAX_BYTES).replace(b"\0", b"")
        return bool(_GRAPH_FIELD.search(opening)) or not _RULES_FIELD.search(opening)
    return False

"""What a recipe's name, in a link or on the command line, refers to."""

from os import PathLike
from pathlib import Path
from typing import Any

from statefold.documents import names_a_file, read_document
from statefold.errors import no_such
from statefold.folding.language import NamedPattern, Recipe
from statefold.folding.loading import RECIPES, built_in_recipe
from statefold.links import PACKED, unpacked
from statefold.views.folded import blaming
from statefold.works.kinds import built_in
from statefold.works.shelf import Shelf


def linked_recipe(reference: str) -> Recipe:
    """A built-in recipe, or one that the link carries. Never a saved one, which could change."""
    if not reference.startswith(PACKED):
        return built_in_recipe(reference)
    with blaming("recipe"):
        return unpacked(reference, Recipe, "recipe")


def _model_for(content: Any) -> type[Recipe | NamedPattern]:
    return NamedPattern if isinstance(content, dict) and content.keys() & {"collapse", "label"} else Recipe


def find_recipe(name: str | PathLike[str], shelf: Shelf) -> Recipe:
    """A built-in or saved recipe or pattern, or a file of either. A pattern is a recipe of one step."""
    if isinstance(name, str) and name in RECIPES:
        return built_in_recipe(name)
    saved = {each: entry.work for kind in ("pattern", "recipe") for each, entry in shelf.listing(kind).items()}
    known = built_in("pattern") | saved
    if isinstance(name, str) and name not in known and not names_a_file(name):
        raise no_such("recipe", name, [*RECIPES, *known], field="recipe")
    work = known[name] if isinstance(name, str) and name in known else read_document(Path(name), _model_for)
    assert isinstance(work, Recipe | NamedPattern)
    return work.as_recipe() if isinstance(work, NamedPattern) else work

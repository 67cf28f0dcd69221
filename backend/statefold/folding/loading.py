"""Finding a recipe by its name or its file."""

from functools import cache
from os import PathLike
from pathlib import Path

from statefold.documents import names_a_file, read_document
from statefold.errors import no_such
from statefold.folding.language import Recipe

_BUILT_IN = {path.stem: path for path in sorted((Path(__file__).parent / "recipes").glob("*.yaml"))}


@cache
def built_in_recipe(name: str) -> Recipe:
    """A recipe that ships with Statefold. This never reads a path that the caller chose."""
    if name not in _BUILT_IN:
        raise no_such("recipe", name, _BUILT_IN, field="recipe")
    return read_document(_BUILT_IN[name], Recipe)


def load_recipe(name: str | PathLike[str]) -> Recipe:
    """A built-in recipe, or the recipe in a file."""
    if isinstance(name, str) and (name in _BUILT_IN or not names_a_file(name)):
        return built_in_recipe(name)
    return read_document(Path(name), Recipe)

"""The recipes that ship with Statefold."""

from functools import cache
from pathlib import Path

from statefold.documents import read_document
from statefold.engine.folding.language import Recipe
from statefold.errors import no_such

_FOLDER = Path(__file__).parent / "recipes"
_FIRST = ("default", "appendix-a", "selective", "motion", "same-board", "first-capture")
RECIPES = tuple(dict.fromkeys([*_FIRST, *sorted(path.stem for path in _FOLDER.glob("*.yaml"))]))


@cache
def built_in_recipe(name: str) -> Recipe:
    """This never reads a path that the caller chose."""
    if name not in RECIPES:
        raise no_such("recipe", name, RECIPES, field="recipe")
    return read_document(_FOLDER / f"{name}.yaml", Recipe)

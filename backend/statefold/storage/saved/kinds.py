"""The kinds of saved document, and those that ship with Statefold."""

from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from statefold.documents import Document, Part, read_document
from statefold.engine.folding.language import NamedPattern, Recipe
from statefold.engine.folding.loading import RECIPES, built_in_recipe
from statefold.explain.strategy.document import StrategyFile
from statefold.fields import Name, Title
from statefold.rules.drawn.definition import DrawnDefinition, game_file_model
from statefold.rules.features.plans import Tactic
from statefold.rules.features.signs import Concept
from statefold.rules.game_files.definition import GameDefinition
from statefold.rules.registry import catalogue_game, listings

TOURS = ("chapter-3", "appendix-a", "selective", "motion", "same-board")
_DRAWN_FAMILIES = ("combinatorial", "puzzles")


def _within_statefold(link: str) -> str:
    """A link copied from any server works on this one."""
    _, games, rest = link.partition("/games/")
    if not games:
        raise ValueError("a stop's link is one to a game's page, as Copy link gives it")
    return games + rest


class Stop(Part):
    link: Annotated[str, StringConstraints(max_length=30_000), AfterValidator(_within_statefold)]
    caption: Annotated[str, StringConstraints(max_length=1_000)]


class Tour(Document):
    """Ordinary links, with captions."""

    name: Name
    title: Annotated[str, StringConstraints(min_length=1, max_length=100)]
    stops: list[Stop] = Field(min_length=1, max_length=100)


class _OfGame(Document):
    game: Annotated[str, StringConstraints(max_length=60)] | None = None
    """The game that it is for. Without it, any game that it fits."""


class SavedConcept(Concept, _OfGame):
    name: Title


class SavedTactic(Tactic, _OfGame):
    pass


class SavedStrategy(StrategyFile):
    name: Title


Kind = Literal["pattern", "recipe", "tour", "concept", "tactic", "strategy", "game"]
AnyDocument = (
    NamedPattern | Recipe | Tour | SavedConcept | SavedTactic | SavedStrategy | GameDefinition | DrawnDefinition
)
MODELS: dict[Kind, type[AnyDocument]] = {
    "pattern": NamedPattern,
    "recipe": Recipe,
    "tour": Tour,
    "concept": SavedConcept,
    "tactic": SavedTactic,
    "strategy": SavedStrategy,
    "game": GameDefinition,
}


def model_for(kind: Kind, content: Any) -> type[AnyDocument]:
    """A game file has two forms, and its content says which."""
    return game_file_model(content) if kind == "game" else MODELS[kind]


@cache
def built_in(kind: Kind) -> dict[str, AnyDocument]:
    if kind in ("concept", "tactic", "strategy"):
        return {}
    if kind == "game":
        listed = [name for name, listing in listings().items() if listing.family == "boards"]
        games = map(catalogue_game, [*listed, "nine-mens-morris"])
        others = (catalogue_game(name) for name, listing in listings().items() if listing.family in _DRAWN_FAMILIES)
        drawn = {game.name: game.document for game in others if isinstance(game.document, DrawnDefinition)}
        fixed = {game.name: game.definition for game in games if game.definition}
        return {**fixed, **drawn}
    if kind == "tour":
        return {name: read_document(Path(__file__).parent / "tours" / f"{name}.yaml", Tour) for name in TOURS}
    recipes = {name: built_in_recipe(name) for name in RECIPES}
    if kind == "recipe":
        return dict(recipes)
    patterns: dict[str, AnyDocument] = {}
    for name, pattern in (item for recipe in recipes.values() for item in recipe.patterns.items()):
        patterns.setdefault(name, NamedPattern(name=name, **dict(pattern)))
    return patterns

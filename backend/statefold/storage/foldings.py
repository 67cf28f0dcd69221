"""Getting a space or a folding: from the cache if it is there, and by computing it if not."""

from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from statefold.engine.classes import Classes
from statefold.engine.folding.language import Recipe
from statefold.engine.folding.loading import built_in_recipe
from statefold.engine.folding.result import FoldingResult
from statefold.engine.positions import Positions, SolvedSpace
from statefold.errors import BadInputError
from statefold.logs import event
from statefold.progress import Progress, silent
from statefold.rules.game import Game
from statefold.settings import Settings, read_scheduler
from statefold.storage.computing import Computation
from statefold.storage.keys import digest, space_key_of
from statefold.storage.store import Store
from statefold.views.folded import Folded, blaming
from statefold.views.memo import Memo


@dataclass(frozen=True)
class FoldingSpec:
    """What is to be folded, and how."""

    classes: Classes
    recipe: Recipe

    @classmethod
    def of(cls, game: Game, start: str | None, symmetry: str, recipe: Recipe) -> "FoldingSpec":
        if recipe is built_in_recipe("default"):
            recipe = built_in_recipe(game.recipe)
        with blaming("from"):
            key = game.parse(start) if start else None
        return cls(Classes(game, key, symmetry, real=recipe.needs_real_positions), recipe)

    @cached_property
    def space_key(self) -> str:
        return space_key_of(self.classes)

    @cached_property
    def key(self) -> str:
        return digest(self.space_key, self.recipe.model_dump_json(exclude={"name"}, exclude_defaults=True))


class FoldingStore(Store):
    """A store that computes the spaces and foldings that its cache lacks."""

    def version(self, spec: FoldingSpec) -> object:
        """Changes when an opened folding must be opened again. Asking counts as using it."""
        keys = spec.key, spec.space_key
        for key in keys:
            self.results.touch(key)
        return [self.results.copies.version(key) for key in keys]

    def has(self, spec: FoldingSpec) -> bool:
        return spec.key in self.results and spec.space_key in self.results

    def open(self, spec: FoldingSpec, memo: Memo | None = None) -> Folded | None:
        """The folding, if it is cached. Without a `memo` to share, it has its own."""
        folding = self.results.load(spec.key, FoldingResult)
        solved = self.results.load(spec.space_key, SolvedSpace) if folding else None
        if not (solved and folding):
            return None
        return Folded(Positions(spec.classes, solved), folding, self.settings.space_limits, memo)

    def solve(self, classes: Classes, progress: Progress = silent, *, may_cut: bool = True) -> Positions:
        """The solved space, computed and stored if need be."""
        key = space_key_of(classes)
        solved = self.results.load(key, SolvedSpace)
        if solved is None:
            solved, _ = Computation(self, classes, key, None, progress).run(may_cut=may_cut)
        return Positions(classes, solved)

    def fold(self, spec: FoldingSpec, progress: Progress = silent, *, may_cut: bool = True) -> Folded:
        """The folding, computed and stored if need be."""
        folded = self.open(spec)
        if folded:
            return folded
        event("folding", game=spec.classes.game.name, result=spec.key)
        computation = Computation(self, spec.classes, spec.key, spec.recipe, progress)
        solved, folding = computation.run(may_cut=may_cut)
        assert folding
        return Folded(Positions(spec.classes, solved), folding, self.settings.space_limits)


def open_store(scheduler: str | None = None) -> closing[FoldingStore]:
    """The store that the environment names, for a `with` block. `scheduler` overrides the setting of that name."""
    settings = Settings.from_environment()
    try:
        if scheduler is not None:
            settings = settings.model_copy(update={"scheduler": read_scheduler(str(scheduler))})
    except ValueError as error:
        raise BadInputError(f"The scheduler must be {error}.", field="scheduler") from None
    return closing(FoldingStore(settings))

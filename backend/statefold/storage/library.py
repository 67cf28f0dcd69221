"""Getting a space or a folding: from the cache if it is there, and by computing it if not."""

from dataclasses import dataclass
from functools import cached_property

from statefold.engine.classes import Classes
from statefold.engine.folding.language import Recipe
from statefold.engine.folding.loading import built_in_recipe
from statefold.engine.folding.result import FoldingResult
from statefold.engine.positions import Positions, SolvedSpace
from statefold.logs import event
from statefold.progress import Progress, silent
from statefold.rules.game import Game
from statefold.storage.computing import Computation
from statefold.storage.keys import digest, space_key_of
from statefold.storage.opening import Store
from statefold.views.folded import Folded, blaming
from statefold.views.memo import Memo


@dataclass(frozen=True)
class Subject:
    """What is to be folded, and how."""

    classes: Classes
    recipe: Recipe

    @classmethod
    def of(cls, game: Game, start: str | None, symmetry: str, recipe: Recipe) -> "Subject":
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


class Library(Store):
    def version(self, subject: Subject) -> object:
        """Changes when an opened folding must be opened again. Asking counts as using it."""
        keys = subject.key, subject.space_key
        for key in keys:
            self.results.touch(key)
        return [self.results.copies.version(key) for key in keys]

    def has(self, subject: Subject) -> bool:
        return subject.key in self.results and subject.space_key in self.results

    def open(self, subject: Subject, memo: Memo | None = None) -> Folded | None:
        """The folding, if it is cached. Without a `memo` to share, it has its own."""
        folding = self.results.load(subject.key, FoldingResult)
        solved = self.results.load(subject.space_key, SolvedSpace) if folding else None
        if not (solved and folding):
            return None
        return Folded(Positions(subject.classes, solved), folding, self.settings.space_limits, memo)

    def solve(self, classes: Classes, progress: Progress = silent, *, may_cut: bool = True) -> Positions:
        """The solved space, computed and stored if need be."""
        key = space_key_of(classes)
        if (solved := self.results.load(key, SolvedSpace)) is None:
            solved, _ = Computation(self, classes, key, None, progress).run(may_cut=may_cut)
        return Positions(classes, solved)

    def fold(self, subject: Subject, progress: Progress = silent, *, may_cut: bool = True) -> Folded:
        """The folding, computed and stored if need be."""
        folded = self.open(subject)
        if folded:
            return folded
        event("folding", game=subject.classes.game.name, result=subject.key)
        computation = Computation(self, subject.classes, subject.key, subject.recipe, progress)
        solved, folding = computation.run(may_cut=may_cut)
        assert folding
        return Folded(Positions(subject.classes, solved), folding, self.settings.space_limits)

"""Computing and storing a solved space, and perhaps a folding of it: whole if it fits, and in partitions if not."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from statefold.engine.classes import Classes
from statefold.engine.enumeration import enumerate_space
from statefold.engine.folding.applying import fold_space, why_whole
from statefold.engine.folding.language import Recipe
from statefold.engine.folding.result import FoldingResult
from statefold.engine.limits import OutgrownError
from statefold.engine.partitions.cutting import cut_space
from statefold.engine.partitions.folding import fold_partitions
from statefold.engine.partitions.solving import solve_partitions
from statefold.engine.partitions.spaces import joined_space
from statefold.engine.positions import Positions, SolvedSpace
from statefold.engine.source import BoardColumns
from statefold.errors import StoreError
from statefold.explain.concepts.shared import SharedFinder
from statefold.explain.tactics.sorting import judge_by
from statefold.kernels import compile_if_new
from statefold.progress import Progress, silent
from statefold.storage.keys import space_key_of
from statefold.storage.store import Store
from statefold.storage.workspaces import open_workspace, within_cache

_EARLIER_FOLDINGS_TRIED = 12

Computed = tuple[SolvedSpace, FoldingResult | None]


class Computation:
    def __init__(self, store: Store, classes: Classes, key: str, recipe: Recipe | None, progress: Progress):
        """`key` is the folding's, or with no recipe the space's."""
        self._store = store
        self._settings = store.settings
        self._progress = progress
        self._classes = classes
        self._recipe = recipe
        self._key = key
        self._space_key = space_key_of(classes)

    def run(self, *, may_cut: bool) -> Computed:
        """Whole if the space fits, and there is neither a cluster to use nor stopped work to go on with."""
        compile_if_new(self._progress)
        obstacle = why_whole(self._recipe) if self._recipe else None
        if self._classes.game.statuses:
            obstacle = "Judging life and death"
        prefers_partitions = self._settings.scheduler or (self._settings.working_folder / self._key).exists()
        if obstacle or not may_cut or not prefers_partitions:
            try:
                return self._whole()
            except OutgrownError:
                if obstacle or not may_cut:
                    raise OutgrownError(obstacle or "This") from None
        self._in_partitions()
        solved = self._store.results.load(self._space_key, SolvedSpace)
        folding = self._store.results.load(self._key, FoldingResult) if self._recipe else None
        if not solved or (self._recipe and not folding):
            raise StoreError("The result was trimmed from the cache once it was stored. Raise STATEFOLD_MAX_CACHE.")
        return solved, folding

    def _whole(self) -> Computed:
        solved, folding = self._solve_and_fold()
        # From here the space is read from its copy, and the memory that this frees takes the folding's.
        stored = self._store.results.load(self._space_key, SolvedSpace)
        if stored:
            solved = stored
        else:  # another job's result has pushed it out meanwhile
            self._save(self._space_key, solved)
        if folding:
            self._save(self._key, folding, self._progress)
        return solved, folding

    def _solve_and_fold(self) -> Computed:
        """Only the space is stored."""
        classes = self._classes
        recipe = self._recipe
        known = self._store.results.load(self._space_key, SolvedSpace)
        if known:
            self._settings.space_limits.check(classes, len(known.space), len(known.space.targets))
            space = known.space
            keys = known.keys
        else:
            space, keys = enumerate_space(classes, limits=self._settings.space_limits, progress=self._progress)
        folding = None
        # Folding seldom needs the values before its end, and much of it keeps only one core busy.
        with ThreadPoolExecutor(1) as thread:
            solving = thread.submit(lambda: known or SolvedSpace.of(space, keys))
            saving = thread.submit(lambda: None if known else self._save(self._space_key, solving.result()))
            thread.shutdown(wait=False)  # so that it ends with its work, and a later thread can have its memory
            if recipe:
                folding = fold_space(
                    space,
                    BoardColumns(classes.game, keys),
                    lambda: solving.result().solution.winners,
                    recipe,
                    earlier=self._earlier_foldings(),
                    judge=judge_by(Positions(classes, solving.result()), recipe.tactics) if recipe.tactics else None,
                    describe=SharedFinder(classes.game, keys),
                    progress=self._progress,
                )
            self._progress("storing", 0)
            saving.result()
        space.forget_parents()
        return solving.result(), folding

    def _in_partitions(self) -> None:
        stored = self._store.results
        new: dict[str, object] = {}
        progress = within_cache(self._store, self._key, self._progress)
        with open_workspace(self._settings, self._key, self._classes, self._progress) as scheduler:
            if self._space_key in stored and self._key in stored:
                return  # whoever had the folder before has stored them
            cut_space(scheduler, self._settings.space_limits, progress)
            scheduler.tick = lambda: progress("solving", scheduler.visited, f"{scheduler.tasks_done:,} tasks done")
            solution = solve_partitions(scheduler)  # even if it is stored, since folding reads it in each partition
            if self._space_key not in stored:
                new[self._space_key] = SolvedSpace(*joined_space(scheduler), solution)
            if self._recipe:
                new[self._key] = fold_partitions(scheduler, self._recipe, progress)
            for done, (key, result) in enumerate(new.items()):
                self._save(key, result, progress, done, len(new))

    def _earlier_foldings(self) -> Iterator[FoldingResult]:
        """The space's latest, whose first steps a new one may share."""
        keys = self._store.results.latest(self._space_key, _EARLIER_FOLDINGS_TRIED)
        return filter(None, (self._store.results.load(key, FoldingResult, is_use=False) for key in keys))

    def _save(self, key: str, result: object, progress: Progress = silent, done: int = 0, of: int = 1) -> None:
        def report(part: float) -> None:
            progress("storing", (done + part) / of)

        self._store.results.save(key, self._classes.game.title, self._space_key, result, report)

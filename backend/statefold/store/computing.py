"""Computing and storing a solved space, and perhaps a folding of it: whole if it fits, and in pieces if not."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from statefold.errors import StoreError
from statefold.folding.engine import fold_space, why_whole
from statefold.folding.language import Recipe
from statefold.folding.naming import Judge
from statefold.folding.result import Folding
from statefold.kernels import I64, compile_all, give_way, wait_for_a_core
from statefold.progress import Progress, silent
from statefold.spaces.classes import Classes
from statefold.spaces.enumeration import enumerate_space
from statefold.spaces.limits import OutgrownError
from statefold.spaces.parts import joined_space, whole
from statefold.spaces.positions import Positions, SolvedSpace
from statefold.spaces.solver import solve
from statefold.spaces.source import Source
from statefold.spaces.space import Space
from statefold.store.keys import space_key_of
from statefold.store.opening import Store

_RELATIVES_TRIED = 12

Computed = tuple[SolvedSpace, Folding | None]


class CachedError(Exception):
    """What is being enumerated is in the database after all."""


def _judge(positions: Positions, recipe: Recipe) -> Judge:
    from statefold.concepts.tactics import judge_by  # which is slow to import, and seldom needed

    return judge_by(positions, recipe.tactics)


class Computation:
    def __init__(self, store: Store, classes: Classes, key: str, recipe: Recipe | None, progress: Progress):
        """`key` is the folding's, or with no recipe the space's."""
        self._store, self._settings, self._progress = store, store.settings, progress
        self._classes, self._recipe = classes, recipe
        self._key, self._space_key = key, space_key_of(classes)

    def run(self, *, may_cut: bool) -> Computed:
        """In one piece if the space fits, and there is neither a cluster to use nor stopped work to go on with."""
        compile_all(self._progress)
        obstacle = why_whole(self._recipe) if self._recipe else None
        if self._classes.game.has_statuses:
            obstacle = "Judging life and death"
        prefers_pieces = self._settings.scheduler or (self._settings.workrooms / self._key).exists()
        if obstacle or not may_cut or not prefers_pieces:
            try:
                return self._whole()
            except OutgrownError:
                if obstacle or not may_cut:
                    raise OutgrownError(obstacle or "This") from None
        self._in_pieces()
        solved = self._store.results.load(self._space_key, SolvedSpace)
        folding = self._store.results.load(self._key, Folding) if self._recipe else None
        if not solved or (self._recipe and not folding):
            raise StoreError("The result was trimmed from the cache once it was stored. Raise STATEFOLD_MAX_CACHE.")
        return solved, folding

    def _enumerate(self) -> tuple[Space, I64]:
        """Meanwhile the database is opened, if it is not yet, and asked for the space."""
        with ThreadPoolExecutor(1, initializer=give_way) as thread:
            is_guess = not self._store.is_open
            asking = thread.submit(lambda: is_guess and self._space_key in self._store.results)

            def watch(stage: str, fraction: float, detail: str = "") -> None:
                if asking.done() and asking.result():
                    raise CachedError
                self._progress(stage, fraction, detail)

            try:
                return enumerate_space(self._classes, room=self._settings.room, progress=watch)
            finally:
                if asking.result():
                    raise CachedError

    def _whole(self) -> Computed:
        solved, folding = self._solve_and_fold()
        # From here the space is read from its copy, and the memory that this frees takes the folding's.
        if stored := self._store.results.load(self._space_key, SolvedSpace):
            solved = stored
        else:  # another job's result has pushed it out meanwhile
            self._save(self._space_key, solved)
        if folding:
            self._save(self._key, folding, self._progress)
        return solved, folding

    def _solve_and_fold(self) -> Computed:
        """Only the space is stored."""
        store, classes, recipe, space_key, folding = self._store, self._classes, self._recipe, self._space_key, None
        known = None if store.seems_new(space_key) else store.results.load(space_key, SolvedSpace)
        if known:
            self._settings.room.check(classes, len(known.space), len(known.space.targets))
        space, keys = (known.space, known.keys) if known else self._enumerate()

        def solve_and_save() -> SolvedSpace:
            self._save(space_key, solved := SolvedSpace.of(space, keys), lambda *_: wait_for_a_core())
            return solved

        # Neither needs the other, and much of folding keeps only one core busy.
        with ThreadPoolExecutor(1, initializer=give_way) as thread:
            solving = thread.submit(lambda: known or solve_and_save())
            if recipe:
                folding = fold_space(
                    whole(space, Source(classes.game, keys)),
                    recipe,
                    earlier=self._earlier_foldings(),
                    judge=_judge(Positions(classes, solving.result()), recipe) if recipe.tactics else None,
                    progress=self._progress,
                )
            self._progress("storing", 0)
            solved = solving.result()
        space.forget_parents()
        return solved, folding

    def _in_pieces(self) -> None:
        from statefold.spaces.cutting import cut_space
        from statefold.store.workrooms import within_cache, workroom

        stored, new = self._store.results, dict[str, object]()
        progress = within_cache(self._store, self._key, self._progress)
        with workroom(self._settings, self._key, self._classes, self._progress) as bench:
            if self._space_key in stored and self._key in stored:
                return  # whoever had the room before has stored them
            cut_space(bench, self._settings.room, progress)
            if self._space_key not in stored:
                bench.tick = lambda: progress("solving", bench.share_settled, f"{bench.tasks_done:,} tasks done")
                new[self._space_key] = SolvedSpace(*joined_space(bench), solve(bench))
            if self._recipe:
                new[self._key] = fold_space(bench, self._recipe, progress=progress)
            for done, (key, result) in enumerate(new.items()):
                self._save(key, result, progress, done, len(new))

    def _earlier_foldings(self) -> Iterator[Folding]:
        """The space's latest, whose first steps a new one may share."""
        keys = self._store.results.latest(self._space_key, _RELATIVES_TRIED)
        return filter(None, (self._store.results.load(key, Folding, is_use=False) for key in keys))

    def _save(self, key: str, result: object, progress: Progress = silent, done: int = 0, of: int = 1) -> None:
        def report(part: float) -> None:
            progress("storing", (done + part) / of)

        self._store.results.save(key, self._classes.game.title, self._space_key, result, report)

"""The space of only the positions that a linked strategy reaches."""

from statefold.engine.classes import Classes
from statefold.engine.folding.loading import built_in_recipe
from statefold.errors import BadInputError, NotReadyError
from statefold.explain.strategy.files import chooser_of
from statefold.explain.strategy.links import StrategySearch, read_link
from statefold.explain.strategy.restricted import RestrictedGame
from statefold.explain.strategy.results import LinkedStrategy
from statefold.progress import Progress
from statefold.storage.foldings import FoldingSpec, FoldingStore
from statefold.storage.strategies import StrategyStudies
from statefold.views.folded import blaming


def _found(store: FoldingStore, classes: Classes, search: StrategySearch, progress: Progress | None) -> LinkedStrategy:
    game = classes.game
    whole = Classes(game, None if classes.many_starts else classes.start, "on")
    spec = FoldingSpec(whole, built_in_recipe(game.recipe))
    folded = store.fold(spec, progress) if progress else store.open(spec)
    if folded is None:
        raise NotReadyError("This folding has not been computed yet. Ask for it with POST /api/jobs.")
    studies = StrategyStudies(store.results, spec.key, folded, progress)
    found = studies.linked(search)
    if not found:
        raise BadInputError(" ".join(studies.lost()))
    return found[0]


def restricted(store: FoldingStore, spec: FoldingSpec, link: str | None, progress: Progress | None) -> FoldingSpec:
    """The same folding, with one player held to the first strategy that the link names, if there is a link.

    With no `progress` to report to, a search that has not been done raises `NotReadyError`.
    """
    if not link:
        return spec
    classes = spec.classes
    with blaming("strategy"):
        source = read_link(link)
        document = _found(store, classes, source, progress).document if isinstance(source, StrategySearch) else source
        chooser = chooser_of(classes.game, document.strategies[0], document.game)
    game = RestrictedGame(chooser, only_at_starts=classes.many_starts)
    start = None if classes.many_starts else classes.start
    return FoldingSpec(Classes(game, start, classes.symmetry, real=classes.real), spec.recipe)

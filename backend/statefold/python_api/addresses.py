"""The addresses of a folding's pages, from `/games/` on."""

from collections.abc import Iterable
from urllib.parse import urlencode, urlunsplit

from statefold.engine.folding.loading import RECIPES, built_in_recipe
from statefold.engine.positions import as_keys
from statefold.links import packed, with_parameters
from statefold.rules.registry import catalogue_game, listings
from statefold.storage.foldings import FoldingSpec, open_store
from statefold.views.folded import Folded
from statefold.views.galleries import Gallery, filters_of


def path_to(spec: FoldingSpec, start: str | None, symmetry: str, page: str = "") -> str:
    """The page for a folding. A graph is kept for a while, and privately, so that the server can find it."""
    game = spec.classes.game
    is_built_in = spec.recipe.name in RECIPES and spec.recipe is built_in_recipe(spec.recipe.name)
    carried = {} if is_built_in else {"recipe": packed(spec.recipe)}
    name = game.name
    file = game.document
    if game.imported:
        with open_store() as store:
            store.graphs.keep(game.imported.graph, "temporary")
        name = game.imported.reference
    elif file and not (name in listings() and catalogue_game(name).document == file):
        name = "own"
        carried = {"game": packed(file)} | carried
    asked = {"from": start, "symmetry": None if symmetry == "on" else symmetry}
    if is_built_in and spec.recipe.name != game.recipe:
        asked["recipe"] = spec.recipe.name
    query = urlencode({field: text for field, text in asked.items() if text})
    return urlunsplit(("", "", f"/games/{name}{page}", query, urlencode(carried)))


def link_to_page(spec: FoldingSpec, page: str, **parameters: str | int | None) -> str:
    """It names the start only if that is not the game's own."""
    classes = spec.classes
    is_usual = classes.many_starts or (classes.start == classes.game.start and not classes.game.many_starts)
    start = None if is_usual else classes.game.notations(as_keys(classes.start))[0]
    return with_parameters(path_to(spec, start, classes.symmetry, page), **parameters)


def link_to_part(
    spec: FoldingSpec, folded: Folded, step: int | None, group: str | None, where: Iterable[str] | None
) -> str:
    """To a gallery if there is a `where`, else to a group if there is one, else to a view. Step -1 is the last."""
    if step is not None and -len(folded.folding.steps) <= step < 0:
        step += len(folded.folding.steps)
    folded.check_step(step or 0)
    if where is not None:
        filters = filters_of(list(where))
        step = folded.last_step if step is None else step
        Gallery(folded, step, "made", filters)  # which refuses an unknown field or value
        fields = {field: ",".join(values) for field, values in filters.items()}
        return link_to_page(spec, "/gallery", scope="made" if step else "positions", **fields, step=step)
    if group is None:
        return link_to_page(spec, "", step=step or 0)
    found = folded.group(group)
    inside = f"{folded.positions.board(found.key).notation}@{found.step}"
    return link_to_page(spec, "", **{"in": inside}, step=found.step if step is None else step)

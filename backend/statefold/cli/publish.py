"""The command that writes a page as one HTML file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from statefold.cli.options import (
    GAME_OR_LINK,
    RecipeOption,
    SchedulerOption,
    StartOption,
    SymmetryOption,
    WhereOption,
    folding_of,
    link_in,
)
from statefold.cli.output import progress_shown
from statefold.cli.output_files import check_html_output, write_html
from statefold.documents import names_a_file, read_document
from statefold.errors import BadInputError, no_such
from statefold.links import packed, with_parameters
from statefold.python_api.publishing import publish_link
from statefold.storage.foldings import open_store
from statefold.storage.saved.documents import SavedDocuments
from statefold.storage.saved.kinds import Tour, built_in


def _link_to_tour(name: str) -> str:
    """Its first stop. A built-in tour goes by its name, and any other is carried whole."""
    with open_store() as store:
        saved = {each: entry.document for each, entry in SavedDocuments(store.database).listing("tour").items()}
    known = built_in("tour") | saved
    if name not in known and not names_a_file(name):
        raise no_such("tour", name, known)
    tour = known[name] if name in known else read_document(Path(name), Tour)
    assert isinstance(tour, Tour)
    return with_parameters(tour.stops[0].link, tour=name if tour is built_in("tour").get(name) else packed(tour))


def publish_page(
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.html", help="The file to write.")],
    game: Annotated[str | None, typer.Argument(metavar="GAME|LINK", help=GAME_OR_LINK)] = None,
    start: StartOption = None,
    symmetry: SymmetryOption = "on",
    recipe: RecipeOption = "default",
    step: Annotated[int | None, typer.Option(metavar="N", help="Its step: 0 is unfolded, -1 the last.")] = None,
    group: Annotated[str | None, typer.Option(metavar="POSITION@STEP", help="Only this group.")] = None,
    gallery: Annotated[bool, typer.Option("--gallery", help="Only the gallery of the groups made.")] = False,
    where: WhereOption = None,
    tour: Annotated[str | None, typer.Option(metavar="NAME|FILE", help="A tour, in place of a game.")] = None,
    whole: Annotated[bool, typer.Option("--whole", help="Add the rest of the game to a group or gallery.")] = False,
    scheduler: SchedulerOption = None,
) -> None:
    check_html_output(output)
    is_gallery = gallery or bool(where)
    link = link_in(game) if game else None
    chooses = is_gallery or group or step is not None or (start, symmetry, recipe) != (None, "on", "default")
    if (tour or link) and chooses:
        raise BadInputError("A link or a tour says what to show, so it takes no option that does.")
    if group and is_gallery:
        raise BadInputError("Choose a group or a gallery, not both.")
    if tour:
        link = _link_to_tour(tour)
    elif not game:
        raise BadInputError("Name a game or a link, or a tour with --tour.")
    elif not link:
        folding = folding_of(game, start, symmetry, recipe)
        link = folding.link(step=step, group=group, where=(where or ()) if is_gallery else None)
    with progress_shown() as progress:
        found = publish_link(link, progress, whole=whole)
    write_html(output, found.html)
    extent = "" if found.is_complete else " It holds what lies nearest to its first page, and says where it stops."
    print(f"Wrote {output}, {found.size / 1e6:.1f} MB.{extent}", file=sys.stderr)

"""What a link's file holds, the long work that must be done first, and writing it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from statefold.errors import BadInputError, NotReadyError, StatefoldError, no_such
from statefold.explain.guide.tutorials import why_no_search
from statefold.explain.questions import Study
from statefold.explain.strategy.links import FOUND
from statefold.links import PACKED, unpacked
from statefold.progress import Progress
from statefold.server.browser_json import browser_data
from statefold.server.publishing.addresses import Address, parameters_of, read_address
from statefold.server.publishing.agenda import CHOSEN_SHARE, Agenda, TopicName
from statefold.server.publishing.explorer import ExplorerRecorder
from statefold.server.publishing.galleries import GalleryRecorder, narrowed, selection_of
from statefold.server.publishing.guide import GuideRecorder
from statefold.server.publishing.maps import MapRecorder
from statefold.server.publishing.matches import MatchRecorder
from statefold.server.publishing.page import write_page
from statefold.server.publishing.spaces import PublishedSpace, is_small
from statefold.server.routes import foldings, games
from statefold.server.service import Service
from statefold.storage.jobs.queue import Request
from statefold.storage.saved.documents import Names
from statefold.storage.saved.kinds import Stop, Tour, built_in
from statefold.views.folded import Folded
from statefold.views.maps.extent import base_step, opens_on_map

_BUDGET = 50_000
_LARGE_BUDGET = 14_000
"""A large space's replies take longer, and compress less well."""
_TOPICS: dict[str, tuple[TopicName, ...]] = {
    "graph": ("explorer",),
    "gallery": ("galleries",),
    "guide": ("explorer", "matches"),
}
"""The pages that can be published, and what matters most in each one's file."""
_TURNED = ("picture", "picture/around", "picture/group", "picture/pool", "position", "sequence", "offence", "match")
_NAMING_BOARDS = ("guide/overview", "guide/tutorials", "map/view")


@dataclass(frozen=True)
class Publication:
    title: str
    link: str
    """The address that it opens on."""
    html: str
    size: int
    """In bytes."""
    is_complete: bool
    """If not, it holds what lies nearest to the link, as far as there was room."""


def _find_tour(reference: str) -> Tour:
    if reference.startswith(PACKED):
        return unpacked(reference, Tour, "tour")
    tour = built_in("tour").get(reference)
    if not isinstance(tour, Tour):
        raise no_such("tour", reference, built_in("tour"), field="tour")
    return tour


class Subject:
    """What is to be published: a link's page, and if it is on a tour, every stop's."""

    def __init__(self, link: str, *, whole: bool = False):
        """With `whole`, a group or a gallery comes with the rest of its game, as a view and a guide always do."""
        self.opening = read_address(link)
        reference = self.opening.parameters.get("tour")
        self.tour = _find_tour(reference) if reference else None
        if not self.tour and self.opening.page not in _TOPICS:
            raise BadInputError("A view, a group, a gallery, a tour or a guide can be published, and this is none.")
        self.addresses = [self.opening, *(read_address(stop.link) for stop in (self.tour.stops if self.tour else []))]
        self.spaces = list(dict.fromkeys([*(each.space for each in self.addresses), *self._compared()]))
        self._whole = whole or bool(self.tour)

    def is_whole(self, address: Address) -> bool:
        return self._whole or not address.is_part

    def _compared(self) -> Iterator[Request]:
        """The foldings whose sizes a timeline plots beside its own."""
        for each in self.addresses:
            if game := each.parameters.get("compare"):
                yield replace(each.space, game=game, start=None, strategy=None)
            elif recipe := each.parameters.get("versus"):
                yield replace(each.space, recipe=recipe)


def _is_on_map(address: Address, folded: Folded) -> bool:
    usual = "map" if opens_on_map(folded) else "layers"
    is_asked_for = address.page == "graph" and address.parameters.get("view_as", usual) == "map"
    return is_asked_for and base_step(folded) is not None


def _needs_map(address: Address, folded: Folded) -> bool:
    """A large space's map is most of its file, so it is held only where it is shown unasked."""
    return (is_small(folded) and base_step(folded) == 0) or opens_on_map(folded) or _is_on_map(address, folded)


def _studies_for(subject: Subject, address: Address, folded: Folded) -> Iterator[Study]:
    if address.page == "gallery":
        selection = selection_of(address, folded)
        shown = narrowed(selection, address.names("split", "label"), address.names("pick"))
        if address.names("pick") or selection.where or selection.has or selection.against:
            yield Study(kind="concepts", **dict(shown if address.names("pick") else selection))
        if address.parameters.get("show") == "tactics":
            yield Study(kind="tactics", **dict(shown if address.names("pick") else selection))
    if address.page == "graph" and "lookahead" in address.parameters:
        yield Study.model_validate({"kind": "offence", "lookahead": min(address.number("lookahead"), 999)})
    if not subject.is_whole(address):
        return
    if not is_small(folded):
        yield Study(kind="pools")
        labels = tuple(each for each in address.path("pool") if each.startswith("label:"))
        yield Study(kind="pools", pool=labels, by="tactic" if address.parameters.get("by") == "tactic" else "concept")
    if _needs_map(address, folded):
        yield Study(kind="map")
    if address.page == "guide" or (is_small(folded) and not (subject.tour or address.space.strategy)):
        link = address.parameters.get("teach", FOUND)
        yield Study(kind="overview")
        if not why_no_search(folded):
            yield Study(kind="strategy", link=link)
            yield Study(kind="tutorials", link=link)


def missing_work(service: Service, subject: Subject) -> list[Request]:
    """The jobs to do before publishing. Once a folding is done, its studies may be listed in turn."""
    missing = []
    for space in subject.spaces:
        try:
            studies = service.studies(space)
        except NotReadyError:
            missing.append(space)
            continue
        addresses = [each for each in subject.addresses if each.space == space]
        for study in (study for each in addresses for study in _studies_for(subject, each, studies.folded)):
            try:
                studies.complete(study)
            except NotReadyError:
                missing.append(replace(space, study=study.model_dump_json(exclude_defaults=True)))
            except StatefoldError:
                pass  # The space does not allow it, and the file does without.
    return list(dict.fromkeys(missing))


class _SpaceRecorder:
    def __init__(self, service: Service, space: PublishedSpace):
        self.space = space
        self._service = service
        self._galleries = GalleryRecorder(space)
        self._explorer = ExplorerRecorder(space, self._galleries)
        self._guide = GuideRecorder(space, self._explorer, self._galleries)
        self._matches = MatchRecorder(space, self._explorer)
        self._maps = MapRecorder(space, self._explorer)
        self._pages = set[str]()

    def add(self, address: Address, *, whole: bool) -> None:
        space = self.space
        space.folded.check_step(address.step)
        is_on_map = _is_on_map(address, space.folded)
        is_first = whole and not space.is_whole
        space.is_whole |= whole
        space.opens_on_map |= whole and (is_on_map or opens_on_map(space.folded))
        self._pages |= {"graph", "gallery"} if whole else {address.page}
        for topic in _TOPICS.get(address.page, ()):
            space.agenda.topic(topic).share = CHOSEN_SHARE
        if address.page == "graph":
            self._explorer.add_chosen(address)
        elif address.page == "gallery":
            self._galleries.add_chosen(address)
        if whole and _needs_map(address, space.folded):
            self._maps.add_map(address.step, 0 if is_on_map else 2, address.names("in") if is_on_map else ())
        if is_first:
            self._explorer.add_every(address.step)
            self._galleries.add_every(address.step)
        if (is_first or address.page == "guide") and not space.request.strategy:
            found = self._guide.add_guide(address.parameters.get("teach", FOUND), 0.7 if address.page == "guide" else 3)
            self._matches.add_opponents(found)

    def contents(self) -> dict[str, Any]:
        """As `frontend/src/published/contents.ts` reads them."""
        space = self.space
        record = space.record
        request = space.request
        self._galleries.finish()
        folding = foldings.read_folding(space.folded)
        shown = folding if self._maps.map else replace(folding, first_map_step=None, opens_on_map=False)
        record.add("folding", {}, lambda: shown)
        record.add("game", {}, partial(games.read_game, self._service, request.game))
        texts = [text for route in (*_TURNED, *_NAMING_BOARDS) for text in sorted(record.texts(route))]
        record.add("turns", {}, partial(space.turns.tables, texts))
        others = {"guide": self._guide.link, "play": record.texts("match")}
        return {
            "space": parameters_of(request),
            "pages": sorted(self._pages | {page for page, held in others.items() if held}),
            "teach": self._guide.link,
            "seats": self._matches.seats,
            "sections": dict(record.sections()),
        }


def publish(service: Service, subject: Subject, progress: Progress, own_names: Names | None = None) -> Publication:
    """Record the subject's replies, and write its file. Whatever `missing_work` still lists is left out."""
    agenda = Agenda()
    recorders = {
        each: _SpaceRecorder(service, PublishedSpace(service, each, agenda, own_names)) for each in subject.spaces
    }
    for address in subject.addresses:
        recorders[address.space].add(address, whole=subject.is_whole(address))
    are_small = all(each.space.is_small for each in recorders.values())
    is_complete = agenda.work(_BUDGET if are_small else _LARGE_BUDGET, progress)

    tour = subject.tour
    if tour:
        stops = zip(tour.stops, subject.addresses[1:], strict=True)
        tour = tour.model_copy(update={"stops": [Stop(link=at.link, caption=stop.caption) for stop, at in stops]})
    title = tour.title if tour else recorders[subject.opening.space].space.folded.game.title
    contents = {
        "link": subject.opening.link,
        "tour": tour and browser_data(tour),
        "spaces": [each.contents() for each in recorders.values()],
    }
    html = write_page(title, contents)
    return Publication(title, subject.opening.link, html, len(html.encode()), is_complete)

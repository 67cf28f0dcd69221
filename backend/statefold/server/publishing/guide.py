"""Recording the guide, and what its links lead to."""

from functools import partial

from statefold.explain.guide.overview import Overview
from statefold.outcomes import Side
from statefold.server.publishing.explorer import ExplorerRecorder
from statefold.server.publishing.galleries import GalleryRecorder
from statefold.server.publishing.record import as_json
from statefold.server.publishing.spaces import PublishedSpace
from statefold.server.publishing.turns import notations_in
from statefold.server.routes import guide, strategies

_BOARDS_AT_ONCE = 24
"""As the pages ask for them."""


class GuideRecorder:
    def __init__(self, space: PublishedSpace, explorer: ExplorerRecorder, galleries: GalleryRecorder):
        self._space = space
        self._explorer = explorer
        self._galleries = galleries
        self.link: str | None = None
        """The strategies that it teaches. None if there is no guide."""

    def add_guide(self, link: str, distance: float) -> dict[Side, str]:
        """Record it if it has been computed. Gives the link to each player's strategy."""
        space = self._space
        record = space.record
        overview = record.add("guide/overview", {}, partial(guide.read_overview, space.studies, space.names))
        if overview:
            self.link = link
            self._add_links(overview, distance)
        search = partial(strategies.read_strategies, space.studies, space.names, link, 0, _BOARDS_AT_ONCE)
        found = record.add("strategies", {"link": link}, search)
        teach = partial(guide.read_tutorials, space.studies, space.names, link)
        tutorials = record.add("guide/tutorials", {"link": link}, teach)
        for position in notations_in(map(as_json, filter(None, [overview, tutorials]))):
            self._explorer.add_position(position, 0, distance)
        return {each.player: each.link for each in found.strategies if each.link} if found else {}

    def _add_links(self, overview: Overview, distance: float) -> None:
        last = {"step": self._space.folded.last_step}
        for chapter in (*overview.labels, *overview.last_view):
            self._galleries.add_gallery(chapter.gallery.model_copy(update=last), distance)
            for each in chapter.examples:
                self._explorer.add_position(each.board.notation, each.made or last["step"], distance)
                if each.made:
                    self._explorer.add_group(each.board.notation, each.made, each.made, distance)
        tactics = overview.tactics_of.model_copy(update=last)
        self._galleries.add_gallery(tactics, distance)
        self._space.agenda.topic("galleries").add(distance, self._galleries.tactics, tactics, distance)

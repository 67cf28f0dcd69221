"""Recording the map."""

from functools import partial

from statefold.server.publishing.agenda import CHOSEN_SHARE
from statefold.server.publishing.explorer import ExplorerRecorder
from statefold.server.publishing.spaces import PublishedSpace
from statefold.server.routes import maps
from statefold.views.maps.folds import MappedView
from statefold.views.maps.points import MapReply

_POINTS_AS_COSTLY_AS_A_REPLY = 4_000


class MapRecorder:
    def __init__(self, space: PublishedSpace, explorer: ExplorerRecorder):
        self._space = space
        self._record = space.record
        self._explorer = explorer
        self._add = space.agenda.topic("map").add
        self.map: MapReply | None = None

    def add_map(self, step: int, distance: float, inside: tuple[str, ...] = ()) -> None:
        """Record it if it has been computed. At `distance` 0, the file opens on it."""
        self.map = self.map or self._record.add("map", {}, partial(maps.read_map, self._space.studies))
        if not self.map:
            return
        if not distance:
            self._space.agenda.topic("map").share = CHOSEN_SHARE
        self._add(distance, self._view, step, None, distance)
        for name in inside:
            self._add(distance, self._view, step, name, distance)
        for other in range(self._space.folded.last_step + 1):
            self._add(distance + 0.5, self._view, other, None, distance + 2)
        for page in range(-(-len(self.map.x) // self.map.boards_in_a_page)):
            self._add(distance + 0.6, self._boards, page, step, distance)

    def _boards(self, page: int, step: int, distance: float) -> None:
        assert self.map
        found = self._record.add("map/boards", {"page": page}, partial(maps.read_map_boards, self._space.studies, page))
        line = set(self.map.line)
        for point, board in enumerate(found.boards if found else [], page * self.map.boards_in_a_page):
            if point in line:
                self._explorer.add_position(board.notation, step, distance + 1)

    def _view(self, step: int, group: str | None, distance: float) -> None:
        """A group's map is the same at every step, so it is recorded once, under its id."""
        assert self.map
        space = self._space
        if group:
            root, _, made = group.rpartition("@")
            group = f"{space.turns.id_of(root)}@{made}"
        named = {"group": group} if group else {"step": step}
        cost = 1 + len(self.map.x) / _POINTS_AS_COSTLY_AS_A_REPLY

        def view() -> MappedView:
            return MappedView(space.folded, space.studies.map_layout, step, (group,) if group else ())

        def colours(by: str) -> None:
            self._record.add("map/colours", {**named, "by": by}, lambda: maps.read_map_colours(view(), by), cost=cost)

        found = self._record.add("map/view", named, lambda: maps.read_map_view(view()), cost=cost)
        if not found:
            return
        colours(self.map.colourings[0].name)
        for colouring in self.map.colourings[1:]:
            self._add(distance + (3 if group else 0.1), colours, colouring.name)
        if not group:
            # The inspector opens on the start, or on the disc that holds it.
            holder = found.holders[self.map.line[0]]
            start = space.folded.positions.board(space.folded.positions.start)
            self._explorer.add_position((found.discs[holder].board if holder >= 0 else start).notation, step, 0.5)
        for disc in found.discs:
            self._explorer.add_position(disc.board.notation, step, distance + 1)
            self._explorer.add_group(disc.board.notation, disc.made, step, distance + 1)
            # A game that opens in layers has hundreds of small groups, which a map does not help to read.
            if space.opens_on_map:
                self._add(distance + 1, self._view, step, f"{disc.board.notation}@{disc.made}", distance + 1)

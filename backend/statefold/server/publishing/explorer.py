"""Recording the explorer: pictures, pools, and all that the inspector shows.

Positions and groups are recorded once for each class, under its id. A picture is recorded with every group closed and
nothing selected, and so is each group's contents. `frontend/src/published/pictures.ts` puts those together.
"""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from statefold.explain.questions import Selection
from statefold.explain.tactics.sequences import ActionSequence
from statefold.rules.drawing import BoardPicture
from statefold.server.publishing.addresses import Address
from statefold.server.publishing.borders import border_of
from statefold.server.publishing.galleries import GalleryRecorder
from statefold.server.publishing.spaces import PublishedSpace
from statefold.server.routes import concepts, foldings, pools
from statefold.views.inspection import Inspection
from statefold.views.pictures import MAX_NODES, Picture
from statefold.views.pools.graphs import Way

LOOKAHEADS = (0, 1, 2, 3)
"""Those that the menu always offers."""


def _moves_of(sequence: ActionSequence) -> Iterable[tuple[BoardPicture, BoardPicture]]:
    board = sequence.start
    yield from ((board, each.board) for each in sequence.saving)
    for turn in sequence.turns:
        yield from ((board, each.board) for each in (turn.played, *turn.branches))
        board = turn.played.board


class ExplorerRecorder:
    def __init__(self, space: PublishedSpace, galleries: GalleryRecorder):
        self._space = space
        self._record = space.record
        self._folded = space.folded
        self._id_of = space.turns.id_of
        self._galleries = galleries
        self._add = space.agenda.topic("explorer").add
        self._steps = range(self._folded.last_step + 1)
        self._inspected = set[tuple[str, int]]()

    def add_chosen(self, address: Address) -> None:
        step = address.step
        inside = address.names("in")
        opened = [*address.names("open"), *address.names("full")]
        focus = address.parameters.get("focus")
        at = address.parameters.get("at")
        lookahead = address.number("lookahead") if "lookahead" in address.parameters else None
        scene = {name: address.names(name) for name in ("in", "open", "full", "closed")}
        groups = (inside, scene["open"], scene["full"], scene["closed"])
        ask = partial(foldings.read_picture, self._space.quick_studies, step, *groups, focus, at, lookahead)
        picture = ask()  # which refuses a damaged link
        roots = [name.rpartition("@")[0] for names in scene.values() for name in names]
        for position in filter(None, [focus, at, *roots]):
            self._space.turns.add_alias(position)
        if inside or focus or not self._is_large(step):
            self._record.add("picture", {"step": step, **scene, "focus": focus, "at": at, "lookahead": lookahead}, ask)
            self._meet(picture, step, 0)

        for name in (*inside, *opened):
            root, _, made = name.rpartition("@")
            # Of the groups that lead to a chosen one, only the breadcrumbs are needed.
            if self._space.is_whole or name not in inside[:-1]:
                self._add(0, self._group, root, int(made), step, 0)
        if at:
            self.add_position(at, step, 0)
        if focus:
            self._add(0, self.surroundings, focus, step, 0)
        elif not inside:
            self._add(0, self._view, step, 0)
            if self._is_large(step):
                self._add_chosen_pool(address)

    def _add_chosen_pool(self, address: Address) -> None:
        path = address.path("pool")
        stage = address.parameters.get("stage")
        graph = pools.read_pools(self._space.studies, address.step, path)
        by = next((each for each in graph.ways if each == address.parameters.get("by")), None)
        self._add(0, self._pools, address.step, path, by, 0, address.number("offset"))
        self._add(0, self._pool, address.step, (f"stage:{stage}",) if stage else address.path("pick"), 0)

    def add_every(self, nearest: int) -> None:
        """Every view, so that the timeline works, and the contents of those near step `nearest` first."""
        for step in self._steps:
            distance = 2 if step in (0, self._folded.last_step) else 4
            self._add(0.5 + abs(step - nearest) / 1000, self._view, step, distance)
        for lookahead in LOOKAHEADS if self._space.is_small and self._folded.game.has_players else ():
            self._add(1, self._record.add, "chances", {"lookahead": lookahead}, partial(self._chances, lookahead))

    def add_position(self, position: str, step: int, distance: float) -> None:
        """A position in a view, as a link from another page shows it."""
        self._add(distance, self._position, position, step, distance)
        if self._is_large(step) and self._space.is_whole:
            self._add(distance, self.surroundings, position, step, distance + 2)

    def add_group(self, root: str, made: int, step: int, distance: float) -> None:
        self._add(distance, self._group, root, made, step, distance)

    def _is_large(self, step: int) -> bool:
        return self._folded.size(step) > MAX_NODES

    def _chances(self, lookahead: int) -> dict[str, tuple[float, float]]:
        picture = foldings.read_picture(self._space.quick_studies, lookahead=lookahead)
        return {node.id: chances for node, chances in zip(picture.nodes, picture.chances, strict=True) if chances}

    def _meet(self, picture: Picture | None, step: int, distance: float) -> None:
        """Go on to each node of a picture. The inspector opens on the first."""
        for index, node in enumerate(picture.nodes if picture else []):
            onward = distance + 1 + index / 100 if index else distance
            self._add(onward, self._position, node.id, step, onward, node.made)
            if node.made:
                self.add_group(node.id, node.made, step, distance + 1 + index / 100)
            if node.more and self._space.is_whole:
                self._add(onward + 1, self.surroundings, node.id, step, onward + 1)

    def _view(self, step: int, distance: float) -> None:
        if self._is_large(step):
            self._pools(step, (), None, distance)
            self.add_position(self._folded.positions.board(self._folded.positions.start).notation, step, distance + 0.5)
        else:
            ask = partial(foldings.read_picture, self._space.studies, step)
            self._meet(self._record.add("picture", {"step": step}, ask), step, distance)

    def surroundings(self, position: str, step: int, distance: float | None = None) -> None:
        """With a `distance`, what they show is recorded too."""
        focus = self._id_of(position)
        ask = partial(foldings.read_picture, self._space.studies, step, focus=focus)
        picture = self._record.add("picture/around", {"focus": focus, "step": step}, ask, cost=2)
        if picture and distance is not None:
            self._meet(picture, step, distance)
            for node in picture.nodes if self._is_large(step) else []:
                self._add(distance + 2, self.surroundings, node.id, step, distance + 2)

    def _group(self, root: str, made: int, step: int, distance: float) -> None:
        name = f"{self._id_of(root)}@{made}"
        ask = partial(foldings.read_picture, self._space.studies, made, (name,))
        picture = self._record.add("picture/group", {"group": name}, ask)
        self._meet(picture, step, distance)
        node = self._folded.positions.find(root)[1]
        if picture and self._folded.born_at(node) == made:
            self._record.add("picture/border", {"group": name}, partial(border_of, self._folded, node))

    def _pools(self, step: int, path: tuple[str, ...], by: Way | None, distance: float, offset: int = 0) -> None:
        studies = self._space.studies
        ask = partial(pools.read_pools, studies, step, path, by, offset)
        graph = self._record.add("pools", {"pool": path, "by": by, "offset": offset, "step": step}, ask, cost=10)
        if not graph:
            return
        self._pool(step, path, distance)
        if graph.by == "boards":
            boards = partial(foldings.read_picture, studies, step, pool=path, offset=offset)
            picture = self._record.add("picture/pool", {"pool": path, "offset": offset, "step": step}, boards)
            self._meet(picture, step, distance)
        for pool in graph.pools:
            if pool.size:
                self._add(distance + 1, self._pool, step, tuple(pool.path), distance + 1)
                self._add(distance + 1, self._pools, step, tuple(pool.path), None, distance + 1)
        for way in graph.ways:
            onward = distance + (1 if way in (graph.by, "boards") else 2)
            self._add(onward, self._pools, step, path, way, onward)
        if offset + graph.page < graph.total:
            self._add(distance + 3, self._pools, step, path, by, distance + 3, offset + graph.page)

    def _pool(self, step: int, path: tuple[str, ...], distance: float) -> None:
        ask = partial(pools.read_pool, self._space.studies, step, path)
        found = self._record.add("pool", {"pool": path, "step": step}, ask, cost=5)
        for exhibit in found.exhibits if found else []:
            self.add_position(exhibit.board.notation, step, distance + 2)

    def _inspection(self, position: str, step: int) -> Inspection | None:
        ask = partial(foldings.read_position, self._folded, position, step)
        found = self._record.add("position", {"at": position, "step": step}, ask)
        if found:
            way = pairwise(ply.board for ply in found.way)
            moves = ((found.board, move.board) for move in found.moves)
            self._space.agenda.spent += self._space.turns.add_moves([*way, *moves])
            self._parts(found, step)
        return found

    def _position(self, position: str, step: int, distance: float, stood: int | None = None) -> None:
        """`stood` is the step whose label it is drawn with. The reply for that step gives the label."""
        position = self._id_of(position)
        is_first = (position, step) not in self._inspected
        self._inspected.add((position, step))
        found = self._inspection(position, step) if is_first else None
        if stood is not None and stood < step:
            self._add(distance, self._inspection, position, stood)
        if not found:
            return
        for group in found.groups:
            self.add_group(position, group.made, step, distance + 1)
        if found.whereabouts and found.whereabouts.cut_off and self._space.is_whole:
            cut = found.whereabouts.cut_off
            self._add(distance + 6, self.surroundings, cut.board.notation, cut.made)
        for other in self._steps if self._space.is_small else ():
            if (position, other) not in self._inspected:
                self._add(distance + 8, self._position, position, other, distance + 8)

    def _parts(self, found: Inspection, step: int) -> None:
        """What the inspector asks for next."""
        space = self._space
        game = self._folded.game
        if found.made:
            where = (f"label={found.label_name}",)
            every = Selection(step=self._folded.last_step, scope="made", where=where)
            self._galleries.concept(every, space.turns.images_of(found.id), 3)
            if space.is_whole:
                self._galleries.first_boards(Selection(step=step, scope="made", where=where))
        if self._folded.born_at(self._folded.positions.find(found.id)[1]):
            doors = partial(foldings.read_region, self._folded, found.id, step)
            self._record.add("region", {"at": found.id, "step": step}, doors, cost=5)
        if found.made and found.value and game.has_tactics:
            group = f"{found.id}@{found.made}"
            ask = partial(concepts.read_sequence, self._folded, space.names, group)
            if sequence := self._record.add("sequence", {"group": group}, ask):
                space.agenda.spent += len(sequence.turns) + space.turns.add_moves(_moves_of(sequence))
        if found.value == "draw" and found.moves and game.has_players:
            for lookahead in LOOKAHEADS if space.is_small else (0,):
                offence = partial(concepts.read_offence, space.quick_studies, found.id, lookahead)
                self._record.add("offence", {"at": found.id, "lookahead": lookahead}, offence)

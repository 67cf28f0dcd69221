"""Recording galleries, with their concepts and tactics."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, get_args

from statefold.explain.concepts.reports import Report, Strokes
from statefold.explain.questions import Selection
from statefold.server.publishing.addresses import Address
from statefold.server.publishing.record import as_json
from statefold.server.publishing.spaces import PublishedSpace
from statefold.server.routes import concepts, foldings
from statefold.views.folded import Folded
from statefold.views.galleries import Page, Scope, Table

_BOARDS_IN_A_PAGE = 120
_JUDGED_IN_A_PAGE = 96
_MEMBERS_IN_A_PAGE = 24
"""As the pages ask for them."""
_STUDY_COST = 30


def selection_of(address: Address, folded: Folded) -> Selection:
    """The gallery that an address shows, before any row of it is picked."""
    scope = address.parameters.get("scope", "visible")
    against = address.parameters.get("against")
    return Selection(
        step=address.step,
        scope=next((each for each in get_args(Scope) if each == scope), "visible"),
        where=tuple(f"{field}={value}" for field in folded.cells.columns for value in address.names(field)),
        has=address.parameters.get("has"),
        against=(against if "=" in against else f"label={against}",) if against else (),
    )


def narrowed(selection: Selection, fields: Sequence[str], values: Sequence[str]) -> Selection:
    """With those fields' filters replaced."""
    others = [each for each in selection.where if each.partition("=")[0] not in fields]
    own = [f"{field}={value}" for field, value in zip(fields, values, strict=False)]
    return selection.model_copy(update={"where": (*others, *own)})


def _named(selection: Selection) -> dict[str, Any]:
    return {"scope": selection.scope, "step": selection.step, "where": sorted(selection.where), "has": selection.has}


def _signs(report: Report) -> list[Any]:
    return [each["concept"]["signs"] for each in json.loads(as_json(report))["concepts"]]


class GalleryRecorder:
    def __init__(self, space: PublishedSpace):
        self._space = space
        self._record = space.record
        self._folded = space.folded
        self._add = space.agenda.topic("galleries").add
        self._signs: dict[Selection, list[Any]] = {}
        self._outlined = defaultdict[str, set[str]](set)
        """By some concepts' signs, as JSON, the positions to outline them on."""
        self._studied = set[tuple[bytes, ...]]()

    def add_chosen(self, address: Address) -> None:
        selection = selection_of(address, self._folded)
        split = address.names("split", "label")
        foldings.read_gallery_table(self._folded, selection, split)  # which refuses a damaged link
        shown = narrowed(selection, split, address.names("pick")) if address.names("pick") else selection
        self._add(0, self._boards, shown, 0, address.number("offset") // _BOARDS_IN_A_PAGE * _BOARDS_IN_A_PAGE)
        self._add(0, self.tactics, shown, 0)
        self._add(0, self._crossings, address.step)
        self.add_gallery(selection, 0, split)
        for step in range(self._folded.last_step + 1):
            self.add_gallery(selection.model_copy(update={"step": step}), 3, split)

    def add_gallery(self, selection: Selection, distance: float, split: tuple[str, ...] = ("label",)) -> None:
        self._add(distance, self._table, selection, split, distance)

    def add_every(self, nearest: int) -> None:
        """Each step's galleries, each of their labels, and for step `nearest` and the last, each single filter."""
        last = self._folded.last_step
        for step in range(last + 1):
            distance = 0.5 if step == nearest else 2 if step in (0, last) else 5
            self._add(distance + 4, self._crossings, step)
            for scope in get_args(Scope):
                self.add_gallery(Selection(step=step, scope=scope), distance)
                self._add(distance + 4, self._filters, Selection(step=step, scope=scope), distance + 4, ["label"])
        for step in (last, nearest):
            whole = Selection(step=step, scope="made" if step else "positions")
            self._add(8, self.tactics, whole, 8)
            self._add(12, self._filters, whole, 12, list(self._folded.cells.columns))

    def _filters(self, selection: Selection, distance: float, fields: Sequence[str]) -> None:
        for facet in foldings.read_gallery_table(self._folded, selection).facets:
            for choice in facet.choices if facet.field in fields else []:
                self.add_gallery(narrowed(selection, [facet.field], [choice.value]), distance)

    def _crossings(self, step: int) -> None:
        self._record.add("gallery/moves", {"step": step}, partial(foldings.read_gallery_moves, self._folded, step))

    def _counts(self, selection: Selection, split: tuple[str, ...]) -> Table | None:
        ask = partial(foldings.read_gallery_table, self._folded, selection, split)
        return self._record.add("gallery/table", {**_named(selection), "split": split}, ask, cost=2)

    def _table(self, selection: Selection, split: tuple[str, ...], distance: float) -> None:
        table = self._counts(selection, split)
        if not (table and table.rows):
            return
        self._add(distance, self._boards, selection, distance)
        for row in table.rows if split else []:
            picked = narrowed(selection, split, row.values)
            self._add(distance + 1, self._boards, picked, distance + 1)
            if selection.scope == "made" and self._space.is_small and self._folded.game.has_tactics:
                self._add(distance + 8, self.tactics, picked, distance + 8)

    def first_boards(self, selection: Selection, offset: int = 0) -> Page | None:
        ask = partial(foldings.read_gallery_boards, self._folded, selection, offset, _BOARDS_IN_A_PAGE)
        return self._record.add("gallery/boards", {**_named(selection), "offset": offset}, ask)

    def _boards(self, selection: Selection, distance: float, offset: int = 0) -> None:
        page = self.first_boards(selection, offset) or foldings.read_gallery_boards(
            self._folded, selection, offset, _BOARDS_IN_A_PAGE
        )
        if selection.where or selection.has or selection.against:
            self.concept(selection, [each.board.notation for each in page.exhibits], distance)
        if offset + _BOARDS_IN_A_PAGE < page.total:
            self._add(distance + 1, self._boards, selection, distance + 1, offset + _BOARDS_IN_A_PAGE)

    def _study_cost(self, kind: bytes, selection: Selection) -> float:
        """Galleries of the same boards share their studies."""
        name = (kind, selection.gallery(self._folded).chosen.tobytes())
        is_new = name not in self._studied
        self._studied.add(name)
        return _STUDY_COST if is_new else 2

    def concept(self, selection: Selection, positions: Iterable[str], distance: float) -> None:
        """A gallery's concepts, and where they lie on some boards."""
        if selection not in self._signs:
            # The menu of what to tell the boards from lists these.
            self._counts(Selection(step=self._folded.last_step, scope="made"), ())
            self._counts(Selection(step=0, scope="positions"), ())
            ask = partial(concepts.read_concepts, self._space.quick_studies, selection, self._space.names)
            named = {**_named(selection), "against": selection.against}
            report = self._record.add("concepts", named, ask, cost=self._study_cost(b"concepts", selection))
            self._signs[selection] = _signs(report) if report else []
            if self._signs[selection] and selection.step == self._folded.last_step and distance <= 3:
                self._add(distance + 3, self._judged, selection)
        if self._signs[selection]:
            self._outlined[json.dumps(self._signs[selection])].update(each for each in positions if "~" not in each)

    def _judged(self, selection: Selection) -> None:
        signs = self._signs[selection]
        body = concepts.Concepts.model_validate({"concepts": [{"signs": each} for each in signs]})
        for which in ("hits", "missed", "wrong"):
            named = {**_named(selection), "against": selection.against, "signs": json.dumps(signs), "which": which}
            studies = self._space.studies
            ask = partial(concepts.list_judged_boards, studies, selection, body, which, 0, _JUDGED_IN_A_PAGE)
            self._record.add("concepts/boards", named, ask, cost=5)

    def tactics(self, selection: Selection, distance: float) -> None:
        listed = partial(concepts.tactic_list_of, self._space.quick_studies, selection, self._space.names)
        cost = self._study_cost(b"tactics", selection)
        report = self._record.add("tactics", _named(selection), lambda: concepts.read_tactics(listed()), cost=cost)

        def open_tactic(rank: int) -> None:
            tactics = listed()
            tactic = tactics.at_rank(rank)
            named = {**_named(selection), "tactic_rank": rank}
            self._record.add("tactics/linked", named, partial(concepts.read_linked_tactic, tactics, tactic), cost=5)
            members = partial(concepts.list_tactic_members, tactics, tactic, 0, _MEMBERS_IN_A_PAGE)
            self._record.add("tactics/members", named, members, cost=5)

        for rank in range(len(report.tactics) if report else 0):
            self._add(distance + 1 + rank / 10, open_tactic, rank + 1)

    def _outlines(self, signs: str) -> dict[str, Strokes | None]:
        positions = sorted(self._outlined[signs])
        listed = concepts.Concepts.model_validate({"concepts": [{"signs": each} for each in json.loads(signs)]})
        body = concepts.ConceptsOnBoards.model_construct(concepts=listed.concepts, positions=positions)
        return dict(zip(positions, concepts.outline_concepts(self._folded, body).outlines, strict=True))

    def finish(self) -> None:
        for signs in self._outlined:
            self._record.add("concepts/outlines", {"signs": signs}, partial(self._outlines, signs))

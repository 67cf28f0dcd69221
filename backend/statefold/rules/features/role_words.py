"""The roles of moves, in plain words. Each is what a player does, as in "takes a piece"."""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress, groupby
from math import inf

from statefold.rules.board import Geometry
from statefold.rules.features.plans import Attack, Stage
from statefold.rules.features.roles import DEFINITIONS, Repertoire, Role
from statefold.rules.features.signs import SOME, Concept, Figure
from statefold.rules.measures import distances, moves, pieces, places
from statefold.rules.measures.board_tables import BoardTables
from statefold.rules.measures.counts import count, pairs
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.formations import played
from statefold.rules.measures.terms import Term, both
from statefold.rules.measures.words import Words
from statefold.wording import number, series

_FALLS = (-inf, -1)
_RISES = (1, inf)
_SOME = (1, inf)
_AMOUNTS: dict[tuple[float, float], str] = {
    _SOME: "at least one",
    (0, 0): "none",
    **{(amount, amount): f"exactly {number(amount)}" for amount in range(1, 9)},
}
_UNITS = {
    distances.steps: "",
    distances.straight_steps: " in straight steps",
    distances.rows: " by rows",
    distances.columns: " by columns",
}


def _words_for_lines(geometry: Geometry, named: Iterable[Concept]) -> dict[str, str]:
    """A line that a person has named goes by that name."""
    names = {each.signs[0].figure: each.name for each in named if len(each.signs) == 1 and each.signs[0].count == SOME}
    length = max(map(len, geometry.lines), default=3)
    is_mill = geometry.line_word == "mill"
    return {
        "two": names.get(Figure(lines=("m" * (length - 1) + ".",))) or f"{number(length - 1)}-in-a-line",
        "full": names.get(Figure(lines=("m" * length,))) or geometry.line_word,
        "close": "close" if is_mill else "complete",
        "closing": "closing" if is_mill else "completing",
    }


class RoleWords:
    """Says the roles of one player's moves."""

    def __init__(self, tables: BoardTables, player: int, named: Iterable[Concept] = ()):
        self._words = Words(tables, player, ("its", "the enemy"))
        self._lines = _words_for_lines(tables.geometry, named)

    def _walker(self, room: Term) -> str:
        walkers, guards = room.terms
        counted = "" if guards in (pieces.mine(), pieces.theirs()) else f" (counting only {self._words.noun(guards)})"
        return self._words.noun(walkers) + counted

    def _where(self, points: Term) -> str:
        """The centre of an uneven board is not plain to see, so its points are named."""
        if points.operator is not places.centre:
            return self._words.where(points)
        tables = self._words.tables
        names = compress(tables.geometry.names, places.centre.description["table"](tables))
        return f"{self._words.where(points)} ({series(names, 'or')})"

    def _change_in_count(self, points: Term, *, rises: bool) -> str | None:
        words = self._words
        if points == pieces.theirs() and not rises:
            return f"takes a {words.piece}"
        if points == pieces.mine() and rises:
            return f"adds a {words.piece}"
        if points.operator is pieces.room:
            return f"{'widens' if rises else 'shrinks'} the room of {self._walker(points)}"
        if points.operator is not both:
            return None
        subject, qualifier = points.terms
        owner = {pieces.my: words.player, pieces.their: 1 - words.player}.get(subject.operator)
        if owner is not None and words.tables.is_single(owner, str(subject.literals[0])):
            return f"moves so that {words.noun(subject)} is {'now' if rises else 'no longer'} {words.where(qualifier)}"
        return None

    def _change(self, measure: Term, *, rises: bool) -> str:
        words = self._words
        if measure.operator in _UNITS:
            first, second = map(words.noun, sorted(measure.terms, key=lambda term: term.operator is not pieces.my))
            return f"gets {first} {'further from' if rises else 'nearer to'} {second}{_UNITS[measure.operator]}"
        if measure.operator is pairs and words.tables.geometry.links:
            first, second = map(words.noun, measure.terms)
            return f"makes {'more' if rises else 'fewer'} links join {first} to {second}"
        text = self._change_in_count(measure.terms[0], rises=rises) if measure.operator is count else None
        return text or f"{'raises' if rises else 'lowers'} {words.noun(measure)}"

    def _of_piece_played(self, measure: Term, bounds: tuple[float, float]) -> str | None:
        words = self._words
        if measure.operator is pairs and measure.terms[0] == played():
            amount = _AMOUNTS.get(bounds)
            return amount and f"plays next to {amount} of {words.noun(measure.terms[1])}"
        if measure == count(played()) and bounds == (0, 0):
            return f"plays no {words.piece}"
        points = measure.terms[0] if measure.operator is count else measure
        if points.operator is both and points.terms[0] == played() and bounds == _SOME:
            what = points.terms[1]
            return f"moves {words.noun(what)}" if what.operator is pieces.my else f"plays {self._where(what)}"
        return None

    def _criterion(self, criterion: Criterion) -> str:
        measure = criterion.term
        bounds = criterion.bounds
        if measure.operator is moves.change and bounds in (_FALLS, _RISES):
            return self._change(measure.terms[0], rises=bounds == _RISES)
        if measure.operator is moves.legal_moves and bounds == (1, 1):
            return "leaves just one reply"
        if measure == count(pieces.reach(pieces.theirs())) and bounds == (0, 0):
            return f"leaves the enemy no empty {self._words.point} to move to"
        if measure.operator is count and measure.terms[0].operator is pieces.room and bounds == (1, 1):
            return f"confines {self._walker(measure.terms[0])} to one {self._words.point}"
        return self._of_piece_played(measure, bounds) or f"moves so that {self._words.criterion(criterion)}"

    def role(self, role: Role) -> str:
        return self._criterion(role) if isinstance(role, Criterion) else DEFINITIONS[role].words.format_map(self._lines)

    def notes(self, roles: Iterable[Role]) -> list[str]:
        """What a reader must know to tell these roles as the code does."""
        return self._words.notes(role.term for role in roles if isinstance(role, Criterion))

    def _listed(self, roles: Sequence[Role], last: str) -> str:
        """A test's words may hold an "and" or an "or" themselves, so a comma parts them."""
        texts = list(map(self.role, roles))
        return f", {last} ".join(texts) if any(isinstance(role, Criterion) for role in roles) else series(texts, last)

    def _stage(self, stage: Stage) -> str:
        rest = [role for role in stage.roles if role not in ("closes", "opens")]
        if stage.repeats and len(rest) == len(stage.roles) - 2:
            working = f"works its {self._lines['full']} back and forth"
            return working + (f", and where needed {self._listed(rest, 'or')}" if rest else "")
        return self._listed(stage.roles, "or") + ", as often as needed" * stage.repeats

    def attack(self, attack: Attack) -> str:
        parts = []
        for stage, run in groupby(attack):
            times = len(list(run))
            is_counted = times > 1 and not stage.repeats
            parts.append(self._stage(stage) + f", up to {number(times)} times" * is_counted)
        return "; ".join(parts) or "wins with no move of its own"

    def defence(self, roles: Sequence[Role]) -> str:
        return self._listed(roles, "and") if roles else "makes a safe move"

    def move(self, repertoire: Repertoire, roles: Collection[Role], *, taken: int, goes_back: bool) -> str:
        """A move by its most telling roles. It takes so many pieces, and may undo its player's last."""
        lead = repertoire.lead(roles)
        detail = repertoire.detail(roles)
        main = detail or lead
        told = self.role(main) if main else "makes a quiet move"
        taking = f"takes a {self._words.piece}"
        if taken and not detail and told != taking:
            told = f"{told} and {taking}" if main else taking
        if taken > 1:
            told += f", and a second {self._words.piece}"
        if lead == "closes" and goes_back:
            told = told.replace(self.role("closes"), "slides back", 1)
        if lead != "blocks" and "blocks" in roles:
            told = f"{self.role('blocks')}, and {told}"
        return told

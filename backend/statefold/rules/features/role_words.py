"""The roles of moves, in plain words."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from statefold.rules.board import Geometry
from statefold.rules.features.plans import Attack, Stage
from statefold.rules.features.roles import Role
from statefold.rules.features.signs import SOME, Concept, Figure
from statefold.wording import number, series

_ROLES: dict[Role, str] = {
    "closes": "{close}s a {full}",
    "takes-blocker": "{close}s a {full} and takes the piece blocking its {two}",
    "takes-guard": "{close}s a {full} and takes a piece that stands by its lines",
    "takes-from-two": "{close}s a {full} and takes a piece from an enemy threat",
    "opens": "slides out of its {full}",
    "forks": "makes two threats at once",
    "threatens": "threatens to {close} a {full}",
    "makes-two": "makes a {two}",
    "approaches": "moves next to the gap in its {two}",
    "prepares": "starts lines that cross at a blank",
    "builds": "adds to a line that it has begun",
    "gathers": "brings a piece next to one of its own",
    "blocks": "blocks an enemy {two}",
    "covers": "moves next to the gap in an enemy {two}",
    "guards": "moves next to an enemy {full}, to block it",
    "cuts": "takes the blank where two enemy lines cross",
    "spoils": "enters a line that the enemy has begun",
    "hems": "hems in an enemy piece",
    "corners": "leaves the enemy one point to move to",
    "traps": "leaves the enemy no move",
    "reflects": "reflects the enemy through the centre",
    "frees": "clears a point next to its {full}",
    "spreads": "gives itself more room",
    "keeps-own": "moves a piece that its lines do not need",
    "keeps-mill": "moves a piece outside its {full}",
    "keeps-blocks": "leaves its blockers in place",
    "keeps-guard": "leaves its guard by the enemy {full}",
    "keeps-threat": "keeps its own threat standing",
    "holds-back": "holds back from {closing} a {full}",
    "keeps-apart": "places a piece without making a {two}",
}


class RoleWords:
    def __init__(self, geometry: Geometry, named: Iterable[Concept] = ()):
        self._geometry = geometry
        self._names = {c.signs[0].figure: c.name for c in named if len(c.signs) == 1 and c.signs[0].count == SOME}

    @cached_property
    def _role_words(self) -> dict[str, str]:
        length = max(map(len, self._geometry.lines), default=3)
        two = self._names.get(Figure(lines=("m" * (length - 1) + ".",))) or f"{number(length - 1)}-in-a-line"
        full = self._names.get(Figure(lines=("m" * length,))) or self._geometry.line_word
        close, closing = ("close", "closing") if self._geometry.line_word == "mill" else ("complete", "completing")
        return {"two": two, "full": full, "close": close, "closing": closing}

    def role(self, role: Role) -> str:
        return _ROLES[role].format_map(self._role_words)

    def _stage(self, stage: Stage) -> str:
        rest = [role for role in stage.roles if role not in ("closes", "opens")]
        if stage.repeats and len(rest) == len(stage.roles) - 2:
            working = self.role("opens").replace("slides out of", "works", 1) + " back and forth"
            return working + (f", and where needed {series(map(self.role, rest), 'or')}" if rest else "")
        return series(map(self.role, stage.roles), "or") + ", as often as needed" * stage.repeats

    def attack(self, attack: Attack) -> str:
        return "; ".join(map(self._stage, attack)) or "wins with no move of its own"

    def defence(self, roles: Sequence[Role]) -> str:
        return series(map(self.role, roles)) if roles else "makes a safe move"

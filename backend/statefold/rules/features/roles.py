"""A move's role is what it does to a measure. Mine are the pieces of the player who makes the move.

A role is a test on any measure, or one of the names that are defined here, for boards with lines or links.
"A two" is a line that lacks one piece, and its gap is empty. A threat is a two whose gap can be filled next turn.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Literal, NamedTuple, TypeAlias, get_args

from statefold.rules.board import Geometry
from statefold.rules.measures import formations, pieces
from statefold.rules.measures.counts import count
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.formations import linked
from statefold.rules.measures.moves import before, change
from statefold.rules.measures.terms import Term

RoleName = Literal[
    "closes", "takes-blocker", "takes-guard", "takes-from-two", "opens", "forks", "threatens", "makes-two",
    "approaches", "prepares", "builds", "gathers", "blocks", "covers", "guards", "cuts", "spoils", "hems", "traps",
    "reflects", "frees", "keeps-own", "keeps-blocks", "keeps-threat", "holds-back", "keeps-apart",
    "keeps-mill", "keeps-guard", "spreads", "corners",
]  # fmt: skip
ROLE_NAMES: tuple[RoleName, ...] = get_args(RoleName)
Role: TypeAlias = RoleName | Criterion


class RoleDefinition(NamedTuple):
    words: str
    """`{two}`, `{full}`, `{close}` and `{closing}` are the game's own words for its lines."""
    criteria: list[Criterion]
    """A move has the role if all of these hold."""
    applies: Callable[[Geometry], bool] = lambda _: True
    """On any other board, no move has it."""


class _Lines(NamedTuple):
    """Sets of points, by what they are to one player's lines."""

    full: Term
    twos: Term
    gaps: Term
    blocked: Term
    """In a two but for a blocker."""
    blockers: Term
    begun: Term
    crossings: Term

    @classmethod
    def of(cls, own: Term) -> "_Lines":
        nearly_full = formations.on_nearly_full_line(own)
        blocked = formations.on_blocked_line(own)
        return cls(
            full=formations.on_full_line(own),
            twos=nearly_full & own,
            gaps=nearly_full - own,
            blocked=blocked & own,
            blockers=blocked - own,
            begun=formations.begun(own),
            crossings=formations.begun_twice(own),
        )


def _some(points: Term, least: int = 1) -> Criterion:
    return Criterion(measure=count(points).text, at_least=least)


def _no(points: Term) -> Criterion:
    return Criterion(measure=count(points).text, at_most=0)


def _lines_help(geometry: Geometry) -> bool:
    return geometry.lines_help


def _define_roles() -> dict[RoleName, RoleDefinition]:
    mine = pieces.mine()
    theirs = pieces.theirs()
    target = formations.played()
    source = before(mine) - mine
    taken = before(theirs) - theirs
    near = linked(target)
    new = _Lines.of(mine)
    old = _Lines(*map(before, new))
    enemy = _Lines(*map(before, _Lines.of(theirs)))
    threats = formations.threats()
    new_threats = threats - before(threats)
    own_room = count(linked(mine) & pieces.empty())
    enemy_room = count(linked(theirs) & pieces.empty())

    def leaves_alone(points: Term) -> list[Criterion]:
        """A piece moves, but none of those that stood on these points, and there were some."""
        return [_some(source), _some(before(mine) & points), _no(source & points)]

    def leaves_room(points: int) -> list[Criterion]:
        return [_some(near & theirs), Criterion(measure=enemy_room.text, at_least=points, at_most=points)]

    role = RoleDefinition
    return {
        "closes": role("{close}s a {full}", [_some(target & new.full)]),
        "takes-blocker": role(
            "{close}s a {full} and takes the piece blocking its {two}", [_some(taken & old.blockers)]
        ),
        "takes-guard": role(
            "{close}s a {full} and takes a piece that stands by its lines",
            [_some(taken & linked(new.full | new.gaps))],
        ),
        "takes-from-two": role(
            "{close}s a {full} and takes a piece from an enemy threat",
            [_some(taken & (enemy.twos | enemy.full | linked(enemy.gaps)))],
        ),
        "opens": role("slides out of its {full}", [_some(source & old.full)]),
        "forks": role("makes two threats at once", [_some(threats, 2), _some(new_threats)], _lines_help),
        "threatens": role(
            "threatens to {close} a {full}",
            [_some(new_threats), _no(target & new.full), _no(source & old.full)],
            _lines_help,
        ),
        "makes-two": role("makes a {two}", [_some(target & new.twos), _some(new.gaps - old.gaps - source)]),
        "approaches": role(
            "moves next to the gap in its {two}",
            [_some(near & (new.gaps | old.blockers) - source), _no(target & (new.twos | new.full))],
        ),
        "prepares": role("starts lines that cross at a blank", [_some(new.crossings - old.crossings), _no(source)]),
        "builds": role(
            "adds to a line that it has begun", [_some(target & old.begun), _no(source & (old.twos | old.full))]
        ),
        "gathers": role(
            "brings a piece next to one of its own", [_some(near & mine), _no(linked(source) & before(mine))]
        ),
        "blocks": role("blocks an enemy {two}", [_some(target & enemy.gaps)], _lines_help),
        "covers": role("moves next to the gap in an enemy {two}", [_some(near & enemy.gaps), _no(target & enemy.gaps)]),
        "guards": role("moves next to an enemy {full}, to block it", [_some(near & enemy.full)]),
        "cuts": role("takes the blank where two enemy lines cross", [_some(target & enemy.crossings)]),
        "spoils": role("enters a line that the enemy has begun", [_some(target & enemy.begun)]),
        "hems": role(
            "hems in an enemy piece", [_some(near & theirs), Criterion(measure=change(enemy_room).text, at_most=0)]
        ),
        "traps": role("leaves the enemy no move", leaves_room(0)),
        "corners": role("leaves the enemy one point to move to", leaves_room(1)),
        "reflects": role(
            "reflects the enemy through the centre",
            [_no(formations.unreflected())],
            lambda geometry: geometry.centre_mirror is not None,
        ),
        "frees": role("clears a point next to its {full}", [_some(linked(source) & old.full), _no(source & old.full)]),
        "spreads": role(
            "gives itself more room", [_some(source), Criterion(measure=change(own_room).text, at_least=1)]
        ),
        "keeps-own": role("moves a piece that its lines do not need", leaves_alone(old.full | old.twos | old.blocked)),
        "keeps-mill": role("moves a piece outside its {full}", leaves_alone(old.full)),
        "keeps-blocks": role("leaves its blockers in place", leaves_alone(enemy.blockers | linked(enemy.gaps))),
        "keeps-guard": role("leaves its guard by the enemy {full}", leaves_alone(linked(enemy.full))),
        "keeps-threat": role("keeps its own threat standing", [_some(before(threats) & threats)], _lines_help),
        "holds-back": role("holds back from {closing} a {full}", [_some(before(threats)), _no(target & new.full)]),
        "keeps-apart": role(
            "places a piece without making a {two}", [_no(source), _no(target & (new.twos | new.full))]
        ),
    }


DEFINITIONS = _define_roles()


def in_order(roles: Iterable[Role]) -> tuple[Role, ...]:
    """Each once, as documents keep them."""
    given = set(roles)
    criteria = (role for role in given if isinstance(role, Criterion))
    names = (name for name in ROLE_NAMES if name in given)
    return (*names, *sorted(criteria, key=lambda criterion: (criterion.measure, criterion.bounds)))


def cost_of(role: Role) -> float:
    """How hard it is to apply by eye. What a move changes is easier to see than what is so after it."""
    if not isinstance(role, Criterion):
        return 0
    return role.term.cost + (0 if role.term.uses(change, formations.played) else 1)


class Repertoire(NamedTuple):
    """The roles that a game's moves are described by."""

    every: tuple[Role, ...]
    leading: tuple[Role, ...]
    """Those that a move may be known by, the most telling first."""
    details: tuple[Role, ...] = ()
    """Those that say more than a move's leading role, the most telling first."""
    most_stages: int = 7
    """In an attack that is searched for."""

    def lead(self, roles: Collection[Role]) -> Role | None:
        return next((role for role in self.leading if role in roles), None)

    def detail(self, roles: Collection[Role]) -> Role | None:
        return next((role for role in self.details if role in roles), None)

    def finest(self, roles: Collection[Role]) -> Role | None:
        """The most telling detail if the move has it, and otherwise its lead."""
        return next((role for role in self.details[:1] if role in roles), self.lead(roles))

    def dullness(self, roles: Collection[Role], *, is_lost: bool) -> tuple[bool, int, int]:
        """Orders moves of equal value for telling. A loser should be seen to resist."""
        gives_up = is_lost and "blocks" not in roles
        return gives_up, (*self.leading, None).index(self.lead(roles)), (*self.details, None).index(self.detail(roles))


NAMED_ROLES = Repertoire(
    every=ROLE_NAMES,
    leading=(
        "closes", "traps", "opens", "forks", "threatens", "reflects", "blocks", "makes-two", "guards", "corners",
        "covers", "approaches", "prepares", "frees", "builds", "cuts", "hems", "spoils", "gathers", "keeps-own",
        "keeps-blocks", "keeps-guard", "keeps-mill", "spreads", "keeps-apart",
    ),
    details=("takes-blocker", "takes-from-two", "takes-guard"),
)  # fmt: skip

"""What a move does to the lines and links of a board, which is what a tactic says of it.

"A two" is a line that lacks one piece, and its gap is empty. A threat is a two whose gap can be filled next turn.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from statefold.kernels import I32, I64, U8, Out, bit_count, helper, kernel
from statefold.parallel import in_shares
from statefold.rules.board import bits_of
from statefold.rules.features.board_features import BoardFeatures

MOST_POINTS = 63

Role = Literal[
    "closes", "takes-blocker", "takes-guard", "takes-from-two", "opens", "forks", "threatens", "makes-two",
    "approaches", "prepares", "builds", "gathers", "blocks", "covers", "guards", "cuts", "spoils", "hems", "traps",
    "reflects", "frees", "keeps-own", "keeps-blocks", "keeps-threat", "holds-back", "keeps-apart",
    "keeps-mill", "keeps-guard", "spreads", "corners",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)
(
    CLOSES, TAKES_BLOCKER, TAKES_GUARD, TAKES_FROM_TWO, OPENS, FORKS, THREATENS, MAKES_TWO,
    APPROACHES, PREPARES, BUILDS, GATHERS, BLOCKS, COVERS, GUARDS, CUTS, SPOILS, HEMS, TRAPS,
    REFLECTS, FREES, KEEPS_OWN, KEEPS_BLOCKS, KEEPS_THREAT, HOLDS_BACK, KEEPS_APART,
    KEEPS_MILL, KEEPS_GUARD, SPREADS, CORNERS,
) = (1 << bit for bit in range(len(ROLES)))  # fmt: skip


def role_bits(roles: tuple[Role, ...]) -> int:
    return bits_of({ROLES.index(role) for role in roles})


class _Tables(NamedTuple):
    """Sets of points are bits."""

    lines: I64
    linked: I64
    """For each value of each byte of a set, the points linked to those."""
    below: I64
    """What must be filled before each point is. Empty without gravity."""
    everywhere: int
    flying: int
    """The most pieces that fly."""
    always_places: int


class _Boards(NamedTuple):
    """The pieces of the player who makes each move, those of the other, and the first one's hand."""

    mine: I64
    theirs: I64
    hands: U8


class _Survey(NamedTuple):
    """Sets of points, by what they are to one player's lines."""

    mills: int
    """In full lines."""
    twos: int
    gaps: int
    ready: int
    """The gaps that can be filled."""
    blockers: int
    blocked: int
    """In a two but for a blocker."""
    begun: int
    """Empty, on a line that is begun and not spoilt."""
    crossing: int
    """Empty, on two such lines."""


@helper
def _around(tables: _Tables, pieces: int) -> int:
    found = 0
    for byte in range(len(tables.linked) // 256):
        found |= tables.linked[256 * byte + (pieces >> 8 * byte & 255)]
    return found


@helper
def _survey(tables: _Tables, own: int, other: int, placing: int) -> _Survey:
    mills = twos = gaps = ready = blockers = blocked = begun = crossing = 0
    for line in tables.lines:
        lacking = line & ~own
        if not lacking:
            mills |= line
        elif not lacking & (lacking - 1):
            if lacking & other:
                blockers |= lacking
                blocked |= line & own
            else:
                twos |= line & own
                gaps |= lacking
                flies = tables.flying and bit_count(own) <= tables.flying and own & ~line
                ready |= lacking if placing or flies or _around(tables, lacking) & own & ~line else 0
        elif line & own and not line & other:
            crossing |= begun & lacking
            begun |= lacking
    for point in range(len(tables.below)):
        ready &= ~(1 << point) if tables.below[point] & ~(own | other) else -1
    return _Survey(mills, twos, gaps, ready, blockers, blocked, begun, crossing)


@helper
def _roles_of_move(
    tables: _Tables, pieces: tuple[int, int, int, int], old: _Survey, enemy: _Survey, new: _Survey
) -> int:
    """`pieces` are the mover's and the enemy's, before the move and after it."""
    mine, theirs, after, left = pieces
    source = mine & ~after
    target = after & ~mine
    taken = theirs & ~left
    empty = tables.everywhere & ~(after | left)
    was_empty = tables.everywhere & ~(mine | theirs)
    near = _around(tables, target)
    closes = (target & new.mills) != 0
    room = bit_count(_around(tables, left) & empty)
    old_room = bit_count(_around(tables, theirs) & was_empty)
    own_room = bit_count(_around(tables, after) & empty)
    blocking = enemy.blockers | _around(tables, enemy.gaps)
    guarding = _around(tables, enemy.mills)
    needed = old.mills | old.twos | old.blocked
    return (
        CLOSES * closes
        | TAKES_BLOCKER * (taken & old.blockers != 0)
        | TAKES_GUARD * (taken & _around(tables, new.mills | new.gaps) != 0)
        | TAKES_FROM_TWO * (taken & (enemy.twos | enemy.mills | _around(tables, enemy.gaps)) != 0)
        | OPENS * (source & old.mills != 0)
        | FORKS * (new.ready & (new.ready - 1) != 0 and new.ready & ~old.ready != 0)
        | THREATENS * (new.ready & ~old.ready != 0 and not closes and not source & old.mills)
        | MAKES_TWO * (target & new.twos != 0 and new.gaps & ~old.gaps & ~source != 0)
        | APPROACHES * (near & (new.gaps | old.blockers) & ~source != 0 and not target & (new.twos | new.mills))
        | PREPARES * (new.crossing & ~old.crossing != 0 and not source)
        | BUILDS * (target & old.begun != 0 and not source & (old.twos | old.mills))
        | GATHERS * (near & after != 0 and not _around(tables, source) & mine)
        | BLOCKS * (target & enemy.gaps != 0)
        | COVERS * (near & enemy.gaps != 0 and not target & enemy.gaps)
        | GUARDS * (near & enemy.mills != 0)
        | CUTS * (target & enemy.crossing != 0)
        | SPOILS * (target & enemy.begun != 0)
        | HEMS * (near & left != 0 and room <= old_room)
        | TRAPS * (near & left != 0 and room == 0)
        | CORNERS * (near & left != 0 and room == 1)
        | FREES * (source != 0 and _around(tables, source) & old.mills != 0 and not source & old.mills)
        | KEEPS_OWN * (source != 0 and needed != 0 and not source & needed)
        | KEEPS_BLOCKS * (source != 0 and mine & blocking != 0 and not source & blocking)
        | KEEPS_GUARD * (source != 0 and mine & guarding != 0 and not source & guarding)
        | KEEPS_MILL * (source != 0 and old.mills != 0 and not source & old.mills)
        | SPREADS * (source != 0 and own_room > bit_count(_around(tables, mine) & was_empty))
        | KEEPS_THREAT * (old.ready & new.ready != 0)
        | HOLDS_BACK * (old.ready != 0 and not closes)
        | KEEPS_APART * (not source and not target & (new.twos | new.mills))
    )


@kernel
def _find_roles(tables: _Tables, before: _Boards, after: _Boards, roles: Out[I32]) -> None:
    parent = (-1, -1, -1)
    old = enemy = _survey(tables, 0, 0, 0)
    for i in range(len(roles)):
        mine = before.mine[i]
        theirs = before.theirs[i]
        hand = int(before.hands[i])
        if (mine, theirs, hand) != parent:
            parent = (mine, theirs, hand)
            old = _survey(tables, mine, theirs, hand | tables.always_places)
            enemy = _survey(tables, theirs, mine, 0)
        new = _survey(tables, after.mine[i], after.theirs[i], after.hands[i] | tables.always_places)
        roles[i] = _roles_of_move(tables, (mine, theirs, after.mine[i], after.theirs[i]), old, enemy, new)


class MoveRoles:
    """A game's `roles`, for a board of up to `MOST_POINTS` points with lines or links."""

    def __init__(self, features: BoardFeatures, *, below: Sequence[int] = (), flying: int = 0):
        """`below` is what must be filled before each point is, and `flying` the most pieces that fly."""
        geometry = features.geometry
        linked = np.zeros(-(-features.points // 8) * 8, np.int64)
        linked[: features.points] = [bits_of(set(others)) for others in geometry.neighbours]
        has_bit = np.arange(256)[:, None] >> np.arange(8) & 1
        self._features = features
        self._tables = _Tables(
            lines=np.array([bits_of(line) for line in geometry.lines], np.int64),
            linked=np.bitwise_or.reduce(linked.reshape(-1, 1, 8) * has_bit, axis=2).ravel(),
            below=np.array(below if any(below) else [], np.int64),
            everywhere=(1 << features.points) - 1,
            flying=flying,
            always_places=not geometry.in_hand and not (geometry.links and geometry.slides),
        )

    def __call__(self, parents: I64, children: I64) -> I32:
        features = self._features
        geometry = features.geometry
        roles = np.empty(len(parents), np.int32)

        def fill(share: slice) -> None:
            movers = features.movers(parents[share])
            looks = [features.look(keys[share], movers) for keys in (parents, children)]
            before, after = (
                _Boards(each.mine.astype(np.int64), each.theirs.astype(np.int64), each.my_hand) for each in looks
            )
            _find_roles(self._tables, before, after, roles[share])
            if geometry.centre_mirror:
                roles[share] |= (features.unmatched(geometry.centre_mirror, looks[1]) == 0) * np.int32(REFLECTS)

        in_shares(len(parents), fill)
        return roles if geometry.lines_help else roles & ~np.int32(FORKS | THREATENS | KEEPS_THREAT | BLOCKS)

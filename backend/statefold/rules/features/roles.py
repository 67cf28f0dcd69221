"""What a move does to the lines and links of a board, which is what a tactic says of it.

"A two" is a line that lacks one piece, and its gap is empty. A threat is a two whose gap can be filled next turn.
"""

from functools import lru_cache
from typing import Literal, get_args

import numpy as np

from statefold.kernels import I32, I64, U8, Out, bit_count, kernel
from statefold.parallel import in_shares
from statefold.rules.features.board_features import BoardFeatures, bits_of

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


@kernel
def _roles(
    mine_before: I32,
    theirs_before: I32,
    mine_after: I32,
    theirs_after: I32,
    hands_before: U8,
    hands_after: U8,
    lines: I32,
    reach: I32,
    below: I32,
    flying: int,
    points: int,
    endless: int,
    roles: Out[I32],
) -> None:
    def around(pieces: int) -> int:
        found = 0
        for byte in range((points + 7) // 8):
            found |= reach[256 * byte + (pieces >> 8 * byte & 255)]
        return found

    def survey(own: int, other: int, placing: int) -> tuple[int, int, int, int, int, int, int, int]:
        """Points: in full lines, in twos, their gaps, gaps that can be filled, blockers, in a blocked two, and
        the empty ones on one, and on two, of the lines that are begun and not spoilt."""
        full = twos = gaps = ready = blockers = blocked = begun = crossing = 0
        for line in lines:
            lacking = line & ~own
            if not lacking:
                full |= line
            elif not lacking & (lacking - 1):
                if lacking & other:
                    blockers |= lacking
                    blocked |= line & own
                else:
                    twos |= line & own
                    gaps |= lacking
                    flies = flying and bit_count(own) <= flying and own & ~line
                    ready |= lacking if placing or flies or around(lacking) & own & ~line else 0
            elif line & own and not line & other:
                crossing |= begun & lacking
                begun |= lacking
        for point in range(len(below)):
            ready &= ~(1 << point) if below[point] & ~(own | other) else -1
        return full, twos, gaps, ready, blockers, blocked, begun, crossing

    everywhere, last, last_other, last_hand = (1 << points) - 1, -1, -1, -1
    mills = twos = gaps = ready = blockers = blocked = begun = crossing = 0
    their_mills = their_twos = their_gaps = their_blockers = their_begun = their_crossing = 0
    for i in range(len(roles)):
        mine, theirs, after, left = int(mine_before[i]), int(theirs_before[i]), int(mine_after[i]), int(theirs_after[i])
        if (mine, theirs, int(hands_before[i])) != (last, last_other, last_hand):
            last, last_other, last_hand = mine, theirs, int(hands_before[i])
            mills, twos, gaps, ready, blockers, blocked, begun, crossing = survey(mine, theirs, last_hand | endless)
            their_mills, their_twos, their_gaps, _, their_blockers, _, their_begun, their_crossing = survey(
                theirs, mine, 0
            )
        new_mills, new_twos, new_gaps, new_ready, _, _, _, new_crossing = survey(after, left, hands_after[i] | endless)
        source, target, taken = mine & ~after, after & ~mine, theirs & ~left
        empty, near = everywhere & ~(after | left), around(target)
        closes = (target & new_mills) != 0
        was_empty = everywhere & ~(mine | theirs)
        room, old_room = bit_count(around(left) & empty), bit_count(around(theirs) & was_empty)
        blocking, guarding = their_blockers | around(their_gaps), around(their_mills)
        roles[i] = (
            CLOSES * closes
            | TAKES_BLOCKER * (taken & blockers != 0)
            | TAKES_GUARD * (taken & around(new_mills | new_gaps) != 0)
            | TAKES_FROM_TWO * (taken & (their_twos | their_mills | around(their_gaps)) != 0)
            | OPENS * (source & mills != 0)
            | FORKS * (new_ready & (new_ready - 1) != 0 and new_ready & ~ready != 0)
            | THREATENS * (new_ready & ~ready != 0 and not closes and not source & mills)
            | MAKES_TWO * (target & new_twos != 0 and new_gaps & ~gaps & ~source != 0)
            | APPROACHES * (near & (new_gaps | blockers) & ~source != 0 and not target & (new_twos | new_mills))
            | PREPARES * (new_crossing & ~crossing != 0 and not source)
            | BUILDS * (target & begun != 0 and not source & (twos | mills))
            | GATHERS * (near & after != 0 and not around(source) & mine)
            | BLOCKS * (target & their_gaps != 0)
            | COVERS * (near & their_gaps != 0 and not target & their_gaps)
            | GUARDS * (near & their_mills != 0)
            | CUTS * (target & their_crossing != 0)
            | SPOILS * (target & their_begun != 0)
            | HEMS * (near & left != 0 and room <= old_room)
            | TRAPS * (near & left != 0 and room == 0)
            | CORNERS * (near & left != 0 and room == 1)
            | FREES * (source != 0 and around(source) & mills != 0 and not source & mills)
            | KEEPS_OWN * (source != 0 and (mills | twos | blocked) != 0 and not source & (mills | twos | blocked))
            | KEEPS_BLOCKS * (source != 0 and mine & blocking != 0 and not source & blocking)
            | KEEPS_GUARD * (source != 0 and mine & guarding != 0 and not source & guarding)
            | KEEPS_MILL * (source != 0 and mills != 0 and not source & mills)
            | SPREADS * (source != 0 and bit_count(around(after) & empty) > bit_count(around(mine) & was_empty))
            | KEEPS_THREAT * (ready & new_ready != 0)
            | HOLDS_BACK * (ready != 0 and not closes)
            | KEEPS_APART * (not source and not target & (new_twos | new_mills))
        )  # fmt: skip


@lru_cache(8)
def _tables(sight: BoardFeatures) -> tuple[I32, I32]:
    """The lines as sets of points, and for each value of each byte of such a set, the points linked to those."""
    linked = np.zeros(-(-sight.points // 8) * 8, np.int32)
    linked[: sight.points] = [bits_of(set(others)) for others in sight.geometry.neighbours]
    has_bit = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int32)
    reach = np.bitwise_or.reduce(linked.reshape(-1, 1, 8) * has_bit, axis=2).ravel()
    return np.array([bits_of(line) for line in sight.geometry.lines], np.int32), reach


def roles_of(sight: BoardFeatures, parents: I64, children: I64, below: list[int], flying: int) -> I32:
    """`below` is what must be filled before each point is, and `flying` the most pieces that fly."""
    supports = np.array(below if any(below) else [], np.int32)
    geometry, roles, (lines, reach) = sight.geometry, np.empty(len(parents), np.int32), _tables(sight)

    def share(part: slice) -> None:
        before = sight.look(parents[part])
        movers = sight.movers(parents[part])
        after = sight.look(children[part], movers)
        _roles(
            before.mine, before.theirs, after.mine, after.theirs, before.my_hand, after.my_hand,
            lines, reach, supports, flying, sight.points, not geometry.in_hand and not geometry.links, roles[part],
        )  # fmt: skip
        if geometry.centre_mirror:
            roles[part] |= (sight.unmatched(geometry.centre_mirror, after) == 0) * np.int32(REFLECTS)

    in_shares(len(parents), share)
    return roles if geometry.lines_help else roles & ~np.int32(FORKS | THREATENS | KEEPS_THREAT | BLOCKS)

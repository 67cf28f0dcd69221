"""Finding which of some roles each of some moves has."""

from collections.abc import Iterable, Sequence

import numpy as np

from statefold.arrays import Numbering
from statefold.errors import NotFoundError, TooLargeError
from statefold.kernels import I32, I64, Flags
from statefold.parallel import in_shares
from statefold.rules.features.roles import DEFINITIONS, Role
from statefold.rules.measures.criteria import Criterion
from statefold.rules.measures.reading import Measurer, Reading

MAX_ROLES = 120
_ROLES_IN_A_WORD = 31
_MOVES_AT_ONCE = 1 << 15


def _holds(role: Role, moves: Reading) -> Flags:
    if isinstance(role, Criterion):
        return role.holds(moves.value(role.term))
    definition = DEFINITIONS[role]
    holds = np.full(len(moves.keys), definition.applies(moves.tables.geometry))
    for criterion in definition.criteria:
        holds &= _holds(criterion, moves)
    return holds


def has_role(role: Role, moves: Reading) -> Flags:
    """A role may name a piece or a counter that only the other player has. No move of this player's then has it."""
    try:
        return _holds(role, moves)
    except NotFoundError:
        _holds(role, moves.measurer.read(moves.keys[:1], 1 - moves.player, moves.before.keys[:1]))
        return np.zeros(len(moves.keys), np.bool_)


def _role_bits(measurer: Measurer, roles: Sequence[Role], parents: I64, children: I64) -> I32:
    """A row for each word of bits, with a column for each move."""
    words = np.zeros((len(roles) // _ROLES_IN_A_WORD + 1, len(parents)), np.int32)

    def fill(share: slice) -> None:
        movers = measurer.movers(parents[share])
        for player in (0, 1):
            own = share.start + np.flatnonzero(movers == player)
            for first in range(0, len(own), _MOVES_AT_ONCE):
                batch = own[first : first + _MOVES_AT_ONCE]
                moves = measurer.read(children[batch], player, parents[batch])
                bits = np.zeros((len(words), len(batch)), np.int32)
                for index, role in enumerate(roles):
                    word, bit = divmod(index, _ROLES_IN_A_WORD)
                    bits[word] |= has_role(role, moves) * np.int32(1 << bit)
                words[:, batch] = bits

    in_shares(len(parents), fill, weight=0.25)
    return words


class MoveRoles:
    """Moves that have the same roles share a profile, so that a question about roles is answered once for them all."""

    def __init__(self, measurer: Measurer, roles: Iterable[Role], parents: I64, children: I64):
        self.roles = tuple(dict.fromkeys(roles))
        if len(self.roles) > MAX_ROLES:
            raise TooLargeError(f"Tactics that are checked together can have at most {MAX_ROLES} different roles.")
        words = _role_bits(measurer, self.roles, parents, children)
        self.profiles: I32 = np.zeros(len(parents), np.int32)
        """The number of each move's profile."""
        for word in words:
            self.profiles = Numbering().add(self.profiles.astype(np.int64) << _ROLES_IN_A_WORD | word)
        self.profile_count = int(self.profiles.max(initial=-1)) + 1
        examples = np.zeros(self.profile_count, np.int64)
        examples[self.profiles] = np.arange(len(parents))
        bits = words[:, examples]
        self._has: dict[Role, Flags] = {
            role: bits[index // _ROLES_IN_A_WORD] >> index % _ROLES_IN_A_WORD & 1 == 1
            for index, role in enumerate(self.roles)
        }

    def _table(self, roles: Sequence[Role]) -> Flags:
        return np.array([self._has[role] for role in roles], np.bool_).reshape(len(roles), self.profile_count)

    def profiles_with_any(self, roles: Sequence[Role]) -> Flags:
        return np.asarray(self._table(roles).any(axis=0))

    def moves_with_all(self, roles: Sequence[Role]) -> Flags:
        return np.asarray(self._table(roles).all(axis=0))[self.profiles]

    def of_profile(self, profile: int) -> frozenset[Role]:
        return frozenset(role for role, has in self._has.items() if has[profile])

    def of_each_move(self) -> list[frozenset[Role]]:
        return list(map(self.of_profile, self.profiles.tolist()))
